//! The solutions of greatest cost. A path never returns to a strongly connected component that it has left, so
//! this is dynamic programming over the components, with a branch and bound inside each that has a cycle.

mod bound;
mod branching;
mod junctions;

use std::collections::{HashMap, HashSet};

use num_bigint::BigUint;

use super::components::for_each_component;
use crate::search::{Cost, Edge, Graph, NodeId, Outcome, SearchError, StateSpace};
use branching::Brancher;
use junctions::Junctions;

/// The greatest cost of some paths, and how many have it. Unless they are being counted, none is said to.
#[derive(Clone, Debug)]
struct Prize {
    cost: Cost,
    ways: BigUint,
}

impl Prize {
    fn after(&self, cost: Cost) -> Result<Self, SearchError> {
        Ok(Self {
            cost: self.cost.checked_add(cost).ok_or_else(SearchError::cost_overflow)?,
            ways: self.ways.clone(),
        })
    }

    fn or(self, other: Option<Self>) -> Self {
        match other {
            Some(other) if other.cost == self.cost => Self { ways: self.ways + other.ways, ..self },
            Some(other) if other.cost > self.cost => other,
            _ => self,
        }
    }
}

pub struct Dearest {
    /// By node, for someone who enters its component there.
    prizes: Vec<Option<Prize>>,
    /// From each entry of a component with a cycle: the rest of a dearest way through it, and the node after.
    routes: HashMap<NodeId, Vec<NodeId>>,
    /// By node, whether it is a component by itself.
    is_alone: Vec<bool>,
    /// If solutions are counted, the edges inside components that no dearest way through takes.
    untaken: HashSet<(NodeId, NodeId)>,
}

impl Dearest {
    /// Explores the whole graph.
    pub fn of(graph: &mut Graph<impl StateSpace>, counts: bool) -> Result<Self, SearchError> {
        graph.explore(usize::MAX)?;

        let meter = graph.meter();
        let mut dearest = Self {
            prizes: meter.filled(graph.len(), None)?,
            routes: HashMap::new(),
            untaken: HashSet::new(),
            is_alone: meter.filled(graph.len(), false)?,
        };
        let mut ways_in: Vec<u32> = meter.zeros(graph.len())?;
        let edges = (0..graph.len() as NodeId).flat_map(|node| graph.edges(node));
        for node in edges.map(|edge| edge.to).chain(graph.starts()) {
            ways_in[node as usize] += 1;
        }
        for_each_component(graph, graph.starts(), |members| {
            let &[node] = members else {
                return meter.lending(|| dearest.cross(graph, members, &mut ways_in, counts));
            };
            let at_goal =
                graph.is_goal(node).then(|| Prize { cost: Cost::ZERO, ways: u8::from(counts).into() });
            dearest.prizes[node as usize] = dearest.way_out(graph.edges(node))?.or(at_goal);
            dearest.is_alone[node as usize] = true;
            Ok(())
        })?;
        Ok(dearest)
    }

    /// Members of the edges' own component have no prize yet, so they add nothing.
    fn way_out(&self, edges: &[Edge]) -> Result<Option<Prize>, SearchError> {
        let mut best = None;
        for edge in edges {
            if let Some(prize) = &self.prizes[edge.to as usize] {
                best = Some(prize.after(edge.cost)?.or(best));
            }
        }
        Ok(best)
    }

    fn cost_by(&self, edge: &Edge) -> Option<Cost> {
        self.prizes[edge.to as usize].as_ref()?.cost.checked_add(edge.cost)
    }

    /// Where the first of the dearest edges leads.
    fn next_by(&self, edges: &[Edge]) -> Option<NodeId> {
        edges.iter().rev().max_by_key(|edge| self.cost_by(edge)).map(|edge| edge.to)
    }

    fn cross(
        &mut self,
        graph: &Graph<impl StateSpace>,
        members: &[NodeId],
        ways_in: &mut [u32],
        counts: bool,
    ) -> Result<(), SearchError> {
        let exits: Vec<_> =
            members.iter().map(|&node| self.way_out(graph.edges(node))).collect::<Result<_, _>>()?;
        if exits.iter().all(Option::is_none) {
            return Ok(());
        }
        let junctions = Junctions::new(graph, members, exits, ways_in)?;
        let mut brancher = Brancher::new(&junctions, counts, graph.meter());
        let mut prizes = vec![];
        for (entry, node) in junctions.entries() {
            let (prize, corridors) = brancher.dearest_from(entry)?;
            let mut route = junctions.nodes_along(entry, &corridors);
            route.extend(self.next_by(graph.edges(route.last().copied().unwrap_or(node))));
            self.routes.insert(node, route);
            prizes.push((node, prize));
        }
        if counts {
            let taken: HashSet<_> = brancher
                .corridors_taken()?
                .into_iter()
                .flat_map(|(junction, place)| junctions.edges_of(junction, place))
                .collect();
            let edges =
                members.iter().flat_map(|&from| graph.edges(from).iter().map(move |edge| (from, edge.to)));
            self.untaken
                .extend(edges.filter(|edge| self.prizes[edge.1 as usize].is_none() && !taken.contains(edge)));
        }
        for (node, prize) in prizes {
            self.prizes[node as usize] = Some(prize);
        }
        Ok(())
    }

    fn prize(&self, graph: &Graph<impl StateSpace>) -> Option<Prize> {
        graph
            .starts()
            .filter_map(|start| self.prizes[start as usize].clone())
            .fold(None, |best, prize| Some(prize.or(best)))
    }

    pub fn cost(&self, graph: &Graph<impl StateSpace>) -> Option<Cost> {
        self.prize(graph).map(|prize| prize.cost)
    }

    /// If they were counted.
    pub fn solutions(&self, graph: &Graph<impl StateSpace>) -> BigUint {
        self.prize(graph).map_or(BigUint::ZERO, |prize| prize.ways)
    }

    pub fn outcome(&self, graph: &Graph<impl StateSpace>) -> Result<Outcome, SearchError> {
        let costs = graph
            .starts()
            .rev()
            .filter_map(|start| Some((start, self.prizes[start as usize].as_ref()?.cost)));
        let Some((start, _)) = costs.max_by_key(|&(_, cost)| cost) else { return Ok(Outcome::Unsolvable) };
        let mut path = vec![start];
        while let Some(&node) = path.last().filter(|&&node| !graph.is_goal(node)) {
            match self.routes.get(&node) {
                Some(route) => path.extend(route),
                None => path.extend(self.next_by(graph.edges(node))),
            }
        }
        Ok(Outcome::Solved(graph.states().select(path, graph.meter())?))
    }

    /// Removes edges that surely lie on no dearest solution. Where there are cycles, some such edges stay.
    pub fn prune(&self, graph: &mut Graph<impl StateSpace>) {
        graph.retain_edges(|from, edge| {
            if !self.is_alone[from as usize] {
                return !self.untaken.contains(&(from, edge.to));
            }
            self.cost_by(&edge) == self.prizes[from as usize].as_ref().map(|prize| prize.cost)
        });
    }
}
