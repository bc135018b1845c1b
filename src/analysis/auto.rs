//! `auto`: picks the fastest search that is sure to find an optimal solution.

use std::collections::HashSet;

use super::Strategy;
use super::dearest::Dearest;
use crate::kinds::{EstimateSource, Model};
use crate::search::shortcuts::fewest_steps;
use crate::search::{Graph, Meter, Objective, Outcome, SearchError, Ties};

/// An optimal solution by some means quicker than the textbook's, if the puzzle allows one.
pub fn shortcut(model: &dyn Model, meter: &Meter) -> Result<Option<Outcome>, SearchError> {
    if model.objective() == Objective::Greatest {
        return dearest(model, &[], meter).map(Some);
    }
    if let Some(outcome) = model.shortcut_search(meter)? {
        return Ok(Some(outcome));
    }
    if model.uniform_cost().is_none() {
        return Ok(None);
    }
    Ok(Some(match model.reversal(meter)? {
        Ok(mut reversal) => reversal.search(Ties::default(), meter, None)?,
        Err(_) => fewest_steps(&mut model.space(meter)?, meter, &mut |_| Ok(()))?,
    }))
}

/// Of the solutions that pass through none of some states.
pub fn dearest(model: &dyn Model, avoided: &[&[u64]], meter: &Meter) -> Result<Outcome, SearchError> {
    let mut space = model.space(meter)?;
    let mut graph = Graph::new(&mut space, meter);
    if !avoided.is_empty() {
        graph.explore(usize::MAX)?;
        let avoided: HashSet<_> = avoided.iter().filter_map(|state| graph.find(state)).collect();
        graph.retain_edges(|_, edge| !avoided.contains(&edge.to));
    }
    Dearest::of(&mut graph, false)?.outcome(&graph)
}

/// The textbook search that best proves a cheapest solution of this puzzle. None proves a dearest one.
pub fn textbook_choice(model: &dyn Model) -> Strategy {
    if model.objective() == Objective::Greatest {
        return Strategy::Backtrack;
    }
    if model.uniform_cost().is_some() {
        return Strategy::Bfs;
    }
    match model.estimate_source() {
        EstimateSource::Derived => Strategy::AStar,
        EstimateSource::None | EstimateSource::Author => Strategy::Ucs,
    }
}
