//! A frontier that keeps its tied nodes together, so that something other than their age can choose among them.

use std::collections::BTreeMap;

use indexmap::IndexSet;
use itertools::Itertools;

use super::conventions::Ties;
use super::frontier::Frontier;
use super::priority_queue::Priority;
use crate::search::context::Search;
use crate::search::observer::{OpenNodes, Tied};
use crate::search::{Cost, NodeId, ScoredNode, SearchError, StateSpace, Tree};

/// What a node's place in the sets takes, in bytes.
const NODE_SIZE: usize = 160;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Discipline {
    /// The children of the earliest parent are tied.
    Queue,
    /// Those of the latest are.
    Stack,
    Best(Priority),
    /// The latest parent's children of lowest estimate. Unless it backs up, the rest are let go.
    Climb {
        backs_up: bool,
    },
}

pub struct Ranked {
    discipline: Discipline,
    ties: Ties,
    /// By brood and priority, the next to be taken first.
    classes: BTreeMap<(i64, Cost), IndexSet<NodeId>>,
    /// By node, with its class.
    scored: Vec<(ScoredNode, (i64, Cost))>,
    /// How many nodes have been expanded.
    broods: i64,
    last_estimate: Option<Cost>,
    length: usize,
    has_left_out: bool,
}

impl Ranked {
    /// The pruning must add each child as a node of its own, and keep the tree's costs.
    pub fn new(discipline: Discipline, ties: Ties) -> Self {
        let (classes, scored) = Default::default();
        Self {
            discipline,
            ties,
            classes,
            scored,
            broods: 0,
            last_estimate: None,
            length: 0,
            has_left_out: false,
        }
    }

    /// The first so many, as they are taken where nobody chooses.
    fn in_turn(&self, class: &IndexSet<NodeId>, most: usize, tree: &Tree) -> Vec<NodeId> {
        let nodes = class.iter().copied();
        match self.ties {
            Ties::Any => nodes.take(most).collect(),
            Ties::Path => {
                let paths = nodes.map(|node| {
                    let mut path = tree.ancestry(node).map(|step| tree.states.get(step)).collect_vec();
                    path.reverse();
                    (path, node)
                });
                paths.k_smallest(most).map(|(_, node)| node).collect()
            }
            _ => nodes.k_smallest(most).collect(),
        }
    }

    fn let_go(&mut self, nodes: Vec<NodeId>, search: &mut Search<impl StateSpace>) {
        for node in nodes {
            self.withdraw(node);
            self.has_left_out = true;
            search.report_dropped(node);
        }
    }
}

impl Frontier for Ranked {
    fn add(&mut self, node: NodeId, search: &mut Search<impl StateSpace>) -> Result<ScoredNode, SearchError> {
        let (scored, class) = match self.discipline {
            Discipline::Queue => (node.into(), (self.broods, Cost::ZERO)),
            Discipline::Stack => (node.into(), (-self.broods, Cost::ZERO)),
            Discipline::Best(priority) => {
                let (scored, rank) = priority.score(node, search)?;
                (scored, (0, rank))
            }
            Discipline::Climb { .. } => {
                let (scored, rank) = Priority::Estimate.score(node, search)?;
                (scored, (-self.broods, rank))
            }
        };
        search.meter.charge(NODE_SIZE)?;
        self.scored.push((scored, class));
        let tied = self.classes.entry(class).or_default();
        tied.insert(node);
        self.length += 1;
        search.meter.work(if self.ties == Ties::Any { 1 } else { tied.len() })?;
        Ok(scored)
    }

    fn take(&mut self, search: &mut Search<impl StateSpace>) -> Option<ScoredNode> {
        let tied = self.classes.values().next()?;
        let node = search.choose(tied).unwrap_or_else(|| self.in_turn(tied, 1, &search.tree)[0]);
        self.withdraw(node);
        let (scored, _) = self.scored[node as usize];
        self.last_estimate = scored.h;
        if self.discipline == (Discipline::Climb { backs_up: false }) {
            self.let_go(self.classes.values().flatten().copied().collect(), search);
        }
        Some(scored)
    }

    fn withdraw(&mut self, node: NodeId) {
        let (_, class) = self.scored[node as usize];
        let Some(tied) = self.classes.get_mut(&class) else { return };
        self.length -= usize::from(tied.swap_remove(&node));
        if tied.is_empty() {
            self.classes.remove(&class);
        }
    }

    fn settle(&mut self, search: &mut Search<impl StateSpace>) {
        self.broods += 1;
        if let (Discipline::Climb { backs_up: false }, Some(here)) = (self.discipline, self.last_estimate) {
            let no_lower = self.classes.iter().filter(|((_, estimate), _)| *estimate >= here);
            self.let_go(no_lower.flat_map(|(_, tied)| tied).copied().collect(), search);
        }
    }

    fn has_left_out(&self) -> bool {
        self.has_left_out
    }
}

impl OpenNodes for Ranked {
    fn len(&self) -> usize {
        self.length
    }

    fn first(&self, most: usize, tree: &Tree) -> Vec<ScoredNode> {
        let nodes = self.classes.values().flat_map(|class| self.in_turn(class, most, tree));
        nodes.take(most).map(|node| self.scored[node as usize].0).collect()
    }
}

impl Tied for IndexSet<NodeId> {
    fn has(&self, node: NodeId) -> bool {
        self.contains(&node)
    }

    fn nodes(&self) -> Box<dyn Iterator<Item = NodeId> + '_> {
        Box::new(self.iter().copied())
    }
}
