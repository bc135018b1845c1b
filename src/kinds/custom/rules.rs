//! A custom puzzle's plain rules, and how its states and moves are written.

use itertools::Itertools;
use serde_json::{Value as Json, json};

use super::evaluator::{Declined, MoveEvaluator};
use super::{Custom, Move};
use crate::diagnostic::words::quoted;
use crate::expr::{Node, Scale};
use crate::kinds::packing::same_state;
use crate::kinds::rules::{Attempt, EachMove, Refusal, Rules, does_not_replay, find_typed, unknown};
use crate::search::{Cost, Meter, SearchError, States};

fn attempt(evaluator: &mut MoveEvaluator, step: &Move) -> Result<Attempt, SearchError> {
    let result = match evaluator.attempt(step)? {
        Ok(cost) => Ok((evaluator.next.clone(), cost)),
        Err(Declined::ByGuard) => Err(Refusal::because("its `if` does not hold").by(Some(step.head))),
        Err(Declined::NoChange) => Err(Refusal::because("it changes nothing")),
        Err(Declined::Breaks(rule)) => Err(rule.refusal("")),
    };
    Ok(Attempt { text: step.name.clone(), result })
}

impl Rules for Custom {
    fn start(&self) -> &[u64] {
        &self.start
    }

    fn is_goal(&self, state: &[u64]) -> Result<bool, SearchError> {
        Ok(MoveEvaluator::new(self, state).value(&self.goal)? != 0)
    }

    fn attempts(&self, state: &[u64], most: usize, meter: &Meter) -> Result<Vec<Attempt>, SearchError> {
        let mut evaluator = MoveEvaluator::new(self, state);
        self.moves
            .iter()
            .take(most)
            .map(|step| meter.work(1 + self.constraints.len()).and_then(|()| attempt(&mut evaluator, step)))
            .collect()
    }

    fn attempt_typed(&self, state: &[u64], typed: &str) -> Result<Attempt, SearchError> {
        let words = typed.split(['(', ')', ',', ' ', '\t']).filter(|word| !word.is_empty()).collect_vec();
        let bracketed = words
            .split_first()
            .map_or(String::new(), |(name, values)| format!("{name}({})", values.join(", ")));
        if let Some(found) = find_typed(typed.trim_end_matches("()"), self.move_names())
            .or_else(|| find_typed(&bracketed, self.move_names()))
        {
            return attempt(&mut MoveEvaluator::new(self, state), &self.moves[found]);
        }
        let (name, names) =
            (words.first().copied().unwrap_or(typed), self.declared.iter().map(|(name, _)| name.as_str()));
        let refusal = match find_typed(name, names.clone()).map(|found| self.declared[found].1) {
            None => unknown("move", name, names),
            Some(head) => {
                let example = self
                    .moves
                    .iter()
                    .find(|step| step.head == head)
                    .map_or(String::new(), |step| format!("; one of them is `{}`", step.name));
                Refusal::because(format!("`{}` is not among its moves{example}", quoted(typed)))
                    .by(Some(head))
            }
        };
        Ok(Attempt::refused(typed, refusal))
    }

    fn replay(&self, path: &States, meter: &Meter, each: EachMove) -> Result<(), SearchError> {
        let (mut evaluator, is_uniform) =
            (MoveEvaluator::new(self, &self.start), self.uniform_cost().is_some());
        for (before, after) in path.steps() {
            meter.work(self.moves.len())?;
            evaluator.go_to(before);
            let mut cheapest: Option<(&Move, Cost)> = None;
            for step in &self.moves {
                if let Ok(cost) = evaluator.attempt(step)?
                    && same_state(&evaluator.next, after)
                    && cheapest.is_none_or(|(_, least)| cost < least)
                {
                    cheapest = Some((step, cost));
                    if is_uniform {
                        break;
                    }
                }
            }
            let (step, cost) = cheapest.ok_or_else(does_not_replay)?;
            each(&step.name, cost);
        }
        Ok(())
    }

    fn state_json(&self, state: &[u64]) -> Json {
        json!({"vars": self.variables.to_json(state)})
    }

    fn state_text(&self, state: &[u64]) -> String {
        self.variables.equations(state).join(", ")
    }

    fn shortfall(&self, state: &[u64]) -> u64 {
        fn miss(evaluator: &MoveEvaluator, condition: &Node) -> u64 {
            match condition {
                _ if evaluator.value(condition).is_ok_and(|holds| holds != 0) => 0,
                Node::All(parts) => {
                    parts.iter().map(|part| miss(evaluator, part)).fold(0, u64::saturating_add)
                }
                Node::Any(parts) => parts.iter().map(|part| miss(evaluator, part)).min().unwrap_or(1),
                Node::Compare(_, sides, Scale::Numeric) => evaluator
                    .value(&sides[0])
                    .and_then(|left| Ok(left.abs_diff(evaluator.value(&sides[1])?)))
                    .unwrap_or(1)
                    .max(1),
                _ => 1,
            }
        }
        miss(&MoveEvaluator::new(self, state), &self.goal)
    }

    fn uniform_cost(&self) -> Option<Cost> {
        match self.moves.iter().map(|step| step.cost.constant()).all_equal_value() {
            Ok(cost) => cost.filter(|&cost| cost >= 0).map(Cost::of),
            Err(_) => self.moves.is_empty().then_some(Cost::ONE),
        }
    }

    fn step_noun(&self) -> &'static str {
        "move"
    }
}
