//! Each named strategy gives the path and the counts of its naive version, or faults where that does.

use super::generate::{any_puzzle, network};
use super::naive::{self, Ending};
use super::oracle::Oracle;
use super::runner::{Verdict, for_puzzles, meter};
use crate::analysis::{Strategy, solve};
use crate::kinds::Model;

fn follows_its_exact_rules(model: &dyn Model, oracle: &Oracle) -> Verdict {
    for &strategy in Strategy::ALL {
        if strategy == Strategy::Auto {
            continue;
        }
        let meter = meter();
        let ending = match solve(model, strategy, &meter) {
            Ok(solution) => Ending::Finished {
                path: solution.map(|solution| oracle.check_solution(&solution)),
                generated: meter.stats().generated,
                expanded: meter.stats().expanded,
            },
            Err(fault) => Ending::FaultAt(oracle.check_fault(fault)),
        };
        assert_eq!(ending, naive::search(oracle, strategy), "{strategy}");
    }
    Verdict::Holds
}

#[test]
fn every_named_strategy_gives_the_textbook_moves_and_counts() {
    cov_mark::check!(visited_bits);
    cov_mark::check!(visited_words);
    cov_mark::check!(visited_words_become_bits);
    cov_mark::check!(visited_nodes);
    cov_mark::check!(index_table);
    cov_mark::check!(index_array);
    for_puzzles(1_000, any_puzzle, follows_its_exact_rules);
}

#[test]
fn so_it_does_under_an_inconsistent_heuristic() {
    cov_mark::check!(expanded_state_is_added_again);
    for_puzzles(1_000, network, follows_its_exact_rules);
}
