//! Records a search as a tree.

use std::collections::HashMap;

use super::narrate::{Branch, Fate, branches};
use super::{Plan, Strategy, solve_observed};
use crate::kinds::{Model, Refusal};
use crate::limits::Stop;
use crate::search::{
    Cost, FrontierKind, Meter, NodeId, NodeOutcome, Observer, ScoredNode, SearchError, SearchStep,
};
use crate::view::MoveName;

pub struct SearchTree {
    pub plan: Plan,
    /// The starts first, and each node after its parent.
    pub nodes: Vec<TreeNode>,
    /// The nodes in the order taken.
    pub taken: Vec<usize>,
    /// For each of those, how many the search had then expanded, in all its rounds.
    pub expanded: Vec<u64>,
    /// The bound of the round shown, for a deepening search.
    pub bound: Option<Cost>,
    /// The solution runs through these and their ancestors: a goal, or where two ends meet.
    pub solution_ends: Vec<usize>,
    /// It has as many nodes as it was allowed.
    pub is_cut: bool,
    pub stop: Option<Stop>,
}

pub struct TreeNode {
    /// A root is its own. A search from both ends has one for each goal that it has come to.
    pub parent: usize,
    pub reached_by: MoveName,
    pub content: Content,
    /// The number of nodes that had been taken when it appeared.
    pub appeared: usize,
    /// Likewise, when the frontier let go of it without taking it.
    pub discarded: Option<usize>,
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
    /// It was not among the most promising.
    LeftOut,
    /// It is a node of the other end.
    Meeting,
}

/// Stops once the tree would have more than `most` nodes. A move that does not apply at all, such as
/// one into a wall, is left out.
pub fn search_tree(
    model: &dyn Model,
    plan: Plan,
    most: usize,
    meter: &Meter,
) -> Result<SearchTree, SearchError> {
    let plan = plan.watchable(model);
    let mut recorder = Recorder {
        model,
        meter,
        most,
        tree: SearchTree::of_starts(model, plan, None, most),
        waiting: HashMap::new(),
    };
    match solve_observed(model, plan, meter, &mut recorder) {
        Ok(_) => {}
        Err(SearchError::Stopped(_)) if recorder.tree.is_cut => {}
        Err(error) => recorder.tree.stop = Some(error.into_stop()?),
    }
    Ok(recorder.tree)
}

impl SearchTree {
    fn of_starts(model: &dyn Model, plan: Plan, bound: Option<Cost>, most: usize) -> Self {
        let mut tree = Self {
            plan,
            nodes: vec![],
            taken: vec![],
            expanded: vec![],
            bound,
            solution_ends: vec![],
            is_cut: false,
            stop: None,
        };
        for (node, start) in (0..).zip(model.starts().iter().take(most)) {
            tree.add_root(start, node.into());
        }
        tree
    }

    fn add_root(&mut self, state: &[u64], scored: ScoredNode) -> usize {
        let content = Content::State { state: state.to_vec(), scored, standing: Standing::Waiting };
        let place = self.nodes.len();
        self.nodes.push(TreeNode {
            parent: place,
            reached_by: "".into(),
            content,
            appeared: 0,
            discarded: None,
        });
        place
    }

    fn set_standing(&mut self, place: usize, new: Standing) {
        if let Content::State { standing, .. } = &mut self.nodes[place].content {
            *standing = new;
        }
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
        if self.tree.plan.frontier() != FrontierKind::Path {
            self.let_go(child);
        }
        self.waiting.entry(child).or_default().push(Pending { parent, place: self.tree.nodes.len() });
    }

    /// The frontier no longer holds the node as it did.
    fn let_go(&mut self, node: NodeId) {
        let Some(pending) = self.waiting.get_mut(&node).and_then(Vec::pop) else { return };
        self.tree.nodes[pending.place].discarded = Some(self.tree.taken.len());
        let is_beam = self.tree.plan.frontier() == FrontierKind::Beam;
        self.tree.set_standing(pending.place, if is_beam { Standing::LeftOut } else { Standing::Replaced });
    }

    /// Notes the node that ends the search, which is about to be drawn below `own`.
    fn reach(&mut self, own: usize, last: ScoredNode, step: &SearchStep) -> Standing {
        if self.tree.plan.strategy != Strategy::Bidirectional {
            self.tree.solution_ends.push(self.tree.nodes.len());
            return Standing::Taken(NodeOutcome::Goal);
        }
        let waiting = self.waiting.get(&last.node).and_then(|pending| pending.last());
        let twin = match waiting {
            Some(pending) => pending.place,
            None if step.tree.starts().contains(&last.node) => last.node as usize,
            None => self.tree.add_root(step.state(last), last),
        };
        self.tree.solution_ends.extend([own, twin, self.tree.nodes.len()]);
        Standing::Meeting
    }
}

impl Observer for Recorder<'_> {
    fn round(&mut self, bound: Cost) -> Result<(), SearchError> {
        self.tree = SearchTree::of_starts(self.model, self.tree.plan, Some(bound), self.most);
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
        if step.tree.starts().len() > self.most {
            return self.cut();
        }
        let mut children = branches(self.model, self.tree.plan, step, self.meter)?;
        children.retain(|branch| !matches!(&branch.fate, Fate::Refused(refusal) if !refusal.applies()));
        let own = match step.parent {
            Some(parent) => self.stop_waiting(parent, step.taken.node),
            None if step.is_backward => Some(self.tree.add_root(step.state(step.taken), step.taken)),
            None => Some(step.taken.node as usize),
        };
        // Its move was beyond those that are told of its parent.
        let Some(own) = own else { return self.cut() };
        let state = step.state(step.taken).to_vec();
        self.tree.nodes[own].content =
            Content::State { state, scored: step.taken, standing: Standing::Taken(step.outcome) };
        self.tree.taken.push(own);
        self.tree.expanded.push(self.meter.expanded());
        if step.outcome == NodeOutcome::Goal {
            self.tree.solution_ends.push(own);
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
                Fate::Reached(scored) => {
                    let standing = self.reach(own, scored, step);
                    Content::State { state: step.state(scored).to_vec(), scored, standing }
                }
                Fate::Seen(state) => Content::Seen(state),
                Fate::Refused(refusal) => Content::Refused { refusal, others },
            };
            let appeared = self.tree.taken.len();
            self.tree.nodes.push(TreeNode {
                parent: own,
                reached_by: name,
                content,
                appeared,
                discarded: None,
            });
        }
        for &node in step.dropped {
            self.let_go(node);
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
