//! Watching a search, step by step.

use super::{Cost, NodeId, SearchError, Tree};

/// Watches a search.
pub trait Observer {
    /// A deepening search starts again, with this bound.
    fn round(&mut self, bound: Cost) -> Result<(), SearchError>;

    fn step(&mut self, step: &SearchStep) -> Result<(), SearchError>;

    /// A search passes over a child that it meant to try, having met its state since.
    fn skip(&mut self, _parent: NodeId, _child: NodeId) {}

    /// Whether it may stand behind [`Ties::Any`](super::Ties::Any).
    fn breaks_ties(&self) -> bool {
        false
    }

    /// Which to take, if it has a wish.
    fn choose(&mut self, _: &dyn Tied, _: &Tree) -> Option<NodeId> {
        None
    }
}

/// The nodes of which a search may take any next.
pub trait Tied {
    fn has(&self, node: NodeId) -> bool;

    fn nodes(&self) -> Box<dyn Iterator<Item = NodeId> + '_>;
}

/// A node, with its cost so far and its estimate where the strategy uses them.
#[derive(Clone, Copy, Debug)]
pub struct ScoredNode {
    pub node: NodeId,
    pub g: Option<Cost>,
    pub h: Option<Cost>,
}

impl ScoredNode {
    pub fn f(self) -> Option<Cost> {
        Some(self.g?.saturating_add(self.h?))
    }

    /// What a best-first search ranks it by.
    pub fn priority(self, weight: Option<Cost>) -> Option<Cost> {
        self.weighted_f(weight).or(self.g).or(self.h)
    }

    /// g + W × h, to six decimal places.
    pub fn weighted_f(self, weight: Option<Cost>) -> Option<Cost> {
        let Some(weight) = weight.filter(|_| self.h != Some(Cost::INFINITE)) else { return self.f() };
        let millionths = ((self.g?.to_f64() + weight.to_f64() * self.h?.to_f64()) * 1e6).round() as i128;
        Cost::from_parts(millionths.checked_mul(Cost::ONE.parts() / 1_000_000)?)
    }
}

impl From<NodeId> for ScoredNode {
    fn from(node: NodeId) -> Self {
        Self { node, g: None, h: None }
    }
}

/// What became of the node that was taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NodeOutcome {
    Expanded,
    /// It was expanded as far as this node, which ends the search: a goal, or a node of the other end.
    Reaches(NodeId),
    Goal,
    /// It lies at the depth limit, or past the bound on cost.
    CutOff,
}

/// The nodes that a search has yet to finish with.
pub trait OpenNodes {
    fn len(&self) -> usize;

    /// At most `most` of them, the next to be taken first.
    fn first(&self, most: usize, tree: &Tree) -> Vec<ScoredNode>;
}

pub struct SearchStep<'a> {
    pub tree: &'a Tree,
    pub taken: ScoredNode,
    /// A start has none, nor has a goal that a search sets out from.
    pub parent: Option<NodeId>,
    pub outcome: NodeOutcome,
    /// Its children are the states that lead to it.
    pub is_backward: bool,
    /// In move order.
    pub added: &'a [ScoredNode],
    /// Nodes that a cheaper one has replaced, or that a beam has no room for.
    pub dropped: &'a [NodeId],
    /// For a recursive search, the path back to the start.
    pub frontier: &'a dyn OpenNodes,
}

impl SearchStep<'_> {
    pub fn state(&self, scored: ScoredNode) -> &[u64] {
        self.tree.states.get(scored.node)
    }
}

/// Two observers, either of which may be absent.
impl<A: Observer, B: Observer> Observer for (Option<A>, Option<B>) {
    fn round(&mut self, bound: Cost) -> Result<(), SearchError> {
        both(self).try_for_each(|observer| observer.round(bound))
    }

    fn step(&mut self, step: &SearchStep) -> Result<(), SearchError> {
        both(self).try_for_each(|observer| observer.step(step))
    }

    fn skip(&mut self, parent: NodeId, child: NodeId) {
        for observer in both(self) {
            observer.skip(parent, child);
        }
    }
}

fn both(
    pair: &mut (Option<impl Observer>, Option<impl Observer>),
) -> impl Iterator<Item = &mut dyn Observer> {
    let first = pair.0.iter_mut().map(|observer| observer as &mut dyn Observer);
    first.chain(pair.1.iter_mut().map(|observer| observer as &mut dyn Observer))
}
