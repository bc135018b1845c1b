//! A value that moves look for in an array, as they do for the gap among tiles where no variable holds its place.

use std::ops::Range;

use itertools::Itertools;

use super::symbolic::Known;
use crate::expr::{Effect, Node};
use crate::kinds::rules::Rules;
use crate::kinds::task::Task;
use crate::syntax::ast::Comparison;

/// That just one of these slots holds this value.
#[derive(Clone)]
pub struct Sought {
    pub slots: Range<usize>,
    value: i64,
}

impl Sought {
    /// Of those that are so in the first start, the one that the moves ask about most.
    pub fn in_moves_of(task: &Task) -> Option<Self> {
        let declared = &task.variables.declared;
        let mut questions = vec![];
        for step in &task.moves {
            for node in
                Effect::all_in(&step.effects).into_iter().flat_map(Effect::own_nodes).chain([&step.guard])
            {
                node.reaches(&mut |part| {
                    let asked = question(part).filter(|&(slot, ..)| slot < declared.len());
                    questions.extend(asked.map(|(slot, value, _)| (declared.owner(slot).slots.start, value)));
                    false
                });
            }
        }
        let (_, (slot, value)) = questions.into_iter().sorted_unstable().dedup_with_count().max()?;
        let slots = declared.owner(slot).slots.clone();
        let holders =
            task.variables.slots(task.start())[slots.clone()].iter().filter(|&&held| held == value).count();
        let fits_all = declared.domains[slots.clone()].iter().all(|domain| domain.contains(value));
        (slots.len() > 1 && holders == 1 && fits_all).then_some(Self { slots, value })
    }

    /// One for each slot that may hold it.
    pub(super) fn cases(&self) -> Vec<Known> {
        self.slots.clone().map(|slot| [(slot, self.value)].into()).collect()
    }

    /// The answer, if this asks whether it is in one of the slots. The slot that does hold it has been replaced by then.
    pub(super) fn elsewhere(&self, part: &Node) -> Option<Node> {
        let (slot, value, asks_if_equal) = question(part)?;
        (self.slots.contains(&slot) && value == self.value).then(|| Node::Const((!asks_if_equal).into()))
    }
}

/// Of `slot == value` or `slot != value`.
fn question(part: &Node) -> Option<(usize, i64, bool)> {
    let Node::Compare(comparison @ (Comparison::Equal | Comparison::NotEqual), sides, _) = part else {
        return None;
    };
    let ([Node::Slot(slot), Node::Const(value)] | [Node::Const(value), Node::Slot(slot)]) = **sides else {
        return None;
    };
    Some((slot, value, *comparison == Comparison::Equal))
}
