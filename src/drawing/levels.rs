//! A collection of levels, parted by blank lines, titles and comments.

use std::collections::HashSet;

use itertools::Itertools;

use super::notes::{has_word, is_labelled};
use super::page::Page;
use crate::diagnostic::words::counted;
use crate::diagnostic::{Code, Diagnostic, Fault, Sources, Span};

/// Counted from 1.
pub fn level(sources: &Sources, collection: Span, number: usize) -> Result<Span, Fault> {
    let levels = levels(sources, collection);
    levels.get(number.wrapping_sub(1)).copied().ok_or_else(|| {
        let name = &sources.get(collection.source).name;
        let help = format!("`{name}` has {}, counted from 1", counted(levels.len(), "level"));
        Diagnostic::new(Code::BadValue, format!("there is no level {number}")).help(help).into()
    })
}

pub fn levels(sources: &Sources, collection: Span) -> Vec<Span> {
    let page = Page::new(sources, collection);
    let walled_rows = page.line_texts().filter(|line| line.contains('#') && !is_prose(line));
    let symbols: HashSet<char> = walled_rows.flat_map(str::chars).collect();
    let is_foreign =
        |line: &str| !symbols.is_empty() && !line.contains('#') && is_mostly(line, |c| !symbols.contains(&c));
    let mut is_row =
        page.line_texts().map(|line| !line.is_empty() && !is_prose(line) && !is_foreign(line)).collect_vec();
    // What a comment of several lines holds is no level, even if it is a picture.
    let mut opening = None;
    for (number, line) in page.line_texts().map(str::trim).enumerate() {
        if line.eq_ignore_ascii_case("comment:") {
            opening = Some(number);
        } else if ["comment-end:", "comment_end:"].iter().any(|end| line.eq_ignore_ascii_case(end)) {
            is_row[opening.take().unwrap_or(number)..number].fill(false);
        }
    }
    let numbers = (0..is_row.len()).collect_vec();
    let runs = numbers
        .chunk_by(|&one, &next| is_row[one] == is_row[next])
        .filter(|run| is_row[run[0]])
        .collect_vec();
    // Among taller ones, a single line is a rule or a title.
    let least = if runs.iter().any(|run| run.len() > 2) { 2 } else { 1 };
    let span = |run: &[usize]| page.line_span(run[0]).to(page.line_span(run[run.len() - 1]));
    runs.into_iter().filter(|run| run.len() >= least).map(span).collect()
}

fn is_prose(line: &str) -> bool {
    let is_sentence = has_word(line)
        && line.trim().contains(|c: char| c == ' ' || c.is_numeric())
        && is_mostly(line, char::is_alphanumeric);
    is_sentence || is_labelled(line) || line.trim_start().starts_with("::")
}

fn is_mostly(line: &str, test: impl Fn(char) -> bool) -> bool {
    let marks = line.chars().filter(|c| !c.is_whitespace());
    2 * marks.clone().filter(|&c| test(c)).count() > marks.count()
}
