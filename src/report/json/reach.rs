//! `reach`. Its lists are streamed, so the status comes after them.

use std::io::{self, Write};

use serde_json::json;

use super::blank;
use super::stream::Stream;
use crate::analysis::reach::Reach;
use crate::kinds::Model;
use crate::search::Meter;

pub fn reach(out: &mut dyn Write, model: &dyn Model, reach: &Reach, meter: &Meter) -> io::Result<()> {
    let mut stream = Stream::begin(out)?;
    // After a stop, the last cost may have more states.
    let settled = &reach.histogram[..reach.histogram.len().saturating_sub(reach.stop.is_some().into())];
    stream.list("histogram", settled.iter().map(|(cost, states)| json!({"cost": cost, "states": states})))?;
    if reach.listed.is_some() {
        let distances = meter.while_allowed(reach.distances());
        stream.list(
            "distances",
            distances.map(|(state, cost)| json!({"state": model.view(state).to_json(), "cost": cost})),
        )?;
    }
    stream.fields(match reach.stop.or(meter.stop()) {
        Some(stop) => blank::stopped(json!({"states": null, "farthest": null, "farthest_state": null}), stop),
        None => json!({
            "status": "done",
            "states": reach.states().to_string(),
            "farthest": reach.greatest_cost(),
            "farthest_state": model.view(&reach.farthest).to_json(),
        }),
    })?;
    stream.end()
}
