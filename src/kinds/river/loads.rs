//! The loads that fit the boat and have a rower, in move order.

use itertools::Itertools;

use super::{Capacity, Party, River};
use crate::expr::with_enough_stack;
use crate::search::{Meter, SearchError};

/// Called with each load. It returns whether to go on.
type VisitLoad<'v> = &'v mut dyn FnMut(&[Party]) -> Result<bool, SearchError>;

impl Capacity {
    pub(super) fn taken_by(&self, load: &[Party]) -> i128 {
        load.iter().map(|&(entity, amount)| i128::from(self.sizes[entity]) * i128::from(amount)).sum()
    }

    /// The most of `available` that it could hold.
    fn most_aboard(&self, available: &[Party]) -> i64 {
        let mut room = self.most;
        let mut aboard = 0;
        for &(entity, count) in available.iter().sorted_by_key(|&&(entity, _)| self.sizes[entity]) {
            let size = self.sizes[entity];
            let amount = if size == 0 { count } else { count.min(room / size) };
            room -= amount * size;
            aboard += amount;
        }
        aboard
    }
}

impl River {
    pub(super) fn has_rower(&self, load: &[Party]) -> bool {
        load.iter().any(|&(entity, _)| self.rowers.contains(entity))
    }

    pub(super) fn largest_load(&self, available: &[Party]) -> i64 {
        self.capacities.iter().map(|capacity| capacity.most_aboard(available)).min().unwrap_or(0)
    }

    pub(super) fn counts(&self) -> Vec<i64> {
        self.entities.iter().map(|entity| entity.count).collect()
    }

    /// Larger loads first, and those of one size in the order of declaration.
    pub(super) fn for_each_load(
        &self,
        counts: &[i64],
        meter: &Meter,
        visit: VisitLoad,
    ) -> Result<(), SearchError> {
        let available = parties(counts);
        let Some(last_rower) = available.iter().rposition(|&(entity, _)| self.rowers.contains(entity)) else {
            return Ok(());
        };
        let smallest_sizes = |capacity: &Capacity| {
            suffixes(available.iter().map(|&(entity, _)| capacity.sizes[entity]), i64::MAX, i64::min)
        };
        let mut boarding = Boarding {
            river: self,
            from_here_on: suffixes(available.iter().map(|&(_, count)| count), 0, |a, b| a + b),
            smallest: self.capacities.iter().map(smallest_sizes).collect(),
            rooms: self.capacities.iter().map(|capacity| capacity.most).collect(),
            available: &available,
            last_rower,
            load: vec![],
            meter,
            visit,
        };
        for size in (1..=self.largest_load(&available)).rev() {
            if !boarding.fill(0, size, false)? {
                break;
            }
        }
        Ok(())
    }
}

pub(super) fn parties(counts: &[i64]) -> Vec<Party> {
    counts.iter().copied().enumerate().filter(|&(_, count)| count > 0).collect()
}

/// Each position's value combined with all that follow it, and then `empty`.
fn suffixes(
    values: impl DoubleEndedIterator<Item = i64>,
    empty: i64,
    combine: fn(i64, i64) -> i64,
) -> Vec<i64> {
    let mut combined = vec![empty];
    for value in values.rev() {
        combined.push(combine(value, combined[combined.len() - 1]));
    }
    combined.reverse();
    combined
}

struct Boarding<'a> {
    river: &'a River,
    available: &'a [Party],
    /// How many are available from each position on.
    from_here_on: Vec<i64>,
    /// For each capacity, the smallest size from each position on.
    smallest: Vec<Vec<i64>>,
    /// What is left of each capacity.
    rooms: Vec<i64>,
    last_rower: usize,
    load: Vec<Party>,
    meter: &'a Meter,
    visit: VisitLoad<'a>,
}

impl Boarding<'_> {
    /// Adds exactly `wanted` more, from position `first` on. Returns whether to go on.
    fn fill(&mut self, first: usize, wanted: i64, has_rower: bool) -> Result<bool, SearchError> {
        self.meter.work(1)?;
        if wanted == 0 {
            return if has_rower { (self.visit)(&self.load) } else { Ok(true) };
        }
        let end = if has_rower { self.available.len() } else { self.last_rower + 1 };
        for position in first..end {
            if !self.could_board(position, wanted) {
                break;
            }
            let (entity, count) = self.available[position];
            // Those who come later must be able to make up the rest.
            let least = (wanted - self.from_here_on[position + 1]).max(1);
            let most = self.room_for(entity).min(count).min(wanted);
            let has_rower = has_rower || self.river.rowers.contains(entity);
            for amount in (least..=most).rev() {
                self.load.push((entity, amount));
                self.take_room(entity, amount);
                let goes_on = with_enough_stack(|| self.fill(position + 1, wanted - amount, has_rower))?;
                self.take_room(entity, -amount);
                self.load.pop();
                if !goes_on {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// Whether enough are left from `position` on, and would fit if all were as small as the smallest.
    /// Both only get harder further on, so the first position that fails ends the search.
    fn could_board(&self, position: usize, wanted: i64) -> bool {
        let fits = |(smallest, &room): (&Vec<i64>, &i64)| smallest[position].saturating_mul(wanted) <= room;
        self.from_here_on[position] >= wanted && self.smallest.iter().zip(&self.rooms).all(fits)
    }

    /// How many more of an entity would fit.
    fn room_for(&self, entity: usize) -> i64 {
        let rooms = self.river.capacities.iter().zip(&self.rooms);
        rooms.filter_map(|(capacity, room)| room.checked_div(capacity.sizes[entity])).fold(i64::MAX, i64::min)
    }

    fn take_room(&mut self, entity: usize, amount: i64) {
        for (room, capacity) in self.rooms.iter_mut().zip(&self.river.capacities) {
            *room -= capacity.sizes[entity] * amount;
        }
    }
}
