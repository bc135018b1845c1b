//! Variants compiled over the packed state: a lookup for each byte of it gives the variants that
//! are allowed, and a mask or a lookup gives each one's next state.

use itertools::Itertools;

use super::Custom;
use super::variant::{Variant, Write};
use crate::kinds::packing::{Field, copy_state};
use crate::search::Cost;

const CHUNK_BITS: u32 = 8;
const MOST_WORDS: usize = 1 << 22;

pub struct Tables {
    /// Runs of small fields, each with the set of variants that each of its values allows.
    chunks: Vec<(Field, Vec<u64>)>,
    every_variant: Vec<u64>,
    pub actions: Vec<Action>,
}

pub struct Action {
    /// The move that it is a variant of.
    pub number: usize,
    /// Absent if the plain rules must make the move.
    pub update: Option<Update>,
}

pub struct Update {
    pub cost: Cost,
    /// The bits to keep and to set in the first word, then likewise for other words that change.
    first: (u64, u64),
    others: Vec<(usize, u64, u64)>,
    /// An old field, and for each of its values the bits to set in a word.
    transfers: Vec<(Field, usize, Vec<u64>)>,
}

impl Tables {
    /// `None` if they would be too large.
    pub fn new(custom: &Custom, variants: &[Variant]) -> Option<Self> {
        let (fields, words) = (&custom.variables.fields, variants.len().div_ceil(64));
        let set_of = |test: &dyn Fn(&Variant) -> bool| {
            let mut set = vec![0; words];
            variants.iter().positions(test).for_each(|variant| set[variant / 64] |= 1 << (variant % 64));
            set
        };
        let mut groups: Vec<Vec<usize>> = vec![];
        for slot in variants
            .iter()
            .flat_map(|variant| variant.allowed.keys().copied())
            .filter(|&slot| fields[slot].mask != 0)
            .sorted()
            .dedup()
        {
            let fits = |first: Field| {
                first.word == fields[slot].word
                    && u64::BITS - fields[slot].bits().leading_zeros() - first.shift <= CHUNK_BITS
            };
            match groups.last_mut() {
                Some(group) if fits(fields[group[0]]) => group.push(slot),
                _ => groups.push(vec![slot]),
            }
        }
        if (groups.len() * words) << CHUNK_BITS > MOST_WORDS {
            return None;
        }

        let every_variant = set_of(&|_| true);
        let chunk = |slots: &Vec<usize>| {
            let (first, last) = (fields[slots[0]], fields[slots[slots.len() - 1]]);
            let whole = Field { mask: u64::MAX >> last.bits().leading_zeros() >> first.shift, ..first };
            let mut table = every_variant.repeat(whole.mask as usize + 1);
            for &slot in slots {
                let allows = |value: usize| {
                    set_of(&|variant| {
                        variant.allowed.get(&slot).is_none_or(|values| values.get(value) == Some(&true))
                    })
                };
                let by_value = (0..=fields[slot].mask as usize).map(allows).collect_vec();
                for (bits, set) in (0_u64..).zip(table.chunks_exact_mut(words)) {
                    let value = bits >> (fields[slot].shift - first.shift) & fields[slot].mask;
                    set.iter_mut().zip(&by_value[value as usize]).for_each(|(set, allowed)| *set &= allowed);
                }
            }
            (whole, table)
        };
        let action = |variant: &Variant| Action {
            number: variant.number,
            update: variant.exact.as_ref().map(|(cost, writes)| Update::new(custom, *cost, writes)),
        };
        Some(Self {
            chunks: groups.iter().map(chunk).collect(),
            actions: variants.iter().map(action).collect(),
            every_variant,
        })
    }

    pub fn words(&self) -> usize {
        self.every_variant.len()
    }

    /// Which of 64 variants a state allows.
    #[inline(always)]
    pub fn allowed(&self, state: &[u64], word: usize) -> u64 {
        let words = self.words();
        self.chunks.iter().fold(self.every_variant[word], |allowed, (field, table)| {
            allowed & table[field.get(state) as usize * words + word]
        })
    }
}

impl Update {
    fn new(custom: &Custom, cost: i64, writes: &[Write]) -> Self {
        let fields = &custom.variables.fields;
        let (mut masks, mut transfers) = (std::collections::BTreeMap::from([(0, (u64::MAX, 0))]), vec![]);
        for write in writes {
            let field = fields[write.slot()];
            let (keep, set) = masks.entry(field.word).or_insert((u64::MAX, 0));
            *keep &= !field.bits();
            match write {
                Write::Constant { value, .. } => *set |= (*value as u64) << field.shift,
                Write::Function { source, values, .. } => transfers.push((
                    fields[*source],
                    field.word,
                    values.iter().map(|value| (value.unwrap_or(0) as u64) << field.shift).collect(),
                )),
            }
        }
        Self {
            cost: Cost::of(cost),
            first: masks[&0],
            others: masks.into_iter().skip(1).map(|(word, (keep, set))| (word, keep, set)).collect(),
            transfers,
        }
    }

    #[inline(always)]
    pub fn apply_to_word(&self, state: u64) -> u64 {
        let (keep, set) = self.first;
        self.transfers.iter().fold(state & keep | set, |next, (source, _, bits)| {
            next | bits[(state >> source.shift & source.mask) as usize]
        })
    }

    pub fn apply(&self, state: &[u64], next: &mut [u64]) {
        copy_state(state, next);
        for &(word, keep, set) in [(0, self.first.0, self.first.1)].iter().chain(&self.others) {
            next[word] = next[word] & keep | set;
        }
        self.transfers
            .iter()
            .for_each(|(source, word, bits)| next[*word] |= bits[source.get(state) as usize]);
    }
}
