//! Points whose distances are near those in a connected graph.
//!
//! It lowers the stress by stochastic gradient descent, which leaves fewer folds than majorisation does.

use std::collections::VecDeque;

use itertools::Itertools;

use super::Link;
use crate::report::picture::geometry::Vector;
use crate::search::{Meter, SearchError};

const COOLING: f64 = 0.92;
const LAST_RATE: f64 = 0.002;
/// How far a leftmost start stands from the rest.
const LEAD: f64 = 0.3;

/// Where the first node may lie.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Start {
    Anywhere,
    Leftmost,
}

/// Each pair of nodes, with the fewest links between them.
pub struct Distances {
    from_start: Vec<f64>,
    pairs: Vec<(Link, f64)>,
}

impl Distances {
    pub fn new(neighbours: &[Vec<usize>]) -> Self {
        let mut pairs = vec![];
        for from in 0..neighbours.len() {
            let later = reached_from(from, neighbours).into_iter().filter(|&(to, _)| from < to);
            pairs.extend(later.map(|(to, distance)| ((from, to), f64::from(distance))));
        }
        let by_node = reached_from(0, neighbours).into_iter().sorted();
        Self { from_start: by_node.map(|(_, distance)| f64::from(distance)).collect(), pairs }
    }

    /// A link is about 1 long. Each seed may end in another local minimum.
    pub fn embed(&self, seed: u64, start: Start, meter: &Meter) -> Result<Vec<Vector>, SearchError> {
        let mut random = Random(seed);
        // Starting from a line keeps a chain straight.
        let mut points = self.from_start.iter().map(|&x| Vector::new(x, 0.01 * random.share())).collect_vec();
        let mut pairs = self.pairs.clone();
        let mut rate = pairs.iter().map(|(_, distance)| distance * distance).fold(1.0, f64::max);
        while rate > LAST_RATE {
            meter.work(pairs.len())?;
            random.shuffle(&mut pairs);
            for &((a, b), distance) in &pairs {
                let apart = points[a] - points[b];
                let share = (rate / (distance * distance)).min(1.0);
                let shift = (apart - apart.direction() * distance) * (share / 2.0);
                points[a] = points[a] - shift;
                points[b] = points[b] + shift;
            }
            if start == Start::Leftmost {
                let fence = points[0].x + LEAD;
                points[1..].iter_mut().for_each(|point| point.x = point.x.max(fence));
            }
            rate *= COOLING;
        }
        Ok(points)
    }

    /// The mean square of the distances' relative errors.
    pub fn stress(&self, points: &[Vector]) -> f64 {
        let errors =
            self.pairs.iter().map(|&((a, b), distance)| (points[a] - points[b]).length() / distance - 1.0);
        errors.map(|error| error * error).sum::<f64>() / self.pairs.len().max(1) as f64
    }
}

/// The nodes of its component in breadth-first order, each with the fewest links to it.
pub fn reached_from(source: usize, neighbours: &[Vec<usize>]) -> Vec<(usize, u32)> {
    let mut is_seen = vec![false; neighbours.len()];
    is_seen[source] = true;
    let mut queue = VecDeque::from([(source, 0)]);
    let mut reached = vec![];
    while let Some((node, distance)) = queue.pop_front() {
        reached.push((node, distance));
        for &next in &neighbours[node] {
            if !is_seen[next] {
                is_seen[next] = true;
                queue.push_back((next, distance + 1));
            }
        }
    }
    reached
}

/// A linear congruential generator.
struct Random(u64);

impl Random {
    /// At least 0, and less than 1.
    fn share(&mut self) -> f64 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 32) as f64 / (1_u64 << 32) as f64
    }

    fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in 1..items.len() {
            items.swap(last, (self.share() * (last + 1) as f64) as usize);
        }
    }
}
