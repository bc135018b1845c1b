//! `invent`.

use serde_json::{Value as Json, json};

use super::with_stop;
use crate::analysis::invent::{Inventions, Start};
use crate::kinds::Model;
use crate::search::Meter;

pub fn inventions(
    model: &dyn Model,
    Inventions { histogram, starts, stop }: &Inventions,
    meter: &Meter,
) -> Json {
    let start = |start: &Start| {
        json!({
            "state": model.view(&start.state).to_json(),
            "steps": start.figures.steps,
            "cost": start.figures.cost,
            "optimal_solutions": start.optimal_solutions.as_ref().map(ToString::to_string),
        })
    };
    let starts: Json = meter.while_allowed(starts.iter()).map(start).collect();
    let stop = stop.or(meter.stop());
    let mut document = json!({
        "status": if stop.is_some() { "stopped" } else { "done" },
        "hardest": histogram.last().map(|(cost, _)| cost),
        "histogram": histogram.iter().map(|(cost, starts)| json!({"cost": cost, "starts": starts})).collect::<Json>(),
    });
    document["starts"] = starts;
    with_stop(document, stop)
}
