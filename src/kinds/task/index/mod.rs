//! Finds the few moves whose `if` may hold in a state, where a variable has too many values for tables.
//!
//! Each move is filed under the values that its `if` needs. A word ladder's `to("cold")` is filed under
//! `c?ld` and the like, and `go(road)` under the town that the road leaves.

mod cases;
mod readings;

use std::hash::BuildHasher;

use hashbrown::DefaultHashBuilder;
use indexmap::IndexSet;
use itertools::{Either, Itertools};

use super::compile::SMALL_DOMAIN;
use super::{Move, Task};
use crate::expr::Ranges;
use cases::cases_of_guard;
use readings::Readings;

/// Each is looked up in every state, so there must be far fewer of them than moves.
const MOST_SHAPES: usize = 64;

pub struct MoveIndex {
    readings: Readings,
    /// Each set of slots that a case gives values to.
    shapes: IndexSet<Vec<usize>>,
    /// The hash of a case and the number of its move, sorted. A collision only has a move tried in vain.
    filed: Vec<(u64, usize)>,
    hasher: DefaultHashBuilder,
    moves: usize,
    slots: Vec<i64>,
    candidates: Vec<usize>,
}

impl MoveIndex {
    /// `None` unless it tells more cases apart than a table could.
    pub fn new(task: &Task) -> Option<Self> {
        if task.moves.len() <= SMALL_DOMAIN {
            return None;
        }
        let readings = Readings::shared_by(task);
        let ranges = Ranges { slots: &readings.bounds, tally: &|_| None };
        let hasher = DefaultHashBuilder::default();
        let mut shapes = IndexSet::from([vec![]]);
        let mut filed = vec![];
        for (number, step) in task.moves.iter().enumerate() {
            for mut case in cases_of_guard(&readings.as_slots(&step.guard), &ranges) {
                case.retain(|&(slot, _)| readings.is_shared(slot));
                let shape = case.iter().map(|&(slot, _)| slot).collect_vec();
                if shapes.len() < MOST_SHAPES || shapes.contains(&shape) {
                    shapes.insert(shape);
                } else {
                    case.clear();
                }
                filed.push((hasher.hash_one(case), number));
            }
        }
        filed.sort_unstable();
        if filed.chunk_by(|one, next| one.0 == next.0).count() <= SMALL_DOMAIN {
            return None;
        }
        Some(Self {
            readings,
            shapes,
            filed,
            hasher,
            moves: task.moves.len(),
            slots: vec![],
            candidates: vec![],
        })
    }

    /// In move order. The `if` of any other move is false here, and does not fault.
    pub fn candidates(&mut self, variables: &[i64]) -> &[usize] {
        self.candidates.clear();
        if self.readings.read(variables, &mut self.slots).is_err() {
            cov_mark::hit!(index_reading_faults);
            self.candidates.extend(0..self.moves);
            return &self.candidates;
        }
        cov_mark::hit!(index_picks_moves);
        for shape in &self.shapes {
            let hash = self.hasher.hash_one(shape.iter().map(|&slot| (slot, self.slots[slot])).collect_vec());
            let first = self.filed.partition_point(|&(filed, _)| filed < hash);
            let alike = self.filed[first..].iter().take_while(|&&(filed, _)| filed == hash);
            self.candidates.extend(alike.map(|&(_, number)| number));
        }
        self.candidates.sort();
        self.candidates.dedup();
        &self.candidates
    }
}

/// The moves to try in a state, in move order.
pub fn moves_to_try<'a, 'i>(
    task: &'a Task,
    index: Option<&'i mut MoveIndex>,
    variables: &[i64],
) -> impl Iterator<Item = &'a Move> + use<'a, 'i> {
    match index {
        Some(index) => Either::Left(index.candidates(variables).iter().map(|&number| &task.moves[number])),
        None => Either::Right(task.moves.iter()),
    }
}
