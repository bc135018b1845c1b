//! A move, and its effects.

use std::collections::BTreeSet;
use std::rc::Rc;

use itertools::Itertools;

use super::expressions::are_cheap;
use super::operand::Operand;
use super::{Addresses, Coder};
use crate::expr::{Effect, MOST_TURNS, Node, TURNS_BETWEEN_CHECKS, Type};
use crate::kinds::task::Move;
use crate::machine::{Label, Operator, Word};

/// A longer state is copied by a loop.
const MOST_WORDS_COPIED_SINGLY: usize = 32;

/// What holds throughout one move's effects.
#[derive(Clone, Copy)]
struct Making {
    refused: Label,
    /// The count of turns when it began.
    earlier_turns: Word,
}

impl Coder<'_> {
    /// Writes the next state, and returns the cost.
    pub(super) fn make(&mut self, step: &Move, refused: Label) -> Word {
        self.values.clear();
        self.in_memory.clear();
        self.off_grid = self.doubt;
        self.jump_if(&step.guard, false, refused);
        self.off_grid = refused;
        let paid_first = (!step.price.is_read_last).then(|| self.pay(step));

        self.keep_arrays_in_memory(&step.effects);
        let turns = self.code.constant(Addresses::TURNS as i64);
        let making = Making { refused, earlier_turns: self.code.load(turns) };
        // A move that is refused by its first tests has then not copied the state, which may be long.
        let is_test = |effect: &&Effect| {
            let is_kept = |target: &Node| matches!(*target, Node::Slot(slot) if self.is_in_memory(slot));
            effect.only_looks(self.task.variables.declared.len())
                && !effect.targets().into_iter().any(is_kept)
        };
        let (tests, rest) = step.effects.split_at(step.effects.iter().take_while(is_test).count());
        let in_memory = std::mem::take(&mut self.in_memory);
        self.run(tests, making);
        self.in_memory = in_memory;
        self.copy_state();
        self.run(rest, making);
        let cost = paid_first.unwrap_or_else(|| self.pay(step));
        for (slot, value) in std::mem::take(&mut self.values) {
            let Some(domain) = self.task.variables.declared.domains.get(slot) else { break };
            let element = self.only(slot);
            self.pack(&element, &value, if domain.kind == Type::Point { refused } else { self.doubt });
        }
        cost
    }

    fn pay(&mut self, step: &Move) -> Word {
        let amount = self.word_of(&step.price.amount);
        self.code.confine(amount, 0, i64::MAX, self.doubt)
    }

    fn copy_state(&mut self) {
        let copy_word = |this: &mut Self, number: Word| {
            let address = this.code.apply_constant(Operator::Add, number, this.next_state as i64);
            let word = this.code.read_state(number);
            this.code.store(address, word);
        };
        let words = self.task.starts.width();
        if words <= MOST_WORDS_COPIED_SINGLY {
            for number in 0..words {
                let number = self.code.constant(number as i64);
                copy_word(self, number);
            }
            return;
        }
        let (number, first, again) = (self.code.variable(), self.code.constant(0), self.code.label());
        self.code.copy(number, first);
        self.code.place(again);
        copy_word(self, number);
        let next = self.code.apply_constant(Operator::Add, number, 1);
        self.code.copy(number, next);
        let is_unfinished = self.code.apply_constant(Operator::Less, next, words as i64);
        self.code.branch(is_unfinished, true, again);
    }

    fn keep_arrays_in_memory(&mut self, effects: &[Effect]) {
        for node in Effect::all_in(effects).into_iter().flat_map(Effect::own_nodes) {
            node.reaches(&mut |node| {
                if let Node::Lookup(lookup) = node
                    && let Some(slots) = self.slots_of(lookup)
                    && !self.in_memory.iter().any(|kept| Rc::ptr_eq(kept, &slots))
                {
                    self.in_memory.push(slots);
                }
                false
            });
        }
    }

    fn run(&mut self, effects: &[Effect], making: Making) {
        for effect in effects {
            match effect {
                Effect::Assign { target, value, .. } => {
                    let (element, value) = (self.target(target), self.operand(value));
                    self.write(&element, value);
                }
                Effect::Swap(one, other, _) => {
                    let [one, other] = [one, other].map(|target| self.target(target));
                    let (first, second) = (self.read(&one), self.read(&other));
                    self.write(&one, second);
                    self.write(&other, first);
                }
                Effect::If(branches) => self.branches(branches, effect, making),
                Effect::While(condition, block, _) => self.repeat(condition, block, making),
                Effect::Turn(block, _) => {
                    let outer = std::mem::replace(&mut self.off_grid, self.doubt);
                    self.run(block, making);
                    self.off_grid = outer;
                }
                Effect::Require(condition, _) => self.jump_if(condition, false, making.refused),
                Effect::Fault(fault) => self.code.jump(self.label_for(fault)),
            }
        }
    }

    /// The slots outside memory that these may change, each with a register for its value where their ways join.
    fn joined_slots(&mut self, effects: &[Effect]) -> Vec<(usize, Word)> {
        let targets = Effect::all_in(effects).into_iter().flat_map(Effect::targets);
        let slots =
            targets.filter_map(|target| if let Node::Slot(slot) = target { Some(*slot) } else { None });
        let slots: BTreeSet<usize> = slots.filter(|&slot| !self.is_in_memory(slot)).collect();
        slots.into_iter().map(|slot| (slot, self.code.variable())).collect()
    }

    fn words_of(&mut self, joined: &[(usize, Word)]) -> Vec<Word> {
        joined.iter().map(|&(slot, _)| self.word_of(&Node::Slot(slot))).collect()
    }

    fn copy_all(&mut self, joined: &[(usize, Word)], values: &[Word]) {
        for (&(_, variable), &value) in joined.iter().zip(values) {
            self.code.copy(variable, value);
        }
    }

    /// Whether it only gives cheap values to slots outside memory.
    fn is_cheap(&self, block: &[Effect]) -> bool {
        let is_plain = |effect: &Effect| matches!(effect, Effect::Assign { target: Node::Slot(slot), .. } if !self.is_in_memory(*slot));
        block.iter().all(is_plain) && are_cheap(block.iter().flat_map(Effect::own_nodes))
    }

    fn branches(&mut self, branches: &[(Node, Vec<Effect>)], whole: &Effect, making: Making) {
        let mut joined = self.joined_slots(std::slice::from_ref(whole));
        let before = self.values.clone();
        let nothing = (Node::TRUE, vec![]);
        if let [(condition, then), rest @ ..] = branches
            && let (Node::Const(1), otherwise) = rest.first().unwrap_or(&nothing)
            && self.is_cheap(then)
            && self.is_cheap(otherwise)
        {
            let condition = self.word_of(condition);
            let [thens, otherwises] = [then, otherwise].map(|block| {
                self.values.clone_from(&before);
                self.run(block, making);
                self.words_of(&joined)
            });
            for ((slot, _), (then, otherwise)) in joined.into_iter().zip(thens.into_iter().zip(otherwises)) {
                self.values.insert(slot, Operand::Whole(self.code.select(condition, then, otherwise)));
            }
            return;
        }

        let end = self.code.label();
        let mut outcomes = vec![];
        for (condition, block) in branches.iter().chain([&nothing]) {
            let next = self.code.label();
            self.values.clone_from(&before);
            self.jump_if(condition, false, next);
            self.run(block, making);
            let values = self.words_of(&joined);
            self.copy_all(&joined, &values);
            outcomes.push(values);
            self.code.jump(end);
            self.code.place(next);
        }
        self.code.place(end);
        for (number, (slot, variable)) in joined.drain(..).enumerate() {
            let bounds = outcomes.iter().flat_map(|values| [values[number].low, values[number].high]);
            let (low, high) = bounds.minmax().into_option().unwrap_or_default();
            self.values.insert(slot, Operand::Whole(variable.between(low, high)));
        }
    }

    fn repeat(&mut self, condition: &Node, block: &[Effect], making: Making) {
        let joined = self.joined_slots(block);
        let first_values = self.words_of(&joined);
        self.copy_all(&joined, &first_values);
        let (again, end) = (self.code.label(), self.code.label());
        self.code.place(again);
        self.values.extend(joined.iter().map(|&(slot, variable)| (slot, Operand::Whole(variable))));
        let at_test = self.values.clone();
        self.jump_if(condition, false, end);
        self.count_turn(making);
        self.run(block, making);

        // One slot's new value may be another's old one, so all are read before any is set.
        let held = joined.iter().map(|&(slot, _)| (slot, self.code.variable())).collect_vec();
        let values = self.words_of(&joined);
        self.copy_all(&held, &values);
        self.copy_all(&joined, &held.iter().map(|&(_, variable)| variable).collect_vec());
        self.code.jump(again);
        self.code.place(end);
        self.values = at_test;
    }

    /// Now and then it looks at the limits, and gives up if the loop may be endless.
    fn count_turn(&mut self, making: Making) {
        let address = self.code.constant(Addresses::TURNS as i64);
        let before = self.code.load(address);
        let turns = self.code.apply_constant(Operator::Add, before, 1);
        self.code.store(address, turns);
        let since_check = self.code.apply_constant(Operator::And, turns, TURNS_BETWEEN_CHECKS as i64 - 1);
        let onward = self.code.label();
        self.code.branch(since_check, true, onward);
        let limits = self.limits.clone();
        let may_go_on = move |turns: i64, earlier: i64| {
            let may_end = turns - earlier < (MOST_TURNS - TURNS_BETWEEN_CHECKS) as i64;
            (may_end && limits.check().is_ok()).then_some(0)
        };
        self.code.call(may_go_on, [turns, making.earlier_turns], self.doubt);
        self.code.place(onward);
    }
}
