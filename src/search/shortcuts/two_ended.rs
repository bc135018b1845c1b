//! Breadth-first search from the start and from the goal, until the two meet.

use std::ops::Range;

use crate::search::context::Search;
use crate::search::store::NodeIndex;
use crate::search::{Meter, NodeId, Outcome, SearchError, StateSpace};

struct End<'a, S> {
    search: Search<'a, S>,
    index: NodeIndex,
    layer: Range<NodeId>,
}

impl<'a, S: StateSpace> End<'a, S> {
    fn new(space: &'a mut S, meter: &'a Meter) -> Self {
        let search = Search::new(space, meter, None);
        Self { index: search.index(), search, layer: 0..1 }
    }

    /// Expands a layer, and returns this end's and the other's node for the first state they share.
    /// No earlier layers met, so every meeting in this one gives a path of the same, least, length.
    fn advance(&mut self, other: &End<impl StateSpace>) -> Result<Option<(NodeId, NodeId)>, SearchError> {
        let meter = self.search.meter;
        let mut meeting = None;
        for node in self.layer.clone() {
            self.search.expand(node, |tree, next, _| {
                let (own, is_new) = self.index.intern(next, node, tree, meter)?;
                if is_new {
                    meter.generate(1)?;
                    meeting =
                        meeting.or(other.index.find(next, &other.search.tree).map(|theirs| (own, theirs)));
                }
                Ok(())
            })?;
            if meeting.is_some() {
                break;
            }
        }
        self.layer = self.layer.end..self.search.tree.len() as NodeId;
        meter.frontier(self.layer.len() + other.layer.len());
        Ok(meeting)
    }
}

/// `backward` starts at the only goal state, and its moves undo those of `forward`. Neither faults.
pub fn fewest_steps_from_both_ends(
    forward: &mut impl StateSpace,
    backward: &mut impl StateSpace,
    meter: &Meter,
) -> Result<Outcome, SearchError> {
    let mut meeting = (forward.start() == backward.start()).then_some((0, 0));
    let mut near = End::new(forward, meter);
    let mut far = End::new(backward, meter);
    while meeting.is_none() && !near.layer.is_empty() && !far.layer.is_empty() {
        meeting = if near.layer.len() <= far.layer.len() {
            near.advance(&far)?
        } else {
            far.advance(&near)?.map(|(theirs, own)| (own, theirs))
        };
    }
    let Some((own, theirs)) = meeting else {
        cov_mark::hit!(two_ends_never_meet);
        return Ok(Outcome::Unsolvable);
    };
    cov_mark::hit!(two_ends_meet);
    let mut path = near.search.tree.path_to(own, meter)?;
    for node in far.search.tree.ancestry(theirs).skip(1) {
        path.push(far.search.tree.states.get(node), meter)?;
    }
    Ok(Outcome::Solved(path))
}
