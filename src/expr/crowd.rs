//! A set of a river's entities.

use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;

use super::domain::Domain;

/// Sorted runs of entity numbers, so that a family or `everyone` takes no more room than one name.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Crowd(Arc<[Range<usize>]>);

impl Crowd {
    pub fn run(entities: Range<usize>) -> Self {
        Self::from_runs(std::iter::once(entities))
    }

    pub fn one(entity: usize) -> Self {
        Self::run(entity..entity + 1)
    }

    pub fn union<'a>(crowds: impl IntoIterator<Item = &'a Self>) -> Self {
        Self::from_runs(crowds.into_iter().flat_map(|crowd| crowd.0.iter().cloned()))
    }

    fn from_runs(runs: impl Iterator<Item = Range<usize>>) -> Self {
        let sorted = runs.filter(|run| !run.is_empty()).sorted_by_key(|run| run.start);
        let join = |a: Range<usize>, b: Range<usize>| {
            if b.start <= a.end { Ok(a.start..a.end.max(b.end)) } else { Err((a, b)) }
        };
        Self(sorted.coalesce(join).collect())
    }

    pub fn without(&self, entity: usize) -> Self {
        let either_side =
            |run: &Range<usize>| [run.start..run.end.min(entity), run.start.max(entity + 1)..run.end];
        Self::from_runs(self.0.iter().flat_map(either_side))
    }

    pub fn members(&self) -> impl Iterator<Item = usize> + Clone {
        self.0.iter().cloned().flatten()
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(Range::len).sum()
    }

    pub fn contains(&self, entity: usize) -> bool {
        self.0.iter().any(|run| run.contains(&entity))
    }

    /// How many of the crowd there are, given a number for each entity.
    #[inline]
    pub fn total(&self, counts: &[i64]) -> i64 {
        match &*self.0 {
            [run] if run.len() == 1 => counts[run.start],
            runs => runs.iter().map(|run| counts[run.clone()].iter().sum::<i64>()).sum(),
        }
    }
}

/// Individuals such as `wife[1..3]`, numbered in a run.
#[derive(Debug)]
pub struct Family {
    pub first: usize,
    pub indices: Domain,
}

impl Family {
    pub fn crowd(&self) -> Crowd {
        Crowd::run(self.first..self.first + self.indices.len())
    }
}
