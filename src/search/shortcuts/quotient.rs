//! A space in which states that are alike count as one.

use hashbrown::HashSet;
use itertools::Itertools;

use crate::search::{Cost, Meter, Outcome, SearchError, StateSpace, States, copy_state};

/// States that are alike agree on the goal and on faults, and have moves of the same costs to states that are alike.
pub trait Canonical {
    /// Rewrites a state as the one that stands for all those like it.
    fn canonicalise(&mut self, state: &mut [u64]);
}

pub struct Quotient<S, C> {
    pub space: S,
    canonical: C,
    starts: States,
    next: Vec<u64>,
    /// Where a successor is to be given once for each that it stands for: those of the space itself so far.
    given: Option<HashSet<Vec<u64>>>,
}

impl<S: StateSpace, C: Canonical> Quotient<S, C> {
    pub fn new(space: S, mut canonical: C) -> Self {
        let width = space.starts().width();
        let starts = space.starts().mapped(width, |start, like| {
            like.copy_from_slice(start);
            canonical.canonicalise(like);
        });
        let starts = States::from_words(width, starts.iter().unique().flatten().copied().collect());
        Self { space, canonical, starts, next: vec![0; width], given: None }
    }

    /// A successor then repeats exactly as often as there are different ones that it stands for.
    pub fn for_counting(self) -> Self {
        Self { given: Some(HashSet::new()), ..self }
    }

    /// The end of a search of this space, in the states of the space itself.
    pub fn lifted(
        &mut self,
        ended: Result<Outcome, SearchError>,
        meter: &Meter,
    ) -> Result<Outcome, SearchError> {
        match ended {
            Ok(Outcome::Solved(path)) => self.lift(&path, meter).map(Outcome::Solved),
            Ok(Outcome::Unsolvable) => Ok(Outcome::Unsolvable),
            Err(error) => Err(self.lifted_error(error, meter)),
        }
    }

    /// A fault is met again, since it names a move and perhaps a variable.
    pub fn lifted_error(&mut self, error: SearchError, meter: &Meter) -> SearchError {
        let SearchError::Fault(mut fault) = error else { return error };
        let Some(trail) = fault.trail.take() else { return SearchError::Fault(fault) };
        let trail = match self.lift(&trail, meter) {
            Ok(trail) => trail,
            Err(stop) => return stop,
        };
        cov_mark::hit!(fault_is_lifted);
        let again = match fault.attempted {
            Some(_) => self.space.successors(trail.last(), |_, _| Ok(())),
            None => self.space.is_goal(trail.last()).map(drop),
        };
        again.err().unwrap_or(SearchError::Fault(fault)).with_trail(|| Ok(trail))
    }

    /// A path of the space itself that passes through states like those of `path`.
    fn lift(&mut self, path: &States, meter: &Meter) -> Result<States, SearchError> {
        let Self { space, canonical, next: like, .. } = self;
        let mut is_like = |state: &[u64], wanted: &[u64]| {
            like.copy_from_slice(state);
            canonical.canonicalise(like);
            like == wanted
        };
        let start = space.starts().iter().find(|start| is_like(start, path.get(0)));
        let mut state = start.expect("a path begins at a start").to_vec();
        let mut lifted = States::starting_at(&state);
        for wanted in path.iter().skip(1) {
            meter.work(1)?;
            let mut least = None;
            space.successors(lifted.last(), |next, cost| {
                if least.is_none_or(|least| cost < least) && is_like(next, wanted) {
                    least = Some(cost);
                    state.copy_from_slice(next);
                }
                Ok(())
            })?;
            lifted.push(&state, meter)?;
        }
        Ok(lifted)
    }
}

impl<S: StateSpace, C: Canonical> StateSpace for Quotient<S, C> {
    fn starts(&self) -> &States {
        &self.starts
    }

    #[inline(always)]
    fn is_goal(&mut self, state: &[u64]) -> Result<bool, SearchError> {
        self.space.is_goal(state)
    }

    /// Unlike other spaces', these may be the state itself, and may repeat at another cost.
    #[inline]
    fn successors(
        &mut self,
        state: &[u64],
        mut visit: impl FnMut(&[u64], Cost) -> Result<(), SearchError>,
    ) -> Result<(), SearchError> {
        let Self { space, canonical, next: like, given, .. } = self;
        if let Some(given) = given {
            given.clear();
        }
        space.successors(state, |next, cost| {
            if given.as_mut().is_some_and(|given| !given.insert(next.to_vec())) {
                return Ok(());
            }
            copy_state(next, like);
            canonical.canonicalise(like);
            visit(like, cost)
        })
    }

    fn estimate(&mut self, state: &[u64]) -> Result<Cost, SearchError> {
        self.space.estimate(state)
    }

    fn numbering(&self) -> Option<u64> {
        self.space.numbering()
    }
}
