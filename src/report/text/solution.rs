//! A solution: a river as a table of crossings, a maze redrawn, a custom puzzle move by move.

use std::collections::HashMap;
use std::io;

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::{Printer, Tone};
use crate::analysis::Solution;
use crate::diagnostic::words::grouped;
use crate::kinds::maze::Maze;
use crate::kinds::river::River;
use crate::kinds::{Model, Puzzle, Rules};
use crate::search::{Cost, States};

/// The largest maze that is redrawn, in rows and in columns.
const LARGEST_MAZE: usize = 200;
const LINE_WIDTH: usize = 100;

/// The title, and for a river who rows and any goal that is not the default.
pub fn preamble(puzzle: &Puzzle) -> impl Iterator<Item = (Tone, String)> {
    let river = if let Model::River(river) = &puzzle.model { Some(river) } else { None };
    let sentences = river
        .into_iter()
        .flat_map(|river| std::iter::once(river.boat_sentence()).chain(river.goal_sentence(&puzzle.sources)));
    puzzle
        .title
        .clone()
        .map(|title| (Tone::Heading, title))
        .into_iter()
        .chain(sentences.map(|sentence| (Tone::Plain, sentence)))
}

pub fn solution(printer: &mut Printer, model: &Model, solution: &Solution) -> io::Result<()> {
    let shows_cost = model.rules().uniform_cost() != Some(Cost::ONE);
    let (heading, row): (Vec<String>, Row) = match model {
        Model::Maze(maze) => return maze_path(printer, maze, &solution.path),
        Model::River(river) => river_rows(river),
        Model::Custom(custom) => {
            let names = custom.variables.show(custom.start()).into_iter().map(|(name, _)| name);
            let values = |state: &[u64]| custom.variables.show(state).into_iter().map(|(_, value)| value);
            (
                std::iter::once("move".into()).chain(names).collect(),
                Box::new(move |_, text, state| std::iter::once(text).chain(values(state)).collect()),
            )
        }
    };
    let numbered = |number: String, cells: Vec<String>, cost: String| {
        std::iter::once(number).chain(cells).chain(shows_cost.then_some(cost)).collect_vec()
    };
    let last_column = heading.len() + 1;
    let top = [
        numbered(String::new(), heading, "cost".into()),
        numbered(String::new(), row(None, String::new(), solution.path.get(0)), String::new()),
    ];
    let steps = solution.path.steps().zip(solution.moves(model)).zip(1_usize..);
    let rows = steps.map(|(((before, after), (text, cost)), number)| {
        numbered(number.to_string(), row(Some(before), text, after), cost.to_string())
    });
    printer.table(top.into_iter().chain(rows), |column| column == 0 || column == last_column)
}

/// The cells for a state, given the state before it and the move between them.
type Row<'a> = Box<dyn Fn(Option<&[u64]>, String, &[u64]) -> Vec<String> + 'a>;

/// Two sides stand either side of the boat. With more, the crossing comes first.
fn river_rows(river: &River) -> (Vec<String>, Row<'_>) {
    let is_two_sided = river.sides.len() == 2;
    let arrange = move |mut cells: Vec<String>, crossing: Vec<String>| {
        cells.splice(usize::from(is_two_sided)..usize::from(is_two_sided), crossing);
        cells
    };
    let variables = river.variables.show(river.start()).into_iter().map(|(name, _)| name);
    let heading = arrange(
        river.sides.iter().cloned().chain(variables).collect(),
        if is_two_sided { vec![String::new(); 3] } else { vec!["crossing".into()] },
    );
    let row = move |before: Option<&[u64]>, text: String, state: &[u64]| {
        let sides = (0..river.sides.len()).map(|side| {
            river.party_texts(&river.parties_on(state, side)).join(if river.has_alike() { ", " } else { " " })
        });
        let (load, _) = text.rsplit_once(" -> ").unwrap_or_default();
        let crossing = match (is_two_sided, before.map(|before| river.placing.boat(before))) {
            (false, _) => vec![text.replace("->", "→")],
            (true, None) => vec![String::new(); 3],
            (true, Some(0)) => vec![String::new(), load.into(), "→".into()],
            (true, Some(_)) => vec!["←".into(), load.into(), String::new()],
        };
        arrange(
            sides.chain(river.variables.show(state).into_iter().map(|(_, value)| value)).collect(),
            crossing,
        )
    };
    (heading, Box::new(row))
}

fn maze_path(printer: &mut Printer, maze: &Maze, path: &States) -> io::Result<()> {
    let (grid, end) = (&maze.grid, maze.cell(path.get(path.len() as u32 - 1)));
    let start = maze.cell(path.get(0));
    if grid.height.max(grid.width) > LARGEST_MAZE {
        let (from, to) = (grid.position_text(start), grid.position_text(end));
        let size = format!("{} by {}", grouped(grid.height), grouped(grid.width));
        return printer.line(&format!("The maze is {size}, too large to draw here. The path runs from {from} to {to};\n--json lists it and --html draws it."));
    }

    let mut marks = HashMap::new();
    for (before, after) in path.steps() {
        let Some((direction, entered)) = maze.track(before, after) else { continue };
        let mark = if direction.is_jump() { '*' } else { direction.arrow() };
        let left = std::iter::once(maze.cell(before)).chain(entered.into_iter().dropping_back(1));
        marks.extend(left.filter(|&cell| maze.is_bare(cell)).map(|cell| (grid.position(cell), mark)));
    }
    for (cell, mark) in [(start, 'S'), (end, 'E')] {
        marks.remove(&grid.position(cell));
        marks.extend((maze.is_bare(cell) && !maze.is_marked(cell)).then_some((grid.position(cell), mark)));
    }
    for line in maze.drawing.redraw(&marks) {
        for (is_path, run) in &line.chars().chunk_by(|&c| "←↑→↓↖↗↘↙*".contains(c)) {
            printer.write(if is_path { Tone::Good } else { Tone::Plain }, &run.collect::<String>())?;
        }
        printer.line("")?;
    }

    printer.line("")?;
    let mut line = String::from("Path:");
    for cell in path.iter().map(|state| grid.position_text(maze.cell(state))) {
        if line.width() + cell.len() >= LINE_WIDTH {
            printer.line(&std::mem::replace(&mut line, " ".repeat("Path:".len())))?;
        }
        line += " ";
        line += &cell;
    }
    printer.line(&line)
}
