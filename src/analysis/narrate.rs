//! Tells what became of each move in one step of a search, for traces and search trees.

use std::collections::HashMap;

use crate::kinds::{Refusal, Rules};
use crate::search::{Meter, NodeOutcome, ScoredNode, SearchError, SearchStep};

/// The moves told of one node.
pub const MOST_MOVES: usize = 10_000;

pub struct Branch {
    pub text: String,
    pub fate: Fate,
}

pub enum Fate {
    Added(ScoredNode),
    /// It leads to a state that the search has already met, by a way at least as good.
    Seen(Vec<u64>),
    Refused(Refusal),
}

pub fn branches(rules: &dyn Rules, step: &mut SearchStep, meter: &Meter) -> Result<Vec<Branch>, SearchError> {
    if step.turn != NodeOutcome::Expanded {
        return Ok(vec![]);
    }
    let states = &step.tree.states;
    let mut added: HashMap<&[u64], ScoredNode> =
        step.added.take(MOST_MOVES).map(|entry| (states.get(entry.node), entry)).collect();
    let branches =
        rules.attempts(states.get(step.taken.node), MOST_MOVES, meter)?.into_iter().map(|attempt| {
            let fate = match attempt.result {
                Ok((next, _)) => added.remove(&next[..]).map_or(Fate::Seen(next), Fate::Added),
                Err(refusal) => Fate::Refused(refusal),
            };
            Branch { text: attempt.text, fate }
        });
    Ok(branches.collect())
}
