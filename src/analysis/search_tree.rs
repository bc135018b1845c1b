//! Records a search as a tree.

use std::collections::HashMap;

use super::narrate::{Branch, Fate, branches};
use super::{Strategy, solve_observed, watchable};
use crate::kinds::{Model, Refusal};
use crate::limits::Stop;
use crate::search::{
    Cost, FrontierKind, Meter, NodeId, NodeOutcome, Observer, START, ScoredNode, SearchError, SearchStep,
};
use crate::view::MoveName;

const ROOT: usize = 0;

pub struct SearchTree {
    pub strategy: Strategy,
    /// The root first, and each node after its parent.
    pub nodes: Vec<TreeNode>,
    /// The nodes in the order taken.
    pub taken: Vec<usize>,
    /// The bound of the round shown, for a deepening search.
    pub bound: Option<Cost>,
    pub goal: Option<usize>,
    /// It has as many nodes as it was allowed.
    pub is_cut: bool,
    pub stop: Option<Stop>,
}

pub struct TreeNode {
    /// The root is its own.
    pub parent: usize,
    pub reached_by: MoveName,
    pub content: Content,
    /// The number of nodes that had been taken when it appeared.
    pub appeared: usize,
}

pub enum Content {
    State {
        state: Vec<u64>,
        scored: ScoredNode,
        standing: Standing,
    },
    Seen(Vec<u64>),
    /// It stands for so many other moves too.
    Refused {
        refusal: Refusal,
        others: usize,
    },
}

/// What has become of a node that was added.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    Waiting,
    Taken(NodeOutcome),
    /// A cheaper way to its state took its place in the frontier.
    Replaced,
}

/// Stops once the tree would have more than `most` nodes. A move that does not apply at all, such as
/// one into a wall, is left out.
pub fn search_tree(
    model: &dyn Model,
    strategy: Strategy,
    most: usize,
    meter: &Meter,
) -> Result<SearchTree, SearchError> {
    let strategy = watchable(strategy, model);
    let mut recorder = Recorder {
        model,
        meter,
        most,
        tree: SearchTree::root(model, strategy, None),
        waiting: HashMap::new(),
    };
    if let Err(error) = solve_observed(model, strategy, meter, &mut recorder) {
        let stop = error.into_stop()?;
        recorder.tree.stop = (!recorder.tree.is_cut).then_some(stop);
    }
    Ok(recorder.tree)
}

impl SearchTree {
    fn root(model: &dyn Model, strategy: Strategy, bound: Option<Cost>) -> Self {
        let content = Content::State {
            state: model.start().to_vec(),
            scored: START.into(),
            standing: Standing::Waiting,
        };
        let root = TreeNode { parent: ROOT, reached_by: "".into(), content, appeared: 0 };
        Self { strategy, nodes: vec![root], taken: vec![], bound, goal: None, is_cut: false, stop: None }
    }
}

struct Recorder<'a> {
    model: &'a dyn Model,
    meter: &'a Meter,
    most: usize,
    tree: SearchTree,
    /// For each of the search's nodes, the tree's that wait to be taken. A frontier holds a node once.
    /// A recursive search may mean to try it at several levels, and comes to the deepest first.
    waiting: HashMap<NodeId, Vec<Pending>>,
}

struct Pending {
    parent: NodeId,
    place: usize,
}

impl Recorder<'_> {
    /// Ends the search, whose rest would not be shown.
    fn cut(&mut self) -> Result<(), SearchError> {
        self.tree.is_cut = true;
        Err(Stop::States.into())
    }

    fn stop_waiting(&mut self, parent: NodeId, child: NodeId) -> Option<usize> {
        let pending = self.waiting.get_mut(&child)?.pop_if(|pending| pending.parent == parent)?;
        Some(pending.place)
    }

    fn start_waiting(&mut self, parent: NodeId, child: NodeId) {
        let algorithm = self.tree.strategy.profile().algorithm;
        let is_recursive = algorithm.is_some_and(|algorithm| algorithm.frontier() == FrontierKind::Path);
        let waiting = self.waiting.entry(child).or_default();
        if !is_recursive
            && let Some(costlier) = waiting.pop()
            && let Content::State { standing, .. } = &mut self.tree.nodes[costlier.place].content
        {
            *standing = Standing::Replaced;
        }
        waiting.push(Pending { parent, place: self.tree.nodes.len() });
    }
}

impl Observer for Recorder<'_> {
    fn round(&mut self, bound: Cost) -> Result<(), SearchError> {
        self.tree = SearchTree::root(self.model, self.tree.strategy, Some(bound));
        self.waiting.clear();
        Ok(())
    }

    fn skip(&mut self, parent: NodeId, child: NodeId) {
        let Some(place) = self.stop_waiting(parent, child) else { return };
        let content = &mut self.tree.nodes[place].content;
        if let Content::State { state, .. } = content {
            *content = Content::Seen(std::mem::take(state));
        }
    }

    fn step(&mut self, step: &SearchStep) -> Result<(), SearchError> {
        let mut children = branches(self.model, step, self.meter)?;
        children.retain(|branch| !matches!(&branch.fate, Fate::Refused(refusal) if !refusal.applies()));
        let own = match step.parent {
            Some(parent) => self.stop_waiting(parent, step.taken.node),
            None => Some(ROOT),
        };
        // Its move was beyond those that are told of its parent.
        let Some(own) = own else { return self.cut() };
        let state = step.state(step.taken).to_vec();
        self.tree.nodes[own].content =
            Content::State { state, scored: step.taken, standing: Standing::Taken(step.outcome) };
        self.tree.taken.push(own);
        if step.outcome == NodeOutcome::Goal {
            self.tree.goal = Some(own);
        }

        for (Branch { name, fate }, others) in bundled(children) {
            if self.tree.nodes.len() >= self.most {
                return self.cut();
            }
            let content = match fate {
                Fate::Added(scored) => {
                    self.start_waiting(step.taken.node, scored.node);
                    Content::State { state: step.state(scored).to_vec(), scored, standing: Standing::Waiting }
                }
                Fate::Seen(state) => Content::Seen(state),
                Fate::Refused(refusal) => Content::Refused { refusal, others },
            };
            let appeared = self.tree.taken.len();
            self.tree.nodes.push(TreeNode { parent: own, reached_by: name, content, appeared });
        }
        Ok(())
    }
}

/// Where a node has many refused moves, the first that each rule refuses stands for the rest,
/// and comes with their number.
fn bundled(children: Vec<Branch>) -> Vec<(Branch, usize)> {
    const MOST_REFUSALS: usize = 6;
    let is_crowded =
        children.iter().filter(|child| matches!(child.fate, Fate::Refused(_))).count() > MOST_REFUSALS;
    let mut kept: Vec<(Branch, usize)> = vec![];
    let mut first_refused_by = HashMap::new();
    for child in children {
        if is_crowded && let Fate::Refused(refusal) = &child.fate {
            let first = *first_refused_by.entry(refusal.statement).or_insert(kept.len());
            if let Some((_, others)) = kept.get_mut(first) {
                *others += 1;
                continue;
            }
        }
        kept.push((child, 0));
    }
    kept
}
