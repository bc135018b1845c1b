//! Lists every solution, with little work between one and the next.

mod by_moves;
mod by_rank;

use super::{EdgeLength, Graph, Meter, NodeId, SearchError, StateSpace, States};
use by_moves::ByMoves;
use by_rank::ByRank;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Moves,
    MovesReversed,
    Steps,
    Cost,
}

pub struct Listing<'a, S> {
    graph: Graph<'a, S>,
    lister: Lister,
}

enum Lister {
    ByMoves(ByMoves),
    ByRank(Box<ByRank>),
}

impl<'a, S: StateSpace> Listing<'a, S> {
    pub fn new(graph: Graph<'a, S>, order: Order) -> Self {
        let lister = match order {
            Order::Moves | Order::MovesReversed => {
                Lister::ByMoves(ByMoves::new(graph.starts(), order == Order::MovesReversed))
            }
            Order::Steps => Lister::ByRank(Box::new(ByRank::new(graph.starts(), EdgeLength::One))),
            Order::Cost => Lister::ByRank(Box::new(ByRank::new(graph.starts(), EdgeLength::Cost))),
        };
        Self { graph, lister }
    }

    pub fn next_solution(&mut self) -> Result<Option<States>, SearchError> {
        let nodes = match &mut self.lister {
            Lister::ByMoves(lister) => lister.next(&mut self.graph)?,
            Lister::ByRank(lister) => lister.next(&mut self.graph)?,
        };
        let Some(nodes) = nodes else { return Ok(None) };
        let meter = self.graph.meter();
        let states = self.graph.states().select(nodes.iter().copied(), meter)?;
        meter.free(nodes);
        Ok(Some(states))
    }
}

/// A solution's nodes, in memory that is taken from the meter.
fn metered_path(
    nodes: impl ExactSizeIterator<Item = NodeId>,
    meter: &Meter,
) -> Result<Vec<NodeId>, SearchError> {
    let mut path = vec![];
    meter.reserve(&mut path, nodes.len())?;
    path.extend(nodes);
    Ok(path)
}
