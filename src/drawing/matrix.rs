//! Matrices: numbers and single characters, with a separator between each two.

use itertools::Itertools;

use super::numeral::{is_decimal, is_numeral};
use super::page::{ByteRange, Page, is_one_character, whole_lines};
use super::spaced::is_spaced;
use super::{Drawing, Hints, is_end, is_number};
use crate::diagnostic::{Code, Diagnostic, Fault};

/// Each item of a row, without blanks or quotes around it. Between two separators stands an empty one,
/// unless they are blanks.
pub fn items(text: &str, row: ByteRange, separator: char) -> impl Iterator<Item = ByteRange> {
    let is_blank = move |c: char| c.is_whitespace() && (c != separator || c == ' ');
    let is_end = move |c: char| c == separator || separator == ' ' && c.is_whitespace();
    let mut next = Some(row.start).filter(|_| !row.is_empty());
    std::iter::from_fn(move || {
        let rest = text[next?..row.end].trim_start_matches(is_blank);
        if rest.is_empty() && separator == ' ' {
            return None;
        }
        let start = row.end - rest.len();
        let quoted = match rest.as_bytes() {
            [quote @ (b'"' | b'\''), _, closer, ..] if closer == quote => 3,
            _ => 0,
        };
        let length = rest[quoted..].find(is_end).map_or(rest.len(), |at| quoted + at);
        next = rest[length..].chars().next().map(|end| start + length + end.len_utf8());
        let item = rest[..length].trim_end();
        // A list may lack a comma here and there.
        let item = item.strip_suffix(',').filter(|bare| separator == ' ' && is_number(bare)).unwrap_or(item);
        Some(match item.as_bytes() {
            [b'"', .., b'"'] | [b'\'', .., b'\''] => start + 1..start + item.len() - 1,
            _ => start..start + item.len(),
        })
    })
}

pub fn is_cell(item: &str) -> bool {
    item.len() <= 1 || is_numeral(item) || is_one_character(item)
}

/// The first item that is no cell, and its row.
pub fn first_misfit(page: &Page, separator: char) -> Option<(usize, ByteRange)> {
    let misfit = |line: &ByteRange| {
        items(page.text(), line.clone(), separator).find(|item| !is_cell(&page.text()[item.clone()]))
    };
    page.lines.iter().enumerate().find_map(|(row, line)| Some((row, misfit(line)?)))
}

fn too_long(page: &Page, item: ByteRange) -> Fault {
    Diagnostic::new(Code::Drawing, "this is out of place in a matrix")
        .at(page.id.span(item), "too much for one cell")
        .help("a cell is a number, a single character, or empty, with one separator between each two")
        .into()
}

/// Of the rows between an array's brackets.
pub fn of_array(rows: &Page) -> Result<Drawing, Fault> {
    match (first_misfit(rows, ','), first_misfit(rows, ' ')) {
        (None, _) => Ok(Drawing::matrix(rows, ',')),
        (_, None) if !rows.line_texts().any(has_decimal_comma) => Ok(Drawing::matrix(rows, ' ')),
        (Some((_, item)), _) => Err(too_long(rows, item)),
    }
}

fn has_decimal_comma(line: &str) -> bool {
    line.split_whitespace().any(|word| word.contains(',') && is_numeral(word))
}

pub fn find(page: &Page, hints: &Hints) -> Result<Option<Drawing>, Fault> {
    if let Some(bar) = page.bar {
        return match first_misfit(page, bar) {
            Some((_, item)) => Err(too_long(page, item)),
            None => Ok(Some(Drawing::matrix(page, bar))),
        };
    }
    let mut error = None;
    let may_part = |&separator: &char| match separator {
        // A row may have lost the tabs at its end, and single characters between tabs are a spaced drawing.
        '\t' => {
            page.line_texts().take(100).any(|line| line.contains('\t')) && !is_spaced_by_tabs(page, hints)
        }
        '|' | '&' => {
            !hints.is_grid
                && !hints.names(separator)
                && page.line(0).contains(&format!(" {separator} "))
                && !page.line(0).starts_with('|')
        }
        _ => page.line_texts().take(2).any(|line| line.contains(separator)),
    };
    for separator in ['\t', ';', ',', '|', '&'].into_iter().filter(may_part) {
        let page = if separator == '\t' { with_empty_edges(page) } else { page.clone() };
        let Some((row, item)) = first_misfit(&page, separator) else {
            return without_margin(Drawing::matrix(&page, separator), hints).map(Some);
        };
        // Two good rows leave no doubt that a matrix was meant, nor do several good fields beside a word.
        let is_word = page.text()[item.clone()].chars().all(char::is_alphabetic)
            && !hints.is_grid
            && !hints.names(separator);
        let fields = page.line(0).split(separator).filter(|item| is_word || is_numeral(item.trim()));
        if row >= 2 || fields.count() > 2 && (row == 1 || is_word) {
            error.get_or_insert(too_long(&page, item));
        }
    }
    match (parted_by_blanks(&rows_between_semicolons(page), hints), error) {
        (None, Some(error)) => Err(error),
        (found, _) => Ok(found),
    }
}

fn is_spaced_by_tabs(page: &Page, hints: &Hints) -> bool {
    let is_even = page.line_texts().map(|line| line.chars().count()).all_equal()
        && page.line_texts().all(|line| !line.contains("\t\t"));
    is_even
        && hints.shape.is_none()
        && is_spaced(page)
        && page.line_texts().any(|line| line.contains(char::is_alphabetic))
        && with_empty_edges(page).lines.len() == page.lines.len()
}

/// A tab at either end of a line stands beside an empty field.
fn with_empty_edges<'a>(page: &Page<'a>) -> Page<'a> {
    let text = page.text();
    let is_drawn = |line: &ByteRange| !text[line.clone()].trim().is_empty();
    let is_row =
        |line: &ByteRange| is_drawn(line) || text[line.clone()].contains('\t') && line.end < page.bytes.end;
    let mut lines = whole_lines(text, page.bytes.clone()).collect_vec();
    lines.truncate(lines.iter().rposition(is_row).map_or(0, |last| last + 1));
    lines.drain(..lines.iter().position(is_row).unwrap_or(0));
    if page.is_cropped { page.clone() } else { Page { lines, ..page.clone() } }
}

/// `0 0 1; 1 0 0`.
fn rows_between_semicolons<'a>(page: &Page<'a>) -> Page<'a> {
    if !page.line(0).contains(';') {
        return page.clone();
    }
    let rows = page.lines.iter().flat_map(|line| items(page.text(), line.clone(), ';'));
    Page { lines: rows.filter(|row| !row.is_empty()).collect(), ..page.clone() }
}

/// Blanks are also a floor, so they part items only where there are numbers, or where another floor is drawn.
fn parted_by_blanks(page: &Page, hints: &Hints) -> Option<Drawing> {
    let first = page.line_texts().next()?;
    let has_stray_commas = || {
        page.line_texts().any(has_decimal_comma) && !first.split_whitespace().all(has_decimal_comma)
            || page.lines.len() == 1 && first.contains(", ")
    };
    if first_misfit(page, ' ').is_some() || has_stray_commas() {
        return None;
    }
    let matrix = Drawing::matrix(page, ' ');
    if hints.shape.is_some() || matrix.width == 0 {
        return Some(matrix).filter(|matrix| matrix.width > 0);
    }
    let all = || (0..matrix.height()).flat_map(|row| matrix.texts(row));
    if matrix.width == 1 {
        // In a single column, `1.1` is more likely three cells than one.
        let is_whole = |item: &str| is_numeral(item) && (item.ends_with(".0") || item.contains('+'));
        let is_column = all().all(is_whole);
        return is_column.then_some(matrix);
    }
    let count = matrix.widths.iter().sum::<usize>();
    let numbers = all().filter(|item| is_numeral(item)).count();
    let is_even = matrix.widths.iter().filter(|&&width| width > 0).all_equal();
    let has_floor = || all().any(|item| matches!(item, "." | "0"));
    let is_matrix = numbers == count
        || numbers * 2 > count && all().any(|item| is_numeral(item) && is_decimal(item))
        || is_even && (numbers * 2 > count || has_floor() && page.lines.len() > 1) && !is_spaced(page);
    (is_matrix && !has_digit_walls(&matrix, is_even, hints)).then_some(matrix)
}

/// Whether what passes for numbers is a wall of one digit, around a floor of spaces.
fn has_digit_walls(matrix: &Drawing, is_even: bool, hints: &Hints) -> bool {
    let mut runs =
        (0..matrix.height()).flat_map(|row| matrix.texts(row)).filter(|item| item.len() > 1).peekable();
    let Some(wall) = runs.peek().and_then(|run| run.chars().next()) else { return false };
    let has_floor =
        || (0..matrix.height()).any(|row| matrix.texts(row).any(|item| item == "0" && wall != '0'));
    runs.all(|run| run.chars().all(|c| c == wall))
        && (!is_even || hints.names_item(&wall.to_string()))
        && !has_floor()
}

/// Whether its separators may be cells.
pub fn may_be_blocks(matrix: &Drawing, page: &Page, hints: &Hints) -> bool {
    let is_rectangle = || page.line_texts().map(|line| line.chars().count()).all_equal();
    let is_bare =
        || matrix.texts(0).all(|item| item.chars().count() <= 1) && !page.line(0).contains([' ', '"']);
    let has_empty_item = || (0..matrix.height()).any(|row| matrix.texts(row).any(str::is_empty));
    matches!(matrix.separator, ',' | ';')
        && is_bare()
        && (hints.names(matrix.separator) || hints.is_grid && is_rectangle() && has_empty_item())
}

/// A spreadsheet's empty rows and columns are no part of a drawing whose floor is drawn. Where an empty field
/// is the floor, those at the edge may be open ground.
fn without_margin(mut matrix: Drawing, hints: &Hints) -> Result<Drawing, Fault> {
    let is_padding = |c: char| c == matrix.separator || c == ' ';
    let trimmed = |line: &ByteRange| {
        let text = matrix.text(line.clone());
        let start = line.end - text.trim_start_matches(is_padding).len();
        start..start + text.trim_matches(is_padding).len()
    };
    let rows = || (0..matrix.height()).filter(|&row| !matrix.lines[row].is_empty());
    if !rows().any(|row| matrix.texts(row).any(str::is_empty)) {
        return Ok(matrix);
    }
    let lines = matrix.lines.iter().map(trimmed).collect_vec();
    let inner = |line: &ByteRange| items(matrix.source.text(), line.clone(), matrix.separator);
    let symbols = || lines.iter().flat_map(inner).map(|item| matrix.text(item));
    let place = |row: usize| {
        (matrix.texts(row).take_while(|item| item.is_empty()).count(), inner(&lines[row]).count())
    };
    let has_floor = symbols().any(|item| item == "." || item.starts_with('0'))
        || symbols().filter(|item| !is_end(item)).unique().nth(2).is_some();
    if has_floor
        && !symbols().any(str::is_empty)
        && rows().filter(|&row| !lines[row].is_empty()).map(place).all_equal()
    {
        let first = lines.iter().position(|line| !line.is_empty()).unwrap_or(0);
        let last = lines.iter().rposition(|line| !line.is_empty()).unwrap_or(0);
        matrix.lines = lines;
        matrix.keep(first..=last);
        return Ok(matrix);
    }
    let is_empty_column =
        |&column: &usize| rows().all(|row| matrix.texts(row).nth(column).is_none_or(str::is_empty));
    let (what, span) = match [0, matrix.height() - 1].into_iter().find(|&row| lines[row].is_empty()) {
        Some(row) => ("row", matrix.row_span(row)),
        None => match [0, matrix.width - 1].into_iter().find(is_empty_column) {
            Some(column) => ("column", matrix.cell_span((0, column))),
            None => return Ok(matrix),
        },
    };
    if hints.names(matrix.separator) {
        return Ok(matrix);
    }
    let error =
        Diagnostic::new(Code::Blank, format!("this blank {what} at the edge may be a margin, or cells"))
            .at(span, format!("the whole {what} is empty"));
    Err(error.help("if it is only a margin, remove it; if it is open ground, draw a `.` in it").into())
}
