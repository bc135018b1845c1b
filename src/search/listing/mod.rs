//! Lists every solution, with little work between one and the next.

mod by_moves;
mod by_rank;

use super::{Graph, SearchError, StateSpace, States};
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
    walk: Walk,
}

enum Walk {
    ByMoves(ByMoves),
    ByRank(Box<ByRank>),
}

impl<'a, S: StateSpace> Listing<'a, S> {
    pub fn new(graph: Graph<'a, S>, order: Order) -> Self {
        let walk = match order {
            Order::Moves | Order::MovesReversed => Walk::ByMoves(ByMoves::new(order == Order::MovesReversed)),
            Order::Steps | Order::Cost => Walk::ByRank(Box::new(ByRank::new(order == Order::Steps))),
        };
        Self { graph, walk }
    }

    pub fn next_solution(&mut self) -> Result<Option<States>, SearchError> {
        let nodes = match &mut self.walk {
            Walk::ByMoves(walk) => walk.next(&mut self.graph)?,
            Walk::ByRank(walk) => walk.next(&mut self.graph)?,
        };
        nodes.map(|nodes| self.graph.states().select(nodes, self.graph.meter())).transpose()
    }
}
