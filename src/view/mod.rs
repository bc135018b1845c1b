//! A state as something to draw. Text, pictures, the page and play draw these, and know no kind of puzzle.

mod banks;
mod board;
mod canvas;
mod move_name;
mod network;
mod pieces;
mod snapshot;

pub use banks::{Banks, Figure, Party};
pub use board::{Board, Overlay, Tile, Track, Walker};
pub use canvas::{Canvas, GridState, Stroke};
pub use move_name::{Aim, MoveName};
pub use network::{Network, Place, Road};
pub use pieces::{Form, Gesture, Panel, Piece, Spot, Way, origins};
pub use snapshot::{Mark, Snapshot};

use std::fmt;

use itertools::Itertools;
use serde_json::{Value as Json, json};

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
            Self::Walker(walker) => walker.variables.clone().unwrap_or_default(),
            Self::Place(_) => vec![],
        }
    }

    /// Of a maze, however it is drawn.
    pub fn walker(&self) -> Option<&Walker<'a>> {
        match self {
            Self::Walker(walker) => Some(walker),
            Self::Grid(state) => state.walker.as_ref(),
            _ => None,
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
            Self::Walker(walker) => walker_json(walker),
            Self::Variables(variables) => json!({"vars": variables_json(variables)}),
            Self::Grid(state) => {
                let of_variables = || json!({"vars": variables_json(&state.data())});
                let mut json = state.walker.as_ref().map_or_else(of_variables, walker_json);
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

fn walker_json(walker: &Walker) -> Json {
    let mut json = json!({"at": walker.at});
    if let Some(keys) = &walker.keys {
        json["keys"] = json!(keys);
    }
    if walker.prizes > 0 {
        json["collected"] = json!(walker.collected);
    }
    if let Some(variables) = &walker.variables {
        json["vars"] = variables_json(variables);
    }
    json
}

pub fn variables_json(variables: &[NamedDatum]) -> Json {
    variables.iter().map(|variable| (variable.name, json!(variable.datum))).collect()
}

/// On one line.
impl fmt::Display for View<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Banks(banks) => banks.fmt(out),
            Self::Walker(walker) | Self::Grid(GridState { walker: Some(walker), .. }) => walker.fmt(out),
            Self::Variables(variables) => variables.iter().format(", ").fmt(out),
            Self::Grid(state) => state.data().iter().format(", ").fmt(out),
            Self::Place(place) => out.write_str(place.name()),
        }
    }
}
