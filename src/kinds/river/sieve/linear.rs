//! Rewrites a rule as alternatives, each a list of thresholds on weighted headcounts.

use std::collections::BTreeMap;

use itertools::iproduct;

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

/// `None` if the condition is not linear in the headcounts, or has too many cases.
pub fn cases(river: &River, condition: &Node) -> Option<Cases> {
    let cases = match condition {
        Node::Const(0) => vec![],
        Node::Const(_) => vec![vec![]],
        Node::Any(parts) => parts.iter().map(|part| cases(river, part)).collect::<Option<Vec<_>>>()?.concat(),
        Node::All(parts) => cases_of_all(river, parts)?,
        Node::Compare(comparison, operands, _) => cases_of_comparison(river, *comparison, operands)?,
        _ => return None,
    };
    (cases.len() <= MOST_CASES).then_some(cases)
}

/// A case for each way to choose one case of every part.
fn cases_of_all(river: &River, parts: &[Node]) -> Option<Cases> {
    let mut so_far: Cases = vec![vec![]];
    for part in parts {
        let next = cases(river, part)?;
        if next.len() * so_far.len() > MOST_CASES {
            return None;
        }
        so_far = iproduct!(&so_far, &next).map(|(first, second)| [&first[..], second].concat()).collect();
    }
    Some(so_far)
}

fn cases_of_comparison(river: &River, comparison: Comparison, [left, right]: &[Node; 2]) -> Option<Cases> {
    let mut difference = Sum::default();
    difference.add(river, left, 1)?;
    difference.add(river, right, -1)?;
    let form: Form = difference.weights.into_iter().filter(|&(_, weight)| weight != 0).collect();
    let at_least =
        |least: i64| Threshold { form: form.clone(), least: least - difference.constant, is_met: true };
    let below = |least: i64| Threshold { is_met: false, ..at_least(least) };
    Some(match comparison {
        Comparison::AtLeast => vec![vec![at_least(0)]],
        Comparison::More => vec![vec![at_least(1)]],
        Comparison::Less => vec![vec![below(0)]],
        Comparison::AtMost => vec![vec![below(1)]],
        Comparison::Equal => vec![vec![at_least(0), below(1)]],
        Comparison::NotEqual => vec![vec![below(0)], vec![at_least(1)]],
    })
}

#[derive(Default)]
struct Sum {
    weights: BTreeMap<usize, i64>,
    constant: i64,
}

impl Sum {
    /// Adds `times × node`, unless that is not linear or grows too large.
    fn add(&mut self, river: &River, node: &Node, times: i64) -> Option<()> {
        match node {
            Node::Tally(Tally::Here(crowd)) => {
                for entity in crowd.members() {
                    self.add_weight(entity, times)?;
                }
            }
            Node::Tally(Tally::Sum(attribute, _)) => {
                for &(entity, value) in &river.attributes[*attribute as usize].values {
                    self.add_weight(entity, value.checked_mul(times)?)?;
                }
            }
            Node::Const(value) => {
                self.constant = sum_within(self.constant, value.checked_mul(times)?, LARGEST_CONSTANT)?;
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
                self.add(river, first, times)?;
            }
            _ => return None,
        }
        Some(())
    }

    fn add_weight(&mut self, entity: usize, weight: i64) -> Option<()> {
        let total = self.weights.entry(entity).or_default();
        *total = sum_within(*total, weight, LARGEST_WEIGHT)?;
        Some(())
    }
}

fn sum_within(one: i64, other: i64, largest: i64) -> Option<i64> {
    one.checked_add(other).filter(|sum| (-largest..=largest).contains(sum))
}
