//! `puzzle compare`.

use clap::Args;

use super::input::Input;
use super::options::Searching;
use super::{Finished, Medium, Session, Status};
use crate::analysis::compare::compare;
use crate::report::{json, text};

/// Run every strategy and tabulate the results
#[derive(Args)]
#[command(
    after_help = "Each strategy gets 10 seconds, or an equal share of --timeout.\n\nExample:\n  puzzle compare puzzles/custom/tiles.puzzle"
)]
pub struct CompareArgs {
    /// Print one JSON document
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    searching: Searching,
}

impl CompareArgs {
    pub fn run(self, session: &mut Session) -> Finished {
        session.begin(&self.searching, Medium::text_or_json(self.json, json::blank::compare()));
        let puzzle = self.input.load(session)?;
        let comparison = compare(&*puzzle.model, &session.limits).map_err(|error| puzzle.blame(error))?;
        if self.json {
            session.print_json(&json::comparison(&puzzle, &comparison))?;
        } else {
            text::comparison(&mut session.printer(), &puzzle, &comparison)?;
        }
        if let Some(stop) = comparison.stop {
            return Ok(stop.into());
        }
        let is_solved = comparison.rows.iter().any(|row| matches!(row.answer, Ok(Some(_))));
        Ok(if is_solved { Status::Success } else { Status::No })
    }
}
