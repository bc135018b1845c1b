//! Breaks a search's ties as an answer does, so that the search takes its order if any search can.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use super::order::is_name_of;
use crate::analysis::{Plan, Strategy};
use crate::kinds::{Model, folded};
use crate::search::{Cost, NodeId, Prune, SearchStep, Tied, Tree};

/// Of the states that a mark names as right.
const MOST_NAMED: usize = 20;

/// Which of several nodes of one state to take, where that may change what follows.
pub struct Fork {
    taken: usize,
    nodes: usize,
}

pub struct Follower<'a> {
    model: &'a dyn Model,
    plan: Plan,
    /// The answer's path, if it has one.
    path: Vec<&'a str>,
    /// The nodes so far, by the letters and digits of their states.
    by_spelling: HashMap<String, Vec<NodeId>>,
    spelled: usize,
    forks: Vec<Fork>,
    forks_met: usize,
    /// The forks before this one can change nothing any more.
    first_open: usize,
    highest_rank: Option<Cost>,
    /// The node last chosen, if that made a new fork.
    forked: Option<NodeId>,
    expanded: HashSet<Vec<u64>>,
    /// What else could have been taken, where the answer names none of it.
    pub others: Vec<NodeId>,
}

impl<'a> Follower<'a> {
    /// `forks` are empty, or what [`Self::next_try`] gave.
    pub fn new(model: &'a dyn Model, plan: Plan, path: Vec<&'a str>, forks: Vec<Fork>) -> Self {
        let (by_spelling, expanded, others) = Default::default();
        Self {
            model,
            plan,
            path,
            by_spelling,
            spelled: 0,
            forks,
            forks_met: 0,
            first_open: 0,
            highest_rank: None,
            forked: None,
            expanded,
            others,
        }
    }

    /// `wanted` is the answer's next entry. After its last, a goal is wanted.
    pub fn choose(&mut self, wanted: Option<&str>, tied: &dyn Tied, tree: &Tree) -> Option<NodeId> {
        let model = self.model;
        let state = |node: NodeId| tree.states.get(node);
        let mut named = match wanted.or(self.path.last().copied()) {
            Some(text) => self.named(text, tied, tree),
            None => vec![],
        };
        let is_goal = |node: &NodeId| model.is_goal(state(*node)).unwrap_or(false);
        if wanted.is_none() {
            named.retain(is_goal);
            if named.is_empty() {
                named.extend(tied.nodes().find(is_goal));
            }
        }
        self.others.clear();
        if named.is_empty() {
            // The search passes over a closed node unseen, and the answer may name one of a later rank.
            let closed = tied.nodes().take(MOST_NAMED).find(|&node| self.expanded.contains(state(node)));
            let open = tied.nodes().filter(|&node| !self.expanded.contains(state(node)));
            if closed.is_none() {
                self.others.extend(open.unique_by(|&node| state(node)).take(MOST_NAMED));
            }
            // A goal would end the search before the answer is told what else was tied with it.
            return closed.or(self.others.iter().copied().find(|node| !is_goal(node)));
        }
        if named.len() == 1 {
            return named.pop();
        }
        named.sort_by_cached_key(|&node| (!self.is_on_path(node, tree), node));
        // Under any other pruning, the nodes of one state have the same descendants.
        if !matches!(self.plan.conventions.prune, Some(Prune::Cycles | Prune::Reached)) {
            return Some(named[0]);
        }
        if self.forks_met == self.forks.len() {
            self.forks.push(Fork { taken: 0, nodes: named.len() });
            self.forked = Some(named[0]);
        }
        self.forks_met += 1;
        Some(named[self.forks[self.forks_met - 1].taken])
    }

    pub fn step(&mut self, step: &SearchStep) {
        if self.plan.conventions.prune == Some(Prune::Closed) {
            self.expanded.insert(step.state(step.taken).to_vec());
        }
        let is_new_fork = self.forked.take() == Some(step.taken.node);
        if self.plan.conventions.prune != Some(Prune::Cycles) {
            return;
        }
        // Once all the paths of a lower rank have been taken, it no longer matters in which order.
        let rank = step.taken.priority(self.plan.conventions.weight);
        if rank > self.highest_rank {
            self.highest_rank = rank;
            self.first_open = self.forks_met - usize::from(is_new_fork);
        }
    }

    /// The choices for another search, if any others could do better.
    pub fn next_try(mut self, has_order_failed: bool) -> Option<Vec<Fork>> {
        let has_dearer_children = self.plan.strategy == Strategy::Ucs
            && self.model.uniform_cost().is_some_and(|cost| cost > Cost::ZERO);
        if has_order_failed && has_dearer_children {
            return None;
        }
        self.forks.truncate(self.forks_met);
        let first_open = if has_order_failed || !self.path.is_empty() { self.first_open } else { 0 };
        while self.forks.len() > first_open {
            let Fork { taken, nodes } = self.forks.pop()?;
            if taken + 1 < nodes {
                self.forks.push(Fork { taken: taken + 1, nodes });
                return Some(self.forks);
            }
        }
        None
    }

    fn named(&mut self, text: &str, tied: &dyn Tied, tree: &Tree) -> Vec<NodeId> {
        for node in self.spelled as NodeId..tree.len() as NodeId {
            let spelling = spelling(&self.model.state_text(tree.states.get(node)));
            self.by_spelling.entry(spelling).or_default().push(node);
        }
        self.spelled = tree.len();
        let is_named = |node: &NodeId| is_name_of(self.model, tree.states.get(*node), text);
        match self.by_spelling.get(&spelling(text)).filter(|nodes| nodes.iter().any(is_named)) {
            Some(nodes) => nodes.iter().copied().filter(|&node| tied.has(node)).filter(is_named).collect(),
            None => tied.nodes().filter(is_named).collect(),
        }
    }

    /// Whether the answer's path, with or without its start, begins with the way to this node.
    fn is_on_path(&self, node: NodeId, tree: &Tree) -> bool {
        let mut way = tree.ancestry(node).map(|step| tree.states.get(step)).collect_vec();
        way.reverse();
        [&way[..], &way[1..]].iter().any(|way| {
            way.len() <= self.path.len()
                && way.iter().zip(&self.path).all(|(state, text)| is_name_of(self.model, state, text))
        })
    }
}

fn spelling(text: &str) -> String {
    text.split(|symbol: char| !symbol.is_alphanumeric()).filter(|word| !word.is_empty()).map(folded).join(" ")
}
