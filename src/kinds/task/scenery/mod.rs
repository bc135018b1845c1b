//! A task as pieces on a board or on a table, and its moves as gestures. All of it follows from the variables, the
//! effects and the `draw` lines.

mod board;
mod forms;
mod gestures;
mod labels;
mod table;

use itertools::Itertools;

use super::wanted::Wanted;
use super::{Move, Task};
use crate::drawing::Point;
use crate::expr::{Effect, Node, Type};
use crate::kinds::Puzzle;
use crate::kinds::rules::Rules;
use crate::view::{Aim, Canvas, MoveName, Panel, Piece, Spot, origins};
use board::Board;
use table::Table;

pub struct Scenery<'a> {
    task: &'a Task,
    ground: Ground<'a>,
    /// The slot of the one piece that the player steers, if there is such a piece.
    hand: Option<usize>,
}

enum Ground<'a> {
    Board(Board<'a>),
    Table(Table<'a>),
    /// Of a maze that draws nothing of its own: the walker's slot, and the maze's size.
    Maze(usize, (usize, usize)),
}

impl<'a> Scenery<'a> {
    pub(super) fn of(task: &'a Task) -> Self {
        let ground = match (&task.canvas, &task.setting) {
            (Some(canvas), _) => Ground::Board(Board::of(canvas, &task.variables.declared)),
            (None, Some(maze)) => Ground::Maze(maze.here(), maze.walker(task.start()).board.dimensions()),
            (None, None) => Ground::Table(Table::of(task)),
        };
        let hand = match &ground {
            Ground::Board(board) => steered(task, board.canvas),
            Ground::Maze(here, _) => Some(*here),
            Ground::Table(_) => None,
        };
        Self { task, ground, hand }
    }

    /// Sorted.
    pub fn pieces(&self, state: &[u64]) -> Vec<Piece> {
        self.pieces_of(&self.task.variables.slots(state))
    }

    fn pieces_of(&self, slots: &[i64]) -> Vec<Piece> {
        let mut pieces = match &self.ground {
            Ground::Board(board) => board.pieces(slots),
            Ground::Table(table) => table.pieces(slots),
            Ground::Maze(here, _) => {
                self.cell(slots[*here]).map(|cell| Piece::on(cell, "@".into())).into_iter().collect()
            }
        };
        pieces.sort();
        pieces
    }

    /// Where the goal itself says that pieces must end.
    pub fn targets(&self) -> Vec<Piece> {
        let wanted = Wanted::by(self.task.goal.conjuncts(), &self.task.variables.declared);
        match &self.ground {
            Ground::Board(board) => board.targets(&wanted),
            Ground::Table(table) => table.targets(&wanted),
            Ground::Maze(..) => vec![],
        }
    }

    pub fn panels(self) -> Vec<Panel> {
        if let Ground::Table(table) = self.ground { table.panels } else { vec![] }
    }

    /// Of a board: each meaning, with the text of a piece that has it.
    pub fn legend(&self, puzzle: &Puzzle) -> Vec<(String, String)> {
        if let Ground::Board(board) = &self.ground {
            board.legend(&puzzle.sentences, self.hand)
        } else {
            vec![]
        }
    }

    /// For each piece after a move, the one that it was before it.
    pub fn origins(&self, name: &MoveName, before: &[Piece], after: &[Piece]) -> Vec<Option<usize>> {
        match self.task.find_move(&name.action) {
            Some(step) => self.change(step, before, after).origins,
            None => origins(before, after, &[]),
        }
    }

    fn change(&self, step: &Move, before: &[Piece], after: &[Piece]) -> Change {
        let differing = before.iter().filter(|piece| after.binary_search(piece).is_err());
        let differing = differing.chain(after.iter().filter(|piece| before.binary_search(piece).is_err()));
        let changed = differing.map(|piece| piece.spot).sorted().dedup().collect_vec();
        let (named, names_only_spots) = match &self.ground {
            Ground::Table(table) => table.named_by(step),
            _ => self.cells_named_by(step, &changed),
        };
        let mut change = Change {
            origins: origins(before, after, &named),
            names_one_spot: names_only_spots && named.len() == 1,
            named,
            changed,
        };
        // A light that goes out beside one that comes on has not moved.
        if change.names_one_spot && !self.shifts_things(step) {
            change.origins = after.iter().map(|piece| before.binary_search(piece).ok()).collect();
        }
        change
    }

    /// The cells among its binders, and whether it has no other binder.
    fn cells_named_by(&self, step: &Move, changed: &[Spot]) -> (Vec<Spot>, bool) {
        let points = match step.arguments[..] {
            _ if matches!(step.aim, Some(Aim::Towards(_))) => vec![],
            [(Type::Number, row), (Type::Number, column)] => vec![Point::new(row, column).map(Point::packed)],
            _ => step.arguments.iter().map(|(kind, value)| kind.is_cell().then_some(*value)).collect(),
        };
        let is_meant = |cell: &Spot| changed.contains(cell) || matches!(step.aim, Some(Aim::At(_)));
        let cells = points.iter().filter_map(|&point| self.cell(point?)).filter(is_meant).collect_vec();
        let is_all = cells.len() == points.len();
        (cells, is_all)
    }

    fn cell(&self, point: i64) -> Option<Spot> {
        let dimensions = self.dimensions()?;
        Point::unpacked(point).within(dimensions).map(|(row, column)| row * dimensions.1 + column)
    }

    fn dimensions(&self) -> Option<(usize, usize)> {
        match &self.ground {
            Ground::Board(board) => Some(board.canvas.grid.dimensions()),
            Ground::Maze(_, dimensions) => Some(*dimensions),
            Ground::Table(_) => None,
        }
    }

    /// Whether it swaps or copies values, or sets a cell, and does not only switch them.
    fn shifts_things(&self, step: &Move) -> bool {
        let domains = &self.task.variables.declared.domains;
        Effect::all_in(&step.effects).into_iter().any(|effect| match effect {
            Effect::Assign { value: Node::Slot(_) | Node::Lookup(_), .. } | Effect::Swap(..) => true,
            Effect::Assign { target: Node::Slot(slot), .. } => {
                domains.get(*slot).is_some_and(|domain| domain.kind.is_cell())
            }
            _ => false,
        })
    }
}

/// What a move does to the pieces.
struct Change {
    origins: Vec<Option<usize>>,
    changed: Vec<Spot>,
    /// By its binders, in their order.
    named: Vec<Spot>,
    /// And they say nothing else.
    names_one_spot: bool,
}

/// No piece is the player's own if a direction may move another one without it.
fn steered(task: &Task, canvas: &Canvas) -> Option<usize> {
    let domains = &task.variables.declared.domains;
    let is_piece = |slot: &usize| domains.get(*slot).is_some_and(|domain| domain.kind.is_cell());
    let focus = canvas.focus?;
    let leads = |step: &Move| {
        let has_direction = step.arguments.iter().any(|(kind, _)| *kind == Type::Direction);
        !has_direction || written(step).contains(&focus) || !written(step).any(|slot| is_piece(&slot))
    };
    let is_lone = (0..domains.len()).filter(is_piece).count() == 1;
    (is_lone || canvas.is_steered && task.moves.iter().all(leads)).then_some(focus)
}

/// The slots that a move may write.
fn written(step: &Move) -> impl Iterator<Item = usize> {
    let targets = Effect::all_in(&step.effects).into_iter().flat_map(Effect::targets);
    targets.flat_map(Node::places).filter_map(Node::only_slot)
}
