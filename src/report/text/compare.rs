//! `compare`.

use std::io;

use super::{Printer, Tone, order, print_preamble};
use crate::analysis::Plan;
use crate::analysis::compare::{Audit, Comparison, Trial};
use crate::analysis::heuristics::Overestimate;
use crate::diagnostic::words::grouped;
use crate::kinds::Puzzle;
use crate::limits::Stop;
use crate::search::Meter;

const HEADING: [&str; 8] =
    ["strategy", "steps", "cost", "generated", "expanded", "peak frontier", "time", "answer"];

fn label(plan: Plan) -> String {
    format!("{} {}", plan.name(), plan.options()).trim_end().into()
}

fn row(Trial { plan, answer, stats, .. }: &Trial, comparison: &Comparison) -> Vec<String> {
    let costs = || comparison.rows.iter().filter_map(|row| Some(row.answer.ok()??.cost));
    let figures = answer.ok().flatten();
    let verdict = match answer {
        Ok(Some(figures)) if comparison.best_cost == Some(figures.cost) => "optimal".into(),
        Ok(Some(figures)) if costs().any(|cost| comparison.objective.prefers(cost, figures.cost)) => {
            "not optimal".into()
        }
        Ok(Some(_)) => "not known to be optimal".into(),
        Ok(None) => "unsolvable".into(),
        Err(Stop::GaveUp) => "unknown: gave up".into(),
        Err(stop) => format!("unknown: stopped by {stop}"),
    };
    vec![
        label(*plan),
        figures.map_or("-".into(), |figures| grouped(figures.steps)),
        figures.map_or("-".into(), |figures| figures.cost.to_string()),
        grouped(stats.generated),
        grouped(stats.expanded),
        grouped(stats.peak_frontier),
        format!("{:.2} ms", stats.time.as_secs_f64() * 1e3),
        verdict,
    ]
}

/// The heading first.
pub fn comparison_table(comparison: &Comparison) -> Vec<Vec<String>> {
    let rows = comparison.rows.iter().map(|trial| row(trial, comparison));
    std::iter::once(HEADING.map(String::from).to_vec()).chain(rows).collect()
}

pub fn comparison(
    printer: &mut Printer,
    puzzle: &Puzzle,
    comparison: &Comparison,
    meter: &Meter,
) -> io::Result<()> {
    if print_preamble(printer, puzzle)? {
        printer.line("")?;
    }
    printer.table(comparison_table(comparison), |column| (1..=6).contains(&column))?;
    for trial in &comparison.rows {
        let Some((taken, path)) = &trial.order else { continue };
        printer.say(Tone::Heading, &format!("\n{}", label(trial.plan)))?;
        order::order(printer, &*puzzle.model, trial.plan, taken, meter)?;
        if let Some(path) = path {
            order::goal_and_path(printer, &*puzzle.model, path, meter)?;
        }
    }

    let Some(found) = &comparison.heuristic else { return Ok(()) };
    printer.line("")?;
    audit(printer, puzzle, found)
}

pub fn audit(printer: &mut Printer, puzzle: &Puzzle, audit: &Audit) -> io::Result<()> {
    match audit {
        Audit::NeverOverestimates => printer
            .line("The file's heuristic is admissible: in no state on the way to a goal is it too high."),
        Audit::Unfinished => printer.line(
            "A limit stopped the check of the file's heuristic, so whether it is admissible is unknown.",
        ),
        Audit::Overestimates(Overestimate { state, estimate, true_cost }) => {
            printer.say(
                Tone::Unsure,
                "The file's heuristic overestimates, so astar and idastar may miss the least cost.",
            )?;
            printer.line(&format!(
                "It gives {estimate} where the true cost is {true_cost}, in the state {}.",
                puzzle.model.state_text(state)
            ))
        }
    }
}
