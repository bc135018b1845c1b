//! Bends lines apart, and round the boxes in their way.

use std::collections::HashSet;

use itertools::Itertools;

use crate::report::picture::geometry::Rect;
use crate::report::picture::{Edge, NodeBox, text_width};
use crate::search::Meter;

const CLEARANCE: f64 = 6.0;
const BEND_STEP: f64 = 12.0;
const MOST_BEND_STEPS: u32 = 12;
/// In a huge picture, only the first lines are steered.
const MOST_COMPARISONS: usize = 1_000_000;

/// Says whether every line that it steered is clear.
pub fn route(nodes: &[NodeBox], edges: &mut [Edge], meter: &Meter) -> bool {
    part_opposite_edges(nodes, edges);
    let boxes = nodes.iter().map(NodeBox::rect).collect_vec();
    let mut are_clear = true;
    for edge in edges.iter_mut().take(MOST_COMPARISONS / boxes.len()) {
        if meter.work(boxes.len()).is_err() {
            return false;
        }
        are_clear &= steer(edge, &boxes);
    }
    are_clear
}

/// Bends two arrows between the same nodes apart, far enough for their labels.
fn part_opposite_edges(nodes: &[NodeBox], edges: &mut [Edge]) {
    let ends: HashSet<_> = edges.iter().map(|edge| (edge.from, edge.to)).collect();
    for edge in edges.iter_mut().filter(|edge| ends.contains(&(edge.to, edge.from))) {
        let steepness = (nodes[edge.to].centre - nodes[edge.from].centre).direction().y.abs();
        edge.bend = edge.bend.max(12.0 + steepness * text_width(&edge.label) / 2.0);
    }
}

/// Gives it the least further bend that clears every other box, and says whether any does.
fn steer(edge: &mut Edge, boxes: &[Rect]) -> bool {
    let first = edge.bend;
    // A line that is bent already may have its opposite on the other side.
    let sides: &[f64] = if first == 0.0 { &[1.0, -1.0] } else { &[1.0] };
    for (steps, side) in (0..=MOST_BEND_STEPS).cartesian_product(sides) {
        edge.bend = first + side * f64::from(steps) * BEND_STEP;
        let curve = edge.curve(boxes);
        let mut others = (0..boxes.len()).filter(|&node| node != edge.from && node != edge.to);
        if !others.any(|node| curve.touches(boxes[node].padded(CLEARANCE))) {
            return true;
        }
    }
    edge.bend = first;
    false
}
