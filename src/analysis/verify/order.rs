//! Marks orders of expansion, by following one search with all of them at once.

use super::lines::{Line, lines};
use crate::analysis::order::{has_brief_states, is_in_order};
use crate::analysis::{Plan, solve_observed};
use crate::diagnostic::Source;
use crate::diagnostic::words::quoted;
use crate::kinds::{Error, LONGEST_MOVE, Model, Puzzle, folded, is_label};
use crate::limits::{Limits, Stop};
use crate::search::{
    Cost, FrontierKind, Meter, NodeOutcome, Observer, ScoredNode, SearchError, SearchStep, States,
};

const MOST_IN_FRONTIER: usize = 20;

pub struct OrderJudgement {
    pub plan: Plan,
    /// The places that agree with the search, from the first.
    agreed: usize,
    pub difference: Option<Difference>,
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
        self.difference.as_ref().map(|_| self.agreed + 1)
    }
}

pub fn verify_orders(
    puzzle: &Puzzle,
    plan: Plan,
    answers: &[Result<Source, Error>],
    limits: &Limits,
) -> Vec<Result<OrderJudgement, Error>> {
    let model = &*puzzle.model;
    let meter = model.meter(limits);
    let markings = answers.iter().flatten().map(|answer| Marking::new(model, answer.text())).collect();
    let mut examiner = Examiner { model, plan, meter: &meter, markings, frontier: None };
    let ending = match solve_observed(model, plan, &meter, &mut examiner) {
        Ok(solution) => examiner.finish(solution.as_ref().map(|solution| &solution.path)),
        Err(SearchError::Stopped(stop)) if stop.is_by_design() => examiner.finish(None),
        Err(error) => Err(error),
    };
    let ending = ending.map_err(|error| puzzle.blame(error));
    let mut markings = examiner.markings.into_iter();
    let judge = |answer: &Result<Source, Error>| {
        if let Err(unread) = answer {
            return Err(unread.clone());
        }
        let Marking { agreed, difference, .. } = markings.next().expect("each answer that was read has one");
        // An answer that has gone wrong is wrong however the search ends.
        if difference.is_none()
            && let Err(error) = &ending
        {
            return Err(error.clone());
        }
        Ok(OrderJudgement { plan, agreed, difference })
    };
    answers.iter().map(judge).collect()
}

/// States, each with its line. A gap is left for each line, which takes time even if blank.
struct Written<'a>(Box<dyn Iterator<Item = Option<(usize, &'a str)>> + 'a>);

impl<'a> Written<'a> {
    fn on(model: &'a dyn Model, lines: impl Iterator<Item = Line<'a>> + 'a) -> Self {
        Self(Box::new(lines.flat_map(move |line| {
            let states = states_on(model, line.text).map(move |state| Some((line.number, state)));
            std::iter::once(None).chain(states)
        })))
    }

    fn next_state(&mut self, meter: &Meter) -> Result<Option<(usize, &'a str)>, SearchError> {
        for written in &mut self.0 {
            meter.work(100)?;
            if written.is_some() {
                return Ok(written);
            }
        }
        Ok(None)
    }
}

/// One answer, as far as it has been marked.
struct Marking<'a> {
    order: Written<'a>,
    /// What follows `Path:`, if that stands below the order.
    path: Option<Written<'a>>,
    agreed: usize,
    difference: Option<Difference>,
}

impl<'a> Marking<'a> {
    fn new(model: &'a dyn Model, answer: &'a str) -> Self {
        let heads_path =
            |line: &Line| line.text.get(.."path:".len()).is_some_and(|label| folded(label) == "path:");
        let later_lines = lines(model, answer).filter(|line| !line.text.is_empty()).skip(1);
        let split = later_lines.filter(heads_path).map(|line| line.number - 1).next();
        Self {
            order: Written::on(model, lines(model, answer).take(split.unwrap_or(usize::MAX))),
            path: split.map(|split| Written::on(model, lines(model, answer).skip(split))),
            agreed: 0,
            difference: None,
        }
    }

    /// The order may still name the goal, and must then end. Any path must be the solution's.
    fn finish(
        &mut self,
        model: &dyn Model,
        solution: Option<&States>,
        frontier: &Frontier,
        meter: &Meter,
    ) -> Result<(), SearchError> {
        for expected in [solution.map(States::last), None] {
            if self.difference.is_none()
                && let Some(written) = self.order.next_state(meter)?
            {
                self.mark(model, Some(written), expected, Some(frontier));
            }
        }
        let Some(mut path) = self.path.take() else { return Ok(()) };
        let mut states = solution.into_iter().flat_map(States::iter);
        while self.difference.is_none() {
            match (path.next_state(meter)?, states.next()) {
                (None, None) => break,
                (written, expected) => self.mark(model, written, expected, None),
            }
        }
        Ok(())
    }

    /// Compares one place. Either the answer or the search may have ended before it.
    fn mark(
        &mut self,
        model: &dyn Model,
        written: Option<(usize, &str)>,
        expected: Option<&[u64]>,
        frontier: Option<&Frontier>,
    ) {
        if written.zip(expected).is_some_and(|((_, text), state)| is_name_of(model, state, text)) {
            self.agreed += 1;
            return;
        }
        self.difference = Some(Difference {
            written: written.map(|(line, text)| (line, quoted(text))),
            expected: expected.map(<[u64]>::to_vec),
            frontier: frontier.cloned(),
        });
    }
}

/// As `run --order` prints them: side by side if they are brief, and otherwise one a line.
fn states_on<'a>(model: &'a dyn Model, line: &'a str) -> Box<dyn Iterator<Item = &'a str> + 'a> {
    if has_brief_states(model) {
        return Box::new(model.split_line(line).map(|typed| typed.text));
    }
    Box::new(Some(line).filter(|line| !line.is_empty() && !is_label(line)).into_iter())
}

fn is_name_of(model: &dyn Model, state: &[u64], text: &str) -> bool {
    if text.len() > LONGEST_MOVE {
        return false;
    }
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
    meter: &'a Meter,
    markings: Vec<Marking<'a>>,
    /// As the last step left it.
    frontier: Option<Frontier>,
}

impl Examiner<'_> {
    fn finish(&mut self, solution: Option<&States>) -> Result<(), SearchError> {
        let frontier = self.frontier.take().unwrap_or_default();
        self.markings
            .iter_mut()
            .try_for_each(|marking| marking.finish(self.model, solution, &frontier, self.meter))
    }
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
        let frontier = self.frontier.get_or_insert_with(|| Frontier::of_the_start(step));
        if is_in_order(step) {
            for marking in self.markings.iter_mut().filter(|marking| marking.difference.is_none()) {
                let written = marking.order.next_state(self.meter)?;
                marking.mark(self.model, written, Some(step.state(step.taken)), Some(frontier));
            }
        }
        if step.outcome != NodeOutcome::Goal {
            *frontier = Frontier::after(step);
        }
        // The search may be endless, and no answer is left that needs it.
        if self.markings.iter().all(|marking| marking.difference.is_some()) {
            return Err(Stop::Interrupted.into());
        }
        Ok(())
    }
}

impl Frontier {
    fn of_the_start(step: &SearchStep) -> Self {
        Self { first: vec![(step.state(step.taken).to_vec(), step.taken)], length: 1 }
    }

    fn after(step: &SearchStep) -> Self {
        let first = step.frontier.first(MOST_IN_FRONTIER, step.tree).into_iter();
        Self {
            first: first.map(|node| (step.state(node).to_vec(), node)).collect(),
            length: step.frontier.len(),
        }
    }
}
