//! A graph's strongly connected components, by Tarjan's algorithm.

use crate::search::{Graph, NodeId, SearchError, StateSpace};

const UNSEEN: u32 = 0;
const FINISHED: u32 = u32::MAX;

/// A node on the path of the depth-first search.
struct Visit {
    node: NodeId,
    /// Its place among the unfinished nodes.
    place: usize,
    edges_tried: usize,
}

/// Calls `finish` with the members of each that `starts` lead to, and perhaps of others, after all that it leads to itself.
pub fn for_each_component(
    graph: &Graph<impl StateSpace>,
    starts: impl Iterator<Item = NodeId> + Clone,
    mut finish: impl FnMut(&[NodeId]) -> Result<(), SearchError>,
) -> Result<(), SearchError> {
    let meter = graph.meter();
    // Where every edge leads to a later node, as it does when each move uses something up, there is no cycle to look for.
    let nodes = 0..graph.len() as NodeId;
    if starts.clone().eq(graph.starts())
        && nodes.clone().all(|node| graph.edges(node).iter().all(|edge| edge.to > node))
    {
        return nodes.rev().try_for_each(|node| meter.work(1).and_then(|()| finish(&[node])));
    }
    // For each unfinished node, one more than the earliest place in `open` that it is known to reach.
    let mut earliest: Vec<u32> = meter.zeros(graph.len())?;
    let mut open = vec![];
    let mut path = vec![];
    for start in starts {
        if earliest[start as usize] == UNSEEN {
            earliest[start as usize] = 1;
            open.push(start);
            path.push(Visit { node: start, place: 0, edges_tried: 0 });
        }
        while let Some(visit) = path.last_mut() {
            meter.work(1)?;
            let Visit { node, place, edges_tried } = *visit;
            match graph.edges(node).get(edges_tried).map(|edge| edge.to) {
                Some(next) if earliest[next as usize] == UNSEEN => {
                    meter.push(&mut path, Visit { node: next, place: open.len(), edges_tried: 0 })?;
                    meter.push(&mut open, next)?;
                    earliest[next as usize] = open.len() as u32;
                }
                Some(next) => {
                    visit.edges_tried += 1;
                    earliest[node as usize] = earliest[node as usize].min(earliest[next as usize]);
                }
                None => {
                    path.pop();
                    if earliest[node as usize] as usize == place + 1 {
                        finish(&open[place..])?;
                        for member in open.drain(place..) {
                            earliest[member as usize] = FINISHED;
                        }
                    }
                }
            }
        }
    }
    Ok(())
}
