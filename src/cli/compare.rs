//! `puzzle compare`.

use clap::Args;

use super::input::Input;
use super::options::Searching;
use super::{CommandError, Finished, Session, Status};
use crate::analysis::Verdict;
use crate::analysis::compare::compare;
use crate::limits::Stop;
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
        session.begin(&self.searching, self.json);
        let puzzle = self.input.load(session)?;
        let comparison =
            compare(&puzzle.model, &session.limits).map_err(|error| CommandError::halted(&puzzle, error))?;
        if self.json {
            session.print_json(&json::comparison(&puzzle, &comparison))?
        } else {
            text::comparison(&mut session.printer(), &puzzle, &comparison)?
        }
        Ok(match comparison.rows.iter().find_map(|row| row.result.as_ref().ok()) {
            _ if session.limits.check() == Err(Stop::Interrupted) => Status::Interrupted,
            Some(Verdict::Solved(_)) => Status::Success,
            Some(Verdict::Unsolvable) => Status::No,
            None => Status::Unknown,
        })
    }
}
