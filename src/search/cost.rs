//! Exact costs.

use std::cmp::Ordering;
use std::fmt;

use num_bigint::BigUint;

/// `whole + diagonal × √2`, kept as the pair so that ties are exact.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cost {
    pub whole: i64,
    pub diagonal: i64,
}

impl Cost {
    pub const ZERO: Self = Self::of(0);
    pub const ONE: Self = Self::of(1);

    pub const fn of(whole: i64) -> Self {
        Self { whole, diagonal: 0 }
    }

    #[inline]
    pub fn checked_add(self, other: Self) -> Option<Self> {
        Some(Self {
            whole: self.whole.checked_add(other.whole)?,
            diagonal: self.diagonal.checked_add(other.diagonal)?,
        })
    }

    #[inline]
    pub fn saturating_add(self, other: Self) -> Self {
        Self {
            whole: self.whole.saturating_add(other.whole),
            diagonal: self.diagonal.saturating_add(other.diagonal),
        }
    }

    pub fn saturating_mul(self, times: i64) -> Self {
        Self { whole: self.whole.saturating_mul(times), diagonal: self.diagonal.saturating_mul(times) }
    }

    pub fn to_f64(self) -> f64 {
        self.whole as f64 + self.diagonal as f64 * std::f64::consts::SQRT_2
    }

    /// Of a cost that is not negative.
    pub fn rounded_down(self) -> BigUint {
        (BigUint::from(self.diagonal.unsigned_abs()).pow(2) * 2_u8).sqrt() + self.whole.unsigned_abs()
    }
}

impl std::ops::Sub for Cost {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { whole: self.whole - other.whole, diagonal: self.diagonal - other.diagonal }
    }
}

impl Ord for Cost {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        let (by_whole, by_diagonal) = (self.whole.cmp(&other.whole), self.diagonal.cmp(&other.diagonal));
        if by_diagonal == Ordering::Equal || by_whole != by_diagonal.reverse() {
            return by_whole.then(by_diagonal);
        }
        // The parts pull opposite ways, so compare their squares.
        let squared = |a: i64, b: i64| u128::from(a.abs_diff(b)).pow(2);
        if squared(self.whole, other.whole) > 2 * squared(self.diagonal, other.diagonal) {
            by_whole
        } else {
            by_diagonal
        }
    }
}

impl PartialOrd for Cost {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if self.diagonal == 0 { write!(out, "{}", self.whole) } else { write!(out, "{:.3}", self.to_f64()) }
    }
}

impl serde::Serialize for Cost {
    fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        if self.diagonal == 0 { out.serialize_i64(self.whole) } else { out.serialize_f64(self.to_f64()) }
    }
}

#[cfg(test)]
mod tests {
    use super::Cost;

    #[test]
    fn costs_closer_than_a_float_can_tell_are_still_ordered() {
        // 26102926097² = 2 × 18457556052² + 1.
        let (whole, diagonal) = (Cost::of(26_102_926_097), Cost { whole: 0, diagonal: 18_457_556_052 });
        assert!(whole > diagonal);
        assert_eq!(diagonal.rounded_down(), 26_102_926_096_u64.into());
    }

    #[test]
    fn order_agrees_with_floats_where_they_are_precise() {
        let costs = || (0..12).flat_map(|whole| (0..12).map(move |diagonal| Cost { whole, diagonal }));
        for (a, b) in costs().flat_map(|a| costs().map(move |b| (a, b))) {
            assert_eq!(Some(a.cmp(&b)), a.to_f64().partial_cmp(&b.to_f64()));
        }
    }
}
