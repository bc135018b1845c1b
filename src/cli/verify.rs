//! `puzzle verify`.

use std::path::PathBuf;

use clap::Args;

use super::input::Input;
use super::options::Searching;
use super::{CommandError, Finished, Medium, Session, Status, files};
use crate::analysis::verify::{Ruling, verify};
use crate::report::{json, text};

/// Check a person's own solution
#[derive(Args)]
#[command(
    after_help = "A move is written like `farmer, goat -> right`, `down` or `pour(1, 2)`.\n\nExample:\n  puzzle verify farmer.puzzle my-moves.txt"
)]
pub struct VerifyArgs {
    #[command(flatten)]
    input: Input,

    /// A file with one move a line, or - for standard input
    #[arg(value_name = "MOVES")]
    solution: PathBuf,

    /// Print one JSON document
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    searching: Searching,
}

impl VerifyArgs {
    pub fn run(self, session: &mut Session) -> Finished {
        session.begin(&self.searching, Medium::text_or_json(self.json, json::blank::verify()));
        if files::is_stdin(&self.input.file) && files::is_stdin(&self.solution) {
            return Err(CommandError::bad_option(
                "the puzzle and the moves cannot both come from standard input",
                "put one of them in a file",
            ));
        }
        let puzzle = self.input.load(session)?;
        let moves = session.load(move |files, limits| files.read(&self.solution, limits))?;
        let model = &*puzzle.model;
        let judgement = verify(model, moves.text(), &model.meter(&session.limits))
            .map_err(|error| puzzle.blame(error))?;
        if self.json {
            session.print_json(&json::judgement(&puzzle, &judgement))?
        } else {
            text::judgement(&mut session.printer(), &puzzle, &judgement)?
        }
        Ok(match judgement.ruling {
            Ruling::Valid(best) => best.map_or_else(Status::from, |_| Status::Success),
            Ruling::Illegal { .. } | Ruling::Unfinished => Status::No,
        })
    }
}
