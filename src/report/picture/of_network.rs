//! A graph as it was written: nodes by name with their estimates, and edges with their costs.

use std::collections::HashMap;

use itertools::Itertools;

use super::layout::{place_edges, place_freely, place_in_layers};
use super::of_graph::{role, state_box, verdict};
use super::{Edge, Heads, Look, NodeBox, Picture, heading};
use crate::analysis::state_graph::{GraphMove, GraphState, StateGraph};
use crate::diagnostic::words::counted;
use crate::kinds::{Model, Puzzle};
use crate::report::text::has_costs;
use crate::search::Meter;
use crate::view::Network;

/// A free layout compares every pair of nodes, so a larger graph is drawn in layers.
const MOST_FREE_NODES: usize = 500;
/// A picture is spread to make room for its labels only while it has so few edges that this can succeed.
const MOST_EDGES_TO_SPREAD: usize = 400;
const MOST_SPREADS: usize = 12;

impl Picture {
    /// The solution has no say in the layout, so a question and its answer look alike.
    pub(super) fn of_network(puzzle: &Puzzle, network: &Network, graph: &StateGraph, meter: &Meter) -> Self {
        let model = &*puzzle.model;
        let mut nodes = graph.states.iter().map(|state| node_box(model, network, state, meter)).collect_vec();
        let mut edges = edges(model, graph, &nodes);
        if nodes.len() > MOST_FREE_NODES || place_freely(&mut nodes, &edges, meter).is_err() {
            place_in_layers(graph, &mut nodes, &mut edges);
        }
        let retries = if edges.len() <= MOST_EDGES_TO_SPREAD { MOST_SPREADS } else { 0 };
        place_edges(&mut nodes, &mut edges, retries, meter);
        Self { title: heading(puzzle, "Graph"), caption: caption(model, network, graph), nodes, edges }
    }
}

fn node_box(model: &dyn Model, network: &Network, state: &GraphState, meter: &Meter) -> NodeBox {
    let estimates = network.estimates.as_ref();
    let estimate = estimates.map(|estimates| format!("h = {}", estimates[state.state[0] as usize]));
    let note = role(state).into_iter().chain(estimate.as_deref()).join(", ");
    NodeBox { note, ..state_box(model, state, meter) }
}

/// Two opposite edges of one cost are one line without heads.
fn edges(model: &dyn Model, graph: &StateGraph, nodes: &[NodeBox]) -> Vec<Edge> {
    let by_ends: HashMap<_, _> = graph.moves.iter().map(|step| ((step.from, step.to), step)).collect();
    let shows_cost = has_costs(model);
    let edge = |step: &GraphMove| {
        let back = by_ends.get(&(step.to, step.from)).filter(|back| back.cost == step.cost);
        if back.is_some() && step.to < step.from {
            return None;
        }
        let is_solution = graph.is_on_solution(step) || back.is_some_and(|back| graph.is_on_solution(back));
        let (heads, arrow) =
            if back.is_some() { (Heads::Undirected, "–") } else { (Heads::Forward, "→") };
        let (from, to) = (nodes[step.from].lines.concat(), nodes[step.to].lines.concat());
        Some(Edge {
            from: step.from,
            to: step.to,
            label: if shows_cost { step.cost.to_string() } else { String::new() },
            label_at: None,
            tooltip: format!("{from} {arrow} {to}: {}", step.cost),
            look: if is_solution { Look::Solution } else { Look::Plain },
            heads,
            bend: 0.0,
        })
    };
    graph.moves.iter().filter_map(edge).collect()
}

fn caption(model: &dyn Model, network: &Network, graph: &StateGraph) -> Vec<String> {
    let shown = counted(graph.states.len(), "node");
    let all = counted(network.names.len(), "node");
    let size = match (graph.is_cut, graph.stop) {
        (true, Some(stop)) => format!("The graph is cut at {shown}, and was stopped by {stop}."),
        (true, None) => format!("The graph is cut at {shown}, of {all} in all."),
        (false, _) => format!("{all}."),
    };
    let mut sentences = vec![size];
    if !has_costs(model) {
        sentences.push("Every edge costs 1.".into());
    }
    sentences.extend(verdict(model, graph));
    vec![sentences.join(" ")]
}
