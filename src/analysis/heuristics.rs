//! Judges heuristics over every state that can be reached.

use std::sync::Arc;

use super::choices::refuse_greatest;
use super::{Plan, solve};
use crate::kinds::{Model, Space};
use crate::limits::{Limits, Stop};
use crate::search::{Cost, EdgeLength, Graph, Meter, NodeId, SearchError, StateSpace};
use crate::view::MoveName;

/// The puzzle, as one heuristic guides it. All that are judged together have the same states.
pub struct Guided {
    pub name: String,
    pub model: Arc<dyn Model>,
}

pub struct Assessment {
    pub heuristics: Vec<Appraisal>,
    /// The first, in breadth-first order.
    pub nodes: Vec<Appraised>,
    /// Of all that can be reached.
    pub states: usize,
    pub stop: Option<Stop>,
}

pub struct Appraised {
    pub state: Vec<u64>,
    /// Absent if no goal can be reached from it.
    pub true_cost: Option<Cost>,
    /// By heuristic.
    pub estimates: Vec<Cost>,
}

pub struct Appraisal {
    pub name: String,
    /// Absent if a limit stopped A*.
    pub effort: Option<Effort>,
    /// Absent if a limit stopped the search of every state.
    pub findings: Option<Findings>,
}

/// The work of A*.
pub struct Effort {
    pub expanded: u64,
    /// Absent without a solution that has a move.
    pub branching: Option<f64>,
}

#[derive(Default)]
pub struct Findings {
    /// The first of each in breadth-first order.
    pub overestimate: Option<Overestimate>,
    pub violation: Option<Violation>,
    pub negative: Option<(Vec<u64>, Cost)>,
    /// The others that it is never below.
    pub dominates: Vec<String>,
}

pub struct Overestimate {
    pub state: Vec<u64>,
    pub estimate: Cost,
    pub true_cost: Cost,
}

/// Why a heuristic is not consistent.
pub struct Violation {
    pub state: Vec<u64>,
    pub estimate: Cost,
    /// Without one, the state is a goal whose estimate is not 0.
    pub fall: Option<Fall>,
}

/// A move along which the estimate falls by more than its cost.
pub struct Fall {
    pub name: MoveName,
    pub cost: Cost,
    pub next_state: Vec<u64>,
    pub next_estimate: Cost,
}

/// `astar` is the search whose effort is counted.
pub fn assess(
    heuristics: &[Guided],
    astar: Plan,
    most_nodes: usize,
    limits: &Limits,
) -> Result<Assessment, SearchError> {
    let mut assessment = Assessment { heuristics: vec![], nodes: vec![], states: 0, stop: None };
    for Guided { name, model } in heuristics {
        refuse_greatest(model.objective(), "heuristics")?;
        let effort = assessment.unless_stopped(effort(&**model, astar, &model.meter(limits)))?;
        assessment.heuristics.push(Appraisal { name: name.clone(), effort, findings: None });
    }
    let all_findings = findings(heuristics, most_nodes, &mut assessment, limits);
    let all_findings = assessment.unless_stopped(all_findings)?;
    for (appraisal, findings) in assessment.heuristics.iter_mut().zip(all_findings.into_iter().flatten()) {
        appraisal.findings = Some(findings);
    }
    Ok(assessment)
}

impl Assessment {
    fn unless_stopped<T>(&mut self, result: Result<T, SearchError>) -> Result<Option<T>, SearchError> {
        match result {
            Ok(value) => Ok(Some(value)),
            Err(error) => {
                self.stop = Some(error.into_stop()?);
                Ok(None)
            }
        }
    }
}

fn effort(model: &dyn Model, astar: Plan, meter: &Meter) -> Result<Effort, SearchError> {
    let depth = solve(model, astar, meter)?.map(|solution| solution.steps()).filter(|&steps| steps > 0);
    let stats = meter.stats();
    Ok(Effort {
        expanded: stats.expanded,
        branching: depth.map(|depth| branching_factor(stats.successors, depth)),
    })
}

/// The b for which a tree of this depth, with b children to each node, has so many nodes below its root.
fn branching_factor(nodes: u64, depth: usize) -> f64 {
    const HALVINGS: usize = 60;
    let mut low = 1.0;
    let mut high = nodes as f64;
    for _ in 0..HALVINGS {
        let b = f64::midpoint(low, high);
        if (0..depth).fold(0.0, |below, _| b * (1.0 + below)) < nodes as f64 {
            low = b;
        } else {
            high = b;
        }
    }
    high
}

/// It also lists the assessment's nodes.
fn findings(
    heuristics: &[Guided],
    most_nodes: usize,
    assessment: &mut Assessment,
    limits: &Limits,
) -> Result<Vec<Findings>, SearchError> {
    let Some(first) = heuristics.first() else { return Ok(vec![]) };
    let meter = first.model.meter(limits);
    let mut space = first.model.space(&meter)?;
    let mut graph = Graph::new(&mut space, &meter).going_beyond_goals();
    graph.explore(usize::MAX)?;
    let true_costs = graph.distances_to_goal(EdgeLength::Cost)?;
    let tables: Vec<_> =
        heuristics.iter().map(|guided| estimates(&*guided.model, &graph)).collect::<Result<_, _>>()?;

    assessment.states = true_costs.len();
    for (node, (state, &true_cost)) in graph.states().iter().zip(&true_costs).enumerate().take(most_nodes) {
        let estimates = tables.iter().map(|table| table[node]).collect();
        meter.charge(size_of_val(state) + tables.len() * size_of::<Cost>())?;
        meter.push(&mut assessment.nodes, Appraised { state: state.to_vec(), true_cost, estimates })?;
    }

    let mut all_findings = vec![];
    for (own, estimates) in tables.iter().enumerate() {
        let mut findings = Findings::default();
        for ((node, &estimate), &true_cost) in (0..).zip(estimates).zip(&true_costs) {
            meter.work(1)?;
            let state = || graph.states().get(node).to_vec();
            if let Some(true_cost) = true_cost
                && estimate > true_cost
            {
                findings.overestimate.get_or_insert_with(|| Overestimate {
                    state: state(),
                    estimate,
                    true_cost,
                });
            }
            if estimate < Cost::ZERO {
                findings.negative.get_or_insert_with(|| (state(), estimate));
            }
            if findings.violation.is_none() {
                findings.violation = violation(&*first.model, &graph, node, estimates)?;
            }
        }
        for (other, guided) in heuristics.iter().enumerate() {
            meter.work(estimates.len())?;
            if other != own && estimates.iter().zip(&tables[other]).all(|(ours, theirs)| ours >= theirs) {
                findings.dominates.push(guided.name.clone());
            }
        }
        all_findings.push(findings);
    }
    Ok(all_findings)
}

/// By node.
fn estimates(model: &dyn Model, graph: &Graph<Space>) -> Result<Vec<Cost>, SearchError> {
    let meter = model.meter(&graph.meter().limits);
    let mut space = model.space(&meter)?;
    let mut estimates = vec![];
    for (node, state) in (0..).zip(graph.states().iter()) {
        meter.work(1)?;
        let estimate = space.estimate(state).map_err(|error| error.with_trail(|| graph.path_to(node)))?;
        graph.meter().push(&mut estimates, estimate)?;
    }
    Ok(estimates)
}

fn violation(
    model: &dyn Model,
    graph: &Graph<Space>,
    node: NodeId,
    estimates: &[Cost],
) -> Result<Option<Violation>, SearchError> {
    let state = graph.states().get(node);
    let estimate = estimates[node as usize];
    if graph.is_goal(node) && estimate != Cost::ZERO {
        return Ok(Some(Violation { state: state.to_vec(), estimate, fall: None }));
    }
    for edge in graph.edges(node) {
        let next_estimate = estimates[edge.to as usize];
        if estimate > edge.cost.saturating_add(next_estimate) {
            let next_state = graph.states().get(edge.to).to_vec();
            let mut replayer = model.replayer();
            let cost = replayer.step(state, &next_state)?;
            let fall = Fall { name: replayer.last_move(), cost, next_state, next_estimate };
            return Ok(Some(Violation { state: state.to_vec(), estimate, fall: Some(fall) }));
        }
    }
    Ok(None)
}
