//! Every solution in move order, by backtracking with Johnson's blocking: a state that led to
//! nothing stays blocked until a state that hemmed it in leaves the path. A dead end is then
//! searched once, however many ways there are to wander in it.

use crate::search::{Graph, NodeId, SearchError, StateSpace};

struct Level {
    node: NodeId,
    tried: usize,
    found_any: bool,
}

#[derive(Clone, Default)]
struct Blocking {
    is_blocked: bool,
    /// The nodes to unblock along with this one.
    waiting: Vec<NodeId>,
}

pub struct ByMoves {
    reversed: bool,
    start: Option<NodeId>,
    path: Vec<Level>,
    blocks: Vec<Blocking>,
}

impl ByMoves {
    pub fn new(reversed: bool) -> Self {
        Self { reversed, start: Some(0), path: vec![], blocks: vec![] }
    }

    pub fn next(&mut self, graph: &mut Graph<impl StateSpace>) -> Result<Option<Vec<NodeId>>, SearchError> {
        let meter = graph.meter();
        while let Some(node) =
            self.start.take().map_or_else(|| self.next_move(graph), |start| Ok(Some(start)))?
        {
            graph.open(node)?;
            meter.lengthen(&mut self.blocks, graph.len(), Blocking::default())?;
            self.blocks[node as usize].is_blocked = true;
            meter.push(&mut self.path, Level { node, tried: 0, found_any: graph.is_goal(node) })?;
            meter.frontier(self.path.len());
            if graph.is_goal(node) {
                return Ok(Some(self.path.iter().map(|level| level.node).collect()));
            }
        }
        Ok(None)
    }

    /// Steps back until some level has an unblocked move left.
    fn next_move(&mut self, graph: &Graph<impl StateSpace>) -> Result<Option<NodeId>, SearchError> {
        while let Some(level) = self.path.last_mut() {
            graph.meter().work(1)?;
            let edges = graph.edges(level.node);
            if level.tried == edges.len() {
                self.step_back(graph)?;
                continue;
            }
            let next = edges[if self.reversed { edges.len() - 1 - level.tried } else { level.tried }].to;
            level.tried += 1;
            if !self.blocks[next as usize].is_blocked {
                return Ok(Some(next));
            }
        }
        Ok(None)
    }

    fn step_back(&mut self, graph: &Graph<impl StateSpace>) -> Result<(), SearchError> {
        let Some(Level { node, found_any, .. }) = self.path.pop() else { return Ok(()) };
        if !found_any {
            for edge in graph.edges(node) {
                let waiting = &mut self.blocks[edge.to as usize].waiting;
                if !waiting.contains(&node) {
                    graph.meter().push(waiting, node)?;
                }
            }
            return Ok(());
        }
        if let Some(above) = self.path.last_mut() {
            above.found_any = true;
        }
        let mut freed = vec![node];
        while let Some(node) = freed.pop() {
            let block = &mut self.blocks[node as usize];
            if std::mem::take(&mut block.is_blocked) {
                freed.append(&mut block.waiting);
            }
        }
        Ok(())
    }
}
