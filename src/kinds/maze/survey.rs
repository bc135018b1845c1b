//! Reads a drawing's cells through its legend into a grid.

use std::collections::HashMap;

use itertools::Itertools;

use super::drawing::{Drawing, Shape};
use super::grid::{Cell, Grid, OPEN, RARE, Role, WALL};
use super::legend::{Legend, is_number, normal};
use crate::diagnostic::words::{counted, printable, quoted};
use crate::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::limits::{Limits, Stop};

pub struct Survey {
    pub grid: Grid,
    /// The cells that are more than ground, in reading order, each with the number of its ground.
    pub landmarks: Vec<(Cell, usize)>,
    /// The number of each symbol's ground, for the symbols that are drawn.
    pub drawn: HashMap<String, usize>,
}

/// In the table of ASCII symbols: this one needs more than its byte.
const LOOK_CLOSER: u8 = RARE;

struct Surveyor<'a> {
    drawing: &'a Drawing,
    legend: &'a Legend,
    diagnostics: &'a mut Diagnostics,
    survey: Survey,
    ascii: [u8; 256],
    /// As `drawn`, but by the symbol as it is written.
    written: HashMap<&'a str, usize>,
}

pub fn survey(
    drawing: &Drawing,
    legend: &Legend,
    diagnostics: &mut Diagnostics,
    limits: &Limits,
) -> Result<Survey, Stop> {
    limits.check_room_for((drawing.height() * drawing.width) as u64)?;
    let survey = Survey {
        grid: Grid::walled(drawing.height(), drawing.width),
        landmarks: vec![],
        drawn: HashMap::new(),
    };
    let mut surveyor =
        Surveyor { drawing, legend, diagnostics, survey, ascii: [LOOK_CLOSER; 256], written: HashMap::new() };
    for row in 0..drawing.height() {
        if surveyor.diagnostics.is_full() {
            break;
        }
        limits.check()?;
        surveyor.read_row(row);
    }
    surveyor.fill_short_rows();
    let mut survey = surveyor.survey;
    if let Shape::Lines(posts) = &drawing.shape {
        survey.grid.fences = vec![0; survey.grid.bytes.len()];
        posts.fences.iter().for_each(|&((row, column), side)| {
            survey.grid.set_fence(survey.grid.cell(row, column), side, true)
        });
    }
    Ok(survey)
}

impl<'a> Surveyor<'a> {
    fn read_row(&mut self, row: usize) {
        let (drawing, first) = (self.drawing, self.survey.grid.cell(row, 0) as usize);
        let Some(bytes) = drawing.ascii_row(row) else {
            for (column, symbol) in drawing.cells(row).map(|bytes| drawing.text(bytes)).enumerate() {
                match symbol.as_bytes() {
                    &[byte] if self.ascii[usize::from(byte)] != LOOK_CLOSER => {
                        self.survey.grid.bytes[first + column] = self.ascii[usize::from(byte)]
                    }
                    _ => self.read_cell(row, column, symbol),
                }
            }
            return;
        };
        let cells = &mut self.survey.grid.bytes[first..][..bytes.len()];
        cells.iter_mut().zip(bytes).for_each(|(cell, &byte)| *cell = self.ascii[usize::from(byte)]);
        let (mut column, start) = (0, drawing.row_span(row).start());
        while let Some(skipped) =
            memchr::memchr(LOOK_CLOSER, &self.survey.grid.bytes[first + column..first + bytes.len()])
        {
            column += skipped;
            match self.ascii[usize::from(bytes[column])] {
                LOOK_CLOSER => self.read_cell(row, column, drawing.text(start + column..start + column + 1)),
                known => self.survey.grid.bytes[first + column] = known,
            }
            column += 1;
        }
    }

    fn read_cell(&mut self, row: usize, column: usize, symbol: &'a str) {
        let number = match self.written.get(symbol) {
            Some(&number) => number,
            None => self.first_sight(row, column, symbol),
        };
        let Survey { grid, landmarks, .. } = &mut self.survey;
        let (cell, byte) = (grid.cell(row, column), u8::try_from(number).unwrap_or(RARE));
        grid.bytes[cell as usize] = byte;
        grid.rare.extend((byte == RARE).then_some((cell, number)));
        match (&grid.grounds[number].role, symbol.as_bytes()) {
            (Role::Start | Role::Goal | Role::Prize | Role::Key { is_prize: true } | Role::Portal, _) => {
                landmarks.push((cell, number))
            }
            (_, &[ascii]) => self.ascii[usize::from(ascii)] = byte,
            _ => {}
        }
    }

    fn first_sight(&mut self, row: usize, column: usize, written: &'a str) -> usize {
        let symbol = normal(written);
        let number =
            self.survey.drawn.get(&symbol).copied().unwrap_or_else(|| match self.legend.ground(&symbol) {
                Some(ground) if ground.role == Role::Wall => WALL.into(),
                Some(ground) if ground.role == Role::Open => OPEN.into(),
                Some(ground) => {
                    self.survey.grid.grounds.push(ground);
                    self.survey.grid.grounds.len() - 1
                }
                None => {
                    // One message serves for all the numbers.
                    if !(is_number(&symbol)
                        && self
                            .survey
                            .drawn
                            .keys()
                            .any(|other| is_number(other) && self.legend.ground(other).is_none()))
                    {
                        self.diagnostics.push(self.no_role(row, column, &symbol));
                    }
                    OPEN.into()
                }
            });
        self.survey.drawn.insert(symbol, number);
        self.written.insert(written, number);
        number
    }

    fn no_role(&self, row: usize, column: usize, symbol: &str) -> Diagnostic {
        let shown = if symbol == "\t" { "a tab".into() } else { format!("`{}`", printable(&quoted(symbol))) };
        let listed = symbol.replace('\\', "\\\\").replace('"', "\\\"");
        let help = match symbol {
            "\t" => "draw with spaces, since a tab has no fixed width".into(),
            "s" => format!("write `S`, or add `start \"{listed}\"`"),
            "e" | "g" => format!("write `E`, or add `goal \"{listed}\"`"),
            _ if is_number(symbol) => "say which numbers are walls, as in `wall \"1\"`, and the rest are open; or make them costs with `terrain digits`".into(),
            _ => format!("give it one: `wall \"{listed}\"`, `open \"{listed}\"`, `start \"{listed}\"` or `goal \"{listed}\"`"),
        };
        Diagnostic::new(Code::NoRole, format!("{shown} has no role in this maze"))
            .at(self.drawing.cell_span((row, column)), "first drawn here")
            .help(help)
    }

    /// Editors strip trailing spaces, so where the floor is the space they are put back.
    fn fill_short_rows(&mut self) {
        let (drawing, drawn) = (self.drawing, &self.survey.drawn);
        let has_floor = |symbol: &str| drawn.get(symbol) == Some(&OPEN.into());
        let is_digits = drawn.keys().any(|symbol| is_number(symbol))
            && !["#", "█", "⬛", " "].iter().any(|symbol| drawn.contains_key(*symbol));
        let floor_is_space = matches!(drawing.shape, Shape::Blocks | Shape::Spaced)
            && !has_floor(".")
            && !has_floor("⬜")
            && !is_digits;
        let short_rows = || (0..drawing.height()).filter(|&row| drawing.widths[row] < drawing.width);
        if floor_is_space || short_rows().all(|row| drawing.width_with_blanks(row) >= drawing.width) {
            for row in short_rows() {
                (drawing.widths[row]..drawing.width).for_each(|column| self.read_cell(row, column, " "));
            }
            return;
        }

        let counts = drawing.widths.iter().counts();
        let model = (0..drawing.height())
            .rev()
            .max_by_key(|&row| (counts[&drawing.widths[row]], drawing.widths[row]))
            .unwrap_or(0);
        let usual = drawing.widths[model];
        for row in (0..drawing.height()).filter(|&row| drawing.widths[row] != usual).take(Diagnostics::MOST) {
            let (width, how) =
                (drawing.widths[row], if drawing.widths[row] < usual { "short" } else { "long" });
            let error = Diagnostic::new(Code::Ragged, format!("this row of the maze is too {how}"))
                .at(drawing.row_span(row), counted(width, "cell"));
            self.diagnostics.push(
                error
                    .also(drawing.row_span(model), counted(usual, "cell"))
                    .help(format!("every row needs {}", counted(usual, "cell"))),
            );
        }
    }
}
