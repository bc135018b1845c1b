//! Iterative deepening and IDA*: backtracking under a bound that rises each round.

use super::conventions::{Conventions, Prune};
use super::recursion::{Call, Recursion};
use crate::search::context::{Found, Search};
use crate::search::{Cost, Meter, NodeId, NodeOutcome, ScoredNode, SearchError, StateSpace};

/// What the bound is on. Under `Depth`, every move counts as costing 1.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Bound {
    Depth,
    EstimatedCost,
}

/// The puzzle is unsolvable once a round expands every state that it meets.
pub fn deepen(search: &mut Search<impl StateSpace>, on: Bound, conventions: Conventions) -> Found {
    let mut recursion = Recursion::new(search, conventions);
    let mut round = Round::default();
    let mut bound = if on == Bound::Depth { Cost::ZERO } else { least_estimate(search)? };
    loop {
        search.report_round(bound)?;
        round.begin();
        if let Some(goal) = search_within(bound, on, search, &mut recursion, &mut round)? {
            return Ok(Some(goal));
        }
        bound = match round.next_bound() {
            Some(next) => next,
            None if conventions.until_no_cutoff && met_the_limit(bound, &round, &recursion, conventions) => {
                bound.saturating_add(Cost::ONE)
            }
            None => return Ok(None),
        };
    }
}

/// Of any start.
fn least_estimate(search: &mut Search<impl StateSpace>) -> Result<Cost, SearchError> {
    search.tree.starts().try_fold(Cost::INFINITE, |least, start| Ok(least.min(search.estimate(start)?)))
}

/// Whether a textbook's search, which does not know that it has expanded every state, would deepen again.
fn met_the_limit(limit: Cost, round: &Round, recursion: &Recursion, conventions: Conventions) -> bool {
    match (conventions.prune, recursion.deepest_cycle) {
        // It would deepen for ever, and no round could change the answer.
        (Some(Prune::Never), Some(_)) => false,
        // It looks at a node's depth before it looks for a cycle.
        (Some(Prune::Cycles), Some(depth)) if Cost::of(depth.into()) == limit => true,
        _ => !round.cut_off.is_empty(),
    }
}

/// One round. Unless another pruning is chosen, it skips a state that it has met at no greater depth or cost.
fn search_within(
    bound: Cost,
    on: Bound,
    search: &mut Search<impl StateSpace>,
    recursion: &mut Recursion,
    round: &mut Round,
) -> Found {
    let remembers = recursion.remembers();
    recursion.begin(search);

    // Take.
    while let Some(call) = recursion.take(search)? {
        if remembers && round.has_met(call.node, call.g) {
            search.report_skip(call.parent, call.node);
            continue;
        }
        let h = if on == Bound::EstimatedCost { Some(search.estimate(call.node)?) } else { None };
        let taken = ScoredNode { node: call.node, g: Some(call.g), h };
        if let Some(f) = taken.f().filter(|&f| f > bound) {
            round.cut_off(call.node, f, search.meter)?;
            recursion.report(taken, NodeOutcome::CutOff, search)?;
            continue;
        }
        let is_at_depth_limit = on == Bound::Depth && call.g == bound;
        recursion.enter(call, search)?;
        round.meet(call, !is_at_depth_limit, search.meter)?;

        // Test.
        if search.is_goal(call.node)? {
            recursion.report(taken, NodeOutcome::Goal, search)?;
            return recursion.end_of_path(search).map(Some);
        }
        if is_at_depth_limit {
            round.cut_off(call.node, bound.saturating_add(Cost::ONE), search.meter)?;
            recursion.report(taken, NodeOutcome::CutOff, search)?;
            continue;
        }

        // Expand.
        recursion.expand(call, search, |node, cost| {
            let step = if on == Bound::Depth { Cost::ONE } else { cost };
            let g = call.g.checked_add(step).ok_or_else(SearchError::cost_overflow)?;
            let is_skipped = remembers && round.has_met(node, g);
            Ok((!is_skipped).then_some(ScoredNode { node, g: Some(g), h: None }))
        })?;
        recursion.report(taken, NodeOutcome::Expanded, search)?;
    }
    Ok(None)
}

/// What a round remembers.
#[derive(Default)]
struct Round {
    number: u64,
    /// By node. Those of earlier rounds are ignored, which spares clearing them.
    meetings: Vec<Meeting>,
    /// Each once, however often a tree search comes to it.
    cut_off: Vec<NodeId>,
    /// By node, the last round that cut it off.
    cut_off_in: Vec<u64>,
    /// The least bound that would have let a node that was cut off go further.
    least_needed: Option<Cost>,
}

#[derive(Clone, Copy, Default)]
struct Meeting {
    round: u64,
    g: Cost,
    is_expanded: bool,
}

impl Round {
    fn begin(&mut self) {
        self.number += 1;
        self.cut_off.clear();
        self.least_needed = None;
    }

    fn meeting(&self, node: NodeId) -> Option<&Meeting> {
        self.meetings.get(node as usize).filter(|meeting| meeting.round == self.number)
    }

    fn was_expanded(&self, node: NodeId) -> bool {
        self.meeting(node).is_some_and(|meeting| meeting.is_expanded)
    }

    fn has_met(&self, node: NodeId, g: Cost) -> bool {
        self.meeting(node).is_some_and(|meeting| meeting.g <= g)
    }

    fn meet(&mut self, call: Call, is_expanded: bool, meter: &Meter) -> Result<(), SearchError> {
        meter.lengthen(&mut self.meetings, call.node as usize + 1, Meeting::default())?;
        let is_expanded = is_expanded || self.was_expanded(call.node);
        self.meetings[call.node as usize] = Meeting { round: self.number, g: call.g, is_expanded };
        Ok(())
    }

    fn cut_off(&mut self, node: NodeId, needed: Cost, meter: &Meter) -> Result<(), SearchError> {
        self.least_needed = Some(self.least_needed.map_or(needed, |least| least.min(needed)));
        meter.work(1)?;
        meter.lengthen(&mut self.cut_off_in, node as usize + 1, 0)?;
        if std::mem::replace(&mut self.cut_off_in[node as usize], self.number) != self.number {
            meter.push(&mut self.cut_off, node)?;
        }
        Ok(())
    }

    /// `None` if whatever was cut off was also expanded by another way.
    fn next_bound(&self) -> Option<Cost> {
        if self.cut_off.iter().all(|&node| self.was_expanded(node)) { None } else { self.least_needed }
    }
}
