//! `invent`.

use serde_json::{Value as Json, json};

use super::with_stop;
use crate::analysis::invent::{Inventions, Start};
use crate::kinds::Model;

pub fn inventions(model: &dyn Model, Inventions { histogram, starts, stop }: &Inventions) -> Json {
    let start = |start: &Start| {
        json!({
            "state": model.view(&start.state).to_json(),
            "steps": start.figures.steps,
            "cost": start.figures.cost,
            "optimal_solutions": start.optimal_solutions.as_ref().map(ToString::to_string),
        })
    };
    let document = json!({
        "status": if stop.is_some() { "stopped" } else { "done" },
        "hardest": histogram.last().map(|(cost, _)| cost),
        "histogram": histogram.iter().map(|(cost, starts)| json!({"cost": cost, "starts": starts})).collect::<Json>(),
        "starts": starts.iter().map(start).collect::<Json>(),
    });
    with_stop(document, *stop)
}
