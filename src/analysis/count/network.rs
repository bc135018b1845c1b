//! Part of a graph as a network, in which an arc may stand for many paths.

use num_bigint::BigUint;

use super::numbers::heap_bytes;
use crate::search::{Meter, SearchError};

const BYTES_PER_NODE: usize = 256;

/// The last node is the sink, which stands for leaving the network.
pub struct Network {
    /// Each node's links. Two neighbours each hold one, so a one-way arc has 0 ways back.
    pub links: Vec<Vec<Link>>,
}

#[derive(Clone)]
pub struct Link {
    pub to: usize,
    pub ways: BigUint,
    /// Where the link back stands in the list of `to`. The sink's list is too long to search.
    back: usize,
}

impl Network {
    pub fn new(nodes: usize, meter: &Meter) -> Result<Self, SearchError> {
        meter.charge(nodes.saturating_mul(BYTES_PER_NODE))?;
        Ok(Self { links: vec![vec![]; nodes + 1] })
    }

    pub fn release(self, meter: &Meter) {
        meter.refund(self.sink() * BYTES_PER_NODE);
    }

    pub fn sink(&self) -> usize {
        self.links.len() - 1
    }

    /// The ways to follow a link in the other direction.
    pub fn ways_back(&self, link: &Link) -> &BigUint {
        &self.links[link.to][link.back].ways
    }

    pub fn add(&mut self, from: usize, to: usize, ways: BigUint, meter: &Meter) -> Result<(), SearchError> {
        if ways == BigUint::ZERO {
            return Ok(());
        }
        meter.work(1 + self.links[from].len().min(self.links[to].len()) + heap_bytes(&ways) / 64)?;
        if let Some(at) = self.position(from, to) {
            self.links[from][at].ways += ways;
            return Ok(());
        }
        let onward = Link { to, ways, back: self.links[to].len() };
        let back = Link { to: from, ways: BigUint::ZERO, back: self.links[from].len() };
        self.links[from].push(onward);
        self.links[to].push(back);
        Ok(())
    }

    /// Where the link to `to` stands in the list of `from`. Only the shorter of their lists is searched.
    fn position(&self, from: usize, to: usize) -> Option<usize> {
        if self.links[from].len() <= self.links[to].len() {
            self.links[from].iter().position(|link| link.to == to)
        } else {
            self.links[to].iter().find(|link| link.to == from).map(|link| link.back)
        }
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
            let ways_in: Vec<BigUint> = links.iter().map(|link| self.remove_link_back(link)).collect();
            if let ([one, other], [from_one, from_other]) = (&links[..], &ways_in[..]) {
                self.add(one.to, other.to, from_one * &other.ways, meter)?;
                self.add(other.to, one.to, from_other * &one.ways, meter)?;
            }
            candidates.extend(links.iter().map(|link| link.to));
        }
        Ok(())
    }

    /// Returns its ways.
    fn remove_link_back(&mut self, link: &Link) -> BigUint {
        let removed = self.links[link.to].swap_remove(link.back);
        if let Some(&Link { to, back, .. }) = self.links[link.to].get(link.back) {
            // This link was moved into the gap, so its partner must learn where it now stands.
            self.links[to][back].back = link.back;
        }
        removed.ways
    }

    /// Drops the nodes that have no links left, and returns the source's new number.
    pub fn compact(&mut self, source: usize, meter: &Meter) -> Result<usize, SearchError> {
        let sink = self.sink();
        let mut new_numbers = vec![0; sink + 1];
        for (node, links) in std::mem::take(&mut self.links).into_iter().enumerate() {
            meter.work(1)?;
            if node == source || node == sink || !links.is_empty() {
                new_numbers[node] = self.links.len();
                self.links.push(links);
            }
        }
        for link in self.links.iter_mut().flatten() {
            meter.work(1)?;
            link.to = new_numbers[link.to];
        }
        meter.refund((sink - self.sink()) * BYTES_PER_NODE);
        Ok(new_numbers[source])
    }
}
