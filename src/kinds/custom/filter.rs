//! The part of a condition that limits each variable on its own.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::Custom;
use crate::expr::{Node, Operation};
use crate::syntax::ast::Comparison;

/// The most values that a variable may have and still be looked up in a table.
pub const SMALL_DOMAIN: u64 = 256;

/// For some slots, whether each value of the domain is allowed, lowest first.
pub type Allowed = BTreeMap<usize, Vec<bool>>;

/// Why an expression cannot be looked up in a table.
pub enum NoTable {
    /// It might be, once this slot is tried value by value.
    SplitOn(usize),
    Hopeless,
}

pub struct Filter {
    /// The condition fails, without a fault, wherever this does.
    pub allowed: Allowed,
    /// The parts of the condition that say more than that.
    pub rest: Vec<Node>,
}

/// An expression of one small slot, worked out for each of its values.
pub struct Tabulated {
    pub slot: usize,
    /// `None` where it faults.
    pub results: Vec<Option<i64>>,
}

impl Tabulated {
    fn can_fault_within(&self, allowed: &Allowed) -> bool {
        self.results.iter().positions(Option::is_none).any(|place| allows(allowed, self.slot, place))
    }
}

impl Custom {
    /// The values of a slot whose domain is small.
    pub(super) fn small_domain(&self, slot: usize) -> Option<std::ops::RangeInclusive<i64>> {
        let domain = self.variables.declared.domains.get(slot)?;
        (domain.high.abs_diff(domain.low) < SMALL_DOMAIN).then_some(domain.low..=domain.high)
    }

    /// `None` unless the expression reads one slot, and that slot is small.
    pub(super) fn tabulate(&self, node: &Node) -> Option<Tabulated> {
        let Ok(slot) = slots_read(node).into_iter().all_equal_value() else { return None };
        let domain = self.small_domain(slot)?;
        let mut results = vec![];
        for value in domain {
            results.push(node.substituted(&|_| Some(Node::Const(value))).constant());
        }
        Some(Tabulated { slot, results })
    }

    /// Picks the slot that settles the most: one that picks an element, or else the one read most often.
    pub(super) fn best_split(&self, nodes: &[Node]) -> NoTable {
        let mut in_indices = vec![];
        for node in nodes {
            node.reaches(&mut |node| {
                if let Node::Lookup(lookup) = node {
                    in_indices.extend(lookup.indices.iter().flat_map(|(index, _)| slots_read(index)));
                }
                false
            });
        }
        let candidates =
            if in_indices.is_empty() { nodes.iter().flat_map(slots_read).collect() } else { in_indices };
        let reads = candidates.into_iter().filter(|&slot| self.small_domain(slot).is_some()).counts();
        match reads.into_iter().max_by_key(|&(slot, reads)| (reads, slot)) {
            Some((slot, _)) => NoTable::SplitOn(slot),
            None => NoTable::Hopeless,
        }
    }

    pub(super) fn filter(&self, condition: &Node) -> Filter {
        let mut allowed = Allowed::new();
        let mut rest = vec![];
        // A test that might fault must run, so none after it may rule the state out first.
        let mut is_safe = true;
        for part in condition.conjuncts().iter().flat_map(|part| self.split_zero_sum(part)) {
            if is_safe
                && let Some(table) = self.tabulate(&part)
                && !table.can_fault_within(&allowed)
            {
                let values = allowed.entry(table.slot).or_insert_with(|| vec![true; table.results.len()]);
                for (is_allowed, result) in values.iter_mut().zip(table.results) {
                    *is_allowed &= result == Some(1);
                }
            } else {
                is_safe = is_safe && self.ranges().cannot_fault(&part);
                rest.push(part);
            }
        }
        Filter { allowed, rest }
    }

    /// `count(...) == 0` says that each of its terms is 0.
    fn split_zero_sum(&self, condition: &Node) -> Vec<Node> {
        if let Node::Compare(Comparison::Equal | Comparison::AtMost, sides, _) = condition
            && let [sum @ Node::Arithmetic(first, steps), Node::Const(0)] = &**sides
            && steps.iter().all(|step| step.operation == Operation::Add)
            && self.ranges().cannot_fault(sum)
        {
            let terms = std::iter::once(&**first).chain(steps.iter().map(|step| &step.operand));
            if terms.clone().all(|term| self.ranges().of(term).is_some_and(|bounds| bounds.low >= 0)) {
                let is_zero = |term: &Node| match term {
                    Node::Any(_) => term.clone().negated().conjuncts().to_vec(),
                    _ => vec![Node::compare(Comparison::Equal, term.clone(), Node::Const(0))],
                };
                return terms.flat_map(is_zero).collect();
            }
        }
        vec![condition.clone()]
    }
}

/// Whether a slot may have the value at this place in its domain.
pub fn allows(allowed: &Allowed, slot: usize, place: usize) -> bool {
    allowed.get(&slot).is_none_or(|values| values.get(place) == Some(&true))
}

fn slots_read(node: &Node) -> Vec<usize> {
    let mut slots = vec![];
    node.reaches(&mut |node| {
        if let Node::Slot(slot) = node {
            slots.push(*slot);
        }
        false
    });
    slots
}

/// The place of the one value that is allowed, if there is just one.
pub fn only_value(values: &[bool]) -> Option<usize> {
    values.iter().positions(|&is_allowed| is_allowed).exactly_one().ok()
}
