//! A cheapest solution: by a plain search, until that has shown that it needs a derived estimate.

use std::cell::OnceCell;

use super::derived::{self, Factoring, Walker, parity_proof, tables_fit};
use super::symmetry::Symmetry;
use super::{Task, TaskSpace};
use crate::kinds::Sorter;
use crate::kinds::rules::Rules;
use crate::limits::Stop;
use crate::search::shortcuts::{Quotient, fewest_steps, least_cost};
use crate::search::{Meter, Outcome, Progress, SearchError, StateSpace, from_both_ends};

/// A* meets one state in about the time of so many steps in building tables, and the next tables take ten
/// times as many. So it gives up once it has spent half of what they would.
const STEPS_PER_STATE: u64 = 2;
/// All that lies beyond a dead end is spared too, so a few of them are worth much.
const STATES_PER_DEAD_END: u64 = 50;
/// On a board, A* gives way to breadth-first search once it has met a state for every so many cells, if the way
/// is by then longer than a straight one by a part in so many.
const CELLS_PER_STATE: u64 = 8;
const SHARE_OF_DETOURS: i64 = 64;

impl Task {
    pub(super) fn cheapest(&self, meter: &Meter) -> Result<Outcome, SearchError> {
        self.up_to_symmetry(meter, |symmetry, progress| {
            self.search_narrowed(symmetry, meter, |task| {
                let walker = if task.setting.is_none() { task.walker(meter)? } else { None };
                let (sorter, factorings) = (symmetry.sorter(task), OnceCell::new());
                Auto { task, meter, symmetry, sorter, walker, factorings }.search(progress)
            })
        })
    }
}

/// Of a trial.
enum Verdict {
    PlainIsBetter,
    /// Those of so many bits.
    TablesAreBetter(u32),
    Settled(Outcome),
}

struct Auto<'a> {
    task: &'a Task,
    meter: &'a Meter,
    symmetry: &'a Symmetry,
    sorter: Sorter,
    walker: Option<Walker>,
    factorings: OnceCell<Vec<Factoring<'a>>>,
}

impl<'a> Auto<'a> {
    fn search(&self, outer: Progress) -> Result<Outcome, SearchError> {
        let meter = self.meter;
        self.sorter.note(meter);
        if let Some(outcome) = meter.lending(|| self.across_open_ground())? {
            return Ok(outcome);
        }
        let mut trials = meter.limits.tuning.trials.iter().peekable();
        let mut verdict = Verdict::PlainIsBetter;
        let mut progress = |bound: i64| {
            outer(bound)?;
            let Some(&(_, bits)) = trials.next_if(|(states, _)| meter.generated() >= *states) else {
                return Ok(());
            };
            verdict = self.trial(bound, bits)?;
            if let Verdict::PlainIsBetter = verdict { Ok(()) } else { Err(Stop::GaveUp.into()) }
        };
        let plain = meter.lending(|| self.plain_search(&mut progress));
        match verdict {
            Verdict::Settled(outcome) => Ok(outcome),
            // The plain search keeps less for each state, so it may yet fit where A* does not.
            Verdict::TablesAreBetter(bits) => match self.informed_search(bits)? {
                Some(outcome) => Ok(outcome),
                None => self.plain_search(&mut |_| Ok(())),
            },
            Verdict::PlainIsBetter => match plain {
                Err(SearchError::Stopped(Stop::Memory)) => {
                    self.informed_search(0)?.ok_or(Stop::Memory.into())
                }
                result => result,
            },
        }
    }

    /// What a board alone says of the cost still to pay.
    #[inline]
    fn known_bound(&self, space: &mut TaskSpace, state: &[u64]) -> i64 {
        self.walker.as_ref().map_or_else(|| space.known_bound(state), |walker| walker.estimate(state))
    }

    /// With equal costs, that pays only where the way does not wind. Then A* sees a small part of the board.
    fn across_open_ground(&self) -> Result<Option<Outcome>, SearchError> {
        let of_maze = self.task.setting.as_ref().map(|setting| setting.cells());
        let cells = of_maze.or(self.walker.as_ref().map(|walker| walker.cells));
        let is_large = |&cells: &usize| cells > self.meter.limits.tuning.small_board;
        let Some(cells) = cells.filter(is_large).filter(|_| self.task.uniform_cost().is_some()) else {
            return Ok(None);
        };
        let (cells, mut first_bound) = (cells as u64, None);
        let gives_up = |bound: i64, states: u64| {
            let straight = *first_bound.get_or_insert(bound);
            let winds = bound - straight > straight / SHARE_OF_DETOURS;
            states > if winds { cells / CELLS_PER_STATE } else { cells }
        };
        self.a_star(|space, state| Some(self.known_bound(space, state)), gives_up)
    }

    fn plain_search(&self, progress: Progress) -> Result<Outcome, SearchError> {
        let forward = TaskSpace::new(self.task, self.meter)?.unmerged();
        let backward = self.task.uniform_cost().and_then(|_| forward.backward());
        if self.sorter.is_idle() {
            return self.plain_search_of(
                &mut { forward },
                backward,
                |space, state| self.known_bound(space, state),
                progress,
            );
        }
        let quotient = |space| Quotient::new(space, self.sorter.clone());
        let mut forward = quotient(forward);
        let known_bound = |quotient: &mut Quotient<TaskSpace, _>, state: &[u64]| {
            self.known_bound(&mut quotient.space, state)
        };
        let ended = self.plain_search_of(&mut forward, backward.map(quotient), known_bound, progress);
        forward.lifted(ended, self.meter)
    }

    fn plain_search_of<S: StateSpace>(
        &self,
        forward: &mut S,
        backward: Option<S>,
        known_bound: impl Fn(&mut S, &[u64]) -> i64,
        progress: Progress,
    ) -> Result<Outcome, SearchError> {
        let Some(cost) = self.task.uniform_cost() else {
            return least_cost(
                forward,
                |space, state| Ok(Some(known_bound(space, state))),
                self.meter,
                progress,
            );
        };
        let in_steps = &mut |steps: i64| progress(steps.saturating_mul(cost.whole));
        match backward {
            Some(mut backward) => from_both_ends(forward, &mut backward, self.meter, in_steps),
            None => fewest_steps(forward, self.meter, in_steps),
        }
    }

    fn factorings(&self) -> Result<&[Factoring<'a>], SearchError> {
        if let Some(factorings) = self.factorings.get() {
            return Ok(factorings);
        }
        let factorings = self.task.factorings(self.symmetry, self.meter)?;
        Ok(self.factorings.get_or_init(|| factorings))
    }

    /// Tables are better if a short search with them proves a bound a quarter above the plain search's, or meets many dead ends.
    fn trial(&self, plain_bound: i64, bits: u32) -> Result<Verdict, SearchError> {
        let meter = self.meter;
        if parity_proof(self.factorings()?, meter)?.is_some() {
            cov_mark::hit!(auto_by_parity);
            return Ok(Verdict::Settled(Outcome::Unsolvable));
        }
        let Some(factoring) = derived::best(self.factorings()?, meter)? else {
            return Ok(Verdict::PlainIsBetter);
        };
        let (mut bound, mut states, mut dead_ends) = (0, 0, 0);
        let budget = meter.generated() / meter.limits.tuning.trial_share;
        let outcome = meter.lending(|| {
            let mut tables = factoring.estimator(bits, meter)?;
            let estimate = |_: &mut TaskSpace, state: &[u64]| {
                let estimate = tables.estimate(state);
                states += 1;
                dead_ends += u64::from(estimate.is_none());
                estimate
            };
            self.a_star(estimate, |proved, generated| {
                bound = proved;
                generated > budget
            })
        })?;
        let gets_further = bound > plain_bound.saturating_add(plain_bound / 4);
        Ok(match outcome {
            Some(outcome) => Verdict::Settled(outcome),
            None if gets_further || dead_ends * STATES_PER_DEAD_END > states => {
                Verdict::TablesAreBetter(bits)
            }
            None => Verdict::PlainIsBetter,
        })
    }

    /// With ever larger tables, of more than `tried` bits. `None` if there are none, or the memory runs out.
    fn informed_search(&self, tried: u32) -> Result<Option<Outcome>, SearchError> {
        let meter = self.meter;
        if parity_proof(self.factorings()?, meter)?.is_some() {
            return Ok(Some(Outcome::Unsolvable));
        }
        let Some(factoring) = derived::best(self.factorings()?, meter)? else { return Ok(None) };
        let ladder: Vec<u32> = meter
            .limits
            .tuning
            .ladder
            .iter()
            .copied()
            .filter(|&bits| bits > tried && tables_fit(bits, meter))
            .collect();
        for &bits in &ladder {
            let mut is_last = ladder.last() == Some(&bits);
            let attempt = meter.lending(|| {
                let mut tables = factoring.estimator(bits, meter)?;
                is_last |= tables.is_complete();
                let budget = if is_last { u64::MAX } else { tables.effort() / STEPS_PER_STATE };
                self.a_star(|_, state| tables.estimate(state), |_, states| states > budget)
            });
            match attempt {
                Err(SearchError::Stopped(Stop::Memory)) if is_last => break,
                Ok(None) | Err(SearchError::Stopped(Stop::Memory)) => cov_mark::hit!(auto_grows_tables),
                ended => return ended,
            }
        }
        Ok(None)
    }

    /// `None` if it gives up, which goes by the bound that it has proved and the states that it has met.
    fn a_star(
        &self,
        mut estimate: impl FnMut(&mut TaskSpace, &[u64]) -> Option<i64>,
        mut gives_up: impl FnMut(i64, u64) -> bool,
    ) -> Result<Option<Outcome>, SearchError> {
        let meter = self.meter;
        let mut space = Quotient::new(TaskSpace::new(self.task, meter)?.unmerged(), self.sorter.clone());
        let before = meter.generated();
        let mut progress = |bound| {
            if gives_up(bound, meter.generated() - before) { Err(Stop::GaveUp.into()) } else { Ok(()) }
        };
        let ended = least_cost(
            &mut space,
            |quotient, state| Ok(estimate(&mut quotient.space, state)),
            meter,
            &mut progress,
        );
        match space.lifted(ended, meter) {
            Err(SearchError::Stopped(Stop::GaveUp)) => Ok(None),
            ended => ended.map(Some),
        }
    }
}
