//! The part of a condition that limits each variable on its own.

use std::borrow::Cow;
use std::rc::Rc;

use hashbrown::HashMap;
use itertools::Itertools;

use super::Compiler;
use super::variant::{Allowed, allows};
use crate::expr::{Bounds, Letter, Node, Operation, Reader};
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

pub struct Sum<'n> {
    terms: Vec<(&'n Node, Bounds)>,
    bounds: Bounds,
}

/// Unrolled loops say the same thing many times over, so each is worked out once.
#[derive(Default)]
pub struct Tabulations {
    known: HashMap<Vec<Letter>, Tabulated>,
    letters: Vec<Letter>,
}

impl Tabulated {
    /// `None` if it can fault.
    fn bounds(&self) -> Option<Bounds> {
        self.results
            .iter()
            .all(Option::is_some)
            .then(|| Bounds::around(self.results.iter().flatten().copied()))
    }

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
            match self.extreme_terms(part)? {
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

    /// Each term of a sum with its bounds, and the bounds of the whole. `None` if it is no sum, or might fault.
    pub(super) fn sum_of<'n>(&self, node: &'n Node) -> Result<Option<Sum<'n>>, SearchError> {
        let Node::Arithmetic(first, steps) = node else { return Ok(None) };
        if steps.iter().any(|step| step.operation != Operation::Add) {
            return Ok(None);
        }
        let mut sum = Sum { terms: vec![], bounds: Bounds { low: 0, high: 0 } };
        for term in std::iter::once(&**first).chain(steps.iter().map(|step| &step.operand)) {
            let bounds = match self.ranges().of(term) {
                None => self.tabulate(term)?.and_then(|table| table.bounds()),
                known => known,
            };
            let Some((bounds, total)) = bounds.and_then(|it| Some((it, sum.bounds.plus(it)?))) else {
                return Ok(None);
            };
            sum.terms.push((term, bounds));
            sum.bounds = total;
        }
        Ok(Some(sum))
    }

    /// A sum that is as low as it can be, as in `count(...) == 0`, or as high, says so of each of its terms.
    fn extreme_terms(&self, condition: &Node) -> Result<Option<Vec<Node>>, SearchError> {
        let Node::Compare(comparison, sides, _) = condition else { return Ok(None) };
        let [sum, Node::Const(total)] = &**sides else { return Ok(None) };
        let Some(Sum { terms, bounds }) = self.sum_of(sum)? else { return Ok(None) };
        let extreme: fn(Bounds) -> i64 = match comparison {
            Comparison::Equal | Comparison::AtMost if *total == bounds.low => |bounds| bounds.low,
            Comparison::Equal | Comparison::AtLeast if *total == bounds.high => |bounds| bounds.high,
            _ => return Ok(None),
        };
        let parts = terms.into_iter().flat_map(|(term, bounds)| match (term, extreme(bounds)) {
            (Node::Any(_), 0) => term.clone().negated().conjuncts().to_vec(),
            (Node::All(inner), 1) => inner.clone(),
            (_, value) => vec![Node::compare(Comparison::Equal, term.clone(), Node::Const(value))],
        });
        Ok(Some(parts.collect()))
    }
}
