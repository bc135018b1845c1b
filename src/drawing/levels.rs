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
    let mut runs = runs_of_rows(&page);
    // Among taller ones, a single line is a rule or a title.
    let least = if runs.iter().any(|run| run.len() > 2) { 2 } else { 1 };
    let has_start = |lines: &Range<usize>| lines.clone().any(|line| page.line(line).contains(STARTS));
    if runs.iter().any(has_start) {
        runs.retain(|run| has_start(run) || !run.clone().any(|line| is_of_a_banner(page.line(line))));
    }
    let has_titles = runs
        .iter()
        .tuple_windows()
        .any(|(one, next)| (one.end..next.start).any(|line| !page.line(line).is_empty()));
    let is_wall = |line| is_mostly(page.line(line), |c| c == '#');
    // Of two runs that only a blank line parts, one with no start is the rest of the other, and the reader must judge that line.
    let joined = |one: Range<usize>, next: Range<usize>| {
        let is_after_blank = next.start == one.end + 1 && page.line(one.end).is_empty();
        let are_whole =
            !has_titles && one.len().min(next.len()) > 2 && is_wall(one.end - 1) && is_wall(next.start);
        if is_after_blank && !are_whole && has_start(&one) != has_start(&next) {
            Ok(one.start..next.end)
        } else {
            Err((one, next))
        }
    };
    let levels = runs.into_iter().coalesce(joined).filter(|lines| lines.len() >= least);
    levels.map(|lines| page.line_span(lines.start).to(page.line_span(lines.end - 1))).collect()
}

fn runs_of_rows(page: &Page) -> Vec<Range<usize>> {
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
    let rows = is_row.into_iter().positions(|is_row| is_row).map(|line| line..line + 1);
    rows.coalesce(|one, next| if one.end == next.start { Ok(one.start..next.end) } else { Err((one, next)) })
        .collect()
}

/// Words in a frame of `#`.
fn is_of_a_banner(line: &str) -> bool {
    let inside = line.trim().trim_matches('#');
    !inside.contains(['#', '$'])
        && inside.split(' ').any(|word| word.len() > 2 && word.chars().all(char::is_alphabetic))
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
