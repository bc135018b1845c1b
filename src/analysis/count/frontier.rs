//! Counts the paths through a two-way network, after Knuth's SIMPATH. Links are decided one by one,
//! and all that matters of the past is how the pieces of path pair up the nodes on the frontier.

use hashbrown::HashMap;
use num_bigint::BigUint;

use super::network::Network;
use super::numbers::heap_bytes;
use super::order::narrow_order;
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
pub fn count(network: &Network, source: usize, meter: &Meter) -> Result<Option<BigUint>, SearchError> {
    if !is_two_way(network, source, meter)? {
        return Ok(None);
    }
    let Some(order) = narrow_order(network, source, PASSED_THROUGH.into(), meter)? else { return Ok(None) };
    if network.links.len() <= 2 * order.width + 2 {
        return Ok(None);
    }
    cov_mark::hit!(count_by_frontier);
    Simpath::new(network, source, order.width, meter).run(&order.nodes).map(Some)
}

/// No path enters the source or leaves the sink, so their links may be one-way.
fn is_two_way(network: &Network, source: usize, meter: &Meter) -> Result<bool, SearchError> {
    let is_end = |node| node == source || node == network.sink();
    for node in (0..network.sink()).filter(|&node| node != source) {
        let links = &network.links[node];
        meter.work(1 + links.len())?;
        if links.iter().any(|link| !is_end(link.to) && link.ways != *network.ways_back(link)) {
            return Ok(false);
        }
    }
    Ok(true)
}

struct Simpath<'a> {
    network: &'a Network,
    source: usize,
    meter: &'a Meter,
    /// The ways to choose among the links decided so far, by how the choice looks on the frontier.
    patterns: HashMap<Mates, BigUint>,
    bytes: usize,
    free_places: Vec<u8>,
    total: BigUint,
}

impl<'a> Simpath<'a> {
    fn new(network: &'a Network, source: usize, width: usize, meter: &'a Meter) -> Self {
        let places = 0..width as u8;
        Self {
            network,
            source,
            meter,
            patterns: [(places.clone().collect(), 1_u8.into())].into(),
            bytes: 0,
            free_places: places.collect(),
            total: BigUint::ZERO,
        }
    }

    fn run(mut self, order: &[usize]) -> Result<BigUint, SearchError> {
        let network = self.network;
        let mut places: Vec<Option<u8>> = vec![None; network.links.len()];
        let mut undecided: Vec<usize> = network.links.iter().map(Vec::len).collect();
        for &node in order {
            let place = self.enter(node)?;
            places[node] = Some(place);
            for link in &network.links[node] {
                self.meter.work(1)?;
                let Some(other_place) = places[link.to] else { continue };
                let is_outward = node == self.source || link.to == network.sink();
                let ways = if is_outward { &link.ways } else { network.ways_back(link) };
                let mut done = vec![];
                for (end, end_place) in [(node, place), (link.to, other_place)] {
                    undecided[end] -= 1;
                    if undecided[end] == 0 {
                        done.push(end_place);
                    }
                }
                self.decide(place, other_place, ways, &done)?;
                self.free_places.extend(done);
            }
        }
        self.meter.refund(self.bytes);
        Ok(self.total)
    }

    /// Gives a node a place on the frontier. The source and the sink each come with a piece of path.
    fn enter(&mut self, node: usize) -> Result<u8, SearchError> {
        let place = self.free_places.pop().expect("the width was measured");
        if node == self.source || node == self.network.sink() {
            for (mut mates, ways) in std::mem::take(&mut self.patterns) {
                self.meter.work(1)?;
                mates[usize::from(place)] = if node == self.source { SOURCE } else { SINK };
                self.patterns.insert(mates, ways);
            }
        }
        Ok(place)
    }

    /// Uses the link between two places or leaves it out. The places in `done` then leave the frontier.
    fn decide(&mut self, a: u8, b: u8, link: &BigUint, done: &[u8]) -> Result<(), SearchError> {
        let old_bytes = std::mem::take(&mut self.bytes);
        for (mates, ways) in std::mem::take(&mut self.patterns) {
            self.meter.expand(1)?;
            match join(&mates, a, b) {
                Joined::Pattern(joined) => self.keep(joined, &ways * link, done)?,
                Joined::WholePath => self.total += &ways * link,
                Joined::Impossible => {}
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
        for &place in done {
            mates[usize::from(place)] = place;
        }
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

enum Joined {
    Pattern(Mates),
    WholePath,
    Impossible,
}

/// What comes of using the link between two places.
fn join(mates: &Mates, a: u8, b: u8) -> Joined {
    let end_a = mates[usize::from(a)];
    let end_b = mates[usize::from(b)];
    let would_fork = end_a == PASSED_THROUGH || end_b == PASSED_THROUGH;
    let would_loop = end_a == b;
    if would_fork || would_loop {
        return Joined::Impossible;
    }
    let mut joined = mates.clone();
    joined[usize::from(a)] = PASSED_THROUGH;
    joined[usize::from(b)] = PASSED_THROUGH;
    if end_a >= SOURCE && end_b >= SOURCE {
        let no_piece_is_left = (0..joined.len() as u8).all(|place| is_closed(&joined, place));
        return if no_piece_is_left { Joined::WholePath } else { Joined::Impossible };
    }
    if end_a < SOURCE {
        joined[usize::from(end_a)] = end_b;
    }
    if end_b < SOURCE {
        joined[usize::from(end_b)] = end_a;
    }
    Joined::Pattern(joined)
}

/// Whether no piece of path ends at a place.
fn is_closed(mates: &[u8], place: u8) -> bool {
    mates[usize::from(place)] == place || mates[usize::from(place)] == PASSED_THROUGH
}
