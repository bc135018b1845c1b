//! Where a graph's boxes, lines and labels go.

mod free;
mod labels;
mod layers;
mod lines;
mod stress;
mod untangle;

pub(super) use free::place_freely;
pub(super) use layers::{place_in_layers, place_on_grid};

use super::{Edge, NodeBox};
use crate::search::Meter;

const GROWTH: f64 = 1.12;

/// The two nodes that one line or more joins, the lower number first.
type Link = (usize, usize);

/// Places the lines and labels between boxes that have their places. While a line runs through a box or a
/// label has no room, it spreads the boxes and tries again, at most `retries` times.
pub(super) fn place_edges(nodes: &mut [NodeBox], edges: &mut [Edge], retries: usize, meter: &Meter) {
    let bends: Vec<f64> = edges.iter().map(|edge| edge.bend).collect();
    for retry in 0..=retries {
        let are_clear = lines::route(nodes, edges, meter);
        labels::place_labels(nodes, edges, meter);
        let is_tidy = are_clear && !edges.iter().any(Edge::lacks_room);
        if is_tidy || retry == retries || meter.stop().is_some() {
            return;
        }
        for node in nodes.iter_mut() {
            node.centre = node.centre * GROWTH;
        }
        for (edge, &bend) in edges.iter_mut().zip(&bends) {
            edge.bend = bend;
        }
    }
}
