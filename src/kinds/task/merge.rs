//! Several moves to one state count as one: the best, at the first one's place in the order.

use crate::search::{Cost, Meter, Objective, SearchError, States};

pub struct Merger {
    states: States,
    costs: Vec<Cost>,
    order: Vec<u32>,
}

impl Merger {
    pub fn new(width: usize) -> Self {
        Self { states: States::new(width), costs: vec![], order: vec![] }
    }

    pub fn clear(&mut self) {
        self.states.clear();
        self.costs.clear();
        self.order.clear();
    }

    pub fn add(&mut self, state: &[u64], cost: Cost, meter: &Meter) -> Result<(), SearchError> {
        meter.push(&mut self.order, self.costs.len() as u32)?;
        meter.push(&mut self.costs, cost)?;
        self.states.push(state, meter).map(drop)
    }

    /// Every repeat of a state is given at the best of their costs.
    pub fn merged(&mut self, objective: Objective) -> impl Iterator<Item = (&[u64], Cost)> {
        let Self { states, costs, order } = self;
        // Sorting puts the best of each state first, and its cost is handed along the repeats.
        order.sort_unstable_by_key(|&at| (states.get(at), costs[at as usize]));
        if objective == Objective::Greatest {
            order.reverse();
        }
        for pair in order.windows(2).filter(|pair| states.get(pair[0]) == states.get(pair[1])) {
            cov_mark::hit!(merger_meets_repeat);
            costs[pair[1] as usize] = costs[pair[0] as usize];
        }
        states.iter().zip(costs.iter().copied())
    }
}
