//! Exact costs.

use std::cmp::Ordering;
use std::f64::consts::SQRT_2;
use std::fmt;

use num_bigint::BigUint;

use crate::syntax::{DECIMAL_PLACES, written_decimal};

/// A decimal is kept as a whole number of these parts of 1.
const PARTS: i64 = 10_i64.pow(DECIMAL_PLACES as u32);

/// A root is rounded to so many parts, and then ends in digits that mark it, so that it is printed short.
const ROOT_PRECISION: i128 = 10_000;
const ROOT_MARK: i128 = 7_919;

/// A whole number and a remainder, kept apart so that ties are exact.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cost {
    pub whole: i64,
    /// Above 0, so many times √2. Below 0, so many parts of 1.
    /// They share a word, so that a cost fits two registers. Only an estimate can add the two, and that is rounded.
    rest: i64,
}

/// Which cost a puzzle asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Objective {
    Least,
    Greatest,
}

impl Objective {
    pub fn prefers(self, one: Cost, other: Cost) -> bool {
        match self {
            Self::Least => one < other,
            Self::Greatest => one > other,
        }
    }

    /// "cheaper" or "dearer".
    pub fn better(self) -> &'static str {
        if self == Self::Least { "cheaper" } else { "dearer" }
    }

    pub fn best(self) -> &'static str {
        if self == Self::Least { "cheapest" } else { "dearest" }
    }
}

impl Cost {
    pub const ZERO: Self = Self::of(0);
    pub const ONE: Self = Self::of(1);
    /// An estimate where no goal can be reached. No sum reaches it but by saturating.
    pub const INFINITE: Self = Self { whole: i64::MAX, rest: 1 - PARTS };

    pub const fn of(whole: i64) -> Self {
        Self { whole, rest: 0 }
    }

    /// `whole + diagonals × √2`.
    pub const fn with_diagonals(whole: i64, diagonals: i64) -> Self {
        Self { whole, rest: diagonals }
    }

    /// `None` if it is too large.
    pub fn from_parts(parts: i128) -> Option<Self> {
        let whole = parts.div_euclid(PARTS.into()).try_into().ok()?;
        Some(Self { whole, rest: -(parts.rem_euclid(PARTS.into()) as i64) })
    }

    /// The length of a straight line. It is exact where that is a whole number of steps or of diagonals.
    pub fn root_of(square: i64) -> Self {
        let (whole, diagonals) = (square.isqrt(), (square / 2).isqrt());
        if 2 * diagonals * diagonals == square {
            return Self::with_diagonals(0, diagonals);
        }
        if whole * whole == square {
            return Self::of(whole);
        }
        let parts = (BigUint::from(square.unsigned_abs()) * (PARTS as u128).pow(2)).sqrt();
        i128::try_from(parts)
            .ok()
            .and_then(|parts| Self::from_parts(parts - parts % ROOT_PRECISION + ROOT_MARK))
            .expect("a root is smaller than its square")
    }

    /// Diagonals are rounded down.
    pub fn parts(self) -> i128 {
        const PARTS_OF_DIAGONAL: i128 =
            (2 * (PARTS as i128).pow(2)).isqrt() / ROOT_PRECISION * ROOT_PRECISION;
        let rest = i128::from(self.rest) * if self.has_diagonals() { PARTS_OF_DIAGONAL } else { -1 };
        i128::from(self.whole) * i128::from(PARTS) + rest
    }

    pub fn has_diagonals(self) -> bool {
        self.rest > 0
    }

    #[inline]
    fn either_is_decimal(self, other: Self) -> bool {
        self.rest < 0 || other.rest < 0
    }

    #[inline]
    pub fn checked_add(self, other: Self) -> Option<Self> {
        if self.either_is_decimal(other) {
            if self.has_diagonals() || other.has_diagonals() {
                return Self::from_parts(self.parts() + other.parts());
            }
            let rest = self.rest + other.rest;
            let carry = i64::from(rest <= -PARTS);
            return Some(Self {
                whole: self.whole.checked_add(other.whole)?.checked_add(carry)?,
                rest: rest + carry * PARTS,
            });
        }
        Some(Self { whole: self.whole.checked_add(other.whole)?, rest: self.rest.checked_add(other.rest)? })
    }

    #[inline]
    pub fn saturating_add(self, other: Self) -> Self {
        let whole = self.whole.saturating_add(other.whole);
        if self.either_is_decimal(other) {
            let saturated = if self.max(other) == Self::INFINITE { Self::INFINITE } else { Self::of(whole) };
            return self.checked_add(other).unwrap_or(saturated);
        }
        Self { whole, rest: self.rest.saturating_add(other.rest) }
    }

    pub fn checked_mul(self, times: i64) -> Option<Self> {
        if self.rest < 0 {
            return Self::from_parts(self.parts().checked_mul(times.into())?);
        }
        Some(Self { whole: self.whole.checked_mul(times)?, rest: self.rest.checked_mul(times)? })
    }

    /// Of a cost without decimals.
    pub fn saturating_mul(self, times: i64) -> Self {
        Self { whole: self.whole.saturating_mul(times), rest: self.rest.saturating_mul(times) }
    }

    pub fn to_f64(self) -> f64 {
        if self == Self::INFINITE {
            return f64::INFINITY;
        }
        if self.rest < 0 {
            // Dividing would round twice, and 0.1 might not print as it is written.
            return written_decimal(self.parts()).parse().expect("it is a decimal");
        }
        self.whole as f64 + self.rest as f64 * SQRT_2
    }

    /// Of a cost that is not negative.
    pub fn rounded_down(self) -> BigUint {
        (BigUint::from(self.rest.max(0).unsigned_abs()).pow(2) * 2_u8).sqrt() + self.whole.unsigned_abs()
    }
}

/// Takes away a cost that was added.
impl std::ops::Sub for Cost {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        if self.either_is_decimal(other) {
            return Self::from_parts(self.parts() - other.parts()).unwrap_or(self);
        }
        Self { whole: self.whole - other.whole, rest: self.rest - other.rest }
    }
}

impl Ord for Cost {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        let (by_whole, by_rest) = (self.whole.cmp(&other.whole), self.rest.cmp(&other.rest));
        if by_rest == Ordering::Equal || self.rest <= 0 && other.rest <= 0 {
            return by_whole.then(by_rest.reverse());
        }
        if self.either_is_decimal(*other) {
            // A user's bound beside a cost with diagonals, which no decimal equals.
            let apart = |cost: &Self| {
                if cost.rest < 0 { -cost.rest as f64 / PARTS as f64 } else { cost.rest as f64 * SQRT_2 }
            };
            return (self.whole.saturating_sub(other.whole) as f64).total_cmp(&(apart(other) - apart(self)));
        }
        if by_whole != by_rest.reverse() {
            return by_whole.then(by_rest);
        }
        // The parts pull opposite ways, so compare their squares.
        let squared = |a: i64, b: i64| u128::from(a.abs_diff(b)).pow(2);
        if squared(self.whole, other.whole) > 2 * squared(self.rest, other.rest) { by_whole } else { by_rest }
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
        match self.rest {
            _ if *self == Self::INFINITE => out.write_str("inf"),
            0 => write!(out, "{}", self.whole),
            // A root, or a sum with one.
            ..0 if self.parts() % ROOT_PRECISION == ROOT_MARK && self.whole > 0 => {
                write!(out, "{:.3}", self.to_f64())
            }
            1.. => write!(out, "{:.3}", self.to_f64()),
            _ => out.write_str(&written_decimal(self.parts())),
        }
    }
}

impl serde::Serialize for Cost {
    fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self.rest {
            _ if *self == Self::INFINITE => out.serialize_str("inf"),
            0 => out.serialize_i64(self.whole),
            _ => out.serialize_f64(self.to_f64()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Cost;

    #[test]
    fn costs_closer_than_a_float_can_tell_are_still_ordered() {
        // 26102926097² = 2 × 18457556052² + 1.
        let (whole, diagonal) = (Cost::of(26_102_926_097), Cost::with_diagonals(0, 18_457_556_052));
        assert!(whole > diagonal);
        assert_eq!(diagonal.rounded_down(), 26_102_926_096_u64.into());
    }

    #[test]
    fn decimals_reckon_as_their_parts_do() {
        let amounts = [-1_500_000, -1, 0, 100_000, 200_000, 300_000, 999_999, 1_000_000, 2_500_000]
            .map(|millionths| millionths * 10_i128.pow(12));
        let cost = |parts| Cost::from_parts(parts).unwrap();
        for (a, b) in itertools::iproduct!(amounts, amounts) {
            assert_eq!(cost(a).cmp(&cost(b)), a.cmp(&b));
            assert_eq!(cost(a).checked_add(cost(b)), Some(cost(a + b)));
            assert_eq!(cost(a) - cost(b), cost(a - b));
        }
        let shown = amounts.map(|parts| cost(parts).to_string());
        assert_eq!(shown, ["-1.5", "-0.000001", "0", "0.1", "0.2", "0.3", "0.999999", "1", "2.5"]);
    }

    #[test]
    fn order_agrees_with_floats_where_they_are_precise() {
        let costs =
            || (0..12).flat_map(|whole| (0..12).map(move |diagonal| Cost::with_diagonals(whole, diagonal)));
        for (a, b) in costs().flat_map(|a| costs().map(move |b| (a, b))) {
            assert_eq!(Some(a.cmp(&b)), a.to_f64().partial_cmp(&b.to_f64()));
        }
    }
}
