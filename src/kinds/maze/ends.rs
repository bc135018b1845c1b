//! Finds a maze's starts and goals: by their marks, by position, or as the gaps in its outer wall.

use itertools::Itertools;

use super::Direction;
use super::floorplan::{Cell, Floorplan, Role};
use super::legend::Legend;
use super::survey::Survey;
use crate::diagnostic::words::counted;
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::drawing::Drawing;
use crate::expr::{Lowered, Lowerer};
use crate::syntax::ast::{self, StatementKind, Target};
use crate::syntax::written_string;

struct Start {
    cell: Cell,
    span: Span,
    /// The statement that allows it to be one of several.
    listing: Option<Span>,
}

pub fn ends(
    lowerer: &mut Lowerer,
    drawing: &Drawing,
    legend: &Legend,
    survey: &Survey,
) -> Option<(Vec<Cell>, Vec<Cell>)> {
    let floor = &survey.floor;
    let marked = |role: Role| {
        survey
            .landmarks
            .iter()
            .filter(move |&&(_, ground)| floor.grounds[ground].role == role)
            .map(|&(cell, _)| cell)
    };

    let any_of = lowerer.file.statements.iter().find_map(|statement| match &statement.kind {
        StatementKind::Start(Target::Marks(marks)) if marks.is_any_of => Some(statement.span),
        _ => None,
    });
    let drawn = |cell| Start { cell, span: drawing.cell_span(floor.position(cell)), listing: any_of };
    let mut starts = marked(Role::Start).map(drawn).collect_vec();
    let mut goals = marked(Role::Goal).collect_vec();
    for statement in &lowerer.file.statements {
        match &statement.kind {
            StatementKind::Start(Target::Cells(cells)) => {
                for_each_cell(lowerer, floor, &statement.loops, cells, "the start", |cell, span| {
                    starts.push(Start { cell, span, listing: Some(statement.span) })
                });
            }
            StatementKind::Goal(Target::Cells(cells)) => {
                for_each_cell(lowerer, floor, &statement.loops, cells, "a goal", |cell, _| goals.push(cell));
            }
            _ => {}
        }
    }
    if let Some((first, second)) =
        starts.iter().tuple_windows().find(|(one, next)| one.listing.is_none() || one.listing != next.listing)
    {
        let several = match &floor.ground(first.cell) {
            ground if ground.role == Role::Start => format!("any of {}", written_string(&ground.symbol)),
            _ => format!("at {}, {}", floor.position_text(first.cell), floor.position_text(second.cell)),
        };
        let error = Diagnostic::new(Code::Placement, "this maze has a second start")
            .at(second.span, "a second start")
            .also(first.span, "the first");
        lowerer.diagnostics.push(error.help(format!(
            "remove one of them; or to set out from whichever is best, write `start {several}`"
        )));
    }
    let starts = starts.into_iter().map(|start| start.cell).unique().collect_vec();
    if !lowerer.is_sound() {
        return None;
    }

    let has_prizes = survey
        .landmarks
        .iter()
        .any(|&(_, ground)| matches!(floor.grounds[ground].role, Role::Prize | Role::Key { .. }));
    let whole = drawing.row_span(0);
    let needs_goal = !lowerer.file.ignores_goal;
    lowerer.attempt(|_| match starts.first() {
        None if goals.is_empty() && !legend.names_start && !legend.names_goal => match gaps(floor)[..] {
            [way_in, way_out] => Ok((vec![way_in], vec![way_out])),
            ref gaps => Err(no_ends(legend, floor, gaps.len(), whole).into()),
        },
        None => Err(missing(End::START, legend, floor, whole).into()),
        Some(_) if needs_goal && goals.is_empty() && (legend.names_goal || !has_prizes) => {
            let ways_out = gaps(floor).into_iter().filter(|gap| !starts.contains(gap)).dedup();
            match ways_out.exactly_one() {
                Ok(way_out) if !legend.names_goal => Ok((starts.clone(), vec![way_out])),
                _ => Err(missing(End::GOAL, legend, floor, whole).into()),
            }
        }
        Some(_) => Ok((starts.clone(), goals.into_iter().sorted().dedup().collect())),
    })
}

/// The start or the goal, as a help line speaks of it.
struct End {
    word: &'static str,
    mark: &'static str,
    role: Role,
}

impl End {
    const START: Self = Self { word: "start", mark: "S", role: Role::Start };
    const GOAL: Self = Self { word: "goal", mark: "E", role: Role::Goal };

    /// One that puts it on the first or the last open cell.
    fn statement(&self, floor: &Floorplan) -> String {
        let is_open =
            |&cell: &Cell| !matches!(floor.ground(cell).role, Role::Wall | Role::Portal | Role::Start);
        let last = floor.cell(floor.height - 1, floor.width - 1);
        let mut open = (floor.cell(0, 0)..=last).filter(is_open);
        let cell = if self.role == Role::Start { open.next() } else { open.next_back() };
        let place = match cell {
            Some(cell) if cell != last => floor.position_text(cell),
            _ => "(-1, -1)".into(),
        };
        format!("`{} at {place}`", self.word)
    }
}

fn missing(end: End, legend: &Legend, floor: &Floorplan, drawing: Span) -> Diagnostic {
    let error = Diagnostic::new(Code::Missing, format!("this maze has no {}", end.word));
    let statement = end.statement(floor);
    match legend.stated().find(|(ground, _)| ground.role == end.role) {
        Some(&(_, span)) => error
            .at(span, "this is not in the drawing")
            .help(format!("draw it, or write {statement} in place of this line")),
        None if legend.has_role(end.mark, &end.role) => error
            .at(drawing, "in this drawing")
            .help(format!("mark a cell with `{}`, or write {statement}", end.mark)),
        None => error.at(drawing, "in this drawing").help(format!("write {statement}")),
    }
}

fn no_ends(legend: &Legend, floor: &Floorplan, gaps: usize, drawing: Span) -> Diagnostic {
    let has_marks = [End::START, End::GOAL].iter().all(|end| legend.has_role(end.mark, &end.role));
    let marks = if has_marks { "mark the start with `S` and the goal with `E`, or " } else { "" };
    Diagnostic::new(Code::Missing, "this maze has no start and no goal")
        .at(drawing, format!("its outer wall has {}, not 2", counted(gaps, "gap")))
        .help(format!("{marks}write {} and {}", End::START.statement(floor), End::GOAL.statement(floor)))
}

/// Calls `found` with each cell that a statement names. `what` says what the cells are, in an error.
fn for_each_cell(
    lowerer: &mut Lowerer,
    floor: &Floorplan,
    loops: &[ast::Loop],
    cells: &[ast::Cell],
    what: &str,
    mut found: impl FnMut(Cell, Span),
) {
    lowerer.attempt(|lowerer| {
        lowerer.repeat(loops, &mut |lowerer| {
            for cell in cells {
                found(locate(lowerer, floor, cell, what)?, cell.span);
            }
            Ok(())
        })
    });
}

fn locate(lowerer: &mut Lowerer, floor: &Floorplan, cell: &ast::Cell, what: &str) -> Lowered<Cell> {
    let row = lowerer.integer(&cell.row)?;
    let column = lowerer.integer(&cell.column)?;
    let within = |index: i64, length: usize| {
        let from_start = if index < 0 { index + length as i64 } else { index };
        usize::try_from(from_start).ok().filter(|&index| index < length)
    };
    let counting = "a cell is `(row, column)`, counted from `(0, 0)` at the top left; `-1` is the last";
    let Some((row, column)) = within(row, floor.height).zip(within(column, floor.width)) else {
        let label =
            format!("the maze has {} and {}", counted(floor.height, "row"), counted(floor.width, "column"));
        return Err(Diagnostic::new(Code::Placement, format!("({row}, {column}) is outside the maze"))
            .at(cell.span, label)
            .help(counting)
            .into());
    };
    let found = floor.cell(row, column);
    let obstacle = match floor.ground(found).role {
        Role::Wall => "a wall",
        Role::Portal => "a portal",
        _ => return Ok(found),
    };
    Err(Diagnostic::new(Code::Placement, format!("{what} cannot be on {obstacle}"))
        .at(cell.span, format!("this cell is {obstacle}"))
        .help(counting)
        .into())
}

/// The cells at the gaps in the outer wall: those on the top or left edge first, and then in reading order.
fn gaps(floor: &Floorplan) -> Vec<Cell> {
    let last_row = floor.height - 1;
    let last_column = floor.width - 1;
    let across =
        (0..floor.width).flat_map(|column| [(0, column, Direction::UP), (last_row, column, Direction::DOWN)]);
    let down =
        (0..floor.height).flat_map(|row| [(row, 0, Direction::LEFT), (row, last_column, Direction::RIGHT)]);
    let edges = across.chain(down).map(|(row, column, side)| (floor.cell(row, column), side));
    let open = edges.filter(|&(cell, side)| {
        !matches!(floor.ground(cell).role, Role::Wall | Role::Water | Role::Portal)
            && !floor.is_fenced(cell, side)
    });
    let is_far_edge = |side: Direction| side.down + side.right > 0;
    let mut gaps = open.map(|(cell, side)| (is_far_edge(side), cell)).sorted().collect_vec();
    if !floor.has_fences() {
        // A corner lies on two edges, but is one gap.
        gaps = gaps.into_iter().unique_by(|&(_, cell)| cell).collect();
    }
    gaps.into_iter().map(|(_, cell)| cell).collect()
}
