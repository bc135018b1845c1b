//! Puts interchangeable blocks in order in a packed state.

use hashbrown::HashMap;
use itertools::{Itertools, iproduct};
use num_bigint::BigUint;

use crate::kinds::packing::Field;
use crate::search::shortcuts::{Canonical, Quotient, census};
use crate::search::{Meter, Progress, SearchError, StateSpace, States, set_bits};

/// All that a state says of one block.
type Key = u128;

#[derive(Clone, Default)]
pub struct PackedBlock {
    pub fields: Vec<Field>,
    /// Values of other fields that point at it, as a disc's does at a peg.
    pub marks: Vec<(Field, u64)>,
    pub name: String,
}

#[derive(Clone, Default)]
pub struct Sorter {
    pub classes: Vec<Likeness>,
}

/// A class of interchangeable blocks. A key has a bit for each mark, and then the fields.
#[derive(Clone)]
pub struct Likeness {
    blocks: Vec<PackedBlock>,
    runs: Vec<Run>,
    pointers: Vec<Pointer>,
    /// By block.
    keys: Vec<Key>,
}

/// Neighbouring fields of one block, read as one.
#[derive(Clone)]
struct Run {
    field: Field,
    block: usize,
    place_in_key: u32,
}

/// Neighbouring fields that hold marks, read as one.
#[derive(Clone)]
struct Pointer {
    field: Field,
    /// For each of its values, the bits that it gives to each block's key in turn.
    bits: Vec<u64>,
}

impl Pointer {
    const MOST_BITS: u32 = 8;

    fn all_for(blocks: &[PackedBlock]) -> Vec<Self> {
        let fields = blocks.iter().flat_map(|block| &block.marks).map(|&(field, _)| field);
        let join = |one: Field, next: Field| {
            one.joined(next).filter(|both| both.mask.count_ones() <= Self::MOST_BITS).ok_or((one, next))
        };
        let in_order = fields.sorted_by_key(|field| (field.word, field.shift)).dedup();
        in_order.coalesce(join).map(|field| Self::new(field, blocks)).collect()
    }

    fn new(field: Field, blocks: &[PackedBlock]) -> Self {
        let bits = iproduct!(0..=field.mask, blocks).map(|(whole, block)| {
            let holds = |&(own, value): &(Field, u64)| {
                own.word == field.word
                    && own.bits() & field.bits() != 0
                    && whole << field.shift >> own.shift & own.mask == value
            };
            block.marks.iter().positions(holds).map(|bit| 1 << bit).sum()
        });
        Self { field, bits: bits.collect() }
    }
}

impl PackedBlock {
    pub fn fits_a_key(fields: impl Iterator<Item = Field>, marks: usize) -> bool {
        let bits = fields.map(|field| field.mask.count_ones() as usize).sum::<usize>();
        marks <= u64::BITS as usize && marks + bits <= Key::BITS as usize
    }
}

impl Likeness {
    /// Each block fits a key.
    pub fn new(blocks: Vec<PackedBlock>) -> Self {
        let mut runs: Vec<Run> = vec![];
        for (block, PackedBlock { fields, marks, .. }) in blocks.iter().enumerate() {
            let mut place_in_key = marks.len() as u32;
            for &field in fields.iter().filter(|field| field.mask != 0) {
                if let Some(run) = runs.last_mut().filter(|run| run.block == block)
                    && let Some(both) = run.field.joined(field)
                {
                    run.field = both;
                } else {
                    runs.push(Run { field, block, place_in_key });
                }
                place_in_key += field.mask.count_ones();
            }
        }
        Self { keys: vec![0; blocks.len()], pointers: Pointer::all_for(&blocks), blocks, runs }
    }

    /// By block.
    #[inline(always)]
    pub fn keys(&mut self, state: &[u64]) -> &mut [Key] {
        let keys = &mut self.keys[..];
        keys.fill(0);
        for Pointer { field, bits } in &self.pointers {
            let row = &bits[field.get(state) as usize * keys.len()..];
            for (key, &bits) in keys.iter_mut().zip(row) {
                *key |= Key::from(bits);
            }
        }
        for run in &self.runs {
            keys[run.block] |= Key::from(run.field.get(state)) << run.place_in_key;
        }
        keys
    }

    #[inline]
    fn sort(&mut self, state: &mut [u64]) {
        let keys = self.keys(state);
        if keys.is_sorted() {
            return;
        }
        keys.sort_unstable();
        for Run { field, block, place_in_key } in &self.runs {
            field.set(state, (self.keys[*block] >> place_in_key) as u64 & field.mask);
        }
        if !self.pointers.is_empty() {
            cov_mark::hit!(values_are_sorted);
            for (PackedBlock { marks, .. }, &key) in self.blocks.iter().zip(&self.keys) {
                for &(field, value) in set_bits(key as u64).map_while(|bit| marks.get(bit)) {
                    field.set(state, value);
                }
            }
        }
    }

    /// The smaller classes of those that stand alike in every one of these states.
    fn standing_alike(mut self, states: &States) -> impl Iterator<Item = Self> {
        let mut groups = vec![(0..self.blocks.len()).collect_vec()];
        for state in states.iter() {
            let keys = self.keys(state);
            let split =
                |group: Vec<usize>| group.into_iter().into_group_map_by(|&block| keys[block]).into_values();
            groups = groups.into_iter().flat_map(split).filter(|group| group.len() > 1).sorted().collect();
        }
        groups
            .into_iter()
            .map(move |group| Self::new(group.iter().map(|&at| self.blocks[at].clone()).collect()))
    }
}

impl Canonical for Sorter {
    /// Like states differ only in the order of each class's keys, so sorting those makes them equal.
    #[inline]
    fn canonicalise(&mut self, state: &mut [u64]) {
        for class in &mut self.classes {
            cov_mark::hit!(symmetry);
            class.sort(state);
        }
    }
}

impl Sorter {
    pub fn is_idle(&self) -> bool {
        self.classes.is_empty()
    }

    /// Has the meter keep their names, for the report.
    pub fn note(&self, meter: &Meter) {
        let names = |class: &Likeness| class.blocks.iter().map(|block| block.name.clone()).collect();
        meter.interchangeable.replace(self.classes.iter().map(names).collect());
    }

    /// Whether each of these states is like no other.
    pub fn keeps(&self, states: &States) -> bool {
        let keeps = |mut class: Likeness| states.iter().all(|state| class.keys(state).iter().all_equal());
        self.classes.iter().cloned().all(keeps)
    }

    /// The part of it that leaves each start as it is. Only under that is all that is like a reachable state reachable.
    pub fn keeping(&self, starts: &States) -> Self {
        Self { classes: self.classes.iter().flat_map(|class| class.clone().standing_alike(starts)).collect() }
    }

    /// The reachable states of a space whose starts it keeps.
    pub fn count_states(
        &self,
        space: impl StateSpace,
        meter: &Meter,
        progress: Progress,
    ) -> Result<BigUint, SearchError> {
        let mut reader = self.clone();
        // How many states one stands for depends only on which of its sorted keys are the same as the next.
        let mut by_repeats: HashMap<Vec<bool>, u64> = HashMap::new();
        let mut repeats = vec![];
        let mut quotient = Quotient::new(space, self.clone());
        let visited = census(&mut quotient, meter, progress, |state| {
            repeats.clear();
            for class in &mut reader.classes {
                repeats.extend(class.keys(state).windows(2).map(|pair| pair[0] == pair[1]));
            }
            *by_repeats.entry_ref(&repeats[..]).or_default() += 1;
        });
        visited.map_err(|error| quotient.lifted_error(error, meter))?;
        Ok(by_repeats.into_iter().map(|(repeats, states)| self.orders(&repeats) * states).sum())
    }

    /// The distinct ways to deal out each class's keys: a product of multinomial coefficients.
    fn orders(&self, repeats: &[bool]) -> BigUint {
        let mut repeats = repeats.iter();
        let mut orders = BigUint::from(1_u8);
        for class in &self.classes {
            let mut equal_keys = 1_usize;
            for (keys, &is_repeat) in (2..=class.blocks.len()).zip(&mut repeats) {
                equal_keys = if is_repeat { equal_keys + 1 } else { 1 };
                orders = orders * keys / equal_keys;
            }
        }
        orders
    }
}
