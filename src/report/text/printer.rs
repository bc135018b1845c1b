//! The one way that text reaches a terminal or a transcript, so that nothing from a file can command it.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use comfy_table::{CellAlignment, Table, presets};
use itertools::Itertools;
use serde::Serialize;

use crate::diagnostic::words::{cropped, printable};

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Tone {
    Plain,
    Heading,
    Good,
    Bad,
    Unsure,
    Quiet,
}

impl Tone {
    fn style(self) -> Style {
        match self {
            Self::Plain => Style::new(),
            Self::Heading => Style::new().bold(),
            Self::Good => AnsiColor::Green.on_default().bold(),
            Self::Bad => AnsiColor::Red.on_default().bold(),
            Self::Unsure => AnsiColor::Yellow.on_default().bold(),
            Self::Quiet => Style::new().dimmed(),
        }
    }
}

/// Text with its tones, for a page to show.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Transcript {
    pub pieces: Vec<(Tone, String)>,
    /// There was more than a page has room for.
    is_cut: bool,
    #[serde(skip)]
    bytes: usize,
}

impl Transcript {
    const MOST_BYTES: usize = 200_000;

    /// Once it is full, printing fails as it does on a closed pipe.
    pub fn of(print: impl FnOnce(&mut Self) -> io::Result<()>) -> Self {
        let mut transcript = Self::default();
        transcript.is_cut = print(&mut transcript).is_err();
        transcript
    }

    pub fn printer(&mut self) -> Printer<'_> {
        Printer::to(Output::Transcript(self))
    }

    fn add(&mut self, tone: Tone, text: &str) -> io::Result<()> {
        self.bytes += text.len();
        if self.bytes > Self::MOST_BYTES {
            return Err(io::ErrorKind::StorageFull.into());
        }
        match self.pieces.last_mut() {
            Some((last_tone, last)) if *last_tone == tone => last.push_str(text),
            _ => self.pieces.push((tone, text.into())),
        }
        Ok(())
    }
}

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
