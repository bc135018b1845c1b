//! Drawings of lines: cells lie between four posts, and walls between cells.

use itertools::Itertools;

use super::page::{ByteRange, Page};
use super::pen::{common_step, is_box, is_box_bar, is_box_rail, is_rail, pitch, suits_columns};
use super::sheet::Sheet;
use super::{Point, Square, is_end};
use crate::diagnostic::Fault;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Posts {
    /// The screen columns that hold posts.
    pub(super) columns: Vec<usize>,
    /// The line through the middle of each row.
    pub(super) middles: Vec<usize>,
    /// What is written in each cell, row by row.
    pub(super) contents: Vec<ByteRange>,
    /// Each fence, as a cell and the side of it.
    pub fences: Vec<(Square, Point)>,
}

impl Posts {
    /// Where the top line is a row of posts, such as `+--+--+`.
    pub(super) fn find(page: &Page) -> Option<Result<Self, Fault>> {
        let top = page.line(0);
        let post = ["+", "o", "O"].into_iter().find(|&post| top.starts_with(post) && top.ends_with(post))?;
        let symbols = page.columns(0).map(|(_, symbol)| symbol).collect_vec();
        let columns = symbols.iter().positions(|&symbol| symbol == post).collect_vec();
        let is_row_of_posts = columns.len() > 1
            && columns.iter().tuple_windows().all(|(a, b)| b - a > 1)
            && symbols
                .iter()
                .all(|&symbol| symbol == " " || is_end(symbol) || symbol == post || is_rail(symbol));
        let is_no_coincidence = post == "+" || page.line_texts().any(|line| line.contains(['-', '|', '─']));
        if !is_row_of_posts || !is_no_coincidence || page.lines.len() < 2 {
            return None;
        }
        let lines = page.line_texts().positions(|line| line.starts_with(post)).collect_vec();
        Some(Self::read(&Sheet::with_posts(page, post), columns, &lines))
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
        // Four corners alone do not tell how large a cell is.
        if across == right_edge && down == lines.end - 1 {
            return None;
        }
        let has_mark = |line| page.line(line).contains(char::is_alphanumeric);
        let across =
            pitch(across, right_edge, &[4, 6, 5, 3, 2], |pitch| suits_columns(page, pitch, is_box_rail));
        let down = pitch(down, lines.end, &[2, 3], |pitch| !lines.clone().step_by(pitch).any(has_mark));
        // They are also blocks where one stops between two rows of posts.
        let bars = |line| boxes(line).map(|(column, _)| column);
        let is_inside = |&line: &usize| line % down > 1;
        if lines.clone().filter(is_inside).any(|line| !bars(line).eq(bars(line - 1))) {
            return None;
        }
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
