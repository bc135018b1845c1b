//! Checks all loads at once, 64 to a word.
//!
//! Every load that the boat could ever carry is listed once. For each weighted headcount that a
//! rule compares, a table gives the set of loads that carry at least so much of it. Which loads
//! break a rule in a given state is then a few lookups and bitwise operations.

mod cases;
mod linear;
mod one_word;

use std::collections::HashMap;
use std::ops::Range;

use super::evaluator::CrossingEvaluator;
use super::{Party, Places, River, reads_only_its_place};
use crate::expr::Node;
use crate::search::{Cost, Meter, SearchError};
use cases::{Case, Test, caught_in_one_word, strike};
use linear::{Form, Threshold};
use one_word::OneWord;

const MOST_LOADS: usize = 1 << 18;
const MOST_RULES: usize = 1 << 14;
/// For all tables together.
const MOST_WORDS: usize = 1 << 22;

const LEAVING: usize = 0;
const REACHING: usize = 1;

pub struct Sieve {
    parties: Vec<Party>,
    loads: Vec<Range<usize>>,
    /// Present if a load that passes needs no further check.
    pub exact: Option<Exact>,
    tables: Tables,
    one_word: Option<OneWord>,
    /// For each side, the ways to break a rule by leaving it and by reaching it.
    cases: Vec<[Vec<Case>; 2]>,
    every_load: Vec<u64>,
    entities: usize,
    headcounts: Vec<i64>,
    caught: Vec<u64>,
    allowed_to_leave: Vec<u64>,
}

pub struct Exact {
    pub costs: Vec<Cost>,
    /// For each side and load, what the boat and load being there adds to a packed state.
    pub packed: Vec<Vec<u64>>,
}

#[derive(Default)]
struct Tables {
    forms: Vec<Form>,
    /// For each form: its number, the least that a load carries, and its rows. The first row has
    /// every load, each next one asks for one more, and the last has none.
    known: HashMap<Form, (usize, i64, Range<i64>)>,
    rows: Vec<u64>,
}

impl Sieve {
    /// `None` if the loads are too many to list.
    pub fn new(river: &River, meter: &Meter) -> Result<Option<Self>, SearchError> {
        if river.rules.len() > MOST_RULES {
            return Ok(None);
        }
        let boat_rules =
            || river.rules.iter().filter(|rule| rule.places.boat).map(|rule| &rule.constraint.broken);
        let can_skip = boat_rules().all(|broken| river.bounds(broken).is_some());
        let never_aboard =
            Node::any(boat_rules().filter(|broken| can_skip && reads_only_its_place(broken)).cloned());

        let mut evaluator = CrossingEvaluator::new(river, &river.start);
        let (mut parties, mut loads, mut tried) = (vec![], vec![], 0);
        river.for_each_load(&river.counts(), meter, &mut |load| {
            meter.work(river.rules.len())?;
            if evaluator.over_load(load, &never_aboard)? == 0 {
                loads.push(parties.len()..parties.len() + load.len());
                parties.extend_from_slice(load);
            }
            tried += 1 + load.len() / 8;
            Ok(tried <= MOST_LOADS)
        })?;
        if tried > MOST_LOADS || loads.is_empty() {
            return Ok(None);
        }

        let mut every_load = vec![0; loads.len().div_ceil(64)];
        (0..loads.len()).for_each(|load| every_load[load / 64] |= 1 << (load % 64));
        let mut sieve = Self {
            parties,
            loads,
            exact: None,
            one_word: None,
            tables: Tables::default(),
            cases: vec![Default::default(); river.sides.len()],
            entities: river.entities.len(),
            headcounts: vec![],
            caught: every_load.clone(),
            allowed_to_leave: every_load.clone(),
            every_load,
        };
        let leaving = Places { departure: true, ..Places::default() };
        for entity in 0..river.entities.len() {
            let overdrawn = Threshold { form: vec![(entity, 1)], least: 0, is_met: false };
            if sieve.add_case(&[overdrawn], leaving).is_none() {
                return Ok(None);
            }
        }
        if river.is_fault_free()
            && sieve.add_side_rules(river)
            && boat_rules().chain([&river.cost]).all(reads_only_its_place)
        {
            sieve.exact = sieve.precompute(river, &mut evaluator)?;
        }
        sieve.headcounts = vec![0; sieve.tables.forms.len()];
        sieve.one_word = OneWord::new(river, &sieve);
        Ok(Some(sieve))
    }

    /// Returns whether every one could be added.
    fn add_side_rules(&mut self, river: &River) -> bool {
        let side_rules =
            river.rules.iter().filter(|rule| Places { boat: false, ..rule.places } != Places::default());
        let added = side_rules.map(|rule| {
            linear::cases(river, &rule.constraint.broken)?
                .iter()
                .try_for_each(|case| self.add_case(case, rule.places))
        });
        added.filter(Option::is_none).count() == 0
    }

    fn add_case(&mut self, thresholds: &[Threshold], places: Places) -> Option<()> {
        let (mut leaving, mut reaching) = (vec![], vec![]);
        for threshold in thresholds {
            let (form, lowest, rows) = self.table(&threshold.form)?;
            let (first_row, last_row, unmet) =
                (rows.start, rows.end - 1, if threshold.is_met { 0 } else { u64::MAX });
            // Left behind: here - load >= least, so not load >= here - least + 1.
            leaving.push(Test {
                form,
                sign: 1,
                offset: first_row - lowest - threshold.least + 1,
                first_row,
                last_row,
                invert: !unmet,
            });
            // Landed: there + load >= least, so load >= least - there.
            reaching.push(Test {
                form,
                sign: -1,
                offset: first_row - lowest + threshold.least,
                first_row,
                last_row,
                invert: unmet,
            });
        }
        for (side, [on_leaving, on_reaching]) in self.cases.iter_mut().enumerate() {
            let always = places.sides >> side & 1 == 1;
            on_leaving.extend((always || places.departure).then(|| leaving.clone()));
            on_reaching.extend((always || places.arrival).then(|| reaching.clone()));
        }
        Some(())
    }

    fn table(&mut self, form: &Form) -> Option<(usize, i64, Range<i64>)> {
        if let Some(known) = self.tables.known.get(form) {
            return Some(known.clone());
        }
        let mut weights = vec![0; self.entities];
        form.iter().for_each(|&(entity, weight)| weights[entity] = weight);
        let carried: Vec<i64> = (0..self.loads.len())
            .map(|load| self.load(load).iter().map(|&(entity, amount)| weights[entity] * amount).sum())
            .collect();
        let (lowest, highest) = (*carried.iter().min()?, *carried.iter().max()?);
        let (words, first) = (self.every_load.len(), self.tables.rows.len());
        let rows = usize::try_from(highest - lowest + 2).ok().filter(|rows| {
            rows.saturating_mul(words).saturating_add(first) <= MOST_WORDS
                && self.tables.forms.len() * words <= MOST_WORDS / 4
        })?;

        self.tables.rows.resize(first + rows * words, 0);
        let table = &mut self.tables.rows[first..];
        carried.iter().enumerate().for_each(|(load, amount)| {
            table[(amount - lowest) as usize * words + load / 64] |= 1 << (load % 64)
        });
        (0..(rows - 1) * words).rev().for_each(|word| table[word] |= table[word + words]);
        let entry = (self.tables.forms.len(), lowest, (first / words) as i64..(first / words + rows) as i64);
        self.tables.forms.push(form.clone());
        self.tables.known.insert(form.clone(), entry.clone());
        Some(entry)
    }

    fn precompute(
        &self,
        river: &River,
        evaluator: &mut CrossingEvaluator,
    ) -> Result<Option<Exact>, SearchError> {
        let (width, loads) = (river.start.len(), 0..self.loads.len());
        if river.sides.len() * loads.len() * width > MOST_WORDS {
            return Ok(None);
        }
        let costs = loads
            .map(|load| evaluator.over_load(self.load(load), &river.cost).map(Cost::of))
            .collect::<Result<_, _>>()?;
        let packed_on = |side: usize| {
            let mut packed = vec![0; self.loads.len() * width];
            for (load, state) in packed.chunks_exact_mut(width).enumerate() {
                river.placing.boat.set(state, side as u64);
                self.load(load).iter().for_each(|&party| river.placing.carry(state, party, 0, side));
            }
            packed
        };
        Ok(Some(Exact { costs, packed: (0..river.sides.len()).map(packed_on).collect() }))
    }

    pub fn load(&self, load: usize) -> &[Party] {
        &self.parties[self.loads[load].clone()]
    }

    pub fn words(&self) -> usize {
        self.every_load.len()
    }

    /// Fills `allowed` with a set of loads for each destination in turn.
    #[inline(always)]
    pub fn sift(&mut self, river: &River, state: &[u64], destinations: &[usize], allowed: &mut [u64]) {
        match &self.one_word {
            Some(one_word) => allowed[0] = one_word.sift(state[0], river.placing.boat(state)),
            None => self.sift_by_sides(river, state, destinations, allowed),
        }
    }

    fn sift_by_sides(&mut self, river: &River, state: &[u64], destinations: &[usize], allowed: &mut [u64]) {
        let from = river.placing.boat(state);
        self.count_heads(river, state, from);
        if let [every_load] = self.every_load[..] {
            let can_leave = every_load
                & !caught_in_one_word(&self.cases[from][LEAVING], &self.tables.rows, &self.headcounts);
            for (allowed, &to) in allowed.iter_mut().zip(destinations) {
                self.count_heads(river, state, to);
                *allowed = can_leave
                    & !caught_in_one_word(&self.cases[to][REACHING], &self.tables.rows, &self.headcounts);
            }
            return;
        }
        self.allowed_to_leave.copy_from_slice(&self.every_load);
        strike(
            &self.cases[from][LEAVING],
            &self.tables.rows,
            &self.headcounts,
            &mut self.caught,
            &mut self.allowed_to_leave,
        );
        for (allowed, &to) in allowed.chunks_exact_mut(self.every_load.len()).zip(destinations) {
            self.count_heads(river, state, to);
            allowed.copy_from_slice(&self.allowed_to_leave);
            strike(&self.cases[to][REACHING], &self.tables.rows, &self.headcounts, &mut self.caught, allowed);
        }
    }

    /// The first forms are the entities themselves.
    #[inline(always)]
    fn count_heads(&mut self, river: &River, state: &[u64], side: usize) {
        let (counts, others) = self.headcounts.split_at_mut(river.entities.len());
        river.placing.counts(state, side, counts);
        for (headcount, form) in others.iter_mut().zip(&self.tables.forms[counts.len()..]) {
            *headcount = form.iter().fold(0, |sum, &(entity, weight)| sum + counts[entity] * weight);
        }
    }
}
