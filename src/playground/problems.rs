//! Diagnostics as the editor shows them.

use serde_json::{Value as Json, json};

use crate::diagnostic::{Diagnostic, SourceId, Sources, Span};

/// Turns offsets in bytes into those in UTF-16 units, by which a browser counts, and back.
pub struct Offsets(Vec<usize>);

impl Offsets {
    pub fn of(text: &str) -> Self {
        let mut units_before = Vec::with_capacity(text.len() + 1);
        let mut units = 0;
        for character in text.chars() {
            units_before.extend(std::iter::repeat_n(units, character.len_utf8()));
            units += character.len_utf16();
        }
        units_before.push(units);
        Self(units_before)
    }

    pub fn units(&self, byte: usize) -> usize {
        self.0[byte]
    }

    pub fn byte(&self, units: usize) -> usize {
        self.0.partition_point(|&before| before < units).min(self.0.len() - 1)
    }

    /// `None` outside the puzzle's own text.
    pub fn range(&self, span: Span) -> Option<[usize; 2]> {
        (span.source == SourceId::MAIN).then(|| [self.units(span.start()), self.units(span.end())])
    }
}

pub fn problems(diagnostics: &[Diagnostic], sources: &Sources) -> Vec<Json> {
    let offsets = Offsets::of(sources.main().text());
    let problem = |diagnostic: &Diagnostic| {
        let fix = diagnostic.fix.as_ref().and_then(|fix| {
            Some(json!({"range": offsets.range(fix.span)?, "text": fix.replacement, "title": fix.title()}))
        });
        let range = diagnostic.span().and_then(|span| offsets.range(span));
        json!({
            "severity": if diagnostic.is_error() { "error" } else { "warning" },
            "message": diagnostic.short_message(),
            "label": diagnostic.label.as_ref().map(|label| &label.text),
            "help": diagnostic.short_help(),
            "range": range,
            "line": range.map(|_| sources.locate(diagnostic).1),
            "fix": fix,
        })
    };
    diagnostics.iter().map(problem).collect()
}
