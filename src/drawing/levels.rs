//! A collection of levels, parted by blank lines, titles and comments.

use std::collections::HashSet;
use std::ops::Range;

use itertools::Itertools;

use super::notes::{has_word, is_labelled};
use super::page::Page;
use crate::diagnostic::words::counted;
use crate::diagnostic::{Code, Diagnostic, Fault, Sources, Span};

const SOKOBAN: &str = "@+$*.";
/// A level has one of these, if any level of its collection has.
const STARTS: [char; 3] = ['@', '+', 'S'];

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
    let mut symbols: HashSet<char> = walled_rows.flat_map(str::chars).collect();
    if !symbols.is_empty() {
        symbols.extend(SOKOBAN.chars());
    }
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
    let has_start = |lines: &Range<usize>| lines.clone().any(|line| page.line(line).contains(STARTS));
    let runs = runs.into_iter().map(|run| run[0]..run[run.len() - 1] + 1).collect_vec();
    // Of two runs that only a blank line parts, one with no start is the rest of the other, and the reader must judge that line.
    let joined = |one: Range<usize>, next: Range<usize>| {
        let is_one_level =
            next.start == one.end + 1 && page.line(one.end).is_empty() && has_start(&one) != has_start(&next);
        if is_one_level { Ok(one.start..next.end) } else { Err((one, next)) }
    };
    let has_starts = runs.iter().any(has_start);
    let is_banner = |lines: &Range<usize>| {
        has_starts
            && !has_start(lines)
            && lines.clone().any(|line| page.line(line).contains(char::is_lowercase))
    };
    let levels = runs
        .into_iter()
        .filter(|lines| !is_banner(lines))
        .coalesce(joined)
        .filter(|lines| lines.len() >= least);
    levels.map(|lines| page.line_span(lines.start).to(page.line_span(lines.end - 1))).collect()
}

fn is_prose(line: &str) -> bool {
    // A remark after a row does not make the row one.
    let line = line.split_once(';').map(|(row, _)| row).filter(|row| row.contains('#')).unwrap_or(line);
    let is_number = line.strip_prefix('#').is_some_and(|rest| rest.trim().parse::<u32>().is_ok());
    let is_sentence = has_word(line)
        && line.trim().contains(|c: char| c == ' ' || c.is_numeric())
        && is_mostly(line, char::is_alphanumeric);
    is_number || is_sentence || is_labelled(line) || line.trim_start().starts_with("::")
}

fn is_mostly(line: &str, test: impl Fn(char) -> bool) -> bool {
    let marks = line.chars().filter(|c| !c.is_whitespace());
    2 * marks.clone().filter(|&c| test(c)).count() > marks.count()
}
