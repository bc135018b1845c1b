//! Solutions as they are listed and written.

use itertools::Itertools;

use super::generate::any_puzzle;
use super::oracle::{Oracle, Path};
use super::runner::{Verdict, for_puzzles, meter};
use crate::analysis::verify::{Ruling, verify};
use crate::analysis::{AllSolutions, Plan, Strategy, solve};
use crate::kinds::Model;
use crate::search::SearchError;

const MOST_SOLUTIONS: usize = 500;

fn list(
    model: &dyn Model,
    oracle: &Oracle,
    strategy: Strategy,
    only_optimal: bool,
) -> Result<Vec<Path>, SearchError> {
    let least_cost = oracle.least_cost();
    let meter = meter();
    let mut space = model.space(&meter)?;
    let mut solutions = AllSolutions::new(model, &mut space, strategy.into(), only_optimal, &meter)?;
    let mut listed = vec![];
    while let Some(solution) = solutions.next_solution()? {
        if solution.proof.is_optimal {
            assert_eq!(Some(solution.cost), least_cost, "{strategy}");
        }
        listed.push(oracle.check_solution(&solution));
    }
    Ok(listed)
}

/// `wanted` is in move order.
fn check_listing(oracle: &Oracle, strategy: Strategy, listed: &[Path], wanted: &[Path]) {
    assert!(listed.iter().sorted().eq(wanted.iter().sorted()), "{strategy} lists other solutions");
    let is_in_order = match strategy {
        Strategy::Backtrack => listed == wanted,
        Strategy::Dfs => listed.iter().rev().eq(wanted),
        Strategy::Bfs | Strategy::Iddfs => listed.is_sorted_by_key(Vec::len),
        _ => listed.is_sorted_by_key(|path| oracle.cost(path)),
    };
    assert!(is_in_order, "{strategy} lists them in another order");
}

#[test]
fn every_strategy_lists_the_same_solutions_in_its_own_order() {
    for_puzzles(300, any_puzzle, |model, oracle| {
        let Some(all) = oracle.solutions() else { return Verdict::Skipped };
        if all.len() >= MOST_SOLUTIONS {
            return Verdict::Skipped;
        }
        let cheapest = all.iter().cloned().min_set_by_key(|path| oracle.cost(path));
        for &strategy in
            Strategy::ALL.iter().filter(|&&strategy| Plan::from(strategy).listing_order().is_some())
        {
            for (only_optimal, wanted) in [(false, &all), (true, &cheapest)] {
                match list(model, oracle, strategy, only_optimal) {
                    Ok(listed) => check_listing(oracle, strategy, &listed, wanted),
                    Err(fault) => {
                        oracle.check_fault(fault);
                    }
                }
            }
        }
        Verdict::Holds
    });
}

#[test]
fn a_solution_as_it_is_written_passes_verify() {
    for_puzzles(400, any_puzzle, |model, oracle| {
        // To judge a solution it searches for the best, which may meet a fault.
        if oracle.full_search_faults() {
            return Verdict::Skipped;
        }
        let Some(solution) = solve(model, Strategy::Dfs, &meter()).unwrap() else { return Verdict::Skipped };
        let mut lines = vec![];
        for (number, step) in (1..).zip(solution.moves(model)) {
            lines.push(format!("{number}. {}", step.name.to_string().to_uppercase()));
        }
        let judgement = verify(model, &lines.join("\n"), &meter()).unwrap();
        assert!(matches!(judgement.ruling, Ruling::Valid(_)));
        // The same moves may be a cheaper solution from another start.
        assert!(judgement.cost <= solution.cost);
        assert!(
            oracle.starts.len() > 1 || (judgement.path, judgement.cost) == (solution.path, solution.cost)
        );
        Verdict::Holds
    });
}
