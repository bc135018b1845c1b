//! The range of values that an expression can take, which also proves that it cannot fault.

use itertools::iproduct;

use super::domain::Domain;
use super::primitive::Primitive;
use super::tree::{Call, ChainLink, List, Lookup, Node, Operation, Tally, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub low: i64,
    pub high: i64,
}

impl Bounds {
    pub const CONDITION: Self = Self { low: 0, high: 1 };

    pub const ANY: Self = Self { low: i64::MIN, high: i64::MAX };

    pub fn of(domain: &Domain) -> Self {
        let (low, high) = domain.extremes();
        Self { low, high }
    }

    /// Just 0 if there are no values.
    pub fn around(values: impl IntoIterator<Item = i64>) -> Self {
        Self::spanning(values.into_iter().map(Some)).unwrap_or(Self { low: 0, high: 0 })
    }

    fn spanning(values: impl IntoIterator<Item = Option<i64>>) -> Option<Self> {
        Self::hull(values.into_iter().map(|value| value.map(|value| Self { low: value, high: value })))
    }

    /// `None` if any part is, or there are none.
    pub(super) fn hull(parts: impl IntoIterator<Item = Option<Self>>) -> Option<Self> {
        let mut parts = parts.into_iter();
        let mut hull = parts.next()??;
        for part in parts {
            let part = part?;
            hull = Self { low: hull.low.min(part.low), high: hull.high.max(part.high) };
        }
        Some(hull)
    }

    fn after(self, step: &ChainLink, operand: Self) -> Option<Self> {
        match step.operation {
            Operation::Divide | Operation::Remainder if operand.contains(0) => None,
            Operation::Raise if operand.low < 1 => None,
            Operation::Remainder => Self::spanning([Some(operand.low), Some(operand.high), Some(0)]),
            Operation::AddPoint
            | Operation::SubtractPoint
            | Operation::PointTimesNumber
            | Operation::NumberTimesPoint => None,
            // What is left only rises or only falls along each operand, so its extremes lie at corners.
            monotone => {
                let corners = iproduct!([self.low, self.high], [operand.low, operand.high]);
                Self::spanning(corners.map(|(a, b)| monotone.apply(a, b, step.span).ok()))
            }
        }
    }

    /// `None` if that might overflow.
    pub fn plus(self, other: Self) -> Option<Self> {
        Some(Self { low: self.low.checked_add(other.low)?, high: self.high.checked_add(other.high)? })
    }

    pub fn contains(self, value: i64) -> bool {
        self.low <= value && value <= self.high
    }
}

/// The bounds of the things that an expression reads.
pub struct Ranges<'a> {
    pub slots: &'a [Bounds],
    pub tally: &'a dyn Fn(&Tally) -> Option<Bounds>,
}

impl Ranges<'_> {
    pub fn cannot_fault(&self, node: &Node) -> bool {
        self.of(node).is_some()
    }

    /// `None` if the expression might fault.
    pub fn of(&self, node: &Node) -> Option<Bounds> {
        match node {
            Node::Const(value) => Bounds::spanning([Some(*value)]),
            Node::Slot(slot) => self.slots.get(*slot).copied(),
            Node::Tally(tally) => (self.tally)(tally),
            Node::Fault(_) => None,
            Node::Not(_) | Node::OnGrid(_) | Node::All(_) | Node::Any(_) | Node::Compare(..) => {
                let mut safe = true;
                node.for_each_operand(|operand| safe = safe && self.cannot_fault(operand));
                safe.then_some(Bounds::CONDITION)
            }
            Node::Call(call) => self.of_call(call),
            Node::Arithmetic(first, steps) => {
                let mut value = self.of(first)?;
                for step in steps {
                    value = value.after(step, self.of(&step.operand)?)?;
                }
                Some(value)
            }
            Node::Extreme(extreme) => {
                let may_be_empty =
                    extreme.candidates.iter().all(|(condition, _)| condition.constant().is_none());
                if may_be_empty {
                    return None;
                }
                Bounds::hull(extreme.candidates.iter().map(|branch| self.of_branch(branch)))
            }
            Node::If(branches, otherwise) => {
                Bounds::hull(branches.iter().map(|branch| self.of_branch(branch)).chain([self.of(otherwise)]))
            }
            Node::Lookup(lookup) => self.of_lookup(lookup),
        }
    }

    fn of_call(&self, call: &Call) -> Option<Bounds> {
        let Bounds { low, high } = self.of(&call.first)?;
        match call.function {
            Primitive::Abs => Bounds::spanning([low.checked_abs(), high.checked_abs(), Some(0)]),
            Primitive::Sqrt => Bounds::spanning([low.checked_isqrt(), high.checked_isqrt()]),
            Primitive::Row | Primitive::Column => {
                Some(Bounds { low: i32::MIN.into(), high: i32::MAX.into() })
            }
            Primitive::Distance if call.second.iter().all(|second| self.cannot_fault(second)) => {
                Some(Bounds { low: 0, high: 2 * i64::from(u32::MAX) })
            }
            Primitive::Gcd => {
                let other = self.of(call.second.as_ref()?)?;
                Bounds::spanning([low, high, other.low, other.high, 0].map(i64::checked_abs))
            }
            Primitive::Length => Some(Bounds { low: 0, high: u32::MAX.into() }),
            Primitive::Among(_) => Some(Bounds::CONDITION),
            _ => None,
        }
    }

    fn of_branch(&self, (condition, value): &(Node, Node)) -> Option<Bounds> {
        if self.cannot_fault(condition) { self.of(value) } else { None }
    }

    fn of_lookup(&self, lookup: &Lookup) -> Option<Bounds> {
        const LARGEST_LIST: usize = 1_000;
        if lookup.list.size > LARGEST_LIST {
            return None;
        }
        let indices: Vec<Bounds> =
            lookup.indices.iter().map(|(index, _)| self.of(index)).collect::<Option<_>>()?;
        self.of_elements(&lookup.list, &indices)
    }

    fn of_elements(&self, list: &List, indices: &[Bounds]) -> Option<Bounds> {
        let (index, rest) = indices.split_first()?;
        if !list.indices.spans(index.low, index.high) {
            return None;
        }
        Bounds::hull(list.items.iter().map(|item| match item {
            Value::List(inner) => self.of_elements(inner, rest),
            Value::Scalar(_, node) => self.of(node),
            _ => None,
        }))
    }
}
