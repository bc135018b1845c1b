//! A component with its dead ends cut off, and each corridor as one step.

use std::collections::HashMap;

use itertools::Itertools;

use super::Prize;
use crate::search::{Cost, Graph, NodeId, SearchError, StateSpace};

const BYTES_PER_NODE: usize = 200;

/// The last junction is the way out, and has no corridors.
pub struct Junctions {
    /// From each junction.
    pub corridors: Vec<Vec<Corridor>>,
    /// Of each junction, whichever way their corridors run.
    pub neighbours: Vec<Vec<usize>>,
    /// By junction, what leaving the component there is worth.
    pub exits: Vec<Option<Prize>>,
    /// The junctions where a path may come in, with their nodes.
    entries: Vec<(usize, NodeId)>,
    nodes: Vec<NodeId>,
}

pub struct Corridor {
    pub to: usize,
    pub cost: Cost,
    /// Those that it enters.
    nodes: Vec<NodeId>,
}

impl Junctions {
    /// `exits` is by member. `ways_in` is by node, and loses the component's own edges.
    pub fn new(
        graph: &Graph<impl StateSpace>,
        members: &[NodeId],
        exits: Vec<Option<Prize>>,
        ways_in: &mut [u32],
    ) -> Result<Self, SearchError> {
        let meter = graph.meter();
        meter.charge(members.len().saturating_mul(BYTES_PER_NODE))?;
        let places: HashMap<NodeId, usize> = members.iter().copied().zip(0..).collect();
        let edges = |member: usize| {
            graph.edges(members[member]).iter().filter_map(|edge| Some((*places.get(&edge.to)?, edge.cost)))
        };
        let all_edges = (0..members.len()).flat_map(|from| edges(from).map(move |(to, _)| (from, to)));
        for (_, to) in all_edges.clone() {
            meter.work(1)?;
            ways_in[members[to] as usize] -= 1;
        }
        let is_entry = |member: usize| ways_in[members[member] as usize] > 0;
        let is_end = |member: usize| is_entry(member) || exits[member].is_some();
        let degrees = degrees_without_dead_ends(&neighbours(members.len(), all_edges), is_end);
        let junctions =
            (0..members.len()).filter(|&member| is_end(member) || degrees[member] > 2).collect_vec();
        let is_left = |member: usize| is_end(member) || degrees[member] > 1;

        let follow = |mut behind: usize, (mut at, mut cost): (usize, Cost)| {
            let mut nodes = vec![members[at]];
            loop {
                meter.work(1)?;
                if let Ok(to) = junctions.binary_search(&at) {
                    return Ok::<_, SearchError>(Some(Corridor { to, cost, nodes }));
                }
                let Some((next, more)) = edges(at).find(|&(next, _)| next != behind && is_left(next)) else {
                    return Ok(None);
                };
                cost = cost.saturating_add(more);
                nodes.push(members[next]);
                (behind, at) = (at, next);
            }
        };
        let mut corridors = vec![];
        for (own, &member) in junctions.iter().enumerate() {
            let mut leaving = vec![];
            for first in edges(member).filter(|&(next, _)| is_left(next)) {
                leaving.extend(follow(member, first)?.filter(|corridor| corridor.to != own));
            }
            leaving.extend(exits[member].as_ref().map(|exit| Corridor {
                to: junctions.len(),
                cost: exit.cost,
                nodes: vec![],
            }));
            corridors.push(leaving);
        }
        corridors.push(vec![]);
        let links = corridors
            .iter()
            .enumerate()
            .flat_map(|(from, all)| all.iter().map(move |corridor| (from, corridor.to)));
        let entries = junctions.iter().enumerate().filter(|&(_, &member)| is_entry(member));
        Ok(Self {
            neighbours: neighbours(corridors.len(), links),
            entries: entries.map(|(junction, &member)| (junction, members[member])).collect(),
            nodes: junctions.iter().map(|&member| members[member]).collect(),
            exits: junctions.iter().map(|&member| exits[member].clone()).collect(),
            corridors,
        })
    }

    pub fn way_out(&self) -> usize {
        self.corridors.len() - 1
    }

    pub fn entries(&self) -> impl Iterator<Item = (usize, NodeId)> {
        self.entries.iter().copied()
    }

    pub fn edges_of(&self, junction: usize, place: usize) -> impl Iterator<Item = (NodeId, NodeId)> {
        std::iter::once(&self.nodes[junction])
            .chain(&self.corridors[junction][place].nodes)
            .copied()
            .tuple_windows()
    }

    /// `taken` has the place of each corridor among its junction's.
    pub fn nodes_along(&self, mut junction: usize, taken: &[usize]) -> Vec<NodeId> {
        let mut nodes = vec![];
        for &place in taken {
            let corridor = &self.corridors[junction][place];
            nodes.extend(&corridor.nodes);
            junction = corridor.to;
        }
        nodes
    }
}

fn neighbours(nodes: usize, edges: impl Iterator<Item = (usize, usize)>) -> Vec<Vec<usize>> {
    let mut neighbours = vec![vec![]; nodes];
    for (from, to) in edges {
        neighbours[from].push(to);
        neighbours[to].push(from);
    }
    for own in &mut neighbours {
        own.sort_unstable();
        own.dedup();
    }
    neighbours
}

/// A node with one neighbour is cut off, unless a path may begin or end there, and so on until none is left.
fn degrees_without_dead_ends(neighbours: &[Vec<usize>], is_end: impl Fn(usize) -> bool) -> Vec<usize> {
    let mut degrees = neighbours.iter().map(Vec::len).collect_vec();
    let mut dead_ends = (0..degrees.len()).filter(|&node| degrees[node] == 1 && !is_end(node)).collect_vec();
    while let Some(node) = dead_ends.pop() {
        for &other in &neighbours[node] {
            degrees[other] -= 1;
            if degrees[other] == 1 && !is_end(other) {
                dead_ends.push(other);
            }
        }
    }
    degrees
}
