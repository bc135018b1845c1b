//! A number while a program is being written: where it will be, and what is already known of it.

use itertools::{Itertools, iproduct};

use super::Operator;
use super::program::Register;

#[derive(Clone, Copy, Debug)]
pub struct Word {
    pub(super) register: Register,
    pub low: i64,
    pub high: i64,
}

pub(super) const ANY: (i64, i64) = (i64::MIN, i64::MAX);

impl Word {
    pub fn constant(self) -> Option<i64> {
        (self.low == self.high).then_some(self.low)
    }

    /// The same, once it is known to be no further out. Where it cannot be, the code is never reached.
    pub fn between(self, low: i64, high: i64) -> Self {
        Self { low: self.low.clamp(low, high), high: self.high.clamp(low, high), ..self }
    }

    /// The least and the greatest sum, difference or product, were there no overflow.
    pub(super) fn exact_bounds(self, operator: Operator, other: Self) -> (i128, i128) {
        let corners = iproduct!([self.low, self.high], [other.low, other.high]);
        let results = corners.map(|(left, right)| match operator {
            Operator::Add => i128::from(left) + i128::from(right),
            Operator::Subtract => i128::from(left) - i128::from(right),
            _ => i128::from(left) * i128::from(right),
        });
        results.minmax().into_option().unwrap_or_default()
    }

    /// The least and the greatest result.
    pub(super) fn bounds_after(self, operator: Operator, other: Self) -> (i64, i64) {
        use Operator::*;
        if let (Some(left), Some(right)) = (self.constant(), other.constant()) {
            return (operator.apply(left, right), operator.apply(left, right));
        }
        let test = |always: bool, never: bool| (always.into(), (!never).into());
        let are_apart = self.high < other.low || other.high < self.low;
        let shift = other.constant().filter(|shift| (0..64).contains(shift));
        match (operator, shift) {
            (Add | Subtract | Multiply, _) => {
                let (low, high) = self.exact_bounds(operator, other);
                low.try_into().ok().zip(high.try_into().ok()).unwrap_or(ANY)
            }
            (Divide, _) if self.low >= 0 && other.low > 0 => (self.low / other.high, self.high / other.low),
            (And, _) if self.low >= 0 && other.low >= 0 => (0, self.high.min(other.high)),
            (And, _) if other.low >= 0 => (0, other.high),
            (Or, _) if self.low >= 0 && other.low >= 0 => (0, all_ones_to(self.high.max(other.high))),
            (ShiftRightSigned, Some(shift)) => (self.low >> shift, self.high >> shift),
            (Divide | And | Or | Xor | ShiftLeft | ShiftRight | ShiftRightSigned, _) => ANY,
            (Equal, _) => test(false, are_apart),
            (NotEqual, _) => test(are_apart, false),
            (Less, _) => test(self.high < other.low, self.low >= other.high),
            (AtMost, _) => test(self.high <= other.low, self.low > other.high),
            (AtMostUnsigned | AddOverflows | SubtractOverflows | MultiplyOverflows, _) => (0, 1),
        }
    }

    /// Whether the operation leaves it as it is.
    pub(super) fn is_kept_by(self, operator: Operator, other: Self) -> bool {
        use Operator::*;
        match (operator, other.constant()) {
            (Add | Subtract | Or | Xor | ShiftLeft | ShiftRight, Some(0)) | (Multiply | Divide, Some(1)) => {
                true
            }
            (And, Some(mask)) => self.low >= 0 && all_ones_to(self.high) & !mask == 0,
            (Equal, Some(1)) | (NotEqual, Some(0)) => self.low >= 0 && self.high <= 1,
            _ => false,
        }
    }
}

fn all_ones_to(most: i64) -> i64 {
    u64::MAX.unbounded_shr(most.leading_zeros()) as i64
}
