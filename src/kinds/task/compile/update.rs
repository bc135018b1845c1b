//! The state that a variant leads to, by a mask and a lookup for each value that it carries over.

use std::collections::BTreeMap;

use super::variant::{Assignment, Transition};
use crate::kinds::packing::Field;
use crate::search::{Cost, copy_state};

pub struct Update {
    pub cost: Cost,
    /// The first word's mask stands apart, since most states have no other word.
    first: Mask,
    others: Vec<(usize, Mask)>,
    transfers: Vec<Transfer>,
}

/// Clears the written fields of a word, and sets those that are constant.
#[derive(Clone, Copy)]
struct Mask {
    keep: u64,
    set: u64,
}

/// Fills a cleared field according to the old value of `source`.
struct Transfer {
    source: Field,
    word: usize,
    bits: Vec<u64>,
}

impl Mask {
    const UNCHANGED: Self = Self { keep: u64::MAX, set: 0 };

    #[inline(always)]
    fn apply(self, word: u64) -> u64 {
        word & self.keep | self.set
    }
}

impl Update {
    pub fn new(fields: &[Field], exact: &Transition) -> Self {
        let mut masks = BTreeMap::new();
        let mut transfers = vec![];
        for write in &exact.writes {
            let field = fields[write.slot()];
            let in_place = |value: usize| (value as u64) << field.shift;
            let mask = masks.entry(field.word).or_insert(Mask::UNCHANGED);
            match write {
                Assignment::Constant { value, .. } => {
                    mask.keep &= !field.bits();
                    mask.set |= in_place(*value);
                }
                Assignment::Function { source, values, .. } => {
                    mask.keep &= !field.bits();
                    let bits = values.iter().map(|value| in_place(value.unwrap_or(0))).collect();
                    transfers.push(Transfer { source: fields[*source], word: field.word, bits });
                }
            }
        }
        let first = masks.remove(&0).unwrap_or(Mask::UNCHANGED);
        Self { cost: Cost::of(exact.cost), first, others: masks.into_iter().collect(), transfers }
    }

    /// As `apply`, for a state of one word.
    #[inline(always)]
    pub fn apply_to_word(&self, state: u64) -> u64 {
        let mut next = self.first.apply(state);
        for Transfer { source, bits, .. } in &self.transfers {
            next |= bits[(state >> source.shift & source.mask) as usize];
        }
        next
    }

    /// Every source is read from the old state, so the order of the writes does not matter.
    pub fn apply(&self, state: &[u64], next: &mut [u64]) {
        copy_state(state, next);
        next[0] = self.first.apply(next[0]);
        for &(word, mask) in &self.others {
            cov_mark::hit!(update_in_wide_state);
            next[word] = mask.apply(next[word]);
        }
        for Transfer { source, word, bits } in &self.transfers {
            next[*word] |= bits[source.get(state) as usize];
        }
    }
}
