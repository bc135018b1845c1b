//! The texts that a puzzle is read from, and places in them.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::{Ceiling, Code, Diagnostic, Fault};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SourceId(u32);

impl SourceId {
    /// The file that the user named.
    pub const MAIN: Self = Self(0);

    pub fn span(self, bytes: Range<usize>) -> Span {
        Span { source: self, start: bytes.start as u32, end: bytes.end as u32 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub source: SourceId,
    start: u32,
    end: u32,
}

impl Span {
    pub fn start(self) -> usize {
        self.start as usize
    }

    pub fn end(self) -> usize {
        self.end as usize
    }

    pub fn bytes(self) -> Range<usize> {
        self.start()..self.end()
    }

    pub fn to(self, last: Self) -> Self {
        Self { end: last.end.max(self.end), ..self }
    }

    pub fn contains(self, other: Self) -> bool {
        self.source == other.source && self.start <= other.start && other.end <= self.end
    }

    /// Whether they overlap or meet.
    pub fn touches(self, other: Self) -> bool {
        self.source == other.source && self.start <= other.end && other.start <= self.end
    }
}

/// A named text whose lines end in `\n`.
#[derive(Debug)]
pub struct Source {
    pub name: String,
    text: String,
    line_starts: OnceLock<Vec<u32>>,
}

impl Source {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        let mut text: String = text.into();
        if text.starts_with('\u{feff}') {
            text.remove(0);
        }
        if memchr::memchr(b'\r', text.as_bytes()).is_some() {
            // A file that is converted twice has two carriage returns.
            text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
        }
        Self { name: name.into(), text, line_starts: OnceLock::new() }
    }

    pub fn decode(name: &str, bytes: Vec<u8>) -> Result<Self, Fault> {
        if bytes.len() > Ceiling::FILE_BYTES.most {
            return Err(Ceiling::FILE_BYTES.passed().into());
        }
        let not_text = || {
            Diagnostic::new(Code::Encoding, format!("`{name}` is not UTF-8 text"))
                .help("save it as UTF-8 in your editor")
        };
        let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
        if malformed || memchr::memchr(0, text.as_bytes()).is_some() {
            return Err(not_text().into());
        }
        let text = match text {
            Cow::Owned(text) => text,
            Cow::Borrowed(_) => String::from_utf8(bytes).map_err(|_| not_text())?,
        };
        Ok(Self::new(name, text))
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    fn line_starts(&self) -> &[u32] {
        self.line_starts.get_or_init(|| {
            let breaks = memchr::memchr_iter(b'\n', self.text.as_bytes());
            std::iter::once(0).chain(breaks.map(|at| at as u32 + 1)).collect()
        })
    }

    /// The line that holds a byte, counted from 0.
    pub fn line_of(&self, offset: usize) -> usize {
        self.line_starts().partition_point(|&start| start as usize <= offset) - 1
    }

    /// The bytes of a line, without its end. A line past the last is empty.
    pub fn line_bytes(&self, line: usize) -> Range<usize> {
        let starts = self.line_starts();
        let start = starts.get(line).map_or(self.text.len(), |&start| start as usize);
        start..starts.get(line + 1).map_or(self.text.len(), |&next| next as usize - 1)
    }

    /// Several times quicker than `str::lines`, where they are long.
    pub fn lines(&self) -> impl Iterator<Item = &str> {
        (0..self.line_starts().len()).map(|line| &self.text[self.line_bytes(line)])
    }

    /// The line and the character in it, both counted from 1.
    pub fn position(&self, offset: usize) -> (usize, usize) {
        let line = self.line_of(offset);
        (line + 1, self.text[self.line_bytes(line).start..offset].chars().count() + 1)
    }
}

/// A puzzle's file, with its drawing and options where those stand apart from it.
#[derive(Clone, Debug)]
pub struct Sources(Arc<Vec<Arc<Source>>>);

impl Sources {
    pub fn new(main: Source) -> Self {
        Self(Arc::new(vec![Arc::new(main)]))
    }

    pub fn add(&mut self, source: Source) -> SourceId {
        Arc::make_mut(&mut self.0).push(Arc::new(source));
        SourceId(self.0.len() as u32 - 1)
    }

    #[cfg(feature = "python")]
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|source| source.text())
    }

    /// The same, with the main file edited.
    pub fn with_main(&self, text: String) -> Self {
        let mut sources = Vec::clone(&self.0);
        sources[0] = Arc::new(Source { name: self.main().name.clone(), text, line_starts: OnceLock::new() });
        Self(Arc::new(sources))
    }

    pub fn get(&self, id: SourceId) -> &Arc<Source> {
        &self.0[id.0 as usize]
    }

    pub fn main(&self) -> &Source {
        self.get(SourceId::MAIN)
    }

    pub fn whole(&self, id: SourceId) -> Span {
        id.span(0..self.get(id).text.len())
    }

    pub fn text(&self, span: Span) -> &str {
        &self.get(span.source).text[span.bytes()]
    }

    /// The line that a span starts on, counted from 1.
    pub fn line(&self, span: Span) -> usize {
        self.get(span.source).line_of(span.start()) + 1
    }

    /// The file, line and column of a diagnostic. One with no place stands at the top of the file.
    pub fn locate(&self, diagnostic: &Diagnostic) -> (&str, usize, usize) {
        let span = diagnostic.span().unwrap_or(SourceId::MAIN.span(0..0));
        let source = self.get(span.source);
        let (line, column) = source.position(span.start());
        (&source.name, line, column)
    }
}
