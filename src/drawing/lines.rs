//! Drawings of lines: cells lie between four posts, and walls between cells.

use itertools::Itertools;

use super::Point;
use super::page::{ByteRange, Page, graphemes, is_wide};
use super::pen::{common_step, is_box, is_box_bar, is_box_rail, pitch, suits_columns};
use super::shape::OR_BLOCKS;
use crate::diagnostic::{Ceiling, Code, Diagnostic, Fault};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Posts {
    /// The screen columns that hold posts.
    pub(super) columns: Vec<usize>,
    /// The line through the middle of each row.
    pub(super) middles: Vec<usize>,
    /// What is written in each cell, row by row.
    pub(super) contents: Vec<ByteRange>,
    /// Each fence, as a cell and the side of it.
    pub fences: Vec<((usize, usize), Point)>,
}

fn is_rail(symbol: &str) -> bool {
    matches!(symbol, "-" | "_" | "=" | "─" | "—")
}

impl Posts {
    /// Where the top line is a row of posts, such as `+--+--+`.
    pub(super) fn find(page: &Page) -> Result<Option<Self>, Fault> {
        let top = page.line(0);
        let Some(post) =
            ["+", "o", "O"].into_iter().find(|&post| top.starts_with(post) && top.ends_with(post))
        else {
            return Ok(None);
        };
        let symbols = page.columns(0).map(|(_, symbol)| symbol).collect_vec();
        let columns = symbols.iter().positions(|&symbol| symbol == post).collect_vec();
        let is_row_of_posts = columns.len() > 1
            && columns.iter().tuple_windows().all(|(a, b)| b - a > 1)
            && symbols
                .iter()
                .all(|&symbol| matches!(symbol, " " | "S" | "E" | "G") || symbol == post || is_rail(symbol));
        let is_no_coincidence = post == "+" || page.line_texts().any(|line| line.contains(['-', '|', '─']));
        if !is_row_of_posts || !is_no_coincidence || page.lines.len() < 2 {
            return Ok(None);
        }
        let lines = page.line_texts().positions(|line| line.starts_with(post)).collect_vec();
        Self::read(&Sheet { page, post: Some(post) }, columns, &lines).map(Some)
    }

    /// Where the walls are box-drawing characters, whose corners and junctions are the posts.
    pub(super) fn find_boxes(page: &Page) -> Option<Result<Self, Fault>> {
        if page.line(0).is_ascii() || !page.columns(0).any(|(_, symbol)| is_box(symbol)) {
            return None;
        }
        let lines = 0..page.lines.len();
        let boxes = |line| page.columns(line).filter(|(_, symbol)| is_box(symbol));
        let uprights = || lines.clone().flat_map(boxes).filter(|(_, symbol)| !is_box_rail(symbol));
        let across = common_step(uprights().map(|(column, _)| column));
        let down =
            common_step(lines.clone().filter(|&line| boxes(line).any(|(_, symbol)| !is_box_bar(symbol))));
        // Posts side by side leave no room for a cell, so such walls are blocks.
        if across < 2 || down < 2 {
            return None;
        }
        let right_edge = uprights().map(|(column, _)| column).max()?;
        let has_mark = |line| page.line(line).contains(char::is_alphanumeric);
        let across =
            pitch(across, right_edge, &[4, 6, 5, 3, 2], |pitch| suits_columns(page, pitch, is_box_rail));
        let down = pitch(down, lines.end, &[2, 3], |pitch| !lines.clone().step_by(pitch).any(has_mark));
        let columns = (0..=right_edge).step_by(across).collect();
        Some(Self::read(&Sheet::new(page), columns, &lines.step_by(down).collect_vec()))
    }

    /// `lines` are those that hold posts.
    fn read(sheet: &Sheet, columns: Vec<usize>, lines: &[usize]) -> Result<Self, Fault> {
        let last = sheet.page.lines.len() - 1;
        if lines.last() != Some(&last) {
            let message = "a drawing of lines must end with a row of posts";
            return Err(sheet.error(sheet.page.lines[last].clone(), message));
        }
        let right_edge = columns[columns.len() - 1];
        let mut posts = Self { columns, middles: vec![], contents: vec![], fences: vec![] };
        for (row, (&above, &below)) in lines.iter().tuple_windows().enumerate() {
            if below == above + 1 {
                let message = "two rows of posts need a line of cells between them";
                return Err(sheet.error(sheet.page.lines[below].clone(), message));
            }
            posts.middles.push(above.midpoint(below));
            posts.read_rails(sheet, &sheet.symbols(above, right_edge)?, row, Point::UP)?;
            let inside: Vec<_> =
                (above + 1..below).map(|line| sheet.symbols(line, right_edge)).try_collect()?;
            posts.read_cells(sheet, &inside, row)?;
        }
        posts.read_rails(sheet, &sheet.symbols(last, right_edge)?, posts.height() - 1, Point::DOWN)?;
        Ok(posts)
    }

    fn read_rails(
        &mut self,
        sheet: &Sheet,
        symbols: &[ByteRange],
        row: usize,
        side: Point,
    ) -> Result<(), Fault> {
        let symbol = |at: usize| &sheet.page.text()[symbols[at].clone()];
        let is_rail = |symbol: &str| sheet.is_rail(symbol);
        let is_corner =
            |symbol: &str| sheet.is_post(symbol) || matches!(symbol, " " | "|") || is_rail(symbol);
        if !is_corner(symbol(0)) {
            return Err(sheet.stray_among_posts(symbols[0].clone()));
        }
        for (column, (&left, &right)) in self.columns.iter().tuple_windows().enumerate() {
            let between = left + 1..right;
            if let Some(stray) =
                between.clone().find(|&at| !is_rail(symbol(at)) && !symbol(at).trim().is_empty())
            {
                return Err(sheet.stray_among_posts(symbols[stray].clone()));
            }
            if !is_corner(symbol(right)) {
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
                .filter(|&bytes| !sheet.page.text()[bytes.clone()].trim().is_empty())
        };
        let is_bar = |bytes: &ByteRange| sheet.is_bar(&sheet.page.text()[bytes.clone()]);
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
            self.contents.push(sheet.content(drawn(left + 1..right), inside[0][left].end)?);
        }
        Ok(())
    }

    pub fn height(&self) -> usize {
        self.middles.len()
    }

    fn width(&self) -> usize {
        self.columns.len() - 1
    }

    pub fn row(&self, row: usize) -> &[ByteRange] {
        &self.contents[row * self.width()..][..self.width()]
    }

    pub fn line_of(&self, row: usize) -> usize {
        self.middles[row]
    }

    pub fn column_of(&self, column: usize) -> usize {
        self.columns[column].midpoint(self.columns[column + 1])
    }
}

/// A page of lines, and what they are drawn with.
pub struct Sheet<'a> {
    pub page: &'a Page<'a>,
    /// With none, any box-drawing character is one, and a post with no wall at it is not drawn.
    post: Option<&'a str>,
}

impl<'a> Sheet<'a> {
    pub fn new(page: &'a Page<'a>) -> Self {
        Self { page, post: None }
    }

    fn is_post(&self, symbol: &str) -> bool {
        self.post.map_or(is_box(symbol) || matches!(symbol, "" | "·" | "+"), |post| symbol == post)
    }

    fn is_rail(&self, symbol: &str) -> bool {
        is_rail(symbol) || self.post.is_none() && is_box_rail(symbol)
    }

    fn is_bar(&self, symbol: &str) -> bool {
        matches!(symbol, "|" | "│") || self.post.is_none() && is_box_bar(symbol)
    }

    /// A line's characters by column. A wide one takes two, and a short line is filled with nothing.
    pub fn symbols(&self, line: usize, right_edge: usize) -> Result<Vec<ByteRange>, Fault> {
        let text = self.page.text();
        let end = self.page.lines[line].end;
        let mut symbols = vec![];
        for bytes in graphemes(text, self.page.lines[line].clone()) {
            symbols.push(bytes.clone());
            if is_wide(&text[bytes.clone()]) {
                symbols.push(bytes.end..bytes.end);
            }
        }
        if let Some(beyond) = symbols.get(right_edge + 1)
            && !text[beyond.start..end].trim().is_empty()
        {
            return Err(self.error(beyond.start..end, "this sticks out past the last post"));
        }
        Ceiling::CELLS.check(right_edge.saturating_mul(self.page.lines.len()), self.page.line_span(0))?;
        symbols.resize(right_edge + 1, end..end);
        Ok(symbols)
    }

    /// The one character among a cell's marks, or else an empty range at `start`.
    pub fn content<'m>(
        &self,
        mut marks: impl Iterator<Item = &'m ByteRange>,
        start: usize,
    ) -> Result<ByteRange, Fault> {
        let symbol = |bytes: &ByteRange| &self.page.text()[bytes.clone()];
        let first = marks.next().cloned().unwrap_or(start..start);
        if self.is_bar(symbol(&first)) {
            return Err(self.error(first, "this `|` is not below a post"));
        }
        match marks.find(|&other| symbol(other) != symbol(&first)) {
            Some(second) => Err(self.error(second.clone(), "a cell holds one character")),
            None => Ok(first),
        }
    }

    fn stray_among_posts(&self, bytes: ByteRange) -> Fault {
        let symbol = &self.page.text()[bytes.clone()];
        if !self.is_post(symbol) && symbol.starts_with(char::is_alphanumeric) {
            self.mark_in_wall(bytes)
        } else {
            self.error(bytes, "this row of posts does not line up with the top one")
        }
    }

    pub fn mark_in_wall(&self, bytes: ByteRange) -> Fault {
        let help = "move it into a cell, between the posts; or leave a blank, \
                    since two gaps in the outer wall are the way in and the way out";
        self.error_with_help(bytes, "this stands where a wall or a gap belongs", help)
    }

    fn error(&self, bytes: ByteRange, message: &str) -> Fault {
        let help = "rows of posts such as `+--+  +` alternate with rows of cells such as `|  |  |`";
        self.error_with_help(bytes, message, help)
    }

    fn error_with_help(&self, bytes: ByteRange, message: &str, help: &str) -> Fault {
        Diagnostic::new(Code::Drawing, message)
            .at(self.page.id.span(bytes), "here")
            .also(self.page.line_span(0), "the top row sets the columns")
            .help(format!("{help}\nthe shape was taken to be `lines`{OR_BLOCKS}"))
            .into()
    }
}
