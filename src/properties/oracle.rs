//! A puzzle's whole graph by its plain rules, and the simplest possible answers about it.

use std::collections::HashMap;
use std::ops::Range;

use itertools::Itertools;

use super::runner::small_limits;
use crate::analysis::Solution;
use crate::diagnostic::Code;
use crate::kinds::{Attempt, Model};
use crate::search::{Cost, Objective, SearchError, StateSpace, States};

const MOST_STATES: usize = 1_000;
/// The most paths that are tried in listing the solutions.
const MOST_PATHS: usize = 20_000;

/// Nodes by their numbers. The starts come first.
pub type Path = Vec<usize>;

pub type Edge = (usize, Cost);

pub struct Oracle {
    pub nodes: Vec<Node>,
    pub starts: Range<usize>,
    numbers: HashMap<Vec<u64>, usize>,
}

pub struct Node {
    pub state: Vec<u64>,
    pub text: String,
    /// In move order, with repeats merged. If one move faults, none is made.
    pub moves: Result<Vec<Edge>, FaultReport>,
    pub goal_test: Result<bool, FaultReport>,
    /// The plain rules have none, so it is the space's.
    pub estimate: Result<Cost, FaultReport>,
}

/// What tells one fault from another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FaultReport {
    code: Code,
    message: String,
    attempted: Option<String>,
}

impl From<SearchError> for FaultReport {
    fn from(error: SearchError) -> Self {
        let SearchError::Fault(fault) = error else { panic!("no limit was set, yet {error:?}") };
        Self { code: fault.diagnostic.code, message: fault.diagnostic.message, attempted: fault.attempted }
    }
}

impl Node {
    pub fn edges(&self) -> &[Edge] {
        self.moves.as_deref().unwrap_or_default()
    }

    pub fn is_goal(&self) -> bool {
        self.goal_test == Ok(true)
    }

    /// Whether a search that takes it meets a fault, whatever the strategy.
    fn stops_a_search(&self) -> bool {
        !self.is_goal() && (self.goal_test.is_err() || self.moves.is_err())
    }
}

impl Oracle {
    /// `None` if there are too many states.
    pub fn new(model: &dyn Model) -> Option<Self> {
        let meter = model.meter(&small_limits());
        let mut space = model.space(&meter).unwrap();
        let mut states = model.starts().iter().map(<[u64]>::to_vec).collect_vec();
        let mut oracle = Self {
            nodes: vec![],
            starts: 0..states.len(),
            numbers: states.iter().cloned().zip(0..).collect(),
        };
        assert_eq!(oracle.numbers.len(), states.len(), "a start is there twice");
        while oracle.nodes.len() < states.len() {
            if states.len() > MOST_STATES {
                return None;
            }
            let state = states[oracle.nodes.len()].clone();
            let moves = match model.attempts(&state, usize::MAX, &meter) {
                Ok(attempts) => Ok(oracle.edges_of(attempts, model.objective(), &mut states)),
                Err(fault) => Err(fault.into()),
            };
            let goal_test = model.is_goal(&state).map_err(FaultReport::from);
            let estimate = space.estimate(&state).map_err(FaultReport::from);
            oracle.nodes.push(Node { text: model.state_text(&state), state, moves, goal_test, estimate });
        }
        Some(oracle)
    }

    /// Numbers each new state, and adds it to `states`.
    fn edges_of(
        &mut self,
        attempts: Vec<Attempt>,
        objective: Objective,
        states: &mut Vec<Vec<u64>>,
    ) -> Vec<Edge> {
        let mut edges: Vec<Edge> = vec![];
        for attempt in attempts {
            let Ok(next) = attempt.result else { continue };
            if !self.numbers.contains_key(&next.state) {
                self.numbers.insert(next.state.clone(), states.len());
                states.push(next.state.clone());
            }
            let to = self.numbers[&next.state];
            match edges.iter_mut().find(|(other, _)| *other == to) {
                Some((_, best)) if objective.prefers(next.cost, *best) => *best = next.cost,
                Some(_) => {}
                None => edges.push((to, next.cost)),
            }
        }
        edges
    }

    pub fn number(&self, state: &[u64]) -> usize {
        *self.numbers.get(state).expect("a state that the plain rules reach")
    }

    /// It panics unless each step is a legal move.
    pub fn cost(&self, path: &Path) -> Cost {
        let mut total = Cost::ZERO;
        for (&from, &to) in path.iter().tuple_windows() {
            let edge = self.nodes[from].edges().iter().find(|(other, _)| *other == to);
            total = total.saturating_add(edge.expect("a legal move").1);
        }
        total
    }

    /// It panics unless the states lead on from the start by legal moves.
    pub fn replay(&self, states: &States) -> Path {
        let path: Path = states.iter().map(|state| self.number(state)).collect();
        assert!(self.starts.contains(&path[0]));
        self.cost(&path);
        path
    }

    /// The path of a solution, which must be one, and cost what it says.
    pub fn check_solution(&self, solution: &Solution) -> Path {
        let path = self.replay(&solution.path);
        assert!(path.iter().all_unique());
        let goals = path.iter().positions(|&node| self.nodes[node].is_goal()).collect_vec();
        assert_eq!(goals, [solution.steps()]);
        assert_eq!(self.cost(&path), solution.cost);
        path
    }

    /// The node that a fault's trail leads to, in which that very fault must happen.
    pub fn check_fault(&self, error: SearchError) -> usize {
        let SearchError::Fault(fault) = &error else { panic!("no limit was set, yet {error:?}") };
        let Some(trail) = &fault.trail else { panic!("no trail leads to {fault:?}") };
        let last = *self.replay(trail).last().unwrap();
        let node = &self.nodes[last];
        let faults = [node.moves.as_ref().err(), node.goal_test.as_ref().err(), node.estimate.as_ref().err()];
        let reported = FaultReport::from(error);
        assert!(faults.contains(&Some(&reported)), "{reported:?} is not among {faults:?}");
        last
    }

    /// The nodes that can be reached without going on from a goal.
    fn searchable(&self) -> Vec<usize> {
        let mut found = vec![];
        let mut is_found = vec![false; self.nodes.len()];
        let mut waiting = self.starts.clone().collect_vec();
        while let Some(node) = waiting.pop() {
            if is_found[node] {
                continue;
            }
            is_found[node] = true;
            found.push(node);
            if !self.nodes[node].is_goal() {
                waiting.extend(self.nodes[node].edges().iter().map(|&(to, _)| to));
            }
        }
        found
    }

    /// Whether a search of everything meets a fault.
    pub fn full_search_faults(&self) -> bool {
        self.searchable().into_iter().any(|node| self.nodes[node].stops_a_search())
    }

    /// From each node to a goal.
    pub fn least_costs(&self) -> Vec<Option<Cost>> {
        self.distances(|cost| cost)
    }

    pub fn fewest_steps(&self) -> Option<usize> {
        Some(self.distances(|_| Cost::ONE)[self.starts.clone()].iter().flatten().min()?.whole as usize)
    }

    pub fn least_cost(&self) -> Option<Cost> {
        self.least_costs()[self.starts.clone()].iter().flatten().min().copied()
    }

    /// By relaxing until nothing changes.
    fn distances(&self, length: fn(Cost) -> Cost) -> Vec<Option<Cost>> {
        let mut distances = self.nodes.iter().map(|node| node.is_goal().then_some(Cost::ZERO)).collect_vec();
        let mut has_changed = true;
        while has_changed {
            has_changed = false;
            for (from, node) in self.nodes.iter().enumerate().rev() {
                for &(to, cost) in node.edges() {
                    let Some(rest) = distances[to] else { continue };
                    let distance = rest.saturating_add(length(cost));
                    if distances[from].is_none_or(|known| distance < known) {
                        distances[from] = Some(distance);
                        has_changed = true;
                    }
                }
            }
        }
        distances
    }

    /// Whether the estimate exceeds the true cost in no state that a search could meet.
    pub fn is_admissible(&self) -> bool {
        let least_costs = self.least_costs();
        for node in self.searchable() {
            if let Ok(estimate) = self.nodes[node].estimate
                && let Some(least) = least_costs[node]
                && estimate > least
            {
                return false;
            }
        }
        true
    }

    /// Whether the estimate is 0 at each goal and falls by no more than the cost of any move.
    pub fn is_consistent(&self) -> bool {
        let estimate = |node: &Node| node.estimate.clone().unwrap_or_default();
        self.nodes.iter().all(|node| {
            let falls_gently =
                |&(to, cost): &Edge| estimate(node) <= cost.saturating_add(estimate(&self.nodes[to]));
            node.edges().iter().all(falls_gently) && (!node.is_goal() || estimate(node) == Cost::ZERO)
        })
    }

    /// In move order, unless there are too many paths to try.
    pub fn solutions(&self) -> Option<Vec<Path>> {
        let mut solutions = vec![];
        let mut stack = self.starts.clone().rev().map(|start| vec![start]).collect_vec();
        for _ in 0..=MOST_PATHS {
            let Some(path) = stack.pop() else { return Some(solutions) };
            let last = &self.nodes[path[path.len() - 1]];
            if last.is_goal() {
                solutions.push(path);
                continue;
            }
            for &(to, _) in last.edges().iter().rev() {
                if !path.contains(&to) {
                    stack.push(extended(&path, to));
                }
            }
        }
        None
    }
}

pub fn extended(path: &[usize], node: usize) -> Path {
    [path, &[node]].concat()
}
