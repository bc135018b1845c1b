//! Marks orders of expansion, by following one search with all of them at once.

use std::vec;

use super::answer::{Answer, Entry, Misstatement, Unreadable, Vocabulary};
use crate::analysis::order::{has_brief_states, is_in_order};
use crate::analysis::{Plan, Solution, solve_observed};
use crate::diagnostic::Source;
use crate::diagnostic::words::quoted;
use crate::kinds::{Error, Model, Puzzle, folded};
use crate::limits::{Limits, Stop};
use crate::search::{Cost, FrontierKind, Meter, NodeOutcome, Observer, ScoredNode, SearchError, SearchStep};

const MOST_IN_FRONTIER: usize = 20;

pub struct OrderJudgement {
    pub plan: Plan,
    /// The places that agree with the search, from the first.
    agreed: usize,
    pub flaw: Option<Flaw>,
}

pub enum Flaw {
    Differs(Difference),
    /// The order is right, but a figure beside it is not the solution's.
    Misstates(Misstatement),
    Unreadable(Unreadable),
}

pub struct Difference {
    /// The line and its text, unless the answer has ended.
    pub written: Option<(usize, String)>,
    /// Unless the search has ended.
    pub expected: Option<Vec<u64>>,
    /// Absent if the order is right, and it is the path after it that differs.
    pub frontier: Option<Frontier>,
}

/// The nodes that a search had to choose from, or for a recursive one, its path.
#[derive(Clone, Default)]
pub struct Frontier {
    pub first: Vec<(Vec<u64>, ScoredNode)>,
    pub length: usize,
}

impl OrderJudgement {
    /// Counted from 1.
    pub fn failed_at(&self) -> Option<usize> {
        matches!(self.flaw, Some(Flaw::Differs(_))).then_some(self.agreed + 1)
    }
}

pub fn verify_orders<'a>(
    puzzle: &Puzzle,
    plan: Plan,
    answers: &'a [Result<Source, Error>],
    limits: &Limits,
) -> Vec<Result<OrderJudgement, Error>> {
    let model = &*puzzle.model;
    let meter = model.meter(limits);
    let vocabulary = Vocabulary::of_states(model);
    let read = |answer: &'a Result<Source, Error>| {
        let text = answer.as_ref().map_err(Error::clone)?.text();
        Marking::new(text, &vocabulary, &model.meter(limits)).map_err(|error| puzzle.blame(error))
    };
    let markings = answers.iter().map(read).collect();
    let mut examiner = Examiner { model, plan, markings, frontier: None };
    let ending = match solve_observed(model, plan, &meter, &mut examiner) {
        Ok(solution) => Ok(solution),
        Err(SearchError::Stopped(stop)) if stop.is_by_design() => Ok(None),
        Err(error) => Err(puzzle.blame(error)),
    };
    let frontier = examiner.frontier.unwrap_or_default();
    let judge = |marking: Result<Marking, Error>| {
        let mut marking = marking?;
        // An answer that has gone wrong is wrong however the search ends.
        if marking.flaw.is_none() {
            marking.finish(model, ending.as_ref().map_err(Error::clone)?.as_ref(), &frontier);
        }
        let doubt =
            marking.answer.doubt.filter(|_| !matches!(marking.flaw, None | Some(Flaw::Unreadable(_))));
        Ok(OrderJudgement {
            plan,
            agreed: marking.agreed,
            flaw: doubt.map(Flaw::Unreadable).or(marking.flaw),
        })
    };
    examiner.markings.into_iter().map(judge).collect()
}

/// One answer, as far as it has been marked.
struct Marking<'a> {
    /// What stands in it besides the order.
    answer: Answer<'a>,
    order: vec::IntoIter<Entry<'a>>,
    path: Vec<Entry<'a>>,
    agreed: usize,
    flaw: Option<Flaw>,
}

impl<'a> Marking<'a> {
    fn new(text: &'a str, vocabulary: &Vocabulary, meter: &Meter) -> Result<Self, SearchError> {
        let mut answer = Answer::read(text, vocabulary, meter)?;
        let [order, path] = answer.take_order();
        if order.is_empty() {
            answer.lacks("order of expansion", text);
        }
        let flaw = answer.unreadable.take().map(Flaw::Unreadable);
        Ok(Self { answer, order: order.into_iter(), path, agreed: 0, flaw })
    }

    /// The order may still name the goal, and must then end. Any path and any figure must be the solution's.
    fn finish(&mut self, model: &dyn Model, solution: Option<&Solution>, frontier: &Frontier) {
        for expected in [solution.map(|solution| solution.path.last()), None] {
            if self.flaw.is_none()
                && let Some(written) = self.order.next()
            {
                self.mark(model, Some(written), expected, Some(frontier));
            }
        }
        let mut path = std::mem::take(&mut self.path).into_iter().peekable();
        let Some(first) = path.peek() else { return self.check_figures(solution) };
        let lacks_start =
            solution.is_some_and(|solution| !is_name_of(model, solution.path.get(0), first.text));
        let mut states =
            solution.into_iter().flat_map(|solution| solution.path.iter()).skip(lacks_start.into());
        while self.flaw.is_none() {
            match (path.next(), states.next()) {
                (None, None) => return self.check_figures(solution),
                (written, expected) => self.mark(model, written, expected, None),
            }
        }
    }

    fn check_figures(&mut self, solution: Option<&Solution>) {
        if let Some(solution) = solution.filter(|_| self.flaw.is_none()) {
            self.flaw = self.answer.misstatement(solution.figures()).map(Flaw::Misstates);
        }
    }

    /// Compares one place. Either the answer or the search may have ended before it.
    fn mark(
        &mut self,
        model: &dyn Model,
        written: Option<Entry>,
        expected: Option<&[u64]>,
        frontier: Option<&Frontier>,
    ) {
        if written.as_ref().zip(expected).is_some_and(|(entry, state)| is_name_of(model, state, entry.text)) {
            self.agreed += 1;
            return;
        }
        self.flaw = Some(Flaw::Differs(Difference {
            written: written.map(|entry| (entry.line, quoted(entry.text))),
            expected: expected.map(<[u64]>::to_vec),
            frontier: frontier.cloned(),
        }));
    }
}

fn is_name_of(model: &dyn Model, state: &[u64], text: &str) -> bool {
    if has_brief_states(model) {
        model.names_state(state, text)
    } else {
        [model.state_text(state), format!("{:#}", model.view(state))]
            .iter()
            .any(|own| folded(own) == folded(text))
    }
}

struct Examiner<'a> {
    model: &'a dyn Model,
    plan: Plan,
    markings: Vec<Result<Marking<'a>, Error>>,
    /// As the last step left it.
    frontier: Option<Frontier>,
}

impl Observer for Examiner<'_> {
    fn round(&mut self, _: Cost) -> Result<(), SearchError> {
        Ok(())
    }

    fn step(&mut self, step: &SearchStep) -> Result<(), SearchError> {
        // A recursive search has no frontier to choose from, so its path to this node is shown.
        if self.plan.frontier() == FrontierKind::Path {
            self.frontier = Some(Frontier::after(step));
        }
        let frontier = self.frontier.get_or_insert_with(|| Frontier::of_the_starts(step));
        if is_in_order(step) {
            for marking in self.markings.iter_mut().flatten().filter(|marking| marking.flaw.is_none()) {
                let written = marking.order.next();
                marking.mark(self.model, written, Some(step.state(step.taken)), Some(frontier));
            }
        }
        if step.outcome != NodeOutcome::Goal {
            *frontier = Frontier::after(step);
        }
        // The search may be endless, and no answer is left that needs it.
        if self.markings.iter().flatten().all(|marking| marking.flaw.is_some()) {
            return Err(Stop::Interrupted.into());
        }
        Ok(())
    }
}

impl Frontier {
    fn of_the_starts(step: &SearchStep) -> Self {
        let others = step.tree.starts().filter(|&start| start != step.taken.node).map(ScoredNode::from);
        let first = std::iter::once(step.taken).chain(others).take(MOST_IN_FRONTIER);
        Self {
            first: first.map(|node| (step.state(node).to_vec(), node)).collect(),
            length: step.tree.starts().len(),
        }
    }

    fn after(step: &SearchStep) -> Self {
        let first = step.frontier.first(MOST_IN_FRONTIER, step.tree).into_iter();
        Self {
            first: first.map(|node| (step.state(node).to_vec(), node)).collect(),
            length: step.frontier.len(),
        }
    }
}
