//! A board as a picture that stands alone.

use std::fmt::Write;

use askama::Template;
use itertools::{Itertools, iproduct};

use super::{colours, label, text_width};
use crate::drawing::Square;
use crate::search::{Meter, SearchError, States};
use crate::view::{Board, Tile};

/// In pixels.
const LARGEST_CELL: f64 = 36.0;
const SMALLEST_LABELLED_CELL: f64 = 12.0;
const LARGEST_BOARD: f64 = 1_200.0;
const MARGIN: f64 = 24.0;

#[derive(Default)]
pub struct Still {
    pub title: String,
    pub caption: Vec<String>,
    pub dimensions: Square,
    /// Each with its class, its colour and its outline, from the bottom up.
    pub areas: Vec<(&'static str, String, String)>,
    pub fences: String,
    pub path: String,
    /// With a line round each cell.
    pub has_coordinates: bool,
    pub marks: Vec<(Square, String)>,
    /// The starts and the goals, each with its letter and its colour.
    pub ends: Vec<(Square, char, &'static str)>,
}

/// Its paths are in cells, and its marks in pixels.
#[derive(Template)]
#[template(path = "picture/still.svg", escape = "html")]
struct Placed<'a> {
    still: &'a Still,
    width: f64,
    height: f64,
    left: f64,
    top: f64,
    cell: f64,
    marks: Vec<(f64, f64, &'a str)>,
    ends: Vec<(f64, f64, char, &'static str)>,
    coordinates: Vec<(f64, f64, usize)>,
    lines: String,
}

impl Still {
    /// With its lines and its symbols, but no area yet.
    pub fn of_board(board: &dyn Board) -> Self {
        let dimensions = board.dimensions();
        let marks = if has_room_for_marks(dimensions) { marks(board) } else { vec![] };
        Self { dimensions, fences: fences(board), marks, ..Self::default() }
    }

    pub fn fill(
        &mut self,
        class: &'static str,
        colour: &str,
        holds: &dyn Fn(Square) -> bool,
        meter: &Meter,
    ) -> Result<(), SearchError> {
        self.areas.push((class, colour.into(), outline(self.dimensions, holds, meter)?));
        Ok(())
    }

    /// Puts a disc on each cell that the walker may start from.
    pub fn mark_starts(&mut self, board: &dyn Board, starts: &States) {
        self.ends.extend(starts.iter().map(|start| (board.position(start), 'S', colours::START)).unique());
    }

    pub fn to_svg(&self) -> String {
        let (rows, columns) = self.dimensions;
        let cell = cell_size(self.dimensions);
        let text = self
            .caption
            .iter()
            .map(|line| text_width(line) * 1.1)
            .fold(text_width(&self.title) * 1.5, f64::max);
        let rim = if self.has_coordinates { MARGIN / 1.5 } else { 0.0 };
        let width = (text.max(cell * columns as f64) + 2.0 * (MARGIN + rim)).ceil();
        let left = ((width - cell * columns as f64) / 2.0).floor();
        let top = 58.0 + 19.0 * self.caption.len() as f64 + rim;
        let x = |(_, column): Square| left + (column as f64 + 0.5) * cell;
        let y = |(row, _): Square, within: f64| top + (row as f64 + within) * cell;
        let marks = self.marks.iter().map(|(at, text)| (x(*at), y(*at, 0.68), text.as_str())).collect();
        let ends =
            self.ends.iter().map(|&(at, letter, colour)| (x(at), y(at, 0.5), letter, colour)).collect();
        let height = (top + cell * rows as f64 + MARGIN).ceil();
        let (mut coordinates, mut lines) = (vec![], String::new());
        if self.has_coordinates {
            let stride = (MARGIN / cell).ceil() as usize;
            coordinates
                .extend((0..columns).step_by(stride).map(|column| (x((0, column)), top - 6.0, column)));
            coordinates
                .extend((0..rows).step_by(stride).map(|row| (left - 14.0, y((row, 0), 0.5) + 4.0, row)));
            lines.extend((1..rows).map(|row| format!("M0 {row}h{columns}")));
            lines.extend((1..columns).map(|column| format!("M{column} 0v{rows}")));
        }
        Placed { still: self, width, height, left, top, cell, marks, ends, coordinates, lines }.to_string()
    }
}

fn cell_size((rows, columns): Square) -> f64 {
    LARGEST_CELL.min(LARGEST_BOARD / rows.max(columns) as f64)
}

pub fn has_room_for_marks(dimensions: Square) -> bool {
    cell_size(dimensions) >= SMALLEST_LABELLED_CELL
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
