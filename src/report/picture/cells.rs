//! The cells of a maze that a search explored, as a still.

use std::collections::HashSet;
use std::fmt::Write;

use askama::Template;
use itertools::{Itertools, iproduct};

use super::{colours, heading, label, text_width};
use crate::analysis::flood::Flood;
use crate::diagnostic::words::{counted, grouped};
use crate::kinds::Puzzle;
use crate::report::text::{FRONTIER_IS_EMPTY, measure, round_remark};
use crate::search::{Meter, SearchError};
use crate::view::{Board, Square, Tile};

/// In pixels.
const LARGEST_CELL: f64 = 36.0;
const SMALLEST_LABELLED_CELL: f64 = 12.0;
const LARGEST_BOARD: f64 = 1_200.0;
const MARGIN: f64 = 24.0;

/// Its paths are in cells, and its marks in pixels.
#[derive(Template)]
#[template(path = "picture/cells.svg", escape = "html")]
struct Cells {
    title: String,
    caption: Vec<String>,
    width: f64,
    height: f64,
    left: f64,
    top: f64,
    cell: f64,
    dimensions: Square,
    /// Each with its class and its colour, from the bottom up.
    areas: [(&'static str, &'static str, String); 5],
    fences: String,
    path: String,
    marks: Vec<(f64, f64, String)>,
    /// The start and the goals, each with its letter and its colour.
    ends: Vec<(f64, f64, char, &'static str)>,
}

pub fn cells_svg(
    puzzle: &Puzzle,
    board: &dyn Board,
    flood: &Flood,
    meter: &Meter,
) -> Result<String, SearchError> {
    let dimensions @ (rows, columns) = board.dimensions();
    let taken: HashSet<Square> = flood.steps.iter().map(|step| step.cells[0]).collect();
    let waiting: HashSet<Square> =
        flood.steps.iter().flat_map(|step| &step.cells).copied().filter(|at| !taken.contains(at)).collect();
    let area = |holds: &dyn Fn(Square) -> bool| outline(dimensions, holds, meter);
    let areas = [
        ("ice", colours::ICE, area(&|_| board.is_slippery())?),
        (
            "rough",
            colours::ROUGH,
            area(&|at| matches!(board.tile(at), Tile::Terrain { cost: 2.. } | Tile::Water))?,
        ),
        ("visited", colours::VISITED, area(&|at| taken.contains(&at))?),
        ("frontier", colours::FRONTIER, area(&|at| waiting.contains(&at))?),
        ("wall", colours::WALL, area(&|at| matches!(board.tile(at), Tile::Wall))?),
    ];
    let centre = |&(row, column): &Square| format!("{column}.5 {row}.5");
    let path = flood.path(board).iter().map(|run| format!("M{}", run.iter().map(centre).join("L"))).join("");

    let title = heading(puzzle, &flood.plan.title());
    let counts = format!(
        "{} taken, in blue, and {} left in the frontier, in yellow.",
        counted(taken.len(), "cell"),
        grouped(waiting.len())
    );
    let ending = flood_ending(puzzle, flood);
    let caption = [counts].into_iter().chain(ending).chain(flood_remarks(flood)).collect_vec();
    let cell = LARGEST_CELL.min(LARGEST_BOARD / rows.max(columns) as f64);
    let text = caption.iter().map(|line| text_width(line) * 1.1).fold(text_width(&title) * 1.5, f64::max);
    let width = (text.max(cell * columns as f64) + 2.0 * MARGIN).ceil();
    let left = ((width - cell * columns as f64) / 2.0).floor();
    let top = 58.0 + 19.0 * caption.len() as f64;
    let starts =
        puzzle.model.starts().iter().map(|start| (board.position(start), 'S', colours::START)).unique();
    let placed = |((row, column), text): (Square, String)| {
        (left + (column as f64 + 0.5) * cell, top + (row as f64 + 0.68) * cell, text)
    };
    let marks =
        if cell < SMALLEST_LABELLED_CELL { vec![] } else { marks(board).into_iter().map(placed).collect() };
    let goals = board.goals().into_iter().map(|goal| (goal, 'G', colours::GOOD));
    let disc = |((row, column), letter, colour): (Square, _, _)| {
        (left + (column as f64 + 0.5) * cell, top + (row as f64 + 0.5) * cell, letter, colour)
    };
    let ends = goals.chain(starts).map(disc).collect();
    let height = (top + cell * rows as f64 + MARGIN).ceil();
    Ok(Cells {
        title,
        caption,
        width,
        height,
        left,
        top,
        cell,
        dimensions,
        areas,
        fences: fences(board),
        path,
        marks,
        ends,
    }
    .to_string())
}

/// What it found, if it ran its course.
pub fn flood_ending(puzzle: &Puzzle, flood: &Flood) -> Option<String> {
    match &flood.solution {
        Some(solution) => {
            Some(format!("The goal is reached in {}.", measure(&*puzzle.model, solution.figures())))
        }
        None if flood.is_cut || flood.stop.is_some() => None,
        None => Some(FRONTIER_IS_EMPTY.into()),
    }
}

/// Which part of the search it is, where it is not the whole.
pub fn flood_remarks(flood: &Flood) -> Vec<String> {
    let mut remarks = vec![];
    if let Some(bound) = flood.bound {
        remarks.push(round_remark(flood.plan, bound));
    }
    if flood.is_cut {
        remarks.push(format!("It is cut at {} steps; the search goes on.", grouped(flood.steps.len())));
    }
    if let Some(stop) = flood.stop {
        remarks.push(format!("The search was stopped here by {stop}."));
    }
    remarks
}

/// A rectangle for each run of such cells in a row.
fn outline(
    (rows, columns): Square,
    holds: &dyn Fn(Square) -> bool,
    meter: &Meter,
) -> Result<String, SearchError> {
    let mut path = String::new();
    for row in 0..rows {
        meter.work(columns)?;
        let mut column = 0;
        for (length, is_held) in (0..columns).map(|column| holds((row, column))).dedup_with_count() {
            if is_held {
                _ = write!(path, "M{column} {row}h{length}v1h-{length}z");
            }
            column += length;
        }
    }
    Ok(path)
}

fn fences(board: &dyn Board) -> String {
    let (rows, columns) = board.dimensions();
    let mut path = String::new();
    for (row, column) in iproduct!(0..rows, 0..columns) {
        let Some([right, down, left, up]) = board.fences((row, column)) else { break };
        let sides = [
            (right, column + 1, row, 'v'),
            (down, column, row + 1, 'h'),
            (left && column == 0, 0, row, 'v'),
            (up && row == 0, column, 0, 'h'),
        ];
        for (_, x, y, way) in sides.into_iter().filter(|&(is_fenced, ..)| is_fenced) {
            _ = write!(path, "M{x} {y}{way}1");
        }
    }
    path
}

fn marks(board: &dyn Board) -> Vec<(Square, String)> {
    let (rows, columns) = board.dimensions();
    let text = |at: Square| match board.tile(at) {
        Tile::Wall | Tile::Floor | Tile::Water => None,
        Tile::Sign(symbol) => Some(label(&symbol.to_string())),
        Tile::Terrain { cost } => Some(cost.to_string()),
        Tile::Prize { symbol }
        | Tile::Key { symbol, .. }
        | Tile::Door { symbol, .. }
        | Tile::Portal { symbol } => Some(label(symbol)),
        Tile::Arrow(arrow) => Some(arrow.into()),
    };
    iproduct!(0..rows, 0..columns).filter_map(|at| Some((at, text(at)?))).collect()
}
