//! The strategies and conventions as docs/strategies.md words them, with no thought for speed.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use super::oracle::{Edge, Oracle, Path, extended};
use crate::analysis::{Plan, Strategy};
use crate::limits::Stop;
use crate::search::{Conventions, Cost, GoalTest, Prune, Ties};

/// Past these, a tree search is taken to be going round in circles.
const MOST_NODES: usize = 3_000;
const MOST_DEPTH: usize = 60;

/// How a search ends.
#[derive(Debug, PartialEq, Eq)]
pub enum Ending {
    Finished { answer: Result<Option<Path>, Stop>, order: Vec<usize>, generated: u64, expanded: u64 },
    FaultAt(usize),
}

enum Abort {
    FaultAt(usize),
    TooLong,
}

type Found = Result<Option<Path>, Abort>;

/// With the number of successors made. `None` if it takes too long.
pub fn search(oracle: &Oracle, plan: Plan) -> Option<(Ending, u64)> {
    let conventions = plan.conventions;
    let mut search = Search {
        oracle,
        plan,
        conventions,
        order: vec![],
        generated: 0,
        expanded: 0,
        successors: 0,
        left_out: None,
    };
    let found = match plan.strategy {
        Strategy::Backtrack => search.backtrack_from_each_start(),
        Strategy::Iddfs | Strategy::IdaStar => search.deepen(),
        Strategy::Auto | Strategy::Bidirectional => panic!("{} has no naive version", plan.name()),
        _ => search.with_frontier(),
    };
    let Search { order, generated, expanded, successors, left_out, .. } = search;
    let answer = match (found, left_out) {
        (Err(Abort::TooLong), _) => return None,
        (Err(Abort::FaultAt(node)), _) => return Some((Ending::FaultAt(node), 0)),
        (Ok(None), Some(stop)) => Err(stop),
        (Ok(path), _) => Ok(path),
    };
    Some((Ending::Finished { answer, order, generated, expanded }, successors))
}

struct Search<'a> {
    oracle: &'a Oracle,
    plan: Plan,
    conventions: Conventions,
    order: Vec<usize>,
    generated: u64,
    expanded: u64,
    successors: u64,
    left_out: Option<Stop>,
}

/// A node in a frontier.
struct Waiting {
    path: Path,
    g: Cost,
    h: Cost,
}

/// One round of a deepening search.
#[derive(Default)]
struct Round {
    bound: Cost,
    /// The least depth or g at which each state was entered.
    entered: HashMap<usize, Cost>,
    met: HashSet<usize>,
    expanded: HashSet<usize>,
    /// The values of f that were cut off.
    cut_off: Vec<Cost>,
    /// By a node, or by a child that was pruned as a cycle.
    is_limit_met: bool,
    /// Some node had a child on its own path.
    has_cycle: bool,
}

fn last(path: &Path) -> usize {
    path[path.len() - 1]
}

impl Search<'_> {
    fn is_goal(&self, node: usize) -> Result<bool, Abort> {
        self.oracle.nodes[node].goal_test.clone().map_err(|_| Abort::FaultAt(node))
    }

    fn h(&self, node: usize) -> Result<Cost, Abort> {
        if !self.plan.reads_estimate() {
            return Ok(Cost::ZERO);
        }
        self.oracle.nodes[node].estimate.clone().map_err(|_| Abort::FaultAt(node))
    }

    /// Puts a node in the order, and returns whether it may be expanded.
    fn take(&mut self, path: &Path) -> Result<bool, Abort> {
        self.order.push(last(path));
        let may_loop = matches!(self.conventions.prune, Some(Prune::Never | Prune::Cycles | Prune::Closed));
        if may_loop && (self.generated as usize > MOST_NODES || path.len() > MOST_DEPTH) {
            return Err(Abort::TooLong);
        }
        if self.conventions.depth_limit == Some(path.len() as u32 - 1) {
            self.left_out = Some(Stop::Depth);
            return Ok(false);
        }
        Ok(true)
    }

    fn expand(&mut self, node: usize) -> Result<Vec<Edge>, Abort> {
        self.expanded += 1;
        let mut edges = self.oracle.nodes[node].moves.clone().map_err(|_| Abort::FaultAt(node))?;
        if self.conventions.ties.goes_by_name() {
            edges.sort_by_key(|&(to, _)| self.alphabetical(to));
        }
        Ok(edges)
    }

    fn alphabetical(&self, node: usize) -> (u64, String, String) {
        let name = &self.oracle.nodes[node].text;
        (name.parse().unwrap_or(u64::MAX), name.to_lowercase(), name.clone())
    }

    fn prune(&self) -> Prune {
        self.conventions.prune.unwrap_or(match self.plan.strategy {
            Strategy::Ucs | Strategy::AStar => Prune::Costlier,
            Strategy::HillClimb => Prune::Never,
            _ => Prune::Seen,
        })
    }

    /// The frontier is in the order added.
    fn next_to_take(&self, frontier: &[Waiting]) -> usize {
        let twice_weight = (2.0 * self.conventions.weight.map_or(1.0, Cost::to_f64)) as i64;
        let rank = |node: &Waiting| match self.plan.strategy {
            Strategy::Greedy => node.h,
            _ => node.g.checked_mul(2).unwrap().saturating_add(node.h.checked_mul(twice_weight).unwrap()),
        };
        let best = (0..frontier.len()).min_set_by_key(|&at| rank(&frontier[at])).into_iter();
        let chosen = match (self.plan.strategy, self.conventions.ties) {
            (Strategy::Bfs | Strategy::HillClimb, _) => Some(0),
            (Strategy::Dfs, _) => Some(frontier.len() - 1),
            (_, Ties::LowH) => best.min_by_key(|&at| frontier[at].h),
            (_, Ties::LowG) => best.min_by_key(|&at| frontier[at].g),
            (_, Ties::First) => best.min(),
            (_, Ties::Last) => best.max(),
            (_, Ties::Alphabetical) => best.min_by_key(|&at| self.alphabetical(last(&frontier[at].path))),
            (_, Ties::Path) => best.min_by_key(|&at| {
                frontier[at].path.iter().map(|&node| self.alphabetical(node)).collect_vec()
            }),
            (_, Ties::Any) => unreachable!("only an answer breaks such ties"),
        };
        chosen.unwrap()
    }

    fn with_frontier(&mut self) -> Found {
        let is_early = self.conventions.goal_test == GoalTest::Early;
        let mut frontier = vec![];
        let mut added_at = HashMap::new();
        for start in self.oracle.starts.clone() {
            frontier.push(Waiting { path: vec![start], g: Cost::ZERO, h: self.h(start)? });
            added_at.insert(start, Cost::ZERO);
        }
        if self.plan.strategy == Strategy::Dfs && self.conventions.ties.goes_by_name() {
            frontier.reverse();
        }
        self.narrow(&mut frontier, &Waiting { path: vec![], g: Cost::ZERO, h: Cost::of(i64::MAX) });
        for start in self.oracle.starts.clone() {
            if is_early && self.is_goal(start)? {
                return Ok(Some(vec![start]));
            }
        }
        let mut closed = HashSet::new();
        while !frontier.is_empty() {
            let taken = frontier.remove(self.next_to_take(&frontier));
            let node = last(&taken.path);
            if self.prune() == Prune::Closed && closed.contains(&node) {
                continue;
            }
            if !is_early && self.is_goal(node)? {
                return Ok(Some(taken.path));
            }
            if !self.take(&taken.path)? {
                continue;
            }
            closed.insert(node);
            let mut children = vec![];
            let mut solution = None;
            for (to, cost) in self.expand(node)? {
                self.successors += 1;
                let g = taken.g.saturating_add(cost);
                let is_pruned = match self.prune() {
                    Prune::Never => false,
                    Prune::Cycles => taken.path.contains(&to),
                    Prune::Seen => added_at.contains_key(&to),
                    Prune::Closed => closed.contains(&to),
                    Prune::Costlier | Prune::Reached => added_at.get(&to).is_some_and(|&known| known <= g),
                };
                if is_pruned {
                    continue;
                }
                if is_early && self.is_goal(to)? {
                    solution = Some(extended(&taken.path, to));
                    break;
                }
                if self.prune() == Prune::Costlier {
                    frontier.retain(|costlier| last(&costlier.path) != to);
                    if closed.contains(&to) {
                        cov_mark::hit!(expanded_state_is_added_again);
                    }
                }
                added_at.insert(to, g);
                self.generated += 1;
                children.push((to, g));
            }
            let older = frontier.len();
            for (to, g) in children {
                frontier.push(Waiting { path: extended(&taken.path, to), g, h: self.h(to)? });
            }
            if solution.is_some() {
                return Ok(solution);
            }
            if self.plan.strategy == Strategy::Dfs && self.conventions.ties.goes_by_name() {
                frontier[older..].reverse();
            }
            self.narrow(&mut frontier, &taken);
        }
        Ok(None)
    }

    /// What beam search and hill climbing leave out, once a layer is done.
    fn narrow(&mut self, frontier: &mut Vec<Waiting>, taken: &Waiting) {
        let is_climbing = self.plan.strategy == Strategy::HillClimb;
        let Some(width) = self.plan.beam.or(is_climbing.then_some(1)) else { return };
        if frontier.iter().any(|node| node.path.len() == taken.path.len()) {
            return;
        }
        while frontier.len() > width || is_climbing && frontier.iter().any(|node| node.h >= taken.h) {
            frontier.remove(frontier.iter().position_max_by_key(|node| node.h).unwrap());
            self.left_out = Some(Stop::GaveUp);
        }
    }

    /// The children that a recursive search makes, less those that close a cycle if it prunes them.
    fn children(&mut self, path: &Path) -> Result<Vec<Edge>, Abort> {
        let mut edges = self.expand(last(path))?;
        self.successors += edges.len() as u64;
        edges.retain(|(to, _)| self.conventions.prune != Some(Prune::Cycles) || !path.contains(to));
        Ok(edges)
    }

    fn backtrack_from_each_start(&mut self) -> Found {
        let mut marked = HashSet::new();
        for start in self.oracle.starts.clone() {
            if self.conventions.prune.is_none() && marked.contains(&start) {
                continue;
            }
            if let Some(solution) = self.backtrack(vec![start], &mut marked)? {
                return Ok(Some(solution));
            }
        }
        Ok(None)
    }

    fn backtrack(&mut self, path: Path, marked: &mut HashSet<usize>) -> Found {
        marked.insert(last(&path));
        if self.is_goal(last(&path))? {
            return Ok(Some(path));
        }
        if !self.take(&path)? {
            return Ok(None);
        }
        for (to, _) in self.children(&path)? {
            if self.conventions.prune.is_none() && marked.contains(&to) {
                continue;
            }
            self.generated += 1;
            if let Some(solution) = self.backtrack(extended(&path, to), marked)? {
                return Ok(Some(solution));
            }
        }
        Ok(None)
    }

    fn deepen(&mut self) -> Found {
        let mut bound =
            self.oracle.starts.clone().map(|start| self.h(start)).process_results(|all| all.min())?.unwrap();
        loop {
            let mut round = Round { bound, ..Round::default() };
            for start in self.oracle.starts.clone() {
                if let Some(solution) = self.within_bound(vec![start], Cost::ZERO, &mut round)? {
                    return Ok(Some(solution));
                }
            }
            let is_endless = self.conventions.prune == Some(Prune::Never) && round.has_cycle;
            let goes_on = self.conventions.until_no_cutoff && round.is_limit_met && !is_endless;
            if round.met == round.expanded && !goes_on {
                return Ok(None);
            }
            bound = match self.plan.strategy {
                Strategy::Iddfs => bound.saturating_add(Cost::ONE),
                _ => round.cut_off.into_iter().min().unwrap(),
            };
        }
    }

    /// For `iddfs`, `g` is the depth.
    fn within_bound(&mut self, path: Path, g: Cost, round: &mut Round) -> Found {
        let is_by_depth = self.plan.strategy == Strategy::Iddfs;
        let node = last(&path);
        round.met.insert(node);
        if self.conventions.prune.is_none() && round.entered.get(&node).is_some_and(|&known| known <= g) {
            return Ok(None);
        }
        let f = g.saturating_add(self.h(node)?);
        if f > round.bound {
            round.cut_off.push(f);
            return Ok(None);
        }
        round.entered.insert(node, g);
        if path.len() > 1 {
            self.generated += 1;
        }
        if self.is_goal(node)? {
            return Ok(Some(path));
        }
        if !self.take(&path)? || is_by_depth && g == round.bound {
            round.is_limit_met = true;
            return Ok(None);
        }
        round.expanded.insert(node);
        let children = self.children(&path)?;
        if self.oracle.nodes[node].moves.iter().flatten().any(|(to, _)| path.contains(to)) {
            round.has_cycle = true;
            round.is_limit_met |=
                self.conventions.prune == Some(Prune::Cycles) && g.saturating_add(Cost::ONE) == round.bound;
        }
        for (to, cost) in children {
            let step = if is_by_depth { Cost::ONE } else { cost };
            if let Some(solution) = self.within_bound(extended(&path, to), g.saturating_add(step), round)? {
                return Ok(Some(solution));
            }
        }
        Ok(None)
    }
}
