//! `any`: some solution, quickly. Several ways to search take turns, each with four times the nodes of its last.

use super::auto;
use crate::kinds::{EstimateSource, Estimator, Model, Space};
use crate::search::shortcuts::{Way, cheapest_near, first_by_rank};
use crate::search::{Cost, Meter, Objective, Outcome, SearchError, StateSpace, States, hash};

/// In halves: how many times the estimate counts for more than the cost so far.
const WEIGHTS: [i64; 2] = [8, 64];
/// Those that may then find a cheaper solution.
pub const LOWER_WEIGHTS: [i64; 3] = [6, 4, 3];
/// Of the ranks that the children of one node may have, in a depth-first search.
const RANKS_AT_A_DEPTH: i64 = 1 << 24;
/// Of the bits that break ties at random.
const RANDOM_BITS: u32 = 3;

#[derive(Clone, Copy)]
pub enum Tactic {
    /// The costliest way first, where the greatest cost is asked for.
    Dearest,
    /// By the estimate that the rules give, with so much weight.
    Derived(i64),
    /// The lowest of the file's own heuristic first.
    Greedy,
    /// Depth first, to wherever has the fewest ways on: a tour must take in the corners while it can.
    FewestWaysOn,
    /// Whatever meets most of the goal first.
    NearestGoal,
    /// Depth first, in a random order.
    Shuffled,
}

pub struct Tactician<'a> {
    model: &'a dyn Model,
    meter: &'a Meter,
    space: Space<'a>,
    estimator: Option<Estimator>,
    /// Each has other ties.
    searches: u64,
}

pub fn solution(model: &dyn Model, meter: &Meter) -> Result<Outcome, SearchError> {
    let mut tactician = Tactician::new(model, meter)?;
    let tuning = meter.limits.tuning;
    let has_few_states = tactician.space.numbering().is_some_and(|states| states <= tuning.few_states);
    // Where the best is as quick to find as any, it is also the shortest to read.
    let best_within = |ration: u64| {
        if model.objective() == Objective::Greatest {
            return Ok(None);
        }
        let outcome = meter.rationing(ration, || auto::shortcut(model, meter))?.flatten();
        if outcome.is_none() {
            meter.interchangeable.take();
        }
        Ok::<_, SearchError>(outcome)
    };
    if let Some(outcome) = best_within(if has_few_states { u64::MAX } else { 4 * tuning.first_ration })? {
        return Ok(outcome);
    }
    if model.parity_proof(meter)?.is_some() {
        return Ok(Outcome::Unsolvable);
    }
    for round in 0.. {
        match tactician.take_turns(round)? {
            Some(Outcome::Solved(path)) => {
                return Ok(Outcome::Solved(tactician.shortened(&path, 8 * path.len()).0));
            }
            Some(unsolvable) => return Ok(unsolvable),
            None => {}
        }
        if let Some(outcome) = best_within(tactician.ration(round + 1))? {
            return Ok(outcome);
        }
    }
    unreachable!("the last ration has no end")
}

impl<'a> Tactician<'a> {
    pub fn new(model: &'a dyn Model, meter: &'a Meter) -> Result<Self, SearchError> {
        Ok(Self { model, meter, space: model.space(meter)?, estimator: None, searches: 0 })
    }

    fn ration(&self, round: u32) -> u64 {
        self.meter.limits.tuning.first_ration.saturating_mul(4_u64.saturating_pow(round))
    }

    /// Rounds count from 0.
    pub fn take_turns(&mut self, round: u32) -> Result<Option<Outcome>, SearchError> {
        use Tactic::*;
        let (meter, ration) = (self.meter, self.ration(round));
        // Each rung of tables is about sixteen times the last.
        if round.is_multiple_of(2)
            && let Some(larger) = self.model.estimator(round as usize / 2, meter)?
        {
            self.estimator = Some(larger);
        }
        for tactic in
            [Dearest, Derived(WEIGHTS[0]), Derived(WEIGHTS[1]), Greedy, FewestWaysOn, NearestGoal, Shuffled]
        {
            // A depth-first search seldom recovers from an early mistake, so it starts again often.
            let tries =
                if matches!(tactic, FewestWaysOn | Shuffled) { 2_u64.saturating_pow(round) } else { 1 };
            for _ in 0..tries {
                if self.can_use(tactic)
                    && let Some(outcome) =
                        meter.rationing(ration / tries / tactic.slowness(), || self.search(tactic))?
                {
                    return Ok(Some(outcome));
                }
            }
        }
        cov_mark::hit!(tactics_take_another_turn);
        Ok(None)
    }

    pub fn can_use(&self, tactic: Tactic) -> bool {
        match tactic {
            Tactic::Dearest => self.model.objective() == Objective::Greatest,
            Tactic::Derived(_) => {
                self.estimator.is_some() || self.model.estimate_source() == EstimateSource::Derived
            }
            Tactic::Greedy => self.model.estimate_source() == EstimateSource::Author,
            Tactic::FewestWaysOn | Tactic::NearestGoal | Tactic::Shuffled => true,
        }
    }

    pub fn search(&mut self, tactic: Tactic) -> Result<Outcome, SearchError> {
        self.searches += 1;
        let Self { model, meter, space, estimator, searches } = self;
        let deepest_first = |state: &[u64], way: Way, among_equals: i64| {
            let at_random = (hash(&[hash(state), *searches]) >> (u64::BITS - RANDOM_BITS)) as i64;
            Some((among_equals << RANDOM_BITS | at_random) % RANKS_AT_A_DEPTH - way.steps * RANKS_AT_A_DEPTH)
        };
        let rank = |space: &mut Space, state: &[u64], way: Way| {
            Ok(match tactic {
                Tactic::Dearest => Some(-way.cost),
                Tactic::Derived(weight) => {
                    let estimate = match estimator {
                        Some(estimator) => estimator.estimate(state),
                        None => Some(space.estimate(state)?.whole),
                    };
                    estimate.map(|h| h.saturating_mul(weight).saturating_add(way.cost.saturating_mul(2)))
                }
                Tactic::Greedy => Some((space.estimate(state)?.parts() / Cost::ONE.parts()) as i64),
                Tactic::FewestWaysOn => {
                    let mut ways_on = 0;
                    space.successors(state, |_, _| {
                        ways_on += 1;
                        Ok(())
                    })?;
                    deepest_first(state, way, ways_on)
                }
                Tactic::NearestGoal => Some(model.shortfall(state).try_into().unwrap_or(i64::MAX)),
                Tactic::Shuffled => deepest_first(state, way, 0),
            })
        };
        first_by_rank(space, rank, meter)
    }

    /// The cheapest way through about so many states around a solution, and whether more are to be had. A limit or a fault
    /// leaves it as it was.
    pub fn shortened(&mut self, path: &States, states: usize) -> (States, bool) {
        if self.model.objective() == Objective::Greatest {
            return (path.clone(), false);
        }
        let shortened = self.meter.lending(|| cheapest_near(&mut self.space, path, states, self.meter));
        shortened.unwrap_or_else(|_| (path.clone(), false))
    }
}

impl Tactic {
    /// About how many times as long it takes for a node.
    fn slowness(self) -> u64 {
        match self {
            Self::FewestWaysOn => 2,
            Self::NearestGoal => 4,
            Self::Dearest | Self::Derived(_) | Self::Greedy | Self::Shuffled => 1,
        }
    }
}
