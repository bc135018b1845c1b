//! `puzzle compare`.

use std::path::PathBuf;

use clap::Args;

use super::input::Input;
use super::limits::LimitOptions;
use super::page::write_page;
use super::strategy::StrategyOptions;
use super::{CommandError, Finished, Medium, Session, Status, output};
use crate::analysis::compare::compare;
use crate::analysis::explain::explain;
use crate::report::page::{Contents, MOST_SEARCHES};
use crate::report::{json, text};

/// Run the usual strategies, or those named, and tabulate the results
#[derive(Args)]
#[command(
    after_help = "Each strategy gets 10 seconds, or an equal share of --timeout.\n\nExamples:\n  puzzle compare puzzles/custom/tiles.puzzle\n  puzzle compare maze.puzzle --bfs --astar --html race.html"
)]
pub struct CompareArgs {
    /// Also give each one's order of expansion
    #[arg(long)]
    order: bool,

    /// Print one JSON document
    #[arg(long)]
    json: bool,

    /// Also write a page that replays the strategies named side by side; - prints only the page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,

    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    strategy: StrategyOptions,

    #[command(flatten)]
    limits: LimitOptions,
}

impl CompareArgs {
    pub fn run(self, session: &mut Session) -> Finished {
        let prints_page = self.html.as_deref().is_some_and(output::is_stdout);
        let medium = if prints_page && !self.json {
            Medium::File
        } else {
            Medium::text_or_json(self.json, json::blank::compare())
        };
        session.begin(&self.limits, medium);
        if prints_page && (self.json || self.order) {
            return Err(CommandError::bad_option(
                "standard output cannot hold both the page and `--json` or `--order`",
                "give the page a file, as in `--html page.html`",
            ));
        }
        let puzzle = self.input.load_guided(self.strategy.heuristic.clone(), session)?;
        let plans = self.strategy.choices().plans_to_compare(puzzle.model.objective());
        if self.html.is_some() && plans.len() > MOST_SEARCHES {
            let message = format!("a page has room for {MOST_SEARCHES} strategies side by side");
            return Err(CommandError::bad_option(message, "name them, as in `--bfs --astar`"));
        }
        if let Some(path) = &self.html {
            output::check_destination(path, output::Format::HTML, &session.files)?;
        }
        let comparison = compare(&*puzzle.model, &plans, self.order, &session.limits)
            .map_err(|error| puzzle.blame(error))?;
        let writing = puzzle.model.meter(&session.limits.with_grace());
        if self.json {
            session.print_json(&json::comparison(&puzzle, &comparison, &writing))?;
        } else if !prints_page {
            text::comparison(&mut session.printer(), &puzzle, &comparison, &writing)?;
        }
        let is_solved = comparison.rows.iter().any(|row| matches!(row.answer, Ok(Some(_))));
        let status =
            comparison.stop.map_or(if is_solved { Status::Success } else { Status::No }, Status::from);
        let Some(path) = &self.html else { return Ok(status) };
        let why = (status == Status::No).then(|| explain(&puzzle, &session.limits));
        let verdict = why.as_ref().map(|_| "This puzzle is unsolvable.".into());
        let contents = Contents {
            plans: &plans,
            trials: &comparison.rows,
            verdict,
            explanation: why.as_ref(),
            ..Contents::default()
        };
        Ok(status.max(write_page(path, &puzzle, &contents, session)?))
    }
}
