//! Exact counts of states and of solutions.

mod blocks;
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

pub fn count(model: &dyn Model, what: Count, meter: &Meter) -> Result<BigUint, SearchError> {
    if let Some(total) = model.shortcut_count(what, meter)? {
        return Ok(total);
    }
    let mut space = model.space(meter)?;
    if what == Count::States {
        let mut states = 0_u64;
        census(&mut space, meter, |_| states += 1)?;
        return Ok(states.into());
    }
    let mut graph = Graph::new(&mut space, meter);
    if what == Count::OptimalSolutions && model.objective() == Objective::Greatest {
        return Ok(Dearest::of(&mut graph, true)?.solutions(&graph));
    }
    if what == Count::OptimalSolutions {
        graph.keep_cheapest()?;
    } else {
        graph.explore(usize::MAX)?;
        graph.drop_dead_ends()?;
    }
    let starts: Vec<_> = graph.starts().collect();
    Ok(count_paths(&graph, &starts)?.into_iter().sum())
}
