//! An observer changes nothing, and sees everything.

use std::collections::HashSet;

use super::generate::any_puzzle;
use super::oracle::FaultReport;
use super::runner::{Verdict, for_puzzles, meter};
use crate::analysis::search_tree::{Content, SearchTree, search_tree};
use crate::analysis::{Plan, Solution, Strategy, solve, solve_observed};
use crate::limits::Stop;
use crate::search::{Cost, Observer, SearchError, SearchStep, States};

struct Idle;

impl Observer for Idle {
    fn round(&mut self, _: Cost) -> Result<(), SearchError> {
        Ok(())
    }

    fn step(&mut self, _: &SearchStep) -> Result<(), SearchError> {
        Ok(())
    }
}

fn path_of(
    solved: Result<Option<Solution>, SearchError>,
) -> Result<Result<Option<States>, Stop>, FaultReport> {
    match solved {
        Ok(solution) => Ok(Ok(solution.map(|solution| solution.path))),
        Err(error) => Ok(Err(error.into_stop()?)),
    }
}

#[test]
fn watching_a_search_changes_nothing() {
    for_puzzles(400, any_puzzle, |model, _| {
        for &strategy in Strategy::ALL {
            let plan = Plan::from(strategy).watchable(model);
            let unwatched = meter();
            let watched = meter();
            assert_eq!(
                path_of(solve(model, plan, &unwatched)),
                path_of(solve_observed(model, plan, &watched, &mut Idle)),
                "{strategy}"
            );
            assert_eq!(unwatched.stats().generated, watched.stats().generated, "{strategy}");
            assert_eq!(unwatched.stats().expanded, watched.stats().expanded, "{strategy}");
        }
        Verdict::Holds
    });
}

/// It panics if a node is marked as seen before its state was added.
fn count_state_nodes(tree: &SearchTree) -> u64 {
    let mut count = 0;
    let mut added = HashSet::new();
    for node in &tree.nodes {
        match &node.content {
            Content::State { state, .. } => {
                count += 1;
                added.insert(state);
            }
            Content::Seen(state) => assert!(added.contains(state), "{} has not seen it", tree.plan.name()),
            Content::Refused { .. } => {}
        }
    }
    count
}

#[test]
fn a_whole_search_tree_has_the_start_and_each_node_generated() {
    const MOST_NODES: usize = 2_000;
    for_puzzles(400, any_puzzle, |model, oracle| {
        for strategy in [
            Strategy::Bfs,
            Strategy::Dfs,
            Strategy::Ucs,
            Strategy::AStar,
            Strategy::Greedy,
            Strategy::HillClimb,
        ] {
            let meter = meter();
            match search_tree(model, strategy.into(), MOST_NODES, &meter) {
                Ok(tree) if tree.is_cut => return Verdict::Skipped,
                Ok(tree) => assert_eq!(
                    count_state_nodes(&tree),
                    meter.stats().generated + oracle.starts.len() as u64,
                    "{strategy}"
                ),
                Err(fault) => {
                    oracle.check_fault(fault);
                }
            }
        }
        Verdict::Holds
    });
}
