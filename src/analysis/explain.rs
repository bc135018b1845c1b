//! Why a puzzle is unsolvable. Each part has a budget, so that a verdict is never held up for long.

use std::time::Duration;

use super::count::count;
use super::{Figures, Strategy, solve};
use crate::kinds::{Change, Count, Model, Puzzle, Refusal};
use crate::limits::Limits;
use crate::search::shortcuts::census;
use crate::search::{Meter, SearchError};
use crate::view::MoveName;

const TIME_TO_SURVEY: Duration = Duration::from_secs(1);
const TIME_FOR_CHANGES: Duration = Duration::from_secs(2);
const TIME_FOR_ONE_CHANGE: Duration = Duration::from_secs(1);
const TIME_FOR_FAULTS: Duration = Duration::from_millis(200);
/// Parity already says why, so little more is spent.
const STATES_AFTER_PARITY: u64 = 1 << 18;
const TIME_FOR_CHANGES_AFTER_PARITY: Duration = Duration::from_millis(200);
const MOST_ATTEMPTS: usize = 5_000;
const MOST_BLOCKERS: usize = 8;

pub struct Explanation {
    pub parity: Option<String>,
    /// The number of reachable states, if there was time to go through them again.
    pub states: Option<u64>,
    pub closest: Vec<u64>,
    pub blockers: Vec<Blocker>,
    pub remedy: Option<Remedy>,
}

/// A rule that refuses moves from the closest state.
pub struct Blocker {
    pub example: MoveName,
    pub refusal: Refusal,
    pub others: usize,
}

/// A change that was tried, and the solution that it allows.
pub struct Remedy {
    pub wording: String,
    pub figures: Figures,
}

pub fn explain(puzzle: &Puzzle, limits: &Limits) -> Explanation {
    let model = &*puzzle.model;
    let mut survey_limits = limits.within(TIME_TO_SURVEY);
    let mut time_for_changes = TIME_FOR_CHANGES;
    let parity = model.parity_proof(&model.meter(&survey_limits)).unwrap_or(None);
    if parity.is_some() {
        survey_limits.max_states = survey_limits.max_states.min(STATES_AFTER_PARITY);
        time_for_changes = TIME_FOR_CHANGES_AFTER_PARITY;
    }
    let (states, closest) = survey(model, &model.meter(&survey_limits));
    let budget = limits.within(time_for_changes);
    let blockers = blockers(model, &closest, &model.meter(&budget));
    let meter = model.meter(&budget);
    let changes = model.small_changes(&puzzle.sources, &meter);
    let remedy = changes.take_while(|_| budget.check().is_ok()).find_map(|change| remedy(change, &budget));
    Explanation { parity, states, closest, blockers, remedy }
}

/// The number of states, unless the meter ran out first, and the closest of those met.
fn survey(model: &dyn Model, meter: &Meter) -> (Option<u64>, Vec<u64>) {
    let mut states = 0;
    let mut closest = model.start().to_vec();
    let mut least = u64::MAX;
    let visit = |state: &[u64]| {
        states += 1;
        let shortfall = model.shortfall(state);
        if shortfall < least {
            least = shortfall;
            closest.copy_from_slice(state);
        }
    };
    let is_whole =
        model.space(meter).and_then(|mut space| census(&mut space, meter, &mut |_| Ok(()), visit)).is_ok();
    (is_whole.then_some(states), closest)
}

fn blockers(model: &dyn Model, state: &[u64], meter: &Meter) -> Vec<Blocker> {
    let mut blockers: Vec<Blocker> = vec![];
    for attempt in model.attempts(state, MOST_ATTEMPTS, meter).unwrap_or_default() {
        let Err(refusal) = attempt.result else { continue };
        let is_same = |known: &&mut Blocker| {
            known.refusal.statement == refusal.statement
                && (refusal.statement.is_some() || known.refusal.detail == refusal.detail)
        };
        match blockers.iter_mut().find(is_same) {
            Some(known) => known.others += 1,
            None => blockers.push(Blocker { example: attempt.name, refusal, others: 0 }),
        }
    }
    blockers.sort_by_key(|blocker| (!blocker.refusal.applies(), blocker.refusal.statement));
    blockers.truncate(MOST_BLOCKERS);
    blockers
}

fn remedy(change: Change, budget: &Limits) -> Option<Remedy> {
    let model = &*change.model;
    let solution = solve(model, Strategy::Auto, &model.meter(&budget.within(TIME_FOR_ONE_CHANGE))).ok()??;
    if change.may_fault {
        let explored = count(model, Count::States, &model.meter(&budget.within(TIME_FOR_FAULTS)));
        if let Err(SearchError::Fault(_)) = explored {
            return None;
        }
    }
    Some(Remedy { wording: change.wording, figures: solution.figures() })
}
