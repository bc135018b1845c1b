//! A graph drawn like a map: joined nodes near each other, few crossings, and the first node at the left.

use itertools::Itertools;

use super::Link;
use super::stress::{Distances, Start, reached_from};
use super::untangle::{Sketch, effort};
use crate::report::picture::geometry::{Rect, Vector};
use crate::report::picture::{Edge, NodeBox, text_width};
use crate::search::{Meter, SearchError};

const MOST_SKETCHES: usize = 32;
/// A larger graph gets fewer sketches. This is a count and not a time, so the picture is always the same.
const EFFORT_FOR_SKETCHES: usize = 30_000_000;
const MOST_EFFORT_TO_UNTANGLE: usize = 100_000_000;

// How much these count against a sketch, beside its flaws.
const STRESS: f64 = 40.0;
const BURIED_START: f64 = 25.0;
const HEIGHT: f64 = 0.012;

/// What shows of a line between two boxes, besides its label.
const BARE_LINE: f64 = 60.0;
const BOX_GAP: f64 = 12.0;
const COMPONENT_GAP: f64 = 44.0;
const NARROWEST_ROW: f64 = 700.0;

/// If a limit is met, nothing has moved.
pub fn place_freely(nodes: &mut [NodeBox], edges: &[Edge], meter: &Meter) -> Result<(), SearchError> {
    let ends = edges.iter().map(|edge| (edge.from.min(edge.to), edge.from.max(edge.to)));
    let links = ends.sorted().dedup().collect_vec();
    let effort = effort(nodes.len(), links.len());
    let sketcher = Sketcher {
        unit: unit(nodes, edges),
        sketches: (EFFORT_FOR_SKETCHES / effort.max(1)).clamp(1, MOST_SKETCHES),
        untangles: effort <= MOST_EFFORT_TO_UNTANGLE,
        meter,
    };
    let components = components(&neighbours(nodes.len(), &links));
    let mut drawings = vec![];
    for members in &components {
        let boxes = members.iter().map(|&node| nodes[node].rect()).collect_vec();
        let place = |node: usize| members.binary_search(&node).ok();
        let links = links.iter().filter_map(|&(a, b)| place(a).zip(place(b))).collect_vec();
        drawings.push(sketcher.draw(&boxes, &links)?);
    }
    pack_in_rows(&mut drawings);
    for (&node, rect) in components.iter().flatten().zip(drawings.iter().flatten()) {
        nodes[node].centre = rect.centre;
    }
    Ok(())
}

/// The length of a link across, and of one down. They differ, since boxes are wider than they are tall.
fn unit(nodes: &[NodeBox], edges: &[Edge]) -> Vector {
    let width = nodes.iter().map(NodeBox::width).sum::<f64>() / nodes.len() as f64;
    let height = nodes.iter().map(NodeBox::height).fold(0.0, f64::max);
    let label = edges.iter().map(|edge| text_width(&edge.label)).fold(0.0, f64::max);
    Vector::new(width + label + BARE_LINE, height + BARE_LINE + 10.0)
}

fn neighbours(nodes: usize, links: &[Link]) -> Vec<Vec<usize>> {
    let mut neighbours = vec![vec![]; nodes];
    for &(a, b) in links {
        neighbours[a].push(b);
        neighbours[b].push(a);
    }
    neighbours
}

/// Each is sorted.
fn components(neighbours: &[Vec<usize>]) -> Vec<Vec<usize>> {
    let mut components: Vec<Vec<usize>> = vec![];
    for first in 0..neighbours.len() {
        if components.iter().all(|members| members.binary_search(&first).is_err()) {
            components
                .push(reached_from(first, neighbours).into_iter().map(|(node, _)| node).sorted().collect());
        }
    }
    components
}

struct Sketcher<'a> {
    unit: Vector,
    sketches: usize,
    untangles: bool,
    meter: &'a Meter,
}

impl Sketcher<'_> {
    /// The best of several sketches of one component.
    fn draw(&self, boxes: &[Rect], links: &[Link]) -> Result<Vec<Rect>, SearchError> {
        let neighbours = &neighbours(boxes.len(), links);
        let distances = Distances::new(neighbours);
        let (mut best, mut least) = (boxes.to_vec(), f64::INFINITY);
        for seed in 0..self.sketches {
            let points = if seed % 2 == 0 {
                turned(&distances.embed(seed as u64, Start::Anywhere, self.meter)?)
            } else {
                distances.embed(seed as u64, Start::Leftmost, self.meter)?
            };
            let unit = self.unit * crowding(&points);
            let placed =
                boxes.iter().zip(&points).map(|(&rect, at)| Rect { centre: at.stretched(unit), ..rect });
            let mut sketch = Sketch { boxes: placed.collect(), links, neighbours };
            let mut badness = STRESS * distances.stress(&points) + BURIED_START * burial(&points);
            badness += HEIGHT * 2.0 * frame(&sketch.boxes).half.y;
            if self.untangles {
                sketch.untangle(unit, self.meter)?;
                badness += sketch.flaws(self.meter)?;
            }
            if badness < least {
                (best, least) = (sketch.boxes, badness);
            }
        }
        separate(&mut best);
        Ok(best)
    }
}

/// Turned so that it lies flat, with its first point well to the left, and its second no lower than that.
fn turned(points: &[Vector]) -> Vec<Vector> {
    let turn =
        |way: Vector| points.iter().map(|at| Vector::new(at.dot(way), at.dot(way.normal()))).collect_vec();
    let badness = |points: &[Vector]| 2.0 * Rect::around(points.iter().copied()).half.y + 0.6 * inset(points);
    let turns = Vector::compass(90).map(turn).map(|points| (badness(&points), points));
    let mut best = turns.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, points)| points).unwrap_or_default();
    if matches!(best[..], [first, second, ..] if second.y > first.y) {
        best.iter_mut().for_each(|point| point.y = -point.y);
    }
    best
}

/// How far the first point is from the left edge.
fn inset(points: &[Vector]) -> f64 {
    points.iter().map(|point| points[0].x - point.x).fold(0.0, f64::max)
}

/// The share of the width by which the first point lies beyond the leftmost fifth.
fn burial(points: &[Vector]) -> f64 {
    let width = 2.0 * Rect::around(points.iter().copied()).half.x;
    (inset(points) / width.max(1.0) - 0.2).max(0.0)
}

/// How much longer links must be for most boxes to have room, as round the hub of a star.
fn crowding(points: &[Vector]) -> f64 {
    let nearest = |node: usize| {
        let others = (0..points.len()).filter(|&other| other != node);
        others.map(|other| (points[other] - points[node]).length()).fold(1.0, f64::min)
    };
    let gaps = (0..points.len()).map(nearest).sorted_by(f64::total_cmp).collect_vec();
    (0.75 / gaps[gaps.len() / 3]).clamp(1.0, 20.0)
}

/// Spreads the boxes just so far that none overlaps another.
fn separate(boxes: &mut [Rect]) {
    let needed = |[a, b]: [&Rect; 2]| {
        let room = a.padded(BOX_GAP).half + b.half;
        let apart = a.centre - b.centre;
        (room.x / apart.x.abs()).min(room.y / apart.y.abs())
    };
    let times = boxes.iter().array_combinations().map(needed).fold(1.0, f64::max).min(100.0);
    for rect in boxes {
        rect.centre = rect.centre * times;
    }
}

fn frame(boxes: &[Rect]) -> Rect {
    Rect::around(boxes.iter().flat_map(|rect| rect.corners()))
}

fn pack_in_rows(drawings: &mut [Vec<Rect>]) {
    let frames = drawings.iter().map(|boxes| frame(boxes).padded(COMPONENT_GAP / 2.0)).collect_vec();
    let area: f64 = frames.iter().map(|frame| 4.0 * frame.half.x * frame.half.y).sum();
    let width = frames.iter().map(|frame| 2.0 * frame.half.x).fold(area.sqrt().max(NARROWEST_ROW), f64::max);
    let mut corner = Vector::default();
    let mut bottom = 0.0;
    for (boxes, frame) in drawings.iter_mut().zip(frames) {
        if corner.x + 2.0 * frame.half.x > width {
            corner = Vector::new(0.0, bottom);
        }
        for rect in boxes {
            rect.centre = rect.centre - frame.centre + frame.half + corner;
        }
        corner.x += 2.0 * frame.half.x;
        bottom = f64::max(bottom, corner.y + 2.0 * frame.half.y);
    }
}
