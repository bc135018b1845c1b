//! States on a grid: one board, a strip of them, or one with a walker's trail.

use std::io;

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::{Printer, Tone, has_costs};
use crate::analysis::{Solution, Step};
use crate::diagnostic::words::{cropped, grouped};
use crate::drawing::Point;
use crate::kinds::Model;
use crate::search::{Meter, States};
use crate::view::{GridState, Snapshot, Square, View};

/// The largest board that is drawn, in rows and in columns.
pub const LARGEST_BOARD: usize = 200;
/// Of all the boards in a strip together.
const MOST_CELLS: usize = 200_000;
const GAP: usize = 3;

/// A state's picture, and below it what the picture does not show. `None` if the board is larger than `largest`.
pub fn board_lines(state: &GridState, largest: usize) -> Option<Vec<String>> {
    let (height, width) = state.canvas.grid.dimensions();
    if height.max(width) > largest {
        return None;
    }
    let picture = state.picture();
    Some([picture.lines(), remarks(state, &picture)].concat())
}

/// Indented, if the state is on a grid that is small enough to show in passing.
pub fn board(printer: &mut Printer, model: &dyn Model, state: &[u64]) -> io::Result<()> {
    const LARGEST: usize = 40;
    let View::Grid(state) = model.view(state) else { return Ok(()) };
    for line in board_lines(&state, LARGEST).into_iter().flatten() {
        printer.line(format!("    {line}").trim_end())?;
    }
    Ok(())
}

/// What a picture does not show.
pub fn remarks(state: &GridState, picture: &Snapshot) -> Vec<String> {
    const LONGEST: usize = 60;
    let fault = picture.fault.iter().map(|fault| format!("(a `draw` fails: {})", fault.message));
    state.undrawn().map(|variable| cropped(&variable.to_string(), LONGEST)).chain(fault).collect()
}

fn state_on_grid<'a>(model: &'a dyn Model, state: &[u64]) -> GridState<'a> {
    match model.view(state) {
        View::Grid(state) => state,
        _ => unreachable!("all of a puzzle's states have one kind of view"),
    }
}

/// Draws what there is room for. Returns whether that has shown the moves as well.
pub fn solution(
    printer: &mut Printer,
    model: &dyn Model,
    solution: &Solution,
    meter: &Meter,
) -> io::Result<bool> {
    let start = state_on_grid(model, solution.path.get(0));
    let (height, width) = start.canvas.grid.dimensions();
    if height.max(width) > LARGEST_BOARD {
        let size = format!("{} by {}", grouped(height), grouped(width));
        printer.line(&format!("The grid is {size}, too large to draw here; --html draws it."))?;
    } else if start.canvas.leaves_trail {
        printer.path_lines(&trail(model, &solution.path, meter).lines())?;
    } else if (height * width).saturating_mul(solution.path.len()) > MOST_CELLS {
        let ends = [
            panel(model, solution.path.get(0), "Start".into()),
            panel(model, solution.path.last(), "End".into()),
        ];
        strip(printer, ends.into_iter(), 0)?;
    } else {
        every_board(printer, model, solution, meter)?;
        return Ok(true);
    }
    printer.line("")?;
    Ok(false)
}

fn every_board(
    printer: &mut Printer,
    model: &dyn Model,
    solution: &Solution,
    meter: &Meter,
) -> io::Result<()> {
    let shows_cost = has_costs(model);
    let steps = || meter.while_allowed(solution.moves(model)).zip(1_usize..);
    let caption = |step: &Step, number: usize| format!("{number}. {}", step.name.label());
    let widest_caption = steps().map(|(step, number)| caption(&step, number).width()).max().unwrap_or(0);
    let later = steps().map(|(step, number)| {
        let mut panel = panel(model, step.after, caption(&step, number));
        if shows_cost {
            panel.push(format!("cost {}", step.cost));
        }
        panel
    });
    strip(
        printer,
        std::iter::once(panel(model, solution.path.get(0), "Start".into())).chain(later),
        widest_caption,
    )
}

/// A caption, and the lines below it.
pub type Panel = Vec<String>;

fn panel(model: &dyn Model, state: &[u64], caption: String) -> Panel {
    let board = board_lines(&state_on_grid(model, state), LARGEST_BOARD);
    std::iter::once(caption).chain(board.into_iter().flatten()).collect()
}

/// Panels side by side, as many to a row as the terminal holds. Each takes at least `width` columns.
pub fn strip(printer: &mut Printer, panels: impl Iterator<Item = Panel>, mut width: usize) -> io::Result<()> {
    let mut row = vec![];
    for panel in panels {
        let wider = panel.iter().map(|line| line.width()).fold(width, usize::max);
        if !row.is_empty() && (row.len() + 1) * (wider + GAP) > printer.width + GAP {
            side_by_side(printer, &std::mem::take(&mut row), width)?;
            printer.line("")?;
        }
        width = wider;
        row.push(panel);
    }
    side_by_side(printer, &row, width)
}

fn side_by_side(printer: &mut Printer, panels: &[Panel], width: usize) -> io::Result<()> {
    for line in 0..panels.iter().map(Vec::len).max().unwrap_or(0) {
        let parts = panels.iter().map(|panel| panel.get(line).map_or("", String::as_str));
        let joined = parts.map(|part| part.to_owned() + &" ".repeat(width + GAP - part.width())).join("");
        printer.say(if line == 0 { Tone::Heading } else { Tone::Plain }, joined.trim_end())?;
    }
    Ok(())
}

/// An arrow on each cell that the walker leaves, and a letter on each end that the drawing does not mark.
fn trail<'a>(model: &'a dyn Model, path: &States, meter: &Meter) -> Snapshot<'a> {
    let mut board = state_on_grid(model, model.start()).canvas.backdrop();
    let cells: Vec<Square> = meter
        .while_allowed(path.iter())
        .filter_map(|state| state_on_grid(model, state).focus())
        .dedup()
        .collect();
    for (&from, &to) in cells.iter().tuple_windows() {
        let (here, next) = (Point::at(from), Point::at(to));
        let step = Point { row: next.row - here.row, column: next.column - here.column };
        let is_in_line = step.row == 0 || step.column == 0 || step.row.abs() == step.column.abs();
        board.mark(from, if is_in_line { step.arrow() } else { '*' });
    }
    for (end, letter) in [(cells.first(), 'S'), (cells.last(), 'E')] {
        let Some(&end) = end else { continue };
        board.marks.remove(&end);
        if board.grid.cells_with(&[board.grid.text_at(end)]).nth(1).is_some() {
            board.mark(end, letter);
        }
    }
    board
}
