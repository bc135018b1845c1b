//! A puzzle's whole graph by its plain rules, and the simplest possible answers about it.

use std::collections::{HashMap, VecDeque};

use crate::kinds::Model;
use crate::limits::Limits;
use crate::search::Cost;

pub type Path = Vec<usize>;

pub struct Oracle {
    pub states: Vec<Vec<u64>>,
    pub numbers: HashMap<Vec<u64>, usize>,
    /// In move order, with repeats merged.
    pub edges: Vec<Vec<(usize, Cost)>>,
    pub is_goal: Vec<bool>,
}

/// A path if there is one, the nodes generated, and the nodes expanded.
pub type Search = (Option<Path>, u64, u64);

impl Oracle {
    pub fn new(rules: &dyn Model) -> Self {
        let start = rules.start().to_vec();
        let mut oracle = Self {
            states: vec![start.clone()],
            numbers: [(start, 0)].into(),
            edges: vec![],
            is_goal: vec![],
        };
        while let Some(state) = oracle.states.get(oracle.edges.len()).cloned() {
            let mut edges: Vec<(usize, Cost)> = vec![];
            for next in rules
                .attempts(&state, usize::MAX, &rules.meter(&Limits::default()))
                .unwrap()
                .into_iter()
                .flat_map(|attempt| attempt.result)
            {
                let (next, cost) = (next.state, next.cost);
                let to = *oracle.numbers.entry(next.clone()).or_insert(oracle.states.len());
                oracle.states.extend((to == oracle.states.len()).then_some(next));
                match edges.iter_mut().find(|(other, _)| *other == to) {
                    Some((_, least)) => *least = cost.min(*least),
                    None => edges.push((to, cost)),
                }
            }
            oracle.edges.push(edges);
            oracle.is_goal.push(rules.is_goal(&state).unwrap());
        }
        oracle
    }

    pub fn cost(&self, path: &Path) -> Cost {
        let step = |pair: &[usize]| {
            self.edges[pair[0]].iter().find(|(to, _)| *to == pair[1]).expect("a legal move").1
        };
        path.windows(2).map(step).fold(Cost::ZERO, Cost::saturating_add)
    }

    /// From each state, by relaxing until nothing changes.
    pub fn least_costs(&self) -> Vec<Option<Cost>> {
        let mut costs: Vec<_> = self.is_goal.iter().map(|&is_goal| is_goal.then_some(Cost::ZERO)).collect();
        loop {
            let relaxed = |node: usize| {
                self.edges[node]
                    .iter()
                    .filter_map(|&(to, cost)| Some(costs[to]?.saturating_add(cost)))
                    .chain(costs[node])
                    .min()
            };
            let next: Vec<_> = (0..costs.len()).map(relaxed).collect();
            if std::mem::replace(&mut costs, next) == costs {
                return costs;
            }
        }
    }

    /// Breadth-first from the front of the list, or depth-first from its back.
    pub fn marking_search(&self, take: fn(&mut VecDeque<Path>) -> Option<Path>) -> Search {
        let (mut frontier, mut marked, mut expanded) = (VecDeque::from([vec![0]]), vec![0], 0);
        while let Some(path) = take(&mut frontier) {
            if self.is_goal[path[path.len() - 1]] {
                return (Some(path), marked.len() as u64 - 1, expanded);
            }
            expanded += 1;
            for &(to, _) in &self.edges[path[path.len() - 1]] {
                if !marked.contains(&to) {
                    marked.push(to);
                    frontier.push_back([&path[..], &[to]].concat());
                }
            }
        }
        (None, marked.len() as u64 - 1, expanded)
    }

    /// In move order, unless there are too many ways to try.
    pub fn solutions(&self) -> Option<Vec<Path>> {
        fn extend(oracle: &Oracle, path: &mut Path, found: &mut Vec<Path>, effort: &mut usize) -> Option<()> {
            *effort = effort.checked_sub(1)?;
            let last = path[path.len() - 1];
            found.extend(oracle.is_goal[last].then(|| path.clone()));
            for &(to, _) in oracle.edges[last].iter().filter(|_| !oracle.is_goal[last]) {
                if !path.contains(&to) {
                    path.push(to);
                    extend(oracle, path, found, effort)?;
                    path.pop();
                }
            }
            Some(())
        }
        let mut found = vec![];
        extend(self, &mut vec![0], &mut found, &mut 20_000).map(|()| found)
    }
}
