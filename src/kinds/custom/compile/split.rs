//! Splits a move into variants so simple that each is a few table lookups.
//!
//! In Hanoi, `carry(3, 2)` compares disc 3's peg with those of the smaller discs. Once split by
//! that peg, each variant tests every disc on its own and writes a constant.

use std::collections::BTreeMap;

use super::Compiler;
use super::filter::{NoTable, Tabulated};
use super::variant::{Allowed, Assignment, Transition, Variant, allows, pinned};
use crate::drawing::Point;
use crate::expr::{Effect, Node, Type};
use crate::kinds::custom::Move;
use crate::search::SearchError;

const MOST_SPLITS_OF_A_MOVE: usize = 300;
/// Besides, for each value of the largest small variable.
const MOST_SPLITS_OF_A_VALUE: usize = 6;
const LARGEST_VALUE: usize = 64;

/// The slots that a move has been split on, with their values.
type Known = BTreeMap<usize, i64>;

/// What some slots hold, in terms of the state before the move.
type SlotValues = BTreeMap<usize, Node>;

impl Compiler<'_> {
    /// `effort` is the number of nodes that may still be rewritten, for all moves together.
    pub(super) fn variants_of(&self, number: usize, effort: &mut usize) -> Result<Vec<Variant>, SearchError> {
        let step = &self.custom.moves[number];
        let size = step.guard.size() + 8 * step.effects.len() + 8;
        let mut variants = vec![];
        let mut unsplit = vec![Known::new()];
        for _ in 0..MOST_SPLITS_OF_A_MOVE + MOST_SPLITS_OF_A_VALUE * self.largest_small_domain {
            let Some(known) = unsplit.pop() else { return Ok(variants) };
            if *effort < size {
                break;
            }
            *effort -= size;
            self.meter.work(size)?;
            match self.specialise(number, &known) {
                Ok(variant) => variants.push(variant),
                Err(NoTable::Refused | NoTable::LeavesGrid) => {}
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
        let allowed = if *effort < size { Allowed::new() } else { self.filter(&step.guard)?.allowed };
        Ok(vec![Variant { number, allowed, exact: None }])
    }

    /// An expression in terms of the state before the move, and of the walker's sensors.
    pub(super) fn simplified(&self, node: &Node, values: &SlotValues) -> Node {
        let value_of = |slot| values.get(&slot).cloned();
        let Some(walker) = &self.walker else { return node.substituted(&value_of) };
        node.rewritten(&value_of, &|part| {
            walker.sensed(&part).map_or(part, |read| read.substituted(&value_of))
        })
    }

    fn offset_of(&self, point: &Node) -> Option<Point> {
        self.walker.as_ref()?.offset_of(point)
    }

    /// The step that it takes, if this is the walker's slot.
    fn walker_step(&self, slot: usize, value: &Node) -> Option<Point> {
        self.walker.as_ref().filter(|walker| walker.slot == slot)?.offset_of(value)
    }

    /// The move where some slots are known.
    fn specialise(&self, number: usize, known: &Known) -> Result<Variant, NoTable> {
        let step = &self.custom.moves[number];
        let mut before: SlotValues = known.iter().map(|(&slot, &value)| (slot, Node::Const(value))).collect();
        let guard = self.simplified(&step.guard, &before);
        let filter = self.filter(&guard)?;
        let mut allowed = filter.allowed;
        let is_false = filter.rest.first().is_some_and(|part| part.constant() == Some(0));
        if is_false || allowed.values().any(|values| !values.contains(&true)) {
            return Err(NoTable::Refused);
        }
        if !filter.rest.is_empty() {
            return Err(self.best_split(&filter.rest));
        }
        for (&slot, &value) in known {
            let domain = self.small_domain(slot).into_iter().flatten();
            allowed.insert(slot, domain.map(|other| other == value).collect());
        }
        // A slot that the guard pins to one value is as good as known.
        for &slot in allowed.keys() {
            if let Some(place) = pinned(&allowed, slot) {
                before.insert(slot, Node::Const(self.domains[slot].value_at(place as u64)));
            }
        }

        self.meter.work(step.cost.size())?;
        let cost = match self.simplified(&step.cost, &before) {
            Node::Const(cost) if cost >= 0 => cost,
            unsettled => return Err(self.unsettled(unsettled)),
        };
        let writes = self.writes(step, &before, &allowed)?;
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
    ) -> Result<Vec<Assignment>, NoTable> {
        let mut after = before.clone();
        self.run_symbolically(&step.effects, &mut after)?;
        // The slots past the variables belong to `let`s and sensors.
        let written = after.range(..self.custom.variables.fields.len());
        for (&slot, value) in written.clone() {
            self.keep_inside(slot, value, step)?;
        }
        let mut writes = vec![];
        for (&slot, value) in written {
            let is_unchanged = match *value {
                Node::Slot(own) => own == slot,
                Node::Const(value) => before.get(&slot).and_then(Node::constant) == Some(value),
                _ => false,
            };
            if !is_unchanged {
                writes.push(self.write(slot, value, allowed)?);
            }
        }
        Ok(writes)
    }

    /// A point that ends outside its domain refuses the move, so the variant must rule that out.
    fn keep_inside(&self, slot: usize, value: &Node, step: &Move) -> Result<(), NoTable> {
        let domains = &self.domains;
        let is_safe_copy = matches!(*value, Node::Slot(source) if domains[source] == domains[slot]);
        if domains[slot].kind != Type::Point || is_safe_copy || self.walker_step(slot, value).is_some() {
            return Ok(());
        }
        let is_inside = value.clone().among(domains[slot].clone(), step.head);
        if self
            .tabulate(&is_inside)?
            .is_some_and(|table| table.results.iter().all(|&result| result == Some(1)))
        {
            return Ok(());
        }
        if self.decide(&is_inside, &SlotValues::new())? { Ok(()) } else { Err(NoTable::Refused) }
    }

    /// Why an expression that must be settled is not. Nothing before it can have faulted.
    fn unsettled(&self, node: Node) -> NoTable {
        if node.is_off_grid() {
            cov_mark::hit!(variant_leaves_grid);
            return NoTable::LeavesGrid;
        }
        self.best_split(&[node])
    }

    /// Whether a condition holds, if that is the same wherever the variant is allowed.
    fn decide(&self, condition: &Node, values: &SlotValues) -> Result<bool, NoTable> {
        match self.read(condition, values)? {
            Node::Const(truth) => Ok(truth != 0),
            unsettled => Err(self.unsettled(unsettled)),
        }
    }

    /// Leaves in `values` each written slot's new value.
    fn run_symbolically(&self, effects: &[Effect], values: &mut SlotValues) -> Result<(), NoTable> {
        for effect in effects {
            match effect {
                Effect::Assign { target, value, .. } => {
                    values.insert(self.target_slot(target, values)?, self.read(value, values)?);
                }
                Effect::Swap(one, other, _) => {
                    let first = (self.target_slot(one, values)?, self.read(other, values)?);
                    let second = (self.target_slot(other, values)?, self.read(one, values)?);
                    values.extend([first, second]);
                }
                Effect::If(branches) => {
                    if let Some((slot, value)) = self.as_assignment(branches, values)? {
                        cov_mark::hit!(if_becomes_assignment);
                        values.insert(slot, value);
                        continue;
                    }
                    for (condition, block) in branches {
                        if self.decide(condition, values)? {
                            self.run_symbolically(block, values)?;
                            break;
                        }
                    }
                }
                Effect::Require(condition, _) => {
                    if !self.decide(condition, values)? {
                        return Err(NoTable::Refused);
                    }
                }
                Effect::Turn(block, _) => match self.run_symbolically(block, values) {
                    // It is a fault there, for the plain rules to report.
                    Err(NoTable::LeavesGrid) => return Err(NoTable::Hopeless),
                    result => result?,
                },
                Effect::While(..) => return Err(NoTable::Hopeless),
                Effect::Fault(fault) => return Err(self.unsettled(Node::Fault(fault.clone()))),
            }
        }
        Ok(())
    }

    /// `if x == 1 { x = 2 }` only gives `x` a new value for each old one, so there is no need to split on it.
    fn as_assignment(
        &self,
        branches: &[(Node, Vec<Effect>)],
        values: &SlotValues,
    ) -> Result<Option<(usize, Node)>, NoTable> {
        let [(condition, block)] = branches else { return Ok(None) };
        let [Effect::Assign { target: target @ Node::Slot(slot), value, .. }] = &block[..] else {
            return Ok(None);
        };
        let either =
            self.simplified(&Node::choose([(condition.clone(), value.clone())], target.clone()), values);
        if either.size() > LARGEST_VALUE || either.reaches(&mut |node| matches!(node, Node::Lookup(_))) {
            return Ok(None);
        }
        let is_safe = |table: Tabulated| table.slot == *slot && table.results.iter().all(Option::is_some);
        Ok(self.tabulate(&either)?.is_some_and(is_safe).then_some((*slot, either)))
    }

    /// An expression's value part of the way through a move, if it is small and cannot fault.
    fn read(&self, node: &Node, values: &SlotValues) -> Result<Node, NoTable> {
        let node = self.simplified(node, values);
        let size = node.size();
        self.meter.work(size)?;
        // The elements of an unsettled lookup would still be read from the old state.
        let is_settled =
            !node.reaches(&mut |node| matches!(node, Node::Lookup(lookup) if !lookup.list.is_constant));
        let is_safe = self.offset_of(&node).is_some() || self.ranges().cannot_fault(&node);
        if is_settled && size <= LARGEST_VALUE && is_safe { Ok(node) } else { Err(self.unsettled(node)) }
    }

    fn target_slot(&self, target: &Node, values: &SlotValues) -> Result<usize, NoTable> {
        let place = match target {
            Node::Lookup(lookup) => lookup.resolved(&|index| self.simplified(index, values)),
            _ => target.clone(),
        };
        match place {
            Node::Slot(slot) => Ok(slot),
            unsettled => Err(self.unsettled(unsettled)),
        }
    }

    /// A value that faults or leaves its domain is for the plain rules to report.
    fn write(&self, slot: usize, value: &Node, allowed: &Allowed) -> Result<Assignment, NoTable> {
        let place_of = |result: Option<i64>| {
            let place = result.and_then(|value| self.domains[slot].place_of(value));
            place.and_then(|place| usize::try_from(place).ok()).ok_or(NoTable::Hopeless)
        };
        if let Some(offset) = self.walker_step(slot, value) {
            return Ok(Assignment::Step { slot, offset });
        }
        if let Node::Const(value) = *value {
            return Ok(Assignment::Constant { slot, value: place_of(Some(value))? });
        }
        let Some(Tabulated { slot: source, results }) = self.tabulate(value)? else {
            return Err(self.best_split(std::slice::from_ref(value)));
        };
        let mut values = vec![None; results.len()];
        for (old, result) in results.into_iter().enumerate() {
            if allows(allowed, source, old) {
                values[old] = Some(place_of(result)?);
            }
        }
        Ok(Assignment::Function { slot, source, values })
    }
}
