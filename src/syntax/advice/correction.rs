//! A statement as it might have been meant, and how that is put to its author.

use std::ops::Range;

use itertools::Itertools;

use super::proposal::{CORRECTED, Confidence};
use super::repair::Draft;
use crate::diagnostic::words::cropped;
use crate::diagnostic::{Diagnostic, Span};
use crate::syntax::token::tokens;

pub struct Correction {
    /// In place of the whole statement.
    pub text: String,
    /// The changes were the only ones possible.
    pub is_sure: bool,
    is_example: bool,
    diagnostic: Diagnostic,
}

impl Correction {
    pub(super) fn new(draft: Draft, mut diagnostic: Diagnostic) -> Self {
        let is_example = draft.changes.iter().any(|change| change.is_example);
        if is_example && !draft.changes[0].is_example {
            diagnostic = diagnostic.help(format!("write something like {CORRECTED}"));
        }
        let is_sure = draft.changes.iter().all(|change| change.confidence == Confidence::Sure);
        Self { text: draft.text, is_sure, is_example, diagnostic }
    }

    /// The least stretch of whole tokens that differs from what was `written` at `statement`, and what
    /// replaces it.
    pub fn edit(&self, written: &str, statement: Span) -> (Span, String) {
        let (old, new) = difference(written, &self.text);
        let bytes = statement.start() + old.start..statement.start() + old.end;
        (statement.source.span(bytes), self.text[new].into())
    }

    /// Only call this once the correction has proved right. An example is shown, but is no fix.
    pub fn offered(&self, written: &str, statement: Span) -> Diagnostic {
        let (_, changed) = difference(written, &self.text);
        let help = self.diagnostic.help.as_deref().unwrap_or_default();
        let diagnostic = self.diagnostic.clone().help(with_text(help, &self.text, changed));
        if self.is_example {
            return diagnostic;
        }
        let (span, replacement) = self.edit(written, statement);
        diagnostic.fix(span, replacement)
    }
}

fn difference(old: &str, new: &str) -> (Range<usize>, Range<usize>) {
    let old_pieces = pieces(old);
    let new_pieces = pieces(new);
    let same_at_start = old_pieces.iter().zip(&new_pieces).take_while(|(old, new)| old == new).count();
    let old_rest = old_pieces[same_at_start..].iter().rev();
    let new_rest = new_pieces[same_at_start..].iter().rev();
    let head: usize = old_pieces[..same_at_start].iter().map(|piece| piece.len()).sum();
    let tail: usize =
        old_rest.zip(new_rest).take_while(|(old, new)| old == new).map(|(old, _)| old.len()).sum();
    (head..old.len() - tail, head..new.len() - tail)
}

/// The tokens, and the blanks between them.
fn pieces(text: &str) -> Vec<&str> {
    let ends = tokens(text, 0).flat_map(|token| [token.start, token.end()]);
    let bounds = [0].into_iter().chain(ends).chain([text.len()]).dedup();
    bounds.tuple_windows().map(|(start, end)| &text[start..end]).collect()
}

/// The help with the changed lines in it. Several stand below it, indented.
fn with_text(help: &str, text: &str, changed: Range<usize>) -> String {
    const MOST_LINES: usize = 12;
    let start = text[..changed.start].rfind('\n').map_or(0, |at| at + 1);
    let end = text[changed.end..].find('\n').map_or(text.len(), |length| changed.end + length);
    let lines = &text[start..end];
    if !lines.trim().contains('\n') {
        return help.replacen(
            CORRECTED,
            &format!("`{}`", excerpt(lines, changed.start - start..changed.end - start)),
            1,
        );
    }
    let mut shown =
        lines.lines().take(MOST_LINES).map(|line| format!("\n    {}", cropped(line, 90))).join("");
    if lines.lines().count() > MOST_LINES {
        shown += "\n    …";
    }
    help.replacen(CORRECTED, "this", 1) + ":" + &shown
}

/// A line, or of a long one the part that has `changed`, with a few tokens either side.
fn excerpt(line: &str, changed: Range<usize>) -> String {
    const LONGEST: usize = 100;
    const MARGIN: usize = 5;
    if line.len() <= LONGEST {
        return line.trim().into();
    }
    let before = tokens(line, 0).take_while(|token| token.start < changed.start).collect_vec();
    let start = before.len().checked_sub(MARGIN).map_or(0, |first| before[first].start);
    let end = tokens(line, changed.end).nth(MARGIN).map_or(line.len(), |token| token.start);
    let opening = if line[..start].trim().is_empty() { "" } else { "… " };
    let closing = if end == line.len() { "" } else { " …" };
    format!("{opening}{}{closing}", cropped(line[start..end].trim(), 4 * LONGEST))
}
