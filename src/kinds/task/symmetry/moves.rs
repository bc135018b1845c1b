//! The shape of a move. Effects that have nothing to do with each other may come in any order.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::shaper::{Shaped, Shaper};
use crate::expr::{Effect, Node, with_enough_stack};
use crate::kinds::symmetry::Shape;
use crate::kinds::task::Move;

/// The slots that an effect may read, and those that it may write.
struct Footprint {
    reads: BTreeSet<usize>,
    writes: BTreeSet<usize>,
}

impl Footprint {
    fn of(effect: &Effect) -> Self {
        let mut footprint = Self { reads: BTreeSet::new(), writes: BTreeSet::new() };
        for effect in Effect::all_in(std::slice::from_ref(effect)) {
            footprint.reads.extend(effect.own_nodes().into_iter().flat_map(Node::slots));
            footprint.writes.extend(effect.targets().into_iter().flat_map(slots_among));
        }
        footprint
    }

    fn meets(&self, other: &Self) -> bool {
        !self.writes.is_disjoint(&other.reads) || !other.writes.is_disjoint(&self.reads)
    }
}

/// Those that a target may stand for.
fn slots_among(target: &Node) -> BTreeSet<usize> {
    target.places().into_iter().flat_map(Node::slots).collect()
}

impl Shaper<'_, '_> {
    pub fn step(&mut self, Move { guard, price, effects, .. }: &Move) -> Option<Shape> {
        let guard = self.expression(guard)?.shape;
        let paid_first = if price.is_read_last { None } else { Some(self.expression(&price.amount)?) };
        let targets = Effect::all_in(effects).into_iter().flat_map(Effect::targets).flat_map(slots_among);
        self.set_once =
            targets.counts().into_iter().filter(|&(_, times)| times == 1).map(|(slot, _)| slot).collect();
        let effects = self.block(effects)?.shape;
        let amount = paid_first.or_else(|| self.expression(&price.amount))?.shape;
        self.written.clear();
        self.lets.clear();
        self.settled.clear();
        let manner = 2 * i64::from(price.is_read_last) + i64::from(price.is_diagonal);
        Some(self.shapes.ordered(("move", manner), [guard, amount, effects]))
    }

    /// Each effect goes in the first round after all that must come before it. An effect that may end the move is
    /// taken as one that may fault.
    fn block(&mut self, effects: &[Effect]) -> Option<Shaped> {
        let mut placed: Vec<(usize, Footprint, Shaped)> = vec![];
        for effect in effects {
            if let Effect::Assign { target: Node::Slot(slot), value, .. } = effect
                && *slot >= self.compiler.domains.len()
                && self.set_once.contains(slot)
                && let Some(settled) = self.settle(value)
            {
                cov_mark::hit!(let_is_settled);
                self.settled.insert(*slot, settled);
                continue;
            }
            let footprint = Footprint::of(effect);
            self.effort.spend(4 * (placed.len() + 1) * (footprint.reads.len() + 1))?;
            let shaped = with_enough_stack(|| self.effect(effect, &footprint))?;
            let earlier = placed.iter().filter(|(_, other, it)| {
                footprint.meets(other) || !shaped.cannot_fault() && !it.cannot_fault()
            });
            let round = earlier.map(|(round, ..)| round + 1).max().unwrap_or(0);
            self.written.extend(&footprint.writes);
            placed.push((round, footprint, shaped));
        }
        let cannot_fault = placed.iter().all(|(.., it)| it.cannot_fault());
        let rounds = placed.into_iter().map(|(round, _, it)| (round, it.shape)).into_group_map();
        let rounds =
            rounds.into_iter().sorted().map(|(_, effects)| self.shapes.unordered(("round", 0), effects));
        let rounds = rounds.collect_vec();
        Some(Shaped::new(self.shapes.ordered(("block", 0), rounds), cannot_fault))
    }

    fn effect(&mut self, effect: &Effect, footprint: &Footprint) -> Option<Shaped> {
        let (name, parts) = match effect {
            Effect::Assign { target, value, .. } => ("assign", self.assignment(target, value)?),
            Effect::Swap(one, other, _) => ("swap", vec![self.target(one)?, self.target(other)?]),
            Effect::If(branches) => {
                let mut parts = vec![];
                for (condition, block) in branches {
                    parts.extend([self.expression(condition)?, self.block(block)?]);
                }
                ("branch", parts)
            }
            Effect::While(condition, block, _) => {
                self.written.extend(&footprint.writes);
                ("while", vec![self.expression(condition)?, self.block(block)?])
            }
            Effect::Turn(block, _) => ("turn", vec![self.block(block)?]),
            Effect::Require(condition, _) => ("require", vec![self.expression(condition)?]),
            Effect::Fault(fault) => {
                return Some(Shaped::new(self.shapes.fault(fault), false));
            }
        };
        let may_end_move = matches!(effect, Effect::While(..) | Effect::Require(..));
        let cannot_fault = !may_end_move && parts.iter().all(|part| part.cannot_fault());
        let parts = parts.iter().map(|part| part.shape);
        let shape = match effect {
            Effect::Swap(..) if cannot_fault => self.shapes.unordered((name, 0), parts),
            _ => self.shapes.ordered((name, 0), parts),
        };
        Some(Shaped::new(shape, cannot_fault))
    }

    /// Where a table tells the new value, its results are facts of the target, and so pin none of them.
    fn assignment(&mut self, target: &Node, value: &Node) -> Option<Vec<Shaped>> {
        if let Node::Slot(slot) = *target
            && !self.things.facts_of(slot).is_empty()
            && let Some(sources) = self.few_slots([value])
        {
            let fact = |this: &mut Self, value| match this.compiler.domains[slot].place_of(value) {
                Some(place) => {
                    let fact = this.things.fact(slot, place as usize);
                    this.can_change[fact] = true;
                    fact
                }
                None => this.shapes.number(value),
            };
            self.can_change[slot] = true;
            return Some(vec![Shaped::new(slot, true), self.table(value, &sources, fact)?]);
        }
        Some(vec![self.target(target)?, self.expression(value)?])
    }

    fn target(&mut self, target: &Node) -> Option<Shaped> {
        for slot in slots_among(target).into_iter().filter(|&slot| slot < self.compiler.domains.len()) {
            self.can_change[slot] = true;
        }
        match target {
            Node::Lookup(lookup) => self.lookup(lookup),
            _ => self.expression(target),
        }
    }
}
