//! The frontier of a best-first search.

use super::conventions::Ties;
use super::frontier::Frontier;
use crate::search::buckets::{Buckets, Ticket};
use crate::search::context::Search;
use crate::search::observer::OpenNodes;
use crate::search::{Cost, NodeId, ScoredNode, SearchError, StateSpace, Tree};

/// What the nodes are ranked by.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Priority {
    /// g
    Cost,
    /// g + h
    CostAndEstimate,
    /// g + W × h, multiplied by the denominator of W so that it stays exact.
    Weighted { cost: i64, estimate: i64 },
    /// h
    Estimate,
}

impl Priority {
    pub fn weighted(weight: Cost) -> Self {
        let mut cost = Cost::ONE.parts();
        let mut estimate = weight.parts();
        while cost % 10 == 0 && estimate % 10 == 0 {
            cost /= 10;
            estimate /= 10;
        }
        Self::Weighted { cost: cost as i64, estimate: estimate.try_into().unwrap_or(i64::MAX) }
    }

    /// With its rank.
    #[inline]
    pub fn score(
        self,
        node: NodeId,
        search: &mut Search<impl StateSpace>,
    ) -> Result<(ScoredNode, Cost), SearchError> {
        let g = (self != Self::Estimate).then(|| search.tree.costs[node as usize]);
        let h = if self == Self::Cost { None } else { Some(search.estimate(node)?) };
        let rank = self.rank(g.unwrap_or_default(), h.unwrap_or_default());
        Ok((ScoredNode { node, g, h }, rank.ok_or_else(SearchError::cost_overflow)?))
    }

    #[inline]
    fn rank(self, g: Cost, h: Cost) -> Option<Cost> {
        match self {
            Self::Weighted { .. } if h == Cost::INFINITE => Some(h),
            Self::Weighted { cost, estimate } => g.checked_mul(cost)?.checked_add(h.checked_mul(estimate)?),
            _ => Some(g.saturating_add(h)),
        }
    }
}

/// The lowest priority first. A node that is added again gives up the place that it had.
pub struct PriorityQueue {
    priority: Priority,
    ties: Ties,
    buckets: Buckets,
    /// For each node, the push that stands for it. Any other is stale, and is passed over.
    tickets: Vec<Ticket>,
    /// By node, where a weight keeps them from being read off the ranks. Otherwise empty.
    estimates: Vec<Cost>,
    length: usize,
}

const NOT_WAITING: Ticket = Ticket::MAX;

impl PriorityQueue {
    /// Unless it ranks by the estimate alone, the pruning must keep the tree's costs.
    pub fn by(priority: Priority, ties: Ties) -> Self {
        Self { priority, ties, buckets: Buckets::default(), tickets: vec![], estimates: vec![], length: 0 }
    }

    fn g(&self, node: NodeId, tree: &Tree) -> Option<Cost> {
        (self.priority != Priority::Estimate).then(|| tree.costs[node as usize])
    }

    fn scored(&self, node: NodeId, rank: Cost, tree: &Tree) -> ScoredNode {
        let g = self.g(node, tree);
        let h = match self.priority {
            Priority::Cost => None,
            Priority::Weighted { .. } => Some(self.estimates[node as usize]),
            _ if rank == Cost::INFINITE => Some(rank),
            Priority::CostAndEstimate | Priority::Estimate => Some(rank - g.unwrap_or_default()),
        };
        ScoredNode { node, g, h }
    }
}

impl Frontier for PriorityQueue {
    fn add(&mut self, node: NodeId, search: &mut Search<impl StateSpace>) -> Result<ScoredNode, SearchError> {
        let (scored, rank) = self.priority.score(node, search)?;
        let h = scored.h.unwrap_or_default();
        let tie_break = match self.ties {
            Ties::LowH => h,
            Ties::LowG => search.tree.costs[node as usize],
            Ties::First | Ties::Path | Ties::Any => Cost::ZERO,
            Ties::Last => Cost::of(-i64::from(node)),
            Ties::Alphabetical => Cost::of(search.tree.states.get(node)[0] as i64),
        };
        if let Priority::Weighted { .. } = self.priority {
            search.meter.lengthen(&mut self.estimates, node as usize + 1, h)?;
        }
        search.meter.lengthen(&mut self.tickets, search.tree.len(), NOT_WAITING)?;
        if self.tickets[node as usize] == NOT_WAITING {
            self.length += 1;
        }
        self.tickets[node as usize] = self.buckets.push(rank, tie_break, node, search.meter)?;
        Ok(scored)
    }

    fn take(&mut self, search: &mut Search<impl StateSpace>) -> Option<ScoredNode> {
        loop {
            let (rank, node, ticket) = self.buckets.pop(search.meter)?;
            if self.tickets[node as usize] == ticket {
                self.withdraw(node);
                search.meter.prove_cost(rank);
                return Some(self.scored(node, rank, &search.tree));
            }
        }
    }

    #[inline]
    fn withdraw(&mut self, node: NodeId) {
        if self.tickets[node as usize] != NOT_WAITING {
            self.tickets[node as usize] = NOT_WAITING;
            self.length -= 1;
        }
    }
}

impl OpenNodes for PriorityQueue {
    fn len(&self) -> usize {
        self.length
    }

    fn first(&self, most: usize, tree: &Tree) -> Vec<ScoredNode> {
        let waiting = self.buckets.iter().filter(|&(_, node, ticket)| self.tickets[node as usize] == ticket);
        waiting.take(most).map(|(rank, node, _)| self.scored(node, rank, tree)).collect()
    }
}
