//! A cheapest solution: by a plain search, until that has shown that it needs a derived estimate.

use std::cell::OnceCell;

use super::derived::{self, Estimator, Factoring, parity_proof, tables_fit};
use super::{Task, TaskSpace};
use crate::kinds::Sorter;
use crate::kinds::rules::Rules;
use crate::limits::Stop;
use crate::search::shortcuts::{Quotient, fewest_steps, least_cost};
use crate::search::{Meter, Outcome, Progress, SearchError, StateSpace, from_both_ends};

/// A* meets one state in about the time of so many steps in building tables, and the next tables take ten
/// times as many. So it gives up once it has spent half of what they would.
const STEPS_PER_STATE: u64 = 2;
/// On a maze, A* gives way to breadth-first search once it has met a state for every so many cells.
const CELLS_PER_STATE: u64 = 8;

impl Task {
    pub(super) fn cheapest(&self, meter: &Meter) -> Result<Outcome, SearchError> {
        self.up_to_symmetry(meter, |symmetry, progress| {
            self.search_narrowed(symmetry, meter, |task| {
                Auto { task, meter, sorter: symmetry.sorter(task), factorings: OnceCell::new() }
                    .search(progress)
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
    sorter: Sorter,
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

    /// With equal costs, a maze's estimate pays only where the way does not wind. Then A* sees a small part of the board.
    fn across_open_ground(&self) -> Result<Option<Outcome>, SearchError> {
        let Some(setting) = self.task.setting.as_ref().filter(|_| self.task.uniform_cost().is_some()) else {
            return Ok(None);
        };
        let budget = setting.cells() as u64 / CELLS_PER_STATE;
        self.a_star(|space, state| Some(space.known_bound(state)), budget, &mut 0)
    }

    fn plain_search(&self, progress: Progress) -> Result<Outcome, SearchError> {
        let forward = TaskSpace::new(self.task, self.meter)?.unmerged();
        let backward = self.task.uniform_cost().and_then(|_| forward.backward());
        if self.sorter.is_idle() {
            return self.plain_search_of(&mut { forward }, backward, TaskSpace::known_bound, progress);
        }
        let quotient = |space| Quotient::new(space, self.sorter.clone());
        let mut forward = quotient(forward);
        let known_bound =
            |quotient: &mut Quotient<TaskSpace, _>, state: &[u64]| quotient.space.known_bound(state);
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
        let factorings = self.task.factorings(self.meter)?;
        Ok(self.factorings.get_or_init(|| factorings))
    }

    /// Tables are better if a short search with them proves a bound a quarter above the plain search's.
    fn trial(&self, plain_bound: i64, bits: u32) -> Result<Verdict, SearchError> {
        let meter = self.meter;
        if parity_proof(self.factorings()?, meter)?.is_some() {
            cov_mark::hit!(auto_by_parity);
            return Ok(Verdict::Settled(Outcome::Unsolvable));
        }
        let Some(factoring) = derived::best(self.factorings()?, meter)? else {
            return Ok(Verdict::PlainIsBetter);
        };
        let mut bound = 0;
        let budget = meter.generated() / meter.limits.tuning.trial_share;
        Ok(match meter.lending(|| self.by_tables(factoring.estimator(bits, meter)?, budget, &mut bound))? {
            Some(outcome) => Verdict::Settled(outcome),
            None if bound > plain_bound.saturating_add(plain_bound / 4) => Verdict::TablesAreBetter(bits),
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
            let is_last = ladder.last() == Some(&bits);
            let attempt = meter.lending(|| {
                let estimator = factoring.estimator(bits, meter)?;
                let budget = if is_last { u64::MAX } else { estimator.effort() / STEPS_PER_STATE };
                self.by_tables(estimator, budget, &mut 0)
            });
            match attempt {
                Ok(None) | Err(SearchError::Stopped(Stop::Memory)) => cov_mark::hit!(auto_grows_tables),
                ended => return ended,
            }
        }
        Ok(None)
    }

    fn by_tables(
        &self,
        mut tables: Estimator,
        budget: u64,
        bound: &mut i64,
    ) -> Result<Option<Outcome>, SearchError> {
        self.a_star(|_, state| tables.estimate(state), budget, bound)
    }

    /// `None` if it needs more than `budget` states. No solution is then cheaper than `bound`.
    fn a_star(
        &self,
        mut estimate: impl FnMut(&mut TaskSpace, &[u64]) -> Option<i64>,
        budget: u64,
        bound: &mut i64,
    ) -> Result<Option<Outcome>, SearchError> {
        let meter = self.meter;
        let mut space = TaskSpace::new(self.task, meter)?.unmerged();
        let most_states = meter.generated().saturating_add(budget);
        let mut progress = |proved| {
            *bound = proved;
            if meter.generated() > most_states { Err(Stop::GaveUp.into()) } else { Ok(()) }
        };
        match least_cost(&mut space, |space, state| Ok(estimate(space, state)), meter, &mut progress) {
            Err(SearchError::Stopped(Stop::GaveUp)) => Ok(None),
            ended => ended.map(Some),
        }
    }
}
