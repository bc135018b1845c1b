//! What each load costs, and what it does to a state, where a load that passes needs no further check.

use super::load_list::LoadList;
use super::thresholds::MOST_WORDS;
use crate::kinds::river::River;
use crate::kinds::river::evaluator::CrossingEvaluator;
use crate::kinds::rules::Rules;
use crate::search::{Cost, Meter, SearchError};

pub struct Exact {
    pub costs: Vec<Cost>,
    /// For each side and load, what the boat and load being there adds to a packed state.
    pub packed: Vec<Vec<u64>>,
}

impl Exact {
    /// `None` if it would be too large.
    pub fn new(river: &River, loads: &LoadList, meter: &Meter) -> Result<Option<Self>, SearchError> {
        let width = river.starts.width();
        if (river.sides.len() * loads.len()).saturating_mul(width) > MOST_WORDS {
            return Ok(None);
        }
        let mut evaluator = CrossingEvaluator::new(river, river.start());
        let mut costs = Vec::with_capacity(loads.len());
        let cost_size = river.cost.size();
        for load in loads.iter() {
            meter.work(cost_size)?;
            costs.push(Cost::of(evaluator.over_load(load, &river.cost)?));
        }
        let mut packed = vec![vec![0; loads.len() * width]; river.sides.len()];
        for (side, states) in packed.iter_mut().enumerate() {
            for (load, state) in loads.iter().zip(states.chunks_exact_mut(width)) {
                meter.work(load.len())?;
                river.placing.boat.set(state, side as u64);
                for &party in load {
                    river.placing.carry(state, party, 0, side);
                }
            }
        }
        Ok(Some(Self { costs, packed }))
    }

    /// Writes to `next` the state after a load that passed the sieve has crossed.
    #[inline(always)]
    pub fn cross(&self, state: &[u64], load: usize, from: usize, to: usize, next: &mut [u64]) {
        if state.len() > 1 {
            cov_mark::hit!(sieve_exact_in_wide_state);
        }
        let first = load * state.len();
        for (at, word) in next.iter_mut().enumerate() {
            *word = state[at] - self.packed[from][first + at] + self.packed[to][first + at];
        }
    }
}
