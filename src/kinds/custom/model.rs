//! What a custom puzzle answers when it is asked as a model.

use itertools::Itertools;
use num_bigint::BigUint;

use super::evaluator::MoveEvaluator;
use super::{Custom, CustomSpace};
use crate::diagnostic::words::quoted;
use crate::diagnostic::{Sources, Span};
use crate::expr::{Node, Scale};
use crate::kinds::{Change, Count, EstimateSource, Model, Reversibility, Space};
use crate::search::{Meter, Outcome, Reversal, SearchError, StateSpace, States};

impl Model for Custom {
    fn space<'a>(&'a self, meter: &'a Meter) -> Result<Space<'a>, SearchError> {
        Ok(Space::Custom(Box::new(CustomSpace::new(self, meter)?)))
    }

    fn size(&self) -> usize {
        self.size
    }

    fn estimate_source(&self) -> EstimateSource {
        self.guide.source(EstimateSource::None)
    }

    fn shortcut_search(&self, _: &Meter) -> Result<Option<Outcome>, SearchError> {
        Ok(None)
    }

    fn shortcut_count(&self, _: Count, _: &Meter) -> Result<Option<BigUint>, SearchError> {
        Ok(None)
    }

    fn reversal<'a>(&'a self, meter: &'a Meter) -> Result<Reversibility<'a>, SearchError> {
        let forward = CustomSpace::new(self, meter)?;
        if !forward.has_one_goal_state() {
            return Ok(Err("its goal does not give every variable one value"));
        }
        let Some(backward) = forward.backward() else {
            return Ok(Err("its moves could not all be turned round, or its goal breaks a rule"));
        };
        Ok(Ok(Reversal {
            goals: States::starting_at(backward.start()),
            forward: Space::Custom(Box::new(forward)),
            backward: Space::Custom(Box::new(backward)),
        }))
    }

    /// One rule less, or one move's `if`.
    fn small_changes<'a>(
        &'a self,
        sources: &'a Sources,
        _: &'a Meter,
    ) -> Box<dyn Iterator<Item = Change> + 'a> {
        let change = |what: &str, span: Span, edited: Self| {
            let wording = format!(
                "without the {what} on line {} (`{}`)",
                sources.line(span),
                quoted(sources.text(span))
            );
            // Either may be all that keeps a variable inside its domain.
            Change { may_fault: true, ..Change::new(wording, edited) }
        };
        let rules = self.constraints.iter().map(|rule| rule.span).dedup();
        let guarded = self.moves.iter().filter(|step| step.guard.constant().is_none());
        let fewer_rules = rules.map(move |span| change("rule", span, self.without_rule(span)));
        let fewer_guards = guarded
            .map(|step| step.head)
            .dedup()
            .map(move |head| change("`if`", head, self.without_guard(head)));
        Box::new(fewer_rules.chain(fewer_guards))
    }

    fn shortfall(&self, state: &[u64]) -> u64 {
        miss(&MoveEvaluator::new(self, state), &self.goal)
    }

    fn starting_at(&self, state: &[u64]) -> Box<dyn Model> {
        Box::new(Self { start: state.to_vec(), ..self.clone() })
    }

    fn introduction(&self, _: &Sources) -> Vec<String> {
        self.introduction.clone()
    }
}

impl Custom {
    fn without_rule(&self, statement: Span) -> Self {
        let mut custom = self.clone();
        custom.constraints.retain(|rule| rule.span != statement);
        custom
    }

    fn without_guard(&self, head: Span) -> Self {
        let mut custom = self.clone();
        for step in custom.moves.iter_mut().filter(|step| step.head == head) {
            step.guard = Node::TRUE;
        }
        custom
    }
}

/// By how much a condition fails to hold.
fn miss(evaluator: &MoveEvaluator, condition: &Node) -> u64 {
    if evaluator.value(condition).is_ok_and(|holds| holds != 0) {
        return 0;
    }
    match condition {
        Node::All(parts) => parts.iter().map(|part| miss(evaluator, part)).fold(0, u64::saturating_add),
        Node::Any(parts) => parts.iter().map(|part| miss(evaluator, part)).min().unwrap_or(1),
        Node::Compare(_, sides, Scale::Numeric) => {
            match (evaluator.value(&sides[0]), evaluator.value(&sides[1])) {
                (Ok(left), Ok(right)) => left.abs_diff(right).max(1),
                _ => 1,
            }
        }
        _ => 1,
    }
}
