//! The lines of a drawing's text, before it has a shape.

use std::ops::Range;
use std::sync::Arc;

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use crate::diagnostic::{Source, SourceId, Sources, Span};

/// Bytes of the source.
pub type ByteRange = Range<usize>;

#[derive(Clone)]
pub struct Page<'a> {
    pub source: &'a Arc<Source>,
    pub id: SourceId,
    /// The stretch of the source that it lies in, blank lines and all.
    pub bytes: ByteRange,
    /// From the first that is not blank to the last, without trailing blanks.
    pub lines: Vec<ByteRange>,
    /// Its lines are cut out of longer ones, so their blanks are all drawn.
    pub is_cropped: bool,
    /// What parts the cells, where its lines are the rows of a ruled table.
    pub bar: Option<char>,
}

impl<'a> Page<'a> {
    pub fn new(sources: &'a Sources, span: Span) -> Self {
        Self::of_bytes(sources.get(span.source), span.source, span.bytes())
    }

    fn of_bytes(source: &'a Arc<Source>, id: SourceId, bytes: ByteRange) -> Self {
        let text = source.text();
        let trimmed = |line: ByteRange| line.start..line.start + text[line].trim_end().len();
        let mut lines: Vec<ByteRange> = whole_lines(text, bytes.clone()).map(trimmed).collect();
        lines.truncate(lines.iter().rposition(|line| !line.is_empty()).map_or(0, |last| last + 1));
        lines.drain(..lines.iter().position(|line| !line.is_empty()).unwrap_or(0));
        Self { source, id, bytes, lines, is_cropped: false, bar: None }
    }

    /// What is left without so many lines at the top and at the bottom.
    pub fn without(&self, top: usize, bottom: usize) -> Self {
        let start = self.lines.get(top).map_or(self.bytes.end, |line| line.start);
        let end = self.lines.get(self.lines.len() - bottom).map_or(self.bytes.end, |line| line.start);
        Self::of_bytes(self.source, self.id, start..end)
    }

    /// The lines of one long string, as in `maze = """`, or of a block of Markdown.
    pub fn between_fences(&self) -> Option<Self> {
        let last = self.lines.len() - 1;
        (last > 0 && is_fence(self.line(0)) && is_fence(self.line(last))).then(|| self.without(1, 1))
    }

    pub fn text(&self) -> &'a str {
        self.source.text()
    }

    pub fn line(&self, number: usize) -> &'a str {
        &self.text()[self.lines[number].clone()]
    }

    pub fn line_texts(&self) -> impl DoubleEndedIterator<Item = &'a str> + ExactSizeIterator + Clone {
        (0..self.lines.len()).map(|number| self.line(number))
    }

    pub fn line_span(&self, number: usize) -> Span {
        self.id.span(self.lines[number].clone())
    }

    /// Without the indent that its lines share.
    pub fn dedented(&self) -> Self {
        let mut page = self.clone();
        if self.is_cropped {
            return page;
        }
        let drawn = self.line_texts().filter(|line| !line.is_empty());
        let indent = drawn.map(|line| line.chars().take_while(|c| c.is_whitespace()).count()).min();
        for (line, text) in page.lines.iter_mut().zip(self.line_texts()) {
            line.start += text.chars().take(indent.unwrap_or(0)).map(char::len_utf8).sum::<usize>();
        }
        page
    }

    /// A line's characters, each with the screen column that it starts in.
    pub fn columns(&self, number: usize) -> impl Iterator<Item = (usize, &'a str)> + use<'a> {
        let text = self.text();
        let mut next = 0;
        graphemes(text, self.lines[number].clone()).map(move |bytes| {
            let column = next;
            next += if is_wide(&text[bytes.clone()]) { 2 } else { 1 };
            (column, &text[bytes])
        })
    }
}

pub fn is_fence(line: &str) -> bool {
    let line = line.trim_end_matches(['\\', ';']);
    let is_name = |rest: &str| rest.chars().all(|c| c.is_alphanumeric() || " _=:(".contains(c));
    ["\"\"\"", "'''"].iter().any(|quotes| line.strip_suffix(quotes).is_some_and(is_name))
        || line.trim_start().strip_prefix("```").is_some_and(is_name)
}

/// Each line of a stretch of text, with its blanks.
pub fn whole_lines(text: &str, stretch: ByteRange) -> impl Iterator<Item = ByteRange> {
    let mut start = stretch.start;
    let breaks =
        memchr::memchr_iter(b'\n', text[stretch.clone()].as_bytes()).map(move |at| stretch.start + at);
    breaks.chain([stretch.end]).map(move |end| std::mem::replace(&mut start, end + 1)..end)
}

/// The characters of a line, as a reader sees them.
pub fn graphemes(text: &str, line: ByteRange) -> impl Iterator<Item = ByteRange> {
    let mut at = line.start;
    std::iter::from_fn(move || {
        let rest = &text[at..line.end];
        let length = match rest.as_bytes() {
            // Within a line, nothing joins one ASCII character to another.
            [first, second, ..] if first.is_ascii() && second.is_ascii() => 1,
            // Nor does anything join ASCII and the box-drawing characters, which start with these bytes.
            [0..0x80, 0xe2, 0x94 | 0x95, ..] => 1,
            [0xe2, 0x94 | 0x95, _, 0..0x80, ..] | [0xe2, 0x94 | 0x95, _, 0xe2, 0x94 | 0x95, ..] => 3,
            _ => rest.graphemes(true).next()?.len(),
        };
        at += length;
        Some(at - length..at)
    })
}

pub fn is_one_character(text: &str) -> bool {
    text.len() == 1 || graphemes(text, 0..text.len()).next().is_some_and(|first| first.end == text.len())
}

/// Whether a character takes two columns of the screen.
pub fn is_wide(character: &str) -> bool {
    character.len() > 1 && character.width() > 1
}
