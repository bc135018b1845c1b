//! What a task answers when it is asked as a model.

use itertools::Itertools;
use num_bigint::BigUint;

use super::derived::{self, Estimator, has_arrangement, parity_proof, tables_fit};
use super::evaluator::MoveEvaluator;
use super::symmetry::Symmetry;
use super::{Scenery, Task, TaskSpace};
use crate::diagnostic::{Sources, Span};
use crate::expr::{Node, Scale};
use crate::kinds::edits::Edit;
use crate::kinds::model::{SpaceSearch, cited};
use crate::kinds::rules::Rules;
use crate::kinds::script::Script;
use crate::kinds::{Briefing, Change, Count, EstimateSource, Model, Reversibility, Sorter, Space};
use crate::search::shortcuts::{census, numbered_census};
use crate::search::{Meter, Outcome, Progress, Reversal, SearchError, StateSpace, States};

impl Model for Task {
    fn space<'a>(&'a self, meter: &'a Meter) -> Result<Space<'a>, SearchError> {
        Ok(Space::Task(Box::new(TaskSpace::new(self, meter)?)))
    }

    fn search_unseen(&self, meter: &Meter, search: SpaceSearch) -> Result<Outcome, SearchError> {
        self.search_narrowed(&Symmetry::default(), meter, |task| search(task.space(meter)?))
    }

    fn size(&self) -> usize {
        self.size
    }

    fn estimate_source(&self) -> EstimateSource {
        self.guide.source(EstimateSource::Derived)
    }

    fn shortcut_search(&self, meter: &Meter) -> Result<Option<Outcome>, SearchError> {
        // Its own searches keep whole costs.
        if self.moves.iter().any(|step| step.price.is_diagonal) {
            return Ok(None);
        }
        self.cheapest(meter).map(Some)
    }

    fn sorter(&self, steps: usize, meter: &Meter) -> Option<Sorter> {
        Some(self.symmetry(steps, meter)?.sorter(self))
    }

    fn estimator(&self, rung: usize, meter: &Meter) -> Result<Option<Estimator>, SearchError> {
        let Some(&bits) = meter.limits.tuning.ladder.get(rung).filter(|&&bits| tables_fit(bits, meter))
        else {
            return Ok(None);
        };
        let factorings = self.factorings(&Symmetry::default(), meter)?;
        derived::best(&factorings, meter)?.map(|best| best.estimator(bits, meter)).transpose()
    }

    fn shortcut_count(&self, what: Count, meter: &Meter) -> Result<Option<BigUint>, SearchError> {
        if what == Count::States {
            let count = |symmetry: &Symmetry, progress: Progress| {
                self.with_narrowed(symmetry, meter, |task| task.count_states(symmetry, meter, progress))
            };
            return self.up_to_symmetry(meter, count).map(Some);
        }
        Ok(self.parity_proof(meter)?.map(|_| BigUint::ZERO))
    }

    fn parity_proof(&self, meter: &Meter) -> Result<Option<String>, SearchError> {
        if has_arrangement(self) {
            parity_proof(&self.factorings(&Symmetry::default(), meter)?, meter)
        } else {
            Ok(None)
        }
    }

    fn reversal<'a>(&'a self, meter: &'a Meter) -> Result<Reversibility<'a>, SearchError> {
        let forward = TaskSpace::new(self, meter)?;
        if !forward.has_one_goal_state() {
            return Ok(Err("its goal does not give every variable one value"));
        }
        let Some(backward) = forward.backward() else {
            return Ok(Err("its moves could not all be turned round, or its goal breaks a rule"));
        };
        Ok(Ok(Reversal {
            goals: backward.starts().clone(),
            forward: Space::Task(Box::new(forward)),
            backward: Space::Task(Box::new(backward)),
        }))
    }

    /// One rule less, or one move's `if`.
    fn small_changes<'a>(
        &'a self,
        sources: &'a Sources,
        _: &'a Meter,
    ) -> Box<dyn Iterator<Item = Change> + 'a> {
        let change = |what: &str, span: Span, edited: Self| {
            let wording = format!("without {}", cited(what, span, sources));
            // Either may be all that keeps a variable inside its domain.
            Change { may_fault: true, ..Change::new(wording, edited) }
        };
        let rules = self.constraints.iter().map(|rule| rule.span).dedup();
        let guarded = self.moves[self.steps()..].iter().filter(|step| {
            step.guard.constant().is_none()
                && (step.is_offered.constant().is_some() || step.guard.size() > step.is_offered.size())
        });
        let fewer_rules = rules.map(move |span| change("rule", span, self.without_rule(span)));
        let fewer_guards = guarded
            .map(|step| step.head)
            .dedup()
            .map(move |head| change("`if`", head, self.without_guard(head)));
        Box::new(fewer_rules.chain(fewer_guards))
    }

    fn shortfall(&self, state: &[u64]) -> u64 {
        let on_board = self.setting.as_ref().map_or(0, |setting| setting.shortfall(state));
        on_board.saturating_add(miss(&MoveEvaluator::new(self, state), &self.goal))
    }

    fn starting_at(&self, state: &[u64]) -> Box<dyn Model> {
        Box::new(Self { starts: States::starting_at(state), ..self.clone() })
    }

    fn can_start_at(&self, state: &[u64]) -> bool {
        self.canvas.as_ref().is_none_or(|canvas| canvas.check(&self.variables.slots(state)).is_ok())
            && self.setting.as_ref().is_none_or(|setting| setting.can_start_at(state))
    }

    fn start_edits(&self, state: &[u64], script: &Script) -> Vec<Edit> {
        let values = self.variables.data(state);
        if let Some(setting) = &self.setting {
            // Any of them may begin from `here`, which moves.
            return setting.start_edits(state, script.initialising(&[], &values), script);
        }
        let mut edits = script.initialising(&self.variables.data(self.start()), &values);
        if (self.canvas.is_some() || script.has_list_parameter()) && !edits.is_empty() {
            edits.push(
                script.appending(
                    "\n# It starts as the `var` lines say, whatever else is drawn or listed above.",
                ),
            );
        }
        edits
    }

    fn briefing(&self, _: &Sources) -> Briefing {
        self.briefing()
    }

    fn scenery(&self) -> Option<Scenery<'_>> {
        Some(Scenery::of(self))
    }
}

impl Task {
    fn count_states(
        &self,
        symmetry: &Symmetry,
        meter: &Meter,
        progress: Progress,
    ) -> Result<BigUint, SearchError> {
        let mut space = TaskSpace::new(self, meter)?.unmerged();
        let sorter = symmetry.sorter(self).keeping(&self.starts);
        if !sorter.is_idle() {
            cov_mark::hit!(census_up_to_symmetry);
            return sorter.count_states(space, meter, progress);
        }
        if let Some(ranks) = self.ranks(meter)? {
            cov_mark::hit!(census_by_rank);
            return numbered_census(&mut space, ranks.bound, |state| ranks.of(state), meter)
                .map(BigUint::from);
        }
        let mut states = 0_u64;
        census(&mut space, meter, progress, |_| states += 1).map(|()| states.into())
    }

    fn without_rule(&self, statement: Span) -> Self {
        let mut task = self.clone();
        task.constraints.retain(|rule| rule.span != statement);
        task
    }

    fn without_guard(&self, head: Span) -> Self {
        let mut task = self.clone();
        for step in task.moves.iter_mut().filter(|step| step.head == head) {
            step.guard = step.is_offered.clone();
        }
        task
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
