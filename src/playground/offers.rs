//! The moves that a player can pick, each with where to point to make it.

use std::time::Duration;

use itertools::Itertools;
use serde::Serialize;

use crate::drawing::Point;
use crate::kinds::Attempt;
use crate::play::{Game, MOST_MOVES};
use crate::view::{Aim, MoveName, NamedDatum, Snapshot, Square, View};

const TIME_FOR_CELLS: Duration = Duration::from_millis(300);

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
    /// The cell that it names. Where there is no board, a cell is a variable's number and a value's place in it.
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
    let pointing = meter.limits.within(TIME_FOR_CELLS);
    let offer = |Attempt { name, result }: Attempt| {
        // Every move is offered, even once there is no time left to see what it changes.
        let cells = match &result {
            Ok(next) if pointing.check().is_ok() => cells(game, &view, &next.state),
            _ => vec![],
        };
        Offer {
            label: name.shown(),
            is_allowed: result.is_ok(),
            is_idle: result.is_err_and(|refusal| !refusal.applies()),
            direction: if let View::Place(_) = view { None } else { direction(&name) },
            aim: aim(&name, &view, &cells),
            cells,
        }
    };
    attempts.into_iter().map(|attempt| offer(game.in_this_game(attempt))).collect()
}

fn direction(name: &MoveName) -> Option<&'static str> {
    let way = match name.aim {
        Some(Aim::Towards(way)) => way,
        _ => Point::named(&name.action)?,
    };
    way.name().filter(|_| way.distance(Point::STAY) == 1)
}

fn aim(name: &MoveName, view: &View, changed: &[Square]) -> Option<Square> {
    match (view, name.aim) {
        (View::Grid(state), Some(Aim::At(cell))) => cell.within(state.canvas.grid.dimensions()),
        // `press(2, 3)` names `lit[2, 3]`.
        (View::Variables(variables), _) if !changed.is_empty() => {
            let elements = variables.iter().map(|variable| variable.datum.elements()).collect_vec();
            changed.iter().copied().find(|&(variable, place)| {
                let (indices, _) = &elements[variable][place];
                name.action.ends_with(&format!("({})", indices.join(", ")))
            })
        }
        _ => None,
    }
}

fn cells(game: &Game, now: &View, next: &[u64]) -> Vec<Square> {
    match (now, game.model().view(next)) {
        (View::Walker(_), View::Walker(walker)) => walker.board.track(&game.now().state, next).entered,
        (View::Grid(before), View::Grid(after)) => changed_cells(&before.picture(), &after.picture()),
        (View::Variables(before), View::Variables(after)) => changed_values(before, &after),
        _ => vec![],
    }
}

fn changed_cells(before: &Snapshot, after: &Snapshot) -> Vec<Square> {
    let marked = before.marks.keys().chain(after.marks.keys()).copied().unique();
    marked.filter(|&at| before.text(at) != after.text(at)).collect()
}

fn changed_values(before: &[NamedDatum], after: &[NamedDatum]) -> Vec<Square> {
    let mut changed = vec![];
    for (variable, (old, new)) in before.iter().zip(after).enumerate() {
        let pairs = old.datum.elements().into_iter().zip(new.datum.elements());
        let places = pairs.positions(|((_, old), (_, new))| old.to_string() != new.to_string());
        changed.extend(places.map(|place| (variable, place)));
    }
    changed
}
