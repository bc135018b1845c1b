//! A drawing as plain data: the text in each cell, and the lines between them.

use std::sync::Arc;

use hashbrown::{HashMap, HashSet};
use indexmap::IndexSet;

use super::{Drawing, Point, Shape, Square, TextId};
use crate::limits::{Limits, Stop};

#[derive(Debug)]
pub struct Grid {
    pub drawing: Arc<Drawing>,
    /// Each text once, in reading order.
    pub symbols: IndexSet<TextId>,
    /// Row by row, each cell's place in `symbols`.
    pub cells: Vec<u32>,
    /// In a drawing of lines, for each cell, a bit for each side that has one.
    fences: Vec<u8>,
}

impl Grid {
    /// Short rows are filled with spaces.
    pub fn new(drawing: Arc<Drawing>, limits: &Limits) -> Result<Self, Stop> {
        let size = drawing.height() * drawing.width;
        limits.check_room_for((size * size_of::<u32>()) as u64)?;
        let mut symbols = IndexSet::new();
        let mut cells = Vec::with_capacity(size);
        let mut places: HashMap<&str, u32> = HashMap::new();
        let mut ascii_places = [None; 256];
        for row in 0..drawing.height() {
            limits.check()?;
            let mut add = |symbol: &str| symbols.insert_full(TextId::of(&drawing.symbol(symbol))).0 as u32;
            if let Some(bytes) = drawing.ascii_row(row).filter(|bytes| bytes.len() == drawing.width) {
                let place = |&byte: &u8| {
                    *ascii_places[usize::from(byte)].get_or_insert_with(|| add(&char::from(byte).to_string()))
                };
                cells.extend(bytes.iter().map(place));
                continue;
            }
            for symbol in drawing.texts(row).chain(std::iter::repeat(" ")).take(drawing.width) {
                cells.push(*places.entry(symbol).or_insert_with(|| add(symbol)));
            }
        }
        drop(places);
        Ok(Self { fences: fences(&drawing), drawing, symbols, cells })
    }

    /// In rows and columns.
    #[inline]
    pub fn dimensions(&self) -> Square {
        (self.drawing.height(), self.drawing.width)
    }

    #[inline]
    pub fn text_at(&self, (row, column): Square) -> TextId {
        self.symbols[self.cells[row * self.drawing.width + column] as usize]
    }

    /// In reading order.
    pub fn cells_with(&self, texts: &[TextId]) -> impl Iterator<Item = Point> + use<'_> {
        let texts: HashSet<&TextId> = texts.iter().collect();
        let is_wanted: Vec<bool> = self.symbols.iter().map(|symbol| texts.contains(symbol)).collect();
        let width = self.drawing.width;
        let wanted = self.cells.iter().enumerate().filter(move |&(_, &symbol)| is_wanted[symbol as usize]);
        wanted.map(move |(place, _)| Point::at((place / width, place % width)))
    }

    pub fn has_lines(&self) -> bool {
        matches!(self.drawing.shape, Shape::Lines(_))
    }

    pub fn is_fenced(&self, cell: Point, side: Point) -> bool {
        let Some((row, column)) = cell.within(self.dimensions()) else { return false };
        self.fences.get(row * self.drawing.width + column).is_some_and(|sides| sides & side_bit(side) != 0)
    }

    /// Whether a step from a cell would cross a line or the edge.
    pub fn has_wall(&self, cell: Point, step: Point) -> bool {
        let beyond = cell.moved(1, step).and_then(|next| next.within(self.dimensions()));
        beyond.is_none() || self.is_fenced(cell, step)
    }
}

/// Each line, as seen from both of its sides.
fn fences(drawing: &Drawing) -> Vec<u8> {
    let Shape::Lines(posts) = &drawing.shape else { return vec![] };
    let size = (drawing.height(), drawing.width);
    let mut fences = vec![0; size.0 * size.1];
    for &(square, side) in &posts.fences {
        let cell = Point::at(square);
        let beyond = Point { row: cell.row + side.row, column: cell.column + side.column };
        for (cell, side) in [(cell, side), (beyond, side.clockwise().clockwise())] {
            if let Some((row, column)) = cell.within(size) {
                fences[row * size.1 + column] |= side_bit(side);
            }
        }
    }
    fences
}

/// 0 for a step that is no side.
fn side_bit(side: Point) -> u8 {
    Point::NAMED[..4].iter().position(|&(_, straight)| straight == side).map_or(0, |place| 1 << place)
}

/// Whether a grid's symbol is one that usually stands for a wall.
pub fn is_wall(symbol: &str) -> bool {
    ["#", "█", "⬛"].contains(&symbol)
}

/// Or for the bare floor.
pub fn is_floor(symbol: &str) -> bool {
    ["", " ", ".", "·", "⬜"].contains(&symbol)
}
