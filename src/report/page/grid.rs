//! A grid for the page: what stays put, and the pieces that move over it.

use indexmap::IndexSet;
use itertools::{Itertools, iproduct};
use serde::Serialize;

use crate::drawing::Point;
use crate::report::text::remarks;
use crate::search::{Meter, SearchError};
use crate::view::GridState;

#[derive(Serialize)]
pub struct Backdrop {
    height: usize,
    width: usize,
    symbols: Vec<String>,
    /// Along the rows, each cell's place in `symbols`.
    cells: Vec<usize>,
    fences: String,
    trail: bool,
    start: Layer,
}

/// What one state adds to the backdrop.
#[derive(Serialize)]
pub struct Layer {
    /// Each with the number of its cell, in that order.
    pieces: Vec<(usize, String)>,
    remarks: String,
}

impl Backdrop {
    pub fn of(start: &GridState, meter: &Meter) -> Result<Self, SearchError> {
        let backdrop = start.canvas.backdrop();
        let grid = backdrop.grid;
        let (height, width) = grid.dimensions();
        let mut symbols = IndexSet::new();
        let mut cells = vec![];
        let mut fences = String::new();
        for at in iproduct!(0..height, 0..width) {
            meter.work(1)?;
            meter.push(&mut cells, symbols.insert_full(backdrop.text(at)).0)?;
            if grid.has_lines() {
                let sides = [Point::RIGHT, Point::DOWN, Point::LEFT, Point::UP];
                fences.push(fence_digit(sides.map(|side| grid.is_fenced(Point::at(at), side))));
            }
        }
        let symbols = symbols.into_iter().collect();
        Ok(Self {
            height,
            width,
            symbols,
            cells,
            fences,
            trail: start.canvas.leaves_trail,
            start: Layer::of(start),
        })
    }
}

impl Layer {
    pub fn of(state: &GridState) -> Self {
        let picture = state.picture();
        let remarks = remarks(state, &picture).join(", ");
        let (_, width) = picture.grid.dimensions();
        let pieces = picture.marks.into_iter().filter(|(_, mark)| mark.is_piece);
        Self {
            pieces: pieces.map(|((row, column), mark)| (row * width + column, mark.text)).sorted().collect(),
            remarks,
        }
    }
}

/// A bit for each fenced side: right, down, left and up, from the lowest.
pub fn fence_digit(sides: [bool; 4]) -> char {
    let bits = sides.iter().rfold(0, |bits, &is_fenced| bits << 1 | u32::from(is_fenced));
    char::from_digit(bits, 16).expect("four bits are one hexadecimal digit")
}
