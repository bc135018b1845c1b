//! A state space written out as nodes and edges, as far as it has been explored.

use std::ops::Range;

use super::buckets::Buckets;
use super::context::Search;
use super::store::NodeIndex;
use super::{Cost, Meter, NodeId, SearchError, StateSpace, States};
use crate::limits::Stop;

#[derive(Clone, Copy, Debug)]
pub struct Edge {
    pub to: NodeId,
    pub cost: Cost,
}

/// What an edge adds to a distance.
#[derive(Clone, Copy)]
pub enum EdgeLength {
    Cost,
    One,
    Zero,
}

impl EdgeLength {
    #[inline]
    pub fn of(self, edge: &Edge) -> Cost {
        match self {
            Self::Cost => edge.cost,
            Self::One => Cost::ONE,
            Self::Zero => Cost::ZERO,
        }
    }
}

#[derive(Clone, Default)]
struct Vertex {
    edges: Range<u32>,
    is_open: bool,
    is_goal: bool,
    /// One more than the last node seen to lead here, which finds repeated moves.
    last_source: NodeId,
}

pub struct Graph<'a, S> {
    search: Search<'a, S>,
    index: NodeIndex,
    nodes: Vec<Vertex>,
    edges: Vec<Edge>,
    /// Otherwise a goal has no edges, since a solution ends at the first that it meets.
    goes_beyond_goals: bool,
    /// Otherwise a successor that repeats has one edge.
    keeps_repeats: bool,
}

impl<'a, S: StateSpace> Graph<'a, S> {
    pub fn new(space: &'a mut S, meter: &'a Meter) -> Self {
        let search = Search::new(space, meter, None);
        Self {
            index: search.index(),
            nodes: vec![Vertex::default(); search.tree.len()],
            search,
            edges: vec![],
            goes_beyond_goals: false,
            keeps_repeats: false,
        }
    }

    pub fn going_beyond_goals(self) -> Self {
        Self { goes_beyond_goals: true, ..self }
    }

    pub fn keeping_repeats(self) -> Self {
        Self { keeps_repeats: true, ..self }
    }

    /// The node of a state that has been met.
    pub fn find(&self, state: &[u64]) -> Option<NodeId> {
        self.index.find(state, &self.search.tree)
    }

    pub fn starts(&self) -> Range<NodeId> {
        self.search.tree.starts()
    }

    /// From a start to a node.
    pub fn path_to(&self, node: NodeId) -> Result<States, SearchError> {
        self.search.tree.path_to(node, self.meter())
    }

    pub fn meter(&self) -> &'a Meter {
        self.search.meter
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn states(&self) -> &States {
        &self.search.tree.states
    }

    pub fn is_open(&self, node: NodeId) -> bool {
        self.nodes[node as usize].is_open
    }

    /// Known once the node is open.
    pub fn is_goal(&self, node: NodeId) -> bool {
        self.nodes[node as usize].is_goal
    }

    /// In move order, once the node is open.
    pub fn edges(&self, node: NodeId) -> &[Edge] {
        let Range { start, end } = self.nodes[node as usize].edges;
        &self.edges[start as usize..end as usize]
    }

    pub fn estimate(&mut self, node: NodeId) -> Result<Cost, SearchError> {
        self.search.estimate(node).map_err(|error| self.search.traced(error))
    }

    /// Tests a node for the goal and finds its edges, unless that has been done.
    #[inline]
    pub fn open(&mut self, node: NodeId) -> Result<(), SearchError> {
        if self.is_open(node) { Ok(()) } else { self.expand(node).map_err(|error| self.search.traced(error)) }
    }

    fn expand(&mut self, node: NodeId) -> Result<(), SearchError> {
        let Self { search, index, nodes, edges, goes_beyond_goals, keeps_repeats } = self;
        let meter = search.meter;
        let first = edges.len() as u32;
        let is_goal = search.is_goal(node)?;
        if !is_goal || *goes_beyond_goals {
            search.expand(node, |tree, state, cost| {
                let (to, is_new) = index.intern(state, node, tree, meter)?;
                if is_new {
                    meter.generate(1)?;
                    meter.push(nodes, Vertex::default())?;
                }
                let target = &mut nodes[to as usize];
                if target.last_source == node + 1 && !*keeps_repeats {
                    return Ok(());
                }
                target.last_source = node + 1;
                meter.push(edges, Edge { to, cost })
            })?;
        }
        let end = u32::try_from(edges.len()).map_err(|_| Stop::Memory)?;
        let vertex = &mut nodes[node as usize];
        vertex.edges = first..end;
        vertex.is_open = true;
        vertex.is_goal = is_goal;
        Ok(())
    }

    /// Opens nodes in the order found, until all are open or there are `most`.
    pub fn explore(&mut self, most: usize) -> Result<(), SearchError> {
        let mut node = 0;
        while node < self.len() && self.len() < most {
            self.open(node as NodeId)?;
            node += 1;
        }
        Ok(())
    }

    /// Leaves only the edges that lie on a cheapest solution.
    pub fn keep_cheapest(&mut self) -> Result<(), SearchError> {
        let meter = self.meter();
        let mut costs = vec![Some(Cost::ZERO); self.starts().len()];
        let mut least: Option<Cost> = None;
        let mut frontier = Buckets::default();
        for start in self.starts() {
            frontier.push(Cost::ZERO, Cost::ZERO, start, meter)?;
        }
        while let Some((g, node, _)) = frontier.pop(meter) {
            // Free moves may lead on to other goals, so the search goes on until the cost rises.
            if least.is_some_and(|least| g > least) {
                break;
            }
            if costs[node as usize] != Some(g) {
                continue;
            }
            self.open(node)?;
            if least.is_none() && self.is_goal(node) {
                least = Some(g);
            }
            meter.lengthen(&mut costs, self.len(), None)?;
            for edge in self.edges(node) {
                let g = g.checked_add(edge.cost).ok_or_else(SearchError::cost_overflow)?;
                if costs[edge.to as usize].is_none_or(|known| g < known) {
                    costs[edge.to as usize] = Some(g);
                    frontier.push(g, Cost::ZERO, edge.to, meter)?;
                }
            }
        }
        // What was never opened costs too much, so it must not pass for a possible goal.
        for node in &mut self.nodes {
            node.is_open = true;
        }
        self.retain_edges(|from, edge| {
            costs[from as usize].and_then(|g| g.checked_add(edge.cost)) == costs[edge.to as usize]
        });
        meter.free(costs);
        self.drop_dead_ends()
    }

    /// Of a whole graph, leaves only the edges that begin a cheapest solution from their own node.
    /// Returns each node's least cost to a goal.
    pub fn keep_cheapest_from_every_node(&mut self) -> Result<Vec<Option<Cost>>, SearchError> {
        let costs = self.distances_to_goal(EdgeLength::Cost)?;
        if costs.iter().flatten().any(|cost| cost.whole == i64::MAX) {
            return Err(SearchError::cost_overflow());
        }
        for goal in self.nodes.iter_mut().filter(|node| node.is_goal) {
            goal.edges.end = goal.edges.start;
        }
        self.retain_edges(|from, edge| {
            costs[edge.to as usize].is_some_and(|rest| rest.checked_add(edge.cost) == costs[from as usize])
        });
        Ok(costs)
    }

    /// Removes the edges after which no goal can be reached.
    pub fn drop_dead_ends(&mut self) -> Result<(), SearchError> {
        let distances = self.distances_to_goal(EdgeLength::Zero)?;
        self.retain_edges(|_, edge| distances[edge.to as usize].is_some());
        self.meter().free(distances);
        Ok(())
    }

    pub fn retain_edges(&mut self, keep: impl Fn(NodeId, Edge) -> bool) {
        for (from, node) in (0..).zip(&mut self.nodes) {
            let mut kept = node.edges.start;
            for at in node.edges.clone() {
                let edge = self.edges[at as usize];
                if keep(from, edge) {
                    self.edges[kept as usize] = edge;
                    kept += 1;
                }
            }
            node.edges.end = kept;
        }
    }

    /// Each node's distance to a goal, or to a node that is not open and so might be one.
    pub fn distances_to_goal(&self, length: EdgeLength) -> Result<Vec<Option<Cost>>, SearchError> {
        const END: u32 = u32::MAX;
        let meter = self.meter();
        // For each node, a chain through the edges that lead to it.
        let mut first_in = meter.filled(self.len(), END)?;
        let mut chain: Vec<(NodeId, u32)> = meter.filled(self.edges.len(), (0, END))?;
        let mut distances = meter.filled(self.len(), None)?;
        let mut frontier = Buckets::default();
        for (from, node) in (0..).zip(&self.nodes) {
            for at in node.edges.clone() {
                let to = self.edges[at as usize].to as usize;
                chain[at as usize] = (from, first_in[to]);
                first_in[to] = at;
            }
            if node.is_goal || !node.is_open {
                distances[from as usize] = Some(Cost::ZERO);
                frontier.push(Cost::ZERO, Cost::ZERO, from, meter)?;
            }
        }
        while let Some((distance, node, _)) = frontier.pop(meter) {
            meter.work(1)?;
            if distances[node as usize] != Some(distance) {
                continue;
            }
            let mut at = first_in[node as usize];
            while at != END {
                let (from, next) = chain[at as usize];
                let further = distance.saturating_add(length.of(&self.edges[at as usize]));
                if distances[from as usize].is_none_or(|known| further < known) {
                    distances[from as usize] = Some(further);
                    frontier.push(further, Cost::ZERO, from, meter)?;
                }
                at = next;
            }
        }
        meter.free(first_in);
        meter.free(chain);
        Ok(distances)
    }
}
