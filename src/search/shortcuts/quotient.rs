//! A space in which states that are alike count as one.

use crate::search::{Cost, Meter, NodeId, SearchError, StateSpace, States};

/// `canonicalise` rewrites a state as the one that stands for its like. States that are alike
/// must agree on the goal, and have moves of the same costs to states that are alike. No two starts are alike.
pub struct Quotient<'a, S, F> {
    space: &'a mut S,
    canonicalise: F,
    starts: States,
    next: Vec<u64>,
}

impl<'a, S: StateSpace, F: FnMut(&mut [u64])> Quotient<'a, S, F> {
    pub fn new(space: &'a mut S, mut canonicalise: F) -> Self {
        let width = space.starts().width();
        let starts = space.starts().mapped(width, |start, like| {
            like.copy_from_slice(start);
            canonicalise(like);
        });
        Self { space, canonicalise, starts, next: vec![0; width] }
    }

    /// A path of the space itself that passes through states like those of `path`.
    pub fn lift(&mut self, path: &States, meter: &Meter) -> Result<States, SearchError> {
        let start =
            self.starts.iter().position(|start| start == path.get(0)).expect("a path begins at a start");
        let mut state = self.space.starts().get(start as NodeId).to_vec();
        let mut lifted = States::starting_at(&state);
        for wanted in path.iter().skip(1) {
            meter.work(1)?;
            let mut least = None;
            self.space.successors(&state.clone(), |next, cost| {
                if least.is_none_or(|least| cost < least) {
                    self.next.copy_from_slice(next);
                    (self.canonicalise)(&mut self.next);
                    if self.next == wanted {
                        least = Some(cost);
                        state.copy_from_slice(next);
                    }
                }
                Ok(())
            })?;
            lifted.push(&state, meter)?;
        }
        Ok(lifted)
    }
}

impl<S: StateSpace, F: FnMut(&mut [u64])> StateSpace for Quotient<'_, S, F> {
    fn starts(&self) -> &States {
        &self.starts
    }

    fn is_goal(&mut self, state: &[u64]) -> Result<bool, SearchError> {
        self.space.is_goal(state)
    }

    /// Unlike other spaces', these may repeat at a lower cost, which only counts a node twice.
    fn successors(
        &mut self,
        state: &[u64],
        mut visit: impl FnMut(&[u64], Cost) -> Result<(), SearchError>,
    ) -> Result<(), SearchError> {
        self.space.successors(state, |next, cost| {
            self.next.copy_from_slice(next);
            (self.canonicalise)(&mut self.next);
            visit(&self.next, cost)
        })
    }

    fn estimate(&mut self, state: &[u64]) -> Result<Cost, SearchError> {
        self.space.estimate(state)
    }

    fn numbering(&self) -> Option<u64> {
        self.space.numbering()
    }
}
