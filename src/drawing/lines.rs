//! Drawings of lines: cells lie between four posts, and walls between cells.

use itertools::Itertools;

use super::Point;
use super::{ByteRange, graphemes};
use crate::diagnostic::{Ceiling, Code, Diagnostic, Fault, SourceId};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Posts {
    /// The columns that hold posts, and the lines that do.
    columns: Vec<usize>,
    lines: Vec<usize>,
    /// What is written in each cell, row by row.
    contents: Vec<ByteRange>,
    /// Each fence, as a cell and the side of it.
    pub fences: Vec<((usize, usize), Point)>,
}

fn is_rail(symbol: &str) -> bool {
    matches!(symbol, "-" | "_" | "=" | "─" | "—")
}

impl Posts {
    pub fn find(text: &str, lines: &[ByteRange], id: SourceId) -> Result<Option<Self>, Fault> {
        let top = &text[lines[0].clone()];
        let Some(post) =
            ["+", "o", "O"].into_iter().find(|&post| top.starts_with(post) && top.ends_with(post))
        else {
            return Ok(None);
        };
        let symbols = graphemes(text, lines[0].clone()).map(|bytes| &text[bytes]).collect_vec();
        let columns = symbols.iter().positions(|&symbol| symbol == post).collect_vec();
        let is_row_of_posts = columns.len() > 1
            && columns.iter().tuple_windows().all(|(a, b)| b - a > 1)
            && symbols
                .iter()
                .all(|&symbol| matches!(symbol, " " | "S" | "E" | "G") || symbol == post || is_rail(symbol));
        let is_no_coincidence =
            post == "+" || lines.iter().any(|line| text[line.clone()].contains(['-', '|', '─']));
        if !is_row_of_posts || !is_no_coincidence || lines.len() < 2 {
            return Ok(None);
        }
        let post_lines = lines.iter().positions(|line| text[line.clone()].starts_with(post)).collect_vec();
        let mut posts = Self { columns, lines: post_lines, contents: vec![], fences: vec![] };
        posts.read(&Sheet { text, lines, id, post })?;
        Ok(Some(posts))
    }

    fn read(&mut self, sheet: &Sheet) -> Result<(), Fault> {
        let last = sheet.lines.len() - 1;
        if self.lines.last() != Some(&last) {
            let message = "a drawing of lines must end with a row of posts";
            return Err(sheet.error(sheet.lines[last].clone(), message));
        }
        let lines = self.lines.clone();
        let right_edge = self.columns[self.width()];
        for (row, (&above, &below)) in lines.iter().tuple_windows().enumerate() {
            if below == above + 1 {
                let message = "two rows of posts need a line of cells between them";
                return Err(sheet.error(sheet.lines[below].clone(), message));
            }
            self.read_rails(sheet, &sheet.symbols(above, right_edge)?, row, Point::UP)?;
            let inside: Vec<_> =
                (above + 1..below).map(|line| sheet.symbols(line, right_edge)).try_collect()?;
            self.read_cells(sheet, &inside, row)?;
        }
        self.read_rails(sheet, &sheet.symbols(last, right_edge)?, self.height() - 1, Point::DOWN)
    }

    fn read_rails(
        &mut self,
        sheet: &Sheet,
        symbols: &[ByteRange],
        row: usize,
        side: Point,
    ) -> Result<(), Fault> {
        let symbol = |at: usize| &sheet.text[symbols[at].clone()];
        for (column, (&left, &right)) in self.columns.iter().tuple_windows().enumerate() {
            let between = left + 1..right;
            if let Some(stray) =
                between.clone().find(|&at| !is_rail(symbol(at)) && !symbol(at).trim().is_empty())
            {
                return Err(sheet.stray_among_posts(symbols[stray].clone()));
            }
            let corner = symbol(right);
            if corner != sheet.post && !matches!(corner, " " | "|") && !is_rail(corner) {
                return Err(sheet.stray_among_posts(symbols[right].clone()));
            }
            if between.map(symbol).any(is_rail) {
                self.fences.push(((row, column), side));
            }
        }
        Ok(())
    }

    fn read_cells(&mut self, sheet: &Sheet, inside: &[Vec<ByteRange>], row: usize) -> Result<(), Fault> {
        let drawn = |columns: ByteRange| {
            inside
                .iter()
                .flat_map(move |line| &line[columns.clone()])
                .filter(|&bytes| !sheet.text[bytes.clone()].trim().is_empty())
        };
        let is_bar = |bytes: &ByteRange| matches!(&sheet.text[bytes.clone()], "|" | "│");
        for (column, &at) in self.columns.iter().enumerate() {
            if let Some(stray) = drawn(at..at + 1).find(|bytes| !is_bar(bytes)) {
                return Err(sheet.mark_in_wall(stray.clone()));
            }
            let place = if column == 0 { ((row, 0), Point::LEFT) } else { ((row, column - 1), Point::RIGHT) };
            if drawn(at..at + 1).next().is_some() {
                self.fences.push(place);
            }
        }
        for (&left, &right) in self.columns.iter().tuple_windows() {
            let mut marks = drawn(left + 1..right);
            let first = marks.next().cloned().unwrap_or(inside[0][left].end..inside[0][left].end);
            if is_bar(&first) {
                return Err(sheet.error(first, "this `|` is not below a post"));
            }
            if let Some(second) = marks.find(|&other| sheet.text[other.clone()] != sheet.text[first.clone()])
            {
                return Err(sheet.error(second.clone(), "a cell holds one character"));
            }
            self.contents.push(first);
        }
        Ok(())
    }

    pub fn height(&self) -> usize {
        self.lines.len() - 1
    }

    fn width(&self) -> usize {
        self.columns.len() - 1
    }

    pub fn row(&self, row: usize) -> &[ByteRange] {
        &self.contents[row * self.width()..][..self.width()]
    }

    /// The line through the middle of a row.
    pub fn line_of(&self, row: usize) -> usize {
        self.lines[row].midpoint(self.lines[row + 1])
    }

    pub fn column_of(&self, column: usize) -> usize {
        self.columns[column].midpoint(self.columns[column + 1])
    }
}

struct Sheet<'a> {
    text: &'a str,
    lines: &'a [ByteRange],
    id: SourceId,
    post: &'a str,
}

impl Sheet<'_> {
    /// A line's characters by column. A wide one takes two, and a short line is filled with nothing.
    fn symbols(&self, line: usize, right_edge: usize) -> Result<Vec<ByteRange>, Fault> {
        let end = self.lines[line].end;
        let mut symbols = vec![];
        for bytes in graphemes(self.text, self.lines[line].clone()) {
            symbols.push(bytes.clone());
            if unicode_width::UnicodeWidthStr::width(&self.text[bytes.clone()]) > 1 {
                symbols.push(bytes.end..bytes.end);
            }
        }
        if let Some(beyond) = symbols.get(right_edge + 1) {
            return Err(self.error(beyond.start..end, "this sticks out past the last post"));
        }
        Ceiling::CELLS
            .check(right_edge.saturating_mul(self.lines.len()), self.id.span(self.lines[0].clone()))?;
        symbols.resize(right_edge + 1, end..end);
        Ok(symbols)
    }

    fn stray_among_posts(&self, bytes: ByteRange) -> Fault {
        let symbol = &self.text[bytes.clone()];
        if symbol != self.post && symbol.starts_with(char::is_alphanumeric) {
            self.mark_in_wall(bytes)
        } else {
            self.error(bytes, "this row of posts does not line up with the top one")
        }
    }

    fn mark_in_wall(&self, bytes: ByteRange) -> Fault {
        let help = "move it into a cell, between the posts; or leave a blank, \
                    since two gaps in the outer wall are the way in and the way out";
        self.error(bytes, "this stands where a wall or a gap belongs").help(help).into()
    }

    fn error(&self, bytes: ByteRange, message: &str) -> Fault {
        let error = Diagnostic::new(Code::Drawing, message)
            .at(self.id.span(bytes), "here")
            .also(self.id.span(self.lines[0].clone()), "the top row sets the columns");
        error.help("rows of posts such as `+--+  +` alternate with rows of cells such as `|  |  |`").into()
    }
}
