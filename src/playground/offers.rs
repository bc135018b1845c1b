//! The moves that a player can pick, each with where to point to make it.

use itertools::Itertools;
use serde::Serialize;

use crate::drawing::Point;
use crate::kinds::Attempt;
use crate::play::{Game, MOST_MOVES};
use crate::view::{Aim, MoveName, Snapshot, Square, View};

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Offer {
    /// It can be typed.
    label: String,
    is_allowed: bool,
    /// There is no such move here, so trying it teaches nothing of the rules.
    is_idle: bool,
    /// The name of the arrow key that makes it.
    direction: Option<&'static str>,
    /// The cell that it names.
    aim: Option<Square>,
    /// The cells that it enters or changes.
    cells: Vec<Square>,
}

/// A boat's load is put together instead.
pub fn offers(game: &Game) -> Vec<Offer> {
    let model = game.model();
    let view = game.view();
    if let View::Banks(_) = view {
        return vec![];
    }
    let meter = game.meter();
    let Ok(attempts) = model.attempts(&game.now().state, MOST_MOVES, &meter) else {
        // Some move faults here, and only trying them tells which.
        let untried = |label: &str| Offer { label: label.into(), is_allowed: true, ..Offer::default() };
        return model.move_menu(MOST_MOVES).into_iter().map(untried).collect();
    };
    let offer = |Attempt { name, result }: Attempt| Offer {
        label: name.shown(),
        is_allowed: result.is_ok(),
        is_idle: result.as_ref().is_err_and(|refusal| !refusal.applies()),
        direction: if let View::Place(_) = view { None } else { direction(&name) },
        aim: match (name.aim, &view) {
            (Some(Aim::At(cell)), View::Grid(state)) => cell.within(state.canvas.grid.dimensions()),
            _ => None,
        },
        cells: result.map_or(vec![], |next| cells(game, &view, &next.state)),
    };
    meter.while_allowed(attempts.into_iter()).map(offer).collect()
}

fn direction(name: &MoveName) -> Option<&'static str> {
    let way = match name.aim {
        Some(Aim::Towards(way)) => way,
        _ => Point::named(&name.action)?,
    };
    way.name().filter(|_| way.distance(Point::STAY) == 1)
}

fn cells(game: &Game, now: &View, next: &[u64]) -> Vec<Square> {
    match (now, game.model().view(next)) {
        (View::Walker(_), View::Walker(walker)) => walker.board.track(&game.now().state, next).entered,
        (View::Grid(before), View::Grid(after)) => changes(&before.picture(), &after.picture()),
        _ => vec![],
    }
}

fn changes(before: &Snapshot, after: &Snapshot) -> Vec<Square> {
    let marked = before.marks.keys().chain(after.marks.keys()).copied().unique();
    marked.filter(|&at| before.text(at) != after.text(at)).collect()
}
