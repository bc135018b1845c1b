//! A task's plain rules.

use itertools::Itertools;

use super::evaluator::{Declined, MoveEvaluator};
use super::index::{MoveIndex, moves_to_try};
use super::words::unmet_in_words;
use super::{Move, Task};
use crate::diagnostic::Span;
use crate::expr::{Effect, Node, Refused};
use crate::kinds::rules::{
    Attempt, Refusal, Replayer, Rules, Successor, Wording, does_not_replay, words_for_fault,
};
use crate::search::{Cost, Meter, Objective, SearchError, States, same_state};
use crate::view::{GridState, MoveName, View};

impl Task {
    pub(super) fn attempt(&self, evaluator: &mut MoveEvaluator, step: &Move) -> Result<Attempt, SearchError> {
        let own_step = self.moves[..self.steps()].iter().position(|own| std::ptr::eq(own, step));
        let in_words = own_step.and_then(|number| self.setting.as_ref()?.refusal(evaluator.state(), number));
        let result =
            match (evaluator.attempt(step)?, in_words) {
                (Ok(cost), _) => Ok(Successor { state: evaluator.next.clone(), cost }),
                (Err(_), Some(refusal)) => Err(refusal),
                (Err(Declined::ByGuard), _) => Err(self.refusal_by_guard(evaluator, step)),
                (Err(Declined::ByEffects(Refused::OffGrid)), _) if own_step.is_some() => {
                    Err(Refusal::because("`each step` then reads or goes outside the maze")
                        .worded(Wording::OfStatement(None)))
                }
                (Err(Declined::ByEffects(Refused::ByRequire(line))), _) => {
                    Err(self.refusal_by_require(step, line))
                }
                (Err(Declined::ByEffects(refused)), _) => {
                    Err(Refusal { progress: step.guard.conjuncts().len(), ..refused.into() })
                }
                (Err(Declined::NoChange), _) => Err(Refusal::because("it changes nothing")),
                (Err(Declined::Breaks(rule)), _) => Err(rule
                    .refusal("", unmet_in_words(&rule.broken.clone().negated(), &self.variables.declared))),
            };
        Ok(Attempt { name: step.full_name(), result })
    }

    fn refusal_by_guard(&self, evaluator: &MoveEvaluator, step: &Move) -> Refusal {
        let detail = if evaluator.offers(step) {
            "its `if` does not hold"
        } else {
            "its binders have no such values here"
        };
        let refusal = Refusal::because(detail).by(Some(step.head));
        let Some((progress, unmet)) =
            step.guard.conjuncts().iter().find_position(|part| matches!(evaluator.value(part), Ok(0)))
        else {
            return refusal;
        };
        let wording = if let Node::OnGrid(inner) = unmet
            && let Err(fault) = evaluator.value(inner)
        {
            Wording::Fixed(words_for_fault(&fault).into())
        } else {
            Wording::OfStatement(unmet_in_words(unmet, &self.variables.declared))
        };
        Refusal { progress, ..refusal.worded(wording) }
    }

    fn refusal_by_require(&self, step: &Move, line: Span) -> Refusal {
        // After a change, a condition is about a state that the player has not seen.
        let leading = Effect::all_in(&step.effects).into_iter().take_while(|effect| {
            effect
                .targets()
                .iter()
                .all(|target| target.only_slot().is_some_and(|slot| slot >= self.variables.declared.len()))
        });
        let mut words = leading.filter_map(|effect| match effect {
            Effect::Require(condition, span) if *span == line => {
                Some(unmet_in_words(condition, &self.variables.declared))
            }
            _ => None,
        });
        Refusal::by_rule(line, String::new(), words.all_equal_value().ok().flatten())
    }
}

impl Rules for Task {
    fn starts(&self) -> &States {
        &self.starts
    }

    fn is_goal(&self, state: &[u64]) -> Result<bool, SearchError> {
        Ok(MoveEvaluator::new(self, state).value(&self.goal)? != 0)
    }

    fn attempts(&self, state: &[u64], most: usize, meter: &Meter) -> Result<Vec<Attempt>, SearchError> {
        let mut evaluator = MoveEvaluator::new(self, state).within(meter);
        let mut attempts = vec![];
        for step in &self.moves {
            meter.work(1)?;
            if attempts.len() == most {
                break;
            }
            if evaluator.offers(step) {
                attempts.push(self.attempt(&mut evaluator, step)?);
            }
        }
        Ok(attempts)
    }

    fn replayer(&self) -> Box<dyn Replayer + '_> {
        Box::new(MoveReplayer {
            task: self,
            evaluator: MoveEvaluator::new(self, self.start()),
            all_cost_the_same: self.uniform_cost().is_some(),
            last: None,
            steps: 0,
            index: None,
        })
    }

    fn objective(&self) -> Objective {
        self.objective
    }

    fn uniform_cost(&self) -> Option<Cost> {
        if self.moves.is_empty() {
            return Some(Cost::ONE);
        }
        let cost = self
            .moves
            .iter()
            .map(|step| step.price.amount.constant().filter(|_| !step.price.is_diagonal))
            .all_equal_value()
            .ok()??;
        (cost >= 0).then_some(Cost::of(cost))
    }

    fn step_noun(&self) -> &'static str {
        if self.setting.is_some() { "step" } else { "move" }
    }

    fn view(&self, state: &[u64]) -> View<'_> {
        let walker = self.setting.as_ref().map(|setting| setting.walker(state));
        match (&self.canvas, walker) {
            (Some(canvas), walker) => {
                let slots = self.variables.slots(state);
                View::Grid(GridState { canvas, variables: &self.variables.declared, slots, walker })
            }
            (None, Some(walker)) => View::Walker(walker),
            (None, None) => View::Variables(self.variables.data(state)),
        }
    }
}

struct MoveReplayer<'a> {
    task: &'a Task,
    evaluator: MoveEvaluator<'a>,
    all_cost_the_same: bool,
    last: Option<&'a Move>,
    steps: usize,
    index: Option<MoveIndex>,
}

impl Replayer for MoveReplayer<'_> {
    fn step(&mut self, before: &[u64], after: &[u64]) -> Result<Cost, SearchError> {
        // Indexing the moves takes about as long as trying them all so many times.
        const STEPS_WITHOUT_INDEX: usize = 100;
        if self.steps == STEPS_WITHOUT_INDEX {
            self.index = MoveIndex::new(self.task);
        }
        self.steps += 1;
        self.evaluator.go_to(before);
        let mut best: Option<Cost> = None;
        for step in moves_to_try(self.task, self.index.as_mut(), self.evaluator.slots()) {
            if let Ok(cost) = self.evaluator.attempt(step)?
                && same_state(&self.evaluator.next, after)
                && best.is_none_or(|best| self.task.objective.prefers(cost, best))
            {
                best = Some(cost);
                self.last = Some(step);
                if self.all_cost_the_same {
                    break;
                }
            }
        }
        // A picture is drawn where nothing can fail any more, so its faults are looked for here.
        if let Some(canvas) = &self.task.canvas {
            canvas.check(self.evaluator.go_to(after).slots())?;
        }
        best.ok_or_else(does_not_replay)
    }

    fn last_move(&self) -> MoveName {
        self.last.map_or("".into(), Move::full_name)
    }
}
