//! Values and conditions.

use itertools::Itertools;

use super::Coder;
use super::operand::Operand;
use crate::expr::{Extreme, Node, Operation, compare, with_enough_stack};
use crate::machine::{Label, Operator, Word};
use crate::syntax::ast::Comparison;

/// So many nodes take about the time of one branch that the processor guesses wrong.
const NODES_WORTH_A_BRANCH: usize = 32;

/// Whether it is quicker to work them all out than to decide which are needed. None of these can leave the grid.
pub(super) fn are_cheap<'n>(nodes: impl IntoIterator<Item = &'n Node>) -> bool {
    let mut size = 0;
    let mut is_dear = |node: &Node| {
        size += 1;
        match node {
            Node::Arithmetic(_, steps) => {
                steps.iter().any(|step| !matches!(step.operation, Operation::Add | Operation::Subtract))
            }
            Node::Call(_) | Node::Lookup(_) | Node::Extreme(_) | Node::Fault(_) => true,
            _ => size > NODES_WORTH_A_BRANCH,
        }
    };
    !nodes.into_iter().any(|node| node.reaches(&mut is_dear))
}

impl Coder<'_> {
    pub(super) fn word_of(&mut self, node: &Node) -> Word {
        let operand = self.operand(node);
        self.word(&operand)
    }

    pub(super) fn operand(&mut self, node: &Node) -> Operand {
        if self.is_too_long() {
            return self.constant(0);
        }
        with_enough_stack(|| self.operand_by_kind(node))
    }

    fn operand_by_kind(&mut self, node: &Node) -> Operand {
        Operand::Whole(match node {
            Node::Const(value) => self.code.constant(*value),
            Node::Slot(slot) => return self.read_slot(*slot),
            Node::Lookup(lookup) => return self.look_up(lookup),
            Node::Tally(_) => unreachable!("only a river declares entities"),
            Node::Fault(fault) => {
                self.code.jump(self.label_for(fault));
                self.code.constant(0)
            }
            Node::Not(inner) => {
                let truth = self.word_of(inner);
                self.code.apply_constant(Operator::Equal, truth, 0)
            }
            Node::All(parts) if are_cheap(parts) => self.junction(true, parts),
            Node::Any(parts) if are_cheap(parts) => self.junction(false, parts),
            Node::All(_) | Node::Any(_) | Node::OnGrid(_) => {
                self.truth_of(|this, fails| this.jump_if(node, false, fails))
            }
            Node::Compare(comparison, sides, _) => return self.comparison(*comparison, sides),
            Node::Arithmetic(first, steps) => {
                let mut value = self.operand(first);
                for step in steps {
                    let operand = self.operand(&step.operand);
                    value = self.operation(step.operation, [&value, &operand], step.span);
                }
                return value;
            }
            Node::Call(call) => {
                let first = self.operand(&call.first);
                let second = self.operand(call.second.as_ref().unwrap_or(&Node::FALSE));
                return self.primitive(&call.function, [&first, &second], call.span);
            }
            Node::Extreme(extreme) => self.extreme(extreme),
            Node::If(branches, otherwise) => self.conditional(branches, otherwise),
        })
    }

    fn comparison(&mut self, comparison: Comparison, sides: &[Node; 2]) -> Operand {
        let [left, right] = sides.each_ref().map(|side| self.operand(side));
        let plain = |left, right| Ok(compare(comparison, left, right).into());
        if let Some(result) = self.tabulated([&left, &right], plain) {
            return result;
        }
        let (left, right) = (self.word(&left), self.word(&right));
        Operand::Whole(match comparison {
            Comparison::Equal => self.code.apply(Operator::Equal, left, right),
            Comparison::NotEqual => self.code.apply(Operator::NotEqual, left, right),
            Comparison::Less => self.code.apply(Operator::Less, left, right),
            Comparison::AtMost => self.code.apply(Operator::AtMost, left, right),
            Comparison::More => self.code.apply(Operator::Less, right, left),
            Comparison::AtLeast => self.code.apply(Operator::AtMost, right, left),
        })
    }

    /// With no branch.
    fn junction(&mut self, needs_all: bool, parts: &[Node]) -> Word {
        let truths = parts.iter().map(|part| self.word_of(part).between(0, 1)).collect_vec();
        let operator = if needs_all { Operator::And } else { Operator::Or };
        let joined = truths.into_iter().reduce(|one, other| self.code.apply(operator, one, other));
        joined.unwrap_or_else(|| self.code.constant(needs_all.into()))
    }

    /// 1, unless the test jumps to the label that it is given.
    pub(super) fn truth_of(&mut self, test: impl FnOnce(&mut Self, Label)) -> Word {
        let (truth, fails) = (self.code.variable(), self.code.label());
        let [no, yes] = [0, 1].map(|value| self.code.constant(value));
        self.code.copy(truth, no);
        test(self, fails);
        self.code.copy(truth, yes);
        self.code.place(fails);
        truth.between(0, 1)
    }

    /// Jumps if the condition has this truth.
    pub(super) fn jump_if(&mut self, condition: &Node, truth: bool, label: Label) {
        with_enough_stack(|| match (condition, truth) {
            (Node::Not(inner), _) => self.jump_if(inner, !truth, label),
            (Node::All(parts), false) | (Node::Any(parts), true) => self.jump_if_any(parts, truth, label),
            (Node::OnGrid(inner), false) => {
                let outer = std::mem::replace(&mut self.off_grid, label);
                self.jump_if(inner, false, label);
                self.off_grid = outer;
            }
            (Node::All(_) | Node::Any(_) | Node::OnGrid(_), _) => {
                let onward = self.code.label();
                self.jump_if(condition, !truth, onward);
                self.code.jump(label);
                self.code.place(onward);
            }
            _ => {
                let value = self.word_of(condition);
                self.code.branch(value, truth, label);
            }
        });
    }

    /// Cheap neighbours share one branch.
    fn jump_if_any(&mut self, mut parts: &[Node], truth: bool, label: Label) {
        while let [first, rest @ ..] = parts {
            let cheap = (1..=parts.len()).take_while(|&length| are_cheap(&parts[..length])).count();
            if cheap == 0 {
                self.jump_if(first, truth, label);
                parts = rest;
            } else {
                let joined = self.junction(!truth, &parts[..cheap]);
                self.code.branch(joined, truth, label);
                parts = &parts[cheap..];
            }
        }
    }

    fn conditional(&mut self, branches: &[(Node, Node)], otherwise: &Node) -> Word {
        if let [(condition, then)] = branches
            && are_cheap([then, otherwise])
        {
            let [condition, then, otherwise] = [condition, then, otherwise].map(|node| self.word_of(node));
            return self.code.select(condition, then, otherwise);
        }
        let cases =
            branches.iter().map(|(condition, value)| (condition, value)).chain([(&Node::TRUE, otherwise)]);
        self.first_that_holds(cases, |this, condition, fails| this.jump_if(condition, false, fails))
    }

    /// The value of the first case whose test does not jump. One of them must not.
    pub(super) fn first_that_holds<'n, Test>(
        &mut self,
        cases: impl Iterator<Item = (Test, &'n Node)>,
        run_test: impl Fn(&mut Self, Test, Label),
    ) -> Word {
        let (result, end) = (self.code.variable(), self.code.label());
        let (mut low, mut high) = (i64::MAX, i64::MIN);
        for (test, value) in cases {
            let next = self.code.label();
            run_test(self, test, next);
            let value = self.word_of(value);
            (low, high) = (low.min(value.low), high.max(value.high));
            self.code.copy(result, value);
            self.code.jump(end);
            self.code.place(next);
        }
        self.code.place(end);
        result.between(low.min(high), high)
    }

    fn extreme(&mut self, extreme: &Extreme) -> Word {
        let worst = if extreme.greatest { i64::MIN } else { i64::MAX };
        let mut best: Option<Word> = None;
        for (condition, value) in &extreme.candidates {
            let value = match condition {
                Node::Const(1) => self.word_of(value),
                _ => self.conditional(&[(condition.clone(), value.clone())], &Node::Const(worst)),
            };
            let other = best.unwrap_or(value);
            let is_less = self.code.apply(Operator::Less, value, other);
            best = Some(match extreme.greatest {
                true => self.code.select(is_less, other, value).between(value.low.max(other.low), i64::MAX),
                false => {
                    self.code.select(is_less, value, other).between(i64::MIN, value.high.min(other.high))
                }
            });
        }
        let best = best.unwrap_or_else(|| self.code.constant(worst));
        let may_be_empty = self.code.apply_constant(Operator::Equal, best, worst);
        self.code.branch(may_be_empty, true, self.doubt);
        best
    }
}
