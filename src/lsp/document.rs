//! An open file, checked, with positions as an editor counts them: in UTF-16 units.

use std::path::Path;

use gen_lsp_types as lsp;

use super::ReadBeside;
use crate::diagnostic::{Diagnostic, Source, SourceId, Span};
use crate::expr::Names;
use crate::kinds::{Parsed, formatted};

pub struct Document {
    pub uri: lsp::Uri,
    pub parsed: Parsed,
    pub names: Names,
    pub diagnostics: Vec<Diagnostic>,
    /// The units on the first line that the source leaves out: those of a byte order mark.
    skipped: u32,
}

impl Document {
    pub fn new(uri: lsp::Uri, text: &str, read_beside: ReadBeside) -> Self {
        let path = percent_encoding::percent_decode_str(uri.0.trim_start_matches(if cfg!(windows) {
            "file:///"
        } else {
            "file://"
        }))
        .decode_utf8_lossy();
        let parsed =
            Parsed::new(Source::new(&*path, text), &|relative| read_beside(Path::new(&*path), relative));
        let diagnostics = parsed.check().map_or_else(|invalid| invalid.diagnostics, |puzzle| puzzle.warnings);
        Self { names: parsed.names(), parsed, diagnostics, skipped: text.starts_with('\u{feff}').into(), uri }
    }

    pub fn source(&self) -> &Source {
        self.parsed.sources.main()
    }

    pub fn position(&self, offset: usize) -> lsp::Position {
        let line = self.source().line_of(offset);
        let units =
            self.source().text()[self.source().line_bytes(line).start..offset].encode_utf16().count() as u32;
        lsp::Position { line: line as u32, character: units + if line == 0 { self.skipped } else { 0 } }
    }

    pub fn offset(&self, position: lsp::Position) -> usize {
        let line = self.source().line_bytes(position.line as usize);
        let mut units = if position.line == 0 { self.skipped as usize } else { 0 };
        let past = self.source().text()[line.clone()].char_indices().find(|(_, character)| {
            units += character.len_utf16();
            units > position.character as usize
        });
        past.map_or(line.end, |(at, _)| line.start + at)
    }

    /// `None` for a span in another file.
    pub fn range(&self, span: Span) -> Option<lsp::Range> {
        (span.source == SourceId::MAIN)
            .then(|| lsp::Range { start: self.position(span.start()), end: self.position(span.end()) })
    }

    /// `None` if the file has a syntax error.
    pub fn formatting(&self) -> Option<Vec<lsp::TextEdit>> {
        let new_text = formatted(Source::new("", self.source().text())).ok()?;
        let range = self.range(self.parsed.sources.whole(SourceId::MAIN))?;
        Some(
            (new_text != self.source().text())
                .then_some(lsp::TextEdit { range, new_text })
                .into_iter()
                .collect(),
        )
    }
}
