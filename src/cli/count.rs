//! `puzzle count`.

use clap::Args;
use serde_json::json;

use super::input::Input;
use super::options::Searching;
use super::{CommandError, Finished, Session, Status};
use crate::analysis::count::{self, count};
use crate::report::json::{joined, stop_reason};
use crate::report::text::{Tone, stopped};
use crate::search::{Meter, SearchError};

/// Count states and solutions exactly
#[derive(Args)]
#[command(
    after_help = "With none of the three named, it counts states and optimal solutions.\n\nExample:\n  puzzle count farmer.puzzle --states --solutions"
)]
pub struct CountArgs {
    /// The states reachable from the start
    #[arg(long)]
    states: bool,

    /// All solutions
    #[arg(long)]
    solutions: bool,

    /// The solutions of least cost
    #[arg(long)]
    optimal: bool,

    /// Print one JSON document
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    searching: Searching,
}

impl CountArgs {
    pub fn run(self, session: &mut Session) -> Finished {
        session.begin(&self.searching, self.json);
        let puzzle = self.input.load(session)?;
        let by_default = !(self.states || self.solutions || self.optimal);
        let questions = [
            (self.states || by_default, count::Count::States, "states", "Reachable states"),
            (
                self.optimal || by_default,
                count::Count::OptimalSolutions,
                "optimal_solutions",
                "Optimal solutions",
            ),
            (self.solutions, count::Count::Solutions, "solutions", "Solutions"),
        ];
        let (mut document, mut stopped_by) =
            (json!({"status": "done", "states": null, "solutions": null, "optimal_solutions": null}), None);
        for (_, what, key, label) in questions.into_iter().filter(|&(is_asked, ..)| is_asked) {
            let total = match count(&puzzle.model, what, &Meter::new(&session.limits)) {
                Ok(total) => Some(total.to_string()),
                Err(SearchError::Stopped(stop)) => {
                    stopped_by = Some(stop);
                    None
                }
                Err(fault) => return Err(CommandError::halted(&puzzle, fault)),
            };
            if !self.json {
                let mut printer = session.printer();
                printer.line(&format!(
                    "{:19}{}",
                    format!("{label}:"),
                    total.as_deref().unwrap_or("unknown")
                ))?;
                printer.flush()?;
            }
            document[key] = total.into();
        }
        match (self.json, stopped_by) {
            (true, Some(stop)) => session.print_json(&joined(
                document,
                json!({"status": "stopped", "stopped_by": stop_reason(stop)}),
            ))?,
            (true, None) => session.print_json(&document)?,
            (false, Some(stop)) => session.printer().say(Tone::Unsure, &stopped(stop))?,
            (false, None) => {}
        }
        Ok(stopped_by.map_or(Status::Success, Status::from))
    }
}
