//! One component as a network, in which an arc may stand for many paths.

use num_bigint::BigUint;

use crate::search::{Meter, SearchError};

const BYTES_PER_NODE: usize = 512;

/// The last node is the sink, which stands for leaving the component.
#[derive(Clone)]
pub struct Network {
    /// Each node's neighbours, with the ways to go to each. A one-way arc has 0 the other way.
    pub links: Vec<Vec<(usize, BigUint)>>,
}

impl Network {
    pub fn new(nodes: usize, meter: &Meter) -> Result<Self, SearchError> {
        meter.charge(nodes * BYTES_PER_NODE)?;
        Ok(Self { links: vec![vec![]; nodes + 1] })
    }

    pub fn release(self, meter: &Meter) {
        meter.refund(self.sink() * BYTES_PER_NODE);
    }

    pub fn sink(&self) -> usize {
        self.links.len() - 1
    }

    pub fn add(&mut self, from: usize, to: usize, ways: BigUint) {
        match self.links[from].iter_mut().find(|(other, _)| *other == to) {
            Some((_, known)) => *known += ways,
            None if ways == BigUint::ZERO => {}
            None => {
                self.links[from].push((to, ways));
                self.links[to].push((from, BigUint::ZERO));
            }
        }
    }

    pub fn ways(&self, from: usize, to: usize) -> &BigUint {
        self.links[from]
            .iter()
            .find(|(other, _)| *other == to)
            .map_or(const { &BigUint::ZERO }, |(_, ways)| ways)
    }

    /// Removes dead ends, and replaces each corridor with one arc.
    pub fn shorten(&mut self, source: usize, meter: &Meter) -> Result<(), SearchError> {
        let mut candidates: Vec<usize> = (0..self.sink()).collect();
        while let Some(node) = candidates.pop() {
            meter.work(1)?;
            if node == source || node == self.sink() || self.links[node].len() > 2 {
                continue;
            }
            let links = std::mem::take(&mut self.links[node]);
            let detach = |(neighbour, out): (usize, BigUint)| {
                let links = &mut self.links[neighbour];
                let back = links.iter().rposition(|(other, _)| *other == node).expect("links go both ways");
                (neighbour, links.swap_remove(back).1, out)
            };
            let ends: Vec<_> = links.into_iter().map(detach).collect();
            if let [(one, from_one, to_one), (other, from_other, to_other)] = &ends[..] {
                self.add(*one, *other, from_one * to_other);
                self.add(*other, *one, from_other * to_one);
            }
            candidates.extend(ends.iter().map(|&(neighbour, ..)| neighbour));
        }
        Ok(())
    }

    /// Without the nodes that have no links left, and the source's new number.
    pub fn core(self, source: usize) -> (Self, usize) {
        let sink = self.sink();
        let kept: Vec<usize> = (0..=sink)
            .filter(|&node| node == source || node == sink || !self.links[node].is_empty())
            .collect();
        let renumbered = |node: usize| kept.partition_point(|&other| other < node);
        let links = kept.iter().map(|&node| {
            self.links[node].iter().map(|(other, ways)| (renumbered(*other), ways.clone())).collect()
        });
        (Self { links: links.collect() }, renumbered(source))
    }
}
