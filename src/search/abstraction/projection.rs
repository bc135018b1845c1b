//! A factored task with only a few of its features, searched backwards from its goals.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::factored::FactoredTask;
use super::outline::{Action, Fact};
use crate::search::{Meter, SearchError, set_bits};

/// Undoing a move that overwrites many features can take more than this.
const MOST_UNDOINGS: usize = 1 << 13;

/// A state is an index, with a run of bits for each feature.
pub struct Projection<'a> {
    factored: &'a FactoredTask,
    features: Vec<usize>,
    /// What each fact adds to an index.
    index_bits: Vec<u32>,
    columns: Vec<Column>,
    bits: u32,
    /// A move that changes none of these bits is paid for in another table.
    own_bits: u32,
}

/// The least cost to a goal from each state of a projection.
pub struct Table {
    pub features: Vec<usize>,
    /// What each fact adds to an index.
    pub index_bits: Vec<u32>,
    /// By index, one more than the cost, which stops rising at the most that fits. 0 is out of reach.
    costs: Vec<u16>,
}

impl Table {
    /// What some features add to an index. `facts` is by feature.
    #[inline]
    pub fn index(&self, features: &[usize], facts: &[Fact]) -> u32 {
        features.iter().map(|&feature| self.index_bits[usize::from(facts[feature])]).sum()
    }

    /// `None` if no goal can be reached.
    #[inline]
    pub fn cost(&self, index: u32) -> Option<i64> {
        self.costs[index as usize].checked_sub(1).map(i64::from)
    }
}

/// A feature's bits. Its values stand in a row with those of the other columns, from `first` on.
struct Column {
    shift: u32,
    mask: u32,
    first: usize,
}

/// The actions turned round.
struct Undoings {
    /// For each value in the row, the set of undoings that it allows.
    allowed: Vec<u64>,
    /// For each undoing and value in the row, the bits of the index that it flips.
    flips: Vec<u32>,
    /// By undoing.
    prices: Vec<Price>,
}

#[derive(Clone, Copy)]
struct Price {
    cost: u16,
    /// It is paid only if one of these bits is flipped.
    paid_bits: u32,
}

impl<'a> Projection<'a> {
    /// The shared features take the low bits, so that the many moves of them alone stay in the cache.
    pub fn new(factored: &'a FactoredTask, shared: &[usize], own: &[usize]) -> Self {
        let features = [shared, own].concat();
        let mut index_bits = vec![0; factored.outline.goal.len()];
        let mut columns = vec![];
        let mut shift = 0;
        let mut first = 0;
        for &feature in &features {
            for (value, fact) in (0..).zip(factored.reachable(feature)) {
                index_bits[fact] = value << shift;
            }
            let bits = factored.bits(feature);
            columns.push(Column { shift, mask: (1 << bits) - 1, first });
            shift += bits;
            first += 1 << bits;
        }
        let own_bits = columns[shared.len()..].iter().map(|column| column.mask << column.shift).sum();
        Self { factored, features, index_bits, columns, bits: shift, own_bits }
    }

    fn row_length(&self) -> usize {
        self.columns.iter().map(|column| column.mask as usize + 1).sum()
    }

    /// In costs of `unit`, which divides them all. `None` if the actions are too many to turn round.
    pub fn table(
        self,
        unit: i64,
        pays_for_all: impl Fn(&Action) -> bool,
        effort: &mut u64,
        meter: &Meter,
    ) -> Result<Option<Table>, SearchError> {
        let Some(undoings) = self.undoings(unit, pays_for_all, meter)? else { return Ok(None) };
        let costs = self.costs(&undoings, effort, meter)?;
        Ok(Some(Table { features: self.features, index_bits: self.index_bits, costs }))
    }

    fn undoings(
        &self,
        unit: i64,
        pays_for_all: impl Fn(&Action) -> bool,
        meter: &Meter,
    ) -> Result<Option<Undoings>, SearchError> {
        // Actions that differ only in what was forgotten become one.
        let mut cheapest = BTreeMap::new();
        for action in self.factored.live_actions() {
            let paid_bits = if pays_for_all(action) { u32::MAX } else { self.own_bits };
            let by_column = (0..self.columns.len()).map(|column| self.ways_back(action, column));
            for ways in by_column.multi_cartesian_product() {
                let row = ways.concat();
                meter.work(row.len())?;
                if row.iter().flatten().any(|&flip| flip != 0) {
                    let cost = cheapest.entry((row, paid_bits)).or_insert(u16::MAX);
                    *cost = (*cost).min((action.cost / unit).try_into().unwrap_or(u16::MAX));
                }
                if cheapest.len() > MOST_UNDOINGS {
                    return Ok(None);
                }
            }
        }
        let words = cheapest.len().div_ceil(64);
        let mut undoings =
            Undoings { allowed: vec![0; self.row_length() * words], flips: vec![], prices: vec![] };
        for (number, ((row, paid_bits), cost)) in cheapest.into_iter().enumerate() {
            for value in row.iter().positions(Option::is_some) {
                undoings.allowed[value * words + number / 64] |= 1 << (number % 64);
            }
            undoings.flips.extend(row.iter().map(|flip| flip.unwrap_or(0)));
            undoings.prices.push(Price { cost, paid_bits });
        }
        Ok(Some(undoings))
    }

    /// For each value, the bits to flip to get one that it came from. Where several become one, there is a list for each.
    fn ways_back(&self, action: &Action, column: usize) -> Vec<Vec<Option<u32>>> {
        let Column { shift, mask, .. } = self.columns[column];
        let mut ways: Vec<Vec<Option<u32>>> = vec![];
        for (fact, next) in action.changes(self.factored.outline.features[self.features[column]].clone()) {
            let value = (self.index_bits[next] >> shift) as usize;
            let way = ways.iter().take_while(|way| way[value].is_some()).count();
            if way == ways.len() {
                ways.push(vec![None; mask as usize + 1]);
            }
            ways[way][value] = Some(self.index_bits[fact] ^ self.index_bits[next]);
        }
        ways
    }

    /// By index, one more than the least cost to a goal, or 0. Dijkstra's search, with a bucket for each cost.
    fn costs(&self, undoings: &Undoings, effort: &mut u64, meter: &Meter) -> Result<Vec<u16>, SearchError> {
        let mut costs: Vec<u16> = meter.zeros(1 << self.bits)?;
        let mut buckets = vec![vec![], vec![]];
        self.add_goals(&mut vec![], &mut buckets[1], meter)?;
        for &goal in &buckets[1] {
            costs[goal as usize] = 1;
        }
        let words = undoings.prices.len().div_ceil(64);
        let row_length = self.row_length();
        let mut values = vec![0; self.columns.len()];
        let mut cost = 1;
        while cost < buckets.len() {
            while let Some(index) = buckets[cost].pop() {
                if usize::from(costs[index as usize]) != cost {
                    continue;
                }
                meter.work(1)?;
                for (value, column) in values.iter_mut().zip(&self.columns) {
                    *value = column.first + (index >> column.shift & column.mask) as usize;
                }
                for word in 0..words {
                    let allowed = values
                        .iter()
                        .fold(u64::MAX, |set, value| set & undoings.allowed[value * words + word]);
                    for undoing in set_bits(allowed).map(|bit| word * 64 + bit) {
                        *effort += 1;
                        let flips = &undoings.flips[undoing * row_length..];
                        let flipped = values.iter().fold(0, |flipped, &value| flipped | flips[value]);
                        let price = undoings.prices[undoing];
                        let paid = if flipped & price.paid_bits == 0 { 0 } else { price.cost };
                        let total = (cost as u16).saturating_add(paid);
                        let known = &mut costs[(index ^ flipped) as usize];
                        if *known == 0 || total < *known {
                            *known = total;
                            buckets.resize_with(buckets.len().max(usize::from(total) + 1), Vec::new);
                            meter.push(&mut buckets[usize::from(total)], index ^ flipped)?;
                        }
                    }
                }
            }
            meter.free(std::mem::take(&mut buckets[cost]));
            cost += 1;
        }
        Ok(costs)
    }

    /// Without those in which two facts cannot hold together, such as two boxes on one target.
    fn add_goals(
        &self,
        chosen: &mut Vec<usize>,
        goals: &mut Vec<u32>,
        meter: &Meter,
    ) -> Result<(), SearchError> {
        meter.work(1)?;
        let Some(&feature) = self.features.get(chosen.len()) else {
            return meter.push(goals, chosen.iter().map(|&fact| self.index_bits[fact]).sum());
        };
        for fact in self.factored.reachable(feature).filter(|&fact| self.factored.outline.goal[fact]) {
            if chosen.iter().all(|&other| self.factored.pairs.has(fact, other)) {
                chosen.push(fact);
                self.add_goals(chosen, goals, meter)?;
                chosen.pop();
            }
        }
        Ok(())
    }
}
