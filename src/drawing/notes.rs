//! Titles and notes that stand around a drawing.

use itertools::Itertools;

use super::Drawing;
use super::array::is_head;
use super::page::{ByteRange, Page};
use crate::diagnostic::{Code, Diagnostic, Fault, SourceId, Sources, Span};

const LONGEST_TITLE: usize = 200;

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
    let lines = Page::new(sources, span).lines;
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
        Some(row) => Err(several_drawings(span.source.span(row.clone()), "a second one, below a note")),
    }
}

/// The lines at the two ends of a page that look like no rows.
#[derive(Default)]
pub struct Titles {
    top: usize,
    bottom: usize,
}

impl Titles {
    /// `whole` is the page as it reads with them.
    pub fn of(page: &Page, whole: Option<&Drawing>) -> Self {
        const MOST_LINES: usize = 20;
        if whole.is_some_and(Drawing::is_from_program) {
            return Self::default();
        }
        let is_aside = |line: &&str| line.is_empty() || may_be_title(line);
        let mut top = page.line_texts().take(MOST_LINES).take_while(is_aside).count();
        if top > 0 && is_underline(page, top) {
            top += 1;
        }
        let mut bottom = page.line_texts().skip(top).rev().take(MOST_LINES).take_while(is_aside).count();
        let end = page.lines.len() - bottom;
        let rows = |top: usize| (top..end).map(|line| page.line(line));
        // Above rows that have no digits, a line of numbers gives sizes or places.
        let numbers =
            rows(top).take(MOST_LINES).take_while(|line| line.is_empty() || is_numbers(line)).count();
        if numbers > 0 && top + numbers < end && !rows(top + numbers).any(has_digit) {
            top += numbers;
        }
        if top == end {
            return Self::default();
        }
        let is_size_line =
            top > 0 && whole.is_some_and(|whole| whole.lines[0].start >= page.lines[top].start);
        let is_row = |line: usize| is_like_row(page.line(line), page.line(top)) && !is_underline(page, line);
        if is_size_line || (0..top).any(is_row) {
            top = 0;
        }
        if page.line_texts().skip(end).any(|line| is_like_row(line, page.line(end - 1))) {
            bottom = 0;
        }
        let titles = Self { top, bottom };
        // Where the rows have words too, words tell nothing.
        if titles.is_empty() || titles.inner(page).is_none() && rows(top).any(is_wordy_row) {
            return Self::default();
        }
        titles
    }

    pub fn is_empty(&self) -> bool {
        self.top + self.bottom == 0
    }

    /// A title further down, below a blank line.
    fn inner(&self, page: &Page) -> Option<usize> {
        let is_title = |&line: &usize| page.line(line - 1).is_empty() && may_be_title(page.line(line));
        (self.top + 1..page.lines.len() - self.bottom).find(is_title)
    }

    pub fn rest<'a>(&self, page: &Page<'a>) -> Result<Page<'a>, Fault> {
        match self.inner(page) {
            Some(line) => Err(several_drawings(page.line_span(line), "another title, below a blank line")),
            None => Ok(page.without(self.top, self.bottom)),
        }
    }

    /// The first title at each end, and what it looks like.
    fn ends(&self, page: &Page) -> impl Iterator<Item = (Span, &'static str)> {
        let count = page.lines.len();
        [0..self.top, count - self.bottom..count].into_iter().filter_map(move |lines| {
            let drawn = lines.filter(|&line| !page.line(line).is_empty()).collect_vec();
            let (&first, &last) = drawn.first().zip(drawn.last())?;
            let what = if is_numbers(page.line(first)) || names_columns(page.line(first)) {
                "a size or a header"
            } else if first == 0 {
                "a title"
            } else {
                "a title or a note"
            };
            Some((page.line_span(first).to(page.line_span(last)), what))
        })
    }

    pub fn read_as_rows(&self, page: &Page) -> impl Iterator<Item = Diagnostic> {
        self.ends(page).map(|(span, what)| {
            Diagnostic::new(Code::LikeATitle, format!("this line looks like {what}, but it is read as a row"))
                .at(span, "each character is a cell")
                .help("if it is no row, remove it")
        })
    }

    pub fn left_out(&self, page: &Page) -> impl Iterator<Item = Diagnostic> {
        self.ends(page).map(|(span, what)| {
            Diagnostic::new(
                Code::LikeATitle,
                format!("this line looks like {what}, so it is not read as a row"),
            )
            .at(span, "left out")
            .help("remove it, or draw it like the other rows")
        })
    }
}

fn may_be_title(line: &str) -> bool {
    let has_capitals = || line.split(|c: char| !c.is_alphabetic()).any(is_word_in_capitals);
    let is_size = || line.trim().split_once(['x', '×']).is_some_and(|(a, b)| is_numbers(a) && is_numbers(b));
    line.len() <= LONGEST_TITLE
        && !is_head(line)
        && (is_note(line) || has_word(line) || has_capitals() || is_size() || names_columns(line))
}

/// `A,B,C` or `"V1","V2","V3"`; or `sep=;`, which a spreadsheet writes above them.
fn names_columns(line: &str) -> bool {
    let names = line.split([',', ';', '\t']).map(|name| name.trim_matches([' ', '"'])).collect_vec();
    let follows = |(name, next): (&&str, &&str)| match (name.as_bytes(), next.as_bytes()) {
        ([stem @ .., last], [next_stem @ .., next_last]) => stem == next_stem && last + 1 == *next_last,
        _ => false,
    };
    let counts_up = names.len() > 2 && names.iter().take(9).tuple_windows().all(follows);
    counts_up && names[0].starts_with(|c: char| c.is_ascii_alphabetic()) || line.starts_with("sep=")
}

/// A rule below a title, in a character that no row has.
fn is_underline(page: &Page, line: usize) -> bool {
    let mut lines = page.line_texts().skip(line);
    let rule = lines.next().and_then(|rule| rule.chars().all_equal_value().ok());
    rule.is_some_and(|rule| "=-~".contains(rule) && !lines.any(|row| row.contains(rule)))
}

/// `MAZE` or `Map`, but not `XXSXE`.
fn is_word_in_capitals(run: &str) -> bool {
    let letters = run.chars().count();
    letters > 2
        && run.chars().unique().count() * 2 > letters.max(4)
        && run.chars().any(|c| "AEIOUaeiou".contains(c))
}

fn is_wordy_row(line: &str) -> bool {
    !is_head(line) && !line.contains(['[', '{', '"', '\'']) && has_word(line)
}

fn has_digit(line: &str) -> bool {
    line.contains(|c: char| c.is_ascii_digit())
}

fn is_numbers(line: &str) -> bool {
    let mut words = line.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty()).peekable();
    let is_small_number = |word: &str| word.len() <= 4 && word.bytes().all(|byte| byte.is_ascii_digit());
    line.len() <= LONGEST_TITLE && words.peek().is_some() && words.all(is_small_number)
}

/// Whether a line is as long as a row and drawn like it.
fn is_like_row(line: &str, row: &str) -> bool {
    if line.chars().count() != row.chars().count() || names_columns(line) && is_numbers(row) {
        return false;
    }
    let drawn = line.chars().filter(|c| !c.is_whitespace()).collect_vec();
    let shared = drawn.iter().filter(|&&c| row.contains(c)).collect_vec();
    let is_prose = is_note(line) || has_word(line) || line.trim().contains(' ');
    !is_prose || shared.len() * 2 > drawn.len() || shared.iter().any(|c| !c.is_alphanumeric())
}

fn several_drawings(second: Span, label: &str) -> Fault {
    Diagnostic::new(Code::Drawing, "this file seems to hold several drawings")
        .at(second, label)
        .help("save the one that you want in a file of its own")
        .into()
}
