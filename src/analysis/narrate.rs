//! Tells what became of each move in one step of a search, for traces and search trees.

use std::collections::HashMap;

use crate::kinds::{Attempt, Model, Refusal};
use crate::search::{Cost, Meter, NodeOutcome, ScoredNode, SearchError, SearchStep};
use crate::view::MoveName;

/// The moves told of one node.
pub const MOST_MOVES: usize = 10_000;

pub struct Branch {
    pub name: MoveName,
    pub fate: Fate,
}

pub enum Fate {
    Added(ScoredNode),
    /// It leads to a state that the search has already met, by a way at least as good.
    Seen(Vec<u64>),
    Refused(Refusal),
}

pub fn branches(model: &dyn Model, step: &SearchStep, meter: &Meter) -> Result<Vec<Branch>, SearchError> {
    if step.outcome != NodeOutcome::Expanded {
        return Ok(vec![]);
    }
    let mut attempts = model.attempts(step.state(step.taken), MOST_MOVES, meter)?;
    put_cheapest_first(&mut attempts);
    let mut added: HashMap<&[u64], ScoredNode> = HashMap::new();
    for &child in step.added.iter().take(MOST_MOVES) {
        added.insert(step.state(child), child);
    }
    let branch = |Attempt { name, result }| {
        let fate = match result {
            Ok(next) => added.remove(&next.state[..]).map_or(Fate::Seen(next.state), Fate::Added),
            Err(refusal) => Fate::Refused(refusal),
        };
        Branch { name, fate }
    };
    Ok(attempts.into_iter().map(branch).collect())
}

/// Of several moves to one state, a search makes the cheapest, at the first one's place in the order.
fn put_cheapest_first(attempts: &mut [Attempt]) {
    let mut firsts: HashMap<Vec<u64>, (usize, Cost)> = HashMap::new();
    for place in 0..attempts.len() {
        let Ok(next) = &attempts[place].result else { continue };
        let (first, least) = firsts.entry(next.state.clone()).or_insert((place, next.cost));
        if next.cost < *least {
            *least = next.cost;
            attempts.swap(*first, place);
        }
    }
}
