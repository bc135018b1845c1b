//! A state as something to draw. Text, pictures, the page and play draw these, and know no kind of puzzle.

mod banks;
mod board;
mod canvas;
mod network;
mod snapshot;

pub use banks::{Banks, Figure, Party};
pub use board::{Board, Marks, Tile, Track, Walker};
pub use canvas::{Canvas, GridState, Stroke};
pub use network::{Network, Place, Road};
pub use snapshot::Snapshot;

use std::fmt;

use itertools::Itertools;
use serde_json::{Value as Json, json};

use crate::drawing::Point;
pub use crate::drawing::Square;
pub use crate::expr::{Datum, NamedDatum};

/// All of one puzzle's states have the same variant.
pub enum View<'a> {
    Banks(Banks<'a>),
    Walker(Walker<'a>),
    Variables(Vec<NamedDatum<'a>>),
    Grid(GridState<'a>),
    Place(Place<'a>),
}

impl<'a> View<'a> {
    pub fn variables(&self) -> Vec<NamedDatum<'a>> {
        match self {
            Self::Banks(Banks { variables, .. }) | Self::Variables(variables) => variables.clone(),
            Self::Grid(state) => state.data(),
            Self::Walker(_) | Self::Place(_) => vec![],
        }
    }

    /// The manual's `STATE`.
    pub fn to_json(&self) -> Json {
        match self {
            Self::Banks(banks) => {
                let parties =
                    |side| banks.parties_on(side).map(|party| (party.name, party.amount)).collect::<Json>();
                let sides: Json =
                    banks.sides.iter().enumerate().map(|(side, name)| (name, parties(side))).collect();
                let variables = variables_json(&banks.variables);
                json!({"boat": banks.sides[banks.boat], "sides": sides, "vars": variables})
            }
            Self::Walker(walker) => {
                let mut json = json!({"at": walker.at});
                if let Some(keys) = &walker.keys {
                    json["keys"] = json!(keys);
                }
                if walker.prizes > 0 {
                    json["collected"] = json!(walker.collected);
                }
                json
            }
            Self::Variables(variables) => json!({"vars": variables_json(variables)}),
            Self::Grid(state) => {
                let mut json = json!({"vars": variables_json(&state.data())});
                if state.canvas.has_draw_lines {
                    let picture = state.picture();
                    json["picture"] = json!(picture.fault.is_none().then(|| picture.rows()));
                }
                json
            }
            Self::Place(place) => json!({"node": place.name()}),
        }
    }
}

fn variables_json(variables: &[NamedDatum]) -> Json {
    variables.iter().map(|variable| (variable.name, json!(variable.datum))).collect()
}

/// On one line.
impl fmt::Display for View<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Banks(banks) => banks.fmt(out),
            Self::Walker(walker) => walker.fmt(out),
            Self::Variables(variables) => variables.iter().format(", ").fmt(out),
            Self::Grid(state) => state.data().iter().format(", ").fmt(out),
            Self::Place(place) => out.write_str(place.name()),
        }
    }
}

/// A move as it is written: `down`, `pour(1, 2)`, `farmer, goat -> right`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MoveName {
    pub action: String,
    /// The action where there is a better way to put it: `pour(from 1, to 2)`, `1 missionary`.
    pub caption: Option<String>,
    /// Where a boat goes, which a picture may leave out.
    pub destination: Option<String>,
    pub aim: Option<Aim>,
}

/// What a move's only binder points at, so that an arrow key or a finger can make the move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    Towards(Point),
    At(Point),
}

impl MoveName {
    /// The action, for the eye rather than for a program.
    pub fn label(&self) -> &str {
        self.caption.as_ref().unwrap_or(&self.action)
    }

    /// The whole move, in a form that can also be typed.
    pub fn captioned(&self) -> String {
        match &self.destination {
            Some(destination) => format!("{} -> {destination}", self.label()),
            None => self.label().into(),
        }
    }

    /// The whole move, with a real arrow.
    pub fn shown(&self) -> String {
        match &self.destination {
            Some(destination) => format!("{} → {destination}", self.label()),
            None => self.label().into(),
        }
    }
}

impl From<&str> for MoveName {
    fn from(action: &str) -> Self {
        Self { action: action.into(), caption: None, destination: None, aim: None }
    }
}

impl fmt::Display for MoveName {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match &self.destination {
            Some(destination) => write!(out, "{} -> {destination}", self.action),
            None => write!(out, "{}", self.action),
        }
    }
}
