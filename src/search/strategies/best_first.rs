//! Uniform-cost search, A* and greedy search: one loop with three rankings.

use crate::search::buckets::{Buckets, Ticket};
use crate::search::context::{Found, Search};
use crate::search::{Cost, NodeId, NodeOutcome, ScoredNode, SearchError, StateSpace};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ranking {
    Cost,
    CostAndEstimate,
    Estimate,
}

impl Ranking {
    /// Greedy search keeps every `g` at 0, and uniform-cost search every `h`, so each ranks by `f`.
    fn entry(self, node: NodeId, g: Cost, f: Cost) -> ScoredNode {
        let h = Cost { whole: f.whole - g.whole, diagonal: f.diagonal - g.diagonal };
        ScoredNode { node, g: (self != Self::Estimate).then_some(g), h: (self != Self::Cost).then_some(h) }
    }
}

/// The ticket of a node that is not in the frontier.
const CLOSED: Ticket = Ticket::MAX;

/// Ties go to the lower estimate, and then to the node added first.
/// A cheaper way to a state adds it again, even once it is expanded. Greedy search ignores cost,
/// so it adds each state once.
pub fn search(run: &mut Search<impl StateSpace>, ranking: Ranking) -> Found {
    let (meter, mut index) = (run.meter, run.index());
    let mut frontier = Buckets::default();
    let mut waiting = 0;
    // By node: the cheapest cost so far, and the push that stands for it.
    let (mut costs, mut tickets) = (vec![Cost::ZERO], vec![CLOSED]);
    let (mut improved, mut added) = (vec![0], vec![]);
    let mut expanded: Option<ScoredNode> = None;
    loop {
        added.clear();
        meter.lengthen(&mut tickets, costs.len(), CLOSED)?;
        for node in improved.drain(..) {
            let (g, h) = (
                costs[node as usize],
                if ranking == Ranking::Cost { Cost::ZERO } else { run.estimate(node)? },
            );
            let ticket = frontier.push(g.saturating_add(h), h, node, meter)?;
            waiting += usize::from(std::mem::replace(&mut tickets[node as usize], ticket) == CLOSED);
            added.extend(run.is_observed().then(|| ranking.entry(node, g, g.saturating_add(h))));
        }
        if let Some(taken) = expanded {
            run.report(
                taken,
                NodeOutcome::Expanded,
                added.iter().copied(),
                live(&frontier, &costs, &tickets, ranking),
                waiting,
            )?;
        }

        let mut popped = std::iter::from_fn(|| frontier.pop(meter));
        let Some((f, node, _)) = popped.find(|&(_, node, ticket)| tickets[node as usize] == ticket) else {
            return Ok(None);
        };
        tickets[node as usize] = CLOSED;
        waiting -= 1;
        let g = costs[node as usize];
        let taken = ranking.entry(node, g, f);
        if run.is_goal(node)? {
            run.report(
                taken,
                NodeOutcome::Goal,
                std::iter::empty(),
                live(&frontier, &costs, &tickets, ranking),
                waiting,
            )?;
            return Ok(Some(node));
        }

        run.expand(node, |tree, state, cost| {
            let g = if ranking == Ranking::Estimate {
                Cost::ZERO
            } else {
                g.checked_add(cost).ok_or_else(SearchError::cost_overflow)?
            };
            let (next, is_new) = index.intern(state, node, tree, meter)?;
            if is_new {
                meter.push(&mut costs, g)?;
            } else if g < costs[next as usize] {
                (costs[next as usize], tree.parents[next as usize]) = (g, node);
            } else {
                return Ok(());
            }
            meter.generate(1)?;
            meter.push(&mut improved, next)
        })?;
        expanded = Some(taken);
    }
}

/// The frontier, without the entries that a cheaper way has replaced.
fn live(
    frontier: &Buckets,
    costs: &[Cost],
    tickets: &[Ticket],
    ranking: Ranking,
) -> impl Iterator<Item = ScoredNode> {
    let current = frontier.iter().filter(|&(_, node, ticket)| tickets[node as usize] == ticket);
    current.map(move |(f, node, _)| ranking.entry(node, costs[node as usize], f))
}
