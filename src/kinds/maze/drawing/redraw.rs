//! The drawing in its own characters, with marks on it.

use std::collections::HashMap;

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::{Drawing, Shape, graphemes};

impl Drawing {
    /// The lines of the drawing, with the cells at the given rows and columns replaced.
    pub fn redraw(&self, marks: &HashMap<(usize, usize), char>) -> Vec<String> {
        if self.shape == Shape::Matrix {
            return self.redraw_matrix(marks);
        }
        let mut lines = self.lines.iter().map(|line| graphemes(self.source.text(), line.clone()).map(|bytes| self.text(bytes).to_owned()).collect_vec()).collect_vec();
        for (&(row, column), &mark) in marks {
            let (line, at) = match &self.shape {
                Shape::Lines(posts) => {
                    let line = &lines[posts.line_of(row)];
                    let ends = line.iter().scan(0, |columns, symbol| Some(*columns + symbol.width()).inspect(|&end| *columns = end));
                    let within = ends.take_while(|&end| end <= posts.column_of(column)).count();
                    (posts.line_of(row), within + posts.column_of(column).saturating_sub(line.concat().width()))
                }
                Shape::Spaced => (row, 2 * column),
                _ => (row, column),
            };
            let line = &mut lines[line];
            line.resize(line.len().max(at + 1), " ".into());
            line[at] = format!("{mark:<0$}", line[at].width());
        }
        lines.into_iter().map(|line| line.concat().trim_end().to_owned()).collect()
    }

    fn redraw_matrix(&self, marks: &HashMap<(usize, usize), char>) -> Vec<String> {
        let item = |row, (column, bytes)| marks.get(&(row, column)).map_or_else(|| self.text(bytes).to_owned(), char::to_string);
        let rows = (0..self.height()).map(|row| self.cells(row).enumerate().map(|cell| item(row, cell)).collect_vec()).collect_vec();
        let width = rows.iter().flatten().map(|item| item.width()).max().unwrap_or(1);
        rows.iter().map(|row| row.iter().map(|item| " ".repeat(width - item.width()) + item).join(" ")).collect()
    }
}
