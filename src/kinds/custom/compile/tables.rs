//! Variants compiled over the packed state: a lookup for each byte of it gives the variants that
//! are allowed, and a mask or a lookup gives each one's next state.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::Compiler;
use super::variant::{Assignment, Transition, Variant, allows};
use crate::kinds::packing::{Field, copy_state};
use crate::search::{Cost, Meter, SearchError};

const CHUNK_BITS: u32 = 8;
const MOST_WORDS: usize = 1 << 22;

pub struct MoveTables {
    chunks: Vec<Chunk>,
    every_variant: Vec<u64>,
    pub actions: Vec<Action>,
}

/// A run of small fields, read as one.
struct Chunk {
    field: Field,
    /// For each of its values, the set of variants that it allows.
    allowed: Vec<u64>,
}

pub struct Action {
    /// The move that it is a variant of.
    pub number: usize,
    /// Absent if the plain rules must make the move.
    pub update: Option<Update>,
}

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

impl MoveTables {
    /// `None` if they would be too large.
    pub fn new(compiler: &Compiler, variants: &[Variant]) -> Result<Option<Self>, SearchError> {
        let Compiler { fields, meter, .. } = compiler;
        meter.work(variants.iter().map(|variant| 1 + variant.allowed.len()).sum())?;
        let runs = runs_of_tested_slots(fields, variants);
        if (runs.len() * variants.len().div_ceil(64)) << CHUNK_BITS > MOST_WORDS {
            return Ok(None);
        }
        let chunks = runs.iter().map(|slots| Chunk::new(fields, slots, variants, meter)).try_collect()?;
        let actions = variants.iter().map(|variant| Action {
            number: variant.number,
            update: variant.exact.as_ref().map(|exact| Update::new(fields, exact)),
        });
        if variants.len() > 64 {
            cov_mark::hit!(tables_of_many_variants);
        }
        Ok(Some(Self { chunks, every_variant: set_of(variants, |_| true), actions: actions.collect() }))
    }

    pub fn words(&self) -> usize {
        self.every_variant.len()
    }

    /// Which of 64 variants a state allows. A variant tests each slot on its own, so it is allowed
    /// exactly where every chunk allows it.
    #[inline(always)]
    pub fn allowed(&self, state: &[u64], word: usize) -> u64 {
        let words = self.words();
        let mut allowed = self.every_variant[word];
        for chunk in &self.chunks {
            allowed &= chunk.allowed[chunk.field.get(state) as usize * words + word];
        }
        allowed
    }
}

/// The slots that any variant tests, in runs that each span at most `CHUNK_BITS` of one word.
fn runs_of_tested_slots(fields: &[Field], variants: &[Variant]) -> Vec<Vec<usize>> {
    let tested = variants.iter().flat_map(|variant| variant.allowed.keys().copied());
    let mut runs: Vec<Vec<usize>> = vec![];
    for slot in tested.filter(|&slot| fields[slot].mask != 0).sorted().dedup() {
        let end = u64::BITS - fields[slot].bits().leading_zeros();
        let fits = |first: Field| first.word == fields[slot].word && end - first.shift <= CHUNK_BITS;
        match runs.last_mut() {
            Some(run) if fits(fields[run[0]]) => run.push(slot),
            _ => runs.push(vec![slot]),
        }
    }
    runs
}

fn set_of(variants: &[Variant], is_member: impl Fn(&Variant) -> bool) -> Vec<u64> {
    let mut set = vec![0; variants.len().div_ceil(64)];
    for variant in variants.iter().positions(is_member) {
        set[variant / 64] |= 1 << (variant % 64);
    }
    set
}

impl Chunk {
    fn new(
        fields: &[Field],
        slots: &[usize],
        variants: &[Variant],
        meter: &Meter,
    ) -> Result<Self, SearchError> {
        let first = fields[slots[0]];
        let last = fields[slots[slots.len() - 1]];
        let whole = Field { mask: u64::MAX >> last.bits().leading_zeros() >> first.shift, ..first };
        let every_variant = set_of(variants, |_| true);
        let mut allowed = every_variant.repeat(whole.mask as usize + 1);
        for &slot in slots {
            let field = fields[slot];
            let mut by_value = vec![];
            for value in 0..=field.mask as usize {
                meter.work(variants.len())?;
                by_value.push(set_of(variants, |variant| allows(&variant.allowed, slot, value)));
            }
            meter.work(allowed.len())?;
            for (bits, set) in (0_u64..).zip(allowed.chunks_exact_mut(every_variant.len())) {
                let value = bits >> (field.shift - first.shift) & field.mask;
                for (word, allowed_by_slot) in set.iter_mut().zip(&by_value[value as usize]) {
                    *word &= allowed_by_slot;
                }
            }
        }
        Ok(Self { field: whole, allowed })
    }
}

impl Mask {
    const UNCHANGED: Self = Self { keep: u64::MAX, set: 0 };

    #[inline(always)]
    fn apply(self, word: u64) -> u64 {
        word & self.keep | self.set
    }
}

impl Update {
    fn new(fields: &[Field], exact: &Transition) -> Self {
        let mut masks = BTreeMap::new();
        let mut transfers = vec![];
        for write in &exact.writes {
            let field = fields[write.slot()];
            let in_place = |value: usize| (value as u64) << field.shift;
            let mask = masks.entry(field.word).or_insert(Mask::UNCHANGED);
            mask.keep &= !field.bits();
            match write {
                Assignment::Constant { value, .. } => mask.set |= in_place(*value),
                Assignment::Function { source, values, .. } => {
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
            cov_mark::hit!(tables_in_wide_state);
            next[word] = mask.apply(next[word]);
        }
        for Transfer { source, word, bits } in &self.transfers {
            next[*word] |= bits[source.get(state) as usize];
        }
    }
}
