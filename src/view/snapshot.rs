//! One picture of a grid, and its lines of text.

use std::collections::HashMap;
use std::ops::Range;

use itertools::{Itertools, iproduct};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use crate::diagnostic::Fault;
use crate::diagnostic::words::{cropped, printable};
use crate::drawing::{Grid, Point, Shape, Square};

const LONGEST_TEXT: usize = 20;

pub struct Snapshot<'a> {
    pub grid: &'a Grid,
    /// What is drawn over some cells' own texts.
    pub marks: HashMap<Square, Mark>,
    /// The first that a `draw` line met. The picture lacks what that line would have drawn.
    pub fault: Option<Fault>,
}

pub struct Mark {
    pub text: String,
    /// If it depends on the state, and so may move: the number of its stroke, and of its place in that.
    pub piece_of: Option<(usize, usize)>,
}

impl Snapshot<'_> {
    pub fn text(&self, at: Square) -> String {
        self.marks.get(&at).map_or_else(|| self.grid.text_at(at).to_string(), |mark| mark.text.clone())
    }

    pub fn mark(&mut self, at: Square, symbol: char) {
        self.marks.insert(at, Mark { text: symbol.into(), piece_of: None });
    }

    pub fn rows(&self) -> Vec<Vec<String>> {
        let (height, width) = self.grid.dimensions();
        (0..height).map(|row| (0..width).map(|column| self.text((row, column))).collect()).collect()
    }

    pub fn lines(&self) -> Vec<String> {
        let (height, width) = self.grid.dimensions();
        self.lines_of(0..height, 0..width)
    }

    /// As much around a cell as fits in so many lines and screen columns.
    pub fn lines_around(&self, centre: Square, (lines, columns): Square) -> Vec<String> {
        let around = |centre: usize, room: usize, size: usize| {
            let first = centre.saturating_sub(room / 2).min(size.saturating_sub(room));
            first..size.min(first + room.max(1))
        };
        let (height, width) = self.grid.dimensions();
        let has_lines = self.grid.has_lines();
        let rows = around(centre.0, if has_lines { lines.saturating_sub(1) / 2 } else { lines }, height);
        let style = self.style(rows.clone(), around(centre.1, columns, width));
        let pitch = style.width + if has_lines { 3 } else { style.separator.len() };
        self.lines_of(rows, around(centre.1, columns.saturating_sub(has_lines.into()) / pitch, width))
    }

    fn shown(&self, at: Square) -> String {
        printable(&cropped(&self.text(at), LONGEST_TEXT))
    }

    fn style(&self, rows: Range<usize>, columns: Range<usize>) -> CellStyle {
        let is_parted = matches!(self.grid.drawing.shape, Shape::Matrix | Shape::Spaced);
        let mut style = CellStyle { width: 1, separator: if is_parted { " " } else { "" } };
        for text in iproduct!(rows, columns).map(|at| self.shown(at)) {
            style.width = style.width.max(text.width());
            // Side by side, 1 and 12 would read as 11 and 2.
            if text.graphemes(true).nth(1).is_some() {
                style.separator = " ";
            }
        }
        style
    }

    fn lines_of(&self, rows: Range<usize>, columns: Range<usize>) -> Vec<String> {
        let CellStyle { width, separator } = self.style(rows.clone(), columns.clone());
        let padded = |at| {
            let text = self.shown(at);
            " ".repeat(width - text.width()) + &text
        };
        if !self.grid.has_lines() {
            return rows
                .map(|row| columns.clone().map(|column| padded((row, column))).join(separator))
                .collect();
        }
        let is_fenced = |at, side| self.grid.is_fenced(Point::at(at), side);
        let rails = |row, side| {
            let rail = |column| if is_fenced((row, column), side) { "-" } else { " " }.repeat(width + 2);
            format!("+{}+", columns.clone().map(rail).join("+"))
        };
        let bar = |at, side| if is_fenced(at, side) { "|" } else { " " };
        let mut lines = vec![rails(rows.start, Point::UP)];
        for row in rows {
            let mut cells = columns
                .clone()
                .map(|column| format!(" {} {}", padded((row, column)), bar((row, column), Point::RIGHT)));
            lines.push(format!("{}{}", bar((row, columns.start), Point::LEFT), cells.join("")));
            lines.push(rails(row, Point::DOWN));
        }
        lines
    }
}

struct CellStyle {
    /// In screen columns.
    width: usize,
    separator: &'static str,
}
