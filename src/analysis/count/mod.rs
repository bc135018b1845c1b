//! Exact counts of states and of solutions.

mod blocks;
mod cheapest;
mod components;
mod frontier;
mod memoised;
mod network;
mod numbers;
mod order;
mod paths;

pub use components::count_paths;

use num_bigint::BigUint;

use super::dearest::Dearest;
use crate::kinds::{Count, Model};
use crate::search::shortcuts::census;
use crate::search::{Graph, Meter, Objective, SearchError};
use components::paths_from_starts;

pub fn count(model: &dyn Model, what: Count, meter: &Meter) -> Result<BigUint, SearchError> {
    if let Some(total) = model.shortcut_count(what, meter)? {
        return Ok(total);
    }
    if what == Count::OptimalSolutions && model.objective() == Objective::Least {
        return cheapest::count(model, meter);
    }
    let mut space = model.space(meter)?;
    if what == Count::States {
        let mut states = 0_u64;
        census(&mut space, meter, &mut |_| Ok(()), |_| states += 1)?;
        return Ok(states.into());
    }
    let mut graph = Graph::new(&mut space, meter);
    if what == Count::OptimalSolutions {
        return Ok(Dearest::of(&mut graph, true)?.solutions(&graph));
    }
    graph.explore(usize::MAX)?;
    graph.drop_dead_ends()?;
    paths_from_starts(&graph)
}
