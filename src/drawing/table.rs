//! Tables as a spreadsheet saves them: fields parted by tabs, semicolons or commas, some of them empty.

use super::numeral::{is_decimal, is_numeral};
use super::page::{ByteRange, Page, is_one_character, whole_lines};
use crate::diagnostic::{Code, Diagnostic, Fault};

pub struct Table {
    pub separator: char,
    pub rows: Vec<ByteRange>,
    pub has_decimals: bool,
}

/// Each field of a row, without blanks or quotes around it.
pub fn fields(text: &str, row: ByteRange, separator: char) -> impl Iterator<Item = ByteRange> {
    let bytes = text.as_bytes();
    let mut next = row.start;
    std::iter::from_fn(move || {
        let length = bytes.get(next..row.end)?.iter().take_while(|&&byte| byte != separator as u8).count();
        let mut field = next..next + length;
        next = field.end + 1;
        field.start = field.end - bytes[field.clone()].trim_ascii_start().len();
        field.end = field.start + bytes[field.clone()].trim_ascii_end().len();
        match bytes[field.clone()] {
            [b'"', .., b'"'] | [b'\'', .., b'\''] => Some(field.start + 1..field.end - 1),
            _ => Some(field),
        }
    })
}

pub fn find(page: &Page) -> Option<Result<Table, Fault>> {
    let text = page.text();
    // Two lines, since a row of tabs may have lost those at its end.
    let top = || whole_lines(text, page.lines[0].start..page.bytes.end).take(2);
    let is_at_top = |&separator: &char| top().any(|line| text[line].contains(separator));
    let mut separators = ['\t', ';', ','].into_iter().filter(is_at_top);
    separators.find_map(|separator| parted_by(page, separator))
}

fn parted_by(page: &Page, separator: char) -> Option<Result<Table, Fault>> {
    let text = page.text();
    let is_drawn = |line: &ByteRange| text[line.clone()].contains(|c: char| c == '\t' || !c.is_whitespace());
    let rows = whole_lines(text, page.bytes.clone()).filter(is_drawn).collect();
    let mut table = Table { separator, rows, has_decimals: false };
    for (number, row) in table.rows.iter().enumerate() {
        for bytes in fields(text, row.clone(), separator) {
            let field = &text[bytes.clone()];
            if field.len() <= 1 {
                continue;
            }
            if is_numeral(field) {
                table.has_decimals |= is_decimal(field);
            } else if !is_one_character(field) {
                // Two good rows leave no doubt that a table was meant, nor does a long one of numbers.
                let first = fields(text, table.rows[0].clone(), separator);
                let has_numbers = first.filter(|field| is_numeral(&text[field.clone()])).count() > 2;
                let is_meant = number >= 2 || number == 1 && has_numbers;
                return if is_meant { Some(Err(too_long(page, bytes))) } else { None };
            }
        }
    }
    table.drop_margin(text);
    let is_wide = table.rows.iter().any(|row| text[row.clone()].contains(separator));
    is_wide.then_some(Ok(table))
}

impl Table {
    /// Where the floor is drawn and only outer rows and columns are empty, those are no part of it.
    fn drop_margin(&mut self, text: &str) {
        let separator = self.separator;
        let is_padding = |c: char| c == separator || c == ' ';
        let trimmed = |row: &ByteRange| {
            let start = row.end - text[row.clone()].trim_start_matches(is_padding).len();
            start..start + text[start..row.end].trim_end_matches(is_padding).len()
        };
        let is_drawn = |row: &ByteRange| !trimmed(row).is_empty();
        let Some(first) = self.rows.iter().position(is_drawn) else { return };
        let last = self.rows.iter().rposition(is_drawn).unwrap_or(first);
        let rows = &self.rows[first..=last];
        let place = |row: &ByteRange| {
            let inner = trimmed(row);
            let before = text[row.start..inner.start].matches(separator).count();
            (before, fields(text, inner, separator).count())
        };
        let is_full = |row| fields(text, trimmed(row), separator).all(|field| !field.is_empty());
        let has_floor = rows.iter().any(|row| text[row.clone()].contains(['0', '.']));
        let model = place(&rows[0]);
        if has_floor && rows.iter().all(|row| is_full(row) && place(row) == model) {
            self.rows = rows.iter().map(trimmed).collect();
        }
    }
}

fn too_long(page: &Page, field: ByteRange) -> Fault {
    Diagnostic::new(Code::Drawing, "this is too much for one cell of a matrix")
        .at(page.id.span(field), "one field")
        .help("a cell is a number, a single character, or empty")
        .into()
}
