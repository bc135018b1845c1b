//! The table of many answers, for a spreadsheet.

use std::io::{self, Write};

use itertools::Itertools;

use super::marks::{Column, MarkSheet, Row};
use crate::diagnostic::words::printable;

/// The rows wait for the last, since any may call for a byte order mark.
pub struct CsvMarks<W> {
    out: W,
    table: csv::Writer<Vec<u8>>,
    columns: Vec<Column>,
}

impl<W: Write> CsvMarks<W> {
    pub fn begin(out: W, columns: Vec<Column>) -> io::Result<Self> {
        let mut table = csv::Writer::from_writer(vec![]);
        table.write_record(columns.iter().map(|column| column.heading()))?;
        Ok(Self { out, table, columns })
    }
}

impl<W: Write> MarkSheet for CsvMarks<W> {
    fn add(&mut self, row: &Row) -> io::Result<()> {
        Ok(self.table.write_record(self.columns.iter().map(|&column| inert(&row.cell(column))))?)
    }

    fn finish(mut self: Box<Self>) -> io::Result<()> {
        self.table.flush()?;
        // Without the mark, Excel takes a file to be in the system's old code page.
        let mark = if self.table.get_ref().is_ascii() { "" } else { "\u{feff}" };
        self.out.write_all(mark.as_bytes())?;
        self.out.write_all(self.table.get_ref())
    }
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
