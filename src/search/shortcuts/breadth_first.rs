//! Breadth-first search with nobody watching, whose tree is its queue.

use crate::search::context::{Progress, Search};
use crate::search::{Meter, NodeId, Outcome, SearchError, StateSpace};

const NODES_BETWEEN_REPORTS: NodeId = 64;

/// Its progress is in steps.
pub fn fewest_steps(
    space: &mut impl StateSpace,
    meter: &Meter,
    progress: Progress,
) -> Result<Outcome, SearchError> {
    let mut progress = |steps| {
        meter.prove_steps(steps);
        progress(steps)
    };
    nearest(space, meter, &mut progress, Search::is_goal)
}

/// The way to a nearest node that is wanted.
pub(super) fn nearest<'a, S: StateSpace>(
    space: &'a mut S,
    meter: &'a Meter,
    progress: Progress,
    mut is_wanted: impl FnMut(&mut Search<'a, S>, NodeId) -> Result<bool, SearchError>,
) -> Result<Outcome, SearchError> {
    Search::new(space, meter, None).run(|search| {
        let mut visited = search.visited()?;
        let mut layer = search.tree.starts();
        let mut depth = 0;
        while !layer.is_empty() {
            progress(depth)?;
            // A wide layer is far quicker to test than to expand.
            for node in layer.clone() {
                meter.work(1)?;
                if is_wanted(search, node)? {
                    return Ok(Some(node));
                }
            }
            for node in layer.clone() {
                if node % NODES_BETWEEN_REPORTS == 0 {
                    progress(depth)?;
                }
                search.expand(
                    node,
                    #[inline(always)]
                    |tree, next, _| {
                        if visited.insert(next, tree.len() as NodeId, &tree.states, meter)? {
                            meter.generate(1)?;
                            tree.add(next, node, meter)?;
                        }
                        Ok(())
                    },
                )?;
                meter.frontier(search.tree.len() - node as usize - 1);
            }
            layer = layer.end..search.tree.len() as NodeId;
            depth += 1;
        }
        Ok(None)
    })
}
