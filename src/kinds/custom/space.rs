//! A custom puzzle as a state space.

use super::Custom;
use super::compile::{Compiler, GoalOutline, MoveTables, Variant};
use super::derived::{self, Estimator, tables_fit};
use super::evaluator::MoveEvaluator;
use super::index::{MoveIndex, moves_to_try};
use super::merge::Merger;
use crate::kinds::heuristics::Guide;
use crate::kinds::packing::same_state;
use crate::kinds::rules::Rules;
use crate::search::{Cost, Meter, SearchError, StateSpace, Visit, set_bits};

/// The most bits in an index of `--heuristic derived`.
const DERIVED_BITS: u32 = if cfg!(test) { 4 } else { 24 };
/// What it estimates where no goal can be reached. No other estimate is higher, so it stays consistent.
const DEAD_END: i64 = 1_000_000;

pub struct CustomSpace<'a> {
    moves: Moves<'a>,
    variants: Vec<Variant>,
    start: Vec<u64>,
    goal: GoalOutline,
    /// Present if moves differ in cost.
    merger: Option<Merger>,
    /// Built when the first estimate is asked for. The inner `None` is for moves that give no estimate.
    derived: Option<Option<Estimator>>,
}

struct Moves<'a> {
    custom: &'a Custom,
    meter: &'a Meter,
    tables: Option<MoveTables>,
    /// In place of tables.
    index: Option<MoveIndex>,
    evaluator: MoveEvaluator<'a>,
    /// Checks the rules in a state that a table led to.
    inspector: MoveEvaluator<'a>,
}

impl<'a> CustomSpace<'a> {
    pub fn new(custom: &'a Custom, meter: &'a Meter) -> Result<Self, SearchError> {
        let compiler = Compiler::new(custom, meter);
        let variants = compiler.variants()?;
        let is_mostly_exact = |variants: &[Variant]| {
            variants.iter().filter(|variant| variant.exact.is_none()).count() * 2 <= custom.moves.len()
        };
        let index =
            if variants.as_deref().is_some_and(is_mostly_exact) { None } else { MoveIndex::new(custom) };
        let tables = match &variants {
            Some(variants) if index.is_none() => MoveTables::new(&compiler, variants)?,
            _ => None,
        };
        Ok(Self {
            moves: Moves { index, ..Moves::new(custom, meter, tables) },
            variants: variants.unwrap_or_default(),
            start: custom.start.clone(),
            goal: compiler.goal_outline()?,
            merger: custom.uniform_cost().is_none().then(|| Merger::new(custom.start.len())),
            derived: None,
        })
    }

    /// From then on a next state may repeat at another cost, which a search that keeps the least does not mind.
    pub(super) fn unmerged(self) -> Self {
        Self { merger: None, ..self }
    }

    fn derived_estimate(&mut self, state: &[u64]) -> Result<i64, SearchError> {
        let Moves { custom, meter, .. } = self.moves;
        if self.derived.is_none() {
            let bits = (0..=DERIVED_BITS).rfind(|&bits| tables_fit(bits, meter)).unwrap_or(0);
            let factorings = custom.factorings(meter)?;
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
        let Moves { custom, meter, tables: Some(_), .. } = self.moves else { return None };
        let start = self.goal.only_state.clone()?;
        let compiler = Compiler::new(custom, meter);
        if !compiler.rules_cannot_fault() || MoveEvaluator::new(custom, &start).broken_rule().ok()?.is_some()
        {
            return None;
        }
        let mut variants = vec![];
        for variant in &self.variants {
            variants.extend(compiler.undoings(variant)?);
        }
        let tables = MoveTables::new(&compiler, &variants).ok().flatten()?;
        let moves = Moves::new(custom, meter, Some(tables));
        Some(Self { moves, variants, start, goal: self.goal.clone(), merger: None, derived: None })
    }
}

impl<'a> Moves<'a> {
    fn new(custom: &'a Custom, meter: &'a Meter, tables: Option<MoveTables>) -> Self {
        Self {
            custom,
            meter,
            tables,
            index: None,
            evaluator: MoveEvaluator::new(custom, &custom.start).within(meter),
            inspector: MoveEvaluator::new(custom, &custom.start),
        }
    }

    #[inline(always)]
    fn each(
        &mut self,
        state: &[u64],
        mut visit: impl FnMut(&[u64], Cost) -> Result<(), SearchError>,
    ) -> Result<(), SearchError> {
        let Self { custom, meter, index, evaluator, inspector, .. } = self;
        let Some(tables) = &self.tables else {
            cov_mark::hit!(custom_without_tables);
            return by_plain_rules(custom, meter, index.as_mut(), evaluator.go_to(state), &mut visit);
        };
        let mut sensed = state;
        let with_sensors;
        if let Some(surroundings) = &tables.surroundings {
            let Some(word) = surroundings.sensed(state[0]) else {
                cov_mark::hit!(walker_at_edge);
                return by_plain_rules(custom, meter, None, evaluator.go_to(state), &mut visit);
            };
            cov_mark::hit!(walker_senses);
            with_sensors = [word];
            sensed = &with_sensors;
        }
        // With one word and no rule to check, a move is made without leaving the registers.
        let is_simple = state.len() == 1 && custom.constraints.is_empty();
        for word in tables.guards.words(sensed) {
            for bit in set_bits(tables.guards.allowed(sensed, word)) {
                let action = &tables.actions[word * 64 + bit];
                if is_simple && let Some(update) = &action.update {
                    cov_mark::hit!(tables_in_one_word);
                    let next = update.apply_to_word(sensed[0]);
                    if next != state[0] {
                        visit(&[next], update.cost)?;
                    }
                    continue;
                }
                meter.work(1 + custom.constraints.len())?;
                let step = &custom.moves[action.number];
                let Some(update) = &action.update else {
                    cov_mark::hit!(tables_inexact_variant);
                    if let Ok(cost) = evaluator.go_to(state).attempt(step)? {
                        visit(&evaluator.next, cost)?;
                    }
                    continue;
                };
                let next = &mut evaluator.next;
                update.apply(sensed, next);
                if same_state(next, state) {
                    continue;
                }
                if !custom.constraints.is_empty() {
                    cov_mark::hit!(tables_with_rules);
                    let broken = inspector.go_to(next).broken_rule();
                    if broken.map_err(|fault| SearchError::from(fault).during(&step.name))?.is_some() {
                        continue;
                    }
                }
                visit(next, update.cost)?;
            }
        }
        Ok(())
    }
}

fn by_plain_rules(
    custom: &Custom,
    meter: &Meter,
    index: Option<&mut MoveIndex>,
    evaluator: &mut MoveEvaluator,
    visit: Visit,
) -> Result<(), SearchError> {
    for step in moves_to_try(custom, index, evaluator.slots()) {
        meter.work(1 + custom.constraints.len())?;
        if let Ok(cost) = evaluator.attempt(step)? {
            visit(&evaluator.next, cost)?;
        }
    }
    Ok(())
}

impl StateSpace for CustomSpace<'_> {
    fn start(&self) -> &[u64] {
        &self.start
    }

    #[inline(always)]
    fn is_goal(&mut self, state: &[u64]) -> Result<bool, SearchError> {
        Ok(self.goal.pattern.matches(state)
            && self.moves.tables.as_ref().is_none_or(|tables| tables.may_be_goal(state))
            && self.moves.evaluator.go_to(state).value(&self.moves.custom.goal)? != 0)
    }

    #[inline]
    fn successors(
        &mut self,
        state: &[u64],
        mut visit: impl FnMut(&[u64], Cost) -> Result<(), SearchError>,
    ) -> Result<(), SearchError> {
        let meter = self.moves.meter;
        let Some(merger) = &mut self.merger else { return self.moves.each(state, visit) };
        merger.clear();
        self.moves.each(state, |next, cost| merger.add(next, cost, meter))?;
        for (next, cost) in merger.merged() {
            visit(next, cost)?;
        }
        Ok(())
    }

    fn estimate(&mut self, state: &[u64]) -> Result<Cost, SearchError> {
        Ok(Cost::of(match &self.moves.custom.guide {
            Guide::Zero => 0,
            Guide::Derived => self.derived_estimate(state)?,
            Guide::Author(heuristic) => self.moves.evaluator.go_to(state).value(heuristic)?,
        }))
    }

    fn numbering(&self) -> Option<u64> {
        self.moves.custom.layout.numbering()
    }
}
