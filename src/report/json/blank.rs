//! Each command's document with nothing in it yet, which is also what it prints if it is stopped early.

use serde_json::{Value as Json, json};

use super::{stats, with_stop};
use crate::limits::Stop;
use crate::report::RunOptions;
use crate::search::Stats;

pub fn stopped(mut document: Json, stop: Stop) -> Json {
    document["status"] = "stopped".into();
    document["complete"] = false.into();
    with_stop(document, Some(stop))
}

pub fn run(options: RunOptions) -> Json {
    let mut document =
        json!({"strategy": options.plan.name(), "solutions": [], "stats": stats(Stats::default())});
    if options.trace {
        document["trace"] = json!([]);
    }
    if options.order {
        document["order"] = json!([]);
    }
    document
}

pub fn heuristics() -> Json {
    json!({"heuristics": [], "nodes": []})
}

pub fn count() -> Json {
    json!({"status": "done", "states": null, "solutions": null, "optimal_solutions": null})
}

pub fn verify() -> Json {
    json!({"status": null, "steps": null, "cost": null, "optimal": false, "failed_at": null, "state": null})
}

pub fn marks() -> Json {
    json!({"answers": []})
}

pub fn check() -> Json {
    json!({"status": null, "diagnostics": []})
}

pub fn test() -> Json {
    json!({"passed": 0, "failed": 0, "unknown": 0, "files": [], "diagnostics": []})
}

pub fn compare() -> Json {
    json!({"rows": [], "heuristic": null})
}

pub fn sweep() -> Json {
    json!({"parameters": [], "rows": []})
}

pub fn invent() -> Json {
    json!({"hardest": null, "histogram": [], "starts": []})
}

pub fn reach() -> Json {
    json!({"status": "done", "states": null, "farthest": null, "farthest_state": null, "histogram": []})
}
