//! `any`: some solution, quickly. Several ways to search take turns, each with four times the nodes of its last.

use super::auto;
use crate::kinds::{EstimateSource, Estimator, Model, Space};
use crate::search::shortcuts::{Way, first_by_rank};
use crate::search::{Meter, Objective, Outcome, SearchError, StateSpace, hash};

/// In halves: how many times the estimate counts for more than the cost so far.
const USUAL_WEIGHT: i64 = 8;
/// Those that may then find a cheaper solution.
pub const LOWER_WEIGHTS: [i64; 3] = [6, 4, 3];
/// Of the ranks that the children of one node may have, in a depth-first search.
const RANKS_AT_A_DEPTH: i64 = 1 << 16;

#[derive(Clone, Copy)]
pub enum Tactic {
    /// By the estimate that the rules give, with so much weight.
    Derived(i64),
    /// The lowest of the file's own heuristic first.
    Greedy,
    /// Depth first, to wherever has the fewest ways on: a tour must take in the corners while it can.
    FewestWaysOn,
    /// Whatever meets most of the goal first.
    NearestGoal,
    /// Depth first, in another order each round.
    Shuffled,
}

pub struct Tactician<'a> {
    model: &'a dyn Model,
    meter: &'a Meter,
    space: Space<'a>,
    estimator: Option<Estimator>,
    round: u32,
}

pub fn solution(model: &dyn Model, meter: &Meter) -> Result<Outcome, SearchError> {
    let mut tactician = Tactician::new(model, meter)?;
    if model.objective() == Objective::Least {
        // Where the best is as quick to find as any, it is also the shortest to read.
        let tuning = meter.limits.tuning;
        let has_few_states = tactician.space.numbering().is_some_and(|states| states <= tuning.few_states);
        let ration = if has_few_states { u64::MAX } else { 4 * tuning.first_ration };
        if let Some(Some(outcome)) = meter.rationing(ration, || auto::shortcut(model, meter))? {
            return Ok(outcome);
        }
        meter.interchangeable.take();
    }
    if model.parity_proof(meter)?.is_some() {
        return Ok(Outcome::Unsolvable);
    }
    tactician.take_turns()
}

impl<'a> Tactician<'a> {
    pub fn new(model: &'a dyn Model, meter: &'a Meter) -> Result<Self, SearchError> {
        Ok(Self { model, meter, space: model.space(meter)?, estimator: None, round: 0 })
    }

    pub fn take_turns(&mut self) -> Result<Outcome, SearchError> {
        use Tactic::*;
        let meter = self.meter;
        let mut ration = meter.limits.tuning.first_ration;
        loop {
            if let Some(larger) = self.model.estimator(ration, meter)? {
                self.estimator = Some(larger);
            }
            for tactic in [Derived(USUAL_WEIGHT), Greedy, FewestWaysOn, NearestGoal, Shuffled] {
                if self.can_use(tactic)
                    && let Some(outcome) =
                        meter.rationing(ration / tactic.slowness(), || self.search(tactic))?
                {
                    return Ok(outcome);
                }
            }
            cov_mark::hit!(tactics_take_another_turn);
            ration = ration.saturating_mul(4);
            self.round += 1;
        }
    }

    pub fn can_use(&self, tactic: Tactic) -> bool {
        match tactic {
            Tactic::Derived(_) => {
                self.estimator.is_some() || self.model.estimate_source() == EstimateSource::Derived
            }
            Tactic::Greedy => self.model.estimate_source() == EstimateSource::Author,
            Tactic::FewestWaysOn | Tactic::NearestGoal | Tactic::Shuffled => true,
        }
    }

    pub fn search(&mut self, tactic: Tactic) -> Result<Outcome, SearchError> {
        let Self { model, meter, space, estimator, round } = self;
        let deepest_first =
            |way: Way, among_equals: i64| among_equals % RANKS_AT_A_DEPTH - way.steps * RANKS_AT_A_DEPTH;
        let rank = |space: &mut Space, state: &[u64], way: Way| {
            Ok(match tactic {
                Tactic::Derived(weight) => {
                    let estimate = match estimator {
                        Some(estimator) => estimator.estimate(state),
                        None => Some(space.estimate(state)?.whole),
                    };
                    estimate.map(|h| h.saturating_mul(weight).saturating_add(way.cost.saturating_mul(2)))
                }
                Tactic::Greedy => Some(space.estimate(state)?.whole),
                Tactic::FewestWaysOn => {
                    let mut ways_on = 0;
                    space.successors(state, |_, _| {
                        ways_on += 1;
                        Ok(())
                    })?;
                    Some(deepest_first(way, ways_on))
                }
                Tactic::NearestGoal => Some(model.shortfall(state).try_into().unwrap_or(i64::MAX)),
                Tactic::Shuffled => {
                    Some(deepest_first(way, (hash(&[hash(state), u64::from(*round)]) >> 61) as i64))
                }
            })
        };
        first_by_rank(space, rank, meter)
    }
}

impl Tactic {
    /// About how many times as long it takes for a node.
    fn slowness(self) -> u64 {
        match self {
            Self::FewestWaysOn => 2,
            Self::NearestGoal => 4,
            Self::Derived(_) | Self::Greedy | Self::Shuffled => 1,
        }
    }
}
