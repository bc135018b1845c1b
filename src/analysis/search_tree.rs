//! Records a search as a tree.

use std::collections::HashMap;

use super::narrate::{Branch, Fate, branches};
use super::{Detail, Strategy, solve_observed};
use crate::kinds::{Model, Refusal};
use crate::limits::Stop;
use crate::search::{Cost, Meter, NodeId, NodeOutcome, Observer, ScoredNode, SearchError, SearchStep};

pub struct SearchTree {
    pub strategy: Strategy,
    /// The root first, and each node after its parent.
    pub nodes: Vec<TreeNode>,
    /// The nodes in the order taken.
    pub taken: Vec<usize>,
    /// The bound of the round shown, for a deepening search.
    pub bound: Option<Cost>,
    pub goal: Option<usize>,
    pub is_cut: bool,
}

pub struct TreeNode {
    pub parent: usize,
    /// The move that leads to it.
    pub text: String,
    pub kind: NodeKind,
    /// The number of nodes that had been taken when it appeared.
    pub appeared: usize,
}

pub enum NodeKind {
    State {
        state: Vec<u64>,
        entry: ScoredNode,
        turn: Option<NodeOutcome>,
    },
    Seen(Vec<u64>),
    /// With the number of other moves that it stands for.
    Refused(Refusal, usize),
}

/// Stops once the tree would have more than `most` nodes. A move that does not apply at all, such as
/// one into a wall, is left out.
pub fn search_tree(
    model: &Model,
    strategy: Strategy,
    most: usize,
    meter: &Meter,
) -> Result<SearchTree, SearchError> {
    let tree = SearchTree {
        strategy: strategy.watchable(model),
        nodes: vec![],
        taken: vec![],
        bound: None,
        goal: None,
        is_cut: false,
    };
    let mut recorder = Recorder { model, meter, most, tree, waiting: HashMap::new(), latest: HashMap::new() };
    match solve_observed(model, recorder.tree.strategy, Detail::Figures, meter, Some(&mut recorder)) {
        Err(error) if !recorder.tree.is_cut => Err(error),
        _ => Ok(recorder.finish()),
    }
}

struct Recorder<'a> {
    model: &'a Model,
    meter: &'a Meter,
    most: usize,
    tree: SearchTree,
    /// The tree's node for each of the search's parents and children that has yet to be taken.
    waiting: HashMap<(NodeId, NodeId), usize>,
    /// The tree's node at which each of the search's was last expanded.
    latest: HashMap<NodeId, usize>,
}

impl Recorder<'_> {
    fn cut(&mut self) -> Result<(), SearchError> {
        self.tree.is_cut = true;
        Err(Stop::States.into())
    }

    /// A node that was never taken because another way to its state won is as good as seen.
    fn finish(mut self) -> SearchTree {
        for (&(_, state), &node) in &self.waiting {
            let kind = &mut self.tree.nodes[node].kind;
            if let NodeKind::State { state: words, .. } = kind
                && self.latest.contains_key(&state)
            {
                *kind = NodeKind::Seen(std::mem::take(words));
            }
        }
        self.tree
    }
}

impl Observer for Recorder<'_> {
    fn round(&mut self, bound: Cost) -> Result<(), SearchError> {
        self.tree = SearchTree { nodes: vec![], taken: vec![], bound: Some(bound), ..self.tree };
        self.waiting.clear();
        self.latest.clear();
        Ok(())
    }

    fn step(&mut self, mut step: SearchStep) -> Result<(), SearchError> {
        let mut children = branches(self.model.rules(), &mut step, self.meter)?;
        children.retain(|branch| !matches!(&branch.fate, Fate::Refused(refusal) if !refusal.breaks_rule));
        let SearchTree { nodes, taken, goal, .. } = &mut self.tree;
        let kind = NodeKind::State {
            state: step.tree.states.get(step.taken.node).to_vec(),
            entry: step.taken,
            turn: Some(step.turn),
        };
        let own = match step.parent.map(|parent| self.waiting.remove(&(parent, step.taken.node))) {
            None => {
                nodes.push(TreeNode { parent: 0, text: String::new(), kind, appeared: 0 });
                0
            }
            Some(Some(own)) => {
                nodes[own].kind = kind;
                own
            }
            Some(None) => return self.cut(),
        };
        taken.push(own);
        *goal = (step.turn == NodeOutcome::Goal).then_some(own);
        if step.turn != NodeOutcome::CutOff {
            self.latest.insert(step.taken.node, own);
        }
        for (Branch { text, fate }, others) in bundled(children) {
            if nodes.len() >= self.most {
                return self.cut();
            }
            let kind = match fate {
                Fate::Added(entry) => {
                    self.waiting.insert((step.taken.node, entry.node), nodes.len());
                    NodeKind::State { state: step.tree.states.get(entry.node).to_vec(), entry, turn: None }
                }
                Fate::Seen(state) => NodeKind::Seen(state),
                Fate::Refused(refusal) => NodeKind::Refused(refusal, others),
            };
            nodes.push(TreeNode { parent: own, text, kind, appeared: taken.len() });
        }
        Ok(())
    }
}

/// Where a node has many refused moves, the first that each rule refuses stands for the rest.
fn bundled(children: Vec<Branch>) -> Vec<(Branch, usize)> {
    const MOST_REFUSALS: usize = 6;
    let rule = |branch: &Branch| {
        if let Fate::Refused(refusal) = &branch.fate { Some(refusal.statement) } else { None }
    };
    let is_crowded = children.iter().filter_map(rule).count() > MOST_REFUSALS;
    let mut kept: Vec<(Branch, usize)> = vec![];
    for child in children {
        match kept
            .iter_mut()
            .filter(|_| is_crowded && rule(&child).is_some())
            .find(|(first, _)| rule(first) == rule(&child))
        {
            Some((_, others)) => *others += 1,
            None => kept.push((child, 0)),
        }
    }
    kept
}
