//! Nudges boxes out of each other's way, and off the straight lines between others.

use super::Link;
use crate::report::picture::geometry::{Rect, Segment, Vector};
use crate::search::{Meter, SearchError};

// How bad each flaw is.
const CROSSING: f64 = 1.0;
const SHORT_LINE: f64 = 3.0;
const LINE_THROUGH_BOX: f64 = 5.0;
const BOX_ON_BOX: f64 = 8.0;

/// The room that a box wants from a line, from another box, and from one that it is joined to.
const FROM_LINE: f64 = 12.0;
const FROM_BOX: f64 = 18.0;
const FROM_NEIGHBOUR: f64 = 42.0;

/// How far a box may move in each round, in the lengths of a link.
const STRIDES: [f64; 8] = [0.15, 0.3, 0.6, 1.0, 0.5, 0.3, 0.15, 0.08];
const WAYS_PER_QUARTER: u32 = 3;

pub struct Sketch<'a> {
    pub boxes: Vec<Rect>,
    pub links: &'a [Link],
    pub neighbours: &'a [Vec<usize>],
}

/// About how many pairs of shapes it compares to untangle a graph of this size.
pub fn effort(nodes: usize, links: usize) -> usize {
    let moves = STRIDES.len() * 4 * WAYS_PER_QUARTER as usize;
    (nodes + 2 * links).saturating_mul(nodes + links).saturating_mul(moves)
}

impl Sketch<'_> {
    /// `unit` is the length of a link across, and of one down. A box without flaws stays where it is.
    pub fn untangle(&mut self, unit: Vector, meter: &Meter) -> Result<(), SearchError> {
        let mut strayed = vec![Vector::default(); self.boxes.len()];
        for stride in STRIDES {
            for (node, strayed) in strayed.iter_mut().enumerate() {
                let flaws = self.flaws_at(node, meter)?;
                if flaws == 0.0 {
                    continue;
                }
                let here = self.boxes[node].centre;
                let (mut best, mut least) = (Vector::default(), flaws + strayed.dot(*strayed));
                for step in Vector::compass(WAYS_PER_QUARTER).map(|way| way * stride) {
                    self.boxes[node].centre = here + step.stretched(unit);
                    let stray = *strayed + step;
                    let badness = self.flaws_at(node, meter)? + stray.dot(stray);
                    if badness < least {
                        (best, least) = (step, badness);
                    }
                }
                self.boxes[node].centre = here + best.stretched(unit);
                *strayed = *strayed + best;
            }
        }
        Ok(())
    }

    pub fn flaws(&self, meter: &Meter) -> Result<f64, SearchError> {
        (0..self.boxes.len()).map(|node| self.flaws_at(node, meter)).sum()
    }

    /// Those that moving this node could mend.
    fn flaws_at(&self, node: usize, meter: &Meter) -> Result<f64, SearchError> {
        meter.work((1 + self.neighbours[node].len()) * (self.boxes.len() + self.links.len()))?;
        let own = self.boxes[node];
        let other_boxes = || self.boxes.iter().enumerate().filter(move |&(other, _)| other != node);
        let other_lines = || {
            let links = self.links.iter().filter(move |&&(a, b)| a != node && b != node);
            links.map(|&(a, b)| Segment(self.boxes[a].centre, self.boxes[b].centre))
        };
        let crowding = other_boxes().filter(|(_, other)| other.overlaps(own.padded(FROM_BOX)));
        let piercing = other_lines().filter(|line| line.touches(own.padded(FROM_LINE)));
        let mut flaws = BOX_ON_BOX * crowding.count() as f64 + LINE_THROUGH_BOX * piercing.count() as f64;
        for &neighbour in &self.neighbours[node] {
            let line = Segment(own.centre, self.boxes[neighbour].centre);
            let pierced = other_boxes()
                .filter(|&(other, rect)| other != neighbour && line.touches(rect.padded(FROM_LINE)));
            flaws += LINE_THROUGH_BOX * pierced.count() as f64;
            flaws += CROSSING * other_lines().filter(|other| other.crosses(line)).count() as f64;
            if self.boxes[neighbour].overlaps(own.padded(FROM_NEIGHBOUR)) {
                flaws += SHORT_LINE;
            }
        }
        Ok(flaws)
    }
}
