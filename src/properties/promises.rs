//! What a search claims of its answer is true, and it claims what its strategy promises.

use super::generate::{any_puzzle, guided_puzzle, winding_maze};
use super::oracle::Oracle;
use super::runner::{Verdict, for_puzzles, meter};
use crate::analysis::compare::{Audit, compare};
use crate::analysis::{Solution, Strategy, solve};
use crate::kinds::{EstimateSource, Model};
use crate::limits::Limits;
use crate::search::Cost;

fn check_promises(model: &dyn Model, oracle: &Oracle, strategies: &[Strategy]) -> Verdict {
    let least_cost = oracle.least_costs()[0];
    let fewest_steps = oracle.fewest_steps();
    let is_admissible = oracle.is_admissible();
    for &strategy in strategies {
        match solve(model, strategy, &meter()) {
            Err(fault) => {
                oracle.check_fault(fault);
            }
            Ok(None) => {
                assert_eq!(least_cost, None, "{strategy} missed a solution");
                assert!(!oracle.full_search_faults(), "{strategy} missed a fault");
            }
            Ok(Some(solution)) => {
                oracle.check_solution(&solution);
                check_claims_are_made(model, oracle, strategy, &solution);
                if solution.proof.least_cost || solution.proof.rests_on_heuristic && is_admissible {
                    assert_eq!(Some(solution.cost), least_cost, "{strategy}");
                }
                if solution.proof.fewest_steps {
                    assert_eq!(Some(solution.steps()), fewest_steps, "{strategy}");
                }
            }
        }
    }
    Verdict::Holds
}

fn check_claims_are_made(model: &dyn Model, oracle: &Oracle, strategy: Strategy, solution: &Solution) {
    let proof = solution.proof;
    let is_claimed = match strategy {
        Strategy::Bfs | Strategy::Iddfs => proof.fewest_steps,
        Strategy::AStar | Strategy::IdaStar if model.estimate_source() == EstimateSource::Author => {
            let at_goal = &oracle.nodes[oracle.number(solution.path.last())].estimate;
            proof.least_cost || proof.rests_on_heuristic || at_goal.as_ref().is_ok_and(|&h| h < Cost::ZERO)
        }
        Strategy::Auto | Strategy::Ucs | Strategy::AStar | Strategy::IdaStar => proof.least_cost,
        Strategy::Dfs | Strategy::Backtrack | Strategy::Greedy => true,
    };
    assert!(is_claimed, "{strategy} claims only {proof:?}");
}

#[test]
fn every_strategy_keeps_its_promise() {
    cov_mark::check!(symmetry);
    cov_mark::check!(river_boards_from_queue);
    cov_mark::check!(recent_layers_scanned);
    cov_mark::check!(recent_layers_hashed);
    cov_mark::check!(two_ends_meet);
    cov_mark::check!(two_ends_never_meet);
    cov_mark::check!(open_field_plain);
    cov_mark::check!(open_field_general);
    cov_mark::check!(open_field_too_dear);
    for_puzzles(2_000, any_puzzle, |model, oracle| check_promises(model, oracle, Strategy::ALL));
}

#[test]
fn the_grid_searches_keep_it_on_winding_mazes() {
    cov_mark::check!(open_field_gives_up);
    cov_mark::check!(flood_four_ways);
    cov_mark::check!(flood_any_ways);
    for_puzzles(150, winding_maze, |model, oracle| {
        check_promises(model, oracle, &[Strategy::Auto, Strategy::Bfs])
    });
}

#[test]
fn an_answer_that_rests_on_an_admissible_heuristic_is_cheapest() {
    for_puzzles(1_500, guided_puzzle, |model, oracle| check_promises(model, oracle, Strategy::ALL));
}

#[test]
fn compare_audits_a_heuristic_rightly() {
    cov_mark::check!(audit_passes);
    cov_mark::check!(audit_fails);
    for_puzzles(800, guided_puzzle, |model, oracle| {
        let comparison = match compare(model, &Limits::default()) {
            Ok(comparison) => comparison,
            Err(fault) => {
                oracle.check_fault(fault);
                return Verdict::Holds;
            }
        };
        let least_costs = oracle.least_costs();
        assert_eq!(comparison.least_cost, least_costs[0]);
        match comparison.heuristic.unwrap() {
            Audit::NeverOverestimates => {
                cov_mark::hit!(audit_passes);
                assert!(oracle.is_admissible());
            }
            Audit::Overestimates { state, estimate, actual } => {
                cov_mark::hit!(audit_fails);
                let node = oracle.number(&state);
                assert!(!oracle.is_admissible());
                assert!(estimate > actual);
                assert_eq!(Ok(estimate), oracle.nodes[node].estimate);
                assert_eq!(Some(actual), least_costs[node]);
            }
            Audit::Unfinished => panic!("the audit ran out of time"),
        }
        Verdict::Holds
    });
}
