//! Which variants a state allows: a lookup for each byte of it.

use std::ops::Range;

use itertools::Itertools;

use super::variant::{Variant, pinned};
use crate::kinds::packing::Field;
use crate::search::{Meter, SearchError};

const CHUNK_BITS: u32 = 8;
const MOST_WORDS: usize = 1 << 22;

pub struct Guards {
    chunks: Vec<Chunk>,
    every_variant: Vec<u64>,
    pivot: Option<Pivot>,
}

/// A run of small fields, read as one.
struct Chunk {
    field: Field,
    /// For each of its values, the set of variants that it allows.
    allowed: Vec<u64>,
}

/// A slot that every variant pins, such as the place of whoever moves.
struct Pivot {
    field: Field,
    /// For each of its values, the words that hold its variants.
    words: Vec<Range<usize>>,
}

impl Guards {
    /// `None` if they would be too large. It may reorder the variants, but not those that one state allows.
    pub fn new(
        fields: &[Field],
        variants: &mut [Variant],
        meter: &Meter,
    ) -> Result<Option<Self>, SearchError> {
        meter.work(variants.iter().map(|variant| 1 + variant.allowed.len()).sum())?;
        let runs = runs_of_tested_slots(fields, variants);
        if runs.len() * variants.len().div_ceil(64) > MOST_WORDS >> CHUNK_BITS {
            return Ok(None);
        }
        let mut pivot = None;
        if variants.len() > 64 {
            cov_mark::hit!(tables_of_many_variants);
            pivot = Pivot::sorting(variants, fields);
        }
        let chunks = runs.iter().map(|slots| Chunk::new(fields, slots, variants, meter)).try_collect()?;
        Ok(Some(Self { chunks, every_variant: set_of(variants, |_| true), pivot }))
    }

    /// The words in which the state may allow a variant.
    #[inline(always)]
    pub fn words(&self, state: &[u64]) -> Range<usize> {
        match &self.pivot {
            Some(pivot) => pivot.words[pivot.field.get(state) as usize].clone(),
            None => 0..self.every_variant.len(),
        }
    }

    /// Which of 64 variants a state allows. A variant tests each slot on its own, so it is allowed
    /// exactly where every chunk allows it.
    #[inline(always)]
    pub fn allowed(&self, state: &[u64], word: usize) -> u64 {
        let words = self.every_variant.len();
        let mut allowed = self.every_variant[word];
        for chunk in &self.chunks {
            allowed &= chunk.allowed[chunk.field.get(state) as usize * words + word];
        }
        allowed
    }
}

impl Pivot {
    /// Brings the variants of each value together.
    fn sorting(variants: &mut [Variant], fields: &[Field]) -> Option<Self> {
        let is_always_pinned =
            |&slot: &usize| variants.iter().all(|variant| pinned(&variant.allowed, slot).is_some());
        let slot = variants[0]
            .allowed
            .keys()
            .copied()
            .filter(is_always_pinned)
            .max_by_key(|&slot| fields[slot].mask)?;
        cov_mark::hit!(tables_with_pivot);
        variants.sort_by_cached_key(|variant| pinned(&variant.allowed, slot));
        let mut words = vec![0..0; fields[slot].mask as usize + 1];
        for (number, variant) in variants.iter().enumerate() {
            let words = &mut words[pinned(&variant.allowed, slot)?];
            if words.end == 0 {
                words.start = number / 64;
            }
            words.end = number / 64 + 1;
        }
        Some(Self { field: fields[slot], words })
    }
}

/// The slots that any variant tests, in runs that each span at most `CHUNK_BITS` of one word.
fn runs_of_tested_slots(fields: &[Field], variants: &[Variant]) -> Vec<Vec<usize>> {
    let tested = variants.iter().flat_map(|variant| variant.allowed.keys().copied());
    let mut runs: Vec<Vec<usize>> = vec![];
    for slot in tested
        .filter(|&slot| fields[slot].mask != 0)
        .unique()
        .sorted_by_key(|&slot| (fields[slot].word, fields[slot].shift))
    {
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
            let mut by_value = vec![every_variant.clone(); field.mask as usize + 1];
            for (number, variant) in variants.iter().enumerate() {
                let Some(values) = variant.allowed.get(&slot) else { continue };
                meter.work(by_value.len())?;
                for (value, set) in by_value.iter_mut().enumerate() {
                    if values.get(value) != Some(&true) {
                        set[number / 64] &= !(1 << (number % 64));
                    }
                }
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
