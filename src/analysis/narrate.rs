//! Tells what became of each move in one step of a search, for traces and search trees.

use std::collections::HashMap;

use super::Plan;
use crate::kinds::{Attempt, Model, Refusal};
use crate::search::{Cost, Meter, NodeOutcome, Objective, ScoredNode, SearchError, SearchStep};
use crate::view::MoveName;

/// The moves told of one node.
pub const MOST_MOVES: usize = 10_000;

pub struct Branch {
    pub name: MoveName,
    pub fate: Fate,
}

pub enum Fate {
    Added(ScoredNode),
    /// It ends the search: it leads to a goal, or to a node of the other end.
    Reached(ScoredNode),
    /// It leads to a state that the search has already met, by a way at least as good.
    Seen(Vec<u64>),
    Refused(Refusal),
}

pub fn branches(
    model: &dyn Model,
    plan: Plan,
    step: &SearchStep,
    meter: &Meter,
) -> Result<Vec<Branch>, SearchError> {
    let last = match step.outcome {
        NodeOutcome::Goal | NodeOutcome::CutOff => return Ok(vec![]),
        NodeOutcome::Expanded => None,
        NodeOutcome::Reaches(node) => Some(ScoredNode::from(node)),
    };
    if step.is_backward {
        return ways_in(model, step, last);
    }
    let mut attempts = model.attempts(step.state(step.taken), MOST_MOVES, meter)?;
    put_best_first(&mut attempts, model.objective());
    if plan.conventions.ties.goes_by_name() {
        attempts.sort_by_key(|attempt| attempt.result.as_ref().ok().map(|next| next.state[0]));
    }
    let mut added: HashMap<&[u64], ScoredNode> = HashMap::new();
    for &child in step.added.iter().take(MOST_MOVES) {
        added.insert(step.state(child), child);
    }
    let mut branches = vec![];
    for Attempt { name, result } in attempts {
        let fate = match (result, last) {
            (Ok(next), Some(last)) if next.state == step.state(last) => {
                branches.push(Branch { name, fate: Fate::Reached(last) });
                break;
            }
            (Ok(next), _) => added.remove(&next.state[..]).map_or(Fate::Seen(next.state), Fate::Added),
            (Err(refusal), _) => Fate::Refused(refusal),
        };
        branches.push(Branch { name, fate });
    }
    Ok(branches)
}

/// For a step from the goals: the move from each child to the node taken. The plain rules only go forwards,
/// so they cannot tell what else was tried.
fn ways_in(
    model: &dyn Model,
    step: &SearchStep,
    last: Option<ScoredNode>,
) -> Result<Vec<Branch>, SearchError> {
    let mut replayer = model.replayer();
    let added = step.added.iter().map(|&child| (child, Fate::Added(child)));
    let mut branches = vec![];
    for (child, fate) in added.chain(last.map(|last| (last, Fate::Reached(last)))).take(MOST_MOVES) {
        replayer.step(step.state(child), step.state(step.taken))?;
        branches.push(Branch { name: replayer.last_move(), fate });
    }
    Ok(branches)
}

/// Of several moves to one state, a search makes the best, at the first one's place in the order.
fn put_best_first(attempts: &mut [Attempt], objective: Objective) {
    let mut firsts: HashMap<Vec<u64>, (usize, Cost)> = HashMap::new();
    for place in 0..attempts.len() {
        let Ok(next) = &attempts[place].result else { continue };
        let (first, best) = firsts.entry(next.state.clone()).or_insert((place, next.cost));
        if objective.prefers(next.cost, *best) {
            *best = next.cost;
            attempts.swap(*first, place);
        }
    }
}
