//! `puzzle heuristics`.

use clap::Args;
use itertools::Itertools;

use super::input::Input;
use super::limits::LimitOptions;
use super::strategy::one_of;
use super::{Finished, Medium, Session, Status};
use crate::analysis::heuristics::{Guided, assess};
use crate::analysis::plan::TIES;
use crate::analysis::{Plan, Strategy};
use crate::kinds::{Error, Parsed, Puzzle};
use crate::limits::Limits;
use crate::report::{json, text};
use crate::search::{Conventions, Ties};

/// Judge whether each heuristic is admissible and consistent
#[derive(Args)]
#[command(
    after_help = "Examples:\n  puzzle heuristics romania.puzzle\n  puzzle heuristics maze.txt --heuristic manhattan --heuristic zero"
)]
pub struct HeuristicsArgs {
    /// Judge this in place of the file's own: a name, zero, derived, or an expression. It may repeat
    #[arg(long, value_name = "X", allow_hyphen_values = true)]
    heuristic: Vec<String>,

    /// Which of equals A* takes first, when its expansions are counted
    #[arg(long, value_name = "ORDER", value_parser = one_of(&TIES), ignore_case = true)]
    ties: Option<Ties>,

    /// List at most so many nodes, each with its estimates and its true cost
    #[arg(long, value_name = "N", default_value_t = 50)]
    max_nodes: usize,

    /// Print one JSON document
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    limits: LimitOptions,
}

impl HeuristicsArgs {
    pub fn run(self, session: &mut Session) -> Finished {
        session.begin(&self.limits, Medium::text_or_json(self.json, json::blank::heuristics()));
        let Self { heuristic: given, input, ties, max_nodes, .. } = self;
        let astar = Plan {
            conventions: Conventions { ties: ties.unwrap_or_default(), ..Conventions::default() },
            ..Strategy::AStar.into()
        };
        let (puzzle, heuristics) = session.load(move |files, limits| {
            under_each(input.reading.parse_and_set(&input.file, files, limits)?, given, limits)
        })?;
        session.show(&puzzle.diagnosis());
        let assessment =
            assess(&heuristics, astar, max_nodes, &session.limits).map_err(|error| puzzle.blame(error))?;
        if self.json {
            session.print_json(&json::assessment(&*puzzle.model, &assessment))?;
        } else {
            text::assessment(&mut session.printer(), &*puzzle.model, &assessment)?;
        }
        Ok(assessment.stop.map_or(Status::Success, Status::from))
    }
}

/// The puzzle, with the text of every heuristic, and its model under each one given, or else each of its own.
fn under_each(
    mut parsed: Parsed,
    given: Vec<String>,
    limits: &Limits,
) -> Result<(Puzzle, Vec<Guided>), Error> {
    let names = if given.is_empty() { parsed.heuristics() } else { given.into_iter().unique().collect() };
    for name in &names {
        parsed.choose_heuristic(name);
    }
    let puzzle = parsed.check(limits)?;
    let mut heuristics = vec![];
    for name in names {
        parsed.choose_heuristic(&name);
        heuristics.push(Guided { name, model: parsed.check(limits)?.model });
    }
    Ok((puzzle, heuristics))
}
