//! Breadth-first search from the start and from the goals, until the two meet.

use std::mem::swap;
use std::ops::Range;

use super::conventions::Ties;
use crate::search::context::{Found, Progress, Search};
use crate::search::observer::OpenNodes;
use crate::search::store::NodeIndex;
use crate::search::{
    Meter, NodeId, NodeOutcome, Observer, Outcome, ScoredNode, SearchError, StateSpace, States, Tree,
};

/// A space that can be searched from both ends. Nothing in it faults.
pub struct Reversal<S> {
    pub forward: S,
    /// Its successors are those that `forward` comes from.
    pub backward: S,
    /// Every goal state, each once.
    pub goals: States,
}

impl<S: StateSpace> Reversal<S> {
    /// A solution with the fewest steps.
    pub fn search<'a>(
        &'a mut self,
        ties: Ties,
        meter: &'a Meter,
        observer: Option<&'a mut dyn Observer>,
    ) -> Result<Outcome, SearchError> {
        let Self { forward, backward, goals } = self;
        Search::new(forward, meter, observer)
            .run(|search| meet(search, backward, goals, ties, &mut |_| Ok(())))
    }
}

/// A solution with the fewest steps, with nobody watching. `backward` starts at every goal. Its progress is in steps.
pub fn from_both_ends<S: StateSpace>(
    forward: &mut S,
    backward: &mut S,
    meter: &Meter,
    progress: Progress,
) -> Result<Outcome, SearchError> {
    let goals = backward.starts().clone();
    Search::new(forward, meter, None).run(|search| meet(search, backward, &goals, Ties::default(), progress))
}

/// Both ends grow in one tree, in which each goal is its own parent.
struct Ends {
    index: NodeIndex,
    /// By node.
    is_backward: Vec<bool>,
    is_alphabetical: bool,
}

fn meet<'a, S: StateSpace>(
    search: &mut Search<'a, S>,
    mut other_space: &'a mut S,
    goals: &States,
    ties: Ties,
    progress: Progress,
) -> Found {
    let meter = search.meter;
    if let Some(start) = search.start_at_goal()? {
        search.report_step(start.into(), NodeOutcome::Goal, &Layers([0..0, 0..0, 0..0]))?;
        return Ok(Some(start));
    }
    let mut ends = Ends {
        index: search.index(),
        is_backward: vec![false; search.tree.len()],
        is_alphabetical: ties.goes_by_name(),
    };
    for goal in goals.iter() {
        ends.index.add(goal, search.tree.len() as NodeId, &mut search.tree, meter)?;
        meter.push(&mut ends.is_backward, true)?;
    }
    let mut layer = search.tree.starts();
    let mut other_layer = layer.end..search.tree.len() as NodeId;
    let mut steps = 0;
    while !layer.is_empty() && !other_layer.is_empty() {
        steps += 1;
        meter.prove_steps(steps);
        if other_layer.len() < layer.len() || other_layer.len() == layer.len() && search.is_backward {
            swap(&mut layer, &mut other_layer);
            swap(&mut search.space, &mut other_space);
            search.is_backward = !search.is_backward;
        }
        let first_child = search.tree.len() as NodeId;
        for node in layer.clone() {
            progress(steps)?;
            // No earlier layers met, so every meeting in this one gives a path of the same, least, length.
            let meeting = ends.expand(node, search)?;
            let waiting =
                Layers([node + 1..layer.end, first_child..search.tree.len() as NodeId, other_layer.clone()]);
            search.report_step(
                node.into(),
                meeting.map_or(NodeOutcome::Expanded, NodeOutcome::Reaches),
                &waiting,
            )?;
            if let Some(met) = meeting {
                cov_mark::hit!(two_ends_meet);
                let (near, far) = if search.is_backward { (met, node) } else { (node, met) };
                return Ok(Some(join(near, far, &mut search.tree)));
            }
        }
        layer = first_child..search.tree.len() as NodeId;
    }
    cov_mark::hit!(two_ends_never_meet);
    Ok(None)
}

impl Ends {
    /// Adds a node's children, until one is a node of the other end, which it returns.
    fn expand(&mut self, node: NodeId, search: &mut Search<impl StateSpace>) -> Found {
        let meter = search.meter;
        let is_backward = search.is_backward;
        let first_child = search.tree.len() as NodeId;
        let mut meeting = None;
        let mut visit = |tree: &mut Tree, state: &[u64]| {
            if meeting.is_some() {
                return Ok(());
            }
            let (child, is_new) = self.index.intern(state, node, tree, meter)?;
            if is_new {
                meter.generate(1)?;
                meter.push(&mut self.is_backward, is_backward)?;
            } else if self.is_backward[child as usize] != is_backward {
                meeting = Some(child);
            }
            Ok(())
        };
        if self.is_alphabetical {
            let mut states = vec![];
            search.expand(node, |_, state, _| meter.push(&mut states, state.to_vec()))?;
            states.sort();
            states.iter().try_for_each(|state| visit(&mut search.tree, state))?;
            meter.free(states);
        } else {
            search.expand(node, |tree, state, _| visit(tree, state))?;
        }
        for child in first_child..search.tree.len() as NodeId {
            search.report_added(child.into());
        }
        Ok(meeting)
    }
}

/// Hangs the way from `far` to its goal below `near`, and returns that goal.
fn join(mut near: NodeId, mut far: NodeId, tree: &mut Tree) -> NodeId {
    while far != near {
        let next = std::mem::replace(&mut tree.parents[far as usize], near);
        near = far;
        far = next;
    }
    near
}

/// The rest of this end's layer, its next layer so far, and the other end's.
struct Layers([Range<NodeId>; 3]);

impl OpenNodes for Layers {
    fn len(&self) -> usize {
        self.0.iter().map(Range::len).sum()
    }

    fn first(&self, most: usize, _: &Tree) -> Vec<ScoredNode> {
        self.0.iter().cloned().flatten().take(most).map(ScoredNode::from).collect()
    }
}
