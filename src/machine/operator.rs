//! The machine's operations on two numbers.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    /// Without sign, and by 1 in place of 0.
    Divide,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
    ShiftRightSigned,
    Equal,
    NotEqual,
    Less,
    AtMost,
    AtMostUnsigned,
    AddOverflows,
    SubtractOverflows,
    MultiplyOverflows,
}

impl Operator {
    /// Arithmetic wraps, and a test gives 0 or 1.
    #[inline(always)]
    pub fn apply(self, left: i64, right: i64) -> i64 {
        match self {
            Self::Add => left.wrapping_add(right),
            Self::Subtract => left.wrapping_sub(right),
            Self::Multiply => left.wrapping_mul(right),
            Self::Divide => (left as u64 / (right as u64).max(1)) as i64,
            Self::And => left & right,
            Self::Or => left | right,
            Self::Xor => left ^ right,
            Self::ShiftLeft => left.wrapping_shl(right as u32),
            Self::ShiftRight => (left as u64).wrapping_shr(right as u32) as i64,
            Self::ShiftRightSigned => left.wrapping_shr(right as u32),
            Self::Equal => (left == right).into(),
            Self::NotEqual => (left != right).into(),
            Self::Less => (left < right).into(),
            Self::AtMost => (left <= right).into(),
            Self::AtMostUnsigned => (left as u64 <= right as u64).into(),
            Self::AddOverflows => left.checked_add(right).is_none().into(),
            Self::SubtractOverflows => left.checked_sub(right).is_none().into(),
            Self::MultiplyOverflows => left.checked_mul(right).is_none().into(),
        }
    }
}
