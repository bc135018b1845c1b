//! A puzzle's variables: one slot for each element.

use std::ops::Range;

use itertools::Itertools;

use super::bounds::Bounds;
use super::datum::{Datum, NamedDatum};
use super::domain::Domain;
use super::eval::Reader;
use super::tree::{List, Node, Value};
use super::types::Type;
use crate::diagnostic::{Ceiling, Code, Diagnostic, Fault, Span};

#[derive(Clone, Debug, Default)]
pub struct Variables {
    pub declared: Vec<Variable>,
    /// These three are by slot.
    pub domains: Vec<Domain>,
    pub bounds: Vec<Bounds>,
    /// Of the first start.
    pub initial: Vec<i64>,
    /// Every combination of these is a start.
    pub choices: Vec<Choice>,
    /// Further slots, for `let`s and scratch variables.
    pub(super) lets: usize,
}

/// The values that some slots may start with together.
#[derive(Clone, Debug)]
pub struct Choice {
    pub slots: Range<usize>,
    pub alternatives: Vec<Vec<i64>>,
}

#[derive(Clone, Debug)]
pub struct Variable {
    pub name: String,
    pub slots: Range<usize>,
    /// A slot, or nested lists of them.
    pub(super) shape: Value,
    pub(super) domain_span: Span,
}

/// An element of a variable: one value, or a stack of them.
#[derive(Clone, Debug)]
pub struct Holder {
    pub indices: Vec<(Type, i64)>,
    /// A stack's has the slot of its length.
    pub length: Option<usize>,
    /// A stack's are bottom first, and include its spare room.
    pub items: Vec<usize>,
}

impl Holder {
    /// `2`, or `1, 3`.
    pub fn label(&self) -> String {
        self.indices.iter().map(|(kind, index)| kind.show(*index)).join(", ")
    }

    /// The slots of the values that it has now.
    pub fn held(&self, slots: &[i64]) -> &[usize] {
        self.length.map_or(&self.items, |length| &self.items[..self.items.len().min(slots[length] as usize)])
    }
}

impl Variable {
    pub fn datum(&self, slots: &[i64]) -> NamedDatum<'_> {
        NamedDatum { name: &self.name, datum: datum(&self.shape, slots) }
    }

    /// The slot of each single value that it has room for, with its indices.
    pub fn elements(&self) -> Vec<(usize, Vec<String>)> {
        let mut elements = vec![];
        add_elements(&self.shape, &mut vec![], &mut elements);
        elements
    }

    /// Each single value or stack in it.
    pub fn holders(&self) -> Vec<Holder> {
        let mut holders = vec![];
        add_holders(&self.shape, &mut vec![], &mut holders);
        holders
    }

    /// The domain of each of its indices.
    pub fn axes(&self) -> Vec<&Domain> {
        fn list_in(shape: &Value) -> Option<&List> {
            if let Value::List(list) = shape { Some(list) } else { None }
        }
        let lists = std::iter::successors(list_in(&self.shape), |list| list_in(list.items.first()?));
        lists.map(|list| &list.indices).collect()
    }

    pub fn has_stacks(&self) -> bool {
        has_stacks(&self.shape)
    }

    /// If it is made of stacks that all have the same.
    pub fn capacity(&self) -> Option<usize> {
        capacity(&self.shape)
    }
}

impl Variables {
    pub fn len(&self) -> usize {
        self.domains.len()
    }

    /// With the slots of `let`s and scratch variables.
    pub fn all_slots(&self) -> usize {
        self.len() + self.lets
    }

    /// Returns the new slot.
    pub(super) fn add_slot(&mut self, domain: Domain, initial: i64) -> usize {
        let bounds = match self.domains.last().zip(self.bounds.last()) {
            Some((last, &bounds)) if last.is_shared_with(&domain) => bounds,
            _ => Bounds::of(&domain),
        };
        self.bounds.push(bounds);
        self.domains.push(domain);
        self.initial.push(initial);
        self.len() - 1
    }

    /// Forgets the slots from this one on.
    pub(super) fn truncate(&mut self, slot: usize) {
        self.domains.truncate(slot);
        self.bounds.truncate(slot);
        self.initial.truncate(slot);
    }

    /// The alternatives all differ, and the first is what the slots hold already.
    pub fn add_choice(&mut self, choice: Choice, span: Span) -> Result<(), Fault> {
        if choice.alternatives.len() > 1 {
            self.choices.push(choice);
        }
        let starts =
            self.choices.iter().map(|choice| choice.alternatives.len()).fold(1, usize::saturating_mul);
        Ceiling::STARTS.check(starts, span)
    }

    /// The slots of each, with the last choice varying fastest.
    pub fn starts(&self) -> impl Iterator<Item = Vec<i64>> {
        self.choices.iter().map(|choice| &choice.alternatives).multi_cartesian_product().map(|taken| {
            let mut slots = self.initial.clone();
            for (choice, values) in self.choices.iter().zip(taken) {
                slots[choice.slots.clone()].copy_from_slice(values);
            }
            slots
        })
    }

    pub fn owner(&self, slot: usize) -> &Variable {
        &self.declared[self.declared.partition_point(|variable| variable.slots.end <= slot)]
    }

    /// Such as `jug[2]`.
    pub fn name_of(&self, slot: usize) -> String {
        let owner = self.owner(slot);
        match owner.elements().into_iter().find(|&(own, _)| own == slot) {
            Some((_, indices)) if indices.is_empty() => owner.name.clone(),
            Some((_, indices)) => format!("{}[{}]", owner.name, indices.join(", ")),
            None => format!("len({})", owner.name),
        }
    }

    #[cold]
    pub(super) fn outside_domain(&self, slot: usize, value: i64, span: Span) -> Fault {
        let domain = &self.domains[slot];
        let value = domain.kind.written(value);
        let message = format!("`{}` would be {value}, outside its domain {domain}", self.name_of(slot));
        Diagnostic::new(Code::OutsideDomain, message)
            .at(span, format!("this makes it {value}"))
            .also(self.owner(slot).domain_span, "its domain")
            .help("widen the domain, or guard the move so that this cannot happen")
            .into()
    }

    pub fn data(&self, slots: &[i64]) -> Vec<NamedDatum<'_>> {
        self.declared.iter().map(|variable| variable.datum(slots)).collect()
    }
}

fn has_stacks(shape: &Value) -> bool {
    match shape {
        Value::List(list) => list.items.first().is_some_and(has_stacks),
        _ => shape.as_stack().is_some(),
    }
}

fn capacity(shape: &Value) -> Option<usize> {
    match shape {
        Value::List(list) => list.items.iter().map(capacity).all_equal_value().ok()?,
        _ => Some(shape.as_stack()?.room.items.len()),
    }
}

fn datum<'a>(shape: &'a Value, slots: &[i64]) -> Datum<'a> {
    match shape {
        Value::List(list) => {
            Datum::Array(&list.indices, list.items.iter().map(|item| datum(item, slots)).collect())
        }
        Value::Varying(stack) => {
            let length = Reader::of(slots).value(&stack.length).unwrap_or(0);
            Datum::Stack(
                stack.room.items.iter().take(length as usize).map(|item| datum(item, slots)).collect(),
            )
        }
        Value::Scalar(kind, Node::Slot(slot)) => Datum::Single(kind, slots[*slot]),
        _ => unreachable!("a variable is a slot, or lists of them"),
    }
}

fn add_elements(shape: &Value, indices: &mut Vec<String>, into: &mut Vec<(usize, Vec<String>)>) {
    if let Value::Scalar(_, Node::Slot(slot)) = shape {
        into.push((*slot, indices.clone()));
    }
    let Some(list) = shape.room() else { return };
    for (index, item) in list.indices.values().zip(&list.items) {
        indices.push(list.indices.kind.show(index));
        add_elements(item, indices, into);
        indices.pop();
    }
}

fn add_holders(shape: &Value, indices: &mut Vec<(Type, i64)>, into: &mut Vec<Holder>) {
    let Value::List(list) = shape else {
        let mut slots = shape.leaves().into_iter().filter_map(Node::only_slot);
        let length = shape.as_stack().and_then(|_| slots.next());
        return into.push(Holder { indices: indices.clone(), length, items: slots.collect() });
    };
    for (index, item) in list.indices.values().zip(&list.items) {
        indices.push((list.indices.kind.clone(), index));
        add_holders(item, indices, into);
        indices.pop();
    }
}
