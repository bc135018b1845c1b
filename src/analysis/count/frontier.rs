//! Counts the paths through a two-way network, after Knuth's SIMPATH. Links are decided one by one,
//! and all that matters of the past is how the pieces of path pair up the nodes on the frontier.

use hashbrown::HashMap;
use num_bigint::BigUint;

use super::network::Network;
use super::numbers::heap_bytes;
use crate::limits::Stop;
use crate::search::{Meter, SearchError};

/// For each place on the frontier: the place at the other end of its piece of path, which is its
/// own if it has none, or one of these.
type Mates = Box<[u8]>;
const PASSED_THROUGH: u8 = 253;
const SOURCE: u8 = 254;
const SINK: u8 = 255;

const BYTES_PER_PATTERN: usize = 160;

/// `None` if some link is not the same both ways, or the network is small and dense.
pub fn count(network: &Network, source: usize, meter: &Meter) -> Option<Result<BigUint, SearchError>> {
    let is_end = |node| node == source || node == network.sink();
    let is_two_way = (0..network.sink()).all(|a| {
        network.links[a].iter().all(|(b, ways)| is_end(a) || is_end(*b) || ways == network.ways(*b, a))
    });
    let (order, width) = is_two_way.then(|| narrow_order(network, source))??;
    (network.links.len() > 2 * width + 2).then(|| Sweep::new(network, source, width, meter).run(&order))
}

/// Greedily takes next the node that leaves the fewest on the frontier. Returns the most there are at once.
fn narrow_order(network: &Network, source: usize) -> Option<(Vec<usize>, usize)> {
    let neighbours = |node: usize| network.links[node].iter().map(|&(other, _)| other);
    let mut undecided: Vec<usize> = network.links.iter().map(Vec::len).collect();
    let (mut is_met, mut is_placed) = (vec![false; undecided.len()], vec![false; undecided.len()]);
    let (mut candidates, mut order, mut frontier, mut width) = (vec![source], vec![], 0, 0);
    is_met[source] = true;
    while width < usize::from(PASSED_THROUGH) {
        let leaving = |node: usize| {
            neighbours(node).filter(|&other| is_placed[other] && undecided[other] == 1).count()
                + usize::from(undecided[node] == 0)
        };
        let Some(best) = (0..candidates.len()).rev().max_by_key(|&at| leaving(candidates[at])) else {
            return Some((order, width));
        };
        let node = candidates.remove(best);
        width = width.max(frontier + 1);
        frontier = frontier + 1 - leaving(node);
        for other in neighbours(node) {
            undecided[other] -= 1;
            candidates.extend((!std::mem::replace(&mut is_met[other], true)).then_some(other));
        }
        is_placed[node] = true;
        order.push(node);
    }
    None
}

struct Sweep<'a> {
    network: &'a Network,
    source: usize,
    meter: &'a Meter,
    patterns: HashMap<Mates, BigUint>,
    bytes: usize,
    free_places: Vec<u8>,
    total: BigUint,
}

impl<'a> Sweep<'a> {
    fn new(network: &'a Network, source: usize, width: usize, meter: &'a Meter) -> Self {
        let patterns = [((0..width as u8).collect(), 1_u8.into())].into();
        Self {
            network,
            source,
            meter,
            patterns,
            bytes: 0,
            free_places: (0..width as u8).collect(),
            total: BigUint::ZERO,
        }
    }

    fn run(mut self, order: &[usize]) -> Result<BigUint, SearchError> {
        let network = self.network;
        let mut places: Vec<Option<u8>> = vec![None; network.links.len()];
        let mut undecided: Vec<usize> = network.links.iter().map(Vec::len).collect();
        for &node in order {
            let place = self.free_places.pop().expect("the width was measured");
            places[node] = Some(place);
            if let Some(end) = [(self.source, SOURCE), (network.sink(), SINK)]
                .into_iter()
                .find_map(|(end, mark)| (end == node).then_some(mark))
            {
                let mark = |(mut mates, ways): (Mates, BigUint)| {
                    mates[usize::from(place)] = end;
                    (mates, ways)
                };
                self.patterns = self.patterns.drain().map(mark).collect();
            }
            for &(other, _) in &network.links[node] {
                let Some(other_place) = places[other] else { continue };
                let ways = if node == self.source || other == network.sink() {
                    network.ways(node, other)
                } else {
                    network.ways(other, node)
                };
                (undecided[node], undecided[other]) = (undecided[node] - 1, undecided[other] - 1);
                let done: Vec<u8> = [(node, place), (other, other_place)]
                    .into_iter()
                    .filter(|&(end, _)| undecided[end] == 0)
                    .map(|(_, place)| place)
                    .collect();
                self.decide(place, other_place, ways, &done)?;
                self.free_places.extend(done);
            }
        }
        self.meter.refund(self.bytes);
        Ok(self.total)
    }

    /// Uses the link between two places or leaves it out. The places in `done` then leave the frontier.
    fn decide(&mut self, a: u8, b: u8, link: &BigUint, done: &[u8]) -> Result<(), SearchError> {
        let (before, old_bytes) = (std::mem::take(&mut self.patterns), std::mem::take(&mut self.bytes));
        for (mates, ways) in before {
            self.meter.expand(1)?;
            let (end_a, end_b) = (mates[usize::from(a)], mates[usize::from(b)]);
            if end_a != PASSED_THROUGH && end_b != PASSED_THROUGH && end_a != b {
                let mut joined = mates.clone();
                (joined[usize::from(a)], joined[usize::from(b)]) = (PASSED_THROUGH, PASSED_THROUGH);
                if end_a < SOURCE || end_b < SOURCE {
                    [(end_a, end_b), (end_b, end_a)]
                        .into_iter()
                        .filter(|&(end, _)| end < SOURCE)
                        .for_each(|(end, mate)| joined[usize::from(end)] = mate);
                    self.keep(joined, &ways * link, done)?;
                } else if (0..joined.len() as u8).all(|place| is_closed(&joined, place)) {
                    self.total += &ways * link;
                }
            }
            self.keep(mates, ways, done)?;
        }
        self.meter.refund(old_bytes);
        Ok(())
    }

    fn keep(&mut self, mut mates: Mates, ways: BigUint, done: &[u8]) -> Result<(), SearchError> {
        if !done.iter().all(|&place| is_closed(&mates, place)) {
            return Ok(());
        }
        done.iter().for_each(|&place| mates[usize::from(place)] = place);
        self.patterns.try_reserve(1).map_err(|_| Stop::Memory)?;
        let bytes = BYTES_PER_PATTERN + mates.len() + heap_bytes(&ways);
        let known = self.patterns.entry(mates).or_default();
        if *known == BigUint::ZERO {
            self.meter.generate(1)?;
            self.meter.charge(bytes)?;
            self.bytes += bytes;
        }
        *known += ways;
        Ok(())
    }
}

/// Whether no piece of path ends at a place.
fn is_closed(mates: &[u8], place: u8) -> bool {
    mates[usize::from(place)] == place || mates[usize::from(place)] == PASSED_THROUGH
}
