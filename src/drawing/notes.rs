//! Titles and notes that stand around a drawing.

use itertools::Itertools;

use super::{ByteRange, Drawing, trimmed_lines};
use crate::diagnostic::{Code, Diagnostic, Fault, SourceId, Sources, Span};

/// `; Level 1` or `Title: Spiral`, as collections of levels have them.
fn is_note(line: &str) -> bool {
    let line = line.trim_start();
    let is_label = |word: &str| word.len() > 2 && word.chars().all(|c| c.is_alphabetic() || c == '-');
    let is_comment = |rest: &str| rest.chars().next().is_none_or(|c| c.is_alphanumeric() || " ;".contains(c));
    line.strip_prefix(';').is_some_and(is_comment)
        || line.split_once(':').is_some_and(|(word, _)| is_label(word))
}

/// Whether it has a word in it, as opposed to a few letters side by side.
fn has_word(line: &str) -> bool {
    let is_word = |run: &str| {
        let small_letters = run.chars().skip(1).filter(|letter| letter.is_lowercase()).unique().count();
        small_letters > 2
            || small_letters > 0 && run.starts_with(char::is_uppercase) && line.contains(char::is_numeric)
    };
    line.split(|c: char| !c.is_alphabetic()).any(is_word)
}

/// The part of a drawing's own file that lies between its notes.
pub fn without_notes(sources: &Sources, span: Span) -> Result<Span, Fault> {
    if span.source == SourceId::MAIN {
        return Ok(span);
    }
    let text = sources.get(span.source).text();
    let lines = trimmed_lines(text, span.bytes());
    let mut lines = lines.iter().filter(|line| !line.is_empty()).peekable();
    let has_note = |line: &&ByteRange| is_note(&text[(*line).clone()]);
    lines.peeking_take_while(has_note).for_each(drop);
    let rows = lines.peeking_take_while(|line| !has_note(line)).collect_vec();
    let (Some(first), Some(last)) = (rows.first(), rows.last()) else { return Ok(span) };
    let rows = first.start..last.end;
    // Then they are no notes, but rows like the others.
    if text[rows.clone()].contains([';', ':']) {
        return Ok(span);
    }
    // A note may go on for several lines, but they have words in them.
    match lines.find(|line| !has_note(line) && !has_word(&text[(*line).clone()])) {
        None => Ok(span.source.span(rows)),
        Some(row) => Err(Diagnostic::new(Code::Drawing, "this file seems to hold several drawings")
            .at(span.source.span(row.clone()), "a second one, below a note")
            .help("save the one that you want in a file of its own")
            .into()),
    }
}

impl Drawing {
    /// A warning for a first or last row that has words in it, unless the rows between have some too.
    pub fn doubtful_ends(&self) -> Vec<Diagnostic> {
        let is_wordy = |row: usize| has_word(self.text(self.lines[row].clone()));
        let last = self.lines.len() - 1;
        let ends = [0, last].into_iter().filter(|&row| is_wordy(row)).collect_vec();
        if ends.is_empty() || last < 2 || (1..last).any(is_wordy) {
            return vec![];
        }
        let warning = |row: usize| {
            Diagnostic::new(Code::LikeATitle, "this looks like a title, but it is read as a row of the grid")
                .at(self.id.span(self.lines[row].clone()), "each character is a cell")
                .help("remove it or, in a file of its own, put `;` in front")
        };
        ends.into_iter().map(warning).collect()
    }
}
