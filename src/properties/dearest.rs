//! Under `maximize cost`, every answer against plain enumeration.

use itertools::Itertools;

use super::dice::Dice;
use super::generate::{any_puzzle, graph, network, tangled_maze};
use super::oracle::Oracle;
use super::runner::{Verdict, for_puzzles, meter, small_limits};
use crate::analysis::count::count;
use crate::analysis::{AllSolutions, Strategy, solve, way_on};
use crate::kinds::{Count, Model};

fn maximized(dice: &mut Dice) -> String {
    dice.pick(&[any_puzzle, any_puzzle, graph, network, tangled_maze])(dice) + "\nmaximize cost\n"
}

fn check(model: &dyn Model, oracle: &Oracle) -> Verdict {
    let Some(all) = oracle.solutions() else { return Verdict::Skipped };
    let solved = solve(model, Strategy::Auto, &meter());
    if oracle.full_search_faults() {
        oracle.check_fault(solved.unwrap_err());
        return Verdict::Holds;
    }
    let dearest = all.iter().cloned().max_set_by_key(|path| oracle.cost(path));
    assert_eq!(count(model, Count::OptimalSolutions, &meter()).unwrap(), dearest.len().into());
    let Some(solution) = solved.unwrap() else {
        assert!(all.is_empty());
        return Verdict::Holds;
    };
    assert!(solution.proof.is_optimal && dearest.contains(&oracle.check_solution(&solution)));

    let meter = meter();
    let mut space = model.space(&meter).unwrap();
    let mut listing = AllSolutions::new(model, &mut space, Strategy::Auto.into(), true, &meter).unwrap();
    let listed = std::iter::from_fn(|| listing.next_solution().unwrap());
    assert_eq!(listed.map(|solution| oracle.check_solution(&solution)).collect_vec(), dearest);

    let begun = &all[0][..all[0].len().div_ceil(2)];
    let states = begun.iter().map(|&node| &oracle.nodes[node].state[..]).collect_vec();
    let rests =
        all.iter().filter(|path| path.starts_with(begun)).map(|path| path[begun.len() - 1..].to_vec());
    let rest = way_on(model, &states, &small_limits()).unwrap().unwrap();
    assert_eq!(Some(rest.cost), rests.map(|rest| oracle.cost(&rest)).max());
    Verdict::Holds
}

#[test]
fn the_dearest_solutions_are_found_counted_listed_and_hinted() {
    cov_mark::check!(dearest_branch_is_settled);
    for_puzzles(2_000, maximized, check);
}

#[test]
fn no_other_strategy_claims_one() {
    for_puzzles(
        200,
        |dice| graph(dice) + "maximize cost\n",
        |model, oracle| {
            for &strategy in Strategy::ALL.iter().filter(|&&strategy| strategy != Strategy::Auto) {
                if let Ok(Some(solution)) = solve(model, strategy, &meter()) {
                    oracle.check_solution(&solution);
                    assert!(!solution.proof.is_optimal && solution.proof.guarantee.is_none(), "{strategy}");
                }
            }
            Verdict::Holds
        },
    );
}
