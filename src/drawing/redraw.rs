//! The drawing in its own characters, with marks on it.

use std::collections::HashMap;
use std::ops::Range;

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::page::graphemes;
use super::{Drawing, Shape, Square};

impl Drawing {
    /// The lines of the drawing, with the marked cells replaced.
    pub fn redraw(&self, marks: &HashMap<Square, char>) -> Vec<String> {
        self.marked(marks, 0..self.lines.len()).into_iter().map(joined).collect()
    }

    /// At most `height` lines around a cell, and where on them that cell is, in screen columns.
    pub fn redraw_around(
        &self,
        marks: &HashMap<Square, char>,
        cell: Square,
        height: usize,
    ) -> (Vec<String>, Square) {
        let line = self.line_of(cell.0);
        let first = line.saturating_sub(height / 2).min(self.lines.len().saturating_sub(height.max(1)));
        let lines = self.marked(marks, first..self.lines.len().min(first + height.max(1)));
        let pieces = &lines[line - first];
        let column = pieces.iter().take(self.piece_of(pieces, cell.1)).map(|piece| piece.width()).sum();
        (lines.into_iter().map(joined).collect(), (line - first, column))
    }

    pub fn line_of(&self, row: usize) -> usize {
        if let Shape::Lines(posts) = &self.shape { posts.line_of(row) } else { row }
    }

    /// Which of a line's pieces shows a column. It may lie past the end of a short line.
    fn piece_of(&self, pieces: &[String], column: usize) -> usize {
        match &self.shape {
            Shape::Lines(posts) => {
                let target = posts.column_of(column);
                let mut piece = 0;
                let mut end = 0;
                loop {
                    end += pieces.get(piece).map_or(1, |text| text.width());
                    if end > target {
                        return piece;
                    }
                    piece += 1;
                }
            }
            Shape::Spaced | Shape::Matrix => 2 * column,
            Shape::Blocks | Shape::MovingAi => column,
        }
    }

    /// Each line as pieces: its characters, or a matrix's items with a space between each two.
    fn marked(&self, marks: &HashMap<Square, char>, shown: Range<usize>) -> Vec<Vec<String>> {
        let mut lines = match self.shape {
            Shape::Matrix => self.aligned_items(shown.clone()),
            _ => self.characters(shown.clone()),
        };
        for (&(row, column), &mark) in marks {
            let line = self.line_of(row);
            if !shown.contains(&line) {
                continue;
            }
            let pieces = &mut lines[line - shown.start];
            let at = self.piece_of(pieces, column);
            pieces.resize(pieces.len().max(at + 1), " ".into());
            pieces[at] = format!("{mark:>0$}", pieces[at].width());
        }
        lines
    }

    fn aligned_items(&self, rows: Range<usize>) -> Vec<Vec<String>> {
        let shown = |item: &str| self.shortened(item).unwrap_or_else(|| item.to_owned());
        let items = |row| self.texts(row).map(shown);
        let width = rows.clone().flat_map(items).map(|item| item.width()).fold(1, usize::max);
        let padded = |item: String| [" ".repeat(width - item.width()) + &item, " ".into()];
        rows.map(|row| items(row).flat_map(padded).collect_vec()).collect()
    }

    fn characters(&self, lines: Range<usize>) -> Vec<Vec<String>> {
        let owned = |bytes| self.text(bytes).to_owned();
        let characters =
            |line: &Range<usize>| graphemes(self.source.text(), line.clone()).map(owned).collect();
        self.lines[lines].iter().map(characters).collect()
    }
}

fn joined(pieces: Vec<String>) -> String {
    pieces.concat().trim_end().to_owned()
}
