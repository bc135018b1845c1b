//! The set of states met so far.

use hashbrown::HashTable;
use itertools::Itertools;

use super::table::NodeTable;
use super::{NodeId, States, hash, is_worth_an_array};
use crate::search::{Meter, SearchError};

pub struct VisitedSet {
    storage: Storage,
    numbering: Option<u64>,
}

enum Storage {
    /// A bit for every state that could exist.
    Bits(Vec<u64>),
    /// One-word states, which are no larger than a reference to them.
    Words(HashTable<u64>),
    /// One-word states that come in clusters: for each run of 64 that has any, its number and a bit for each.
    Blocks(HashTable<(u64, u64)>),
    Nodes(NodeTable),
}

impl VisitedSet {
    pub fn new(width: usize, numbering: Option<u64>) -> Self {
        Self {
            storage: if width == 1 {
                Storage::Words(HashTable::new())
            } else {
                Storage::Nodes(NodeTable::with_room_for(0))
            },
            numbering,
        }
    }

    /// Returns whether the state is new. If it is, the caller keeps it as `node` of `states`.
    #[inline(always)]
    pub fn insert(
        &mut self,
        state: &[u64],
        node: NodeId,
        states: &States,
        meter: &Meter,
    ) -> Result<bool, SearchError> {
        match &mut self.storage {
            Storage::Bits(bits) => Ok(set_bit(bits, state[0])),
            Storage::Words(table) if table.len() < table.capacity() => Ok(insert_word(table, state[0])),
            Storage::Blocks(table) if table.len() < table.capacity() => Ok(insert_in_block(table, state[0])),
            _ => self.insert_slowly(state, node, states, meter),
        }
    }

    #[inline(never)]
    fn insert_slowly(
        &mut self,
        state: &[u64],
        node: NodeId,
        states: &States,
        meter: &Meter,
    ) -> Result<bool, SearchError> {
        match &mut self.storage {
            Storage::Bits(_) => {}
            Storage::Blocks(table) => meter.reserve_table(table, |&(block, _)| hash(&[block]))?,
            Storage::Words(table) => {
                match self.numbering.filter(|bound| is_worth_an_array(bound / 8, table.len(), meter)) {
                    Some(bound) => {
                        cov_mark::hit!(visited_bits);
                        let mut bits = meter.zeros(bound.div_ceil(64) as usize)?;
                        for &word in table.iter() {
                            cov_mark::hit!(visited_words_become_bits);
                            set_bit(&mut bits, word);
                        }
                        meter.refund(table.allocation_size());
                        self.storage = Storage::Bits(bits);
                    }
                    None if meter.limits.tuning.sampled_sizes.contains(&table.len())
                        && is_clustered(table) =>
                    {
                        cov_mark::hit!(visited_blocks);
                        let mut blocks = HashTable::new();
                        for &word in table.iter() {
                            insert_in_block(&mut blocks, word);
                        }
                        meter.refund(table.allocation_size());
                        meter.charge(blocks.allocation_size())?;
                        self.storage = Storage::Blocks(blocks);
                    }
                    None => {
                        cov_mark::hit!(visited_words);
                        meter.reserve_table(table, |&word| hash(&[word]))?;
                    }
                }
            }
            Storage::Nodes(table) => {
                cov_mark::hit!(visited_nodes);
                if table.find(state, states).is_some() {
                    return Ok(false);
                }
                if !table.has_room_for(node) {
                    table.make_room_for(node, states, meter)?;
                }
                table.set(state, node, states);
                return Ok(true);
            }
        }
        self.insert(state, node, states, meter)
    }
}

#[inline(always)]
fn set_bit(bits: &mut [u64], state: u64) -> bool {
    let word = &mut bits[(state / 64) as usize];
    let bit = 1 << (state % 64);
    let is_new = *word & bit == 0;
    *word |= bit;
    is_new
}

#[inline(always)]
fn insert_word(table: &mut HashTable<u64>, word: u64) -> bool {
    let hashed = hash(&[word]);
    let is_new = table.find(hashed, |&other| other == word).is_none();
    if is_new {
        table.insert_unique(hashed, word, |&word| hash(&[word]));
    }
    is_new
}

fn is_clustered(words: &HashTable<u64>) -> bool {
    4 * words.iter().map(|word| word / 64).unique().count() <= words.len()
}

#[inline(always)]
fn insert_in_block(table: &mut HashTable<(u64, u64)>, word: u64) -> bool {
    let block = word / 64;
    let entry = table.entry(hash(&[block]), |&(other, _)| other == block, |&(other, _)| hash(&[other]));
    let (_, bits) = entry.or_insert((block, 0)).into_mut();
    set_bit(std::slice::from_mut(bits), word % 64)
}
