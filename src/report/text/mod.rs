//! Results as a person reads them in a terminal.

mod compare;
mod explanation;
mod printer;
mod run;
mod solution;
mod sweep;
mod test;
mod trace;
mod variables;
mod verify;

pub use compare::comparison;
pub use printer::{Printer, Tone};
pub use run::TextRun;
pub use solution::preamble;
pub use sweep::sweep;
pub use test::{tally, tested_file};
pub use variables::variable_lines;
pub use verify::judgement;

use crate::diagnostic::words::counted;
use crate::kinds::Rules;
use crate::limits::Stop;
use crate::search::{Cost, ScoredNode};

/// "7 crossings", or "5 crossings at a cost of 17" where that says more.
pub fn measure(rules: &dyn Rules, steps: usize, cost: Cost) -> String {
    let moves = counted(steps, rules.step_noun());
    if rules.uniform_cost() == Some(Cost::ONE) { moves } else { format!("{moves} at a cost of {cost}") }
}

/// "g = 2, h = 5, f = 7", as far as the strategy uses them.
pub fn scores(entry: ScoredNode) -> Option<String> {
    match (entry.g, entry.h) {
        (Some(g), Some(h)) => Some(format!("g = {g}, h = {h}, f = {}", g.saturating_add(h))),
        (Some(g), None) => Some(format!("g = {g}")),
        (None, h) => h.map(|h| format!("h = {h}")),
    }
}

pub fn stopped(stop: Stop) -> String {
    let remedy = match stop {
        Stop::States => " Raise it with --max-states.",
        Stop::Memory => " Raise it with --max-memory, if the machine has more.",
        Stop::Time => " Raise it with --timeout.",
        Stop::Interrupted => "",
    };
    format!("Stopped by {stop}, so the answer is unknown.{remedy}")
}
