//! Marks orders of expansion, by following one search with all of them at once.

use super::lines::lines;
use crate::analysis::order::{has_brief_states, is_in_order};
use crate::analysis::{Plan, solve_observed};
use crate::diagnostic::Source;
use crate::diagnostic::words::quoted;
use crate::kinds::{Error, LONGEST_MOVE, Model, Puzzle, folded, is_label};
use crate::limits::{Limits, Stop};
use crate::search::{Cost, FrontierKind, Meter, NodeOutcome, Observer, ScoredNode, SearchError, SearchStep};

const MOST_IN_FRONTIER: usize = 20;

pub struct OrderJudgement {
    pub plan: Plan,
    /// The places that agree with the search, from the first.
    pub agreed: usize,
    pub difference: Option<Difference>,
}

pub struct Difference {
    /// The line and its text, unless the answer has ended.
    pub written: Option<(usize, String)>,
    /// Unless the search has ended.
    pub expected: Option<Vec<u64>>,
    pub frontier: Frontier,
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
    let scripts = answers.iter().flatten().map(|answer| Script::new(model, answer.text())).collect();
    let mut examiner = Examiner { model, plan, meter: &meter, scripts, frontier: None };
    let ending = match solve_observed(model, plan, &meter, &mut examiner) {
        Ok(solution) => examiner.finish(solution.as_ref().map(|solution| solution.path.last())),
        Err(SearchError::Stopped(stop)) if stop.is_by_design() => examiner.finish(None),
        Err(error) => Err(error),
    };
    let ending = ending.map_err(|error| puzzle.blame(error));
    let mut scripts = examiner.scripts.into_iter();
    let judge = |answer: &Result<Source, Error>| {
        answer.as_ref().map_err(Error::clone)?;
        let Script { agreed, difference, .. } = scripts.next().expect("each answer that was read has one");
        // An answer that has gone wrong is wrong however the search ends.
        if difference.is_none() {
            ending.clone()?;
        }
        Ok(OrderJudgement { plan, agreed, difference })
    };
    answers.iter().map(judge).collect()
}

/// One answer, as far as it has been marked.
struct Script<'a> {
    /// The states still to come, each with its line. A gap is left for each line, which takes time even if blank.
    rest: Box<dyn Iterator<Item = Option<(usize, &'a str)>> + 'a>,
    agreed: usize,
    difference: Option<Difference>,
}

impl<'a> Script<'a> {
    fn new(model: &'a dyn Model, answer: &'a str) -> Self {
        let rest = lines(model, answer).flat_map(move |line| {
            let states = states_on(model, line.text).map(move |state| Some((line.number, state)));
            std::iter::once(None).chain(states)
        });
        Self { rest: Box::new(rest), agreed: 0, difference: None }
    }

    fn next_state(&mut self, meter: &Meter) -> Result<Option<(usize, &'a str)>, SearchError> {
        for written in &mut self.rest {
            meter.work(100)?;
            if written.is_some() {
                return Ok(written);
            }
        }
        Ok(None)
    }

    /// Compares one place. Either the answer or the search may have ended before it.
    fn mark(
        &mut self,
        model: &dyn Model,
        written: Option<(usize, &str)>,
        expected: Option<&[u64]>,
        frontier: &Frontier,
    ) {
        if written.zip(expected).is_some_and(|((_, text), state)| is_name_of(model, state, text)) {
            self.agreed += 1;
            return;
        }
        self.difference = Some(Difference {
            written: written.map(|(line, text)| (line, quoted(text))),
            expected: expected.map(<[u64]>::to_vec),
            frontier: frontier.clone(),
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
        folded(text) == folded(&model.state_text(state))
    }
}

struct Examiner<'a> {
    model: &'a dyn Model,
    plan: Plan,
    meter: &'a Meter,
    scripts: Vec<Script<'a>>,
    /// As the last step left it.
    frontier: Option<Frontier>,
}

impl Examiner<'_> {
    /// Each answer may still name the goal, and must then end.
    fn finish(&mut self, goal: Option<&[u64]>) -> Result<(), SearchError> {
        let frontier = self.frontier.take().unwrap_or_default();
        for script in &mut self.scripts {
            for expected in [goal, None] {
                if script.difference.is_none()
                    && let Some(written) = script.next_state(self.meter)?
                {
                    script.mark(self.model, Some(written), expected, &frontier);
                }
            }
        }
        Ok(())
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
            for script in self.scripts.iter_mut().filter(|script| script.difference.is_none()) {
                let written = script.next_state(self.meter)?;
                script.mark(self.model, written, Some(step.state(step.taken)), frontier);
            }
        }
        if step.outcome != NodeOutcome::Goal {
            *frontier = Frontier::after(step);
        }
        // The search may be endless, and no answer is left that needs it.
        if self.scripts.iter().all(|script| script.difference.is_some()) {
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
