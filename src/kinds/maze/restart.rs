//! Moves the start in a maze's own text.
//!
//! What a character means can hang on whether a start is stated, and a blank at an edge is no cell. So
//! each way is tried, the tidiest first, until one gives the same maze.

use itertools::{Itertools, iproduct};

use super::Maze;
use super::floorplan::{Cell, Role};
use crate::diagnostic::Span;
use crate::kinds::edits::Edit;
use crate::kinds::rules::Rules;
use crate::kinds::script::Script;
use crate::syntax::written_string;
use crate::view::{Board, Tile, Walker};

impl Maze {
    /// There are no edits if no way works. With rules of its own, which may read it, the drawing stays as it is.
    pub(super) fn restart(&self, cell: Cell, of_own_rules: Option<Vec<Edit>>, script: &Script) -> Vec<Edit> {
        let old = self.cell(self.start());
        let is_bare =
            |&cell: &Cell| self.floor.ground(cell).role == Role::Open && !self.marked.contains(&cell);
        let text_at = |cell| script.sources.text(self.span_of(cell, script));
        let copy = |from, to| Edit { span: self.span_of(to, script), replacement: text_at(from).into() };
        let stated = script.starting(&format!("start at {}", self.floor.position_text(cell)));
        let stated_and = |edit| [stated.clone(), vec![edit]].concat();

        let is_drawn_once = self.marked.contains(&old) && self.starts.len() == 1;
        let mut starts = vec![];
        if is_drawn_once && cell == old {
            return of_own_rules.unwrap_or_default();
        }
        if is_drawn_once && of_own_rules.is_none() {
            if is_bare(&cell) {
                starts.push(vec![copy(old, cell), copy(cell, old)]);
            }
            for floor in self.cells().find(is_bare).map(text_at).into_iter().chain([".", " "]) {
                starts.push(stated_and(Edit { span: self.span_of(old, script), replacement: floor.into() }));
            }
        }
        starts.push(stated.clone());
        starts.push(stated_and(script.appending(&format!("open {}", written_string(text_at(old))))));

        let marks = self.goals.iter().map(|&goal| text_at(goal).to_owned()).unique().collect_vec();
        let goals = [
            None,
            Some(format!(
                "goal at {}",
                self.goals.iter().map(|&goal| self.floor.position_text(goal)).join(", ")
            )),
            Some(format!("goal {}", written_string(&self.drawing.string_of(&marks)))),
        ];
        let mut ways = iproduct!(starts, goals).map(|(start, goal)| {
            let goal = goal.map(|goal| script.appending(&goal));
            start.into_iter().chain(goal).chain(of_own_rules.iter().flatten().cloned()).collect_vec()
        });
        let is_right = |walker: &Walker| walker.at == self.floor.position(cell) && self.is_like(walker.board);
        ways.find(|edits| (script.starts_so)(edits, &|start| start.walker().is_some_and(is_right)))
            .unwrap_or_default()
    }

    fn cells(&self) -> impl Iterator<Item = Cell> {
        iproduct!(0..self.floor.height, 0..self.floor.width).map(|(row, column)| self.floor.cell(row, column))
    }

    /// An empty cell between lines takes in the space that stands there, so that its row keeps its length.
    fn span_of(&self, cell: Cell, script: &Script) -> Span {
        let span = self.drawing.cell_span(self.floor.position(cell));
        let is_before_space = script.sources.main().text()[span.end()..].starts_with(' ');
        if span.bytes().is_empty() && is_before_space {
            span.source.span(span.start()..span.end() + 1)
        } else {
            span
        }
    }

    /// Whether the two differ only in their starts.
    fn is_like(&self, other: &dyn Board) -> bool {
        let ground = |at| if let Tile::Sign(_) = other.tile(at) { Tile::Floor } else { other.tile(at) };
        let is_alike = |at| self.tile(at) == ground(at) && self.fences(at) == other.fences(at);
        self.dimensions() == other.dimensions()
            && self.goals() == other.goals()
            && iproduct!(0..self.floor.height, 0..self.floor.width).all(is_alike)
    }
}
