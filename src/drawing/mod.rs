//! Recognises a drawing's shape and cuts it into cells, without copying it.

mod grid;
mod lines;
mod matrix;
mod notes;
mod point;
mod redraw;
mod text;

pub use grid::Grid;
pub use notes::without_notes;
pub use point::{Point, Square};
pub use text::{TextId, characters, is_number, normal};

use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;
use unicode_segmentation::UnicodeSegmentation;

use crate::diagnostic::words::counted;
use crate::diagnostic::{Ceiling, Code, Diagnostic, Diagnostics, Fault, Source, SourceId, Sources, Span};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shape {
    MovingAi,
    Matrix,
    Lines(lines::Posts),
    Spaced,
    Blocks,
}

/// Bytes of the source.
type ByteRange = Range<usize>;

#[derive(Debug)]
pub struct Drawing {
    source: Arc<Source>,
    id: SourceId,
    pub shape: Shape,
    /// Without the common indent or trailing blanks. In a matrix, one for each row.
    lines: Vec<ByteRange>,
    /// The number of cells that each row has drawn.
    pub widths: Vec<usize>,
    pub width: usize,
}

impl Drawing {
    pub fn read(sources: &Sources, span: Span) -> Result<Self, Fault> {
        let source = sources.get(span.source);
        let lines = without_blank_ends(trimmed_lines(source.text(), span.bytes()));
        let Some(first) = lines.first().map(|line| source.text()[line.clone()].trim()) else {
            return Err(Diagnostic::new(Code::Drawing, "the drawing is empty")
                .at(span, "no rows here")
                .help("draw one row a line, such as `S.#` above `..E`")
                .into());
        };
        let drawing = if first.split_whitespace().map(str::to_lowercase).eq(["type", "octile"]) {
            Self::moving_ai(source, span.source, lines)?
        } else if let Some(drawing) = Self::below_size_line(source, span.source, &lines) {
            drawing
        } else {
            Self::of_lines(source, span.source, lines)?
        };
        Ceiling::CELLS.check(drawing.height().saturating_mul(drawing.width), span)?;
        Ok(drawing)
    }

    /// The drawing below the first line, if that line only gives its size.
    fn below_size_line(source: &Arc<Source>, id: SourceId, lines: &[ByteRange]) -> Option<Self> {
        let (first, rest) = lines.split_first()?;
        let words =
            source.text()[first.clone()].trim().split([' ', '\t', ',']).filter(|word| !word.is_empty());
        let size: Vec<usize> = words.take(3).map(|word| word.parse().ok()).collect::<Option<_>>()?;
        if !matches!(size.len(), 1 | 2) || rest.is_empty() {
            return None;
        }
        let below = Self::of_lines(source, id, without_blank_ends(rest.to_vec())).ok()?;
        below.has_size_line(&size).then_some(below)
    }

    /// Whether `size` gives its rows and columns, in either order, and could not be a row of it.
    fn has_size_line(&self, size: &[usize]) -> bool {
        let could_be_row = self.width == size.len()
            && (size.len() == 1 || matches!(self.shape, Shape::Matrix | Shape::Spaced));
        let given = [size[0], size[size.len() - 1]];
        !could_be_row && (given == [self.height(), self.width] || given == [self.width, self.height()])
    }

    fn of_lines(source: &Arc<Source>, id: SourceId, mut lines: Vec<ByteRange>) -> Result<Self, Fault> {
        let text = source.text();
        dedent(text, &mut lines);
        let is_spaced = |line: &ByteRange| {
            graphemes(text, line.clone()).skip(1).step_by(2).all(|cell| text[cell].trim().is_empty())
        };
        let shape = if let Some(rows) = matrix::rows(text, &lines, id)? {
            lines = rows;
            Shape::Matrix
        } else if let Some(posts) = lines::Posts::find(text, &lines, id)? {
            Shape::Lines(posts)
        } else if lines.iter().all(is_spaced)
            && lines.iter().any(|line| graphemes(text, line.clone()).nth(1).is_some())
        {
            Shape::Spaced
        } else {
            Shape::Blocks
        };
        Ok(Self::measured(source, id, shape, lines))
    }

    fn measured(source: &Arc<Source>, id: SourceId, shape: Shape, lines: Vec<ByteRange>) -> Self {
        let height = if let Shape::Lines(posts) = &shape { posts.height() } else { lines.len() };
        let mut drawing = Self { source: source.clone(), id, shape, lines, widths: vec![], width: 0 };
        let is_bytewise =
            |row: usize| drawing.is_blocks() && drawing.text(drawing.lines[row].clone()).is_ascii();
        drawing.widths = (0..height)
            .map(|row| if is_bytewise(row) { drawing.lines[row].len() } else { drawing.cells(row).count() })
            .collect();
        drawing.width = drawing.widths.iter().copied().max().unwrap_or(0);
        drawing
    }

    fn moving_ai(source: &Arc<Source>, id: SourceId, lines: Vec<ByteRange>) -> Result<Self, Fault> {
        let words = |line: &ByteRange| {
            source.text()[line.clone()].split_whitespace().take(3).map(str::to_lowercase).collect_vec()
        };
        let bad_header = |line: &ByteRange, message: String| {
            Diagnostic::new(Code::Drawing, message)
                .at(id.span(line.clone()), "in the header")
                .help("a Moving AI map starts with the lines `type octile`, `height H`, `width W` and `map`")
        };
        let header = lines
            .iter()
            .take(8)
            .position(|line| words(line) == ["map"])
            .ok_or_else(|| bad_header(&lines[0], "this map has no `map` line".into()))?;
        let mut rows = without_blank_ends(lines[header + 1..].to_vec());
        dedent(source.text(), &mut rows);
        let drawing = Self::measured(source, id, Shape::MovingAi, rows);
        for line in lines[1..header].iter().filter(|line| !line.is_empty()) {
            let (actual, stated) = match &words(line)[..] {
                [name, stated] if name == "height" => (drawing.height(), stated.parse()),
                [name, stated] if name == "width" => (drawing.width, stated.parse()),
                _ => {
                    return Err(bad_header(line, "this line does not belong in a map's header".into()).into());
                }
            };
            if stated != Ok(actual) {
                let message = format!("the header disagrees with the map, where this is {actual}");
                return Err(bad_header(line, message).into());
            }
        }
        if drawing.width == 0 {
            return Err(bad_header(&lines[header], "this map has no rows".into()).into());
        }
        Ok(drawing)
    }

    pub fn height(&self) -> usize {
        self.widths.len()
    }

    pub fn text(&self, bytes: ByteRange) -> &str {
        &self.source.text()[bytes]
    }

    fn is_blocks(&self) -> bool {
        matches!(self.shape, Shape::Blocks | Shape::MovingAi)
    }

    /// The row, if each of its bytes is a cell.
    pub fn ascii_row(&self, row: usize) -> Option<&[u8]> {
        (self.is_blocks() && self.widths[row] == self.lines[row].len())
            .then(|| self.text(self.lines[row].clone()).as_bytes())
    }

    /// Where each cell's symbol stands. A blank cell of a drawing of lines is an empty range.
    pub fn cells(&self, row: usize) -> Box<dyn Iterator<Item = ByteRange> + '_> {
        let text = self.source.text();
        match &self.shape {
            Shape::MovingAi | Shape::Blocks => Box::new(graphemes(text, self.lines[row].clone())),
            Shape::Spaced => Box::new(graphemes(text, self.lines[row].clone()).step_by(2)),
            Shape::Matrix => Box::new(matrix::items(text, self.lines[row].clone())),
            Shape::Lines(posts) => Box::new(posts.row(row).iter().cloned()),
        }
    }

    pub fn row_span(&self, row: usize) -> Span {
        self.id.span(self.lines[self.line_of(row)].clone())
    }

    pub fn cell_span(&self, (row, column): (usize, usize)) -> Span {
        self.cells(row).nth(column).map_or(self.row_span(row), |bytes| self.id.span(bytes))
    }

    /// The symbols that a string names: its characters or, for a matrix, the items that it lists.
    pub fn symbols_in(&self, string: &str) -> Vec<String> {
        if self.shape != Shape::Matrix || string.graphemes(true).nth(1).is_none() {
            return characters(string);
        }
        let items = string.split(|c: char| c == ',' || c.is_whitespace());
        items
            .flat_map(|item| if is_number(item) { vec![item.to_owned()] } else { characters(item) })
            .collect()
    }

    pub fn short_rows(&self) -> impl Iterator<Item = usize> {
        (0..self.height()).filter(|&row| self.widths[row] < self.width)
    }

    /// Whether the blanks that stand after the short rows make up their length.
    pub fn blanks_fill_short_rows(&self) -> bool {
        self.short_rows().all(|row| self.width_with_blanks(row) >= self.width)
    }

    /// Whether any rows that are short can be put down to an editor, which strips trailing spaces.
    pub fn may_have_lost_spaces(&self) -> bool {
        let has_space = |row| self.cells(row).any(|bytes| normal(self.text(bytes)) == " ");
        self.blanks_fill_short_rows() || (0..self.height()).any(has_space)
    }

    /// An error for each row that is not of the commonest width. `noun` is what the drawing is of.
    pub fn ragged_rows(&self, noun: &str) -> impl Iterator<Item = Diagnostic> {
        let counts = self.widths.iter().counts();
        let commonest = |&row: &usize| (counts[&self.widths[row]], self.widths[row]);
        let model = (0..self.height()).rev().max_by_key(commonest).unwrap_or(0);
        let usual = self.widths[model];
        let ragged = (0..self.height()).filter(move |&row| self.widths[row] != usual);
        ragged.take(Diagnostics::MOST).map(move |row| {
            let width = self.widths[row];
            let how = if width < usual { "short" } else { "long" };
            Diagnostic::new(Code::Ragged, format!("this row of the {noun} is too {how}"))
                .at(self.row_span(row), counted(width, "cell"))
                .also(self.row_span(model), counted(usual, "cell"))
                .help(format!("every row needs {}", counted(usual, "cell")))
        })
    }

    /// How many cells a row has, counting the blanks that stand after it.
    fn width_with_blanks(&self, row: usize) -> usize {
        let blanks =
            self.source.text()[self.lines[row].end..].bytes().take_while(|&byte| byte == b' ').count();
        self.widths[row] + if self.shape == Shape::Blocks { blanks } else { 0 }
    }
}

/// Each line of a stretch of text, without its trailing blanks.
fn trimmed_lines(text: &str, stretch: ByteRange) -> Vec<ByteRange> {
    let breaks = memchr::memchr_iter(b'\n', text[stretch.clone()].as_bytes()).map(|at| stretch.start + at);
    let mut lines = vec![];
    let mut start = stretch.start;
    for end in breaks.chain([stretch.end]) {
        lines.push(start..start + text[start..end].trim_end().len());
        start = end + 1;
    }
    lines
}

fn without_blank_ends(mut lines: Vec<ByteRange>) -> Vec<ByteRange> {
    lines.truncate(lines.iter().rposition(|line| !line.is_empty()).map_or(0, |last| last + 1));
    lines.drain(..lines.iter().position(|line| !line.is_empty()).unwrap_or(0));
    lines
}

fn dedent(text: &str, lines: &mut [ByteRange]) {
    let drawn = lines.iter().filter(|line| !line.is_empty());
    let indent = drawn
        .map(|line| text[line.clone()].chars().take_while(|c| c.is_whitespace()).count())
        .min()
        .unwrap_or(0);
    for line in lines {
        line.start += text[line.clone()].chars().take(indent).map(char::len_utf8).sum::<usize>();
    }
}

/// The characters of a line, as a reader sees them.
fn graphemes(text: &str, line: ByteRange) -> impl Iterator<Item = ByteRange> {
    let mut at = line.start;
    std::iter::from_fn(move || {
        let rest = &text[at..line.end];
        let length = match rest.as_bytes() {
            // Within a line, nothing joins one ASCII character to another.
            [first, second, ..] if first.is_ascii() && second.is_ascii() => 1,
            _ => rest.graphemes(true).next()?.len(),
        };
        at += length;
        Some(at - length..at)
    })
}
