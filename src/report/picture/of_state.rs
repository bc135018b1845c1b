//! The box that shows one state.

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::{LONGEST_LINE, NodeBox, label};
use crate::diagnostic::words::{cropped, printable};
use crate::kinds::Model;
use crate::report::text::{board_lines, variable_lines};
use crate::search::Meter;
use crate::view::{Banks, View};

const MOST_LINES: usize = 8;
const LARGEST_BOARD: usize = 16;

impl NodeBox {
    /// A state may have 100,000 variables, so once the meter stops the boxes are left blank.
    pub(super) fn of_state(model: &dyn Model, state: &[u64], meter: &Meter) -> Self {
        if meter.work(1).is_err() {
            return Self { lines: vec!["…".into()], ..Self::default() };
        }
        let view = model.view(state);
        Self {
            lines: lines(&view).iter().map(|line| label(line)).collect(),
            is_grid: matches!(view, View::Variables(_) | View::Grid(_)),
            tooltip: printable(&cropped(&view.to_string(), 500)),
            ..Self::default()
        }
    }
}

fn lines(view: &View) -> Vec<String> {
    match view {
        View::Banks(banks) => first_few(bank_lines(banks)),
        View::Walker(walker) => {
            std::iter::once(format!("{:?}", walker.at)).chain(walker.belongings()).collect()
        }
        View::Variables(variables) => first_few(variable_lines(variables)),
        View::Grid(state) => match board_lines(state, LARGEST_BOARD) {
            Some(board) => aligned(&board),
            None => first_few(variable_lines(&state.data())),
        },
        View::Place(place) => vec![place.name().into()],
    }
}

fn first_few(mut lines: Vec<String>) -> Vec<String> {
    if lines.len() > MOST_LINES {
        lines.truncate(MOST_LINES);
        lines.push("…".into());
    }
    lines
}

fn bank_lines(banks: &Banks) -> Vec<String> {
    let sides = banks.order().into_iter().map(|side| {
        let name = &banks.sides[side];
        let boat = if side == banks.boat { " (boat)" } else { "" };
        format!("{name}{boat}: {}", banks.roll_of(side).as_deref().unwrap_or("–"))
    });
    sides.chain(banks.variables.iter().map(ToString::to_string)).flat_map(|line| wrapped(&line)).collect()
}

/// Lines are centred, so those of a board are made equally long. A picture keeps only no-break spaces.
fn aligned(board: &[String]) -> Vec<String> {
    let widest = board.iter().map(|line| line.width()).max().unwrap_or(0);
    board
        .iter()
        .map(|line| (line.clone() + &" ".repeat(widest - line.width())).replace(' ', "\u{a0}"))
        .collect()
}

/// A list, broken after its commas into lines that need no cropping.
fn wrapped(list: &str) -> Vec<String> {
    let joined = list.split_inclusive(", ").map(String::from).coalesce(|line, item| {
        if line.width() + item.width() <= LONGEST_LINE { Ok(line + &item) } else { Err((line, item)) }
    });
    joined.map(|line| line.trim_end().to_owned()).collect()
}
