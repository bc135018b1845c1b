//! Where a search keeps its states.

mod index;
mod states;
mod table;
mod visited;

pub use index::NodeIndex;
pub use states::{NodeId, States, Tree, copy_state, same_state};
pub use visited::VisitedSet;

/// Only ever chooses a bucket: states that share one are still compared whole.
#[inline]
pub fn hash(state: &[u64]) -> u64 {
    const GOLDEN_RATIO: u128 = 0x9e37_79b9_7f4a_7c15;
    state.iter().fold(0x243f_6a88_85a3_08d3, |hash, word| {
        let product = u128::from(hash ^ word) * GOLDEN_RATIO;
        product as u64 ^ (product >> 64) as u64
    })
}

/// Whether an array with a place for every state is now worth having: one that is mostly empty
/// would cost more to page in than hashing does.
fn is_worth_an_array(bytes: u64, states: usize, meter: &super::Meter) -> bool {
    const BYTES_PER_STATE: u64 = 256;
    bytes <= (states as u64 + 16) * BYTES_PER_STATE && bytes <= meter.spare_bytes() / 4
}

/// The places of the ones, lowest first.
#[inline(always)]
pub fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}
