//! Exact counts of states and of solutions.

mod blocks;
mod components;
mod frontier;
mod memoised;
mod network;
mod numbers;
mod order;
mod paths;

use num_bigint::BigUint;

use crate::kinds::Model;
use crate::kinds::maze::plugs;
use crate::search::shortcuts::{Quotient, census};
use crate::search::{Graph, Meter, SearchError};

/// What to count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Count {
    /// The states reachable from the start, including those beyond a goal.
    States,
    /// All solutions.
    Solutions,
    /// The solutions of least cost.
    OptimalSolutions,
}

pub fn count(model: &Model, what: Count, meter: &Meter) -> Result<BigUint, SearchError> {
    if let (Count::Solutions, Model::Maze(maze)) = (what, model)
        && let Some(paths) = plugs::count(maze, meter)
    {
        return paths;
    }
    let mut space = model.space(meter)?;
    if what == Count::States {
        // Only if the start is like no other state is everything like a reachable state reachable.
        let Some(symmetry) =
            space.take_up_symmetry(|symmetry| symmetry.orbit_size(model.rules().start()) == 1_u8.into())
        else {
            let mut states = 0_u64;
            return census(&mut space, meter, |_| states += 1).map(|()| states.into());
        };
        let (mut states, mut sorter) = (BigUint::ZERO, symmetry.clone());
        census(&mut Quotient::new(&mut space, |state| sorter.canonicalise(state)), meter, |state| {
            states += symmetry.orbit_size(state)
        })?;
        return Ok(states);
    }
    let mut graph = Graph::new(&mut space, meter);
    if what == Count::OptimalSolutions {
        graph.keep_cheapest()?;
    } else {
        graph.explore(usize::MAX)?;
        graph.drop_dead_ends()?;
    }
    components::count_paths(&graph)
}
