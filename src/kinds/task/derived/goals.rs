//! The values that each slot has in some goal, however the goal is worded.
//!
//! `t[i] < t[i + 1]` names no value, but if `t` is only ever rearranged it leaves each slot just one.

use std::ops::Range;

use itertools::Itertools;

use super::permuted::{Contents, contents};
use crate::expr::{Node, Reader};
use crate::kinds::rules::Rules;
use crate::kinds::task::compile::{Allowed, Compiler, pinned};
use crate::search::SearchError;

/// In nodes. Past it, only what follows without trying cases is kept.
const MOST_EFFORT: usize = 3_000_000;
const MOST_CASES_TO_COMPARE: usize = 1 << 12;

struct Solver<'a> {
    compiler: &'a Compiler<'a>,
    /// The parts of the goal that compare small slots, each after those slots.
    parts: Vec<(Vec<usize>, Node)>,
    /// The slots of each array that is only rearranged, with how many times it holds each value.
    arrays: Vec<(Range<usize>, Contents)>,
    effort: usize,
    scratch: Vec<i64>,
}

/// What is so of every goal in which these arrays hold what they start with. The goal cannot fault.
pub fn outline(compiler: &Compiler, permuted: &[Range<usize>]) -> Result<Allowed, SearchError> {
    let task = compiler.task;
    let (mut allowed, rest) = compiler.goal_parts()?;
    let mut parts = rest.into_iter().map(|part| (part.slots().into_iter().collect_vec(), part)).collect_vec();
    parts.retain(|(slots, _)| slots.iter().all(|&slot| compiler.is_small(slot)));
    if parts.is_empty() {
        return Ok(allowed);
    }
    for slot in
        parts.iter().flat_map(|(slots, _)| slots.iter().copied()).chain(permuted.iter().cloned().flatten())
    {
        allowed.entry(slot).or_insert_with(|| vec![true; compiler.domains[slot].len()]);
    }
    let arrays = permuted.iter().map(|slots| (slots.clone(), contents(task, slots, task.start()))).collect();
    let mut solver =
        Solver { compiler, parts, arrays, effort: MOST_EFFORT, scratch: vec![0; compiler.domains.len()] };
    solver.propagate(&mut allowed)?;

    let mut in_a_goal: Allowed =
        allowed.iter().map(|(&slot, values)| (slot, vec![false; values.len()])).collect();
    let mut cases = vec![allowed.clone()];
    while let Some(mut case) = cases.pop() {
        solver.propagate(&mut case)?;
        if solver.effort == 0 {
            return Ok(allowed);
        }
        let compared = solver.parts.iter().flat_map(|(slots, _)| slots.iter().copied());
        let choices = compared.map(|slot| (places(&case, slot).count(), slot));
        match choices.filter(|&(count, _)| count != 1).min() {
            _ if case.values().any(|values| !values.contains(&true)) => {}
            Some((_, slot)) => {
                cases.extend(places(&case, slot).map(|place| with_only(case.clone(), slot, place)))
            }
            None => {
                cov_mark::hit!(goal_is_solved_for);
                for (known, values) in in_a_goal.values_mut().zip(case.values()) {
                    known.iter_mut().zip(values).for_each(|(known, value)| *known |= value);
                }
            }
        }
    }
    Ok(in_a_goal)
}

fn places(allowed: &Allowed, slot: usize) -> impl Iterator<Item = usize> + Clone {
    allowed[&slot].iter().positions(|&is_allowed| is_allowed)
}

fn with_only(mut allowed: Allowed, slot: usize, place: usize) -> Allowed {
    allowed.insert(slot, (0..allowed[&slot].len()).map(|other| other == place).collect());
    allowed
}

impl Solver<'_> {
    /// Rules values out until no more can be, or the effort is spent.
    fn propagate(&mut self, allowed: &mut Allowed) -> Result<(), SearchError> {
        while self.effort > 0 {
            let before = allowed.clone();
            self.spend(allowed.values().map(Vec::len).sum())?;
            self.keep_counts(allowed);
            for part in 0..self.parts.len() {
                self.keep_supported(part, allowed)?;
            }
            if *allowed == before || allowed.values().any(|values| !values.contains(&true)) {
                break;
            }
        }
        Ok(())
    }

    fn spend(&mut self, nodes: usize) -> Result<(), SearchError> {
        self.effort = self.effort.saturating_sub(nodes);
        self.compiler.meter.work(nodes / 16)
    }

    /// A value stands in an array no more often than it did.
    fn keep_counts(&self, allowed: &mut Allowed) {
        let domains = self.compiler.domains;
        for (slots, contents) in &self.arrays {
            let value = |slot: usize| pinned(allowed, slot).map(|place| domains[slot].value_at(place as u64));
            let settled = slots.clone().map(value).collect_vec();
            let counts = settled.iter().flatten().counts();
            for (slot, own) in slots.clone().zip(&settled) {
                for (value, is_allowed) in domains[slot].values().zip(allowed.entry(slot).or_default()) {
                    let elsewhere =
                        counts.get(&value).map_or(0, |count| count - usize::from(*own == Some(value)));
                    let held =
                        contents.binary_search_by_key(&value, |&(_, it)| it).map_or(0, |at| contents[at].0);
                    *is_allowed &= elsewhere < held;
                }
            }
        }
    }

    /// Once a part has few cases left, a value stays only if one of them has it and holds.
    fn keep_supported(&mut self, part: usize, allowed: &mut Allowed) -> Result<(), SearchError> {
        let (slots, condition) = &self.parts[part];
        let choices = slots.iter().map(|&slot| places(allowed, slot).collect_vec()).collect_vec();
        let cases = choices.iter().map(Vec::len).fold(1, usize::saturating_mul);
        if self.effort == 0
            || cases > MOST_CASES_TO_COMPARE
            || choices.iter().filter(|it| it.len() > 1).count() > 2
        {
            return self.spend(slots.len());
        }
        let mut supported = slots.iter().map(|slot| vec![false; allowed[slot].len()]).collect_vec();
        for case in choices.into_iter().multi_cartesian_product() {
            for (&slot, &place) in slots.iter().zip(&case) {
                self.scratch[slot] = self.compiler.domains[slot].value_at(place as u64);
            }
            // Where it faults, a part before it is false.
            if Reader::of(&self.scratch).holds(condition).is_ok_and(|holds| holds) {
                supported.iter_mut().zip(case).for_each(|(values, place)| values[place] = true);
            }
        }
        allowed.extend(slots.iter().copied().zip(supported));
        self.spend(cases * (condition.size() + 8))
    }
}
