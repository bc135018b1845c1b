//! One version of a file that is open in the editor, with positions as it counts them: in UTF-16 units.

use std::cell::{OnceCell, RefCell};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use gen_lsp_types as lsp;

use super::uri::path_of;
use crate::diagnostic::{Code, Diagnostic, Source, SourceId, Span};
use crate::editor::Document;
use crate::kinds::Error;
use crate::limits::{Limits, Stop};

/// Reads the file that another one names.
pub type ReadBeside<'a> = &'a dyn Fn(&Path, &str, &Limits) -> Result<Source, Error>;

pub struct OpenFile<'a> {
    pub uri: lsp::Uri,
    pub version: Option<i32>,
    text: String,
    read_beside: ReadBeside<'a>,
    /// They are interrupted once a later version has arrived.
    limits: Limits,
    /// A version that is superseded is parsed only if it is asked about.
    document: OnceCell<Document>,
    pub diagnostics: Vec<Diagnostic>,
    /// The file that `maze from` names, as it was when it was read.
    drawing: RefCell<Option<(PathBuf, Stamp)>>,
}

/// A file's length and time, if it exists.
type Stamp = Option<(u64, SystemTime)>;

fn stamp(path: &Path) -> Stamp {
    let metadata = fs::metadata(path).ok()?;
    Some((metadata.len(), metadata.modified().ok()?))
}

impl<'a> OpenFile<'a> {
    pub fn new(
        uri: lsp::Uri,
        version: Option<i32>,
        text: String,
        read_beside: ReadBeside<'a>,
        limits: Limits,
    ) -> Self {
        Self {
            uri,
            version,
            text,
            read_beside,
            limits,
            document: OnceCell::new(),
            diagnostics: vec![],
            drawing: RefCell::default(),
        }
    }

    /// Reads and checks it afresh, unless a later version arrives first.
    pub fn check(&mut self) -> Result<(), Stop> {
        self.limits.check()?;
        self.document = self.parse(&self.limits)?.into();
        self.diagnostics = self.document().check(&self.limits)?;
        Ok(())
    }

    pub fn has_stale_drawing(&self) -> bool {
        self.drawing.borrow().as_ref().is_some_and(|(path, when_read)| stamp(path) != *when_read)
    }

    pub fn document(&self) -> &Document {
        let unlimited = Limits { max_memory: u64::MAX, ..Limits::default() };
        self.document.get_or_init(|| self.parse(&unlimited).expect("there is no limit to meet"))
    }

    fn parse(&self, limits: &Limits) -> Result<Document, Stop> {
        let path = path_of(&self.uri.0);
        let name = path.as_ref().map_or(self.uri.0.to_string(), |path| path.display().to_string());
        let load_drawing = |relative: &str| {
            let unread = |why: &str| {
                Error::unread(
                    relative,
                    Diagnostic::new(Code::File, format!("cannot read `{relative}`: {why}")),
                )
            };
            let path = path.as_ref().ok_or_else(|| unread("this text is not saved in a folder"))?;
            let drawing = path.parent().unwrap_or(path).join(relative);
            self.drawing.replace(Some((drawing.clone(), stamp(&drawing))));
            // To read a pipe or a device might never end, or take the editor's own messages.
            if drawing.exists() && !drawing.is_file() {
                return Err(unread("it is not a regular file"));
            }
            (self.read_beside)(path, relative, limits)
        };
        Document::new(Source::new(name, &self.text), &load_drawing, limits)
    }

    pub fn source(&self) -> &Source {
        self.document().sources().main()
    }

    /// The units at the start of a line that the source leaves out: those of a byte order mark.
    fn skipped(&self, line: usize) -> usize {
        usize::from(line == 0 && self.text.starts_with('\u{feff}'))
    }

    pub fn position(&self, offset: usize) -> lsp::Position {
        let source = self.source();
        let line = source.line_of(offset);
        let units = source.text()[source.line_bytes(line).start..offset].encode_utf16().count();
        lsp::Position { line: line as u32, character: (self.skipped(line) + units) as u32 }
    }

    pub fn offset(&self, position: lsp::Position) -> usize {
        let line = self.source().line_bytes(position.line as usize);
        let mut units = self.skipped(position.line as usize);
        for (at, character) in self.source().text()[line.clone()].char_indices() {
            units += character.len_utf16();
            if units > position.character as usize {
                return line.start + at;
            }
        }
        line.end
    }

    /// `None` for a span in another file.
    pub fn range(&self, span: Span) -> Option<lsp::Range> {
        (span.source == SourceId::MAIN)
            .then(|| lsp::Range { start: self.position(span.start()), end: self.position(span.end()) })
    }

    /// `None` if the file has a syntax error.
    pub fn formatting(&self) -> Option<Vec<lsp::TextEdit>> {
        let new_text = self.document().formatted()?;
        if new_text == self.source().text() {
            return Some(vec![]);
        }
        let range = self.range(self.document().sources().whole(SourceId::MAIN))?;
        Some(vec![lsp::TextEdit { range, new_text }])
    }
}
