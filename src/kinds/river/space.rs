//! A river as a state space.

use super::estimate::Estimate;
use super::evaluator::CrossingEvaluator;
use super::loads::parties;
use super::rules::Crossing;
use super::sieve::Sieve;
use super::{Party, River, Symmetry};
use crate::expr::Node;
use crate::kinds::heuristics::Guide;
use crate::kinds::packing::Pattern;
use crate::kinds::rules::Rules;
use crate::limits::Stop;
use crate::search::{Cost, Meter, SearchError, StateSpace, States, Visit, set_bits};

pub struct RiverSpace<'a> {
    river: &'a River,
    meter: &'a Meter,
    evaluator: CrossingEvaluator<'a>,
    sieve: Option<Sieve>,
    symmetry: Symmetry,
    estimate: Estimate,
    guide: &'a Guide<Node>,
    /// Every goal matches it.
    goal_pattern: Pattern,
    destinations: Vec<Vec<usize>>,
    allowed: Vec<u64>,
}

impl<'a> RiverSpace<'a> {
    /// With a symmetry, it may leave out a successor wherever it gives another that is like it.
    pub(super) fn new(
        river: &'a River,
        mut symmetry: Symmetry,
        meter: &'a Meter,
    ) -> Result<Self, SearchError> {
        let spare = symmetry.spare_members(river.start(), seats(river, &river.counts())).len();
        // A symmetry that spares most entities leaves so few loads to try one by one that a long list is slower.
        let most_loads =
            meter.limits.tuning.most_loads / if 2 * spare > river.entities.len() { 16 } else { 1 };
        let sieve = Sieve::new(river, most_loads, meter)?;
        let estimate = Estimate::new(river);
        // A goal that might fault must be evaluated, so no pattern may rule a state out first.
        let goal_cannot_fault = river.bounds(&river.goal.condition).is_some();
        let settled = estimate.settled(river).filter(|_| goal_cannot_fault);
        Ok(Self {
            river,
            meter,
            evaluator: CrossingEvaluator::new(river, river.start()).within(meter),
            goal_pattern: Pattern::of(
                river.placing.layout,
                settled.flat_map(|(entity, side)| river.placing.all_on(entity, side)),
            ),
            destinations: (0..river.sides.len()).map(|from| river.destinations(from).collect()).collect(),
            allowed: vec![0; river.sides.len() * sieve.as_ref().map_or(0, Sieve::words)],
            sieve,
            symmetry,
            estimate,
            guide: &Guide::Derived,
        })
    }

    pub(super) fn guided_by(self, guide: &'a Guide<Node>) -> Self {
        Self { guide, ..self }
    }

    /// For a boat with too many possible loads to list.
    fn successors_load_by_load(&mut self, state: &[u64], visit: Visit) -> Result<(), SearchError> {
        // Loads that lead nowhere new generate no nodes, but a limit on states must still end them.
        const ORDINARY_LOADS: u64 = 1 << 20;
        cov_mark::hit!(river_load_by_load);
        let Self { river, meter, evaluator, .. } = self;
        evaluator.go_to(state);
        let from = evaluator.boat();
        let mut waiting = evaluator.on(from).to_vec();
        // Individuals who are interchangeable here board as though they were one counted entity.
        let queues = self.symmetry.queues(state, &waiting);
        for entity in self.symmetry.spare_members(state, seats(river, &waiting)) {
            cov_mark::hit!(river_spares_like_blocks);
            waiting[entity] = 0;
        }
        for queue in queues.values() {
            for &entity in queue {
                waiting[entity] = 0;
            }
            waiting[queue[0]] = queue.len() as i64;
        }
        let mut tried = 0;
        let mut load = vec![];
        river.for_each_load(&waiting, meter, &mut |parties| {
            load.clear();
            for &(entity, amount) in parties {
                match queues.get(&entity) {
                    Some(queue) => {
                        cov_mark::hit!(river_boards_from_queue);
                        load.extend(queue[..amount as usize].iter().map(|&entity| (entity, 1)));
                    }
                    None => load.push((entity, amount)),
                }
            }
            for &to in &self.destinations[from] {
                if let Some(cost) = cross(river, evaluator, meter, &load, to)? {
                    visit(&evaluator.next, cost)?;
                }
            }
            tried += 1;
            if tried > meter.limits.max_states.max(ORDINARY_LOADS) {
                return Err(Stop::States.into());
            }
            Ok(true)
        })
    }
}

fn seats(river: &River, waiting: &[i64]) -> usize {
    usize::try_from(river.largest_load(&parties(waiting))).unwrap_or(usize::MAX)
}

/// The cost of a crossing that the plain rules allow, which leaves its state in `evaluator.next`.
fn cross(
    river: &River,
    evaluator: &mut CrossingEvaluator,
    meter: &Meter,
    load: &[Party],
    to: usize,
) -> Result<Option<Cost>, SearchError> {
    meter.work(1 + river.rules.len())?;
    evaluator.cross(load, to).map(Result::ok).map_err(|fault| fault.during(Crossing { river, load, to }))
}

impl StateSpace for RiverSpace<'_> {
    fn starts(&self) -> &States {
        &self.river.starts
    }

    #[inline(always)]
    fn is_goal(&mut self, state: &[u64]) -> Result<bool, SearchError> {
        if !self.goal_pattern.matches(state) {
            return Ok(false);
        }
        self.evaluator.go_to(state);
        Ok(self.evaluator.is_goal()?)
    }

    #[inline]
    fn successors(
        &mut self,
        state: &[u64],
        mut visit: impl FnMut(&[u64], Cost) -> Result<(), SearchError>,
    ) -> Result<(), SearchError> {
        let Self { river, meter, evaluator, allowed, .. } = self;
        let from = river.placing.boat(state);
        let destinations = &self.destinations[from][..];
        let Some(sieve) = &mut self.sieve else {
            return self.successors_load_by_load(state, &mut visit);
        };

        let words = sieve.words();
        meter.work(words)?;
        sieve.sift(river, state, destinations, allowed);
        // A load that passed is all on the boat's side, so taking it away borrows from no other
        // field, and landing it carries into none. A crossing is then one subtraction and one addition.
        if let (Some(exact), &[state], &[to]) = (&sieve.exact, state, destinations) {
            cov_mark::hit!(sieve_exact_in_one_word);
            let leaving = &exact.packed[from][..];
            let landing = &exact.packed[to][..];
            for (word, &loads) in allowed[..words].iter().enumerate() {
                for load in set_bits(loads).map(|bit| word * 64 + bit) {
                    visit(&[state - leaving[load] + landing[load]], exact.costs[load])?;
                }
            }
            return Ok(());
        }
        evaluator.go_to(state);
        for word in 0..words {
            let allowed_to = |nth: usize| allowed[nth * words + word];
            let allowed_anywhere = (0..destinations.len()).fold(0, |any, nth| any | allowed_to(nth));
            for bit in set_bits(allowed_anywhere) {
                let load = word * 64 + bit;
                for (nth, &to) in destinations.iter().enumerate() {
                    if allowed_to(nth) >> bit & 1 == 0 {
                        continue;
                    }
                    if let Some(exact) = &sieve.exact {
                        cov_mark::hit!(sieve_exact);
                        exact.cross(state, load, from, to, &mut evaluator.next);
                        visit(&evaluator.next, exact.costs[load])?;
                        continue;
                    }
                    cov_mark::hit!(sieve_inexact);
                    if let Some(cost) = cross(river, evaluator, meter, sieve.load(load), to)? {
                        visit(&evaluator.next, cost)?;
                    }
                }
            }
        }
        Ok(())
    }

    fn estimate(&mut self, state: &[u64]) -> Result<Cost, SearchError> {
        Ok(Cost::of(match self.guide {
            Guide::Zero => 0,
            Guide::Derived => self.estimate.of(self.river, state),
            Guide::Root(_) => unreachable!("only a maze has distances"),
            Guide::Author(formula) => {
                self.evaluator.go_to(state);
                self.evaluator.value(formula)?
            }
        }))
    }

    fn numbering(&self) -> Option<u64> {
        self.river.placing.layout.numbering()
    }
}
