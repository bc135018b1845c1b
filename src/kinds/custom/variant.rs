//! Splits a move into variants so simple that each is a few table lookups.
//!
//! In Hanoi, `carry(3, 2)` compares disc 3's peg with those of the smaller discs. Once split by
//! that peg, each variant tests every disc on its own and writes a constant.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::filter::{Allowed, NoTable, Tabulated, allows, only_value};
use super::{Custom, Move};
use crate::expr::{Effect, Node, Type};
use crate::search::{Meter, SearchError};

const MOST_SPLITS_OF_A_MOVE: usize = 300;
const MOST_UNDOINGS: usize = 16;
const LARGEST_VALUE: usize = 64;

#[derive(Clone)]
pub struct Variant {
    pub number: usize,
    pub allowed: Allowed,
    /// Absent if the plain rules must make the move wherever it is allowed.
    pub exact: Option<Transition>,
}

/// All that a variant does.
#[derive(Clone)]
pub struct Transition {
    pub cost: i64,
    pub writes: Vec<Assignment>,
}

/// Values are places in their domains.
#[derive(Clone)]
pub enum Assignment {
    Constant {
        slot: usize,
        value: usize,
    },
    /// The new value for each old value of `source`, where that is allowed.
    Function {
        slot: usize,
        source: usize,
        values: Vec<Option<usize>>,
    },
}

impl Assignment {
    pub fn slot(&self) -> usize {
        let (Self::Constant { slot, .. } | Self::Function { slot, .. }) = self;
        *slot
    }
}

/// The slots that a move has been split on, with their values.
type Known = BTreeMap<usize, i64>;

/// What some slots hold, in terms of the state before the move.
type SlotValues = BTreeMap<usize, Node>;

fn substituted(node: &Node, values: &SlotValues) -> Node {
    node.substituted(&|slot| values.get(&slot).cloned())
}

impl Custom {
    /// `effort` is the number of nodes that may still be rewritten, for all moves together.
    pub(super) fn variants(
        &self,
        number: usize,
        effort: &mut usize,
        meter: &Meter,
    ) -> Result<Vec<Variant>, SearchError> {
        let step = &self.moves[number];
        let size = step.guard.size() + 8 * step.effects.len() + 8;
        let mut variants = vec![];
        let mut unsplit = vec![Known::new()];
        for _ in 0..MOST_SPLITS_OF_A_MOVE {
            let Some(known) = unsplit.pop() else { return Ok(variants) };
            if *effort < size {
                break;
            }
            *effort -= size;
            meter.work(size)?;
            match self.specialise(number, &known, meter) {
                Ok(variant) => variants.push(variant),
                Err(NoTable::Refused) => {}
                Err(NoTable::SplitOn(slot)) if !known.contains_key(&slot) => {
                    for value in self.small_domain(slot).into_iter().flatten() {
                        let mut case = known.clone();
                        case.insert(slot, value);
                        unsplit.push(case);
                    }
                }
                Err(NoTable::SplitOn(_) | NoTable::Hopeless) => break,
                Err(NoTable::Stopped(stop)) => return Err(stop),
            }
        }
        let allowed = if *effort < size { Allowed::new() } else { self.filter(&step.guard, meter)?.allowed };
        Ok(vec![Variant { number, allowed, exact: None }])
    }

    /// The move where some slots are known.
    fn specialise(&self, number: usize, known: &Known, meter: &Meter) -> Result<Variant, NoTable> {
        let step = &self.moves[number];
        let mut before: SlotValues = known.iter().map(|(&slot, &value)| (slot, Node::Const(value))).collect();
        let guard = substituted(&step.guard, &before);
        if guard.constant() == Some(0) {
            return Err(NoTable::Refused);
        }
        let filter = self.filter(&guard, meter)?;
        let mut allowed = filter.allowed;
        if allowed.values().any(|values| !values.contains(&true)) {
            return Err(NoTable::Refused);
        }
        if !filter.rest.is_empty() {
            return Err(self.best_split(&filter.rest, meter));
        }
        for (&slot, &value) in known {
            let domain = self.small_domain(slot).into_iter().flatten();
            allowed.insert(slot, domain.map(|other| other == value).collect());
        }
        // A slot that the guard pins to one value is as good as known.
        for (&slot, values) in &allowed {
            if let Some(place) = only_value(values) {
                before
                    .insert(slot, Node::Const(self.variables.declared.domains[slot].value_at(place as u64)));
            }
        }

        meter.work(step.cost.size())?;
        let cost = match substituted(&step.cost, &before) {
            Node::Const(cost) if cost >= 0 => cost,
            unsettled => return Err(self.unsettled(unsettled, meter)),
        };
        let writes = self.writes(step, &before, &allowed, meter)?;
        if writes.is_empty() {
            return Err(NoTable::Refused);
        }
        Ok(Variant { number, allowed, exact: Some(Transition { cost, writes }) })
    }

    /// A write for each variable that the move may change.
    fn writes(
        &self,
        step: &Move,
        before: &SlotValues,
        allowed: &Allowed,
        meter: &Meter,
    ) -> Result<Vec<Assignment>, NoTable> {
        let mut after = before.clone();
        self.run_symbolically(&step.effects, &mut after, meter)?;
        // The slots past the variables belong to `let`s.
        let written = after.range(..self.variables.fields.len());
        for (&slot, value) in written.clone() {
            self.keep_inside(slot, value, step, meter)?;
        }
        let mut writes = vec![];
        for (&slot, value) in written {
            let is_unchanged = match *value {
                Node::Slot(own) => own == slot,
                Node::Const(value) => before.get(&slot).and_then(Node::constant) == Some(value),
                _ => false,
            };
            if !is_unchanged {
                writes.push(self.write(slot, value, allowed, meter)?);
            }
        }
        Ok(writes)
    }

    /// A point that ends outside its domain refuses the move, so the variant must rule that out.
    fn keep_inside(&self, slot: usize, value: &Node, step: &Move, meter: &Meter) -> Result<(), NoTable> {
        let domains = &self.variables.declared.domains;
        let is_safe_copy = matches!(*value, Node::Slot(source) if domains[source] == domains[slot]);
        if domains[slot].kind != Type::Point || is_safe_copy {
            return Ok(());
        }
        let is_inside = value.clone().among(domains[slot].clone(), step.head);
        if self.decide(&is_inside, &SlotValues::new(), meter)? { Ok(()) } else { Err(NoTable::Refused) }
    }

    /// Why an expression that must be settled is not. Nothing before it can have faulted.
    fn unsettled(&self, node: Node, meter: &Meter) -> NoTable {
        if node.is_off_grid() {
            cov_mark::hit!(variant_leaves_grid);
            return NoTable::Refused;
        }
        self.best_split(&[node], meter)
    }

    /// Whether a condition holds, if that is the same wherever the variant is allowed.
    fn decide(&self, condition: &Node, values: &SlotValues, meter: &Meter) -> Result<bool, NoTable> {
        match self.read(condition, values, meter)? {
            Node::Const(truth) => Ok(truth != 0),
            unsettled => Err(self.unsettled(unsettled, meter)),
        }
    }

    /// Leaves in `values` each written slot's new value.
    fn run_symbolically(
        &self,
        effects: &[Effect],
        values: &mut SlotValues,
        meter: &Meter,
    ) -> Result<(), NoTable> {
        for effect in effects {
            match effect {
                Effect::Assign { target, value, .. } => {
                    values.insert(self.target_slot(target, values, meter)?, self.read(value, values, meter)?);
                }
                Effect::Swap(one, other, _) => {
                    let first = (self.target_slot(one, values, meter)?, self.read(other, values, meter)?);
                    let second = (self.target_slot(other, values, meter)?, self.read(one, values, meter)?);
                    values.extend([first, second]);
                }
                Effect::If(branches) => {
                    for (condition, block) in branches {
                        if self.decide(condition, values, meter)? {
                            self.run_symbolically(block, values, meter)?;
                            break;
                        }
                    }
                }
                Effect::Require(condition, _) => {
                    if !self.decide(condition, values, meter)? {
                        return Err(NoTable::Refused);
                    }
                }
                Effect::While(..) => return Err(NoTable::Hopeless),
                Effect::Fault(fault) => return Err(self.unsettled(Node::Fault(fault.clone()), meter)),
            }
        }
        Ok(())
    }

    /// An expression's value part of the way through a move, if it is small and cannot fault.
    fn read(&self, node: &Node, values: &SlotValues, meter: &Meter) -> Result<Node, NoTable> {
        let node = substituted(node, values);
        let size = node.size();
        meter.work(size)?;
        // The elements of an unsettled lookup would still be read from the old state.
        let is_settled =
            !node.reaches(&mut |node| matches!(node, Node::Lookup(lookup) if !lookup.list.is_constant));
        if is_settled && size <= LARGEST_VALUE && self.ranges().cannot_fault(&node) {
            Ok(node)
        } else {
            Err(self.unsettled(node, meter))
        }
    }

    fn target_slot(&self, target: &Node, values: &SlotValues, meter: &Meter) -> Result<usize, NoTable> {
        let place = match target {
            Node::Lookup(lookup) => lookup.resolved(&|slot| values.get(&slot).cloned()),
            _ => target.clone(),
        };
        match place {
            Node::Slot(slot) => Ok(slot),
            unsettled => Err(self.unsettled(unsettled, meter)),
        }
    }

    /// A value that faults or leaves its domain is for the plain rules to report.
    fn write(
        &self,
        slot: usize,
        value: &Node,
        allowed: &Allowed,
        meter: &Meter,
    ) -> Result<Assignment, NoTable> {
        let place_of = |result: Option<i64>| {
            let place = result.and_then(|value| self.variables.declared.domains[slot].place_of(value));
            place.map(|place| place as usize).ok_or(NoTable::Hopeless)
        };
        if let Node::Const(value) = *value {
            return Ok(Assignment::Constant { slot, value: place_of(Some(value))? });
        }
        let Some(Tabulated { slot: source, results }) = self.tabulate(value, meter)? else {
            return Err(self.best_split(std::slice::from_ref(value), meter));
        };
        let mut values = vec![None; results.len()];
        for (old, result) in results.into_iter().enumerate() {
            if allows(allowed, source, old) {
                values[old] = Some(place_of(result)?);
            }
        }
        Ok(Assignment::Function { slot, source, values })
    }

    /// The variants that undo this one. Where it overwrites a value unseen, there is one for each
    /// value that it might have been. `None` if it cannot be undone, or a limit is met.
    pub(super) fn undoings(&self, variant: &Variant, meter: &Meter) -> Option<Vec<Variant>> {
        let writes = &variant.exact.as_ref()?.writes;
        let is_source = |slot| {
            writes.iter().any(|write| matches!(write, Assignment::Function { source, .. } if *source == slot))
        };
        let mut cases = vec![variant.clone()];
        for slot in writes.iter().map(Assignment::slot) {
            meter.work(writes.len() + cases.len() * variant.allowed.len()).ok()?;
            if is_source(slot) {
                continue;
            }
            let size = self.small_domain(slot)?.count();
            let olds = (0..size).filter(|&old| allows(&variant.allowed, slot, old)).collect_vec();
            if olds.len() * cases.len() > MOST_UNDOINGS {
                return None;
            }
            let narrowed = olds.into_iter().cartesian_product(&cases).map(|(old, case)| {
                let mut case = case.clone();
                case.allowed.insert(slot, (0..size).map(|value| value == old).collect());
                case
            });
            cases = narrowed.collect();
        }
        cases.iter().map(|case| self.reversed(case)).collect()
    }

    /// The variant that undoes this one, if no old value is lost.
    fn reversed(&self, variant: &Variant) -> Option<Variant> {
        let Transition { cost, writes } = variant.exact.as_ref()?;
        let mut allowed = variant.allowed.clone();
        let mut undoing = vec![];
        for write in writes {
            let slot = write.slot();
            let size = self.small_domain(slot)?.count();
            match write {
                Assignment::Constant { value, .. } => {
                    allowed.insert(slot, (0..size).map(|new| new == *value).collect());
                }
                Assignment::Function { source, values, .. } => {
                    let inverse = inverse(values, size)?;
                    allowed.insert(slot, inverse.iter().map(Option::is_some).collect());
                    undoing.push(Assignment::Function { slot: *source, source: slot, values: inverse });
                }
            }
            if let Some(value) = variant.allowed.get(&slot).and_then(|values| only_value(values)) {
                undoing.push(Assignment::Constant { slot, value });
            }
        }
        let restores_each_once =
            undoing.iter().map(Assignment::slot).sorted().eq(writes.iter().map(Assignment::slot));
        if !restores_each_once {
            return None;
        }
        Some(Variant {
            number: variant.number,
            allowed,
            exact: Some(Transition { cost: *cost, writes: undoing }),
        })
    }
}

/// The old value for each of `size` new ones, unless two old values give the same.
fn inverse(function: &[Option<usize>], size: usize) -> Option<Vec<Option<usize>>> {
    let mut inverse = vec![None; size];
    for (old, &new) in function.iter().enumerate() {
        let Some(new) = new else { continue };
        if inverse[new].is_some() {
            return None;
        }
        inverse[new] = Some(old);
    }
    Some(inverse)
}
