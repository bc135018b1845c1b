//! Every solution by rising steps or cost, after Yen and Lawler. The solutions not yet listed are
//! split by where they first leave a listed one, and each such branch is searched only once its
//! lower bound comes up.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use crate::limits::Stop;
use crate::search::buckets::Buckets;
use crate::search::graph::Edge;
use crate::search::{Cost, EdgeLength, Graph, Meter, NodeId, SearchError, StateSpace};

/// Paths share their beginnings, as a tree of links.
type LinkId = usize;

#[derive(Clone, Copy, Default)]
struct Link {
    node: NodeId,
    depth: u32,
    previous: LinkId,
    rank: Cost,
}

/// The solutions that begin with the path to `root`. Fields are in order of priority.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Branch {
    at_least: Cost,
    status: Status,
    root: Reverse<LinkId>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    /// Its best solution ends at this link.
    Solved(LinkId),
    /// It may take this many nodes before the other branches get a turn.
    Unsolved(usize),
}

#[derive(Clone, Copy, Default)]
struct Scratch {
    on_path: bool,
    /// The search that `rank` and `parent` belong to.
    search: u64,
    rank: Cost,
    parent: NodeId,
}

const FIRST_EFFORT: usize = 1 << 10;

pub struct ByRank {
    length: EdgeLength,
    links: Vec<Link>,
    branches: BinaryHeap<Reverse<Branch>>,
    /// The last solution's root and end. It is split only when another is asked for.
    listed: Option<(LinkId, LinkId)>,
    /// Lower bounds on the rank still to come, for the nodes known when it was drawn up.
    guide: Vec<Option<Cost>>,
    /// The links whose nodes are marked `on_path`.
    path: Vec<LinkId>,
    scratch: Vec<Scratch>,
    searches: u64,
    frontier: Buckets,
}

impl ByRank {
    pub fn new(starts: Range<NodeId>, length: EdgeLength) -> Self {
        let effort = if starts.len() == 1 { usize::MAX } else { FIRST_EFFORT };
        let from = |root| {
            Reverse(Branch { at_least: Cost::ZERO, status: Status::Unsolved(effort), root: Reverse(root) })
        };
        Self {
            length,
            // Among equals the newest link comes first.
            links: starts.clone().rev().map(|node| Link { node, ..Link::default() }).collect(),
            branches: (0..starts.len()).map(from).collect(),
            listed: None,
            guide: vec![],
            path: vec![],
            scratch: vec![Scratch::default(); starts.len()],
            searches: 0,
            frontier: Buckets::default(),
        }
    }

    pub fn next(&mut self, graph: &mut Graph<impl StateSpace>) -> Result<Option<Vec<NodeId>>, SearchError> {
        // One search needs no guide, but several would each cover the same ground.
        if self.guide.is_empty() && (self.listed.is_some() || self.branches.len() > 1) {
            self.survey(graph)?;
        }
        if let Some((root, end)) = self.listed.take() {
            self.split(graph, root, end)?;
        }
        while let Some(Reverse(branch)) = self.branches.pop() {
            match branch.status {
                Status::Unsolved(effort) => {
                    if let Some(searched) = self.search(graph, branch, effort)? {
                        self.branches.push(Reverse(searched));
                    }
                }
                Status::Solved(end) => {
                    self.listed = Some((branch.root.0, end));
                    self.follow(end, graph.meter())?;
                    let nodes = self.path.iter().map(|&link| self.links[link].node);
                    return super::metered_path(nodes, graph.meter()).map(Some);
                }
            }
        }
        Ok(None)
    }

    fn rank_after(&self, rank: Cost, edge: &Edge) -> Result<Cost, SearchError> {
        rank.checked_add(self.length.of(edge)).ok_or_else(SearchError::cost_overflow)
    }

    /// A lower bound, or `None` if no goal can be reached from the node.
    fn still_to_come(&self, node: NodeId) -> Option<Cost> {
        self.guide.get(node as usize).copied().unwrap_or(Some(Cost::ZERO))
    }

    /// Looks somewhat further than the first solution needed, and measures the distances back.
    fn survey(&mut self, graph: &mut Graph<impl StateSpace>) -> Result<(), SearchError> {
        let meter = graph.meter();
        let allowed = usize::try_from(meter.limits.max_states / 2).unwrap_or(usize::MAX);
        graph.explore((4 * graph.len() + 50_000).min(allowed))?;
        self.guide = graph.distances_to_goal(self.length)?;
        meter.lengthen(&mut self.scratch, graph.len(), Scratch::default())
    }

    /// Marks the path to `end`, changing only where it differs from the one marked before.
    fn follow(&mut self, end: LinkId, meter: &Meter) -> Result<(), SearchError> {
        let shared = self.shared_length(end);
        for link in self.path.drain(shared..) {
            self.scratch[self.links[link].node as usize].on_path = false;
        }
        meter.lengthen(&mut self.path, self.links[end].depth as usize + 1, 0)?;
        let mut link = end;
        for place in self.path[shared..].iter_mut().rev() {
            *place = link;
            self.scratch[self.links[link].node as usize].on_path = true;
            link = self.links[link].previous;
        }
        Ok(())
    }

    /// How many links the marked path shares with the path to `end`.
    fn shared_length(&self, end: LinkId) -> usize {
        let mut link = end;
        for depth in (0..=self.links[end].depth as usize).rev() {
            if self.path.get(depth) == Some(&link) {
                return depth + 1;
            }
            link = self.links[link].previous;
        }
        0
    }

    fn extend(
        &mut self,
        previous: LinkId,
        node: NodeId,
        rank: Cost,
        graph: &Graph<impl StateSpace>,
    ) -> Result<LinkId, SearchError> {
        let link = Link { node, depth: self.links[previous].depth + 1, previous, rank };
        graph.meter().push(&mut self.links, link)?;
        Ok(self.links.len() - 1)
    }

    /// Makes a branch for each way of leaving the solution between `root` and `end`.
    fn split(
        &mut self,
        graph: &Graph<impl StateSpace>,
        root: LinkId,
        end: LinkId,
    ) -> Result<(), SearchError> {
        let listed = self.links[end].rank;
        // The links that one search made lie side by side.
        let made = (self.links[end].depth - self.links[root].depth) as usize;
        let mut at = root;
        for taken in end + 1 - made..=end {
            self.follow(at, graph.meter())?;
            for edge in graph.edges(self.links[at].node) {
                if edge.to == self.links[taken].node || self.scratch[edge.to as usize].on_path {
                    continue;
                }
                let Some(rest) = self.still_to_come(edge.to) else { continue };
                let rank = self.rank_after(self.links[at].rank, edge)?;
                let branch = Branch {
                    at_least: rank.saturating_add(rest).max(listed),
                    status: Status::Unsolved(FIRST_EFFORT),
                    root: Reverse(self.extend(at, edge.to, rank, graph)?),
                };
                // The heap may have room for twice what it holds.
                graph.meter().charge(2 * size_of::<Branch>())?;
                self.branches.try_reserve(2).map_err(|_| Stop::Memory)?;
                self.branches.push(Reverse(branch));
            }
            at = taken;
        }
        graph.meter().frontier(self.branches.len());
        Ok(())
    }

    /// A* from the branch's root, avoiding the path to it. Returns the branch solved, or with a
    /// better bound, or nothing if it holds no solution.
    fn search(
        &mut self,
        graph: &mut Graph<impl StateSpace>,
        branch: Branch,
        effort: usize,
    ) -> Result<Option<Branch>, SearchError> {
        let meter = graph.meter();
        let root = self.links[branch.root.0];
        self.follow(branch.root.0, meter)?;
        self.searches += 1;
        self.frontier.clear(meter);
        self.scratch[root.node as usize].rank = root.rank;
        let Some(h) = self.still_to_come(root.node) else { return Ok(None) };
        self.frontier.push(root.rank.saturating_add(h), h, root.node, meter)?;
        let mut taken = 0;
        while let Some((f, node, _)) = self.frontier.pop(meter) {
            let rank = self.scratch[node as usize].rank;
            if rank.saturating_add(self.still_to_come(node).unwrap_or_default()) != f {
                continue;
            }
            meter.work(1)?;
            graph.open(node)?;
            if graph.is_goal(node) {
                let end = self.link_up(branch.root.0, node, graph)?;
                return Ok(Some(Branch { at_least: rank, status: Status::Solved(end), ..branch }));
            }
            taken += 1;
            if taken > effort {
                return Ok(Some(Branch {
                    at_least: branch.at_least.max(f),
                    status: Status::Unsolved(effort.saturating_mul(4)),
                    ..branch
                }));
            }
            meter.lengthen(&mut self.scratch, graph.len(), Scratch::default())?;
            for edge in graph.edges(node) {
                let rank = self.rank_after(rank, edge)?;
                let known = self.scratch[edge.to as usize];
                let is_no_better = known.search == self.searches && known.rank <= rank;
                if known.on_path || is_no_better {
                    continue;
                }
                let Some(h) = self.still_to_come(edge.to) else { continue };
                self.scratch[edge.to as usize] =
                    Scratch { on_path: false, search: self.searches, rank, parent: node };
                self.frontier.push(rank.saturating_add(h), h, edge.to, meter)?;
            }
        }
        Ok(None)
    }

    /// Turns the search's way from `root` to `goal` into links.
    fn link_up(
        &mut self,
        root: LinkId,
        goal: NodeId,
        graph: &Graph<impl StateSpace>,
    ) -> Result<LinkId, SearchError> {
        let mut nodes = vec![];
        let mut node = goal;
        while node != self.links[root].node {
            graph.meter().push(&mut nodes, node)?;
            node = self.scratch[node as usize].parent;
        }
        let mut end = root;
        for &node in nodes.iter().rev() {
            end = self.extend(end, node, self.scratch[node as usize].rank, graph)?;
        }
        graph.meter().free(nodes);
        Ok(end)
    }
}
