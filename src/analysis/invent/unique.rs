//! Whether a start has just one cheapest solution, where two moves to the same state are two.
//!
//! Follow one cheapest solution. There is no other exactly if it cannot be left at any of its states.

use std::collections::HashSet;

use crate::kinds::{Model, Space};
use crate::search::{Cost, Graph, NodeId, SearchError};

pub struct Uniqueness<'g, 'a> {
    model: &'g dyn Model,
    /// With only the edges that begin a cheapest solution.
    graph: &'g Graph<'a, Space<'a>>,
    /// By node, the fewest of those edges to a goal.
    steps: &'g [Option<Cost>],
    /// By node, as far as it has been asked.
    is_unique: Vec<Option<bool>>,
}

impl<'g, 'a> Uniqueness<'g, 'a> {
    pub fn new(
        model: &'g dyn Model,
        graph: &'g Graph<'a, Space<'a>>,
        steps: &'g [Option<Cost>],
    ) -> Result<Self, SearchError> {
        Ok(Self { model, graph, steps, is_unique: graph.meter().filled(graph.len(), None)? })
    }

    pub fn holds_at(&mut self, mut node: NodeId) -> Result<bool, SearchError> {
        let mut followed = vec![];
        let is_unique = loop {
            if let Some(known) = self.is_unique[node as usize] {
                break known;
            }
            followed.push(node);
            let edges = self.graph.edges(node);
            let Some(edge) = edges.iter().min_by_key(|edge| self.steps[edge.to as usize]) else { break true };
            if self.has_other_way(node, edge.to)? || self.moves_between(node, edge.to, edge.cost)? > 1 {
                break false;
            }
            node = edge.to;
        };
        for node in followed {
            self.is_unique[node as usize] = Some(is_unique);
        }
        Ok(is_unique)
    }

    /// Whether a cheapest solution goes on to another state than `next`. Only free moves can lead back.
    fn has_other_way(&self, node: NodeId, next: NodeId) -> Result<bool, SearchError> {
        let mut met = HashSet::from([node]);
        let mut waiting: Vec<_> = self.graph.edges(node).iter().filter(|edge| edge.to != next).collect();
        while let Some(edge) = waiting.pop() {
            self.graph.meter().work(1)?;
            if edge.cost > Cost::ZERO || self.graph.is_goal(edge.to) {
                return Ok(true);
            }
            if met.insert(edge.to) {
                cov_mark::hit!(free_detour_is_followed);
                waiting.extend(self.graph.edges(edge.to));
            }
        }
        Ok(false)
    }

    fn moves_between(&self, from: NodeId, to: NodeId, cost: Cost) -> Result<usize, SearchError> {
        let states = self.graph.states();
        let attempts = self.model.attempts(states.get(from), usize::MAX, self.graph.meter())?;
        let made = attempts.into_iter().filter_map(|attempt| attempt.result.ok());
        Ok(made.filter(|next| next.state == states.get(to) && next.cost == cost).count())
    }
}
