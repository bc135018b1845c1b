//! Cuts a drawing's text into rows and cells, without copying it.

mod array;
mod grid;
mod header;
mod hints;
mod levels;
mod lines;
mod matrix;
mod moving_ai;
mod notes;
mod numeral;
mod outline;
mod page;
mod paths;
mod pen;
mod pixels;
mod point;
mod reader;
mod redraw;
mod ruled;
mod shape;
mod sheet;
mod spaced;
mod text;
mod underscores;

pub use grid::{Grid, is_floor, is_wall};
pub use hints::Hints;
pub use levels::{level, levels};
pub use paths::Paths;
pub use pen::is_box;
pub use pixels::{drawing_in_png, is_png};
pub use point::{Point, Square};
pub use reader::read;
pub use shape::{Shape, ShapeName};
pub use text::{TextId, characters, is_end, is_number, normal};

use std::sync::Arc;

use indexmap::IndexMap;
use itertools::Itertools;
use unicode_segmentation::UnicodeSegmentation;

use crate::diagnostic::words::counted;
use crate::diagnostic::{Diagnostic, Source, SourceId, Span};
use page::{ByteRange, Page, graphemes};

#[derive(Debug)]
pub struct Drawing {
    source: Arc<Source>,
    id: SourceId,
    pub shape: Shape,
    /// What parts a matrix's items.
    separator: char,
    /// Without the common indent or trailing blanks. In a matrix, one for each row.
    lines: Vec<ByteRange>,
    /// The number of cells that each row has drawn.
    pub widths: Vec<usize>,
    pub width: usize,
    /// A warning for each title or header that is no part of it.
    pub left_out: Vec<Diagnostic>,
}

impl Drawing {
    fn new(page: &Page, shape: Shape) -> Self {
        Self::parted_by(page, shape, ' ')
    }

    fn matrix(page: &Page, separator: char) -> Self {
        Self::parted_by(page, Shape::Matrix, separator)
    }

    fn parted_by(page: &Page, shape: Shape, separator: char) -> Self {
        let (source, id, lines) = (page.source.clone(), page.id, page.lines.clone());
        let mut drawing =
            Self { source, id, shape, separator, lines, widths: vec![], width: 0, left_out: vec![] };
        drawing.measure();
        drawing
    }

    fn keep(&mut self, rows: impl IntoIterator<Item = usize>) {
        self.lines = rows.into_iter().map(|row| self.lines[row].clone()).collect();
        self.measure();
    }

    fn measure(&mut self) {
        let height = if let Shape::Lines(posts) = &self.shape { posts.height() } else { self.lines.len() };
        let is_bytewise = |row: usize| self.is_blocks() && self.text(self.lines[row].clone()).is_ascii();
        self.widths = (0..height)
            .map(|row| if is_bytewise(row) { self.lines[row].len() } else { self.cells(row).count() })
            .collect();
        self.width = self.widths.iter().copied().max().unwrap_or(0);
    }

    /// "3 rows of 2 cells".
    fn size(&self) -> String {
        format!("{} of {}", counted(self.height(), "row"), counted(self.width, "cell"))
    }

    /// What to say of its shape beside an error that may come of it.
    pub fn assumption(&self) -> Option<String> {
        let otherwise = if self.shape == Shape::Matrix { "" } else { sheet::OR_BLOCKS };
        let (shape, size) = (self.shape.name(), self.size());
        (!self.is_blocks()).then(|| format!("the shape was taken to be `{shape}`, with {size}{otherwise}"))
    }

    pub fn height(&self) -> usize {
        self.widths.len()
    }

    pub fn text(&self, bytes: ByteRange) -> &str {
        &self.source.text()[bytes]
    }

    /// What is written in a cell, as it is compared.
    pub fn symbol(&self, written: &str) -> String {
        self.shortened(written).unwrap_or_else(|| normal(written))
    }

    /// `1` for `1.0`, where that is one item.
    fn shortened(&self, written: &str) -> Option<String> {
        if self.shape == Shape::Matrix { numeral::shortest(written) } else { None }
    }

    /// Whole or not.
    pub fn is_number(&self, symbol: &str) -> bool {
        is_number(symbol) || self.shape == Shape::Matrix && numeral::is_numeral(symbol)
    }

    pub fn is_fraction(&self, symbol: &str) -> bool {
        self.is_number(symbol) && !is_number(symbol)
    }

    /// How often each symbol is drawn, in reading order.
    pub fn tally(&self) -> IndexMap<String, usize> {
        let mut written: IndexMap<&str, usize, hashbrown::DefaultHashBuilder> = IndexMap::default();
        for text in (0..self.height()).flat_map(|row| self.texts(row)) {
            *written.entry(text).or_default() += 1;
        }
        let mut tally = IndexMap::new();
        for (text, times) in written {
            *tally.entry(self.symbol(text)).or_default() += times;
        }
        tally
    }

    fn is_blocks(&self) -> bool {
        matches!(self.shape, Shape::Blocks | Shape::MovingAi)
    }

    /// The row, if each of its bytes is a cell.
    pub fn ascii_row(&self, row: usize) -> Option<&[u8]> {
        (self.is_blocks() && self.widths[row] == self.lines[row].len())
            .then(|| self.text(self.lines[row].clone()).as_bytes())
    }

    /// Where each cell's symbol stands. A blank cell of a table or a drawing of lines is an empty range.
    fn cells(&self, row: usize) -> Box<dyn Iterator<Item = ByteRange> + '_> {
        let text = self.source.text();
        match &self.shape {
            Shape::MovingAi | Shape::Blocks => Box::new(graphemes(text, self.lines[row].clone())),
            Shape::Spaced => Box::new(graphemes(text, self.lines[row].clone()).step_by(2)),
            Shape::Matrix => Box::new(matrix::items(text, self.lines[row].clone(), self.separator)),
            Shape::Lines(posts) => Box::new(posts.row(row).iter().cloned()),
        }
    }

    /// What is written in each cell of a row.
    pub fn texts(&self, row: usize) -> impl Iterator<Item = &str> {
        self.cells(row).map(|bytes| self.text(bytes))
    }

    pub fn row_span(&self, row: usize) -> Span {
        self.id.span(self.lines[self.line_of(row)].clone())
    }

    pub fn cell_span(&self, (row, column): Square) -> Span {
        self.cells(row).nth(column).map_or(self.row_span(row), |bytes| self.id.span(bytes))
    }

    /// The symbols that a string names: its characters or, for a matrix, the items that it lists.
    pub fn symbols_in(&self, string: &str) -> Vec<String> {
        if self.shape != Shape::Matrix || string.graphemes(true).nth(1).is_none() {
            return characters(string);
        }
        let items = string.split(|c: char| c == ',' || c.is_whitespace());
        items
            .flat_map(|item| if self.is_number(item) { vec![self.symbol(item)] } else { characters(item) })
            .collect()
    }

    /// The string that names these symbols.
    pub fn string_of<'a>(&self, symbols: impl IntoIterator<Item = &'a String>) -> String {
        symbols.into_iter().join(if self.shape == Shape::Matrix { "," } else { "" })
    }
}
