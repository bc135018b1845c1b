//! Counts the cheapest solutions, over one state of each class where some are alike.

use num_bigint::BigUint;

use super::components::paths_from_starts;
use crate::kinds::Model;
use crate::search::shortcuts::Quotient;
use crate::search::{Cost, Graph, Meter, NodeId, SearchError, StateSpace};

/// A node of the graph takes as long as so many steps in looking for symmetry.
const STEPS_FOR_A_NODE: usize = 64;

pub fn count(model: &dyn Model, meter: &Meter) -> Result<BigUint, SearchError> {
    let before = meter.stats();
    let mut steps = meter.limits.tuning.first_steps_for_symmetry;
    let sorter = loop {
        if let Some(sorter) = model.sorter(steps, meter) {
            break sorter;
        }
        if let Some(paths) =
            meter.rationing((steps / STEPS_FOR_A_NODE) as u64, || one_by_one(model, meter))?
        {
            return Ok(paths);
        }
        meter.rewind(before);
        steps = steps.saturating_mul(8);
    };
    if !sorter.is_idle() {
        let mut quotient = Quotient::new(model.space(meter)?, sorter).for_counting();
        if quotient.starts().len() == model.starts().len() {
            let counted = meter.lending(|| up_to_symmetry(&mut quotient, meter));
            if let Some(paths) = counted.map_err(|error| quotient.lifted_error(error, meter))? {
                cov_mark::hit!(cheapest_up_to_symmetry);
                return Ok(paths);
            }
        }
        meter.rewind(before);
    }
    one_by_one(model, meter)
}

fn one_by_one(model: &dyn Model, meter: &Meter) -> Result<BigUint, SearchError> {
    let mut space = model.space(meter)?;
    let mut graph = Graph::new(&mut space, meter);
    graph.keep_cheapest()?;
    paths_from_starts(&graph)
}

/// Like states have as many cheapest ways on. `None` if one of those has a free move, since it might then pass
/// through two that are alike.
fn up_to_symmetry(quotient: &mut impl StateSpace, meter: &Meter) -> Result<Option<BigUint>, SearchError> {
    let mut graph = Graph::new(quotient, meter).keeping_repeats();
    graph.keep_cheapest()?;
    if (0..graph.len() as NodeId).flat_map(|node| graph.edges(node)).any(|edge| edge.cost == Cost::ZERO) {
        return Ok(None);
    }
    paths_from_starts(&graph).map(Some)
}
