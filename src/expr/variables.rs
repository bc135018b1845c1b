//! A puzzle's variables: one slot for each element.

use itertools::Itertools;

use super::bounds::Bounds;
use super::datum::{Datum, NamedDatum};
use super::tree::{Node, Value};
use super::types::Type;
use crate::diagnostic::{Code, Diagnostic, Fault, Span};

#[derive(Clone, Debug, Default)]
pub struct Variables {
    pub(super) declared: Vec<Variable>,
    pub domains: Vec<Bounds>,
    pub initial: Vec<i64>,
    /// Further slots, for `let`.
    pub(super) lets: usize,
}

#[derive(Clone, Debug)]
pub(super) struct Variable {
    pub name: String,
    pub first_slot: usize,
    /// A slot, or nested lists of them.
    pub shape: Value,
    pub domain_span: Span,
}

impl Variables {
    pub fn len(&self) -> usize {
        self.domains.len()
    }

    #[inline]
    pub(super) fn check(&self, slot: usize, value: i64, span: Span) -> Result<(), Fault> {
        if self.domains[slot].contains(value) { Ok(()) } else { Err(self.outside_domain(slot, value, span)) }
    }

    #[cold]
    fn outside_domain(&self, slot: usize, value: i64, span: Span) -> Fault {
        let variable =
            &self.declared[self.declared.partition_point(|variable| variable.first_slot <= slot) - 1];
        let indices = indices_of(&variable.shape, slot).unwrap_or_default();
        let name = if indices.is_empty() {
            variable.name.clone()
        } else {
            format!("{}[{}]", variable.name, indices.iter().rev().join(", "))
        };
        let Bounds { low, high } = self.domains[slot];
        Diagnostic::new(
            Code::OutsideDomain,
            format!("`{name}` would be {value}, outside its domain {low}..{high}"),
        )
        .at(span, format!("this makes it {value}"))
        .also(variable.domain_span, "its domain")
        .help("widen the domain, or guard the move so that this cannot happen")
        .into()
    }

    pub fn data(&self, slots: &[i64]) -> Vec<NamedDatum<'_>> {
        self.declared
            .iter()
            .map(|variable| NamedDatum { name: &variable.name, datum: datum(&variable.shape, slots) })
            .collect()
    }
}

/// Innermost first.
fn indices_of(shape: &Value, slot: usize) -> Option<Vec<String>> {
    match shape {
        Value::List(list) => list.items.iter().zip(list.indices.values.clone()).find_map(|(item, index)| {
            let mut indices = indices_of(item, slot)?;
            indices.push(list.indices.kind.show(index));
            Some(indices)
        }),
        Value::Scalar(_, Node::Slot(own)) if *own == slot => Some(vec![]),
        _ => None,
    }
}

fn datum<'a>(shape: &'a Value, slots: &[i64]) -> Datum<'a> {
    match shape {
        Value::List(list) => Datum::Array(list.items.iter().map(|item| datum(item, slots)).collect()),
        Value::Scalar(kind, Node::Slot(slot)) => match kind {
            Type::Number => Datum::Number(slots[*slot]),
            Type::Condition => Datum::Condition(slots[*slot] != 0),
            Type::Enum(declared) => Datum::EnumValue(&declared.values[slots[*slot] as usize]),
        },
        _ => unreachable!("a variable is a slot, or lists of them"),
    }
}
