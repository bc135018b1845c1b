//! Small edits that might make an unsolvable river solvable, the likeliest first.

use itertools::Itertools;

use super::loads::parties;
use super::{Capacity, River, Sides};
use crate::diagnostic::Sources;
use crate::kinds::model::{Change, cited};
use crate::kinds::rules::Rules;

/// The larger boats that are tried before anything else is changed, and in all.
const NEAREST_BOATS: usize = 2;
const MOST_BOATS: usize = 8;
/// So many rules are tried on the sides only before any boat is made larger.
const FIRST_RULES: usize = 3;

impl River {
    pub(super) fn changes<'a>(&'a self, sources: &'a Sources) -> impl Iterator<Item = Change> {
        self.other_moorings()
            .chain(self.rules_on_sides_only(sources).take(FIRST_RULES))
            .chain((0..NEAREST_BOATS).flat_map(|nth| self.larger_boats(nth)))
            .chain(self.more_rowers())
            .chain(self.rules_on_sides_only(sources).skip(FIRST_RULES))
            .chain(self.fewer_rules(sources))
            .chain(self.more_legs())
            .chain((NEAREST_BOATS..MOST_BOATS).flat_map(|nth| self.larger_boats(nth)))
    }

    fn edited(&self, wording: String, edit: impl FnOnce(&mut Self)) -> Change {
        let mut river = self.clone();
        edit(&mut river);
        Change::new(wording, river)
    }

    /// For a boat that starts where nobody can row it.
    fn other_moorings(&self) -> impl Iterator<Item = Change> {
        let boat = self.placing.boat(self.start());
        let has_rower = |side: usize| self.has_rower(&self.parties_on(self.start(), side));
        (0..self.sides.len()).filter(move |&side| !has_rower(boat) && has_rower(side)).map(move |side| {
            let wording = format!(
                "if the boat started on {}, since nobody on {} can row it",
                self.sides[side], self.sides[boat]
            );
            let starts = self.starts.mapped(self.starts.width(), |start, moored| {
                moored.copy_from_slice(start);
                self.placing.boat.set(moored, side as u64);
            });
            self.edited(wording, |river| river.starts = starts)
        })
    }

    fn larger_boats(&self, nth: usize) -> impl Iterator<Item = Change> {
        self.capacities.iter().enumerate().filter_map(move |(which, capacity)| {
            let most = *self.larger_limits(capacity).get(nth)?;
            let wording = format!("with boat capacity {}", self.capacity_text(most, capacity.by));
            Some(self.edited(wording, |river| river.capacities[which].most = most))
        })
    }

    fn more_rowers(&self) -> impl Iterator<Item = Change> {
        let everyone = std::iter::once(self.everyone()).filter(|everyone| *everyone != self.rowers);
        everyone.map(|everyone| self.edited("if anyone could row".into(), |river| river.rowers = everyone))
    }

    /// A rule with no prefix holds in the boat too, which its author may not have meant.
    fn rules_on_sides_only<'a>(&'a self, sources: &'a Sources) -> impl Iterator<Item = Change> {
        let everywhere = self.rules.iter().filter(|rule| rule.places.boat && rule.places.sides == Sides::MAX);
        everywhere.map(|rule| rule.constraint.span).dedup().map(|span| {
            let wording =
                format!("if {} held only `on sides:`, and not in the boat", cited("rule", span, sources));
            self.edited(wording, |river| {
                for rule in river.rules.iter_mut().filter(|rule| rule.constraint.span == span) {
                    rule.places.boat = false;
                }
            })
        })
    }

    fn fewer_rules<'a>(&'a self, sources: &'a Sources) -> impl Iterator<Item = Change> {
        self.rules.iter().map(|rule| rule.constraint.span).dedup().map(|span| {
            let wording = format!("without {}", cited("rule", span, sources));
            self.edited(wording, |river| river.rules.retain(|rule| rule.constraint.span != span))
        })
    }

    /// Between neighbours first.
    fn more_legs(&self) -> impl Iterator<Item = Change> {
        let is_two_way = |a: usize, b: usize| self.has_route(a, b) && self.has_route(b, a);
        let missing = (0..self.sides.len()).array_combinations().filter(|&[a, b]| !is_two_way(a, b));
        missing.sorted_by_key(|[a, b]| b - a).map(|[a, b]| {
            self.edited(format!("with `route {} - {}`", self.sides[a], self.sides[b]), |river| {
                river.routes[a] |= 1 << b;
                river.routes[b] |= 1 << a;
            })
        })
    }

    /// The next limits at which a new load fits.
    fn larger_limits(&self, capacity: &Capacity) -> Vec<i64> {
        const MOST_SUMS: usize = 2_000;
        let Ok(beyond) = i64::try_from(capacity.taken_by(&parties(&self.counts())) + 1) else {
            return vec![];
        };
        if capacity.by.is_none() {
            return (capacity.most.saturating_add(1)..beyond).take(MOST_BOATS).collect();
        }
        let sizes = self.entities.iter().zip(&capacity.sizes);
        let passengers =
            sizes.flat_map(|(entity, &size)| std::iter::repeat_n(size, entity.count.min(20) as usize));
        let mut sums = vec![0];
        for size in passengers.take(100) {
            sums = sums
                .iter()
                .copied()
                .merge(sums.iter().map(|sum| sum + size))
                .dedup()
                .take(MOST_SUMS)
                .collect();
        }
        sums.retain(|&sum| sum > capacity.most);
        sums
    }
}
