//! Reads a drawing's cells through its legend into a grid.

use std::collections::HashMap;

use super::Direction;
use super::floorplan::{Cell, Floorplan, OPEN, RARE, Role, WALL};
use super::legend::Legend;
use crate::diagnostic::Diagnostics;
use crate::drawing::{Drawing, Shape, Square, is_number};
use crate::limits::{Limits, Stop};

pub struct Survey {
    pub floor: Floorplan,
    /// The cells that are more than ground, in reading order, each with the number of its ground.
    pub landmarks: Vec<(Cell, usize)>,
    /// The number of each symbol's ground, for the symbols that are drawn.
    pub drawn: HashMap<String, usize>,
    /// The symbols with no role, each where it is first drawn. One number stands for all.
    pub unknown: Vec<(String, Square)>,
    /// Some rows are short, and not for want of stripped spaces.
    pub is_ragged: bool,
}

/// In the table of ASCII symbols: this one needs more than its byte.
const LOOK_CLOSER: u8 = RARE;

struct Surveyor<'a> {
    drawing: &'a Drawing,
    legend: &'a Legend<'a>,
    survey: Survey,
    /// The grid's byte for each ASCII symbol that has been seen and is no landmark.
    ascii: [u8; 256],
    /// As `drawn`, but by the symbol as it is written.
    written: HashMap<&'a str, usize>,
}

pub fn survey(legend: &Legend, limits: &Limits) -> Result<Survey, Stop> {
    let drawing = legend.drawing;
    limits.check_room_for((drawing.height() * drawing.width) as u64)?;
    let survey = Survey {
        floor: Floorplan::walled(drawing.height(), drawing.width),
        landmarks: vec![],
        drawn: HashMap::new(),
        unknown: vec![],
        is_ragged: false,
    };
    let mut surveyor =
        Surveyor { drawing, legend, survey, ascii: [LOOK_CLOSER; 256], written: HashMap::new() };
    for row in 0..drawing.height() {
        if surveyor.survey.unknown.len() >= Diagnostics::MOST {
            break;
        }
        limits.check()?;
        surveyor.read_row(row);
    }
    surveyor.fill_short_rows();
    let mut survey = surveyor.survey;
    if let Shape::Lines(posts) = &drawing.shape {
        survey.floor.fences = vec![0; survey.floor.bytes.len()];
        for &((row, column), side) in &posts.fences {
            survey.floor.set_fence(survey.floor.cell(row, column), Direction::of_side(side), true);
        }
    }
    Ok(survey)
}

impl<'a> Surveyor<'a> {
    fn read_row(&mut self, row: usize) {
        match self.drawing.ascii_row(row) {
            Some(bytes) => self.read_ascii_row(row, bytes),
            None => self.read_symbols(row),
        }
    }

    fn read_symbols(&mut self, row: usize) {
        let drawing = self.drawing;
        let first = self.survey.floor.cell(row, 0) as usize;
        for (column, symbol) in drawing.texts(row).enumerate() {
            match symbol.as_bytes() {
                &[byte] if self.ascii[usize::from(byte)] != LOOK_CLOSER => {
                    self.survey.floor.bytes[first + column] = self.ascii[usize::from(byte)]
                }
                _ => self.read_cell(row, column, symbol),
            }
        }
    }

    /// Translates the whole row through the table, then goes back to the few cells that it left open.
    /// Reading one of those may teach the table a symbol, so the table is asked again for each.
    fn read_ascii_row(&mut self, row: usize, bytes: &[u8]) {
        let drawing = self.drawing;
        let first = self.survey.floor.cell(row, 0) as usize;
        let end = first + bytes.len();
        for (cell, &byte) in self.survey.floor.bytes[first..end].iter_mut().zip(bytes) {
            *cell = self.ascii[usize::from(byte)];
        }
        let start = drawing.row_span(row).start();
        let mut column = 0;
        while let Some(skipped) = memchr::memchr(LOOK_CLOSER, &self.survey.floor.bytes[first + column..end]) {
            column += skipped;
            match self.ascii[usize::from(bytes[column])] {
                LOOK_CLOSER => self.read_cell(row, column, drawing.text(start + column..start + column + 1)),
                known => self.survey.floor.bytes[first + column] = known,
            }
            column += 1;
        }
    }

    fn read_cell(&mut self, row: usize, column: usize, symbol: &'a str) {
        let number = match self.written.get(symbol) {
            Some(&number) => number,
            None => self.first_sight(row, column, symbol),
        };
        let Survey { floor, landmarks, .. } = &mut self.survey;
        let cell = floor.cell(row, column);
        let byte = u8::try_from(number).unwrap_or(RARE);
        floor.bytes[cell as usize] = byte;
        if byte == RARE {
            floor.rare.insert(cell, number);
        }
        match (&floor.grounds[number].role, symbol.as_bytes()) {
            (Role::Start | Role::Goal | Role::Prize | Role::Key { is_prize: true } | Role::Portal, _) => {
                landmarks.push((cell, number))
            }
            (_, &[ascii]) => self.ascii[usize::from(ascii)] = byte,
            _ => {}
        }
    }

    fn first_sight(&mut self, row: usize, column: usize, written: &'a str) -> usize {
        let symbol = self.drawing.symbol(written);
        let number = match self.survey.drawn.get(&symbol) {
            Some(&number) => number,
            None => self.add_ground(row, column, &symbol),
        };
        self.survey.drawn.insert(symbol, number);
        self.written.insert(written, number);
        number
    }

    /// Returns the number of a new symbol's ground. One with no role is noted, and passes as open.
    fn add_ground(&mut self, row: usize, column: usize, symbol: &str) -> usize {
        match self.legend.ground(symbol) {
            Some(ground) if ground.role == Role::Wall => WALL.into(),
            Some(ground) if ground.role == Role::Open => OPEN.into(),
            Some(ground) => {
                self.survey.floor.grounds.push(ground);
                self.survey.floor.grounds.len() - 1
            }
            None => {
                let is_number = |symbol: &str| self.drawing.is_number(symbol);
                let unknown = &mut self.survey.unknown;
                let is_noted = is_number(symbol) && unknown.iter().any(|(other, _)| is_number(other));
                if !is_noted && unknown.len() < Diagnostics::MOST {
                    unknown.push((symbol.into(), (row, column)));
                }
                OPEN.into()
            }
        }
    }

    /// Editors strip trailing spaces, so where the floor is the space they are put back.
    fn fill_short_rows(&mut self) {
        let drawing = self.drawing;
        if !self.floor_is_space() && !drawing.blanks_fill_short_rows() {
            self.survey.is_ragged = true;
            return;
        }
        for row in drawing.short_rows() {
            for column in drawing.widths[row]..drawing.width {
                self.read_cell(row, column, " ");
            }
        }
    }

    fn floor_is_space(&self) -> bool {
        let drawn = &self.survey.drawn;
        let has_floor = |symbol: &str| drawn.get(symbol) == Some(&OPEN.into());
        let is_digits = drawn.keys().any(|symbol| is_number(symbol))
            && !["#", "█", "⬛", " "].iter().any(|symbol| drawn.contains_key(*symbol));
        matches!(self.drawing.shape, Shape::Blocks | Shape::Spaced)
            && !has_floor(".")
            && !has_floor("⬜")
            && !is_digits
    }
}
