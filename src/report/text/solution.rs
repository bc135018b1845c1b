//! A solution: banks as a table of crossings, a board redrawn, variables move by move, a route.

use std::io;

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::boards::{self, LARGEST_BOARD};
use super::{Printer, has_costs};
use crate::analysis::{Solution, Step};
use crate::diagnostic::words::grouped;
use crate::kinds::Model;
use crate::search::{Cost, Meter, States};
use crate::view::{Banks, Board, NamedDatum, Overlay, Party, Tile, View, Walker};

const LINE_WIDTH: usize = 100;

pub fn solution(
    printer: &mut Printer,
    model: &dyn Model,
    solution: &Solution,
    meter: &Meter,
) -> io::Result<()> {
    let start = model.view(solution.path.get(0));
    match &start {
        View::Walker(Walker { board, variables: None, .. }) => {
            return path(printer, *board, &solution.path, meter);
        }
        View::Walker(walker) => _ = picture(printer, walker.board, &solution.path, meter)?,
        View::Place(place) => return route(printer, model, place.name(), solution, meter),
        View::Grid(_) if boards::solution(printer, model, solution, meter)? => return Ok(()),
        View::Grid(_) | View::Banks(_) | View::Variables(_) => {}
    }
    let shows_cost = has_costs(model);
    let row = |number: String, mut cells: Vec<String>, cost: String| {
        cells.insert(0, number);
        if shows_cost {
            cells.push(cost);
        }
        cells
    };
    let heading = heading(&start);
    let cost_column = heading.len() + 1;
    let top =
        [row(String::new(), heading, "cost".into()), row(String::new(), cells(&start, None), String::new())];
    let steps = meter.while_allowed(solution.moves(model)).zip(1_usize..);
    let rows = steps.map(|(step, number)| {
        row(number.to_string(), cells(&model.view(step.after), Some(&step)), step.cost.to_string())
    });
    printer.table(top.into_iter().chain(rows), |column| column == 0 || column == cost_column)
}

/// The nodes in turn, with the running cost.
fn route(
    printer: &mut Printer,
    model: &dyn Model,
    start: &str,
    solution: &Solution,
    meter: &Meter,
) -> io::Result<()> {
    let top = [["", "node", "cost", "total"], ["", start, "", "0"]].map(|row| row.map(String::from).to_vec());
    let mut total = Cost::ZERO;
    let rows = meter.while_allowed(solution.moves(model)).zip(1_usize..).map(|(step, number)| {
        total = total.saturating_add(step.cost);
        vec![number.to_string(), step.name.action, step.cost.to_string(), total.to_string()]
    });
    printer.table(top.into_iter().chain(rows), |column| column != 1)
}

/// With few enough elements in all, each has a column of its own. Otherwise each variable has.
fn columns(variables: &[NamedDatum]) -> Vec<(String, String)> {
    const MOST_ELEMENTS: usize = 8;
    let is_small = variables.iter().map(|variable| variable.datum.size()).sum::<usize>() <= MOST_ELEMENTS;
    let mut columns = vec![];
    for variable in variables {
        let parts =
            if is_small { variable.elements() } else { vec![(variable.name.into(), &variable.datum)] };
        columns.extend(parts.into_iter().map(|(name, datum)| (name, datum.to_string())));
    }
    columns
}

fn heading(start: &View) -> Vec<String> {
    let lead = match start {
        View::Banks(banks) => {
            match &banks.order().iter().map(|&side| banks.sides[side].clone()).collect_vec()[..] {
                [left, right] => [vec![left.clone()], vec![String::new(); 3], vec![right.clone()]].concat(),
                sides => [vec!["crossing".into()], sides.to_vec()].concat(),
            }
        }
        View::Walker(_) => vec!["move".into(), "at".into()],
        _ => vec!["move".into()],
    };
    lead.into_iter().chain(columns(&start.variables()).into_iter().map(|(name, _)| name)).collect()
}

/// A state's cells, with the step that led to it.
fn cells(view: &View, step: Option<&Step>) -> Vec<String> {
    let name = || step.map_or(String::new(), |step| step.name.shown());
    let lead = match view {
        View::Banks(banks) => crossing_cells(banks, step),
        View::Walker(walker) => vec![name(), format!("{:?}", walker.at)],
        _ => vec![name()],
    };
    lead.into_iter().chain(columns(&view.variables()).into_iter().map(|(_, value)| value)).collect()
}

/// Two sides stand either side of the boat. With more, the crossing comes first.
fn crossing_cells(banks: &Banks, step: Option<&Step>) -> Vec<String> {
    let separator = if banks.figures.iter().any(|figure| figure.total > 1) { ", " } else { " " };
    let side = |side: usize| banks.parties_on(side).map(Party::shown).join(separator);
    let order = banks.order();
    if order.len() > 2 {
        let crossing = step.map_or(String::new(), |step| step.name.shown());
        return std::iter::once(crossing).chain(order.into_iter().map(side)).collect();
    }
    let (leftwards, load, rightwards) = match step {
        None => ("", "", ""),
        Some(step) if banks.boat == order[0] => ("←", step.name.label(), ""),
        Some(step) => ("", step.name.label(), "→"),
    };
    vec![side(order[0]), leftwards.into(), load.into(), rightwards.into(), side(order[1])]
}

/// Returns whether there was room for it.
fn picture(printer: &mut Printer, board: &dyn Board, path: &States, meter: &Meter) -> io::Result<bool> {
    let (height, width) = board.dimensions();
    if height.max(width) > LARGEST_BOARD {
        let (from, to) = (board.position(path.get(0)), board.position(path.last()));
        printer.line(&format!(
            "The maze is {} by {}, too large to draw here. The path runs from {from:?} to {to:?};",
            grouped(height),
            grouped(width)
        ))?;
        return printer.line("--json lists it and --html draws it.").map(|()| false);
    }

    printer.path_lines(&board.redraw(&path_marks(board, path, meter)))?;
    printer.line("").map(|()| true)
}

fn path(printer: &mut Printer, board: &dyn Board, path: &States, meter: &Meter) -> io::Result<()> {
    if !picture(printer, board, path, meter)? {
        return Ok(());
    }
    let mut line = String::from("Path:");
    for state in meter.while_allowed(path.iter()) {
        let cell = format!("{:?}", board.position(state));
        if line.width() + cell.len() >= LINE_WIDTH {
            printer.line(&line)?;
            line = " ".repeat("Path:".len());
        }
        line += " ";
        line += &cell;
    }
    printer.line(&line)
}

/// An arrow on each bare cell or broken wall that the path leaves, and a letter on each end that the drawing does not mark.
fn path_marks(board: &dyn Board, path: &States, meter: &Meter) -> Overlay {
    let mut marks = Overlay::new();
    for (before, after) in meter.while_allowed(path.steps()) {
        let track = board.track(before, after);
        let mark = if board.has_jumps() { '*' } else { track.arrow };
        let left = std::iter::once(board.position(before)).chain(track.entered.into_iter().dropping_back(1));
        marks.extend(
            left.filter(|&at| board.tile(at).is_bare() || board.tile(at) == Tile::Wall).map(|at| (at, mark)),
        );
    }
    for (state, mark) in [(path.get(0), 'S'), (path.last(), 'E')] {
        let at = board.position(state);
        marks.remove(&at);
        if board.tile(at).is_bare() && !board.is_marked(at) {
            marks.insert(at, mark);
        }
    }
    marks
}
