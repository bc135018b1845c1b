//! The range of values that an expression can take, which also proves that it cannot fault.

use super::node::{Lookup, Node, Operation, Tally};
use super::value::{List, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub low: i64,
    pub high: i64,
}

impl Bounds {
    pub const CONDITION: Self = Self { low: 0, high: 1 };

    fn spanning(values: impl IntoIterator<Item = Option<i64>>) -> Option<Self> {
        Self::hull(values.into_iter().map(|value| value.map(|value| Self { low: value, high: value })))
    }

    fn hull(parts: impl IntoIterator<Item = Option<Self>>) -> Option<Self> {
        parts.into_iter().reduce(|a, b| Some(Self { low: a?.low.min(b?.low), high: a?.high.max(b?.high) }))?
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
            Node::Not(_) | Node::All(_) | Node::Any(_) | Node::Compare(..) => {
                let mut safe = true;
                node.for_each_operand(&mut |operand| safe = safe && self.cannot_fault(operand));
                safe.then_some(Bounds::CONDITION)
            }
            Node::Abs(inner, _) => {
                let inner = self.of(inner)?;
                Bounds::spanning([inner.low.checked_abs(), inner.high.checked_abs(), Some(0)])
            }
            Node::Arithmetic(first, steps) => steps.iter().try_fold(self.of(first)?, |value, step| {
                let operand = self.of(&step.operand)?;
                let corners = [
                    (value.low, operand.low),
                    (value.low, operand.high),
                    (value.high, operand.low),
                    (value.high, operand.high),
                ];
                match step.operation {
                    Operation::Divide | Operation::Remainder if operand.contains(0) => None,
                    Operation::Raise if operand.low < 1 => None,
                    Operation::Remainder => {
                        Bounds::spanning([Some(operand.low), Some(operand.high), Some(0)])
                    }
                    monotone => Bounds::spanning(corners.map(|(a, b)| monotone.apply(a, b, step.span).ok())),
                }
            }),
            Node::Extreme(extreme) => {
                extreme.candidates.iter().find(|(condition, _)| condition.constant().is_some())?;
                Bounds::hull(
                    extreme
                        .candidates
                        .iter()
                        .map(|(condition, value)| self.of(condition).and(self.of(value))),
                )
            }
            Node::If(branches, otherwise) => Bounds::hull(
                branches
                    .iter()
                    .map(|(condition, value)| self.of(condition).and(self.of(value)))
                    .chain([self.of(otherwise)]),
            ),
            Node::Lookup(lookup) => self.of_lookup(lookup),
        }
    }

    fn of_lookup(&self, lookup: &Lookup) -> Option<Bounds> {
        const LARGEST_LIST: usize = 1_000;
        let indices: Vec<Bounds> =
            lookup.indices.iter().map(|(index, _)| self.of(index)).collect::<Option<_>>()?;
        (lookup.list.size <= LARGEST_LIST).then(|| self.of_elements(&lookup.list, &indices))?
    }

    fn of_elements(&self, list: &List, indices: &[Bounds]) -> Option<Bounds> {
        let (index, rest) = indices.split_first()?;
        let fits = list.indices.values.contains(&index.low) && list.indices.values.contains(&index.high);
        Bounds::hull(list.items.iter().filter(|_| fits).map(|item| match item {
            Value::List(inner) => self.of_elements(inner, rest),
            Value::Scalar(_, node) => self.of(node),
            _ => None,
        }))
    }
}
