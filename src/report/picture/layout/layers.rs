//! States in layers by distance from the start, or in their places on a board.

use itertools::Itertools;

use crate::analysis::state_graph::StateGraph;
use crate::report::picture::{Edge, NodeBox, text_width};
use crate::view::Square;

const GAP: f64 = 28.0;
const LEVEL_GAP: f64 = 54.0;

/// Rows and columns with no state in them take no room.
pub fn place_on_grid(cells: &[Square], nodes: &mut [NodeBox], edges: &[Edge]) {
    let widest_label = edges.iter().map(|edge| text_width(&edge.label)).fold(0.0, f64::max);
    let across =
        nodes.iter().map(NodeBox::width).fold(0.0, f64::max) + widest_label.max(LEVEL_GAP - GAP) + GAP + 10.0;
    let down = nodes.iter().map(NodeBox::height).fold(0.0, f64::max) + LEVEL_GAP - 10.0;
    let rows = cells.iter().map(|cell| cell.0).sorted().dedup().collect_vec();
    let columns = cells.iter().map(|cell| cell.1).sorted().dedup().collect_vec();
    for (node, (row, column)) in nodes.iter_mut().zip(cells) {
        node.centre.x = columns.partition_point(|other| other < column) as f64 * across;
        node.centre.y = rows.partition_point(|other| other < row) as f64 * down;
    }
}

pub fn place_in_layers(graph: &StateGraph, nodes: &mut [NodeBox], edges: &mut [Edge]) {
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
            parents[node].iter().map(|&parent| nodes[parent].centre.x).sum::<f64>()
                / parents[node].len().max(1) as f64
        };
        let layer = layer.sorted_by(|&a, &b| pull(a).total_cmp(&pull(b))).collect_vec();
        let height = layer.iter().map(|&node| nodes[node].height()).fold(0.0, f64::max);
        let span: f64 = layer.iter().map(|&node| widths[node] + GAP).sum();
        // Wide layers stand further apart, so that the lines between them do not lie flat.
        let gap = LEVEL_GAP + span / 50.0;
        let mut left = -span / 2.0;
        for node in layer {
            nodes[node].centre.x = left + (widths[node] + GAP) / 2.0;
            nodes[node].centre.y = top + gap / 2.0 + height / 2.0;
            left += widths[node] + GAP;
        }
        top += height + gap;
    }
    for edge in edges.iter_mut().filter(|edge| depth(edge.from).abs_diff(depth(edge.to)) != 1) {
        let (from, to) = (&nodes[edge.from], &nodes[edge.to]);
        edge.bend = if from.centre.y == to.centre.y {
            from.height() / 2.0 + 12.0
        } else {
            from.width() / 2.0 + (from.centre.y - to.centre.y).abs() / 6.0
        };
    }
}
