//! A state graph, in layers by distance from the start. A maze's states keep their places.

use std::collections::HashMap;

use itertools::Itertools;

use super::layout::{place_edges, place_in_layers, place_on_grid};
use super::{Edge, Heads, Look, NodeBox, Picture, heading, label};
use crate::analysis::state_graph::{GraphMove, GraphState, StateGraph};
use crate::diagnostic::words::{counted, cropped, printable};
use crate::kinds::{Model, Puzzle};
use crate::report::text::{has_costs, measure};
use crate::search::Meter;
use crate::view::{Square, View};

/// With more lines than this, only the solution's are labelled.
const MOST_LABELS: usize = 40;
const MOST_SPREADS: usize = 4;

impl Picture {
    pub fn of_graph(puzzle: &Puzzle, graph: &StateGraph, meter: &Meter) -> Self {
        let model = &*puzzle.model;
        if let View::Place(start) = model.view(model.start()) {
            return Self::of_network(puzzle, start.network, graph, meter);
        }
        let mut nodes = graph.states.iter().map(|state| state_box(model, state, meter)).collect_vec();
        let mut edges = edges(model, graph);
        match own_cells(model, graph) {
            Some(cells) => place_on_grid(&cells, &mut nodes, &edges),
            None => place_in_layers(graph, &mut nodes, &mut edges),
        }
        let retries = if edges.len() <= MOST_LABELS { MOST_SPREADS } else { 0 };
        place_edges(&mut nodes, &mut edges, retries, meter);
        label_the_rest(&nodes, &mut edges);
        Self { title: heading(puzzle, "State graph"), caption: vec![caption(model, graph)], nodes, edges }
    }
}

pub(super) fn role(state: &GraphState) -> Option<&'static str> {
    match (state.depth, state.is_goal) {
        (0, true) => Some("start and goal"),
        (0, false) => Some("start"),
        (_, true) => Some("goal"),
        (_, false) => None,
    }
}

pub(super) fn state_box(model: &dyn Model, state: &GraphState, meter: &Meter) -> NodeBox {
    let look = if state.step.is_some() { Look::Solution } else { Look::Plain };
    NodeBox {
        look,
        is_goal: state.is_goal,
        note: role(state).unwrap_or_default().into(),
        ..NodeBox::of_state(model, &state.state, meter)
    }
}

fn caption(model: &dyn Model, graph: &StateGraph) -> String {
    let shown = counted(graph.states.len(), "state");
    let size = match (graph.is_cut, graph.stop) {
        (true, Some(stop)) => format!("The graph is cut at {shown}, and was stopped by {stop}."),
        (true, None) => format!("The graph is cut at {shown}; there are more."),
        (false, _) => format!("All {shown} that can be reached."),
    };
    std::iter::once(size).chain(verdict(model, graph)).join(" ")
}

pub(super) fn verdict(model: &dyn Model, graph: &StateGraph) -> Option<String> {
    let best = model.objective().best();
    Some(match graph.answer? {
        Ok(Some(figures)) if !graph.states.iter().any(|state| state.step == Some(figures.steps)) => {
            format!("A {best} solution begins in green: {}.", measure(model, figures))
        }
        Ok(Some(figures)) => format!("A {best} solution is green: {}.", measure(model, figures)),
        Ok(None) => "No goal can be reached: the puzzle is unsolvable.".into(),
        Err(_) => "Whether a goal can be reached is unknown.".into(),
    })
}

/// A move and the one that undoes it share a line if they cost the same. Its label then names both.
fn edges(model: &dyn Model, graph: &StateGraph) -> Vec<Edge> {
    let by_ends: HashMap<_, _> = graph.moves.iter().map(|step| ((step.from, step.to), step)).collect();
    let is_solution = |step: &GraphMove| graph.is_on_solution(step);
    let shows_cost = has_costs(model);
    let mut edges = vec![];
    for step in &graph.moves {
        let back = by_ends.get(&(step.to, step.from)).copied().filter(|back| back.cost == step.cost);
        if back.is_some_and(|back| !is_solution(step) && (is_solution(back) || back.from < step.from)) {
            continue;
        }
        let cost = if shows_cost { format!(" ({})", step.cost) } else { String::new() };
        let both = || std::iter::once(step).chain(back);
        let actions = both().map(|step| &step.name.action).dedup().join(" / ");
        let names = both().map(|step| step.name.to_string()).join(" / ");
        edges.push(Edge {
            from: step.from,
            to: step.to,
            label: label(&actions) + &cost,
            label_at: None,
            tooltip: printable(&cropped(&names, 500)) + &cost,
            look: if is_solution(step) { Look::Solution } else { Look::Plain },
            heads: if back.is_some() { Heads::Both } else { Heads::Forward },
            bend: 0.0,
        });
    }
    if edges.len() > MOST_LABELS {
        for edge in edges.iter_mut().filter(|edge| edge.look == Look::Plain) {
            edge.label.clear();
        }
    }
    edges
}

/// A move's name is worth showing even where it is crowded, so one without room goes at its line's middle.
fn label_the_rest(nodes: &[NodeBox], edges: &mut [Edge]) {
    let boxes = nodes.iter().map(NodeBox::rect).collect_vec();
    for edge in edges.iter_mut().filter(|edge| edge.lacks_room()) {
        edge.label_at = Some(edge.curve(&boxes).at(0.5));
    }
}

/// The walker's cell in each state, if the puzzle has a board and no two states share a cell.
fn own_cells(model: &dyn Model, graph: &StateGraph) -> Option<Vec<Square>> {
    let View::Walker(walker) = model.view(model.start()) else { return None };
    let cells = graph.states.iter().map(|state| walker.board.position(&state.state)).collect_vec();
    cells.iter().all_unique().then_some(cells)
}
