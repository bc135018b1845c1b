//! `verify`, with many answers.

use std::io::{self, Write};

use itertools::Itertools;

use super::{Printer, Tone};
use crate::diagnostic::words::grouped;
use crate::report::marks::{Column, MarkSheet, Row};

/// The rows wait for the last, which may be the widest.
pub struct TextMarks<W> {
    out: W,
    coloured: bool,
    columns: Vec<Column>,
    rows: Vec<Vec<String>>,
    statuses: Vec<&'static str>,
}

impl<W: Write> TextMarks<W> {
    pub fn new(out: W, coloured: bool, columns: Vec<Column>) -> Self {
        let heading = columns.iter().map(|column| column.heading().replace('_', " ")).collect();
        Self { out, coloured, columns, rows: vec![heading], statuses: vec![] }
    }
}

impl<W: Write> MarkSheet for TextMarks<W> {
    fn add(&mut self, row: &Row) -> io::Result<()> {
        self.rows.push(self.columns.iter().map(|column| row.cell(column).replace('\n', "␊")).collect());
        self.statuses.push(row.mark.status());
        Ok(())
    }

    fn finish(mut self: Box<Self>) -> io::Result<()> {
        let mut printer = Printer::new(&mut self.out, self.coloured);
        printer.table(self.rows, |number| self.columns[number].is_numeric())?;
        self.statuses.sort_by_key(|&status| (status != "valid", status));
        let tally = self.statuses.iter().dedup_with_count();
        let tally = tally.map(|(count, status)| format!("{} {status}", grouped(count))).join(", ");
        printer.say(Tone::Heading, &format!("\n{tally}."))
    }
}
