//! `compare`.

use std::io;

use super::{Printer, Tone, preamble};
use crate::analysis::Verdict;
use crate::analysis::compare::{Audit, Comparison, Row};
use crate::diagnostic::words::grouped;
use crate::kinds::Puzzle;

pub fn comparison(printer: &mut Printer, puzzle: &Puzzle, comparison: &Comparison) -> io::Result<()> {
    if preamble(puzzle).try_fold(false, |_, (tone, line)| printer.say(tone, &line).map(|()| true))? {
        printer.line("")?;
    }
    let heading = ["strategy", "steps", "cost", "generated", "expanded", "peak frontier", "time", "answer"]
        .map(String::from)
        .to_vec();
    let rows = comparison.rows.iter().map(|Row { strategy, result, stats }| {
        let (figures, answer) = match (result, comparison.least_cost) {
            (Ok(Verdict::Solved(solution)), least) => {
                let answer = least.map_or("not known to be optimal", |least| {
                    if least == solution.cost { "optimal" } else { "not optimal" }
                });
                ([grouped(solution.steps()), solution.cost.to_string()], answer.to_owned())
            }
            (Ok(Verdict::Unsolvable), _) => (["-".into(), "-".into()], "unsolvable".into()),
            (Err(stop), _) => (["-".into(), "-".into()], format!("unknown: stopped by {stop}")),
        };
        let work = [stats.generated, stats.expanded, stats.peak_frontier].map(grouped);
        [strategy.name().into()]
            .into_iter()
            .chain(figures)
            .chain(work)
            .chain([format!("{:.2} ms", stats.time.as_secs_f64() * 1e3), answer])
            .collect()
    });
    printer.table(std::iter::once(heading).chain(rows), |column| (1..=6).contains(&column))?;

    let Some(audit) = &comparison.heuristic else { return Ok(()) };
    printer.line("")?;
    match audit {
        Audit::NeverOverestimates => printer
            .line("The file's heuristic is admissible: in no state on the way to a goal is it too high."),
        Audit::Unfinished => printer.line(
            "A limit stopped the check of the file's heuristic, so whether it is admissible is unknown.",
        ),
        Audit::Overestimates { state, estimate, actual } => {
            printer.say(
                Tone::Unsure,
                "The file's heuristic overestimates, so astar and idastar may miss the least cost.",
            )?;
            printer.line(&format!(
                "It gives {estimate} where the true cost is {actual}, in the state {}.",
                puzzle.model.rules().state_text(state)
            ))
        }
    }
}
