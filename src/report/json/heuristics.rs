//! `heuristics`.

use serde_json::{Value as Json, json};

use super::with_stop;
use crate::analysis::heuristics::{Appraisal, Appraised, Assessment, Overestimate, Violation};
use crate::kinds::Model;

pub fn assessment(model: &dyn Model, assessment: &Assessment) -> Json {
    let node = |Appraised { state, true_cost, estimates }: &Appraised| json!({"state": model.view(state).to_json(), "true_cost": true_cost, "estimates": estimates});
    let document = json!({
        "nodes": assessment.nodes.iter().map(node).collect::<Json>(),
        "status": if assessment.stop.is_some() { "stopped" } else { "done" },
        "heuristics": assessment.heuristics.iter().map(|one| appraisal(model, one)).collect::<Json>(),
    });
    with_stop(document, assessment.stop)
}

fn appraisal(model: &dyn Model, Appraisal { name, effort, findings }: &Appraisal) -> Json {
    let effort = effort.as_ref();
    let findings = findings.as_ref();
    let overestimate = findings.and_then(|findings| findings.overestimate.as_ref());
    let violation = findings.and_then(|findings| findings.violation.as_ref());
    let negative = findings.and_then(|findings| findings.negative.as_ref());
    json!({
        "name": name,
        "admissible": findings.map(|findings| findings.overestimate.is_none()),
        "consistent": findings.map(|findings| findings.violation.is_none()),
        "expanded": effort.map(|effort| effort.expanded),
        "branching": effort.and_then(|effort| effort.branching),
        "dominates": findings.map_or(&[][..], |findings| &findings.dominates),
        "overestimate": overestimate.map(|Overestimate { state, estimate, true_cost }| {
            json!({"state": model.view(state).to_json(), "estimate": estimate, "true_cost": true_cost})
        }),
        "violation": violation.map(|found| violation_json(model, found)),
        "negative": negative.map(|(state, estimate)| {
            json!({"state": model.view(state).to_json(), "estimate": estimate})
        }),
    })
}

fn violation_json(model: &dyn Model, Violation { state, estimate, fall }: &Violation) -> Json {
    json!({
        "state": model.view(state).to_json(),
        "move": fall.as_ref().map(|fall| fall.name.to_string()),
        "cost": fall.as_ref().map(|fall| fall.cost),
        "estimate": estimate,
        "next_estimate": fall.as_ref().map(|fall| fall.next_estimate),
    })
}
