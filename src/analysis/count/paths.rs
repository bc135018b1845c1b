//! Counts the paths from one node of a network to its sink, by whichever method suits it.

use num_bigint::BigUint;

use super::network::Network;
use super::{frontier, memoised};
use crate::search::{Meter, SearchError};

pub fn count(mut network: Network, source: usize, meter: &Meter) -> Result<BigUint, SearchError> {
    network.shorten(source, meter)?;
    let source = network.compact(source, meter)?;
    let paths = match frontier::count(&network, source, meter)? {
        Some(paths) => paths,
        None => memoised::count(&network, source, meter)?,
    };
    network.release(meter);
    Ok(paths)
}
