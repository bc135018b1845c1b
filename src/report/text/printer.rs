//! The one way that text reaches a terminal or a transcript, so that nothing from a file can command it.

use std::io::{self, Write};

use comfy_table::{CellAlignment, Table, presets};
use itertools::Itertools;

use super::{Tone, Transcript};
use crate::diagnostic::words::{cropped, printable};

enum Output<'a> {
    Stream { out: &'a mut dyn Write, coloured: bool },
    Transcript(&'a mut Transcript),
}

pub struct Printer<'a> {
    output: Output<'a>,
    /// The columns that a line should keep within.
    pub width: usize,
}

impl<'a> Printer<'a> {
    pub fn new(out: &'a mut dyn Write, coloured: bool) -> Self {
        Self::to(Output::Stream { out, coloured })
    }

    pub fn transcribing(transcript: &'a mut Transcript) -> Self {
        Self::to(Output::Transcript(transcript))
    }

    fn to(output: Output<'a>) -> Self {
        Self { output, width: 80 }
    }

    pub fn write(&mut self, tone: Tone, text: &str) -> io::Result<()> {
        let text = printable(text);
        match &mut self.output {
            Output::Stream { out, coloured: true } => write!(out, "{0}{text}{0:#}", tone.style()),
            Output::Stream { out, .. } => out.write_all(text.as_bytes()),
            Output::Transcript(transcript) => transcript.add(tone, &text),
        }
    }

    pub fn say(&mut self, tone: Tone, text: &str) -> io::Result<()> {
        self.write(tone, text)?;
        self.write(Tone::Plain, "\n")
    }

    pub fn line(&mut self, text: &str) -> io::Result<()> {
        self.say(Tone::Plain, text)
    }

    /// The lines of a board, with the marks of a path picked out.
    pub fn path_lines(&mut self, lines: &[String]) -> io::Result<()> {
        for line in lines {
            for (is_path, run) in &line.trim_end().chars().chunk_by(|&c| "←↑→↓↖↗↘↙*".contains(c))
            {
                self.write(if is_path { Tone::Good } else { Tone::Plain }, &run.collect::<String>())?;
            }
            self.line("")?;
        }
        Ok(())
    }

    pub fn flush(&mut self) -> io::Result<()> {
        match &mut self.output {
            Output::Stream { out, .. } => out.flush(),
            Output::Transcript(_) => Ok(()),
        }
    }

    /// The first row is the heading. `is_numeric` picks the columns to align on the right.
    pub fn table(
        &mut self,
        rows: impl IntoIterator<Item = Vec<String>>,
        is_numeric: impl Fn(usize) -> bool,
    ) -> io::Result<()> {
        let mut rows = rows.into_iter().peekable();
        let mut tone = Tone::Heading;
        while rows.peek().is_some() {
            let mut table = next_part(&mut rows);
            for (number, column) in table.column_iter_mut().enumerate() {
                let alignment = if is_numeric(number) { CellAlignment::Right } else { CellAlignment::Left };
                column.set_padding((0, 2)).set_cell_alignment(alignment);
            }
            for line in table.lines() {
                self.say(tone, line.trim_end())?;
                tone = Tone::Plain;
            }
        }
        Ok(())
    }
}

/// A very large table is laid out in parts, so that it is never all in memory.
fn next_part(rows: &mut impl Iterator<Item = Vec<String>>) -> Table {
    const BYTES_AT_ONCE: usize = 1 << 20;
    const BYTES_PER_CELL: usize = 40;
    const WIDEST_CELL: usize = 2_000;
    let mut table = Table::new();
    table.load_style(presets::NOTHING);
    let mut bytes = 0;
    while bytes < BYTES_AT_ONCE
        && let Some(row) = rows.next()
    {
        let cells = row.iter().map(|cell| printable(&cropped(cell, WIDEST_CELL))).collect_vec();
        bytes += cells.iter().map(|cell| BYTES_PER_CELL + cell.len()).sum::<usize>();
        table.add_row(cells);
    }
    table
}
