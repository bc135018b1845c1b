//! Results as a person reads them in a terminal.

mod boards;
mod compare;
mod explanation;
mod heuristics;
mod histogram;
mod invent;
mod marks;
mod order;
mod printer;
mod reach;
mod run;
mod solution;
mod sweep;
mod test;
mod tone;
mod trace;
mod transcript;
mod variables;
mod variants;
mod verify;
mod verify_order;

pub use boards::{LARGEST_BOARD, board_lines, remarks};
pub use compare::comparison;
pub use explanation::explanation;
pub use heuristics::assessment;
pub use invent::inventions;
pub use marks::TextMarks;
pub use printer::Printer;
pub use reach::{reach, summary as reach_summary};
pub use run::TextRun;
pub use sweep::TextSweep;
pub use test::{score, tested_file};
pub use tone::Tone;
pub use transcript::Transcript;
pub use variables::variable_lines;
pub use variants::variants;
pub use verify::{correction, judgement};
pub use verify_order::{order_judgement, remark_on_order};
#[cfg(feature = "playground")]
pub use {compare::audit, compare::comparison_table, order::order, run::verdict};

use std::io;

use crate::analysis::{Figures, Plan};
use crate::diagnostic::words::{counted, cropped};
use crate::kinds::{Briefing, Goal, Model, Puzzle, goal_line};
use crate::limits::Stop;
use crate::search::{Cost, ScoredNode, States};

/// The title, and what else a reader of a solution needs to know first.
fn preamble(puzzle: &Puzzle) -> Vec<(Tone, String)> {
    let title = puzzle.title.iter().map(|title| (Tone::Heading, title.clone()));
    let Briefing { boat, variables, goals } = puzzle.briefing();
    let goal = goal_line(goals.iter().filter(|goal| !goal.is_implied).map(Goal::words_or_code));
    let sentences = [boat, variables.map(|variables| format!("Variables: {variables}")), goal];
    title.chain(sentences.into_iter().flatten().map(|sentence| (Tone::Plain, sentence))).collect()
}

/// Returns whether there was any.
fn print_preamble(printer: &mut Printer, puzzle: &Puzzle) -> io::Result<bool> {
    let preamble = preamble(puzzle);
    for (tone, line) in &preamble {
        printer.say(*tone, line)?;
    }
    Ok(!preamble.is_empty())
}

/// Whether a cost says more than a number of moves does.
pub fn has_costs(model: &dyn Model) -> bool {
    model.uniform_cost() != Some(Cost::ONE)
}

/// "7 crossings", or "5 crossings at a cost of 17".
pub fn measure(model: &dyn Model, Figures { steps, cost }: Figures) -> String {
    let moves = counted(steps, model.step_noun());
    if has_costs(model) { format!("{moves} at a cost of {cost}") } else { moves }
}

/// " from (0, 3)", where a path might have begun elsewhere.
pub fn from_start(model: &dyn Model, path: &States) -> String {
    const LONGEST: usize = 100;
    if model.starts().len() == 1 {
        return String::new();
    }
    format!(" from {}", cropped(&model.state_text(path.get(0)), LONGEST))
}

/// "g = 2, h = 5, f = 7", as far as the strategy uses them.
pub fn scores(scored: ScoredNode, plan: Plan) -> Option<String> {
    match (scored.g, scored.h) {
        (Some(g), Some(h)) => {
            Some(format!("g = {g}, h = {h}, f = {}", scored.weighted_f(plan.conventions.weight)?))
        }
        (Some(g), None) => Some(format!("g = {g}")),
        (None, h) => h.map(|h| format!("h = {h}")),
    }
}

pub fn round_remark(plan: Plan, bound: Cost) -> String {
    format!("This is the round with the {} at {bound}.", plan.bound_name())
}

pub const FRONTIER_IS_EMPTY: &str = "The frontier is empty, so no goal can be reached.";

pub const TRY_ASTAR: &str =
    "`auto` does not go by the file's heuristic. --astar does, and may need far less.";

pub fn unknown(stop: Stop) -> String {
    if stop == Stop::GaveUp {
        return "Gave up: it left out some nodes and found no goal, so the answer is unknown.".into();
    }
    format!("Stopped by {stop}, so the answer is unknown.")
}

/// "Stopped by the time limit, with a solution of 142 moves; none has fewer than 88."
pub fn unproved(model: &dyn Model, stop: Stop, found: Option<Figures>, lower_bound: Option<Cost>) -> String {
    let bound = lower_bound.filter(|&bound| bound > Cost::ZERO);
    let limit =
        |bound: Cost| format!("{} than {bound}", if has_costs(model) { "costs less" } else { "has fewer" });
    match (found.map(|figures| measure(model, figures)), bound) {
        (None, None) => unknown(stop),
        (None, Some(bound)) if has_costs(model) => format!("{} No solution {}.", unknown(stop), limit(bound)),
        (None, Some(bound)) => {
            format!(
                "{} No solution has fewer than {}.",
                unknown(stop),
                counted(bound.whole, model.step_noun())
            )
        }
        (Some(found), Some(bound)) => {
            format!("Stopped by {stop}, with a solution of {found}; none {}.", limit(bound))
        }
        (Some(found), None) => {
            format!(
                "Stopped by {stop}, with a solution of {found}; another may be {}.",
                model.objective().better()
            )
        }
    }
}

/// With the option that lifts the limit.
pub fn stopped(stop: Stop) -> String {
    unknown(stop) + &remedy(stop, "it")
}

fn remedy(stop: Stop, limit: &str) -> String {
    let option = match stop {
        Stop::States => "--max-states.",
        Stop::Memory => "--max-memory, if the machine has more.",
        Stop::Time => "--timeout.",
        Stop::Depth => {
            "--depth-limit. Without --prune cycles, a depth-first search may also miss a goal within it."
        }
        Stop::GaveUp | Stop::Interrupted => return String::new(),
    };
    format!(" Raise {limit} with {option}")
}
