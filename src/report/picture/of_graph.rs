//! A state graph, in layers by distance from the start. A maze's states keep their places.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use super::{Edge, Heads, Look, NodeBox, Picture, heading, label, text_width};
use crate::analysis::state_graph::{GraphMove, GraphState, StateGraph};
use crate::diagnostic::words::{counted, cropped, printable};
use crate::kinds::{Model, Puzzle};
use crate::report::text::{has_costs, measure};
use crate::search::Meter;
use crate::view::{Point, View};

const GAP: f64 = 28.0;
const LEVEL_GAP: f64 = 54.0;
/// With more lines than this, only the solution's are labelled.
const MOST_LABELS: usize = 40;

impl Picture {
    pub fn of_graph(puzzle: &Puzzle, graph: &StateGraph, meter: &Meter) -> Self {
        let model = &*puzzle.model;
        let mut nodes = graph.states.iter().map(|state| state_box(model, state, meter)).collect_vec();
        let mut edges = edges(model, graph);
        match own_cells(model, graph) {
            Some(cells) => place_on_grid(&cells, &mut nodes, &edges),
            None => place_in_layers(graph, &mut nodes, &mut edges),
        }
        part_opposite_edges(&nodes, &mut edges);
        Self { title: heading(puzzle, "State graph"), caption: vec![caption(model, graph)], nodes, edges }
    }
}

fn state_box(model: &dyn Model, state: &GraphState, meter: &Meter) -> NodeBox {
    let note = match (state.depth, state.is_goal) {
        (0, true) => "start and goal",
        (0, false) => "start",
        (_, true) => "goal",
        (_, false) => "",
    };
    let look = if state.step.is_some() { Look::Solution } else { Look::Plain };
    NodeBox {
        look,
        is_goal: state.is_goal,
        note: note.into(),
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
    match graph.answer {
        Ok(Some(figures)) => format!("{size} A cheapest solution is green: {}.", measure(model, figures)),
        Ok(None) => format!("{size} No goal can be reached: the puzzle is unsolvable."),
        Err(_) => format!("{size} Whether a goal can be reached is unknown."),
    }
}

/// A move and the one that undoes it share a line if they cost the same. Its label then names both.
fn edges(model: &dyn Model, graph: &StateGraph) -> Vec<Edge> {
    let by_ends: HashMap<_, _> = graph.moves.iter().map(|step| ((step.from, step.to), step)).collect();
    let is_solution = |step: &GraphMove| {
        graph.states[step.from].step.is_some_and(|at| graph.states[step.to].step == Some(at + 1))
    };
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

/// Bends two arrows between the same states apart, far enough for their labels.
fn part_opposite_edges(nodes: &[NodeBox], edges: &mut [Edge]) {
    let ends: HashSet<_> = edges.iter().map(|edge| (edge.from, edge.to)).collect();
    for edge in edges.iter_mut().filter(|edge| ends.contains(&(edge.to, edge.from))) {
        let (from, to) = (&nodes[edge.from], &nodes[edge.to]);
        let steepness = (to.y - from.y).abs() / (to.x - from.x).hypot(to.y - from.y);
        edge.bend = edge.bend.max(12.0 + steepness * text_width(&edge.label) / 2.0);
    }
}

/// The walker's cell in each state, if the puzzle has a board and no two states share a cell.
fn own_cells(model: &dyn Model, graph: &StateGraph) -> Option<Vec<Point>> {
    let View::Walker(walker) = model.view(model.start()) else { return None };
    let cells = graph.states.iter().map(|state| walker.board.position(&state.state)).collect_vec();
    cells.iter().all_unique().then_some(cells)
}

/// Rows and columns with no state in them take no room.
fn place_on_grid(cells: &[Point], nodes: &mut [NodeBox], edges: &[Edge]) {
    let widest_label = edges.iter().map(|edge| text_width(&edge.label)).fold(0.0, f64::max);
    let across =
        nodes.iter().map(NodeBox::width).fold(0.0, f64::max) + widest_label.max(LEVEL_GAP - GAP) + GAP + 10.0;
    let down = nodes.iter().map(NodeBox::height).fold(0.0, f64::max) + LEVEL_GAP - 10.0;
    let rows = cells.iter().map(|cell| cell.0).sorted().dedup().collect_vec();
    let columns = cells.iter().map(|cell| cell.1).sorted().dedup().collect_vec();
    for (node, (row, column)) in nodes.iter_mut().zip(cells) {
        node.x = columns.partition_point(|other| other < column) as f64 * across;
        node.y = rows.partition_point(|other| other < row) as f64 * down;
    }
}

fn place_in_layers(graph: &StateGraph, nodes: &mut [NodeBox], edges: &mut [Edge]) {
    let depth = |node: usize| graph.states[node].depth;
    let mut parents = vec![vec![]; nodes.len()];
    let mut widths = nodes.iter().map(NodeBox::width).collect_vec();
    for edge in edges.iter() {
        let (upper, lower) = (edge.from.min(edge.to), edge.from.max(edge.to));
        if depth(upper) < depth(lower) {
            parents[lower].push(upper);
        }
        // Lines that fan out from one node are half as far apart at their labels as at their ends.
        widths[lower] = widths[lower].max(1.6 * text_width(&edge.label));
    }
    let mut top = 0.0;
    for (_, layer) in &(0..nodes.len()).chunk_by(|&node| depth(node)) {
        let pull = |node: usize| {
            parents[node].iter().map(|&parent| nodes[parent].x).sum::<f64>()
                / parents[node].len().max(1) as f64
        };
        let layer = layer.sorted_by(|&a, &b| pull(a).total_cmp(&pull(b))).collect_vec();
        let height = layer.iter().map(|&node| nodes[node].height()).fold(0.0, f64::max);
        let span: f64 = layer.iter().map(|&node| widths[node] + GAP).sum();
        // Wide layers stand further apart, so that the lines between them do not lie flat.
        let gap = LEVEL_GAP + span / 50.0;
        let mut left = -span / 2.0;
        for node in layer {
            nodes[node].x = left + (widths[node] + GAP) / 2.0;
            nodes[node].y = top + gap / 2.0 + height / 2.0;
            left += widths[node] + GAP;
        }
        top += height + gap;
    }
    for edge in edges.iter_mut().filter(|edge| depth(edge.from).abs_diff(depth(edge.to)) != 1) {
        let (from, to) = (&nodes[edge.from], &nodes[edge.to]);
        edge.bend = if from.y == to.y {
            from.height() / 2.0 + 12.0
        } else {
            from.width() / 2.0 + (from.y - to.y).abs() / 6.0
        };
    }
}
