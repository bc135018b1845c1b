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
        (0..2)
            .flat_map(larger_boats)
            .chain(more_rowers)
            .chain(fewer_rules)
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
