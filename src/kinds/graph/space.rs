//! A graph as a state space.

use std::borrow::Cow;

use super::{Graph, node};
use crate::search::{Cost, Meter, SearchError, StateSpace, States};
use crate::view::Road;

pub struct GraphSpace<'a> {
    pub(super) graph: &'a Graph,
    /// The graph's own, or those turned round.
    pub(super) roads: Cow<'a, [Vec<Road>]>,
    pub(super) meter: &'a Meter,
}

impl StateSpace for GraphSpace<'_> {
    fn starts(&self) -> &States {
        &self.graph.starts
    }

    fn is_goal(&mut self, state: &[u64]) -> Result<bool, SearchError> {
        Ok(self.graph.network.is_goal(node(state)))
    }

    fn successors(
        &mut self,
        state: &[u64],
        mut visit: impl FnMut(&[u64], Cost) -> Result<(), SearchError>,
    ) -> Result<(), SearchError> {
        let roads = &self.roads[node(state)];
        self.meter.work(roads.len())?;
        roads.iter().try_for_each(|road| visit(&[road.to as u64], road.cost))
    }

    fn estimate(&mut self, state: &[u64]) -> Result<Cost, SearchError> {
        Ok(self.graph.network.estimates.as_ref().map_or(Cost::ZERO, |estimates| estimates[node(state)]))
    }

    fn numbering(&self) -> Option<u64> {
        Some(self.roads.len() as u64)
    }
}
