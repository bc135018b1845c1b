//! Finds the arrays whose values are only ever moved about.

use std::collections::BTreeMap;
use std::ops::Range;

use itertools::Itertools;

use crate::kinds::rules::Rules;
use crate::kinds::task::Task;
use crate::kinds::task::compile::{Assignment, Compiler, Variant, pinned};

/// What a variant does to such an array.
#[derive(Default)]
pub struct Shuffle {
    /// Where each slot's value goes, if it moves.
    pub destinations: BTreeMap<usize, usize>,
    /// Values that must already be in these slots for that to be so. `a[i] = a[j]; a[j] = 0` takes `a[i]` to be 0.
    pub presumed: Vec<(usize, i64)>,
}

/// The slots of each. They are small, and hold the same values in every start.
pub fn arrays(compiler: &Compiler, variants: &[Variant]) -> Vec<Range<usize>> {
    let task = compiler.task;
    let is_permuted = |slots: &Range<usize>| {
        slots.len() > 1
            && slots.clone().all(|slot| compiler.is_small(slot))
            && task.starts.iter().map(|start| contents(task, slots, start)).all_equal()
            && variants.iter().all(|variant| shuffle(task, variant, slots).is_some())
    };
    task.variables
        .declared
        .declared
        .iter()
        .map(|variable| variable.slots.clone())
        .filter(is_permuted)
        .collect()
}

pub fn presumes_nothing(task: &Task, variants: &[Variant], slots: &Range<usize>) -> bool {
    variants.iter().filter_map(|variant| shuffle(task, variant, slots)).all(|it| it.presumed.is_empty())
}

/// Each value that an array holds, in order, after how many times it does.
pub type Contents = Vec<(usize, i64)>;

pub fn contents(task: &Task, slots: &Range<usize>, state: &[u64]) -> Contents {
    let variables = &task.variables;
    let value = |slot: usize| variables.declared.domains[slot].value_at(variables.fields[slot].get(state));
    slots.clone().map(value).sorted_unstable().dedup_with_count().collect()
}

/// Whether some array starts with several values that all differ. It takes far less time to tell than `arrays`.
pub fn has_arrangement(task: &Task) -> bool {
    let mut arrays = task.variables.declared.declared.iter().map(|variable| &variable.slots);
    arrays.any(|slots| slots.len() > 2 && unique_values(task, slots).len() == slots.len())
}

/// Those that stand once in the array at the start.
pub fn unique_values(task: &Task, slots: &Range<usize>) -> Vec<i64> {
    contents(task, slots, task.start())
        .into_iter()
        .filter(|&(count, _)| count == 1)
        .map(|(_, value)| value)
        .collect()
}

/// `None` if the variant does anything else to the array.
pub fn shuffle(task: &Task, variant: &Variant, slots: &Range<usize>) -> Option<Shuffle> {
    let value_at = |slot: usize, place: usize| task.variables.declared.domains[slot].value_at(place as u64);
    let writes = variant.writes().iter().filter(|write| slots.contains(&write.slot()));
    let mut unmoved = writes.clone().map(Assignment::slot).collect_vec();
    let mut shuffle = Shuffle::default();
    let mut constants = vec![];
    for write in writes {
        match write {
            Assignment::Function { slot, source, values } => {
                let is_kept = |(old, new): (usize, &Option<usize>)| {
                    new.is_none_or(|new| value_at(*slot, new) == value_at(*source, old))
                };
                if !values.iter().enumerate().all(is_kept) {
                    return None;
                }
                unmoved.remove(unmoved.iter().position(|other| other == source)?);
                shuffle.destinations.insert(*source, *slot);
            }
            Assignment::Constant { slot, value } => constants.push((*slot, value_at(*slot, *value))),
        }
    }
    for (slot, value) in constants {
        let held = |source: usize| pinned(&variant.allowed, source).map(|place| value_at(source, place));
        let known = unmoved.iter().position(|&source| held(source) == Some(value));
        let source = unmoved.remove(known.or(unmoved.iter().position(|&source| held(source).is_none()))?);
        if known.is_none() {
            shuffle.presumed.push((source, value));
        }
        shuffle.destinations.insert(source, slot);
    }
    Some(shuffle)
}
