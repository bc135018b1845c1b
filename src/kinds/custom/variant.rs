//! Splits a move into variants so simple that each is a few table lookups.
//!
//! In Hanoi, `carry(3, 2)` compares disc 3's peg with those of the smaller discs. Once split by
//! that peg, each variant tests every disc on its own and writes a constant.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::filter::{Allowed, Obstacle, only_value};
use super::{Custom, Move};
use crate::expr::{Effect, Node};

const MOST_SPLITS_OF_A_MOVE: usize = 300;
const MOST_UNDOINGS: usize = 16;
const LARGEST_VALUE: usize = 64;

#[derive(Clone)]
pub struct Variant {
    pub number: usize,
    pub allowed: Allowed,
    /// Absent if the plain rules must make the move wherever it is allowed.
    pub exact: Option<(i64, Vec<Write>)>,
}

/// Values are places in their domains.
#[derive(Clone)]
pub enum Write {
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

impl Write {
    pub fn slot(&self) -> usize {
        let (Self::Constant { slot, .. } | Self::Function { slot, .. }) = self;
        *slot
    }
}

type Known = BTreeMap<usize, i64>;

impl Custom {
    /// `effort` is the number of nodes that may still be rewritten, for all moves together.
    pub(super) fn variants(&self, number: usize, effort: &mut usize) -> Vec<Variant> {
        let step = &self.moves[number];
        let (size, mut variants) = (step.guard.measure().0 + 8 * step.effects.len() + 8, vec![]);
        let mut unsplit = vec![Known::new()];
        for _ in 0..MOST_SPLITS_OF_A_MOVE {
            let Some(known) = unsplit.pop() else { return variants };
            let Some(left) = effort.checked_sub(size) else { break };
            *effort = left;
            match self.specialise(step, &known) {
                Ok(found) => variants.extend(found.map(|(allowed, cost, writes)| Variant {
                    number,
                    allowed,
                    exact: Some((cost, writes)),
                })),
                Err(Some(slot)) if !known.contains_key(&slot) => {
                    unsplit.extend(
                        self.small_domain(slot)
                            .into_iter()
                            .flatten()
                            .map(|value| known.clone().into_iter().chain([(slot, value)]).collect()),
                    );
                }
                Err(_) => break,
            }
        }
        let allowed = effort.checked_sub(size).map_or(Allowed::new(), |_| self.filter(&step.guard).allowed);
        vec![Variant { number, allowed, exact: None }]
    }

    /// The move where some slots are known, or nothing if it is never allowed there.
    fn specialise(&self, step: &Move, known: &Known) -> Result<Option<(Allowed, i64, Vec<Write>)>, Obstacle> {
        let mut values: BTreeMap<usize, Node> =
            known.iter().map(|(&slot, &value)| (slot, Node::Const(value))).collect();
        let guard = step.guard.substituted(&|slot| values.get(&slot).cloned());
        if guard.constant() == Some(0) {
            return Ok(None);
        }
        let filter = self.filter(&guard);
        let mut allowed = filter.allowed;
        if allowed.values().any(|values| !values.contains(&true)) {
            return Ok(None);
        }
        filter.rest.map_or(Ok(()), Err)?;
        for (&slot, &value) in known {
            allowed.insert(
                slot,
                self.small_domain(slot).into_iter().flatten().map(|other| other == value).collect(),
            );
        }
        let low = |slot: usize| self.variables.declared.domains[slot].low;
        values.extend(
            allowed.iter().filter_map(|(&slot, values)| {
                Some((slot, Node::Const(low(slot) + only_value(values)? as i64)))
            }),
        );

        let cost = step.cost.substituted(&|slot| values.get(&slot).cloned());
        let cost = cost.constant().filter(|&cost| cost >= 0).ok_or_else(|| self.obstacle([&cost]))?;
        let before = values.clone();
        self.run_symbolically(&step.effects, &mut values)?;
        let changed = values.iter().filter(|&(&slot, value)| {
            let is_same = matches!(value, Node::Slot(own) if *own == slot)
                || value
                    .constant()
                    .is_some_and(|value| before.get(&slot).and_then(Node::constant) == Some(value));
            slot < self.variables.fields.len() && !is_same
        });
        let writes: Vec<Write> =
            changed.map(|(&slot, value)| self.write(slot, value, &allowed)).try_collect()?;
        Ok((!writes.is_empty()).then_some((allowed, cost, writes)))
    }

    /// Leaves in `values` each written slot's new value, in terms of the state before the move.
    fn run_symbolically(
        &self,
        effects: &[Effect],
        values: &mut BTreeMap<usize, Node>,
    ) -> Result<(), Obstacle> {
        for effect in effects {
            let now = |slot: usize| values.get(&slot).cloned();
            let read = |node: &Node| {
                let node = node.substituted(&now);
                // The elements of an unsettled lookup would still be read from the old state.
                let is_settled = !node
                    .reaches(&mut |node| matches!(node, Node::Lookup(lookup) if !lookup.list.is_constant));
                if is_settled && node.measure().0 <= LARGEST_VALUE && self.ranges().cannot_fault(&node) {
                    Ok(node)
                } else {
                    Err(self.obstacle([&node]))
                }
            };
            let place = |target: &Node| match if let Node::Lookup(lookup) = target {
                lookup.resolved(&now)
            } else {
                target.clone()
            } {
                Node::Slot(slot) => Ok(slot),
                unsettled => Err(self.obstacle([&unsettled])),
            };
            match effect {
                Effect::Assign { target, value, .. } => values.extend([(place(target)?, read(value)?)]),
                Effect::Swap(one, other, _) => {
                    values.extend([(place(one)?, read(other)?), (place(other)?, read(one)?)])
                }
                Effect::If(branches) => {
                    let settled = branches.iter().map(|(condition, block)| {
                        let condition = read(condition)?;
                        condition
                            .constant()
                            .map(|holds| (holds != 0).then_some(block))
                            .ok_or_else(|| self.obstacle([&condition]))
                    });
                    if let Some(block) = settled.filter_map(Result::transpose).next() {
                        self.run_symbolically(block?, values)?;
                    }
                }
                Effect::Fault(_) => return Err(None),
            }
        }
        Ok(())
    }

    fn write(&self, slot: usize, value: &Node, allowed: &Allowed) -> Result<Write, Obstacle> {
        let place = |value: i64| {
            self.variables.declared.domains[slot]
                .contains(value)
                .then(|| self.variables.offset(slot, value) as usize)
                .ok_or(None)
        };
        if let Some(value) = value.constant() {
            return Ok(Write::Constant { slot, value: place(value)? });
        }
        let (source, results) = self.tabulate(value).ok_or_else(|| self.obstacle([value]))?;
        let is_allowed = |at: usize| allowed.get(&source).is_none_or(|values| values[at]);
        let values = results
            .into_iter()
            .enumerate()
            .map(|(at, result)| is_allowed(at).then(|| result.ok_or(None).and_then(place)).transpose());
        Ok(Write::Function { slot, source, values: values.try_collect()? })
    }

    /// The variants that undo this one. Where it overwrites a value unseen, there is one for each
    /// value that it might have been.
    pub(super) fn undoings(&self, variant: &Variant) -> Option<Vec<Variant>> {
        let (_, writes) = variant.exact.as_ref()?;
        let is_source = |slot| {
            writes.iter().any(|write| matches!(write, Write::Function { source, .. } if *source == slot))
        };
        let mut cases = vec![variant.clone()];
        for slot in writes.iter().map(Write::slot).filter(|&slot| !is_source(slot)) {
            let size = self.small_domain(slot)?.count();
            let olds = (0..size).filter(|&old| variant.allowed.get(&slot).is_none_or(|values| values[old]));
            let narrowed = olds.cartesian_product(&cases).map(|(old, case)| {
                let mut case = case.clone();
                case.allowed.insert(slot, (0..size).map(|value| value == old).collect());
                case
            });
            cases = Some(narrowed.take(MOST_UNDOINGS + 1).collect_vec())
                .filter(|cases| cases.len() <= MOST_UNDOINGS)?;
        }
        cases.iter().map(|case| self.reversed(case)).collect()
    }

    /// The variant that undoes this one, if no old value is lost.
    fn reversed(&self, variant: &Variant) -> Option<Variant> {
        let (cost, writes) = variant.exact.as_ref()?;
        let size = |slot: usize| self.small_domain(slot).map(Iterator::count);
        let (mut allowed, mut undoing) = (variant.allowed.clone(), vec![]);
        for write in writes {
            let mut after = vec![false; size(write.slot())?];
            match write {
                Write::Constant { value, .. } => after[*value] = true,
                Write::Function { slot, source, values } => {
                    let mut inverse = vec![None; after.len()];
                    for (old, new) in values.iter().enumerate().filter_map(|(old, new)| Some((old, (*new)?)))
                    {
                        inverse[new].replace(old).is_none().then_some(())?;
                        after[new] = true;
                    }
                    undoing.push(Write::Function { slot: *source, source: *slot, values: inverse });
                }
            }
            allowed.insert(write.slot(), after);
            undoing.extend(
                variant
                    .allowed
                    .get(&write.slot())
                    .and_then(|values| only_value(values))
                    .map(|value| Write::Constant { slot: write.slot(), value }),
            );
        }
        let restores_each_once = undoing.iter().map(Write::slot).sorted().eq(writes.iter().map(Write::slot));
        restores_each_once.then_some(Variant {
            number: variant.number,
            allowed,
            exact: Some((*cost, undoing)),
        })
    }
}
