//! A state as pieces on spots, which is how a page shows it and a player takes hold of it.

use std::collections::{HashMap, VecDeque};

use serde::Serialize;

use crate::drawing::Point;

/// A cell, counted along the rows; or a place in a panel, counted through all the panels.
pub type Spot = usize;

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Piece {
    pub spot: Spot,
    /// In a pile, from 0 at the bottom.
    pub level: usize,
    pub text: String,
    /// The cells of one body are joined, and move together.
    pub body: Option<usize>,
}

impl Piece {
    pub fn on(spot: Spot, text: String) -> Self {
        Self { spot, level: 0, text, body: None }
    }
}

/// The spots of one variable.
#[derive(Debug, Serialize)]
pub struct Panel {
    pub name: String,
    pub form: Form,
    pub first: Spot,
    /// So many of its spots stand in a row.
    pub columns: usize,
    /// These two are by spot: what it is called, and the most that it holds.
    pub labels: Vec<String>,
    pub capacities: Vec<i64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Form {
    /// Piles of numbers that all differ.
    Pegs,
    /// Any other piles.
    Tubes,
    /// Amounts.
    Jugs,
    /// Sizes that change places.
    Bars,
    /// A board with a row for each item of a stack, and a column for each value.
    Choices,
    Lights,
    Tiles,
    /// It is too large to show, and has no spots.
    Hidden,
}

/// How a move is made by hand.
#[derive(Clone, Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Gesture {
    /// Any one of them makes it. With none, it needs a button.
    pub ways: Vec<Way>,
    /// The way that the piece is seen to go, if that is straight.
    pub heading: Option<&'static str>,
    /// The move names a direction and no distance, so a swipe of any length means it.
    pub is_directed: bool,
    /// "Slide 5 left".
    pub label: String,
}

/// To take hold of a piece and put it down. A press has only the spot that it takes hold of.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Way {
    pub from: Vec<Spot>,
    /// Where each of those cells ends up, if the piece keeps its shape.
    pub to: Vec<Spot>,
    /// Where to tap to put it down.
    pub landing: Vec<Spot>,
}

impl Way {
    pub fn press(spot: Spot) -> Self {
        Self { from: vec![spot], ..Self::default() }
    }

    pub fn carry(from: Spot, to: Spot) -> Self {
        Self { from: vec![from], to: vec![to], landing: vec![to] }
    }

    /// Of a piece of several cells, on a grid so wide. It is put down by its leading edge.
    pub fn of_body(from: Vec<Spot>, to: Vec<Spot>, width: usize) -> Self {
        let mut way =
            Self { landing: to.iter().copied().filter(|cell| !from.contains(cell)).collect(), from, to };
        let shift = way.shift(width);
        let advance = |cell: Spot| {
            i64::from(shift.row) * (cell / width) as i64 + i64::from(shift.column) * (cell % width) as i64
        };
        let keeps_shape = way.from.len() == way.to.len()
            && way.from.iter().zip(&way.to).all(|(from, to)| from + way.to[0] == to + way.from[0]);
        if keeps_shape {
            let front = way.landing.iter().map(|&cell| advance(cell)).max();
            way.landing.retain(|&cell| Some(advance(cell)) == front);
        } else {
            way.to.clear();
        }
        way
    }

    /// From its first cell to that cell's end, or else to where it lands.
    pub fn shift(&self, width: usize) -> Point {
        let Some(&to) = self.to.first().or(self.landing.first()) else { return Point::STAY };
        let [from, to] = [self.from[0], to].map(|cell| Point::at((cell / width, cell % width)));
        Point { row: to.row - from.row, column: to.column - from.column }
    }

    pub fn heading(&self, width: usize) -> Option<&'static str> {
        let Point { row, column } = self.shift(width);
        Point { row: row.signum(), column: column.signum() }.name().filter(|_| (row == 0) != (column == 0))
    }
}

/// For each piece of `after`, the one of `before` that it was. Both are sorted. A body moves as one. Of other pieces that are
/// alike, those that left are paired with those that came, first any that left a spot which the move `names`.
pub fn origins(before: &[Piece], after: &[Piece], names: &[Spot]) -> Vec<Option<usize>> {
    let mut origins = vec![None; after.len()];
    let mut is_taken = vec![false; before.len()];
    for (number, piece) in after.iter().enumerate().filter(|(_, piece)| piece.body.is_none()) {
        if let Ok(same) = before.binary_search(piece) {
            (origins[number], is_taken[same]) = (Some(same), true);
        }
    }
    let mut left: HashMap<_, VecDeque<usize>> = HashMap::new();
    for (number, piece) in before.iter().enumerate().filter(|&(number, _)| !is_taken[number]) {
        let alike = left.entry((&piece.text, piece.body)).or_default();
        if piece.body.is_none() && names.first() == Some(&piece.spot) {
            alike.push_front(number);
        } else {
            alike.push_back(number);
        }
    }
    for (origin, piece) in origins.iter_mut().zip(after).filter(|(origin, _)| origin.is_none()) {
        *origin = left.get_mut(&(&piece.text, piece.body)).and_then(VecDeque::pop_front);
    }
    origins
}
