//! A custom puzzle as a state space.

use super::Custom;
use super::evaluator::MoveEvaluator;
use super::filter::only_value;
use super::merge::Merger;
use super::tables::Tables;
use super::variant::Variant;
use crate::kinds::packing::{Pattern, same_state, set_bits};
use crate::kinds::rules::Rules;
use crate::search::{Cost, Meter, SearchError, StateSpace};

/// Past these, building tables could cost more than the search.
const MOST_MOVES: usize = 20_000;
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
    tables: Option<Tables>,
    evaluator: MoveEvaluator<'a>,
    /// Checks the rules in a state that a table led to.
    inspector: MoveEvaluator<'a>,
}

impl<'a> CustomSpace<'a> {
    pub fn new(custom: &'a Custom, meter: &'a Meter) -> Result<Self, SearchError> {
        let mut effort = MOST_EFFORT;
        let variants: Option<Vec<_>> = (custom.moves.len() <= MOST_MOVES).then(|| {
            (0..custom.moves.len()).flat_map(|number| custom.variants(number, &mut effort)).collect()
        });
        let goal = (custom.goal.measure().0 <= MOST_EFFORT).then(|| custom.filter(&custom.goal));
        let fields = &custom.variables.fields;
        let settled: Vec<_> = goal
            .iter()
            .flat_map(|goal| &goal.allowed)
            .filter_map(|(&slot, values)| Some((fields[slot], only_value(values)? as u64)))
            .collect();
        let mut goal_state = custom.layout.blank_state();
        settled.iter().for_each(|&(field, value)| field.set(&mut goal_state, value));
        let is_only_goal = settled.len() == fields.len() && goal.is_some_and(|goal| goal.rest.is_none());
        Ok(Self {
            moves: Moves::new(
                custom,
                meter,
                variants.as_ref().and_then(|variants| Tables::new(custom, variants)),
            ),
            variants: variants.unwrap_or_default(),
            start: custom.start.clone(),
            goal_pattern: Pattern::of(custom.layout, settled),
            goal_state: is_only_goal.then_some(goal_state),
            merger: custom.uniform_cost().is_none().then(|| Merger::new(custom.start.len())),
        })
    }

    /// The space that starts at the only goal and undoes each move, if there is one and nothing can fault.
    pub fn backward(&self) -> Option<Self> {
        let Moves { custom, meter, tables: Some(_), .. } = self.moves else { return None };
        let start = self
            .goal_state
            .clone()
            .filter(|_| custom.constraints.iter().all(|rule| custom.ranges().cannot_fault(&rule.broken)))?;
        MoveEvaluator::new(custom, &start).broken_rule().ok()?.is_none().then_some(())?;
        let variants = self
            .variants
            .iter()
            .map(|variant| custom.undoings(variant))
            .collect::<Option<Vec<_>>>()?
            .concat();
        let moves = Moves::new(custom, meter, Some(Tables::new(custom, &variants)?));
        Some(Self {
            moves,
            variants,
            start,
            goal_pattern: self.goal_pattern.clone(),
            goal_state: None,
            merger: None,
        })
    }
}

impl<'a> Moves<'a> {
    fn new(custom: &'a Custom, meter: &'a Meter, tables: Option<Tables>) -> Self {
        Self {
            custom,
            meter,
            tables,
            evaluator: MoveEvaluator::new(custom, &custom.start),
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
            for step in &custom.moves {
                meter.work(1 + custom.constraints.len())?;
                evaluator.go_to(state).attempt(step)?.map_or(Ok(()), |cost| visit(&evaluator.next, cost))?;
            }
            return Ok(());
        };
        let is_simple = state.len() == 1 && custom.constraints.is_empty();
        for word in 0..tables.words() {
            for action in set_bits(tables.allowed(state, word)).map(|bit| &tables.actions[word * 64 + bit]) {
                if let Some(update) = action.update.as_ref().filter(|_| is_simple) {
                    let next = update.apply_to_word(state[0]);
                    if next != state[0] {
                        visit(&[next], update.cost)?;
                    }
                    continue;
                }
                meter.work(1 + custom.constraints.len())?;
                let step = &custom.moves[action.number];
                let cost = match &action.update {
                    None => evaluator.go_to(state).attempt(step)?.ok(),
                    Some(update) => {
                        update.apply(state, &mut evaluator.next);
                        let mut is_legal = |next: &[u64]| {
                            inspector
                                .go_to(next)
                                .broken_rule()
                                .map(|rule| rule.is_none())
                                .map_err(|fault| SearchError::from(fault).during(&step.name))
                        };
                        (!same_state(&evaluator.next, state)
                            && (custom.constraints.is_empty() || is_legal(&evaluator.next)?))
                        .then_some(update.cost)
                    }
                };
                cost.map_or(Ok(()), |cost| visit(&evaluator.next, cost))?;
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
        merger.merged().try_for_each(|(next, cost)| visit(next, cost))
    }

    fn estimate(&mut self, state: &[u64]) -> Result<Cost, SearchError> {
        let Some(heuristic) = &self.moves.custom.heuristic else { return Ok(Cost::ZERO) };
        Ok(Cost::of(self.moves.evaluator.go_to(state).value(heuristic)?))
    }

    fn numbering(&self) -> Option<u64> {
        self.moves.custom.layout.numbering()
    }
}
