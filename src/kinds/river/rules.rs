//! A river's plain rules.

use std::fmt;

use itertools::Itertools;

use super::evaluator::{Breach, CrossingEvaluator, Declined};
use super::loads::parties;
use super::{Party, River};
use crate::kinds::rules::{Attempt, Refusal, Replayer, Rules, Successor, Wording, does_not_replay};
use crate::search::{Cost, Meter, Objective, SearchError, States, same_state};
use crate::view::{self, Banks, Figure, MoveName, View};

pub struct Crossing<'a> {
    pub river: &'a River,
    pub load: &'a [Party],
    pub to: usize,
}

impl Crossing<'_> {
    fn name(&self) -> MoveName {
        let parties = self.load.iter().map(|&(entity, amount)| {
            let entity = &self.river.entities[entity];
            view::Party { name: &entity.name, amount, is_counted: entity.count > 1 }
        });
        let has_one_of_many = parties.clone().any(|party| party.is_counted && party.amount == 1);
        MoveName {
            caption: has_one_of_many.then(|| parties.clone().map(view::Party::shown).join(", ")),
            action: parties.format(", ").to_string(),
            destination: Some(self.river.sides[self.to].clone()),
            aim: None,
        }
    }
}

impl fmt::Display for Crossing<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.name().fmt(out)
    }
}

/// Why the boat cannot set out at all.
enum Grounded {
    TooFew { entity: usize },
    NoRoute,
    Overloaded { capacity: usize },
    NoRower,
}

impl River {
    pub(super) fn parties_on(&self, state: &[u64], side: usize) -> Vec<Party> {
        parties(&(0..self.entities.len()).map(|entity| self.placing.count(state, entity, side)).collect_vec())
    }

    pub(super) fn place_text(&self, breach: &Breach) -> String {
        breach.side.map_or("in the boat".into(), |side| format!("on {}", self.sides[side]))
    }

    #[inline]
    fn set_out(&self, evaluator: &CrossingEvaluator, load: &[Party], to: usize) -> Result<(), Grounded> {
        let from = evaluator.boat();
        if let Some(&(entity, _)) = load.iter().find(|&&(entity, amount)| evaluator.on(from)[entity] < amount)
        {
            return Err(Grounded::TooFew { entity });
        }
        if !self.has_route(from, to) {
            return Err(Grounded::NoRoute);
        }
        if let Some(capacity) =
            self.capacities.iter().position(|capacity| capacity.taken_by(load) > capacity.most.into())
        {
            return Err(Grounded::Overloaded { capacity });
        }
        if self.has_rower(load) { Ok(()) } else { Err(Grounded::NoRower) }
    }

    fn refusal(
        &self,
        grounded: Grounded,
        evaluator: &CrossingEvaluator,
        load: &[Party],
        to: usize,
    ) -> Refusal {
        let from = evaluator.boat();
        let here = &self.sides[from];
        match grounded {
            Grounded::TooFew { entity } => {
                let name = &self.entities[entity].name;
                match evaluator.on(from)[entity] {
                    0 => Refusal::because(format!("the boat is on {here}, with no {name} there")),
                    amount => {
                        let there = view::Party { name, amount, is_counted: true }.shown();
                        Refusal::because(format!("the boat is on {here}, with only {there} there"))
                    }
                }
            }
            Grounded::NoRoute if from == to => Refusal::because(format!("the boat is already on {here}")),
            Grounded::NoRoute => {
                Refusal::because(format!("no route leads from {here} to {}", self.sides[to]))
            }
            Grounded::Overloaded { capacity } => {
                let capacity = &self.capacities[capacity];
                let detail = format!("this load comes to {}", capacity.taken_by(load));
                let words = format!(
                    "the boat holds only {}, and {detail}",
                    self.capacity_text(capacity.most, capacity.by)
                );
                Refusal::because(detail).by(Some(capacity.span)).worded(Wording::OfStatement(Some(words)))
            }
            Grounded::NoRower => {
                let words = format!("nobody aboard can row: only {}", self.who_rows());
                Refusal::because("nobody aboard rows")
                    .by(self.rows_span)
                    .worded(Wording::OfStatement(Some(words)))
            }
        }
    }

    pub(super) fn attempt(
        &self,
        evaluator: &mut CrossingEvaluator,
        load: &[Party],
        to: usize,
    ) -> Result<Attempt, SearchError> {
        let name = Crossing { river: self, load, to }.name();
        if let Err(grounded) = self.set_out(evaluator, load, to) {
            return Ok(Attempt { name, result: Err(self.refusal(grounded, evaluator, load, to)) });
        }
        let result = match evaluator.cross(load, to).map_err(|fault| fault.during(&name))? {
            Ok(cost) => Ok(Successor { state: evaluator.next.clone(), cost }),
            Err(Declined::Breaks(breach)) => {
                let place = breach
                    .side
                    .map_or("in the boat".into(), |side| format!("on {}", self.side_in_words(side)));
                let words = breach.rule.harm.as_ref().map(|harm| format!("{harm} {place}"));
                Err(breach.rule.constraint.refusal(&self.place_text(&breach), words))
            }
            Err(Declined::ByEffects(refused)) => Err(refused.into()),
        };
        Ok(Attempt { name, result })
    }
}

impl Rules for River {
    fn starts(&self) -> &States {
        &self.starts
    }

    fn is_goal(&self, state: &[u64]) -> Result<bool, SearchError> {
        Ok(CrossingEvaluator::new(self, state).is_goal()?)
    }

    fn attempts(&self, state: &[u64], most: usize, meter: &Meter) -> Result<Vec<Attempt>, SearchError> {
        let mut evaluator = CrossingEvaluator::new(self, state).within(meter);
        let from = evaluator.boat();
        let waiting = evaluator.on(from).to_vec();
        let mut attempts = vec![];
        self.for_each_load(&waiting, meter, &mut |load| {
            for to in self.destinations(from).take(most - attempts.len()) {
                meter.work(1)?;
                attempts.push(self.attempt(&mut evaluator, load, to)?);
            }
            Ok(attempts.len() < most)
        })?;
        Ok(attempts)
    }

    fn replayer(&self) -> Box<dyn Replayer + '_> {
        Box::new(CrossingReplayer {
            river: self,
            evaluator: CrossingEvaluator::new(self, self.start()),
            load: vec![],
            to: 0,
        })
    }

    fn objective(&self) -> Objective {
        self.objective
    }

    fn uniform_cost(&self) -> Option<Cost> {
        self.cost.constant().filter(|&cost| cost >= 0).map(Cost::of)
    }

    fn step_noun(&self) -> &'static str {
        "crossing"
    }

    fn view(&self, state: &[u64]) -> View<'_> {
        let figures = self.entities.iter().enumerate().map(|(number, entity)| Figure {
            name: &entity.name,
            icon: entity.icon.as_deref(),
            attributes: self
                .attributes
                .iter()
                .filter_map(|own| Some((own.name.as_str(), own.of(number)?)))
                .collect(),
            total: entity.count,
            on: (0..self.sides.len()).map(|side| self.placing.count(state, number, side)).collect(),
        });
        let boat = self.placing.boat(state);
        View::Banks(Banks {
            sides: &self.sides,
            boat,
            destinations: self.destinations(boat).collect(),
            figures: figures.collect(),
            variables: self.variables.data(state),
        })
    }
}

struct CrossingReplayer<'a> {
    river: &'a River,
    evaluator: CrossingEvaluator<'a>,
    load: Vec<Party>,
    to: usize,
}

impl Replayer for CrossingReplayer<'_> {
    fn step(&mut self, before: &[u64], after: &[u64]) -> Result<Cost, SearchError> {
        let Self { river, evaluator, load, to } = self;
        evaluator.go_to(before);
        let from = evaluator.boat();
        *to = river.placing.boat(after);
        load.clear();
        for (entity, &waiting) in evaluator.on(from).iter().enumerate() {
            let gone = waiting - river.placing.count(after, entity, from);
            if gone > 0 {
                load.push((entity, gone));
            }
        }
        if river.set_out(evaluator, load, *to).is_ok()
            && let Some(cost) = evaluator.cross_and_stay(load, *to)?
            && same_state(&evaluator.next, after)
        {
            return Ok(cost);
        }
        Err(does_not_replay())
    }

    fn last_move(&self) -> MoveName {
        Crossing { river: self.river, load: &self.load, to: self.to }.name()
    }
}
