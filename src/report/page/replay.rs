//! Solutions, step by step, as far as a page has room for them.

use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Value as Json, json};

use super::layer::Layer;
use super::scene::cell_number;
use crate::analysis::{Solution, Step};
use crate::diagnostic::words::grouped;
use crate::kinds::{Model, Scenery};
use crate::report::text::{from_start, has_costs, measure};
use crate::search::{Cost, Meter};
use crate::view::{Square, Tile, View, Walker, variables_json};

/// For all solutions together.
const MOST_STEPS: usize = 10_000;
const MOST_STEPS_ON_A_BOARD: usize = 300_000;
const MOST_BYTES: usize = 32 << 20;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Replay {
    summary: String,
    is_cut: bool,
    /// Only where there are several, since the page has the first.
    #[serde(skip_serializing_if = "Option::is_none")]
    start: Option<Json>,
    steps: Vec<Box<RawValue>>,
}

pub fn replays(writer: &Steps, solutions: &[Solution], meter: &Meter) -> Vec<Replay> {
    let model = writer.model;
    let is_on_board = matches!(model.view(model.start()), View::Walker(_));
    let mut steps_left = if is_on_board { MOST_STEPS_ON_A_BOARD } else { MOST_STEPS };
    let mut bytes = 0;
    let mut replays = vec![];
    for solution in solutions {
        let mut steps = vec![];
        let mut total = Cost::ZERO;
        for step in meter.while_allowed(solution.moves(model).take(steps_left)) {
            total = total.saturating_add(step.cost);
            let written = to_raw_value(&writer.step(&step, total)).expect("it is plain data");
            bytes += written.get().len();
            steps.push(written);
            if bytes > MOST_BYTES {
                break;
            }
        }
        steps_left -= steps.len();
        let is_cut = steps.len() < solution.steps();
        replays.push(Replay {
            summary: summary(model, solution, steps.len()),
            is_cut,
            start: (model.starts().len() > 1).then(|| writer.start(solution.path.get(0))),
            steps,
        });
        if steps_left == 0 || bytes > MOST_BYTES || meter.stop().is_some() {
            break;
        }
    }
    replays
}

fn summary(model: &dyn Model, solution: &Solution, shown: usize) -> String {
    let mut summary = measure(model, solution.figures()) + &from_start(model, &solution.path);
    if solution.proof.is_optimal {
        summary += ", optimal";
    }
    if shown < solution.steps() {
        summary += &format!(" (the first {} are shown)", grouped(shown));
    }
    summary
}

/// Writes a puzzle's states and steps as the script takes them.
pub struct Steps<'a> {
    model: &'a dyn Model,
    /// Where states are shown as pieces.
    scenery: Option<Scenery<'a>>,
    shows_costs: bool,
}

impl<'a> Steps<'a> {
    pub fn of(model: &'a dyn Model) -> Self {
        let has_pieces = matches!(model.view(model.start()), View::Grid(_) | View::Variables(_));
        Self { model, scenery: has_pieces.then(|| model.scenery()).flatten(), shows_costs: has_costs(model) }
    }

    pub fn start(&self, start: &[u64]) -> Json {
        match &self.scenery {
            Some(scenery) => json!({"state": {}, "layer": Layer::of_start(self.model, scenery, start)}),
            None => json!({"state": self.model.view(start).to_json()}),
        }
    }

    pub fn step(&self, step: &Step, total: Cost) -> Json {
        let model = self.model;
        let mut json = match (&self.scenery, model.view(step.after)) {
            (Some(scenery), _) => json!({"state": {}, "layer": Layer::after(model, scenery, step)}),
            (_, View::Walker(walker)) => walk_json(&walker, step),
            (_, other) => json!({"state": other.to_json()}),
        };
        if step.name.destination.is_some()
            && let (View::Banks(before), View::Banks(after)) =
                (model.view(step.before), model.view(step.after))
        {
            json["load"] = before.load_to(&after).map(|party| (party.name, party.amount)).collect();
        }
        // As text, since the script's numbers would round them.
        if self.shows_costs {
            json["cost"] = step.cost.to_string().into();
            json["total"] = total.to_string().into();
        }
        json["move"] = step.name.shown().into();
        json
    }
}

/// It names only the prizes that this step passes over. To list all that is held at every step would take quadratic room.
fn walk_json(walker: &Walker, step: &Step) -> Json {
    let board = walker.board;
    let entered = board.track(step.before, step.after).entered;
    let mut json = json!({"state": {"at": walker.at}});
    if let Some(keys) = &walker.keys {
        json["state"]["keys"] = json!(keys);
    }
    if let Some(variables) = &walker.variables {
        json["state"]["vars"] = variables_json(variables);
    }
    if let Some(&portal) = entered.last().filter(|&&last| last != walker.at) {
        json["portal"] = cell_number(board, portal).into();
    }
    let is_prize =
        |at: &Square| matches!(board.tile(*at), Tile::Prize { .. } | Tile::Key { is_prize: true, .. });
    let collects: Vec<usize> =
        entered.into_iter().filter(is_prize).map(|at| cell_number(board, at)).collect();
    if !collects.is_empty() {
        json["collects"] = collects.into();
    }
    json
}
