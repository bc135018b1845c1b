//! A river as a state space.

use super::estimate::Estimate;
use super::ferry::Ferry;
use super::rules::Crossing;
use super::sieve::Sieve;
use super::{Party, River};
use crate::kinds::packing::Pattern;
use crate::kinds::packing::set_bits;
use crate::search::{Cost, Halt, Meter, StateSpace};

pub struct RiverSpace<'a> {
    river: &'a River,
    meter: &'a Meter,
    ferry: Ferry<'a>,
    sieve: Option<Sieve>,
    estimate: Estimate,
    /// Every goal matches it.
    goal_pattern: Pattern,
    destinations: Vec<Vec<usize>>,
    allowed: Vec<u64>,
}

impl<'a> RiverSpace<'a> {
    pub fn new(river: &'a River, meter: &'a Meter) -> Result<Self, Halt> {
        let (sieve, estimate) = (Sieve::new(river, meter)?, Estimate::new(river));
        let settled = estimate.settled(river).filter(|_| river.bounds(&river.goal.condition).is_some());
        Ok(Self {
            river,
            meter,
            ferry: Ferry::new(river, &river.start),
            goal_pattern: Pattern::of(
                river.placing.layout,
                settled.flat_map(|(entity, side)| river.placing.all_on(entity, side)),
            ),
            destinations: river.routes.iter().map(|&routes| set_bits(routes).collect()).collect(),
            allowed: vec![0; river.sides.len() * sieve.as_ref().map_or(0, Sieve::words)],
            sieve,
            estimate,
        })
    }
}

/// The cost of a crossing that the plain rules allow, which leaves its state in `ferry.next`.
fn cross(
    river: &River,
    ferry: &mut Ferry,
    meter: &Meter,
    load: &[Party],
    to: usize,
) -> Result<Option<Cost>, Halt> {
    meter.work(1 + river.rules.len())?;
    ferry.cross(load, to).map(Result::ok).map_err(|fault| Halt::during(fault, Crossing { river, load, to }))
}

impl StateSpace for RiverSpace<'_> {
    fn start(&self) -> &[u64] {
        &self.river.start
    }

    #[inline(always)]
    fn is_goal(&mut self, state: &[u64]) -> Result<bool, Halt> {
        if !self.goal_pattern.matches(state) {
            return Ok(false);
        }
        self.ferry.go_to(state);
        Ok(self.ferry.is_goal()?)
    }

    #[inline]
    fn successors(
        &mut self,
        state: &[u64],
        mut visit: impl FnMut(&[u64], Cost) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let Self { river, meter, ferry, allowed, .. } = self;
        let from = river.placing.boat(state);
        let destinations = &self.destinations[from][..];
        let Some(sieve) = &mut self.sieve else {
            ferry.go_to(state);
            return river.for_each_load(&ferry.on(from).to_vec(), meter, &mut |load| {
                for &to in destinations {
                    cross(river, ferry, meter, load, to)?.map_or(Ok(()), |cost| visit(&ferry.next, cost))?;
                }
                Ok(true)
            });
        };

        let words = sieve.words();
        meter.work(words)?;
        sieve.sift(river, state, destinations, allowed);
        if let (Some(exact), &[state], &[to]) = (&sieve.exact, state, destinations) {
            let (leaving, landing) = (&exact.packed[from][..], &exact.packed[to][..]);
            for (word, &loads) in allowed[..words].iter().enumerate() {
                for load in set_bits(loads).map(|bit| word * 64 + bit) {
                    visit(&[state - leaving[load] + landing[load]], exact.costs[load])?;
                }
            }
            return Ok(());
        }
        ferry.go_to(state);
        for word in 0..words {
            for bit in set_bits((0..destinations.len()).fold(0, |any, nth| any | allowed[nth * words + word]))
            {
                let load = word * 64 + bit;
                for (_, &to) in destinations
                    .iter()
                    .enumerate()
                    .filter(|(nth, _)| allowed[nth * words + word] >> bit & 1 == 1)
                {
                    let cost = match &sieve.exact {
                        None => cross(river, ferry, meter, sieve.load(load), to)?,
                        Some(exact) => {
                            let packed = |side: usize, at: usize| exact.packed[side][load * state.len() + at];
                            ferry
                                .next
                                .iter_mut()
                                .enumerate()
                                .for_each(|(at, next)| *next = state[at] - packed(from, at) + packed(to, at));
                            Some(exact.costs[load])
                        }
                    };
                    cost.map_or(Ok(()), |cost| visit(&ferry.next, cost))?;
                }
            }
        }
        Ok(())
    }

    fn estimate(&mut self, state: &[u64]) -> Result<Cost, Halt> {
        Ok(Cost::of(self.estimate.of(self.river, state)))
    }

    fn numbering(&self) -> Option<u64> {
        self.river.placing.layout.numbering()
    }
}
