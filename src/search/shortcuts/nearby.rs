//! Makes a solution cheaper, by way of the states around it.

use super::least_cost;
use crate::search::store::NodeIndex;
use crate::search::{Meter, Outcome, SearchError, StateSpace, States, Tree};

/// The cheapest solution among about so many states that are nearest to one, and whether there are more.
pub fn cheapest_near(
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
    match least_cost(space, |_, state| Ok(index.find(state, &near).map(|_| 0)), meter, &mut |_| Ok(()))? {
        Outcome::Solved(other) => Ok((other, (node as usize) < near.len())),
        Outcome::Unsolvable => unreachable!("the path itself is among them"),
    }
}
