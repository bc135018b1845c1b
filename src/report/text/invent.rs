//! `invent`: how many starts are how hard, and those that were chosen.

use std::io;

use super::boards::{Panel, board_lines, strip};
use super::histogram::histogram;
use super::{Printer, Tone, has_costs, measure, print_preamble, stopped};
use crate::analysis::invent::{Inventions, Start, Wishes};
use crate::diagnostic::words::{counted, cropped, grouped};
use crate::kinds::{Model, Puzzle};
use crate::search::{Cost, Meter};
use crate::view::{Overlay, Tile, View, Walker};

/// In rows and in columns. A start on a larger board is shown on one line.
const LARGEST_BOARD: usize = 40;
const LONGEST_COUNT: usize = 30;

pub fn inventions(
    printer: &mut Printer,
    puzzle: &Puzzle,
    inventions: &Inventions,
    wishes: Wishes,
    meter: &Meter,
) -> io::Result<()> {
    let model = &*puzzle.model;
    if print_preamble(printer, puzzle)? {
        printer.line("")?;
    }
    if inventions.histogram.is_empty() {
        return printer.say(Tone::Bad, "No start can be made: no state that could be one leads to a goal.");
    }
    histogram(printer, model, "starts", &inventions.histogram)?;
    printer.line("")?;
    if inventions.starts.is_empty() {
        return printer.say(Tone::Bad, &format!("No start has {}.", conditions(model, wishes)));
    }
    let panels: Option<Vec<Panel>> = (1..)
        .zip(meter.while_allowed(inventions.starts.iter()))
        .map(|(number, start)| panel(model, number, start))
        .collect();
    match panels {
        Some(panels) => strip(printer, panels.into_iter(), 0)?,
        None => table(printer, model, meter.while_allowed(inventions.starts.iter()))?,
    }
    printer.line("")?;
    match inventions.stop.or(meter.stop()) {
        Some(stop) => printer.say(Tone::Unsure, &stopped(stop)),
        None => printer.say(Tone::Good, &summary(model, inventions, wishes)),
    }
}

fn summary(model: &dyn Model, inventions: &Inventions, wishes: Wishes) -> String {
    if wishes.cost.is_none() && !wishes.unique {
        let (cost, starts) = inventions.histogram[inventions.histogram.len() - 1];
        let all: usize = inventions.histogram.iter().map(|(_, starts)| starts).sum();
        let verb = if has_costs(model) { "cost" } else { "take" };
        let hardest = if starts == 1 { format!("{verb}s") } else { format!("{} {verb}", grouped(starts)) };
        return format!("Of {}, the hardest {hardest} {}.", counted(all, "start"), amount(model, cost));
    }
    let subject = match inventions.starts.len() {
        1 if wishes.limit == 1 => "This start has".into(),
        1 => "Only this start has".into(),
        listed if listed == wishes.limit => format!("These {} starts have", grouped(listed)),
        listed => format!("Only these {} starts have", grouped(listed)),
    };
    format!("{subject} {}.", conditions(model, wishes))
}

/// "7 crossings", or a bare cost.
fn amount(model: &dyn Model, cost: Cost) -> String {
    if has_costs(model) { cost.to_string() } else { counted(cost, model.step_noun()) }
}

fn conditions(model: &dyn Model, wishes: Wishes) -> String {
    let solution = if wishes.unique { "just one best solution" } else { "a best solution" };
    match wishes.cost {
        Some(cost) if has_costs(model) => format!("{solution} at a cost of {cost}"),
        Some(cost) => format!("{solution} of {}", amount(model, cost)),
        None => solution.into(),
    }
}

fn table<'a>(
    printer: &mut Printer,
    model: &dyn Model,
    starts: impl Iterator<Item = &'a Start>,
) -> io::Result<()> {
    let heading = ["", "solved in", "best solutions", "start"].map(String::from).to_vec();
    let rows = (1_usize..).zip(starts).map(|(number, start)| {
        let solutions = start
            .optimal_solutions
            .as_ref()
            .map_or("unknown".into(), |count| cropped(&grouped(count), LONGEST_COUNT));
        vec![number.to_string(), measure(model, start.figures), solutions, model.state_text(&start.state)]
    });
    printer.table(std::iter::once(heading).chain(rows), |column| column == 0 || column == 2)
}

/// `None` if it has no board that is small enough.
fn panel(model: &dyn Model, number: usize, start: &Start) -> Option<Panel> {
    let board = match model.view(&start.state) {
        View::Grid(state) => board_lines(&state, LARGEST_BOARD)?,
        View::Walker(walker) => maze_lines(model, &walker)?,
        View::Banks(_) | View::Variables(_) | View::Place(_) => return None,
    };
    let caption = format!("{number}. {}", measure(model, start.figures));
    let solutions = start.optimal_solutions.as_ref().map(|count| counted(count, "best solution"));
    Some(std::iter::once(caption).chain(board).chain(solutions).collect())
}

/// The maze with its start moved. The mark is left out where it would hide anything.
fn maze_lines(model: &dyn Model, Walker { board, at, variables, .. }: &Walker) -> Option<Vec<String>> {
    let (height, width) = board.dimensions();
    if height.max(width) > LARGEST_BOARD {
        return None;
    }
    let old = board.position(model.start());
    let mut marks = Overlay::new();
    if board.is_marked(old) {
        marks.insert(old, '·');
    }
    let unmarked = board.redraw(&marks);
    let count = |lines: &[String], character| lines.concat().matches::<char>(character).count();
    marks.insert(*at, if count(&unmarked, 'S') == 0 { 'S' } else { '@' });
    let marked = board.redraw(&marks);
    let hides_nothing =
        matches!(board.tile(*at), Tile::Floor) && count(&marked, '_') == count(&unmarked, '_');
    let mut lines = if hides_nothing { marked } else { unmarked };
    lines.push(format!("from {at:?}"));
    lines.extend(
        variables.iter().flatten().map(|variable| cropped(&variable.to_string(), LARGEST_BOARD).to_string()),
    );
    Some(lines)
}
