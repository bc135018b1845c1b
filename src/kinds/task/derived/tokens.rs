//! Finds where the like tokens are in a packed state, a word at a time.

use crate::kinds::packing::Field;
use crate::search::set_bits;

pub struct TokenReader {
    /// By word.
    masks: Vec<Masks>,
    /// By the highest bit of its field in the state.
    places: Vec<usize>,
    /// Those whose fields have no bits, since a token never leaves them.
    fixed: Vec<usize>,
    found: Vec<usize>,
}

#[derive(Clone, Copy, Default)]
struct Masks {
    /// What the fields would hold with a token in each.
    tokens: u64,
    highest_bits: u64,
    other_bits: u64,
}

impl TokenReader {
    /// `places` has the field of each, and its value for a token, if it can hold one.
    pub fn new(words: usize, places: impl Iterator<Item = Option<(Field, u64)>>) -> Self {
        let masks = vec![Masks::default(); words];
        let mut reader = Self { masks, places: vec![0; 64 * words], fixed: vec![], found: vec![] };
        for (place, (field, token)) in places.enumerate().filter_map(|(place, it)| Some((place, it?))) {
            let Some(highest) = field.bits().checked_ilog2() else {
                reader.fixed.push(place);
                continue;
            };
            let masks = &mut reader.masks[field.word];
            masks.tokens |= token << field.shift;
            masks.highest_bits |= 1 << highest;
            masks.other_bits |= field.bits() ^ 1 << highest;
            reader.places[64 * field.word + highest as usize] = place;
        }
        reader
    }

    #[inline]
    pub fn read(&mut self, state: &[u64]) -> &[usize] {
        self.found.clone_from(&self.fixed);
        for ((word, masks), places) in state.iter().zip(&self.masks).zip(self.places.chunks_exact(64)) {
            let differences = word ^ masks.tokens;
            // Any difference in a field's other bits carries into its highest.
            let differing = ((differences & masks.other_bits) + masks.other_bits) | differences;
            self.found.extend(set_bits(masks.highest_bits & !differing).map(|bit| places[bit]));
        }
        &self.found
    }
}
