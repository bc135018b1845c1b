//! Distances from the start, against relaxing every edge until nothing changes.

use itertools::Itertools;

use super::generate::any_puzzle;
use super::oracle::Oracle;
use super::runner::{Verdict, for_puzzles, meter};
use crate::analysis::reach::Question;
use crate::analysis::reach::reach;
use crate::search::Cost;

fn distances(oracle: &Oracle) -> Vec<Cost> {
    let unknown = Cost::of(i64::MAX);
    let mut distances = (0..oracle.nodes.len())
        .map(|node| if oracle.starts.contains(&node) { Cost::ZERO } else { unknown })
        .collect_vec();
    let mut before = vec![];
    while before != distances {
        before = distances.clone();
        for (from, node) in oracle.nodes.iter().enumerate() {
            for &(to, cost) in node.edges() {
                distances[to] = distances[to].min(distances[from].saturating_add(cost));
            }
        }
    }
    distances
}

#[test]
fn every_state_is_counted_at_its_least_cost() {
    for_puzzles(800, any_puzzle, |model, oracle| {
        if oracle.nodes.iter().any(|node| node.moves.is_err()) {
            oracle.check_fault(reach(model, Question::default(), &meter()).err().unwrap());
            return Verdict::Holds;
        }
        let distances = distances(oracle);
        for within in [None, Some(Cost::ZERO), Some(distances[distances.len() / 2])] {
            let reached =
                reach(model, Question { within, lists_states: true, largest_board: 100 }, &meter()).unwrap();
            let near = distances.iter().copied().filter(|&cost| within.is_none_or(|within| cost <= within));
            let histogram = near.sorted().dedup_with_count().map(|(states, cost)| (cost, states));
            assert_eq!(reached.histogram, histogram.collect_vec());
            assert_eq!(distances[oracle.number(&reached.farthest)], reached.greatest_cost());
            assert!(reached.distances().all(|(state, cost)| distances[oracle.number(state)] == cost));
        }
        Verdict::Holds
    });
}
