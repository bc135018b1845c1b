//! Results as JSON. Fields may be added here, but never changed or removed.

pub mod blank;
mod compare;
mod encode;
mod heuristics;
mod invent;
mod reach;
mod run;
mod stream;
mod sweep;
mod test;
mod variants;
mod verify;

pub use compare::comparison;
pub use encode::encode;
pub use heuristics::assessment;
pub use invent::inventions;
pub use reach::reach;
pub use run::JsonRun;
pub use sweep::JsonSweep;
pub use test::JsonTest;
pub use variants::variants;
pub use verify::{JsonMarks, mark};

use serde_json::{Value as Json, json};

use crate::diagnostic::{Diagnosis, Diagnostic, Fix, SourceId, Sources};
use crate::kinds::{Puzzle, Refusal};
use crate::limits::Stop;
use crate::search::Stats;
use crate::view::MoveName;

pub fn diagnostics(diagnosis: &Diagnosis) -> Vec<Json> {
    let one = |diagnostic: &Diagnostic| {
        let (file, line, column) = diagnosis.sources.locate(diagnostic);
        json!({
            "severity": if diagnostic.is_error() { "error" } else { "warning" },
            "code": diagnostic.code.name(),
            "message": diagnostic.short_message(),
            "label": diagnostic.label.as_ref().map(|label| &label.text),
            "help": diagnostic.short_help(),
            "file": file,
            "line": line,
            "column": column,
            "fix": diagnostic.fix.as_ref().and_then(|edit| fix(edit, &diagnosis.sources)),
        })
    };
    diagnosis.diagnostics.iter().map(one).collect()
}

/// Only the puzzle's own file can be edited.
fn fix(fix: &Fix, sources: &Sources) -> Option<Json> {
    if fix.span.source != SourceId::MAIN {
        return None;
    }
    let (line, column) = sources.main().position(fix.span.start());
    let (end_line, end_column) = sources.main().position(fix.span.end());
    Some(json!({
        "line": line,
        "column": column,
        "end_line": end_line,
        "end_column": end_column,
        "text": fix.replacement,
    }))
}

fn stop_reason(stop: Stop) -> &'static str {
    match stop {
        Stop::States => "states",
        Stop::Memory => "memory",
        Stop::Time => "time",
        Stop::Interrupted => "interrupted",
        Stop::Depth => "depth",
        Stop::GaveUp => "gave_up",
    }
}

/// Adds `stopped_by` to a document or a part of one, if it was stopped.
pub fn with_stop(mut object: Json, stop: Option<Stop>) -> Json {
    if let Some(stop) = stop {
        object["stopped_by"] = stop_reason(stop).into();
    }
    object
}

fn stats(stats: Stats) -> Json {
    json!({
        "generated": stats.generated,
        "expanded": stats.expanded,
        "successors": stats.successors,
        "peak_frontier": stats.peak_frontier,
        "seconds": stats.time.as_secs_f64(),
    })
}

fn refusal(name: &MoveName, refusal: &Refusal, puzzle: &Puzzle) -> Json {
    json!({
        "move": name.to_string(),
        "line": refusal.statement.map(|span| puzzle.sources.line(span)),
        "reason": refusal.quote(&puzzle.sources),
        "words": puzzle.in_words(refusal),
    })
}
