//! `auto`: picks the fastest search that is sure to find a cheapest solution.

use super::Strategy;
use crate::kinds::{EstimateSource, Model};
use crate::search::{Meter, Outcome, SearchError};

/// A cheapest solution by some means quicker than the textbook's, if the puzzle allows one.
pub fn shortcut(model: &dyn Model, meter: &Meter) -> Result<Option<Outcome>, SearchError> {
    if let Some(outcome) = model.shortcut_search(meter)? {
        return Ok(Some(outcome));
    }
    if model.uniform_cost().is_some()
        && let Ok(mut reversal) = model.reversal(meter)?
    {
        return reversal.fewest_steps(meter, &mut |_| Ok(())).map(Some);
    }
    Ok(None)
}

/// The textbook search that best proves a cheapest solution of this puzzle.
pub fn textbook_choice(model: &dyn Model) -> Strategy {
    if model.uniform_cost().is_some() {
        return Strategy::Bfs;
    }
    match model.estimate_source() {
        EstimateSource::Derived => Strategy::AStar,
        EstimateSource::None | EstimateSource::Author => Strategy::Ucs,
    }
}
