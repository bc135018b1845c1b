//! Every solution in move order, by backtracking with Johnson's blocking: a state that led to
//! nothing stays blocked until a state that hemmed it in leaves the path. A dead end is then
//! searched once, however many ways there are to wander in it.

use std::ops::Range;

use crate::search::{Graph, Meter, NodeId, SearchError, StateSpace};

/// A node on the current path.
struct Visit {
    node: NodeId,
    tried: usize,
    found_any: bool,
}

#[derive(Clone, Default)]
struct Blocking {
    is_blocked: bool,
    /// The nodes to unblock along with this one.
    dependants: Vec<NodeId>,
}

pub struct ByMoves {
    reversed: bool,
    /// Those that have yet to be tried.
    starts: Range<NodeId>,
    path: Vec<Visit>,
    blocks: Vec<Blocking>,
    /// Room to work in while unblocking.
    freed: Vec<NodeId>,
}

impl ByMoves {
    pub fn new(starts: Range<NodeId>, reversed: bool) -> Self {
        Self { reversed, starts, path: vec![], blocks: vec![], freed: vec![] }
    }

    pub fn next(&mut self, graph: &mut Graph<impl StateSpace>) -> Result<Option<Vec<NodeId>>, SearchError> {
        let meter = graph.meter();
        while let Some(node) = self.next_node(graph)? {
            graph.open(node)?;
            meter.lengthen(&mut self.blocks, graph.len(), Blocking::default())?;
            self.blocks[node as usize].is_blocked = true;
            meter.push(&mut self.path, Visit { node, tried: 0, found_any: graph.is_goal(node) })?;
            meter.frontier(self.path.len());
            if graph.is_goal(node) {
                return super::metered_path(self.path.iter().map(|visit| visit.node), meter).map(Some);
            }
        }
        Ok(None)
    }

    /// The next unblocked move, stepping back as far as it takes to find one, or else the next start.
    fn next_node(&mut self, graph: &Graph<impl StateSpace>) -> Result<Option<NodeId>, SearchError> {
        while let Some(visit) = self.path.last_mut() {
            graph.meter().work(1)?;
            let edges = graph.edges(visit.node);
            if visit.tried == edges.len() {
                self.step_back(graph)?;
                continue;
            }
            let at = if self.reversed { edges.len() - 1 - visit.tried } else { visit.tried };
            visit.tried += 1;
            let next = edges[at].to;
            if !self.blocks[next as usize].is_blocked {
                return Ok(Some(next));
            }
        }
        let is_free = |&start: &NodeId| self.blocks.get(start as usize).is_none_or(|block| !block.is_blocked);
        Ok(if self.reversed { self.starts.rfind(is_free) } else { self.starts.find(is_free) })
    }

    fn step_back(&mut self, graph: &Graph<impl StateSpace>) -> Result<(), SearchError> {
        let Some(Visit { node, found_any, .. }) = self.path.pop() else { return Ok(()) };
        if found_any {
            if let Some(above) = self.path.last_mut() {
                above.found_any = true;
            }
            return self.unblock(node, graph.meter());
        }
        // Every move from here is blocked, so the node is of no use until one of them is freed.
        for edge in graph.edges(node) {
            let dependants = &mut self.blocks[edge.to as usize].dependants;
            if !dependants.contains(&node) {
                graph.meter().push(dependants, node)?;
            }
        }
        Ok(())
    }

    fn unblock(&mut self, node: NodeId, meter: &Meter) -> Result<(), SearchError> {
        meter.push(&mut self.freed, node)?;
        while let Some(node) = self.freed.pop() {
            let block = &mut self.blocks[node as usize];
            if block.is_blocked {
                block.is_blocked = false;
                meter.reserve(&mut self.freed, block.dependants.len())?;
                self.freed.append(&mut block.dependants);
            }
        }
        Ok(())
    }
}
