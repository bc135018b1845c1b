//! Iterative deepening and IDA*: backtracking under a bound that rises each round.

use crate::search::context::{Found, Search};
use crate::search::store::NodeIndex;
use crate::search::{Cost, NodeId, NodeOutcome, ScoredNode, SearchError, StateSpace};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Bound {
    Depth,
    EstimatedCost,
}

#[derive(Clone, Copy, Default)]
struct Untried {
    node: NodeId,
    parent: NodeId,
    depth: u32,
    /// The depth again, or the cost so far.
    g: Cost,
}

/// The last round that entered a state, and the least `g` at which it did.
#[derive(Clone, Copy, Default)]
struct Visit {
    round: u64,
    g: Cost,
    was_expanded: bool,
}

/// The round of a state on the trunk.
const EVERY_ROUND: u64 = u64::MAX;

struct Deepening {
    kind: Bound,
    index: NodeIndex,
    round: u64,
    visits: Vec<Visit>,
    /// Where rounds resume. Up to the first choice every round walks the same states, the trunk,
    /// so those are counted and not walked again; a corridor then takes linear time.
    trunk_end: Untried,
    untried: Vec<Untried>,
    successors: Vec<(NodeId, Cost)>,
    cut_off: Vec<NodeId>,
    next_bound: Option<Cost>,
}

/// A round skips a state that it has met at no greater depth or cost.
/// The puzzle is unsolvable once a round expands every state that it meets.
pub fn search(run: &mut Search<impl StateSpace>, kind: Bound) -> Found {
    let mut bound = if kind == Bound::Depth { Cost::ZERO } else { run.estimate(0)? };
    let mut search = Deepening {
        kind,
        index: run.index(),
        round: 0,
        visits: vec![Visit::default()],
        trunk_end: Untried::default(),
        untried: vec![],
        successors: vec![],
        cut_off: vec![],
        next_bound: None,
    };
    loop {
        run.report_round(bound)?;
        if let Some(goal) = search.round(run, bound)? {
            return Ok(Some(goal));
        }
        match search.next_bound.take() {
            Some(next) if search.left_something_out() => bound = next,
            _ => return Ok(None),
        }
    }
}

impl Deepening {
    fn round(&mut self, run: &mut Search<impl StateSpace>, bound: Cost) -> Found {
        self.round += 1;
        self.cut_off.clear();
        run.meter.generate(self.trunk_end.depth.saturating_sub(1).into())?;
        run.meter.expand(self.trunk_end.depth.into())?;
        self.untried.push(self.trunk_end);
        while let Some(next) = self.untried.pop() {
            if !self.has_met(next.node, next.g) && self.try_node(run, next, bound)? == NodeOutcome::Goal {
                return Ok(Some(next.node));
            }
        }
        Ok(None)
    }

    fn has_met(&self, node: NodeId, g: Cost) -> bool {
        let visit = self.visits[node as usize];
        visit.round >= self.round && visit.g <= g
    }

    fn left_something_out(&self) -> bool {
        self.cut_off
            .iter()
            .map(|&node| self.visits[node as usize])
            .any(|visit| visit.round < self.round || !visit.was_expanded)
    }

    fn try_node(
        &mut self,
        run: &mut Search<impl StateSpace>,
        at: Untried,
        bound: Cost,
    ) -> Result<NodeOutcome, SearchError> {
        let Untried { node, parent, depth, g } = at;
        let h = (self.kind == Bound::EstimatedCost).then(|| run.estimate(node)).transpose()?;
        let f = g.saturating_add(h.unwrap_or_default());
        let mut turn = NodeOutcome::CutOff;
        if f <= bound {
            run.meter.generate(u64::from(depth > 0))?;
            run.tree.parents[node as usize] = parent;
            if run.is_goal(node)? {
                turn = NodeOutcome::Goal;
            } else if self.kind == Bound::EstimatedCost || g < bound {
                turn = NodeOutcome::Expanded;
            }
            self.visits[node as usize] =
                Visit { round: self.round, g, was_expanded: turn == NodeOutcome::Expanded };
        }

        let first_added = self.untried.len();
        match turn {
            NodeOutcome::Goal => {}
            NodeOutcome::Expanded => self.expand(run, at)?,
            NodeOutcome::CutOff => {
                let needed = if self.kind == Bound::Depth { g.saturating_add(Cost::ONE) } else { f };
                self.next_bound = Some(self.next_bound.map_or(needed, |least| least.min(needed)));
                run.meter.work(1)?;
                run.meter.push(&mut self.cut_off, node)?;
            }
        }
        let to_try = self.untried[first_added..].iter().rev().map(|next| ScoredNode {
            node: next.node,
            g: Some(next.g),
            h: None,
        });
        run.report_descent(ScoredNode { node, g: Some(g), h }, parent, turn, to_try, depth as usize)?;
        Ok(turn)
    }

    fn expand(&mut self, run: &mut Search<impl StateSpace>, at: Untried) -> Result<(), SearchError> {
        run.list_successors(at.node, &mut self.index, &mut self.successors)?;
        run.meter.lengthen(&mut self.visits, run.tree.len(), Visit::default())?;
        for &(node, cost) in self.successors.iter().rev() {
            let g =
                at.g.checked_add(if self.kind == Bound::Depth { Cost::ONE } else { cost })
                    .ok_or_else(SearchError::cost_overflow)?;
            if !self.has_met(node, g) {
                run.meter
                    .push(&mut self.untried, Untried { node, parent: at.node, depth: at.depth + 1, g })?;
            }
        }
        if let [only] = self.untried[..]
            && at.node == self.trunk_end.node
            && !run.is_observed()
        {
            self.visits[at.node as usize].round = EVERY_ROUND;
            self.trunk_end = only;
        }
        Ok(())
    }
}
