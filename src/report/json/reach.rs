//! `reach`.

use serde_json::{Value as Json, json};

use super::blank;
use crate::analysis::reach::Reach;
use crate::kinds::Model;

pub fn reach(model: &dyn Model, reach: &Reach) -> Json {
    let mut document = blank::reach();
    // After a stop, the last cost may have more states.
    let settled = reach.histogram.len().saturating_sub(reach.stop.is_some().into());
    document["histogram"] = reach.histogram[..settled]
        .iter()
        .map(|(cost, states)| json!({"cost": cost, "states": states}))
        .collect();
    if let Some(stop) = reach.stop {
        return blank::stopped(document, stop);
    }
    document["states"] = reach.states().to_string().into();
    document["farthest"] = json!(reach.greatest_cost());
    document["farthest_state"] = model.view(&reach.farthest).to_json();
    document
}
