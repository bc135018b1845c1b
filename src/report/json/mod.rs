//! Results as JSON. Fields may be added here, but never changed or removed.

mod run;
mod stream;

pub use run::JsonRun;

use serde_json::{Value as Json, json};

use crate::analysis::Verdict;
use crate::analysis::compare::{Audit, Comparison, Row};
use crate::analysis::expectations::{Check, Finding};
use crate::analysis::sweep::{Answer, Sweep};
use crate::analysis::verify::{Judgement, Ruling};
use crate::diagnostic::{Diagnostic, Sources};
use crate::kinds::{Invalid, Puzzle, Refusal};
use crate::limits::Stop;
use crate::search::Stats;

pub fn diagnostics(list: &[Diagnostic], sources: &Sources) -> Vec<Json> {
    let one = |diagnostic: &Diagnostic| {
        let (file, line, column) = sources.locate(diagnostic);
        json!({
            "severity": if diagnostic.is_error() { "error" } else { "warning" },
            "code": diagnostic.code.name(),
            "message": diagnostic.short_message(),
            "label": diagnostic.label.as_ref().map(|label| &label.text),
            "help": diagnostic.short_help(),
            "file": file,
            "line": line,
            "column": column,
        })
    };
    list.iter().map(one).collect()
}

pub fn errors(invalid: &Invalid) -> Vec<Json> {
    diagnostics(&invalid.diagnostics, &invalid.sources)
}

pub fn stop_reason(stop: Stop) -> &'static str {
    match stop {
        Stop::States => "states",
        Stop::Memory => "memory",
        Stop::Time => "time",
        Stop::Interrupted => "interrupted",
    }
}

fn stats(stats: Stats) -> Json {
    json!({"generated": stats.generated, "expanded": stats.expanded, "peak_frontier": stats.peak_frontier, "seconds": stats.time.as_secs_f64()})
}

fn refusal(text: &str, refusal: &Refusal, sources: &Sources) -> Json {
    json!({"move": text, "line": refusal.statement.map(|span| sources.line(span)), "reason": refusal.describe(sources)})
}

/// The fields of `more`, added to `object`.
pub fn joined(mut object: Json, more: Json) -> Json {
    if let (Json::Object(fields), Json::Object(more)) = (&mut object, more) {
        fields.extend(more);
    }
    object
}

pub fn judgement(puzzle: &Puzzle, judgement: &Judgement) -> Json {
    let (status, more) = match &judgement.ruling {
        Ruling::Valid(Ok(best)) => ("valid", json!({"least_cost": best.cost})),
        Ruling::Valid(Err(stop)) => ("valid", json!({"stopped_by": stop_reason(*stop)})),
        Ruling::Unfinished => ("unfinished", json!({})),
        Ruling::Illegal { text, refusal: why, .. } => (
            "illegal",
            json!({"failed_at": judgement.steps() + 1, "refused": refusal(text, why, &puzzle.sources)}),
        ),
    };
    let state = puzzle.model.rules().state_json(judgement.last_state());
    joined(
        json!({"status": status, "steps": judgement.steps(), "cost": judgement.cost, "optimal": judgement.is_optimal(), "failed_at": null, "state": state}),
        more,
    )
}

pub fn comparison(puzzle: &Puzzle, comparison: &Comparison) -> Json {
    let row = |Row { strategy, result, stats: work }: &Row| {
        let answer = match result {
            Ok(Verdict::Solved(found)) => {
                json!({"status": "solved", "steps": found.steps(), "cost": found.cost, "optimal": comparison.least_cost == Some(found.cost)})
            }
            Ok(Verdict::Unsolvable) => json!({"status": "unsolvable"}),
            Err(stop) => json!({"status": "stopped", "stopped_by": stop_reason(*stop)}),
        };
        joined(
            json!({"strategy": strategy.name(), "status": null, "steps": null, "cost": null, "optimal": false, "stats": stats(*work)}),
            answer,
        )
    };
    let heuristic = comparison.heuristic.as_ref().map(|audit| match audit {
        Audit::NeverOverestimates => json!({"admissible": true}),
        Audit::Unfinished => json!({"admissible": null}),
        Audit::Overestimates { state, estimate, actual } => {
            json!({"admissible": false, "state": puzzle.model.rules().state_json(state), "estimate": estimate, "true_cost": actual})
        }
    });
    let status = if comparison.rows.iter().any(|row| row.result.is_ok()) { "done" } else { "stopped" };
    json!({"status": status, "rows": comparison.rows.iter().map(row).collect::<Json>(), "heuristic": heuristic})
}

pub fn sweep(status: &str, sweep: &Sweep) -> Json {
    let row = |(values, answer): &(Vec<String>, Answer)| {
        let set: Json = sweep
            .axes
            .iter()
            .zip(values)
            .map(|(axis, value)| {
                (axis.name.clone(), serde_json::from_str(value).unwrap_or_else(|_| json!(value)))
            })
            .collect();
        let answer = match answer {
            Answer::Solved { steps, cost } => json!({"status": "solved", "steps": steps, "cost": cost}),
            Answer::Unsolvable => json!({"status": "unsolvable"}),
            Answer::Stopped(stop) => json!({"status": "stopped", "stopped_by": stop_reason(*stop)}),
            Answer::Invalid(invalid) => json!({"status": "invalid", "diagnostics": errors(invalid)}),
        };
        joined(json!({"set": set, "status": null, "steps": null, "cost": null}), answer)
    };
    json!({"status": status, "parameters": sweep.axes.iter().map(|axis| &axis.name[..]).collect::<Json>(), "rows": sweep.answers.iter().map(row).collect::<Json>()})
}

pub fn tested_file(name: &str, checked: &Result<Vec<Check>, Invalid>) -> Json {
    let check = |Check { line, text, finding }: &Check| {
        let (status, actual) = match finding {
            Finding::Holds => ("passed", None),
            Finding::Fails(actual) => ("failed", Some(actual)),
            Finding::Stopped(_) => ("stopped", None),
            Finding::Invalid(_) => ("error", None),
        };
        json!({"line": line, "text": text, "status": status, "actual": actual})
    };
    json!({"file": name, "valid": checked.is_ok(), "checks": checked.iter().flatten().map(check).collect::<Json>()})
}
