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

/// What keeps an expression from being a table: a slot worth trying value by value, if there is one.
pub type Obstacle = Option<usize>;

pub struct Filter {
    /// The condition fails, without a fault, wherever this does.
    pub allowed: Allowed,
    /// Absent if the condition says no more than that.
    pub rest: Option<Obstacle>,
}

impl Custom {
    /// The values of a slot whose domain is small.
    pub(super) fn small_domain(&self, slot: usize) -> Option<std::ops::RangeInclusive<i64>> {
        self.variables
            .declared
            .domains
            .get(slot)
            .filter(|domain| domain.high.abs_diff(domain.low) < SMALL_DOMAIN)
            .map(|domain| domain.low..=domain.high)
    }

    /// For an expression of one small slot: the slot, and the result for each value unless it faults.
    pub(super) fn tabulate(&self, node: &Node) -> Option<(usize, Vec<Option<i64>>)> {
        let slot = slots_read(node).into_iter().unique().exactly_one().ok()?;
        Some((
            slot,
            self.small_domain(slot)?
                .map(|value| node.substituted(&|_| Some(Node::Const(value))).constant())
                .collect(),
        ))
    }

    /// The slot that settles the most: one that picks an element, or else the one read most often.
    pub(super) fn obstacle<'n>(&self, nodes: impl IntoIterator<Item = &'n Node> + Clone) -> Obstacle {
        let mut in_indices = vec![];
        for node in nodes.clone() {
            node.reaches(&mut |node| {
                if let Node::Lookup(lookup) = node {
                    in_indices.extend(lookup.indices.iter().flat_map(|(index, _)| slots_read(index)));
                }
                false
            });
        }
        let candidates =
            if in_indices.is_empty() { nodes.into_iter().flat_map(slots_read).collect() } else { in_indices };
        candidates
            .into_iter()
            .filter(|&slot| self.small_domain(slot).is_some())
            .counts()
            .into_iter()
            .max_by_key(|&(slot, reads)| (reads, slot))
            .map(|(slot, _)| slot)
    }

    pub(super) fn filter(&self, condition: &Node) -> Filter {
        let (mut allowed, mut rest) = (Allowed::new(), vec![]);
        let parts = condition.conjuncts().iter().flat_map(|part| self.split_zero_sum(part)).collect_vec();
        // A test that might fault must run, so none after it may rule the state out first.
        let mut is_safe = true;
        for part in &parts {
            let table = self.tabulate(part).filter(|_| is_safe).filter(|(slot, results)| {
                let is_ruled_out = |at: usize| allowed.get(slot).is_some_and(|values| !values[at]);
                results.iter().enumerate().all(|(at, result)| result.is_some() || is_ruled_out(at))
            });
            match table {
                Some((slot, results)) => {
                    let values = allowed.entry(slot).or_insert_with(|| vec![true; results.len()]);
                    values.iter_mut().zip(results).for_each(|(value, result)| *value &= result == Some(1));
                }
                None => {
                    is_safe = is_safe && self.ranges().cannot_fault(part);
                    rest.push(part);
                }
            }
        }
        Filter { allowed, rest: (!rest.is_empty()).then(|| self.obstacle(rest)) }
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

pub fn slots_read(node: &Node) -> Vec<usize> {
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
