//! Small edits that might make an unsolvable river solvable, the likeliest first.

use itertools::Itertools;

use super::River;
use super::loads::parties;
use crate::diagnostic::Sources;
use crate::diagnostic::words::quoted;
use crate::kinds::{Change, Model};

impl River {
    pub fn changes<'a>(&'a self, sources: &'a Sources) -> impl Iterator<Item = Change> {
        let edited = |wording: String, edit: &dyn Fn(&mut Self)| {
            let mut river = self.clone();
            edit(&mut river);
            Change { wording, model: Model::River(river.into()) }
        };
        let larger_boats = move |nth: usize| {
            (0..self.capacities.len()).filter_map(move |which| {
                let most = self.larger_capacities(which).nth(nth)?;
                Some(edited(
                    format!("with boat capacity {}", self.capacity_text(most, self.capacities[which].by)),
                    &|river| river.capacities[which].most = most,
                ))
            })
        };
        let more_rowers = std::iter::once_with(move || {
            edited("if anyone could row".into(), &|river| river.rowers = river.everyone())
        });
        let fewer_rules = self.rules.iter().map(|rule| rule.constraint.span).dedup().map(move |span| {
            let wording =
                format!("without the rule on line {} (`{}`)", sources.line(span), quoted(sources.text(span)));
            edited(wording, &|river| river.rules.retain(|rule| rule.constraint.span != span))
        });
        let more_rowers = more_rowers.take(usize::from(self.rowers != self.everyone()));
        let boat = self.placing.boat(&self.start);
        let is_stranded = !self.has_rower(&self.parties_on(&self.start, boat));
        let other_moorings = (0..self.sides.len())
            .filter(move |&side| is_stranded && self.has_rower(&self.parties_on(&self.start, side)))
            .map(move |side| {
                let wording = format!(
                    "if the boat started on {}, since nobody on {} can row it",
                    self.sides[side], self.sides[boat]
                );
                edited(wording, &|river| river.placing.boat.set(&mut river.start, side as u64))
            });
        let legs = (0..self.sides.len())
            .array_combinations()
            .filter(|&[a, b]| self.routes[a] >> b & self.routes[b] >> a & 1 == 0)
            .sorted_by_key(|[a, b]| b - a);
        let more_legs = legs.map(move |[a, b]| {
            edited(format!("with `route {} - {}`", self.sides[a], self.sides[b]), &|river| {
                (river.routes[a], river.routes[b]) = (river.routes[a] | 1 << b, river.routes[b] | 1 << a)
            })
        });
        other_moorings
            .chain((0..2).flat_map(larger_boats))
            .chain(more_rowers)
            .chain(fewer_rules)
            .chain(more_legs)
            .chain((2..8).flat_map(larger_boats))
    }

    /// The next limits at which a new load fits.
    fn larger_capacities(&self, which: usize) -> impl Iterator<Item = i64> {
        const MOST_SUMS: usize = 2_000;
        let capacity = &self.capacities[which];
        let Ok(beyond) = i64::try_from(capacity.taken_by(&parties(&self.counts())) + 1) else {
            return vec![].into_iter();
        };
        if capacity.by.is_none() {
            return (capacity.most.saturating_add(1)..beyond).take(8).collect_vec().into_iter();
        }
        let mut sums = std::collections::BTreeSet::from([0]);
        for size in self
            .entities
            .iter()
            .zip(&capacity.sizes)
            .flat_map(|(entity, &size)| std::iter::repeat_n(size, entity.count.min(20) as usize))
            .take(100)
        {
            sums = sums
                .iter()
                .copied()
                .merge(sums.iter().map(|sum| sum + size))
                .dedup()
                .take(MOST_SUMS)
                .collect();
        }
        sums.into_iter().filter(|&sum| sum > capacity.most).collect_vec().into_iter()
    }
}
