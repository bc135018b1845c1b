//! Counts the paths from one node of a network to its sink, by whichever method suits it.

use num_bigint::BigUint;

use super::network::Network;
use super::{frontier, memoised};
use crate::search::{Meter, SearchError};

pub fn count(mut network: Network, source: usize, meter: &Meter) -> Result<BigUint, SearchError> {
    network.shorten(source, meter)?;
    let (core, source) = network.core(source);
    frontier::count(&core, source, meter).unwrap_or_else(|| memoised::count(&core, source, meter))
}
