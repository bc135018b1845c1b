//! A state graph, in layers by distance from the start. A maze's states keep their places.

use std::collections::HashMap;

use itertools::Itertools;

use super::{Edge, Heads, Look, NodeBox, Picture, label, text_width};
use crate::analysis::Verdict;
use crate::analysis::state_graph::{GraphMove, GraphState, StateGraph};
use crate::diagnostic::words::{counted, printable};
use crate::kinds::{Model, Puzzle};
use crate::report::text::measure;
use crate::search::Cost;

const GAP: f64 = 28.0;
const LEVEL_GAP: f64 = 54.0;
/// With more lines than this, only the solution's are labelled.
const MOST_LABELS: usize = 40;

impl Picture {
    pub fn of_graph(puzzle: &Puzzle, graph: &StateGraph) -> Self {
        let model = &puzzle.model;
        let node = |state: &GraphState| NodeBox {
            look: if state.step.is_some() { Look::Solution } else { Look::Plain },
            is_goal: state.is_goal,
            note: [(state.depth == 0, "start"), (state.is_goal, "goal")]
                .into_iter()
                .filter_map(|(is, word)| is.then_some(word))
                .join(" and "),
            ..NodeBox::of_state(model, &state.state)
        };
        let (mut nodes, mut edges) = (graph.states.iter().map(node).collect_vec(), edges(model, graph));
        if !place_on_grid(model, graph, &mut nodes) {
            place_in_layers(graph, &mut nodes, &mut edges);
        }

        let shown = counted(nodes.len(), "state");
        let size = if graph.is_cut {
            format!("The graph is cut at {shown}; there are more.")
        } else {
            format!("All {shown} that can be reached.")
        };
        let answer = match &graph.verdict {
            Some(Verdict::Solved(solution)) => format!(
                "A cheapest solution is green: {}.",
                measure(model.rules(), solution.steps(), solution.cost)
            ),
            Some(Verdict::Unsolvable) => "No goal can be reached: the puzzle is unsolvable.".into(),
            None => "Whether a goal can be reached is unknown.".into(),
        };
        let title =
            [puzzle.title.as_deref(), Some("State graph")].into_iter().flatten().map(printable).join(" · ");
        Self { title, caption: vec![format!("{size} {answer}")], nodes, edges }
    }
}

/// A move and the one that undoes it share a line.
fn edges(model: &Model, graph: &StateGraph) -> Vec<Edge> {
    let by_ends: HashMap<_, _> = graph.moves.iter().map(|step| ((step.from, step.to), step)).collect();
    let is_solution = |step: &GraphMove| {
        graph.states[step.from].step.is_some_and(|at| graph.states[step.to].step == Some(at + 1))
    };
    let text = |step: &GraphMove, text: &str| {
        if model.rules().uniform_cost() == Some(Cost::ONE) {
            text.to_owned()
        } else {
            format!("{text} ({})", step.cost)
        }
    };
    let edges = graph.moves.iter().filter_map(|step| {
        let back = by_ends.get(&(step.to, step.from)).copied();
        if back.is_some_and(|back| !is_solution(step) && (is_solution(back) || back.from < step.from)) {
            return None;
        }
        let load = step.text.rsplit_once(" -> ").map_or(&step.text[..], |(load, _)| load);
        Some(Edge {
            from: step.from,
            to: step.to,
            label: label(&text(step, load)),
            tooltip: std::iter::once(step)
                .chain(back)
                .map(|step| printable(&text(step, &step.text)))
                .join(" / "),
            look: if is_solution(step) { Look::Solution } else { Look::Plain },
            heads: if back.is_some() { Heads::Both } else { Heads::Forward },
            bend: 0.0,
        })
    });
    let mut edges = edges.collect_vec();
    let is_crowded = edges.len() > MOST_LABELS;
    edges
        .iter_mut()
        .filter(|edge| is_crowded && edge.look == Look::Plain)
        .for_each(|edge| edge.label.clear());
    edges
}

/// Returns whether the puzzle is a maze with one state a cell.
fn place_on_grid(model: &Model, graph: &StateGraph, nodes: &mut [NodeBox]) -> bool {
    let Model::Maze(maze) = model else { return false };
    let cells = graph.states.iter().map(|state| maze.grid.position(maze.cell(&state.state))).collect_vec();
    let (width, height) = nodes.iter().fold((0.0_f64, 0.0_f64), |(width, height), node| {
        (width.max(node.width()), height.max(node.height()))
    });
    let (rows, columns) = (
        cells.iter().map(|cell| cell.0).sorted().dedup().collect_vec(),
        cells.iter().map(|cell| cell.1).sorted().dedup().collect_vec(),
    );
    for (node, (row, column)) in nodes.iter_mut().zip(&cells) {
        let (row, column) =
            (rows.partition_point(|other| other < row), columns.partition_point(|other| other < column));
        (node.x, node.y) =
            (column as f64 * (width + LEVEL_GAP + 10.0), row as f64 * (height + LEVEL_GAP - 10.0));
    }
    cells.iter().all_unique()
}

fn place_in_layers(graph: &StateGraph, nodes: &mut [NodeBox], edges: &mut [Edge]) {
    let depth = |node: usize| graph.states[node].depth;
    let mut parents = vec![vec![]; nodes.len()];
    let mut widths = nodes.iter().map(NodeBox::width).collect_vec();
    for edge in edges.iter() {
        let (upper, lower) = (edge.from.min(edge.to), edge.from.max(edge.to));
        parents[lower].extend((depth(upper) < depth(lower)).then_some(upper));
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
            (nodes[node].x, nodes[node].y) =
                (left + (widths[node] + GAP) / 2.0, top + gap / 2.0 + height / 2.0);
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
