//! The named strategies as "Exact rules" in docs/strategies.md words them, with no thought for speed.

use std::collections::{HashMap, HashSet};

use super::oracle::{Edge, Oracle, Path, extended};
use crate::analysis::Strategy;
use crate::search::Cost;

/// How a search ends.
#[derive(Debug, PartialEq, Eq)]
pub enum Ending {
    Finished { path: Option<Path>, generated: u64, expanded: u64 },
    FaultAt(usize),
}

/// A solution if there is one, or else the node that faulted.
type Found = Result<Option<Path>, usize>;

pub fn search(oracle: &Oracle, strategy: Strategy) -> Ending {
    let mut search = Search { oracle, strategy, generated: 0, expanded: 0 };
    let found = match strategy {
        Strategy::Bfs | Strategy::Dfs => search.queue_or_stack(),
        Strategy::Ucs | Strategy::AStar | Strategy::Greedy => search.best_first(),
        Strategy::Backtrack => search.backtrack(vec![0], &mut HashSet::new()),
        Strategy::Iddfs | Strategy::IdaStar => search.deepen(),
        Strategy::Auto => panic!("`auto` has no exact rules"),
    };
    match found {
        Ok(path) => Ending::Finished { path, generated: search.generated, expanded: search.expanded },
        Err(node) => Ending::FaultAt(node),
    }
}

struct Search<'a> {
    oracle: &'a Oracle,
    strategy: Strategy,
    generated: u64,
    expanded: u64,
}

/// A node in the frontier of a best-first search.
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
}

fn last(path: &Path) -> usize {
    path[path.len() - 1]
}

impl<'a> Search<'a> {
    fn is_goal(&self, node: usize) -> Result<bool, usize> {
        self.oracle.nodes[node].goal_test.clone().map_err(|_| node)
    }

    fn h(&self, node: usize) -> Result<Cost, usize> {
        match self.strategy {
            Strategy::Ucs | Strategy::Iddfs => Ok(Cost::ZERO),
            _ => self.oracle.nodes[node].estimate.clone().map_err(|_| node),
        }
    }

    fn expand(&mut self, node: usize) -> Result<&'a [Edge], usize> {
        self.expanded += 1;
        self.oracle.nodes[node].moves.as_deref().map_err(|_| node)
    }

    fn queue_or_stack(&mut self) -> Found {
        let mut frontier = vec![vec![0]];
        let mut marked = HashSet::from([0]);
        while !frontier.is_empty() {
            let place = if self.strategy == Strategy::Bfs { 0 } else { frontier.len() - 1 };
            let path = frontier.remove(place);
            if self.is_goal(last(&path))? {
                return Ok(Some(path));
            }
            for &(to, _) in self.expand(last(&path))? {
                if marked.insert(to) {
                    self.generated += 1;
                    frontier.push(extended(&path, to));
                }
            }
        }
        Ok(None)
    }

    fn best_first(&mut self) -> Found {
        let is_greedy = self.strategy == Strategy::Greedy;
        let rank = |node: &Waiting| if is_greedy { node.h } else { node.g.saturating_add(node.h) };
        // In the order added.
        let mut frontier = vec![Waiting { path: vec![0], g: Cost::ZERO, h: self.h(0)? }];
        let mut added_at = HashMap::from([(0, Cost::ZERO)]);
        while let Some(place) =
            (0..frontier.len()).min_by_key(|&at| (rank(&frontier[at]), frontier[at].h, at))
        {
            let taken = frontier.remove(place);
            if self.is_goal(last(&taken.path))? {
                return Ok(Some(taken.path));
            }
            for &(to, cost) in self.expand(last(&taken.path))? {
                let g = taken.g.saturating_add(cost);
                if let Some(&known) = added_at.get(&to) {
                    if is_greedy || known <= g {
                        continue;
                    }
                    match frontier.iter().position(|node| last(&node.path) == to) {
                        Some(costlier) => drop(frontier.remove(costlier)),
                        None => cov_mark::hit!(expanded_state_is_added_again),
                    }
                }
                added_at.insert(to, g);
                self.generated += 1;
                frontier.push(Waiting { path: extended(&taken.path, to), g, h: self.h(to)? });
            }
        }
        Ok(None)
    }

    fn backtrack(&mut self, path: Path, marked: &mut HashSet<usize>) -> Found {
        marked.insert(last(&path));
        if self.is_goal(last(&path))? {
            return Ok(Some(path));
        }
        for &(to, _) in self.expand(last(&path))? {
            if marked.contains(&to) {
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
        let mut bound = self.h(0)?;
        loop {
            let mut round = Round { bound, ..Round::default() };
            if let Some(solution) = self.within_bound(vec![0], Cost::ZERO, &mut round)? {
                return Ok(Some(solution));
            }
            if round.met == round.expanded {
                return Ok(None);
            }
            bound = match self.strategy {
                Strategy::Iddfs => bound.saturating_add(Cost::ONE),
                _ => round.cut_off.into_iter().min().unwrap(),
            };
        }
    }

    /// For `iddfs`, `g` is the depth.
    fn within_bound(&mut self, path: Path, g: Cost, round: &mut Round) -> Found {
        let is_by_depth = self.strategy == Strategy::Iddfs;
        let node = last(&path);
        round.met.insert(node);
        if round.entered.get(&node).is_some_and(|&known| known <= g) {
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
        if is_by_depth && g == round.bound {
            return Ok(None);
        }
        round.expanded.insert(node);
        for &(to, cost) in self.expand(node)? {
            let step = if is_by_depth { Cost::ONE } else { cost };
            if let Some(solution) = self.within_bound(extended(&path, to), g.saturating_add(step), round)? {
                return Ok(Some(solution));
            }
        }
        Ok(None)
    }
}
