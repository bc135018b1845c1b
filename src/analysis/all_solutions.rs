//! Every solution, in a strategy's order.

use super::Solution;
use super::solution::{Figures, Proof};
use crate::kinds::{Model, Space};
use crate::search::{Graph, Listing, Meter, Order, SearchError};

pub struct AllSolutions<'a, 's> {
    model: &'a dyn Model,
    meter: &'a Meter,
    listing: Listing<'a, Space<'s>>,
    order: Order,
    only_cheapest: bool,
    first: Option<Figures>,
}

impl<'a, 's> AllSolutions<'a, 's> {
    pub fn new(
        model: &'a dyn Model,
        space: &'a mut Space<'s>,
        mut order: Order,
        only_cheapest: bool,
        meter: &'a Meter,
    ) -> Result<Self, SearchError> {
        let mut graph = Graph::new(space, meter);
        if only_cheapest {
            graph.keep_cheapest()?;
            // All now cost the same, so any order is by rising cost, and this one needs the least memory.
            if order == Order::Cost {
                order = Order::Moves;
            }
        }
        Ok(Self { model, meter, listing: Listing::new(graph, order), order, only_cheapest, first: None })
    }

    pub fn next_solution(&mut self) -> Result<Option<Solution>, SearchError> {
        let Some(path) = self.listing.next_solution()? else { return Ok(None) };
        let solution = Solution::replayed(self.model, path, self.meter)?;
        let first = *self.first.get_or_insert(solution.figures());
        let proof = Proof {
            least_cost: self.only_cheapest || self.order == Order::Cost && solution.cost == first.cost,
            fewest_steps: self.order == Order::Steps
                && !self.only_cheapest
                && solution.steps() == first.steps,
            guarantee: None,
        };
        Ok(Some(solution.proved(proof, self.model)))
    }
}
