//! What is derived from the rules, against the whole graph.

use super::generate::{any_puzzle, any_task, bridge, pushing, rearranging, reckoning, with_derived_estimate};
use super::oracle::Oracle;
use super::promises::check_promises;
use super::runner::{Verdict, for_puzzles, meter};
use crate::analysis::Strategy;
use crate::kinds::{EstimateSource, Model};

fn check_estimates(model: &dyn Model, oracle: &Oracle) {
    for (node, least) in oracle.nodes.iter().zip(oracle.least_costs()) {
        let estimate = node.estimate.clone().unwrap();
        if let Some(least) = least {
            assert!(estimate <= least, "{estimate} > {least} in {}", model.state_text(&node.state));
        }
    }
}

#[test]
fn no_derived_estimate_exceeds_the_true_cost() {
    for_puzzles(2_000, any_puzzle, |model, oracle| {
        if model.estimate_source() == EstimateSource::Author {
            return Verdict::Skipped;
        }
        check_estimates(model, oracle);
        Verdict::Holds
    });
}

#[test]
fn that_of_a_bridge_is_consistent() {
    for_puzzles(300, bridge, |model, oracle| {
        check_estimates(model, oracle);
        assert!(oracle.is_consistent());
        Verdict::Holds
    });
}

#[test]
fn a_pattern_database_is_admissible_and_consistent() {
    cov_mark::check!(tables_are_added);
    cov_mark::check!(greatest_table_is_taken);
    cov_mark::check!(presumption_holds);
    cov_mark::check!(tokens_are_added);
    cov_mark::check!(tokens_in_pairs);
    cov_mark::check!(goal_is_solved_for);
    cov_mark::check!(value_is_sought);
    cov_mark::check!(if_becomes_assignment);
    for_puzzles(1_500, with_derived_estimate, |model, oracle| {
        check_estimates(model, oracle);
        assert!(oracle.is_consistent());
        Verdict::Holds
    });
}

#[test]
fn parity_rules_out_no_goal_and_hides_no_fault() {
    cov_mark::check!(parity_of_even_moves);
    cov_mark::check!(parity_of_feature);
    cov_mark::check!(parity_of_vacancy);
    for_puzzles(1_000, with_derived_estimate, |model, oracle| {
        if model.parity_proof(&meter()).unwrap().is_some() {
            assert!(oracle.nodes.iter().all(|node| node.goal_test == Ok(false) && node.moves.is_ok()));
        }
        Verdict::Holds
    });
}

#[test]
fn auto_keeps_its_promise_as_its_tables_grow() {
    cov_mark::check!(auto_by_parity);
    cov_mark::check!(auto_grows_tables);
    cov_mark::check!(state_is_narrowed);
    for generate in [rearranging, pushing] {
        for_puzzles(500, generate, |model, oracle| {
            check_promises(model, oracle, &[Strategy::Auto, Strategy::Any])
        });
    }
}

#[test]
fn narrowing_loses_no_state_and_no_fault() {
    cov_mark::check!(state_is_narrowed);
    cov_mark::check!(domains_are_guessed);
    cov_mark::check!(guess_is_wrong);
    for generate in [any_task, reckoning] {
        for_puzzles(500, generate, |model, oracle| {
            check_promises(model, oracle, &[Strategy::Auto, Strategy::Bfs])
        });
    }
}
