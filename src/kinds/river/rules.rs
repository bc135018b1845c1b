//! A river's plain rules, and how its states and moves are written.

use std::fmt;

use itertools::Itertools;
use serde_json::{Value as Json, json};

use super::evaluator::{Breach, CrossingEvaluator};
use super::loads::parties;
use super::{Party, River};
use crate::diagnostic::Sources;
use crate::diagnostic::words::{listed, quoted};
use crate::kinds::packing::same_state;
use crate::kinds::rules::{Attempt, EachMove, Refusal, Rules, does_not_replay};
use crate::search::{Cost, Meter, SearchError, States};

/// Written `farmer, goat -> right`.
pub struct Crossing<'a> {
    pub river: &'a River,
    pub load: &'a [Party],
    pub to: usize,
}

impl fmt::Display for Crossing<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} -> {}", self.river.party_texts(self.load).format(", "), self.river.sides[self.to])
    }
}

impl River {
    pub fn party_texts(&self, parties: &[Party]) -> impl Iterator<Item = String> {
        parties.iter().map(|&(entity, amount)| match &self.entities[entity] {
            entity if entity.count > 1 => format!("{amount} {}", entity.name),
            entity => entity.name.clone(),
        })
    }

    pub fn has_alike(&self) -> bool {
        self.entities.iter().any(|entity| entity.count > 1)
    }

    pub fn parties_on(&self, state: &[u64], side: usize) -> Vec<Party> {
        parties(&(0..self.entities.len()).map(|entity| self.placing.count(state, entity, side)).collect_vec())
    }

    /// Who left the boat's side between two states.
    pub fn load_between(&self, before: &[u64], after: &[u64]) -> impl Iterator<Item = Party> {
        let from = self.placing.boat(before);
        let gone = move |entity| {
            (entity, self.placing.count(before, entity, from) - self.placing.count(after, entity, from))
        };
        (0..self.entities.len()).map(gone).filter(|&(_, amount)| amount > 0)
    }

    /// "The boat holds 2 and farmer rows."
    pub fn boat_sentence(&self) -> String {
        let limits = self.capacities.iter().map(|capacity| self.capacity_text(capacity.most, capacity.by));
        let rowers = self.rowers.members().map(|entity| &self.entities[entity].name);
        let rows = match self.rowers.len() {
            all if all == self.entities.len() => "anyone rows".into(),
            0 => "nobody rows".into(),
            _ => format!(
                "{} {}",
                listed(rowers, "or"),
                if self.headcount(&self.rowers) == 1 { "rows" } else { "row" }
            ),
        };
        format!("The boat holds {} and {rows}.", limits.format(", "))
    }

    pub(super) fn capacity_text(&self, most: i64, by: Option<usize>) -> String {
        by.map_or(most.to_string(), |attribute| format!("{most} by {}", self.attributes[attribute].name))
    }

    /// The goal, unless it is just that everyone crosses.
    pub fn goal_sentence(&self, sources: &Sources) -> Option<String> {
        let stated = self
            .goal
            .statements
            .iter()
            .map(|&span| quoted(sources.text(span)["goal".len()..].trim_start_matches([' ', ':', '='])));
        let default =
            self.goal.includes_default.then(|| format!("everyone on {}", self.sides[self.sides.len() - 1]));
        (!self.goal.statements.is_empty())
            .then(|| format!("The goal is {}.", stated.chain(default).format("; ")))
    }

    pub(super) fn place_text(&self, breach: &Breach) -> String {
        breach.side.map_or("in the boat".into(), |side| format!("on {}", self.sides[side]))
    }

    /// Why the boat cannot set out at all, if it cannot.
    #[inline]
    fn cannot_board(&self, evaluator: &CrossingEvaluator, load: &[Party], to: usize) -> Option<Refusal> {
        let (from, side) = (evaluator.boat(), |side: usize| &self.sides[side]);
        if let Some(&(entity, _)) = load.iter().find(|&&(entity, amount)| evaluator.on(from)[entity] < amount)
        {
            let name = &self.entities[entity].name;
            return Some(Refusal::because(match evaluator.on(from)[entity] {
                0 => format!("the boat is on {}, with no {name} there", side(from)),
                there => format!("the boat is on {}, with only {there} {name} there", side(from)),
            }));
        }
        if self.routes[from] >> to & 1 == 0 {
            return Some(Refusal::because(if from == to {
                format!("the boat is already on {}", side(to))
            } else {
                format!("no route leads from {} to {}", side(from), side(to))
            }));
        }
        if let Some(capacity) =
            self.capacities.iter().find(|capacity| capacity.taken_by(load) > capacity.most.into())
        {
            return Some(
                Refusal::because(format!("this load comes to {}", capacity.taken_by(load)))
                    .by(Some(capacity.span)),
            );
        }
        (!self.has_rower(load)).then(|| Refusal::because("nobody aboard rows").by(self.rows_span))
    }

    pub(super) fn attempt(
        &self,
        evaluator: &mut CrossingEvaluator,
        load: &[Party],
        to: usize,
    ) -> Result<Attempt, SearchError> {
        let text = Crossing { river: self, load, to }.to_string();
        let result = match self.cannot_board(evaluator, load, to) {
            Some(refusal) => Err(refusal),
            None => {
                match evaluator.cross(load, to).map_err(|fault| SearchError::from(fault).during(&text))? {
                    Ok(cost) => Ok((evaluator.next.clone(), cost)),
                    Err(breach) => Err(breach.rule.constraint.refusal(&self.place_text(&breach))),
                }
            }
        };
        Ok(Attempt { text, result })
    }
}

impl Rules for River {
    fn start(&self) -> &[u64] {
        &self.start
    }

    fn is_goal(&self, state: &[u64]) -> Result<bool, SearchError> {
        Ok(CrossingEvaluator::new(self, state).is_goal()?)
    }

    fn attempts(&self, state: &[u64], most: usize, meter: &Meter) -> Result<Vec<Attempt>, SearchError> {
        let (mut evaluator, mut attempts) = (CrossingEvaluator::new(self, state), vec![]);
        let (from, counts) = (evaluator.boat(), evaluator.on(evaluator.boat()).to_vec());
        self.for_each_load(&counts, meter, &mut |load| {
            meter.work(self.rules.len())?;
            for to in self.destinations(from).take(most - attempts.len()) {
                attempts.push(self.attempt(&mut evaluator, load, to)?);
            }
            Ok(attempts.len() < most)
        })?;
        Ok(attempts)
    }

    fn attempt_typed(&self, state: &[u64], typed: &str) -> Result<Attempt, SearchError> {
        match self.read_crossing(self.placing.boat(state), typed) {
            Ok((load, to)) => self.attempt(&mut CrossingEvaluator::new(self, state), &load, to),
            Err(refusal) => Ok(Attempt::refused(typed, refusal)),
        }
    }

    fn replay(&self, path: &States, meter: &Meter, each: EachMove) -> Result<(), SearchError> {
        let (mut evaluator, mut load) = (CrossingEvaluator::new(self, &self.start), vec![]);
        for (before, after) in path.steps() {
            meter.work(1 + self.rules.len())?;
            evaluator.go_to(before);
            load.clear();
            load.extend(self.load_between(before, after));
            let to = self.placing.boat(after);
            match self
                .cannot_board(&evaluator, &load, to)
                .is_none()
                .then(|| evaluator.cross(&load, to))
                .transpose()?
            {
                Some(Ok(cost)) if same_state(&evaluator.next, after) => {
                    each(&Crossing { river: self, load: &load, to }, cost)
                }
                _ => return Err(does_not_replay()),
            }
        }
        Ok(())
    }

    fn state_json(&self, state: &[u64]) -> Json {
        let side = |side| {
            self.parties_on(state, side)
                .into_iter()
                .map(|(entity, count)| (self.entities[entity].name.clone(), count))
                .collect::<Json>()
        };
        let sides: Json =
            self.sides.iter().enumerate().map(|(number, name)| (name.clone(), side(number))).collect();
        json!({"boat": self.sides[self.placing.boat(state)], "sides": sides, "vars": self.variables.to_json(state)})
    }

    fn state_text(&self, state: &[u64]) -> String {
        let sides = self.sides.iter().enumerate().map(|(side, name)| {
            let parties = self.parties_on(state, side);
            let who =
                if parties.is_empty() { "nobody".into() } else { self.party_texts(&parties).join(", ") };
            format!("{name}{}: {who}", if side == self.placing.boat(state) { " (boat)" } else { "" })
        });
        sides.chain(self.variables.equations(state)).join(" | ")
    }

    fn shortfall(&self, state: &[u64]) -> u64 {
        let evaluator = CrossingEvaluator::new(self, state);
        let misses =
            self.goal.condition.conjuncts().iter().map(|part| {
                match super::estimate::headcount_wanted(part) {
                    Some((crowd, side, wanted)) => {
                        if evaluator.holds(part).unwrap_or(false) {
                            0
                        } else {
                            crowd.total(evaluator.on(side)).abs_diff(wanted)
                        }
                    }
                    None => u64::from(!evaluator.holds(part).unwrap_or(false)),
                }
            });
        misses.fold(0, u64::saturating_add)
    }

    fn uniform_cost(&self) -> Option<Cost> {
        self.cost.constant().filter(|&cost| cost >= 0).map(Cost::of)
    }

    fn step_noun(&self) -> &'static str {
        "crossing"
    }
}
