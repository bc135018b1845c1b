//! What a graph answers when it is asked as a model.

use num_bigint::BigUint;

use super::{Graph, GraphSpace, UNREACHED, node, reversed, steps_from};
use crate::diagnostic::Sources;
use crate::diagnostic::words::listed;
use crate::kinds::edits::Edit;
use crate::kinds::script::Script;
use crate::kinds::{Briefing, Change, Count, EstimateSource, Goal, Model, Reversibility, Space};
use crate::search::shortcuts::cheapest_and_shortest;
use crate::search::{Cost, Meter, Outcome, Reversal, SearchError, States};
use crate::syntax::written_node;
use crate::view::{Network, Road};

impl Model for Graph {
    fn space<'a>(&'a self, meter: &'a Meter) -> Result<Space<'a>, SearchError> {
        Ok(Space::Graph(Box::new(GraphSpace { graph: self, roads: (&self.network.roads).into(), meter })))
    }

    fn size(&self) -> usize {
        1
    }

    fn estimate_source(&self) -> EstimateSource {
        if self.network.estimates.is_some() { EstimateSource::Author } else { EstimateSource::None }
    }

    fn shortcut_search(&self, meter: &Meter) -> Result<Option<Outcome>, SearchError> {
        if self.uniform_cost.is_some()
            || self.network.roads.iter().flatten().all(|road| road.cost > Cost::ZERO)
        {
            return Ok(None);
        }
        cheapest_and_shortest(&mut self.space(meter)?, meter).map(Some)
    }

    fn shortcut_count(&self, _: Count, _: &Meter) -> Result<Option<BigUint>, SearchError> {
        Ok(None)
    }

    fn parity_proof(&self, _: &Meter) -> Result<Option<String>, SearchError> {
        Ok(None)
    }

    fn reversal<'a>(&'a self, meter: &'a Meter) -> Result<Reversibility<'a>, SearchError> {
        let backward = GraphSpace { graph: self, roads: reversed(&self.network.roads).into(), meter };
        let goals = States::from_words(1, self.network.goals.iter().map(|&goal| goal as u64).collect());
        Ok(Ok(Reversal { forward: self.space(meter)?, backward: Space::Graph(Box::new(backward)), goals }))
    }

    /// A one-way edge that points away from the goals, made two-way.
    fn small_changes<'a>(&'a self, _: &'a Sources, _: &'a Meter) -> Box<dyn Iterator<Item = Change> + 'a> {
        let Network { names, roads, goals, .. } = &*self.network;
        let from_start = steps_from(&self.start_nodes(), &[roads]);
        let to_goal = steps_from(goals, &[&reversed(roads)]);
        let edges =
            roads.iter().enumerate().flat_map(|(from, roads)| roads.iter().map(move |&road| (from, road)));
        let helpful =
            edges.filter(move |(from, road)| from_start[road.to] != UNREACHED && to_goal[*from] != UNREACHED);
        Box::new(helpful.map(move |(from, road)| {
            let mut network = Network::clone(&self.network);
            network.roads[road.to].push(Road { to: from, cost: road.cost });
            let wording = format!(
                "if `{} -> {}` were two-way",
                written_node(&names[from]),
                written_node(&names[road.to])
            );
            Change::new(wording, Self { network: network.into(), ..self.clone() })
        }))
    }

    fn shortfall(&self, state: &[u64]) -> u64 {
        let Network { roads, goals, .. } = &*self.network;
        self.steps_either_way.get_or_init(|| steps_from(goals, &[roads, &reversed(roads)]))[node(state)]
    }

    fn starting_at(&self, state: &[u64]) -> Box<dyn Model> {
        Box::new(Self { starts: States::starting_at(state), ..self.clone() })
    }

    fn can_start_at(&self, _: &[u64]) -> bool {
        true
    }

    fn start_edits(&self, state: &[u64], script: &Script) -> Vec<Edit> {
        script.starting(&format!("start {}", written_node(&self.network.names[node(state)])))
    }

    fn briefing(&self, _: &Sources) -> Briefing {
        let name = |node: usize| &self.network.names[node];
        let goals = listed(self.network.goals.iter().map(|&goal| name(goal)), "or");
        let starts = listed(self.start_nodes().into_iter().map(name), "or");
        Briefing {
            goals: vec![Goal::implied(format!("get from {starts} to {goals}"))],
            ..Briefing::default()
        }
    }
}
