//! A search for any solution, in whatever order its caller thinks best.

use super::stacks::Stacks;
use crate::search::context::Search;
use crate::search::store::NodeIndex;
use crate::search::{Meter, NodeId, Outcome, SearchError, StateSpace, States, Tree};

/// How a state was first reached. Its cost is in wholes.
#[derive(Clone, Copy, Default)]
pub struct Way {
    pub steps: i64,
    pub cost: i64,
}

/// Adds each state once, and takes the newest of the lowest rank. A state of no rank is passed over.
pub fn first_by_rank<S: StateSpace>(
    space: &mut S,
    mut rank: impl FnMut(&mut S, &[u64], Way) -> Result<Option<i64>, SearchError>,
    meter: &Meter,
) -> Result<Outcome, SearchError> {
    Search::new(space, meter, None).run(|search| {
        let mut visited = search.visited()?;
        let mut ways = vec![Way::default(); search.tree.len()];
        let mut queue = Stacks::new();
        let (mut first_new, mut waiting) = (0, 0);
        let mut taken = vec![];
        loop {
            for node in first_new..search.tree.len() as NodeId {
                meter.work(1)?;
                if search.is_goal(node)? {
                    return Ok(Some(node));
                }
                if let Some(rank) = rank(search.space, search.tree.states.get(node), ways[node as usize])? {
                    queue.push(rank, node, meter)?;
                    waiting += 1;
                }
            }
            first_new = search.tree.len() as NodeId;
            meter.frontier(waiting);
            queue.take(1, &mut taken, meter);
            let Some(node) = taken.pop() else { return Ok(None) };
            waiting -= 1;
            let so_far = ways[node as usize];
            search.expand(node, |tree, next, cost| {
                if visited.insert(next, tree.len() as NodeId, &tree.states, meter)? {
                    meter.generate(1)?;
                    tree.add(next, node, meter)?;
                    meter.push(
                        &mut ways,
                        Way { steps: so_far.steps + 1, cost: so_far.cost.saturating_add(cost.whole) },
                    )?;
                }
                Ok(())
            })?;
        }
    })
}

/// A solution among the states nearest to one, of which it looks at about so many. Also whether there are more.
pub fn cheap_way_near(
    space: &mut impl StateSpace,
    path: &States,
    most: usize,
    meter: &Meter,
) -> Result<(States, bool), SearchError> {
    let mut near = Tree::new(path);
    let mut index = NodeIndex::new(&near, None);
    let (mut node, mut state) = (0, path.last().to_vec());
    while (node as usize) < near.len() && near.len() < most {
        meter.work(1)?;
        near.states.copy(node, &mut state);
        if !space.is_goal(&state)? {
            space.successors(&state, |next, _| index.intern(next, node, &mut near, meter).map(drop))?;
        }
        node += 1;
    }
    match first_by_rank(space, |_, state, way| Ok(index.find(state, &near).map(|_| way.cost)), meter)? {
        Outcome::Solved(other) => Ok((other, (node as usize) < near.len())),
        Outcome::Unsolvable => unreachable!("the path itself is among them"),
    }
}
