//! What a goal asks of each slot on its own, for words and pictures.

use std::collections::BTreeMap;

use crate::expr::{Node, Reader, Variables};
use crate::syntax::ast::Comparison;

/// In nodes evaluated. Every run words its goal, so this must not be felt.
const MOST_WORK: usize = 200_000;

#[derive(Default)]
pub struct Wanted<'n> {
    /// By slot, the values that it may end with.
    pub values: BTreeMap<usize, Vec<i64>>,
    /// The conditions that say more than that.
    pub rest: Vec<&'n Node>,
}

impl<'n> Wanted<'n> {
    pub fn by(conditions: &'n [Node], variables: &Variables) -> Self {
        let mut wanted = Self::default();
        let mut slots = variables.initial.clone();
        let mut work = 0_usize;
        for condition in conditions {
            let Some(slot) = condition.only_slot() else {
                wanted.rest.push(condition);
                continue;
            };
            let domain = &variables.domains[slot];
            let candidates = match (wanted.values.remove(&slot), slot_against_constant(condition)) {
                (Some(known), _) => known,
                (None, Some((_, Comparison::Equal, value))) => {
                    vec![value].into_iter().filter(|&value| domain.contains(value)).collect()
                }
                _ => {
                    work = work.saturating_add(domain.len().saturating_mul(condition.size()));
                    if work > MOST_WORK {
                        wanted.rest.push(condition);
                        continue;
                    }
                    domain.values().collect()
                }
            };
            let holds = |&value: &i64| {
                slots[slot] = value;
                Reader::of(&slots).holds(condition).unwrap_or(false)
            };
            wanted.values.insert(slot, candidates.into_iter().filter(holds).collect());
        }
        wanted
    }

    /// The one value that a slot may end with.
    pub fn only(&self, slot: usize) -> Option<i64> {
        match self.values.get(&slot)?[..] {
            [value] => Some(value),
            _ => None,
        }
    }
}

/// `x <= 3`.
pub fn slot_against_constant(condition: &Node) -> Option<(usize, Comparison, i64)> {
    let Node::Compare(comparison, sides, _) = condition else { return None };
    match **sides {
        [Node::Slot(slot), Node::Const(value)] => Some((slot, *comparison, value)),
        _ => None,
    }
}
