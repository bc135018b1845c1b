//! What one state adds to a scene: its pieces, and where each came from.

use serde::Serialize;

use crate::analysis::Step;
use crate::kinds::{Model, Scenery};
use crate::report::text::remarks;
use crate::view::{Piece, Spot, View};

#[derive(Serialize)]
pub struct Layer {
    pieces: Vec<Placed>,
    remarks: Vec<String>,
}

/// Its spot, its text, its level, its body, and its place in the layer before.
#[derive(Serialize)]
pub struct Placed(Spot, String, usize, Option<usize>, Option<usize>);

impl Placed {
    pub fn new(Piece { spot, level, text, body }: Piece, origin: Option<usize>) -> Self {
        Self(spot, text, level, body, origin)
    }

    pub fn all(pieces: Vec<Piece>) -> Vec<Self> {
        pieces.into_iter().map(|piece| Self::new(piece, None)).collect()
    }
}

impl Layer {
    pub fn of_start(model: &dyn Model, scenery: &Scenery, start: &[u64]) -> Self {
        Self { pieces: Placed::all(scenery.pieces(start)), remarks: undrawn(model, start) }
    }

    pub fn after(model: &dyn Model, scenery: &Scenery, step: &Step) -> Self {
        let pieces = scenery.pieces(step.after);
        let origins = scenery.origins(&step.name, &scenery.pieces(step.before), &pieces);
        let pieces = pieces.into_iter().zip(origins).map(|(piece, origin)| Placed::new(piece, origin));
        Self { pieces: pieces.collect(), remarks: undrawn(model, step.after) }
    }
}

fn undrawn(model: &dyn Model, state: &[u64]) -> Vec<String> {
    if let View::Grid(state) = model.view(state) { remarks(&state, &state.picture()) } else { vec![] }
}
