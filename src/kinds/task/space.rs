//! A task as a state space.

use super::Task;
use super::actions::Actions;
use super::compile::{Compiler, GoalOutline, Variant};
use super::derived::{self, Estimator, tables_fit};
use super::evaluator::MoveEvaluator;
use super::merge::Merger;
use super::runner::Runner;
use super::symmetry::Symmetry;
use crate::kinds::heuristics::Guide;
use crate::kinds::rules::Rules;
use crate::machine::Routine;
use crate::search::{Cost, Meter, SearchError, StateSpace, States};

/// What it estimates where no goal can be reached. No other estimate is higher, so it stays consistent.
const DEAD_END: i64 = 1_000_000;

pub struct TaskSpace<'a> {
    task: &'a Task,
    meter: &'a Meter,
    actions: Actions,
    runner: Runner<'a>,
    variants: Option<Vec<Variant>>,
    starts: States,
    goal: GoalOutline,
    goal_test: Routine,
    heuristic: Routine,
    /// Present if moves differ in cost.
    merger: Option<Merger>,
    /// Built when the first estimate is asked for. The inner `None` is for moves that give no estimate.
    derived: Option<Option<Estimator>>,
}

impl<'a> TaskSpace<'a> {
    pub fn new(task: &'a Task, meter: &'a Meter) -> Result<Self, SearchError> {
        let compiler = Compiler::new(task, meter);
        let variants = compiler.variants()?;
        let actions = Actions::new(task, variants.as_deref(), meter)?;
        let merger = task.uniform_cost().is_none().then(|| Merger::new(task.starts.width()));
        Ok(Self { variants, merger, ..Self::of_actions(task, meter, actions, compiler.goal_outline()?) })
    }

    fn of_actions(task: &'a Task, meter: &'a Meter, actions: Actions, goal: GoalOutline) -> Self {
        Self {
            task,
            meter,
            actions,
            runner: Runner::new(task, meter),
            variants: None,
            starts: task.starts.clone(),
            goal,
            goal_test: Routine::default(),
            heuristic: Routine::default(),
            merger: None,
            derived: None,
        }
    }

    /// From then on a next state may repeat at another cost, which a search that keeps the least does not mind.
    pub(super) fn unmerged(self) -> Self {
        Self { merger: None, ..self }
    }

    /// What its setting knows of the cost still to pay, in whole costs.
    pub(super) fn known_bound(&mut self, state: &[u64]) -> i64 {
        self.task.setting.as_ref().map_or(0, |setting| setting.estimate(self.runner.slots(state)).whole)
    }

    fn derived_estimate(&mut self, state: &[u64]) -> Result<i64, SearchError> {
        let Self { task, meter, .. } = *self;
        if self.derived.is_none() {
            let bits =
                (0..=meter.limits.tuning.derived_bits).rfind(|&bits| tables_fit(bits, meter)).unwrap_or(0);
            let factorings = task.factorings(&Symmetry::default(), meter)?;
            self.derived =
                Some(derived::best(&factorings, meter)?.map(|best| best.estimator(bits, meter)).transpose()?);
        }
        let Some(Some(estimator)) = &mut self.derived else { return Ok(0) };
        Ok(estimator.estimate(state).map_or(DEAD_END, |estimate| estimate.min(DEAD_END)))
    }

    pub fn has_one_goal_state(&self) -> bool {
        self.goal.only_state.is_some()
    }

    /// The space that starts at the only goal and undoes each move, if there is one and nothing can fault.
    /// At a limit it gives up, and leaves the search to notice the limit again.
    pub fn backward(&self) -> Option<Self> {
        let Self { task, meter, .. } = *self;
        let start = self.goal.only_state.clone()?;
        let compiler = Compiler::new(task, meter);
        if !compiler.rules_cannot_fault().ok()?
            || MoveEvaluator::new(task, &start).broken_rule().ok()?.is_some()
        {
            return None;
        }
        let mut undoings = vec![];
        for variant in self.variants.as_ref()? {
            undoings.extend(compiler.undoings(variant)?);
        }
        let actions = Actions::of_variants(task, undoings.into_iter(), meter).ok()??;
        Some(Self {
            starts: States::starting_at(&start),
            ..Self::of_actions(task, meter, actions, self.goal.clone())
        })
    }
}

impl StateSpace for TaskSpace<'_> {
    fn starts(&self) -> &States {
        &self.starts
    }

    #[inline(always)]
    fn is_goal(&mut self, state: &[u64]) -> Result<bool, SearchError> {
        Ok(self.goal.pattern.matches(state)
            && self.runner.value(&self.task.goal, &mut self.goal_test, state)? != 0)
    }

    #[inline]
    fn successors(
        &mut self,
        state: &[u64],
        mut visit: impl FnMut(&[u64], Cost) -> Result<(), SearchError>,
    ) -> Result<(), SearchError> {
        let Some(merger) = &mut self.merger else {
            return self.actions.successors(&mut self.runner, state, visit);
        };
        merger.clear();
        self.actions.successors(&mut self.runner, state, |next, cost| merger.add(next, cost, self.meter))?;
        for (next, cost) in merger.merged(self.task.objective) {
            visit(next, cost)?;
        }
        Ok(())
    }

    fn estimate(&mut self, state: &[u64]) -> Result<Cost, SearchError> {
        if let (Guide::Derived, Some(setting)) = (&self.task.guide, &self.task.setting) {
            return Ok(setting.estimate(self.runner.slots(state)));
        }
        Ok(Cost::of(match &self.task.guide {
            Guide::Zero => 0,
            Guide::Derived => self.derived_estimate(state)?,
            Guide::Author(heuristic) => self.runner.value(heuristic, &mut self.heuristic, state)?,
            Guide::Root(square) => {
                return Ok(Cost::root_of(self.runner.value(square, &mut self.heuristic, state)?));
            }
        }))
    }

    fn numbering(&self) -> Option<u64> {
        self.task.layout.numbering()
    }
}
