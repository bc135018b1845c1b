//! `compare`.

use serde_json::{Value as Json, json};

use super::{stats, with_stop};
use crate::analysis::compare::{Audit, Comparison, Trial};
use crate::analysis::heuristics::Overestimate;
use crate::kinds::Puzzle;
use crate::search::Meter;

pub fn comparison(puzzle: &Puzzle, comparison: &Comparison, meter: &Meter) -> Json {
    let row = |trial: &Trial| {
        let figures = trial.answer.ok().flatten();
        let status = match trial.answer {
            Ok(Some(_)) => "solved",
            Ok(None) => "unsolvable",
            Err(_) => "stopped",
        };
        let mut row = json!({
            "strategy": trial.plan.name(),
            "status": status,
            "steps": figures.map(|figures| figures.steps),
            "cost": figures.map(|figures| figures.cost),
            "optimal": figures.is_some_and(|figures| comparison.best_cost == Some(figures.cost)),
            "stats": stats(trial.stats),
        });
        if let Some((order, _)) = &trial.order {
            let states = meter.while_allowed(order.states.iter());
            row["order"] = states.map(|state| puzzle.model.view(state).to_json()).collect();
            if !order.rounds.is_empty() {
                row["rounds"] = order.rounds.iter().map(|&(_, length)| length).collect();
            }
            if order.is_cut || meter.stop().is_some() {
                row["cut"] = true.into();
            }
        }
        with_stop(row, trial.answer.err())
    };
    let heuristic = comparison.heuristic.as_ref().map(|audit| match audit {
        Audit::NeverOverestimates => json!({"admissible": true}),
        Audit::Unfinished => json!({"admissible": null}),
        Audit::Overestimates(Overestimate { state, estimate, true_cost }) => json!({
            "admissible": false,
            "state": puzzle.model.view(state).to_json(),
            "estimate": estimate,
            "true_cost": true_cost,
        }),
    });
    let document = json!({
        "status": if comparison.stop.is_some() { "stopped" } else { "done" },
        "rows": comparison.rows.iter().map(row).collect::<Json>(),
        "heuristic": heuristic,
    });
    with_stop(document, comparison.stop)
}
