//! Individuals, or blocks of them such as couples, that the puzzle cannot tell apart.

mod finder;
mod shape;

use std::collections::HashMap;

use itertools::Itertools;
use num_bigint::BigUint;

use super::River;
use crate::kinds::packing::Field;
use crate::search::Meter;
use finder::{Block, Finder};

/// Past these, looking for symmetry could cost more than the search.
const MOST_ENTITIES: usize = 128;
const MOST_NODES: usize = 20_000;

#[derive(Clone)]
pub struct Symmetry {
    classes: Vec<Class>,
    /// Room to work in.
    keys: Vec<u64>,
}

/// A set of interchangeable blocks.
#[derive(Clone)]
struct Class {
    /// Each block, as the fields that say which side its members are on.
    fields: Vec<Vec<Field>>,
    /// Each block, as its entities.
    blocks: Vec<Block>,
}

impl Class {
    /// `None` unless each block is made of individuals whose sides together fit in a key.
    fn of(river: &River, blocks: &[Block]) -> Option<Self> {
        let mut class = Self { fields: vec![], blocks: blocks.to_vec() };
        for block in blocks {
            let fields: Vec<Field> =
                block.iter().map(|&entity| river.placing.side_field(entity)).collect::<Option<_>>()?;
            if fields.iter().map(|field| field.mask.count_ones()).sum::<u32>() > u64::BITS {
                return None;
            }
            class.fields.push(fields);
        }
        Some(class)
    }

    fn keys(&self, state: &[u64]) -> impl Iterator<Item = u64> {
        self.fields.iter().map(|fields| key(fields, state))
    }

    /// The distinct ways to deal out the blocks' positions among them: a multinomial coefficient.
    fn arrangements(&self, state: &[u64]) -> BigUint {
        let factorial = |number: usize| (1..=number).product::<BigUint>();
        factorial(self.blocks.len())
            / self.keys(state).counts().into_values().map(factorial).product::<BigUint>()
    }
}

impl Symmetry {
    /// At a limit it gives up, and leaves the search to notice the limit again.
    pub(super) fn of(river: &River, meter: &Meter) -> Option<Self> {
        let nodes: usize = river.rules.iter().map(|rule| rule.constraint.broken.size()).sum();
        if river.entities.len() > MOST_ENTITIES
            || nodes > MOST_NODES
            || !river.is_fault_free()
            || river.bounds(&river.goal.condition).is_none()
        {
            return None;
        }
        let found = Finder::new(river, meter)?.classes().ok()?;
        let classes = found.iter().filter_map(|blocks| Class::of(river, blocks)).collect_vec();
        (!classes.is_empty()).then_some(Self { classes, keys: vec![] })
    }

    /// The first members of blocks who are on a side, grouped where their blocks stand alike, each group under its first.
    /// Which of a group cross makes no difference, only how many.
    pub(super) fn queues(&self, state: &[u64], side: usize) -> HashMap<usize, Vec<usize>> {
        let mut queues = HashMap::new();
        for Class { fields, blocks } in &self.classes {
            let here = fields.iter().zip(blocks).filter(|(fields, _)| fields[0].get(state) == side as u64);
            let by_key = here.map(|(fields, block)| (key(fields, state), block[0])).into_group_map();
            queues.extend(by_key.into_values().map(|queue| (queue[0], queue)));
        }
        queues
    }

    /// Those whom no load needs. One that takes from a later block of those that stand
    /// alike is like one that takes from an earlier, and it can take from no more blocks than it has seats.
    pub(super) fn spare_members(&self, state: &[u64], seats: usize) -> Vec<usize> {
        let mut spare = vec![];
        for class in &self.classes {
            let by_key = class.keys(state).zip(&class.blocks).into_group_map();
            spare.extend(by_key.into_values().flat_map(|alike| alike.into_iter().skip(seats)).flatten());
        }
        spare
    }

    /// How many states a state stands for.
    pub fn orbit_size(&self, state: &[u64]) -> BigUint {
        self.classes.iter().map(|class| class.arrangements(state)).product()
    }

    /// Rewrites a state as the one that stands for all those like it. Like states differ only in
    /// the order of each class's keys, so sorting those makes them equal.
    pub fn canonicalise(&mut self, state: &mut [u64]) {
        cov_mark::hit!(symmetry);
        for class in &self.classes {
            self.keys.clear();
            self.keys.extend(class.keys(state));
            self.keys.sort_unstable();
            for (fields, &key) in class.fields.iter().zip(&self.keys) {
                set_key(fields, key, state);
            }
        }
    }
}

/// Where a block's members stand, as one number.
#[inline]
fn key(fields: &[Field], state: &[u64]) -> u64 {
    fields.iter().fold(0, |key, field| key * (field.mask + 1) + field.get(state))
}

#[inline]
fn set_key(fields: &[Field], mut key: u64, state: &mut [u64]) {
    for field in fields.iter().rev() {
        field.set(state, key & field.mask);
        key >>= field.mask.trailing_ones();
    }
}
