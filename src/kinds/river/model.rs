//! What a river answers when it is asked as a model.

use itertools::Itertools;
use num_bigint::BigUint;

use super::estimate::{Estimate, headcount_wanted};
use super::evaluator::CrossingEvaluator;
use super::{River, RiverSpace, Symmetry};
use crate::diagnostic::Sources;
use crate::expr::Node;
use crate::kinds::edits::Edit;
use crate::kinds::rules::Rules;
use crate::kinds::script::Script;
use crate::kinds::{Briefing, Change, Count, EstimateSource, Model, Reversibility, Sorter, Space};
use crate::search::shortcuts::{Quotient, fewest_steps, fewest_steps_if_reversible, least_cost};
use crate::search::{Meter, Outcome, Reversal, SearchError, StateSpace, States};

impl Model for River {
    fn space<'a>(&'a self, meter: &'a Meter) -> Result<Space<'a>, SearchError> {
        Ok(Space::River(Box::new(RiverSpace::new(self, Symmetry::default(), meter)?.guided_by(&self.guide))))
    }

    fn size(&self) -> usize {
        // A rule is read at each place, and may count every entity there.
        let reading = self.size.saturating_mul(self.sides.len() + self.entities.len() / 16);
        reading.saturating_add(self.entities.len() * self.sides.len())
    }

    fn estimate_source(&self) -> EstimateSource {
        self.guide.source(EstimateSource::Derived)
    }

    fn shortcut_search(&self, meter: &Meter) -> Result<Option<Outcome>, SearchError> {
        let symmetry = Symmetry::of(self, meter);
        let sorter = symmetry.sorter.clone();
        let mut space = RiverSpace::new(self, symmetry, meter)?;
        if sorter.is_idle() {
            return self.cheapest_in(&mut space, meter).map(Some);
        }
        sorter.note(meter);
        let mut quotient = Quotient::new(space, sorter);
        let ended = self.cheapest_in(&mut quotient, meter);
        quotient.lifted(ended, meter).map(Some)
    }

    fn sorter(&self, _: usize, meter: &Meter) -> Option<Sorter> {
        Some(Symmetry::of(self, meter).sorter)
    }

    fn shortcut_count(&self, what: Count, meter: &Meter) -> Result<Option<BigUint>, SearchError> {
        if what != Count::States {
            return Ok(None);
        }
        let symmetry = Symmetry::of(self, meter);
        let sorter = symmetry.sorter.keeping(&self.starts);
        if sorter.is_idle() {
            return Ok(None);
        }
        // Loads are left out by the whole symmetry, and by no part of it.
        let is_whole = symmetry.sorter.keeps(&self.starts);
        let space = RiverSpace::new(self, if is_whole { symmetry } else { Symmetry::default() }, meter)?;
        sorter.count_states(space, meter, &mut |_| Ok(())).map(Some)
    }

    fn parity_proof(&self, _: &Meter) -> Result<Option<String>, SearchError> {
        Ok(None)
    }

    fn reversal<'a>(&'a self, meter: &'a Meter) -> Result<Reversibility<'a>, SearchError> {
        if self.starts.len() > 1 {
            return Ok(Err("its variables may start with several values"));
        }
        if !self.is_reversible() || !self.is_fault_free() || self.bounds(&self.goal.condition).is_none() {
            return Ok(Err("not every crossing can be undone by the same load crossing back"));
        }
        let Some(goals) = self.goal_states()? else {
            return Ok(Err("its goal does not say where everyone ends"));
        };
        Ok(Ok(Reversal { forward: self.space(meter)?, backward: self.space(meter)?, goals }))
    }

    fn small_changes<'a>(
        &'a self,
        sources: &'a Sources,
        _: &'a Meter,
    ) -> Box<dyn Iterator<Item = Change> + 'a> {
        Box::new(self.changes(sources))
    }

    /// How many are not yet where the goal wants them. Any other part of the goal counts as one.
    fn shortfall(&self, state: &[u64]) -> u64 {
        let evaluator = CrossingEvaluator::new(self, state);
        let miss = |part: &Node| {
            if evaluator.holds(part).unwrap_or(false) {
                return 0;
            }
            match headcount_wanted(part) {
                Some((crowd, side, wanted)) => crowd.total(evaluator.on(side)).abs_diff(wanted),
                None => 1,
            }
        };
        self.goal.condition.conjuncts().iter().map(miss).fold(0, u64::saturating_add)
    }

    fn starting_at(&self, state: &[u64]) -> Box<dyn Model> {
        Box::new(Self { starts: States::starting_at(state), ..self.clone() })
    }

    fn can_start_at(&self, _: &[u64]) -> bool {
        true
    }

    fn start_edits(&self, state: &[u64], script: &Script) -> Vec<Edit> {
        let variables = script.initialising(&self.variables.data(self.start()), &self.variables.data(state));
        [script.starting(&self.start_statement(state)), variables].concat()
    }

    fn briefing(&self, sources: &Sources) -> Briefing {
        Briefing { boat: Some(self.boat_sentence()), goals: self.goals_in_words(sources), variables: None }
    }
}

impl River {
    /// `space` is its own, or the quotient of that by a symmetry.
    fn cheapest_in(&self, space: &mut impl StateSpace, meter: &Meter) -> Result<Outcome, SearchError> {
        match self.uniform_cost() {
            Some(_) if self.is_reversible() => fewest_steps_if_reversible(space, meter),
            Some(_) => fewest_steps(space, meter, &mut |_| Ok(())),
            None => {
                least_cost(space, |space, state| Ok(Some(space.estimate(state)?.whole)), meter, &mut |_| {
                    Ok(())
                })
            }
        }
    }

    /// One for each side that the boat may end on, if the goal settles everyone.
    fn goal_states(&self) -> Result<Option<States>, SearchError> {
        let mut state = self.start().to_vec();
        let mut is_settled = self.entities.iter().map(|entity| entity.count == 0).collect_vec();
        for (entity, side) in Estimate::new(self).settled(self) {
            is_settled[entity] = true;
            for (field, value) in self.placing.all_on(entity, side) {
                field.set(&mut state, value);
            }
        }
        if is_settled.contains(&false) {
            return Ok(None);
        }
        let mut goals = vec![];
        for side in 0..self.sides.len() {
            self.placing.boat.set(&mut state, side as u64);
            let evaluator = CrossingEvaluator::new(self, &state);
            if evaluator.is_goal()? && evaluator.check_sides(None)?.is_none() {
                goals.extend(&state);
            }
        }
        Ok(Some(States::from_words(state.len(), goals)))
    }

    /// `start farmer, 2 sheep on left, wolf, boat on right`.
    fn start_statement(&self, state: &[u64]) -> String {
        let mut placements = vec![];
        for (side, name) in self.sides.iter().enumerate() {
            let mut parties = vec![];
            for (number, entity) in self.entities.iter().enumerate() {
                match self.placing.count(state, number, side) {
                    0 => {}
                    amount if entity.is_counted => parties.push(format!("{amount} {}", entity.literal)),
                    _ => parties.push(entity.literal.clone()),
                }
            }
            if self.placing.boat(state) == side {
                parties.push("boat".into());
            }
            if !parties.is_empty() {
                placements.push(format!("{} on {name}", parties.join(", ")));
            }
        }
        format!("start {}", placements.join(", "))
    }
}
