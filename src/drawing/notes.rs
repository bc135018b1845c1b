//! Titles and notes that stand around a drawing.

use itertools::Itertools;

use super::{ByteRange, Drawing, trimmed_lines};
use crate::diagnostic::{Code, Diagnostic, Fault, SourceId, Sources, Span};

/// `; Level 1` or `Title: Spiral`, as collections of levels have them.
fn is_note(line: &str) -> bool {
    let line = line.trim_start();
    let is_label = |word: &str| word.len() > 2 && word.chars().all(char::is_alphabetic);
    line.starts_with(';') || line.split_once(':').is_some_and(|(word, _)| is_label(word))
}

/// Whether it has a word in it, as opposed to a run of one or two letters.
fn has_word(line: &str) -> bool {
    let is_word =
        |run: &str| run.chars().skip(1).filter(|letter| letter.is_lowercase()).unique().nth(2).is_some();
    line.split(|c: char| !c.is_alphabetic()).any(is_word)
}

/// The part of a drawing's own file that lies between its notes.
pub fn without_notes(sources: &Sources, span: Span) -> Result<Span, Fault> {
    if span.source == SourceId::MAIN {
        return Ok(span);
    }
    let text = sources.get(span.source).text();
    let lines = trimmed_lines(text, span.bytes());
    // Among lines of one length, what looks like a note is a row like any other.
    if lines.iter().filter(|line| !line.is_empty()).map(|line| line.len()).all_equal() {
        return Ok(span);
    }
    let is_row = |line: &&ByteRange| !line.is_empty() && !is_note(&text[(*line).clone()]);
    let (Some(first), Some(last)) = (lines.iter().find(is_row), lines.iter().rfind(is_row)) else {
        return Ok(span);
    };
    let rows = first.start..last.end;
    let inner_note = lines.iter().find(|line| rows.contains(&line.start) && is_note(&text[(*line).clone()]));
    match inner_note {
        None => Ok(span.source.span(rows)),
        Some(note) => Err(Diagnostic::new(Code::Drawing, "this file seems to hold several drawings")
            .at(span.source.span(note.clone()), "a note between two of them")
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
