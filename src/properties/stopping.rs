//! What a stopped search says is true.

use super::generate::{alike, any_puzzle, pushing, rearranging};
use super::promises::check_claims;
use super::runner::{Verdict, for_puzzles, small_limits};
use crate::analysis::salvage::{Answer, Salvage, salvage};
use crate::analysis::{Strategy, solve};
use crate::limits::Limits;
use crate::search::{Cost, SearchError};

#[test]
fn its_bound_is_at_most_the_least_cost_and_its_solution_is_one() {
    cov_mark::check!(bound_says_something);
    cov_mark::check!(salvage_is_proved_best);
    for generate in [any_puzzle, alike, pushing, rearranging] {
        for_puzzles(300, generate, |model, oracle| {
            for max_states in [1, 5, 20, 80] {
                let meter = model.meter(&Limits { max_states, ..small_limits() });
                let Err(SearchError::Stopped(stop)) = solve(model, Strategy::Auto, &meter) else { break };
                let solution = match salvage(model, stop, meter.bounds(), &small_limits()) {
                    Answer::Proved(solution) => solution,
                    Answer::Stopped(Salvage { solution, lower_bound, .. }) => {
                        assert!(oracle.least_cost().is_none() || lower_bound <= oracle.least_cost());
                        if lower_bound > Some(Cost::ZERO) {
                            cov_mark::hit!(bound_says_something);
                        }
                        if solution.is_none() {
                            assert!(oracle.full_search_faults(), "nothing else was in its way");
                            continue;
                        }
                        solution
                    }
                };
                check_claims(oracle, Strategy::Auto.into(), solution.as_ref());
                solution.inspect(|solution| _ = oracle.check_solution(solution));
            }
            Verdict::Holds
        });
    }
}
