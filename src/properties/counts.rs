//! Counts against enumeration.

use itertools::Itertools;

use super::generate::{any_puzzle, tangled_maze};
use super::oracle::Oracle;
use super::runner::{Verdict, for_puzzles, meter};
use crate::analysis::count::count;
use crate::kinds::{Count, Model};

#[test]
fn states_are_counted_unless_a_move_faults() {
    cov_mark::check!(symmetry);
    cov_mark::check!(river_boards_from_queue);
    cov_mark::check!(census_by_layers);
    cov_mark::check!(census_by_rank);
    cov_mark::check!(census_with_parents);
    cov_mark::check!(state_is_narrowed);
    cov_mark::check!(census_retraces_fault);
    for_puzzles(1_500, any_puzzle, states_equal_enumeration);
}

pub fn states_equal_enumeration(model: &dyn Model, oracle: &Oracle) -> Verdict {
    match count(model, Count::States, &meter()) {
        Ok(states) => {
            assert!(oracle.nodes.iter().all(|node| node.moves.is_ok()), "it missed a fault");
            assert_eq!(states, oracle.nodes.len().into());
        }
        Err(fault) => {
            let node = oracle.check_fault(fault);
            assert!(oracle.nodes[node].moves.is_err(), "only a move's fault counts");
        }
    }
    Verdict::Holds
}

fn counts_equal_enumeration(model: &dyn Model, oracle: &Oracle) -> Verdict {
    let Some(all) = oracle.solutions() else { return Verdict::Skipped };
    match count(model, Count::Solutions, &meter()) {
        Ok(solutions) => {
            assert!(!oracle.full_search_faults(), "it missed a fault");
            assert_eq!(solutions, all.len().into());
        }
        Err(fault) => {
            oracle.check_fault(fault);
            assert!(oracle.full_search_faults(), "the fault lies beyond a goal");
        }
    }
    let cheapest = all.iter().min_set_by_key(|path| oracle.cost(path));
    match count(model, Count::OptimalSolutions, &meter()) {
        Ok(solutions) => assert_eq!(solutions, cheapest.len().into()),
        Err(fault) => {
            oracle.check_fault(fault);
            assert!(oracle.full_search_faults(), "the fault lies beyond a goal");
        }
    }
    Verdict::Holds
}

#[test]
fn counts_of_solutions_equal_enumeration() {
    cov_mark::check!(plugs);
    cov_mark::check!(plugs_widen_counts);
    cov_mark::check!(count_memoised);
    for_puzzles(1_500, any_puzzle, counts_equal_enumeration);
}

#[test]
fn so_they_do_where_cycles_abound() {
    cov_mark::check!(count_by_frontier);
    cov_mark::check!(count_block_of_many_entries);
    for_puzzles(600, tangled_maze, counts_equal_enumeration);
}
