//! `puzzle compare`.

use clap::Args;

use super::input::Input;
use super::options::Searching;
use super::strategy::StrategyOptions;
use super::{Finished, Medium, Session, Status};
use crate::analysis::compare::compare;
use crate::report::{json, text};

/// Run the usual strategies, or those named, and tabulate the results
#[derive(Args)]
#[command(
    after_help = "Each strategy gets 10 seconds, or an equal share of --timeout.\n\nExample:\n  puzzle compare puzzles/custom/tiles.puzzle"
)]
pub struct CompareArgs {
    /// Also give each one's order of expansion
    #[arg(long)]
    order: bool,

    /// Print one JSON document
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    strategy: StrategyOptions,

    #[command(flatten)]
    searching: Searching,
}

impl CompareArgs {
    pub fn run(self, session: &mut Session) -> Finished {
        session.begin(&self.searching, Medium::text_or_json(self.json, json::blank::compare()));
        let puzzle = self.input.load_guided(self.strategy.heuristic.clone(), session)?;
        let plans = self.strategy.choices().plans_to_compare();
        let comparison = compare(&*puzzle.model, &plans, self.order, &session.limits)
            .map_err(|error| puzzle.blame(error))?;
        let writing = puzzle.model.meter(&session.limits.with_grace());
        if self.json {
            session.print_json(&json::comparison(&puzzle, &comparison, &writing))?;
        } else {
            text::comparison(&mut session.printer(), &puzzle, &comparison, &writing)?;
        }
        if let Some(stop) = comparison.stop {
            return Ok(stop.into());
        }
        let is_solved = comparison.rows.iter().any(|row| matches!(row.answer, Ok(Some(_))));
        Ok(if is_solved { Status::Success } else { Status::No })
    }
}
