//! Checks all loads at once, 64 to a word.
//!
//! Every load that the boat could ever carry is listed once. For each weighted headcount that a
//! rule compares, a table gives the set of loads that carry at least so much of it. Which loads
//! break a rule in a given state is then a few lookups and bitwise operations.

mod cases;
mod exact;
mod linear;
mod load_list;
mod one_word;
mod thresholds;

use super::{Party, Places, River, Rule, reads_only_its_place};
use crate::search::{Meter, SearchError};
use cases::{Case, RowTest, caught_in_one_word, strike};
use exact::Exact;
use linear::Threshold;
use load_list::{LoadList, boat_rules};
use one_word::OneWord;
use thresholds::ThresholdTables;

const MOST_RULES: usize = 1 << 14;

const LEAVING: usize = 0;
const REACHING: usize = 1;

pub struct Sieve {
    loads: LoadList,
    /// Present if a load that passes needs no further check.
    pub exact: Option<Exact>,
    tables: ThresholdTables,
    one_word: Option<OneWord>,
    /// For each side, the ways to break a rule by leaving it and by reaching it.
    cases: Vec<[Vec<Case>; 2]>,
    every_load: Vec<u64>,
    // Room to work in.
    headcounts: Vec<i64>,
    caught: Vec<u64>,
    allowed_to_leave: Vec<u64>,
}

impl Sieve {
    /// `None` if the loads are too many to list.
    pub fn new(river: &River, most_loads: usize, meter: &Meter) -> Result<Option<Self>, SearchError> {
        if river.rules.len() > MOST_RULES {
            return Ok(None);
        }
        let Some(loads) = LoadList::new(river, most_loads, meter)? else { return Ok(None) };
        let every_load = loads.full_set();
        let mut sieve = Self {
            loads,
            exact: None,
            one_word: None,
            tables: ThresholdTables::default(),
            cases: vec![Default::default(); river.sides.len()],
            headcounts: vec![],
            caught: every_load.clone(),
            allowed_to_leave: every_load.clone(),
            every_load,
        };
        if !sieve.add_availability(river, meter)? {
            return Ok(None);
        }
        // Striking a load out by one rule skips the others, which is safe only if none can fault.
        if river.is_fault_free() {
            let has_every_side_rule = sieve.add_side_rules(river, meter)?;
            if has_every_side_rule && boat_rules(river).chain([&river.cost]).all(reads_only_its_place) {
                sieve.exact = Exact::new(river, &sieve.loads, meter)?;
            }
        }
        sieve.headcounts = vec![0; sieve.tables.forms.len()];
        sieve.one_word = OneWord::new(river, &sieve);
        Ok(Some(sieve))
    }

    /// No load may take more of an entity than there are. Returns whether all of that could be added.
    fn add_availability(&mut self, river: &River, meter: &Meter) -> Result<bool, SearchError> {
        let leaving = Places { departure: true, ..Places::default() };
        for entity in 0..river.entities.len() {
            let overdrawn = Threshold { form: vec![(entity, 1)], least: 0, is_met: false };
            if !self.add_case(&[overdrawn], leaving, meter)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Adds as many as it can, and returns whether that was every one.
    fn add_side_rules(&mut self, river: &River, meter: &Meter) -> Result<bool, SearchError> {
        let mut has_every_rule = true;
        for rule in &river.rules {
            let is_only_for_boat = Places { boat: false, ..rule.places } == Places::default();
            if !is_only_for_boat {
                has_every_rule &= self.add_rule(river, rule, meter)?;
            }
        }
        Ok(has_every_rule)
    }

    fn add_rule(&mut self, river: &River, rule: &Rule, meter: &Meter) -> Result<bool, SearchError> {
        // Each headcount in the rule may be written out entity by entity.
        meter.work(rule.constraint.broken.size().saturating_mul(river.entities.len()))?;
        let Some(cases) = linear::cases(river, &rule.constraint.broken) else { return Ok(false) };
        for case in &cases {
            if !self.add_case(case, rule.places, meter)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Returns whether there was room for its tables.
    fn add_case(
        &mut self,
        thresholds: &[Threshold],
        places: Places,
        meter: &Meter,
    ) -> Result<bool, SearchError> {
        let mut leaving = vec![];
        let mut reaching = vec![];
        for threshold in thresholds {
            let Some(table) = self.tables.table(&threshold.form, &self.loads, meter)? else {
                return Ok(false);
            };
            leaving.push(table.test_on_leaving(threshold));
            reaching.push(table.test_on_reaching(threshold));
        }
        meter.work(self.cases.len() * (1 + thresholds.len()))?;
        for (side, cases) in self.cases.iter_mut().enumerate() {
            let always = places.sides >> side & 1 == 1;
            if always || places.departure {
                cases[LEAVING].push(leaving.clone());
            }
            if always || places.arrival {
                cases[REACHING].push(reaching.clone());
            }
        }
        Ok(true)
    }

    pub fn load(&self, load: usize) -> &[Party] {
        self.loads.get(load)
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
            cov_mark::hit!(sieve_by_sides);
            let can_leave = every_load
                & !caught_in_one_word(&self.cases[from][LEAVING], &self.tables.rows, &self.headcounts);
            for (allowed, &to) in allowed.iter_mut().zip(destinations) {
                self.count_heads(river, state, to);
                *allowed = can_leave
                    & !caught_in_one_word(&self.cases[to][REACHING], &self.tables.rows, &self.headcounts);
            }
            return;
        }
        cov_mark::hit!(sieve_of_several_words);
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
