//! What a search claims of its answer is true, and it claims what its strategy promises.

use super::generate::{any_puzzle, graph, guided_puzzle, winding_maze};
use super::oracle::Oracle;
use super::runner::{Verdict, for_puzzles, meter, small_limits};
use crate::analysis::choices::Choices;
use crate::analysis::compare::{Audit, compare};
use crate::analysis::heuristics::{Guided, Overestimate, assess};
use crate::analysis::{Condition, Guarantee, Plan, Solution, Strategy, solve};
use crate::kinds::{EstimateSource, Model};
use crate::limits::Stop;
use crate::search::{Cost, SearchError};

/// No solution means that it was called unsolvable.
pub fn check_claims(oracle: &Oracle, plan: Plan, solution: Option<&Solution>) {
    let least_cost = oracle.least_cost();
    let Some(solution) = solution else {
        assert_eq!(least_cost, None, "{} missed a solution", plan.title());
        return assert!(!oracle.full_search_faults(), "{} missed a fault", plan.title());
    };
    if solution.proof.is_optimal {
        assert_eq!(Some(solution.cost), least_cost, "{}", plan.title());
    }
    if solution.proof.fewest_steps {
        assert_eq!(Some(solution.steps()), oracle.fewest_steps(), "{}", plan.title());
    }
    let Some(Guarantee { weight, condition }) = solution.proof.guarantee else { return };
    match condition {
        Some(Condition::Admissible) if !oracle.is_admissible() => return,
        Some(Condition::Consistent) if !oracle.is_consistent() => return,
        Some(Condition::Consistent) => cov_mark::hit!(claim_needs_consistency),
        _ => {}
    }
    match weight {
        Some(weight) => {
            cov_mark::hit!(claim_within_weight);
            assert!(
                solution.cost.to_f64() <= weight.to_f64() * least_cost.unwrap().to_f64() + 1e-9,
                "{}",
                plan.title()
            );
        }
        None => assert_eq!(Some(solution.cost), least_cost, "{}", plan.title()),
    }
}

pub fn check_promises(model: &dyn Model, oracle: &Oracle, strategies: &[Strategy]) -> Verdict {
    for &strategy in strategies {
        if strategy == Strategy::Bidirectional && model.reversal(&meter()).unwrap().is_err() {
            continue;
        }
        match solve(model, strategy, &meter()) {
            Err(SearchError::Stopped(Stop::GaveUp)) => assert_eq!(strategy, Strategy::HillClimb),
            Err(fault) => {
                oracle.check_fault(fault);
            }
            Ok(solution) => {
                check_claims(oracle, strategy.into(), solution.as_ref());
                let Some(solution) = solution else { continue };
                oracle.check_solution(&solution);
                check_claims_are_made(model, oracle, strategy, &solution);
            }
        }
    }
    Verdict::Holds
}

fn check_claims_are_made(model: &dyn Model, oracle: &Oracle, strategy: Strategy, solution: &Solution) {
    let proof = solution.proof;
    let is_claimed = match strategy {
        Strategy::Bfs | Strategy::Iddfs | Strategy::Bidirectional => proof.fewest_steps,
        Strategy::AStar | Strategy::IdaStar if model.estimate_source() == EstimateSource::Author => {
            let at_goal = &oracle.nodes[oracle.number(solution.path.last())].estimate;
            proof.is_optimal || proof.rests_on_heuristic() || at_goal.as_ref().is_ok_and(|&h| h < Cost::ZERO)
        }
        Strategy::Auto | Strategy::Ucs | Strategy::AStar | Strategy::IdaStar => proof.is_optimal,
        Strategy::Dfs | Strategy::Backtrack | Strategy::Greedy | Strategy::HillClimb | Strategy::Any => true,
    };
    assert!(is_claimed, "{strategy} claims only {proof:?}");
}

#[test]
fn every_strategy_keeps_its_promise() {
    cov_mark::check!(symmetry);
    cov_mark::check!(river_boards_from_queue);
    cov_mark::check!(river_spares_like_blocks);
    cov_mark::check!(recent_layers_scanned);
    cov_mark::check!(recent_layers_hashed);
    cov_mark::check!(two_ends_meet);
    cov_mark::check!(two_ends_never_meet);
    cov_mark::check!(open_field_plain);
    cov_mark::check!(open_field_general);
    cov_mark::check!(open_field_too_dear);
    cov_mark::check!(tactics_take_another_turn);
    cov_mark::check!(walker_is_estimated);
    cov_mark::check!(nodes_in_batches);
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
        let comparison = match compare(
            model,
            &Choices::default().plans_to_compare(model.objective()),
            false,
            &small_limits(),
        ) {
            Ok(comparison) => comparison,
            Err(fault) => {
                oracle.check_fault(fault);
                return Verdict::Holds;
            }
        };
        let least_costs = oracle.least_costs();
        assert_eq!(comparison.best_cost, oracle.least_cost());
        match comparison.heuristic.unwrap() {
            Audit::NeverOverestimates => {
                cov_mark::hit!(audit_passes);
                assert!(oracle.is_admissible());
            }
            Audit::Overestimates(Overestimate { state, estimate, true_cost }) => {
                cov_mark::hit!(audit_fails);
                let node = oracle.number(&state);
                assert!(!oracle.is_admissible());
                assert!(estimate > true_cost);
                assert_eq!(Ok(estimate), oracle.nodes[node].estimate);
                assert_eq!(Some(true_cost), least_costs[node]);
            }
            Audit::Unfinished => panic!("the audit ran out of time"),
        }
        Verdict::Holds
    });
}

#[test]
fn heuristics_are_judged_rightly() {
    for_puzzles(1_000, graph, |model, oracle| {
        if oracle.starts.len() > 1 {
            return Verdict::Skipped;
        }
        let guided = Guided { name: String::new(), model: model.starting_at(model.start()).into() };
        let findings = assess(&[guided], Strategy::AStar.into(), 0, &small_limits())
            .unwrap()
            .heuristics
            .remove(0)
            .findings
            .unwrap();
        let mut true_costs = oracle.nodes.iter().zip(oracle.least_costs());
        let is_too_high =
            true_costs.any(|(node, cost)| cost.is_some_and(|cost| node.estimate.clone().unwrap() > cost));
        assert_eq!(findings.overestimate.is_some(), is_too_high);
        assert_eq!(findings.violation.is_none(), oracle.is_consistent());
        Verdict::Holds
    });
}
