//! Guesses how little of a wide range a number really takes, from a random walk.

use super::Task;
use super::evaluator::MoveEvaluator;
use crate::expr::{Bounds, Domain, Type};
use crate::kinds::rules::Rules;
use crate::search::{Meter, SearchError, hash};

/// So many tries in a row that are refused, for each move, mark a dead end.
const PATIENCE: usize = 4;

impl Task {
    /// By slot. It evaluates about `effort` nodes.
    pub(super) fn likely_domains(&self, effort: usize, meter: &Meter) -> Result<Vec<Domain>, SearchError> {
        let mut domains = self.variables.declared.domains.clone();
        let is_wide = |domain: &Domain| {
            domain.kind == Type::Number
                && domain.as_range().is_some()
                && domain.len() > meter.limits.tuning.most_values_unguessed
        };
        if domains.iter().any(is_wide) && !self.moves.is_empty() {
            for (domain, seen) in domains.iter_mut().zip(self.walk_at_random(effort, meter)?) {
                if is_wide(domain) {
                    *domain = with_room(seen, Bounds::of(domain));
                }
            }
        }
        Ok(domains)
    }

    /// The least and the greatest value that each slot had.
    fn walk_at_random(&self, effort: usize, meter: &Meter) -> Result<Vec<Bounds>, SearchError> {
        let start = self.variables.slots(self.start());
        let mut seen: Vec<Bounds> = start.iter().map(|&value| Bounds { low: value, high: value }).collect();
        let mut evaluator = MoveEvaluator::new(self, self.start()).within(meter);
        let mut note = |slots: &[i64]| {
            for (seen, &value) in seen.iter_mut().zip(slots) {
                *seen = Bounds { low: seen.low.min(value), high: seen.high.max(value) };
            }
        };
        for start in self.starts.iter().rev() {
            meter.work(1)?;
            note(evaluator.go_to(start).slots());
        }
        let (mut spent, mut refusals) = (0, 0);
        while spent + evaluator.turns() < effort {
            let step = &self.moves[(hash(&[spent as u64]) % self.moves.len() as u64) as usize];
            meter.work(1)?;
            spent += step.size();
            refusals += 1;
            if let Ok(Ok(_)) = evaluator.attempt(step) {
                let next = evaluator.next.clone();
                note(evaluator.go_to(&next).slots());
                spent += start.len();
                refusals = 0;
            } else if refusals > PATIENCE * self.moves.len() {
                evaluator.go_to(self.start());
                refusals = 0;
            }
        }
        Ok(seen)
    }
}

/// What was seen, stretched to 0 and then to as many values as its bits hold.
fn with_room(seen: Bounds, whole: Bounds) -> Domain {
    let zero = 0.clamp(whole.low, whole.high);
    let (low, high) = (seen.low.min(zero), seen.high.max(zero));
    let last_place = u64::MAX >> (high.abs_diff(low) | 3).leading_zeros();
    Domain::range(Type::Number, low..=low.saturating_add_unsigned(last_place).min(whole.high))
}
