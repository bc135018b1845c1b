//! Puts each label on its own line, where it covers no box, no other label and no other line.

use itertools::Itertools;

use crate::report::picture::geometry::Rect;
use crate::report::picture::{Edge, NodeBox};
use crate::search::Meter;

/// Enough for a goal's ring and most of an arrowhead.
const FROM_BOX: f64 = 9.0;
/// The room that a label would like from other lines, and the least that will do.
const FROM_LINES: [f64; 3] = [12.0, 6.0, 2.0];
const FROM_LABEL: f64 = 4.0;

/// The places tried on each side of a line's middle.
const PLACES: u32 = 14;
/// In a huge picture, only the first labels get a place.
const MOST_COMPARISONS: usize = 2_000_000;

pub fn place_labels(nodes: &[NodeBox], edges: &mut [Edge], meter: &Meter) {
    let boxes = nodes.iter().map(NodeBox::rect).collect_vec();
    let curves = edges.iter().map(|edge| edge.curve(&boxes)).collect_vec();
    let shapes = boxes.len() + curves.len();
    let mut taken = boxes.iter().map(|rect| rect.padded(FROM_BOX)).collect_vec();
    edges.iter_mut().for_each(|edge| edge.label_at = None);
    let labelled = edges.iter_mut().enumerate().filter(|(_, edge)| !edge.label.is_empty());
    for (own, edge) in labelled.take(MOST_COMPARISONS / shapes) {
        if meter.work(shapes * PLACES as usize).is_err() {
            return;
        }
        let spots = from_the_middle().map(|share| edge.label_rect(curves[own].at(share)));
        let spots = spots.filter(|spot| !taken.iter().any(|rect| rect.overlaps(*spot))).collect_vec();
        let is_clear =
            |rect: Rect| curves.iter().enumerate().all(|(other, curve)| other == own || !curve.touches(rect));
        let spot = FROM_LINES.iter().find_map(|&room| spots.iter().find(|spot| is_clear(spot.padded(room))));
        edge.label_at = spot.map(|spot| spot.centre);
        taken.extend(spot.map(|spot| spot.padded(FROM_LABEL)));
    }
}

/// Shares of the way along a line.
fn from_the_middle() -> impl Iterator<Item = f64> {
    let offsets = (0..PLACES).map(|place| 0.5 * f64::from(place) / f64::from(PLACES));
    offsets.flat_map(|offset| [0.5 - offset, 0.5 + offset]).dedup()
}
