//! Recognises a drawing's shape and cuts it into cells, without copying it.

mod array;
mod doubts;
mod grid;
mod lines;
mod matrix;
mod notes;
mod numeral;
mod page;
mod pen;
mod plain;
mod point;
mod reading;
mod redraw;
mod rivals;
mod shape;
mod sheet;
mod table;
mod text;
mod underscores;

pub use grid::Grid;
pub use notes::without_notes;
pub use pen::is_box;
pub use point::{Point, Square};
pub use reading::Reader;
pub use shape::{Shape, ShapeName};
pub use text::{TextId, characters, is_number, normal};

use std::sync::Arc;

use indexmap::IndexMap;
use itertools::Itertools;
use unicode_segmentation::UnicodeSegmentation;

use crate::diagnostic::words::counted;
use crate::diagnostic::{Code, Diagnostic, Diagnostics, Source, SourceId, Span};
use page::{ByteRange, Page, graphemes};
use shape::Notation;

#[derive(Debug)]
pub struct Drawing {
    source: Arc<Source>,
    id: SourceId,
    pub shape: Shape,
    notation: Notation,
    has_decimals: bool,
    /// Its rows stood between quotes.
    is_quoted: bool,
    /// Without the common indent or trailing blanks. In a matrix, one for each row.
    lines: Vec<ByteRange>,
    /// The number of cells that each row has drawn.
    pub widths: Vec<usize>,
    pub width: usize,
    /// Warnings about how it was read.
    pub doubts: Vec<Diagnostic>,
}

impl Drawing {
    fn new(page: &Page, shape: Shape) -> Self {
        Self::measured(page, shape, Notation::Plain, page.lines.clone())
    }

    fn matrix(page: &Page, rows: Vec<ByteRange>, notation: Notation) -> Self {
        Self::measured(page, Shape::Matrix, notation, rows)
    }

    fn measured(page: &Page, shape: Shape, notation: Notation, lines: Vec<ByteRange>) -> Self {
        let height = if let Shape::Lines(posts) = &shape { posts.height() } else { lines.len() };
        let mut drawing = Self {
            source: page.source.clone(),
            id: page.id,
            shape,
            notation,
            has_decimals: false,
            is_quoted: page.is_quoted,
            lines,
            widths: vec![],
            width: 0,
            doubts: vec![],
        };
        let is_bytewise =
            |row: usize| drawing.is_blocks() && drawing.text(drawing.lines[row].clone()).is_ascii();
        drawing.widths = (0..height)
            .map(|row| if is_bytewise(row) { drawing.lines[row].len() } else { drawing.cells(row).count() })
            .collect();
        drawing.width = drawing.widths.iter().copied().max().unwrap_or(0);
        drawing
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
        if self.notation == Notation::Plain { None } else { numeral::shortest(written) }
    }

    /// Whole or not.
    pub fn is_number(&self, symbol: &str) -> bool {
        is_number(symbol) || self.notation != Notation::Plain && numeral::is_numeral(symbol)
    }

    pub fn is_fraction(&self, symbol: &str) -> bool {
        self.is_number(symbol) && !is_number(symbol)
    }

    /// How often each symbol is drawn, in reading order.
    pub fn tally(&self) -> IndexMap<String, usize> {
        let mut written: IndexMap<&str, usize, hashbrown::DefaultHashBuilder> = IndexMap::default();
        for bytes in (0..self.height()).flat_map(|row| self.cells(row)) {
            *written.entry(self.text(bytes)).or_default() += 1;
        }
        let mut tally = IndexMap::new();
        for (text, times) in written {
            *tally.entry(self.symbol(text)).or_default() += times;
        }
        tally
    }

    fn is_from_program(&self) -> bool {
        self.is_quoted || self.notation == Notation::Array
    }

    fn is_ragged(&self) -> bool {
        self.short_rows().next().is_some()
    }

    fn is_sound_matrix(&self) -> bool {
        self.shape == Shape::Matrix && !self.is_ragged()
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
    pub fn cells(&self, row: usize) -> Box<dyn Iterator<Item = ByteRange> + '_> {
        let text = self.source.text();
        match &self.shape {
            Shape::MovingAi | Shape::Blocks => Box::new(graphemes(text, self.lines[row].clone())),
            Shape::Spaced => Box::new(graphemes(text, self.lines[row].clone()).step_by(2)),
            Shape::Matrix => match self.notation {
                Notation::Plain => Box::new(matrix::items(text, self.lines[row].clone())),
                Notation::Table(separator) => {
                    Box::new(table::fields(text, self.lines[row].clone(), separator))
                }
                Notation::Array => Box::new(array::items(text, self.lines[row].clone())),
            },
            Shape::Lines(posts) => Box::new(posts.row(row).iter().cloned()),
        }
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

    pub fn short_rows(&self) -> impl Iterator<Item = usize> {
        (0..self.height()).filter(|&row| self.widths[row] < self.width)
    }

    /// Whether the blanks that stand after the short rows make up their length, or were stripped tabs.
    pub fn blanks_fill_short_rows(&self) -> bool {
        self.short_rows().all(|row| self.width_with_blanks(row) >= self.width)
            || self.notation == Notation::Table('\t') && self.has_blank_cell()
    }

    /// Whether any rows that are short can be put down to an editor, which strips trailing spaces.
    pub fn may_have_lost_spaces(&self) -> bool {
        self.blanks_fill_short_rows() || self.notation == Notation::Plain && self.has_blank_cell()
    }

    fn has_blank_cell(&self) -> bool {
        (0..self.height()).any(|row| self.cells(row).any(|bytes| normal(self.text(bytes)) == " "))
    }

    /// An error for each row that is not of the commonest width. `noun` is what the drawing is of.
    pub fn ragged_rows(&self, noun: &str) -> Vec<Diagnostic> {
        if let Some(blank) = doubts::blank_line(self) {
            return vec![Diagnostic { code: Code::Ragged, ..blank }];
        }
        let counts = self.widths.iter().counts();
        let commonest = |&row: &usize| (counts[&self.widths[row]], self.widths[row]);
        let model = (0..self.height()).rev().max_by_key(commonest).unwrap_or(0);
        let usual = self.widths[model];
        let ragged = (0..self.height()).filter(move |&row| self.widths[row] != usual);
        if self.shape == Shape::Matrix && model > 1 && ragged.clone().eq(0..model) {
            let error = Diagnostic::new(Code::Ragged, "these lines look like a header, not like rows")
                .at(self.row_span(0).to(self.row_span(model - 1)), "of another length")
                .also(self.row_span(model), counted(usual, "cell"));
            return vec![error.help(format!("remove them, or give each {}", counted(usual, "cell")))];
        }
        let error = |row: usize| {
            let width = self.widths[row];
            let how = if width < usual { "short" } else { "long" };
            let may_be_header = row == 0 && self.shape == Shape::Matrix;
            let or_header =
                if may_be_header { "; if this line is a header or a size, remove it" } else { "" };
            Diagnostic::new(Code::Ragged, format!("this row of the {noun} is too {how}"))
                .at(self.row_span(row), counted(width, "cell"))
                .also(self.row_span(model), counted(usual, "cell"))
                .help(format!("every row needs {}{or_header}", counted(usual, "cell")))
        };
        ragged.take(Diagnostics::MOST).map(error).collect()
    }

    /// How many cells a row has, counting the blanks that stand after it.
    fn width_with_blanks(&self, row: usize) -> usize {
        let blanks =
            self.source.text()[self.lines[row].end..].bytes().take_while(|&byte| byte == b' ').count();
        self.widths[row] + if self.shape == Shape::Blocks { blanks } else { 0 }
    }
}
