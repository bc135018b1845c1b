//! A form's answers: one spreadsheet, with a row for each person.

use std::path::PathBuf;

use itertools::Itertools;

use crate::diagnostic::words::{listed, quoted};
use crate::diagnostic::{Code, Diagnostic, Source};
use crate::kinds::{Error, folded};

const SEPARATORS: [u8; 3] = [b',', b';', b'\t'];

pub struct Form {
    name: String,
    separator: u8,
    pub headings: Vec<String>,
    /// Those that are not empty.
    pub responses: Vec<Response>,
}

pub struct Response {
    /// As a spreadsheet numbers it.
    pub row: usize,
    /// At least one for each heading.
    pub cells: Vec<String>,
}

impl Form {
    /// The headings are the first row that has `column`, which also tells what parts the cells.
    pub fn read(source: &Source, column: &str) -> Result<Self, Error> {
        let readings = SEPARATORS.map(|separator| (separator, rows(source.text(), separator)));
        let headed = readings.iter().filter_map(|(separator, rows)| {
            let top =
                rows.iter().position(|(row, _)| row.cells.iter().any(|cell| is_called(cell, column)))?;
            Some((top, *separator, rows))
        });
        let Some((top, separator, rows)) = headed.min_by_key(|&(top, ..)| top) else {
            let firsts =
                readings.iter().filter_map(|(_, rows)| rows.iter().find(|(row, _)| row.cells.len() > 1));
            let headings = firsts.max_by_key(|(row, _)| row.cells.len()).or(readings[0].1.first());
            return Err(no_column(&source.name, column, headings.map_or(&[], |(row, _)| &row.cells)));
        };
        if let Some((row, _)) = rows.iter().find(|(_, is_whole)| !is_whole) {
            let message = format!("a quote in row {} of `{}` is never closed", row.row, source.name);
            return Err(error(&source.name, message, "close it, or save the file again from a spreadsheet"));
        }
        let headings = rows[top].0.cells.clone();
        let padded = |(Response { row, cells }, _): &(Response, bool)| Response {
            row: *row,
            cells: cells.iter().cloned().pad_using(headings.len(), |_| String::new()).collect(),
        };
        let responses = rows[top + 1..].iter().map(padded).collect_vec();
        if responses.is_empty() {
            let message = format!("`{}` has no row below its headings", source.name);
            return Err(error(&source.name, message, "each answer needs a row"));
        }
        Ok(Self { name: source.name.clone(), separator, headings, responses })
    }

    pub fn column(&self, name: &str) -> Result<usize, Error> {
        match self.headings.iter().positions(|heading| is_called(heading, name)).at_most_one() {
            Ok(Some(place)) => Ok(place),
            Ok(None) => Err(no_column(&self.name, name, &self.headings)),
            Err(_) => {
                let message = format!("`{}` has more than one column called `{}`", self.name, quoted(name));
                Err(error(&self.name, message, "give each a heading of its own"))
            }
        }
    }

    /// By heading. The last has whatever stands beyond the headings too.
    pub fn cells<'a>(&'a self, response: &Response) -> Vec<(&'a str, String)> {
        let (within, rest) = response.cells.split_at(self.headings.len() - 1);
        let separator = char::from(self.separator);
        let last = rest.iter().join(&separator.to_string());
        let last = if rest.len() > 1 { last.trim_end_matches(separator).into() } else { last };
        self.headings.iter().map(String::as_str).zip(within.iter().cloned().chain([last])).collect()
    }

    /// `None` if the cell is empty.
    pub fn answer(&self, response: &Response, column: usize) -> Option<Result<Source, Error>> {
        let separator = char::from(self.separator).to_string();
        let text = match &response.cells[self.headings.len()..] {
            _ if self.headings.len() == 1 => response.cells.join(&separator),
            extra if extra.iter().all(|cell| cell.trim().is_empty()) => response.cells[column].clone(),
            _ => {
                let message = format!("row {} has more cells than there are headings", response.row);
                return Some(Err(error(
                    &self.name,
                    message,
                    "put quotes round a cell that holds a separator",
                )));
            }
        };
        (!text.trim().is_empty()).then(|| Ok(Source::new(format!("row {}", response.row), text)))
    }
}

/// The puzzles that a cell names: by their stem, or else by the number that ends it, as `Paper 7` does.
pub fn variants_named(cell: &str, puzzles: &[PathBuf]) -> Vec<usize> {
    let stems = puzzles.iter().map(|puzzle| puzzle.file_stem().unwrap_or_default().to_string_lossy());
    let cell = cell.trim().trim_end_matches(".puzzle");
    let by_stem = stems.clone().positions(|stem| is_called(cell, &stem)).collect_vec();
    let numbers = |text: &str| -> Vec<u64> {
        text.split(|symbol: char| !symbol.is_ascii_digit()).filter_map(|digits| digits.parse().ok()).collect()
    };
    match numbers(cell.trim_end_matches(".0"))[..] {
        [number] if by_stem.is_empty() => {
            stems.positions(|stem| numbers(&stem).last() == Some(&number)).collect()
        }
        _ => by_stem,
    }
}

fn is_called(cell: &str, name: &str) -> bool {
    cell.split_whitespace().map(folded).eq(name.split_whitespace().map(folded))
}

/// Those that are not empty, each with whether it is whole, and has not swallowed the rest in an open quote.
fn rows(text: &str, separator: u8) -> Vec<(Response, bool)> {
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(separator)
        .from_reader(text.as_bytes());
    let (mut rows, mut record) = (vec![], csv::StringRecord::new());
    let (mut row, mut end) = (0, 0);
    while reader.read_record(&mut record).expect("it is text in memory") {
        let start = std::mem::replace(&mut end, reader.position().byte() as usize);
        let written = text[start..end].trim_start_matches('\n');
        row += 1 + (end - start - written.len());
        let is_whole = closes_its_quotes(written, separator.into());
        if record.iter().any(|cell| !cell.trim().is_empty()) {
            rows.push((Response { row, cells: record.iter().map(String::from).collect() }, is_whole));
        }
    }
    rows
}

/// A cell that opens with a quote must close. If it has several lines, it must also end there.
fn closes_its_quotes(mut row: &str, separator: char) -> bool {
    loop {
        if let Some(inside) = row.strip_prefix('"') {
            let Some(end) = inside.replace("\"\"", "  ").find('"') else { return false };
            row = &inside[end + 1..];
            if inside[..end].contains('\n') && !row.starts_with(separator) && !row.trim().is_empty() {
                return false;
            }
        }
        let Some((_, rest)) = row.split_once(separator) else { return true };
        row = rest;
    }
}

fn no_column(form: &str, name: &str, headings: &[String]) -> Error {
    let known = listed(headings.iter().map(|heading| format!("`{}`", quoted(heading))), "and");
    let help = if headings.is_empty() { "it is empty".into() } else { format!("its headings are {known}") };
    error(form, format!("`{form}` has no column called `{}`", quoted(name)), &help)
}

fn error(form: &str, message: String, help: &str) -> Error {
    Error::unread(form, Diagnostic::new(Code::File, message).help(help))
}
