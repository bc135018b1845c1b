//! Rewrites a rule as alternatives, each a list of thresholds on weighted headcounts.

use std::collections::BTreeMap;

use crate::expr::{Node, Operation, Tally};
use crate::kinds::river::River;
use crate::syntax::ast::Comparison;

/// A weight for each entity that counts.
pub type Form = Vec<(usize, i64)>;

/// `form >= least`, or its opposite.
#[derive(Clone)]
pub struct Threshold {
    pub form: Form,
    pub least: i64,
    pub is_met: bool,
}

/// The rule is broken where all the thresholds of any one case are as stated.
pub type Cases = Vec<Vec<Threshold>>;

const MOST_CASES: usize = 256;
/// Small enough that no weighted headcount overflows.
const LARGEST_WEIGHT: i64 = 1 << 18;
const LARGEST_CONSTANT: i64 = 1 << 60;

pub fn cases(river: &River, condition: &Node) -> Option<Cases> {
    let cases = match condition {
        Node::Const(0) => vec![],
        Node::Const(_) => vec![vec![]],
        Node::Any(parts) => parts.iter().map(|part| cases(river, part)).collect::<Option<Vec<_>>>()?.concat(),
        Node::All(parts) => parts.iter().try_fold(vec![vec![]], |so_far: Cases, part| {
            let next = cases(river, part).filter(|next| next.len() * so_far.len() <= MOST_CASES)?;
            Some(
                so_far
                    .iter()
                    .flat_map(|first| next.iter().map(move |second| [&first[..], second].concat()))
                    .collect(),
            )
        })?,
        Node::Compare(comparison, sides, _) => {
            let mut difference = Sum::default();
            difference.add(river, &sides[0], 1)?;
            difference.add(river, &sides[1], -1)?;
            let form: Form = difference.weights.into_iter().filter(|&(_, weight)| weight != 0).collect();
            let at_least = |least: i64, is_met| Threshold {
                form: form.clone(),
                least: least - difference.constant,
                is_met,
            };
            match comparison {
                Comparison::AtLeast => vec![vec![at_least(0, true)]],
                Comparison::More => vec![vec![at_least(1, true)]],
                Comparison::Less => vec![vec![at_least(0, false)]],
                Comparison::AtMost => vec![vec![at_least(1, false)]],
                Comparison::Equal => vec![vec![at_least(0, true), at_least(1, false)]],
                Comparison::NotEqual => vec![vec![at_least(0, false)], vec![at_least(1, true)]],
            }
        }
        _ => return None,
    };
    (cases.len() <= MOST_CASES).then_some(cases)
}

#[derive(Default)]
struct Sum {
    weights: BTreeMap<usize, i64>,
    constant: i64,
}

impl Sum {
    fn add(&mut self, river: &River, node: &Node, times: i64) -> Option<()> {
        let mut weigh = |entity: usize, weight: i64| {
            let total = self.weights.entry(entity).or_default();
            *total = total
                .checked_add(weight.checked_mul(times)?)
                .filter(|total| total.unsigned_abs() <= LARGEST_WEIGHT as u64)?;
            Some(())
        };
        match node {
            Node::Tally(Tally::Here(crowd)) => crowd.members().try_for_each(|entity| weigh(entity, 1)),
            Node::Tally(Tally::Sum(attribute, _)) => river.attributes[*attribute as usize]
                .values
                .iter()
                .try_for_each(|&(entity, value)| weigh(entity, value)),
            Node::Const(value) => {
                self.constant = self
                    .constant
                    .checked_add(value.checked_mul(times)?)
                    .filter(|total| total.unsigned_abs() <= LARGEST_CONSTANT as u64)?;
                Some(())
            }
            Node::Arithmetic(first, steps) => {
                // Read from the end, a product scales all that comes before it.
                let mut times = times;
                for (at, step) in steps.iter().enumerate().rev() {
                    match (step.operation, step.operand.constant(), first.constant()) {
                        (Operation::Add, ..) => self.add(river, &step.operand, times)?,
                        (Operation::Subtract, ..) => self.add(river, &step.operand, times.checked_neg()?)?,
                        (Operation::Multiply, Some(factor), _) => times = times.checked_mul(factor)?,
                        (Operation::Multiply, None, Some(factor)) if at == 0 => {
                            return self.add(river, &step.operand, times.checked_mul(factor)?);
                        }
                        _ => return None,
                    }
                }
                self.add(river, first, times)
            }
            _ => None,
        }
    }
}
