//! Marks orders of expansion, by following one search with all of them at once.

use std::vec;

use super::answer::{Answer, Entry, Misstatement, Unreadable, Vocabulary};
use super::ties::Follower;
use crate::analysis::order::{has_brief_states, is_in_order};
use crate::analysis::{Plan, Solution, Strategy, solve_observed};
use crate::diagnostic::Source;
use crate::diagnostic::words::quoted;
use crate::kinds::{Error, Model, Puzzle, folded};
use crate::limits::{Limits, Stop};
use crate::search::{
    Conventions, Cost, FrontierKind, GoalTest, Meter, NodeId, NodeOutcome, Observer, ScoredNode, SearchError,
    SearchStep, Tied, Ties, Tree,
};

const MOST_IN_FRONTIER: usize = 20;
/// Of one answer, where it matters which of a state's paths each of its entries means.
const MOST_TRIES: usize = 2_000;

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
    /// What is tied with that, where ties may go either way.
    pub also_right: Vec<Vec<u64>>,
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
        Marking::new(text, plan, &vocabulary, &model.meter(limits)).map_err(|error| puzzle.blame(error))
    };
    if plan.conventions.ties != Ties::Any {
        return examine(puzzle, Examiner::new(model, plan, answers.iter().map(read).collect()), &meter).0;
    }
    let under_own_ties = |answer| {
        let mut forks = vec![];
        let mut best: Option<OrderJudgement> = None;
        for _ in 0..MOST_TRIES {
            let marking = read(answer)?;
            let (length, path) = (marking.order.len(), marking.path.iter().map(|entry| entry.text).collect());
            let follower = Some(Follower::new(model, plan, path, forks));
            let examiner = Examiner { follower, ..Examiner::new(model, plan, vec![Ok(marking)]) };
            let (mut judged, follower) = examine(puzzle, examiner, &model.meter(limits));
            let judgement = judged.remove(0)?;
            let has_order_failed = judgement.agreed < length;
            let is_final = matches!(judgement.flaw, None | Some(Flaw::Unreadable(_)));
            let kept = best.filter(|best| !is_final && best.agreed >= judgement.agreed).unwrap_or(judgement);
            match follower.and_then(|follower| follower.next_try(has_order_failed)) {
                Some(next) if !is_final => (forks, best) = (next, Some(kept)),
                _ => return Ok(kept),
            }
        }
        let first = read(answer)?.order.next().expect("an order that is tried has an entry");
        let why = "too many tied paths end on each of its states to tell which it means";
        Ok(OrderJudgement {
            plan,
            agreed: 0,
            flaw: Some(Flaw::Unreadable(Unreadable::new(first.line, first.text, why))),
        })
    };
    answers.iter().map(under_own_ties).collect()
}

fn examine<'a>(
    puzzle: &Puzzle,
    mut examiner: Examiner<'a>,
    meter: &Meter,
) -> (Vec<Result<OrderJudgement, Error>>, Option<Follower<'a>>) {
    let (model, plan) = (examiner.model, examiner.plan);
    let ending = match solve_observed(model, plan, meter, &mut examiner) {
        Ok(solution) => Ok(solution),
        Err(SearchError::Stopped(stop)) if stop.is_by_design() => Ok(None),
        Err(error) => Err(puzzle.blame(error)),
    };
    let frontier = examiner.frontier.unwrap_or_default();
    let judge = |marking: Result<Marking, Error>| {
        let mut marking = marking?;
        // An answer that has gone wrong is wrong however the search ends.
        if marking.flaw.is_none() {
            let solution = ending.as_ref().map_err(Error::clone)?.as_ref();
            let other =
                solution.and_then(|solution| marking.through_other_goal(model, plan, solution, meter));
            marking.finish(model, other.as_ref().or(solution), &frontier);
        }
        let doubt =
            marking.answer.doubt.filter(|_| !matches!(marking.flaw, None | Some(Flaw::Unreadable(_))));
        Ok(OrderJudgement {
            plan,
            agreed: marking.agreed,
            flaw: doubt.map(Flaw::Unreadable).or(marking.flaw),
        })
    };
    (examiner.markings.into_iter().map(judge).collect(), examiner.follower)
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
    fn new(text: &'a str, plan: Plan, vocabulary: &Vocabulary, meter: &Meter) -> Result<Self, SearchError> {
        let mut answer = Answer::read(text, vocabulary, meter)?;
        let [order, path] = answer.take_order();
        if order.is_empty() {
            answer.lacks("order of expansion", text);
        }
        let has_rounds = matches!(plan.strategy, Strategy::Iddfs | Strategy::IdaStar);
        if let Some(second) = order.get(1).filter(|_| !has_rounds && lists_paths(text, &order)) {
            let why = "it lists paths or edges, and an order has only the node taken at each step";
            answer.doubt.get_or_insert(Unreadable::new(second.line, second.text, why));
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

    /// An early test ends on the first child that is a goal, and any child may come first.
    fn through_other_goal(
        &self,
        model: &dyn Model,
        plan: Plan,
        solution: &Solution,
        meter: &Meter,
    ) -> Option<Solution> {
        let Conventions { ties: Ties::Any, goal_test: GoalTest::Early, .. } = plan.conventions else {
            return None;
        };
        let named = self.order.as_slice().first().or(self.path.last())?.text;
        let mut path = solution.path.select(0..solution.steps() as NodeId, meter).ok()?;
        let children = model.attempts(path.iter().last()?, usize::MAX, meter).ok()?;
        let mut children = children.into_iter().filter_map(|attempt| attempt.result.ok());
        let goal = children.find(|child| is_name_of(model, &child.state, named))?.state;
        path.push(&goal, meter).ok()?;
        Solution::replayed(model, path, meter).ok().filter(|_| model.is_goal(&goal).unwrap_or(false))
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
            also_right: vec![],
            frontier: frontier.cloned(),
        }));
    }
}

/// `S, SA, SAD` or `S->A, A->D`: commas part it into fewer items than it has names, and some name comes twice running.
fn lists_paths(text: &str, order: &[Entry]) -> bool {
    let items = text.split([',', ';', '\n']).filter(|item| !item.trim().is_empty()).count();
    (2..order.len()).contains(&items) && order.windows(2).any(|pair| pair[0].text == pair[1].text)
}

pub(super) fn is_name_of(model: &dyn Model, state: &[u64], text: &str) -> bool {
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
    /// Of the only answer, where that breaks the ties.
    follower: Option<Follower<'a>>,
}

impl<'a> Examiner<'a> {
    fn new(model: &'a dyn Model, plan: Plan, markings: Vec<Result<Marking<'a>, Error>>) -> Self {
        Self { model, plan, markings, frontier: None, follower: None }
    }
}

impl Observer for Examiner<'_> {
    fn breaks_ties(&self) -> bool {
        self.follower.is_some()
    }

    fn choose(&mut self, tied: &dyn Tied, tree: &Tree) -> Option<NodeId> {
        let wanted = self.markings.first()?.as_ref().ok()?.order.as_slice().first();
        self.follower.as_mut()?.choose(wanted.map(|entry| entry.text), tied, tree)
    }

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
        if let Some(follower) = &mut self.follower {
            follower.step(step);
            // A recursive search may yet pass over the others.
            if let Ok(Marking { flaw: Some(Flaw::Differs(difference)), .. }) = &mut self.markings[0]
                && self.plan.frontier() != FrontierKind::Path
            {
                let others = follower.others.iter().map(|&node| step.tree.states.get(node));
                let others = others.filter(|&state| state != step.state(step.taken));
                difference.also_right = others.map(<[u64]>::to_vec).collect();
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
