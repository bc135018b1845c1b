//! A graph's plain rules.

use super::{Graph, node, road_between};
use crate::kinds::rules::{Attempt, Replayer, Rules, Successor, does_not_replay};
use crate::search::{Cost, Meter, Objective, SearchError, States};
use crate::view::{MoveName, Network, Place, Road, View};

impl Graph {
    pub(super) fn attempt(&self, road: Road) -> Attempt {
        let next = Successor { state: vec![road.to as u64], cost: road.cost };
        Attempt { name: self.network.names[road.to].as_str().into(), result: Ok(next) }
    }
}

impl Rules for Graph {
    fn starts(&self) -> &States {
        &self.starts
    }

    fn is_goal(&self, state: &[u64]) -> Result<bool, SearchError> {
        Ok(self.network.is_goal(node(state)))
    }

    fn attempts(&self, state: &[u64], most: usize, meter: &Meter) -> Result<Vec<Attempt>, SearchError> {
        let roads = &self.network.roads[node(state)];
        meter.work(roads.len())?;
        Ok(roads.iter().take(most).map(|&road| self.attempt(road)).collect())
    }

    fn replayer(&self) -> Box<dyn Replayer + '_> {
        Box::new(RoadReplayer { network: &self.network, reached: 0 })
    }

    fn objective(&self) -> Objective {
        self.objective
    }

    fn uniform_cost(&self) -> Option<Cost> {
        self.uniform_cost
    }

    fn step_noun(&self) -> &'static str {
        "step"
    }

    fn view(&self, state: &[u64]) -> View<'_> {
        View::Place(Place { network: &self.network, node: node(state) })
    }
}

struct RoadReplayer<'a> {
    network: &'a Network,
    reached: usize,
}

impl Replayer for RoadReplayer<'_> {
    fn step(&mut self, before: &[u64], after: &[u64]) -> Result<Cost, SearchError> {
        self.reached = node(after);
        Ok(road_between(self.network, node(before), self.reached).ok_or_else(does_not_replay)?.cost)
    }

    fn last_move(&self) -> MoveName {
        self.network.names[self.reached].as_str().into()
    }
}
