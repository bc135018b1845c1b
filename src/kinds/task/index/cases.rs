//! The values that some slots must have for a condition to hold.

use std::collections::BTreeMap;

use itertools::{Itertools, iproduct};

use crate::expr::{ChainLink, Node, Operation, Primitive, Ranges};
use crate::syntax::ast::Comparison;

const MOST_CASES: usize = 32;
/// Further tests would rule out little more.
const MOST_SLOTS: usize = 16;
/// Beyond any value, with room to add to it.
const FAR: i128 = 1 << 100;

/// Some slots in order, each with its value.
pub type Case = Vec<(usize, i64)>;

/// Where none of these is so, the guard is false and does not fault.
pub fn cases_of_guard(guard: &Node, ranges: &Ranges) -> Vec<Case> {
    let mut known = BTreeMap::new();
    let mut parts = vec![];
    for part in guard.conjuncts() {
        let part = if known.is_empty() {
            part.clone()
        } else {
            part.substituted(&|slot| known.get(&slot).copied().map(Node::Const))
        };
        // A test that might fault must run, so none after it may rule the move out.
        if !ranges.cannot_fault(&part) {
            break;
        }
        parts.push(cases(&part));
        if let Some([only]) = parts.last().map(Vec::as_slice) {
            known.extend(only.iter().copied());
        }
    }
    all(parts.into_iter())
}

fn any_state() -> Vec<Case> {
    vec![Case::new()]
}

/// One of these is so wherever the condition holds.
fn cases(condition: &Node) -> Vec<Case> {
    match condition {
        Node::Const(0) => vec![],
        Node::OnGrid(inner) => cases(inner),
        Node::All(parts) => all(parts.iter().map(cases)),
        Node::Any(parts) => any(parts.iter().map(cases)),
        Node::Call(call) => match &call.function {
            Primitive::Among(domain) => {
                any(domain.values().map(|value| within(&call.first, value.into(), value.into())))
            }
            _ => any_state(),
        },
        Node::Compare(comparison, sides, _) => {
            // The bounds on the left side less the right.
            let (low, high) = match comparison {
                Comparison::Equal => (0, 0),
                Comparison::Less => (-FAR, -1),
                Comparison::AtMost => (-FAR, 0),
                Comparison::More => (1, FAR),
                Comparison::AtLeast => (0, FAR),
                Comparison::NotEqual => return any_state(),
            };
            sum_within([(1, &sides[0]), (-1, &sides[1])], low, high)
        }
        _ => any_state(),
    }
}

fn within(number: &Node, low: i128, high: i128) -> Vec<Case> {
    match number {
        Node::Slot(slot) if high - low < MOST_CASES as i128 => {
            (low..=high).filter_map(|value| Some(vec![(*slot, value.try_into().ok()?)])).collect()
        }
        Node::Call(call) if matches!(call.function, Primitive::Abs) => {
            let low = low.max(0);
            any([within(&call.first, low, high), within(&call.first, -high, -low)].into_iter())
        }
        Node::Arithmetic(first, steps) => match steps.iter().map(signed).collect::<Option<Vec<_>>>() {
            Some(rest) => sum_within([(1, &**first)].into_iter().chain(rest), low, high),
            None => any_state(),
        },
        _ => any_state(),
    }
}

fn signed(step: &ChainLink) -> Option<(i128, &Node)> {
    match step.operation {
        Operation::Add => Some((1, &step.operand)),
        Operation::Subtract => Some((-1, &step.operand)),
        _ => None,
    }
}

fn sum_within<'a>(
    terms: impl IntoIterator<Item = (i128, &'a Node)>,
    mut low: i128,
    mut high: i128,
) -> Vec<Case> {
    let mut unknown = vec![];
    for (sign, term) in terms {
        match term.constant() {
            Some(value) => {
                low -= sign * i128::from(value);
                high -= sign * i128::from(value);
            }
            None => unknown.push((sign, term)),
        }
    }
    match unknown[..] {
        [(1, term)] => within(term, low, high),
        [(_, term)] => within(term, -high, -low),
        // A `count`: so many of its conditions must hold, and so many must fail.
        _ if unknown.iter().all(|&(sign, term)| sign == 1 && matches!(term, Node::Compare(..))) => {
            let holding = unknown.iter().map(|(_, term)| cases(term)).collect_vec();
            let failing = unknown.iter().map(|&(_, term)| cases(&term.clone().negated())).collect_vec();
            all([at_least(low, &holding), at_least(unknown.len() as i128 - high, &failing)].into_iter())
        }
        _ => any_state(),
    }
}

fn at_least(count: i128, conditions: &[Vec<Case>]) -> Vec<Case> {
    let count = count.clamp(0, conditions.len() as i128) as usize;
    // Any that always may hold can be among them.
    if conditions.iter().filter(|cases| cases.iter().any(Case::is_empty)).count() >= count {
        return any_state();
    }
    let choices = conditions.iter().combinations(count).take(MOST_CASES + 1).enumerate();
    any(choices
        .map(|(number, chosen)| if number < MOST_CASES { all(chosen.into_iter()) } else { any_state() }))
}

fn any(parts: impl Iterator<Item = Vec<Case>>) -> Vec<Case> {
    let cases = parts.flatten().take(MOST_CASES + 1).collect_vec();
    if cases.len() > MOST_CASES || cases.iter().any(Case::is_empty) { any_state() } else { cases }
}

/// A part that would make too many cases is left out, and of two values for one slot either will do.
fn all(parts: impl Iterator<Item = impl AsRef<[Case]>>) -> Vec<Case> {
    let mut cases = any_state();
    for part in parts {
        match part.as_ref() {
            part if cases.len() * part.len() > MOST_CASES
                || cases.iter().any(|case| case.len() >= MOST_SLOTS) => {}
            [only] => cases.iter_mut().for_each(|case| add(case, only)),
            part => {
                cases = iproduct!(cases, part)
                    .map(|(mut case, more)| {
                        add(&mut case, more);
                        case
                    })
                    .collect();
            }
        }
    }
    cases
}

fn add(case: &mut Case, more: &Case) {
    for &(slot, value) in more {
        if let Err(place) = case.binary_search_by_key(&slot, |&(known, _)| known) {
            case.insert(place, (slot, value));
        }
    }
}
