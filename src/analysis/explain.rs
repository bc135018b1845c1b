//! Why a puzzle is unsolvable. Each part has a budget, so that a verdict is never held up for long.

use std::time::Duration;

use itertools::Itertools;

use super::count::{Count, count};
use super::{Solution, Strategy, solve};
use crate::kinds::{Change, Model, Puzzle, Refusal};
use crate::limits::Limits;
use crate::search::shortcuts::census;
use crate::search::{Meter, SearchError};

const TIME_TO_SURVEY: Duration = Duration::from_secs(1);
const TIME_FOR_CHANGES: Duration = Duration::from_secs(2);
const TIME_FOR_ONE_CHANGE: Duration = Duration::from_secs(1);
const TIME_FOR_FAULTS: Duration = Duration::from_millis(200);
const MOST_ATTEMPTS: usize = 5_000;
const MOST_BLOCKERS: usize = 8;

pub struct Explanation {
    /// The number of reachable states, if there was time to go through them again.
    pub states: Option<u64>,
    pub closest: Vec<u64>,
    pub blockers: Vec<Blocker>,
    /// A change that was tried, and the solution that it allows.
    pub remedy: Option<(Change, Solution)>,
}

/// A rule that refuses moves from the closest state.
pub struct Blocker {
    pub example: String,
    pub refusal: Refusal,
    pub others: usize,
}

pub fn explain(puzzle: &Puzzle, limits: &Limits) -> Explanation {
    let (model, rules) = (&puzzle.model, puzzle.model.rules());
    let meter = Meter::new(&limits.within(TIME_TO_SURVEY));
    let (mut states, mut cells) = (0, vec![]);
    let (mut least, mut closest) = (u64::MAX, rules.start().to_vec());
    let survey = model.space(&meter).and_then(|mut space| {
        census(&mut space, &meter, |state| {
            states += 1;
            let shortfall = rules.shortfall(state);
            if shortfall < least {
                (least, closest) = (shortfall, state.to_vec());
            }
            if let Model::Maze(maze) = model {
                cells.push(maze.cell(state));
            }
        })
    });
    cells.sort_unstable();
    cells.dedup();

    let budget = limits.within(TIME_FOR_CHANGES);
    let changes: Box<dyn Iterator<Item = Change>> = match model {
        Model::River(river) => Box::new(river.changes(&puzzle.sources)),
        Model::Maze(maze) => Box::new(maze.changes(&cells)),
        Model::Custom(custom) => Box::new(custom.changes(&puzzle.sources)),
    };
    let blockers = blockers(model, &closest, &Meter::new(&budget));
    let remedy = changes.take_while(|_| budget.check().is_ok()).find_map(|change| {
        let solution = solve(&change.model, Strategy::Auto, &Meter::new(&budget.within(TIME_FOR_ONE_CHANGE)))
            .ok()?
            .solution()?;
        // Without its `if`, a move may leave a domain in some state that this search did not meet.
        let meter = Meter::new(&budget.within(TIME_FOR_FAULTS));
        let has_faults = matches!(model, Model::Custom(_))
            && matches!(count(&change.model, Count::States, &meter), Err(SearchError::Fault(_)));
        (!has_faults).then_some((change, solution))
    });
    Explanation { states: survey.ok().map(|()| states), closest, blockers, remedy }
}

fn blockers(model: &Model, state: &[u64], meter: &Meter) -> Vec<Blocker> {
    let attempts = model.rules().attempts(state, MOST_ATTEMPTS, meter).unwrap_or_default();
    let refused = attempts.into_iter().filter_map(|attempt| Some((attempt.text, attempt.result.err()?)));
    let mut blockers: Vec<Blocker> = vec![];
    for (example, refusal) in refused {
        let is_same = |known: &&mut Blocker| {
            known.refusal.statement == refusal.statement
                && (refusal.statement.is_some() || known.refusal.detail == refusal.detail)
        };
        match blockers.iter_mut().find(is_same) {
            Some(known) => known.others += 1,
            None => blockers.push(Blocker { example, refusal, others: 0 }),
        }
    }
    blockers
        .into_iter()
        .sorted_by_key(|blocker| (!blocker.refusal.breaks_rule, blocker.refusal.statement))
        .take(MOST_BLOCKERS)
        .collect()
}
