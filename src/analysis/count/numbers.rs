//! The memory that large counts take.

use num_bigint::BigUint;

pub fn heap_bytes(number: &BigUint) -> usize {
    (number.bits() / 8) as usize
}
