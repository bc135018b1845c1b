//! A text with some stretches replaced, and the way back from its places to the original's.

use itertools::Itertools;

use crate::diagnostic::{Diagnostic, SourceId, Span};

#[derive(Clone)]
pub struct Edit {
    pub span: Span,
    pub replacement: String,
}

/// In the order of the text, and none inside another.
pub struct Edits<'a>(Vec<&'a Edit>);

impl<'a> Edits<'a> {
    /// `None` if two of them overlap.
    pub fn new(edits: impl Iterator<Item = &'a Edit>) -> Option<Self> {
        let edits = edits.sorted_by_key(|edit| edit.span).collect_vec();
        let are_apart = edits.iter().tuple_windows().all(|(one, next)| one.span.end() <= next.span.start());
        are_apart.then_some(Self(edits))
    }

    pub fn applied_to(&self, original: &str) -> String {
        let mut text = original.to_owned();
        for edit in self.0.iter().rev() {
            text.replace_range(edit.span.bytes(), &edit.replacement);
        }
        text
    }

    /// A span that ends or starts inside a replacement takes in all that was replaced.
    pub fn original_span(&self, span: Span) -> Span {
        if span.source != SourceId::MAIN {
            return span;
        }
        let (start, _) = self.original_bounds(span.start());
        let (_, end) = self.original_bounds(span.end());
        span.source.span(start..end)
    }

    /// A fix of replaced text is withdrawn.
    pub fn original_diagnostic(&self, mut diagnostic: Diagnostic) -> Diagnostic {
        for label in diagnostic.label.iter_mut().chain(&mut diagnostic.related) {
            label.span = self.original_span(label.span);
        }
        let Some(fix) = &mut diagnostic.fix else { return diagnostic };
        fix.span = self.original_span(fix.span);
        let span = fix.span;
        if self.0.iter().any(|edit| edit.span.touches(span)) { diagnostic.without_fix() } else { diagnostic }
    }

    /// The earliest and the latest place that a byte of the edited text may have come from.
    fn original_bounds(&self, offset: usize) -> (usize, usize) {
        let mut place = offset;
        for edit in &self.0 {
            if place <= edit.span.start() {
                break;
            }
            if place < edit.span.start() + edit.replacement.len() {
                return (edit.span.start(), edit.span.end());
            }
            place = place - edit.replacement.len() + edit.span.bytes().len();
        }
        (place, place)
    }
}
