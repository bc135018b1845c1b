//! Tables for a spreadsheet.

use std::io::{self, Write};

use itertools::Itertools;

use super::marks::{Column, MarkSheet, Row};
use crate::diagnostic::words::printable;

/// The rows wait for the last, since any may call for a byte order mark.
pub struct CsvMarks<W> {
    out: W,
    rows: Vec<Vec<String>>,
    columns: Vec<Column>,
}

impl<W: Write> CsvMarks<W> {
    pub fn new(out: W, columns: Vec<Column>) -> Self {
        Self { out, rows: vec![columns.iter().map(Column::heading).collect()], columns }
    }
}

impl<W: Write> MarkSheet for CsvMarks<W> {
    fn add(&mut self, row: &Row) -> io::Result<()> {
        self.rows.push(self.columns.iter().map(|column| row.cell(column)).collect());
        Ok(())
    }

    fn finish(mut self: Box<Self>) -> io::Result<()> {
        self.out.write_all(spreadsheet(self.rows).as_bytes())
    }
}

pub fn spreadsheet(rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut table = csv::Writer::from_writer(vec![]);
    for row in rows {
        let cells = row.iter().map(|cell| cell.split('\n').map(inert).join("\n"));
        table.write_record(cells).expect("the rows are equally long");
    }
    let text = String::from_utf8(table.into_inner().expect("it is in memory")).expect("its cells are text");
    // Without the mark, Excel takes a file to be in the system's old code page.
    if text.is_ascii() { text } else { format!("\u{feff}{text}") }
}

/// Text that commands neither a terminal nor a spreadsheet. Some spreadsheets start a cell at each `;`.
fn inert(cell: &str) -> String {
    const FORMULA_SIGNS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
    let as_text = |part: &str| {
        let is_formula =
            part.trim_start_matches(|c: char| c.is_whitespace() || c == '"').starts_with(FORMULA_SIGNS);
        if is_formula { format!("'{part}") } else { part.to_owned() }
    };
    printable(cell).split(';').map(as_text).join(";")
}
