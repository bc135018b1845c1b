//! Restates a puzzle's variants over features.
//!
//! "The tile in each place" and "the place of each tile" are one puzzle, but only the second has features
//! that mostly change one at a time. So the values of a permuted array may stand in for its slots.

use std::ops::Range;

use itertools::Itertools;

use super::permuted::{Shuffle, shuffle, unique_values};
use super::tokens::TokenReader;
use crate::expr::Domain;
use crate::kinds::packing::Field;
use crate::kinds::task::Task;
use crate::kinds::task::compile::{Allowed, Assignment, Compiler, Variant, allows, pinned};
use crate::kinds::task::symmetry::Symmetry;
use crate::search::abstraction::{
    Action, Fact, FactoredOutline, FactoredTask, Seating, StartFact, token_features,
};
use crate::search::{Meter, SearchError};

/// Past these, finding which facts hold together could take seconds.
const MOST_FACTS: usize = 4_200;
const MOST_ACTIONS: usize = 4_000;
const MOST_FACTS_IN_ALL_ACTIONS: usize = 6_000_000;

#[derive(Clone, Copy)]
pub enum Feature {
    /// What a slot holds.
    Slot(usize),
    /// Where a value is, in the permuted array of this number. If that holds it several times, where any one is.
    Place { array: usize, value: i64, count: usize },
}

impl Feature {
    /// Of the things that it may stand for.
    fn count(self) -> usize {
        if let Self::Place { count, .. } = self { count } else { 1 }
    }
}

/// How to read a slot's fact from a packed state.
pub struct SlotReader {
    field: Field,
    /// The feature and fact that each of its values gives. One that gives none names a spare feature, after the last.
    by_value: Vec<(usize, Fact)>,
}

impl SlotReader {
    /// `facts` is by feature, with the spare one.
    #[inline]
    pub fn read(&self, state: &[u64], facts: &mut [Fact]) {
        let (feature, fact) = self.by_value[self.field.get(state) as usize];
        facts[feature] = fact;
    }
}

/// What has no feature is forgotten: a large slot, or a value that an array holds several times and that is no token.
pub struct Features<'a> {
    pub task: &'a Task,
    pub arrays: Vec<Range<usize>>,
    pub list: Vec<Feature>,
    /// By feature.
    facts: Vec<Range<usize>>,
    /// By fact, the slot that it speaks of and the place in its domain, unless it has none.
    meanings: Vec<Option<(usize, usize)>>,
}

impl<'a> Features<'a> {
    /// `None` if they have too many facts. The first features are two for each of these kinds of token.
    pub fn new(compiler: &Compiler<'a>, arrays: Vec<Range<usize>>, tokens: &[Feature]) -> Option<Self> {
        let task = compiler.task;
        let mut sized = vec![];
        for &token in tokens {
            if let Feature::Place { array, .. } = token {
                sized.extend([(token, arrays[array].len()); 2]);
            }
        }
        for (array, slots) in arrays.iter().enumerate() {
            let places =
                unique_values(task, slots).into_iter().map(|value| Feature::Place { array, value, count: 1 });
            sized.extend(places.map(|place| (place, slots.len())));
        }
        for (slot, domain) in task.variables.declared.domains.iter().enumerate() {
            if compiler.is_small(slot)
                && domain.len() > 1
                && !arrays.iter().any(|slots| slots.contains(&slot))
            {
                sized.push((Feature::Slot(slot), domain.len()));
            }
        }
        let mut features = Self { task, arrays, list: vec![], facts: vec![], meanings: vec![] };
        for (feature, size) in sized {
            let first = features.all_facts();
            features.list.push(feature);
            features.facts.push(first..first + size);
            features.meanings.extend(features.meanings_of(feature));
            if features.all_facts() > MOST_FACTS {
                return None;
            }
        }
        Some(features)
    }

    fn all_facts(&self) -> usize {
        self.facts.last().map_or(0, |facts| facts.end)
    }

    fn domain(&self, slot: usize) -> &Domain {
        &self.task.variables.declared.domains[slot]
    }

    /// Each fact of a feature that has a meaning, with that.
    fn facts_of(&self, feature: usize) -> impl Iterator<Item = (usize, (usize, usize))> + Clone {
        self.facts[feature].clone().filter_map(|fact| Some((fact, self.meanings[fact]?)))
    }

    fn meanings_of(&self, feature: Feature) -> Vec<Option<(usize, usize)>> {
        match feature {
            Feature::Slot(slot) => (0..self.domain(slot).len()).map(|place| Some((slot, place))).collect(),
            Feature::Place { array, value, .. } => {
                let slots = self.arrays[array].clone();
                slots.map(|slot| Some((slot, self.domain(slot).place_of(value)? as usize))).collect()
            }
        }
    }

    pub fn kinds_of_token(&self) -> usize {
        self.list.iter().filter(|feature| feature.count() > 1).count() / 2
    }

    /// By kind.
    pub fn token_readers(&self) -> Vec<TokenReader> {
        let fields = &self.task.variables.fields;
        let reader = |[feature, _]: [usize; 2]| {
            let meanings = self.meanings[self.facts[feature].clone()].iter();
            TokenReader::new(
                self.task.starts.width(),
                meanings.map(|it| it.map(|(slot, place)| (fields[slot], place as u64))),
            )
        };
        (0..self.kinds_of_token()).map(token_features).map(reader).collect()
    }

    /// What holds in a start, or in a state like it.
    fn start_facts(&self, start: &[u64], symmetry: &Symmetry) -> Vec<StartFact> {
        let seatings = symmetry.seatings(&self.task.variables.slots(start));
        let mut start_facts = vec![];
        for (number, &feature) in self.list.iter().enumerate() {
            for (fact, (slot, place)) in self.facts_of(number) {
                let value = self.domain(slot).value_at(place as u64);
                let as_token = Seating { class: symmetry.classes() + number / 2, thing: slot, seat: number };
                for &(_, seating) in seatings[slot].iter().filter(|&&(held, _)| held == value) {
                    let seating = if feature.count() > 1 { Some(as_token) } else { seating };
                    start_facts.push(StartFact { fact: fact as Fact, seating });
                }
            }
        }
        start_facts
    }

    /// One for each slot that gives a fact, other than a token's.
    pub fn readers(&self) -> Vec<SlotReader> {
        let fields = &self.task.variables.fields;
        let mut by_slot = vec![vec![]; fields.len()];
        for number in self.list.iter().positions(|feature| feature.count() == 1) {
            for (fact, (slot, place)) in self.facts_of(number) {
                by_slot[slot].resize(self.domain(slot).len(), (self.list.len(), 0));
                by_slot[slot][place] = (number, fact as Fact);
            }
        }
        let readers = fields.iter().zip(by_slot).map(|(&field, by_value)| SlotReader { field, by_value });
        readers.filter(|reader| !reader.by_value.is_empty()).collect()
    }

    /// By fact. Once a value must be in as many slots as hold it, it is in no other.
    fn allowed_facts(&self, allowed: &Allowed) -> Vec<bool> {
        let mut by_slot = vec![None; self.task.variables.fields.len()];
        for (&slot, values) in allowed {
            by_slot[slot] = Some((values, pinned(allowed, slot)));
        }
        let mut facts = vec![false; self.all_facts()];
        for (number, feature) in self.list.iter().enumerate() {
            let is_required =
                |(slot, place): (usize, usize)| by_slot[slot].is_some_and(|(_, only)| only == Some(place));
            let are_all_placed =
                self.facts_of(number).filter(|&(_, it)| is_required(it)).count() >= feature.count();
            for (fact, (slot, place)) in self.facts_of(number) {
                let is_allowed = by_slot[slot].is_none_or(|(values, _)| values[place]);
                facts[fact] = if are_all_placed { is_required((slot, place)) } else { is_allowed };
            }
        }
        facts
    }

    /// `None` if it has too many actions, or an array turns out not to be permuted.
    pub fn factored(
        &self,
        variants: &[Variant],
        goal: &Allowed,
        symmetry: &Symmetry,
        meter: &Meter,
    ) -> Result<Option<FactoredTask>, SearchError> {
        let mut actions = vec![];
        let mut presumptions = vec![];
        for variant in variants {
            let shuffles =
                self.arrays.iter().filter_map(|slots| shuffle(self.task, variant, slots)).collect_vec();
            for case in self.cases(variant) {
                meter.work(self.all_facts())?;
                if actions.len() == MOST_ACTIONS
                    || actions.len() * self.all_facts() > MOST_FACTS_IN_ALL_ACTIONS
                {
                    return Ok(None);
                }
                presumptions.extend(
                    shuffles
                        .iter()
                        .flat_map(|shuffle| &shuffle.presumed)
                        .map(|&presumed| (actions.len(), presumed)),
                );
                actions.push(self.action(variant, &case, &shuffles));
            }
        }
        let starts = self.task.starts.iter().map(|start| self.start_facts(start, symmetry)).collect();
        let factored = FactoredTask::new(
            FactoredOutline { features: self.facts.clone(), starts, goal: self.allowed_facts(goal), actions },
            meter,
        )?;
        // The factored task is true to the puzzle until a presumption first fails, so it would show that failure.
        let holds = presumptions
            .iter()
            .all(|&(action, presumed)| self.is_implied(&factored.outline.actions[action], presumed));
        if holds && !presumptions.is_empty() {
            cov_mark::hit!(presumption_holds);
        }
        Ok(holds.then_some(factored))
    }

    /// Whether the action is never taken unless the slot has this value.
    fn is_implied(&self, action: &Action, (slot, wanted): (usize, i64)) -> bool {
        self.list.iter().zip(&self.facts).any(|(&feature, facts)| {
            let Feature::Place { array, value, count: 1 } = feature else { return false };
            let slots = &self.arrays[array];
            value == wanted
                && slots.contains(&slot)
                && action.changes(facts.clone()).all(|(fact, _)| fact - facts.start == slot - slots.start)
        })
    }

    /// The variant, split by every slot that it copies into a feature of another slot. One that only
    /// moves a piece to a place is split by where that comes from, which makes a permutation of each case.
    fn cases<'v>(&self, variant: &'v Variant) -> impl Iterator<Item = Allowed> + use<'v> {
        let is_in_array = |slot| self.arrays.iter().any(|slots| slots.contains(&slot));
        let copies = variant.writes().iter().filter(|write| !is_in_array(write.slot()));
        let sources =
            copies.filter_map(|write| write.source().filter(|&source| source != write.slot())).unique();
        let moved = match variant.writes() {
            [Assignment::Constant { slot, .. }]
                if variant.allowed.contains_key(slot) && !is_in_array(*slot) =>
            {
                Some(*slot)
            }
            _ => None,
        };
        let pins = sources.chain(moved).map(|source| {
            let size = self.domain(source).len();
            let places = (0..size).filter(move |&place| allows(&variant.allowed, source, place));
            places.map(move |place| (source, (0..size).map(|other| other == place).collect_vec()))
        });
        pins.multi_cartesian_product().map(|pins| variant.allowed.clone().into_iter().chain(pins).collect())
    }

    fn action(&self, variant: &Variant, case: &Allowed, shuffles: &[Shuffle]) -> Action {
        let is_allowed = self.allowed_facts(case);
        let mut next = vec![];
        for (&feature, facts) in self.list.iter().zip(&self.facts) {
            let write = variant
                .writes()
                .iter()
                .find(|write| matches!(feature, Feature::Slot(slot) if write.slot() == slot));
            let after = |place: usize| match feature {
                Feature::Slot(_) => write.map_or(Some(place), |write| place_after(write, case, place)),
                Feature::Place { array, .. } => {
                    let first = self.arrays[array].start;
                    Some(
                        shuffles[array].destinations.get(&(first + place)).map_or(place, |slot| slot - first),
                    )
                }
            };
            let becomes = |fact: usize| Some((facts.start + after(fact - facts.start)?) as Fact);
            next.extend(facts.clone().map(|fact| is_allowed[fact].then(|| becomes(fact))?));
        }
        Action { cost: variant.exact.as_ref().map_or(0, |exact| exact.cost), next }
    }
}

/// The place in its domain that a slot goes on to.
fn place_after(write: &Assignment, case: &Allowed, place: usize) -> Option<usize> {
    match write {
        Assignment::Constant { value, .. } => Some(*value),
        Assignment::Function { slot, source, values } if source == slot => values[place],
        Assignment::Function { source, values, .. } => values[pinned(case, *source)?],
    }
}
