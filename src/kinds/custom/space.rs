//! A custom puzzle as a state space.

use super::Custom;
use super::evaluator::MoveEvaluator;
use super::filter::only_value;
use super::merge::Merger;
use super::tables::MoveTables;
use super::variant::Variant;
use crate::kinds::heuristics::Guide;
use crate::kinds::packing::{Pattern, same_state, set_bits};
use crate::kinds::rules::Rules;
use crate::search::{Cost, Meter, SearchError, StateSpace};

/// Past these, building tables could cost more than the search.
const MOST_MOVES: usize = if cfg!(test) { 300 } else { 20_000 };
const MOST_EFFORT: usize = 300_000;

pub struct CustomSpace<'a> {
    moves: Moves<'a>,
    variants: Vec<Variant>,
    start: Vec<u64>,
    /// Every goal matches it.
    goal_pattern: Pattern,
    /// The only goal, if there is just one.
    goal_state: Option<Vec<u64>>,
    /// Present if moves differ in cost.
    merger: Option<Merger>,
}

struct Moves<'a> {
    custom: &'a Custom,
    meter: &'a Meter,
    tables: Option<MoveTables>,
    evaluator: MoveEvaluator<'a>,
    /// Checks the rules in a state that a table led to.
    inspector: MoveEvaluator<'a>,
}

impl<'a> CustomSpace<'a> {
    pub fn new(custom: &'a Custom, meter: &'a Meter) -> Result<Self, SearchError> {
        let mut variants = vec![];
        let mut tables = None;
        if custom.moves.len() <= MOST_MOVES {
            let mut effort = MOST_EFFORT;
            for number in 0..custom.moves.len() {
                variants.extend(custom.variants(number, &mut effort, meter)?);
            }
            tables = MoveTables::new(custom, &variants, meter)?;
        }
        let goal = GoalOutline::of(custom, meter)?;
        Ok(Self {
            moves: Moves::new(custom, meter, tables),
            variants,
            start: custom.start.clone(),
            goal_pattern: goal.pattern,
            goal_state: goal.only_state,
            merger: custom.uniform_cost().is_none().then(|| Merger::new(custom.start.len())),
        })
    }

    pub fn has_one_goal_state(&self) -> bool {
        self.goal_state.is_some()
    }

    /// The space that starts at the only goal and undoes each move, if there is one and nothing can fault.
    /// At a limit it gives up, and leaves the search to notice the limit again.
    pub fn backward(&self) -> Option<Self> {
        let Moves { custom, meter, tables: Some(_), .. } = self.moves else { return None };
        let start = self.goal_state.clone()?;
        let rules_can_fault =
            custom.constraints.iter().any(|rule| !custom.ranges().cannot_fault(&rule.broken));
        if rules_can_fault || MoveEvaluator::new(custom, &start).broken_rule().ok()?.is_some() {
            return None;
        }
        let mut variants = vec![];
        for variant in &self.variants {
            variants.extend(custom.undoings(variant, meter)?);
        }
        let tables = MoveTables::new(custom, &variants, meter).ok().flatten()?;
        Some(Self {
            moves: Moves::new(custom, meter, Some(tables)),
            variants,
            start,
            goal_pattern: self.goal_pattern.clone(),
            goal_state: None,
            merger: None,
        })
    }
}

/// What the goal says of the variables that it pins to one value.
struct GoalOutline {
    pattern: Pattern,
    /// Present if it pins them all, and says no more.
    only_state: Option<Vec<u64>>,
}

impl GoalOutline {
    fn of(custom: &Custom, meter: &Meter) -> Result<Self, SearchError> {
        let fields = &custom.variables.fields;
        let mut pinned = vec![];
        let mut state = custom.layout.blank_state();
        let mut is_only_goal = false;
        if custom.goal.size() <= MOST_EFFORT {
            let filter = custom.filter(&custom.goal, meter)?;
            for (&slot, values) in &filter.allowed {
                if let Some(value) = only_value(values) {
                    pinned.push((fields[slot], value as u64));
                    fields[slot].set(&mut state, value as u64);
                }
            }
            is_only_goal = pinned.len() == fields.len() && filter.rest.is_empty();
        }
        Ok(Self { pattern: Pattern::of(custom.layout, pinned), only_state: is_only_goal.then_some(state) })
    }
}

impl<'a> Moves<'a> {
    fn new(custom: &'a Custom, meter: &'a Meter, tables: Option<MoveTables>) -> Self {
        Self {
            custom,
            meter,
            tables,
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
        let Self { custom, meter, evaluator, inspector, .. } = self;
        let Some(tables) = &self.tables else {
            cov_mark::hit!(custom_without_tables);
            for step in &custom.moves {
                meter.work(1 + custom.constraints.len())?;
                if let Ok(cost) = evaluator.go_to(state).attempt(step)? {
                    visit(&evaluator.next, cost)?;
                }
            }
            return Ok(());
        };
        // With one word and no rule to check, a move is made without leaving the registers.
        let is_simple = state.len() == 1 && custom.constraints.is_empty();
        for word in 0..tables.words() {
            for action in set_bits(tables.allowed(state, word)).map(|bit| &tables.actions[word * 64 + bit]) {
                if is_simple && let Some(update) = &action.update {
                    cov_mark::hit!(tables_in_one_word);
                    let next = update.apply_to_word(state[0]);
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
                update.apply(state, next);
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

impl StateSpace for CustomSpace<'_> {
    fn start(&self) -> &[u64] {
        &self.start
    }

    #[inline]
    fn is_goal(&mut self, state: &[u64]) -> Result<bool, SearchError> {
        Ok(self.goal_pattern.matches(state)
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
        let Guide::Author(heuristic) = &self.moves.custom.guide else { return Ok(Cost::ZERO) };
        Ok(Cost::of(self.moves.evaluator.go_to(state).value(heuristic)?))
    }

    fn numbering(&self) -> Option<u64> {
        self.moves.custom.layout.numbering()
    }
}
