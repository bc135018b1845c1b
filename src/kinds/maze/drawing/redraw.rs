//! The drawing in its own characters, with marks on it.

use std::collections::HashMap;
use std::ops::Range;

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::{Drawing, Shape, graphemes};

/// A row and a column.
type Point = (usize, usize);

impl Drawing {
    /// The lines of the drawing, with the marked cells replaced.
    pub fn redraw(&self, marks: &HashMap<Point, char>) -> Vec<String> {
        self.marked(marks, 0..self.lines.len()).into_iter().map(joined).collect()
    }

    /// At most `height` lines around a cell, and where on them that cell is, in screen columns.
    pub fn redraw_around(
        &self,
        marks: &HashMap<Point, char>,
        cell: Point,
        height: usize,
    ) -> (Vec<String>, Point) {
        let line = self.line_of(cell.0);
        let first = line.saturating_sub(height / 2).min(self.lines.len().saturating_sub(height.max(1)));
        let lines = self.marked(marks, first..self.lines.len().min(first + height.max(1)));
        let pieces = &lines[line - first];
        let column = pieces.iter().take(self.piece_of(pieces, cell.1)).map(|piece| piece.width()).sum();
        (lines.into_iter().map(joined).collect(), (line - first, column))
    }

    pub(super) fn line_of(&self, row: usize) -> usize {
        if let Shape::Lines(posts) = &self.shape { posts.line_of(row) } else { row }
    }

    /// Which of a line's pieces shows a column. It may lie past the end of a short line.
    fn piece_of(&self, pieces: &[String], column: usize) -> usize {
        match &self.shape {
            Shape::Lines(posts) => {
                let widths = pieces.iter().map(|piece| piece.width()).chain(std::iter::repeat(1));
                widths
                    .scan(0, |end, width| Some(*end + width).inspect(|&next| *end = next))
                    .take_while(|&end| end <= posts.column_of(column))
                    .count()
            }
            Shape::Spaced | Shape::Matrix => 2 * column,
            Shape::Blocks | Shape::MovingAi => column,
        }
    }

    /// Each line as pieces: its characters, or a matrix's items with a space between each two.
    fn marked(&self, marks: &HashMap<Point, char>, shown: Range<usize>) -> Vec<Vec<String>> {
        let mut lines = if self.shape == Shape::Matrix {
            let items = |row| self.cells(row).map(|bytes| self.text(bytes));
            let width = shown.clone().flat_map(items).map(str::width).max().unwrap_or(1);
            let padded = |row| {
                items(row)
                    .flat_map(|item| [" ".repeat(width - item.width()) + item, " ".into()])
                    .collect_vec()
            };
            shown.clone().map(padded).collect_vec()
        } else {
            self.lines[shown.clone()]
                .iter()
                .map(|line| {
                    graphemes(self.source.text(), line.clone())
                        .map(|bytes| self.text(bytes).to_owned())
                        .collect_vec()
                })
                .collect_vec()
        };
        for (&(row, column), &mark) in
            marks.iter().filter(|((row, _), _)| shown.contains(&self.line_of(*row)))
        {
            let pieces = &mut lines[self.line_of(row) - shown.start];
            let at = self.piece_of(pieces, column);
            pieces.resize(pieces.len().max(at + 1), " ".into());
            pieces[at] = format!("{mark:>0$}", pieces[at].width());
        }
        lines
    }
}

fn joined(pieces: Vec<String>) -> String {
    pieces.concat().trim_end().to_owned()
}
