//! Small numbers packed into the words of a state.

use crate::expr::{Frame, NamedDatum, Variables};
use crate::limits::{Limits, Stop};
use crate::search::States;

/// Some bits of one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Field {
    pub word: usize,
    pub shift: u32,
    pub mask: u64,
}

impl Field {
    #[inline(always)]
    pub fn get(self, state: &[u64]) -> u64 {
        state[self.word] >> self.shift & self.mask
    }

    #[inline(always)]
    pub fn set(self, state: &mut [u64], value: u64) {
        state[self.word] = state[self.word] & !self.bits() | value << self.shift;
    }

    pub fn bits(self) -> u64 {
        self.mask << self.shift
    }

    /// The two as one, if the next begins where this ends.
    pub fn joined(self, next: Self) -> Option<Self> {
        let is_next = self.word == next.word && self.shift + self.mask.count_ones() == next.shift;
        is_next.then(|| Self { mask: (self.bits() | next.bits()) >> self.shift, ..self })
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Layout {
    word: usize,
    used: u32,
}

impl Layout {
    /// Room for a number from 0 to `most`.
    pub fn field(&mut self, most: u64) -> Field {
        let bits = u64::BITS - most.leading_zeros();
        if self.used + bits > u64::BITS {
            self.word += 1;
            self.used = 0;
        }
        let field = Field {
            word: self.word,
            shift: self.used % u64::BITS,
            mask: u64::MAX.unbounded_shr(u64::BITS - bits),
        };
        self.used += bits;
        field
    }

    pub fn blank_state(self) -> Vec<u64> {
        vec![0; self.word + 1]
    }

    pub fn bits(self) -> usize {
        self.word * u64::BITS as usize + self.used as usize
    }

    pub fn numbering(self) -> Option<u64> {
        1_u64.checked_shl(self.used).filter(|_| self.word == 0)
    }
}

/// The values that some fields must have, tested a word at a time.
#[derive(Clone, Debug)]
pub struct Pattern(Vec<(u64, u64)>);

impl Pattern {
    pub fn of(layout: Layout, fields: impl IntoIterator<Item = (Field, u64)>) -> Self {
        let mut masks = layout.blank_state();
        let mut values = layout.blank_state();
        for (field, value) in fields {
            field.set(&mut masks, field.mask);
            field.set(&mut values, value);
        }
        Self(masks.into_iter().zip(values).collect())
    }

    #[inline(always)]
    pub fn matches(&self, state: &[u64]) -> bool {
        self.0.iter().zip(state).all(|(&(mask, value), word)| word & mask == value)
    }
}

/// Variables with a field for each slot, which holds its place in its domain.
#[derive(Clone, Debug)]
pub struct PackedVariables {
    pub declared: Variables,
    pub fields: Vec<Field>,
}

impl PackedVariables {
    pub fn new(declared: Variables, layout: &mut Layout) -> Self {
        let slots = 0..declared.len();
        Self::in_order(declared, slots, layout)
    }

    /// `order` has every slot, from the lowest bits up.
    pub fn in_order(declared: Variables, order: impl Iterator<Item = usize>, layout: &mut Layout) -> Self {
        let mut fields = vec![layout.field(0); declared.len()];
        for slot in order {
            fields[slot] = layout.field(declared.domains[slot].last_place().unwrap_or(0));
        }
        Self { declared, fields }
    }

    #[inline]
    fn place_of(&self, slot: usize, value: i64) -> u64 {
        self.declared.domains[slot].place_of(value).expect("the value has been checked")
    }

    /// Each is `rest` with the variables' first values.
    pub fn starts(&self, rest: &[u64], limits: &Limits) -> Result<States, Stop> {
        let mut words = vec![];
        for (number, slots) in self.declared.starts().enumerate() {
            if number % 1_024 == 1 {
                limits.check_room_for(size_of_val(&words[..]) as u64)?;
            }
            let at = words.len();
            words.extend_from_slice(rest);
            self.pack(&slots, &mut words[at..]);
        }
        Ok(States::from_words(rest.len(), words))
    }

    pub fn pack(&self, slots: &[i64], state: &mut [u64]) {
        for (slot, &value) in slots.iter().enumerate() {
            self.fields[slot].set(state, self.place_of(slot, value));
        }
    }

    #[inline]
    pub fn pack_written(&self, frame: &Frame, state: &mut [u64]) {
        for slot in frame.written() {
            self.fields[slot].set(state, self.place_of(slot, frame.slots[slot]));
        }
    }

    #[inline]
    pub fn unpack(&self, state: &[u64], slots: &mut [i64]) {
        for ((slot, field), domain) in slots.iter_mut().zip(&self.fields).zip(&self.declared.domains) {
            *slot = domain.value_at(field.get(state));
        }
    }

    pub fn slots(&self, state: &[u64]) -> Vec<i64> {
        let mut slots = vec![0; self.fields.len()];
        self.unpack(state, &mut slots);
        slots
    }

    pub fn data(&self, state: &[u64]) -> Vec<NamedDatum<'_>> {
        self.declared.data(&self.slots(state))
    }
}
