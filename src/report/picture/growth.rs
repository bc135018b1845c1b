//! A search tree laid out anew for each step, so that it is only as large as what it has by then.

use itertools::Itertools;
use serde::Serialize;

use super::{NodeBox, Picture, tidy};

const MARGIN: f64 = 28.0;

#[derive(Default, Serialize)]
pub struct Growth {
    /// The two nodes of each line.
    lines: Vec<[usize; 2]>,
    /// From before the first step.
    frames: Vec<Frame>,
}

#[derive(Serialize)]
struct Frame {
    /// Each node's centre, from the left edge, as far as the last that has appeared.
    centres: Vec<i32>,
    width: i32,
    /// In the whole picture's own terms.
    bottom: i32,
}

impl Picture {
    /// Of a tree whose search takes so many steps.
    pub fn growth(&self, steps: usize) -> Growth {
        let mut parents = (0..self.nodes.len()).collect_vec();
        for edge in &self.edges {
            parents[edge.to] = edge.from;
        }
        let frame = |step: usize| {
            // A root that is added late is there from the start, and leaves a gap in the numbers.
            let shown = self.nodes.iter().positions(|node| node.appears <= step).collect_vec();
            let own_parents =
                shown.iter().map(|&node| shown.partition_point(|&other| other < parents[node])).collect_vec();
            let widths = shown.iter().map(|&node| self.nodes[node].room()).collect_vec();
            let xs = tidy::centres(&own_parents, &widths);
            let left =
                xs.iter().zip(&widths).map(|(x, width)| x - width / 2.0).fold(f64::MAX, f64::min) - MARGIN;
            let right =
                xs.iter().zip(&widths).map(|(x, width)| x + width / 2.0).fold(f64::MIN, f64::max) + MARGIN;
            let foot = |node: &NodeBox| node.centre.y + node.height() / 2.0;
            let bottom = shown.iter().map(|&node| foot(&self.nodes[node])).fold(0.0, f64::max) + MARGIN;
            let mut centres = vec![0; shown.last().map_or(0, |last| last + 1)];
            for (&node, x) in shown.iter().zip(xs) {
                centres[node] = (x - left).round() as i32;
            }
            Frame { centres, width: (right - left).ceil() as i32, bottom: bottom.ceil() as i32 }
        };
        Growth {
            lines: self.edges.iter().map(|edge| [edge.from, edge.to]).collect(),
            frames: (0..=steps).map(frame).collect(),
        }
    }
}
