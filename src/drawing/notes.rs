//! Titles and notes that stand above and below a drawing.

use std::collections::HashSet;

use itertools::Itertools;

use super::page::{Page, is_fence};
use super::{Hints, array, header};
use crate::diagnostic::{Code, Diagnostic, Fault, Span};

const LONGEST_NOTE: usize = 200;
const MOST_LINES: usize = 20;

/// The page between its notes, and a warning for any that might be missed.
pub fn strip<'a>(page: &Page<'a>, hints: &Hints) -> Result<(Page<'a>, Vec<Diagnostic>), Fault> {
    let count = page.lines.len();
    let ends = |is_aside: &dyn Fn(&str) -> bool| {
        let is_aside = |line: &&str| line.is_empty() || is_aside(line);
        let top = page.line_texts().take(MOST_LINES).take_while(is_aside).count();
        (top, page.line_texts().skip(top).rev().take(MOST_LINES).take_while(is_aside).count())
    };
    let (mut top, mut bottom) = ends(&may_be_note);
    if top + bottom == count || top + bottom > 0 && has_wordy_rows(&page.without(top, bottom)) {
        (top, bottom) = ends(&is_labelled);
    }
    if top + bottom == count {
        return Ok((page.clone(), vec![]));
    }
    top += usize::from(top > 0 && top + bottom + 1 < count && is_underline(page, top));

    let (mut above, mut below) = (vec![], vec![]);
    if top + bottom > 0 {
        let body = Body::new(page.without(top, bottom), hints);
        above = body.notes(page, (0..top).collect())?;
        below = body.notes(page, (count - bottom..count).rev().collect())?;
    }
    let has_notes = !above.is_empty() || !below.is_empty();
    let rest = if has_notes { page.without(above.len(), below.len()) } else { page.clone() };
    if let Some(line) = second_title(&rest, has_notes) {
        let error = Diagnostic::new(Code::Drawing, "this file seems to hold several drawings")
            .at(rest.line_span(line), "a title or a note between two");
        return Err(error.help("save the one that you want in a file of its own").into());
    }
    Ok((rest, [above, below].iter().filter_map(|lines| left_out(page, lines)).collect()))
}

/// The lines that are surely rows, with which the others are compared.
struct Body<'a> {
    page: Page<'a>,
    characters: HashSet<char>,
    width: usize,
    hints: &'a Hints,
}

impl<'a> Body<'a> {
    fn new(page: Page<'a>, hints: &'a Hints) -> Self {
        const SAMPLE: usize = 100;
        let rows = || page.line_texts().take(SAMPLE).map(|line| line.chars().take(10 * LONGEST_NOTE));
        let width = rows().map(Iterator::count).max().unwrap_or(0);
        Self { characters: rows().flatten().collect(), width, page: page.clone(), hints }
    }

    /// Those of the lines that lie outside every row. They are given from the outermost.
    fn notes(&self, page: &Page, mut lines: Vec<usize>) -> Result<Vec<usize>, Fault> {
        for (at, &line) in lines.iter().enumerate() {
            let is_apart = lines[at..].iter().any(|&inner| page.line(inner).is_empty());
            if !is_apart && self.is_row(page.line(line), page.line_span(line))? {
                lines.truncate(at);
                break;
            }
        }
        Ok(lines)
    }

    fn is_row(&self, line: &str, span: Span) -> Result<bool, Fault> {
        let length = line.chars().count();
        let fits = length == self.width;
        let may_be_data = fits && self.hints.is_grid && !line.contains([' ', ';']);
        if is_labelled(line) && !self.characters.contains(&':') && !may_be_data {
            return Ok(line.trim_start().starts_with(';') && self.characters.contains(&';'));
        }
        let is_above = span.start() < self.page.lines[0].start;
        if is_above && is_comment(line) && !self.characters.contains(&'#') && self.hints.takes_any_number() {
            return Err(doubt(span));
        }
        let drawn = line.chars().filter(|c| !c.is_whitespace() && !",;\"'".contains(*c)).collect_vec();
        let is_default = |c: char| !self.hints.is_grid && "SEG#.".contains(c);
        let is_known = |c: char| self.characters.contains(&c) || self.hints.names(c) || is_default(c);
        let known = drawn.iter().filter(|&&c| is_known(c)).count();
        let marks = drawn.iter().filter(|&&c| !c.is_alphanumeric() && self.characters.contains(&c)).count();
        let is_header = header::names_columns(line)
            && !line.contains(' ')
            && self.page.line(0).contains(char::is_numeric);
        let is_prose =
            is_header || has_word(line) && line.trim().contains(|c: char| c == ' ' || c.is_uppercase());
        let is_data = !is_prose && (marks > 0 || self.hints.is_grid);
        if fits && (is_data || known * 2 > drawn.len()) || marks * 2 >= drawn.len().max(1) {
            return Ok(true);
        }
        let may_be_row = if self.hints.is_grid {
            fits || !is_prose && length < self.width && self.characters.contains(&' ')
        } else {
            fits && marks > 0 || known == drawn.len() && length <= self.width
        };
        if may_be_row { Err(doubt(span)) } else { Ok(false) }
    }
}

fn doubt(line: Span) -> Fault {
    header::doubt("this line could be a title, or a row", line)
}

/// As numpy writes one above its numbers: `# 3 3`.
fn is_comment(line: &str) -> bool {
    line.strip_prefix("# ").is_some_and(|rest| rest.chars().all(|c| c == ' ' || c.is_ascii_digit()))
}

/// A level's own `; 1` or `Title:` needs no remark.
fn left_out(page: &Page, lines: &[usize]) -> Option<Diagnostic> {
    let written = || lines.iter().copied().filter(|&line| !page.line(line).is_empty());
    let (first, last) = written().minmax().into_option()?;
    let what = if header::names_columns(page.line(first)) { "a header" } else { "a title or a note" };
    let span = page.line_span(first).to(page.line_span(last));
    written().all(|line| !is_labelled(page.line(line))).then(|| header::left_out(span, what))
}

fn second_title(page: &Page, has_notes: bool) -> Option<usize> {
    let is_title = |&line: &usize| {
        let is_apart = page.line(line - 1).is_empty();
        let text = page.line(line);
        is_apart && may_be_note(text) && !text.trim_start().starts_with(['#', '/'])
            || has_notes && is_labelled(text) && !page.line(0).contains([';', ':'])
    };
    (1..page.lines.len()).find(is_title)
}

/// Where the rows have words too, words tell nothing.
fn has_wordy_rows(body: &Page) -> bool {
    let is_wordy = |line: &str| !line.contains(['[', '{', '"', '\'', '`', '=', ' ']) && has_word(line);
    body.line_texts().take(MOST_LINES).any(is_wordy)
}

fn may_be_note(line: &str) -> bool {
    let tests = [is_labelled, has_word, has_capitals, is_size, is_comment, header::names_columns];
    line.len() <= LONGEST_NOTE
        && !array::is_code(line)
        && !is_fence(line)
        && tests.iter().any(|test| test(line))
}

fn is_size(line: &str) -> bool {
    line.split(['x', '×']).filter(|side| side.trim().parse::<u32>().is_ok()).count() == 2
}

/// `; Level 1` or `Title: Spiral`, as collections of levels have them.
pub fn is_labelled(line: &str) -> bool {
    let line = line.trim_start();
    let is_label = |word: &str| word.len() > 2 && word.chars().all(|c| c.is_alphabetic() || c == '-');
    let is_comment = |rest: &str| rest.chars().next().is_none_or(|c| c.is_alphanumeric() || " ;".contains(c));
    line.strip_prefix(';').is_some_and(is_comment)
        || line.split_once(':').is_some_and(|(word, _)| is_label(word))
}

/// Whether it has a word in it, as opposed to a few letters side by side.
pub fn has_word(line: &str) -> bool {
    let is_word = |run: &str| {
        let small_letters = run.chars().skip(1).filter(|letter| letter.is_lowercase()).unique().count();
        small_letters > 2
            || small_letters > 0 && run.starts_with(char::is_uppercase) && line.contains(char::is_numeric)
    };
    line.split(|c: char| !c.is_alphabetic()).any(is_word)
}

/// `MAZE` or `Map`, but not `XXSXE`.
fn has_capitals(line: &str) -> bool {
    let is_varied = |run: &str| run.chars().unique().count() * 2 > run.chars().count().max(4);
    line.split(|c: char| !c.is_alphabetic())
        .any(|run| is_varied(run) && run.contains(|c| "AEIOUaeiou".contains(c)))
}

/// A rule below a title, in a character that no row has.
fn is_underline(page: &Page, line: usize) -> bool {
    let mut lines = page.line_texts().skip(line);
    let rule = lines.next().and_then(|rule| rule.trim().chars().all_equal_value().ok());
    rule.is_some_and(|rule| "=-~".contains(rule) && !lines.any(|row| row.contains(rule)))
}
