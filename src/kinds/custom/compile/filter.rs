//! The part of a condition that limits each variable on its own.

use itertools::Itertools;

use super::Compiler;
use super::variant::{Allowed, allows};
use crate::expr::{Node, Operation};
use crate::search::{Meter, SearchError};
use crate::syntax::ast::Comparison;

/// Why an expression cannot be looked up in a table.
pub enum NoTable {
    /// It might be, once this slot is tried value by value.
    SplitOn(usize),
    /// There is nothing to look up, since the move is always refused.
    Refused,
    /// It reads or writes off the grid.
    LeavesGrid,
    Hopeless,
    Stopped(SearchError),
}

impl From<SearchError> for NoTable {
    fn from(error: SearchError) -> Self {
        Self::Stopped(error)
    }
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

impl Compiler<'_> {
    /// `None` unless the expression reads one slot, and that slot is small.
    pub(super) fn tabulate(&self, node: &Node) -> Result<Option<Tabulated>, SearchError> {
        let Ok(slot) = slots_read([node], self.meter)?.into_iter().all_equal_value() else { return Ok(None) };
        let Some(domain) = self.small_domain(slot) else { return Ok(None) };
        let size = node.size();
        let mut results = vec![];
        for value in domain {
            self.meter.work(size)?;
            results.push(node.substituted(&|_| Some(Node::Const(value))).constant());
        }
        Ok(Some(Tabulated { slot, results }))
    }

    /// Picks the slot that settles the most: one that picks an element, or else the one read most often.
    pub(super) fn best_split(&self, nodes: &[Node]) -> NoTable {
        let candidates = match split_candidates(nodes, self.meter) {
            Ok(candidates) => candidates,
            Err(stop) => return NoTable::Stopped(stop),
        };
        let reads = candidates.into_iter().filter(|&slot| self.small_domain(slot).is_some()).counts();
        match reads.into_iter().max_by_key(|&(slot, reads)| (reads, slot)) {
            Some((slot, _)) => NoTable::SplitOn(slot),
            None => NoTable::Hopeless,
        }
    }

    pub(super) fn filter(&self, condition: &Node) -> Result<Filter, SearchError> {
        let mut allowed = Allowed::new();
        let mut rest = vec![];
        // A test that might fault must run, so none after it may rule the state out first.
        let mut is_safe = true;
        for part in condition.conjuncts().iter().flat_map(|part| self.split_zero_sum(part)) {
            if is_safe
                && let Some(table) = self.tabulate(&part)?
                && !table.can_fault_within(&allowed)
            {
                let values = allowed.entry(table.slot).or_insert_with(|| vec![true; table.results.len()]);
                for (is_allowed, result) in values.iter_mut().zip(table.results) {
                    *is_allowed &= result == Some(1);
                }
            } else {
                self.meter.work(part.size())?;
                is_safe = is_safe && self.ranges().cannot_fault(&part);
                rest.push(part);
            }
        }
        Ok(Filter { allowed, rest })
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

fn split_candidates(nodes: &[Node], meter: &Meter) -> Result<Vec<usize>, SearchError> {
    let mut in_indices = vec![];
    walk(nodes, meter, |node| {
        if let Node::Lookup(lookup) = node {
            in_indices.extend(slots_read(lookup.indices.iter().map(|(index, _)| index), meter)?);
        }
        Ok(())
    })?;
    if in_indices.is_empty() { slots_read(nodes, meter) } else { Ok(in_indices) }
}

fn slots_read<'n>(
    nodes: impl IntoIterator<Item = &'n Node>,
    meter: &Meter,
) -> Result<Vec<usize>, SearchError> {
    let mut slots = vec![];
    walk(nodes, meter, |node| {
        if let Node::Slot(slot) = node {
            slots.push(*slot);
        }
        Ok(())
    })?;
    Ok(slots)
}

/// Visits all that some expressions may evaluate. A lookup takes in its whole array, so that can be
/// far more than their size.
fn walk<'n>(
    nodes: impl IntoIterator<Item = &'n Node>,
    meter: &Meter,
    mut visit: impl FnMut(&Node) -> Result<(), SearchError>,
) -> Result<(), SearchError> {
    for node in nodes {
        let mut outcome = Ok(());
        node.reaches(&mut |node| {
            outcome = meter.work(1).and_then(|()| visit(node));
            outcome.is_err()
        });
        outcome?;
    }
    Ok(())
}
