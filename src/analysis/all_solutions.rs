//! Every solution, in a strategy's order.

use super::dearest::Dearest;
use super::solution::Proof;
use super::{Figures, Plan, Solution};
use crate::kinds::{Model, Space};
use crate::search::{Cost, Graph, Listing, Meter, Objective, Order, SearchError};

pub struct AllSolutions<'a, 's> {
    model: &'a dyn Model,
    meter: &'a Meter,
    listing: Listing<'a, Space<'s>>,
    order: Order,
    only_optimal: bool,
    /// Once it is known.
    optimal_cost: Option<Cost>,
    first: Option<Figures>,
}

impl<'a, 's> AllSolutions<'a, 's> {
    /// The plan has a [listing order](Plan::listing_order).
    pub fn new(
        model: &'a dyn Model,
        space: &'a mut Space<'s>,
        plan: Plan,
        only_optimal: bool,
        meter: &'a Meter,
    ) -> Result<Self, SearchError> {
        plan.check_against(model.objective())?;
        let mut order = plan.listing_order().expect("the plan was checked");
        let mut graph = Graph::new(space, meter);
        let mut optimal_cost = None;
        let maximizes = model.objective() == Objective::Greatest;
        if maximizes && (only_optimal || order == Order::Cost) {
            let dearest = Dearest::of(&mut graph, only_optimal)?;
            optimal_cost = dearest.cost(&graph);
            if only_optimal {
                dearest.prune(&mut graph);
            }
        } else if only_optimal {
            graph.keep_cheapest()?;
        }
        // Rising cost then tells nothing, and this order needs the least memory.
        if order == Order::Cost && (maximizes || only_optimal) {
            order = Order::Moves;
        }
        Ok(Self {
            model,
            meter,
            listing: Listing::new(graph, order),
            order,
            only_optimal,
            optimal_cost,
            first: None,
        })
    }

    pub fn next_solution(&mut self) -> Result<Option<Solution>, SearchError> {
        while let Some(path) = self.listing.next_solution()? {
            let solution = Solution::replayed(self.model, path, self.meter)?;
            let first = *self.first.get_or_insert(solution.figures());
            if self.only_optimal || self.order == Order::Cost {
                self.optimal_cost.get_or_insert(first.cost);
            }
            let proof = Proof {
                is_optimal: self.optimal_cost == Some(solution.cost),
                fewest_steps: self.order == Order::Steps
                    && !self.only_optimal
                    && solution.steps() == first.steps,
                guarantee: None,
            };
            if proof.is_optimal || !self.only_optimal {
                return Ok(Some(solution.proved(proof, self.model)));
            }
        }
        Ok(None)
    }
}
