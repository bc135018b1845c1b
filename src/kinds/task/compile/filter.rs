//! The part of a condition that limits each variable on its own.

use std::borrow::Cow;
use std::rc::Rc;

use hashbrown::HashMap;
use itertools::Itertools;

use super::Compiler;
use super::variant::{Allowed, allows};
use crate::expr::{Letter, Node, Operation, Reader};
use crate::search::SearchError;
use crate::syntax::ast::Comparison;

const MOST_TABULATIONS: usize = 2_000;

pub struct Filter {
    /// The condition fails, without a fault, wherever this does.
    pub allowed: Allowed,
    /// The parts of the condition that say more than that.
    pub rest: Vec<Node>,
}

/// An expression of one small slot, worked out for each of its values.
#[derive(Clone)]
pub struct Tabulated {
    pub slot: usize,
    /// `None` where it faults.
    pub results: Rc<[Option<i64>]>,
}

/// Unrolled loops say the same thing many times over, so each is worked out once.
#[derive(Default)]
pub struct Tabulations {
    known: HashMap<Vec<Letter>, Tabulated>,
    letters: Vec<Letter>,
}

impl Tabulated {
    /// Rules out the values for which a condition does not have this truth.
    pub(super) fn keep_only(&self, truth: bool, allowed: &mut Allowed) {
        let values = allowed.entry(self.slot).or_insert_with(|| vec![true; self.results.len()]);
        for (is_allowed, &result) in values.iter_mut().zip(&*self.results) {
            *is_allowed &= result == Some(truth.into());
        }
    }

    pub(super) fn can_fault_within(&self, allowed: &Allowed) -> bool {
        self.results.iter().positions(Option::is_none).any(|place| allows(allowed, self.slot, place))
    }
}

impl Compiler<'_> {
    /// Of an expression that reads one slot. `None` if it faults.
    pub(super) fn value_where(&self, node: &Node, slot: usize, value: i64) -> Option<i64> {
        let mut slots = self.scratch.borrow_mut();
        slots[slot] = value;
        Reader::of(&slots).value(node).ok()
    }

    /// `None` unless the expression reads one slot, and that slot is small.
    pub(super) fn tabulate(&self, node: &Node) -> Result<Option<Tabulated>, SearchError> {
        let Some(slot) = node.only_slot().filter(|&slot| self.is_small(slot)) else { return Ok(None) };
        let Tabulations { known, letters } = &mut *self.tabulations.borrow_mut();
        let is_spelled = node.spell(letters);
        if let Some(table) = known.get(letters).filter(|_| is_spelled) {
            return Ok(Some(table.clone()));
        }
        let size = node.size();
        let result = |value| self.meter.work(size).map(|()| self.value_where(node, slot, value));
        let table = Tabulated { slot, results: self.domains[slot].values().map(result).try_collect()? };
        if is_spelled && known.len() < MOST_TABULATIONS {
            known.insert(letters.clone(), table.clone());
        }
        Ok(Some(table))
    }

    /// Among the states that are `allowed` so far.
    pub(super) fn filter(&self, condition: &Node, mut allowed: Allowed) -> Result<Filter, SearchError> {
        let mut rest = vec![];
        // A test that might fault must run, so none after it may rule the state out first.
        let mut is_safe = true;
        let mut parts = vec![];
        for part in condition.conjuncts() {
            match self.zero_terms(part) {
                Some(terms) => parts.extend(terms.into_iter().map(Cow::Owned)),
                None => parts.push(Cow::Borrowed(part)),
            }
        }
        for part in parts {
            if is_safe
                && let Some(table) = self.tabulate(&part)?
                && !table.can_fault_within(&allowed)
            {
                table.keep_only(true, &mut allowed);
            } else {
                self.meter.work(part.size())?;
                is_safe = is_safe && self.ranges().cannot_fault(&part);
                rest.push(part.into_owned());
            }
        }
        Ok(Filter { allowed, rest })
    }

    /// `count(...) == 0` says that each of its terms is 0.
    fn zero_terms(&self, condition: &Node) -> Option<Vec<Node>> {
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
                return Some(terms.flat_map(is_zero).collect());
            }
        }
        None
    }
}
