//! What is done up to symmetry, against the whole graph.

use itertools::Itertools;
use num_bigint::BigUint;

use super::counts::states_equal_enumeration;
use super::generate::{alike, any_task, reckoning};
use super::oracle::Oracle;
use super::promises::check_promises;
use super::runner::{Verdict, for_puzzles, meter};
use crate::analysis::Strategy;
use crate::analysis::count::count;
use crate::kinds::{Count, Model};
use crate::search::Cost;
use crate::search::shortcuts::Canonical;

#[test]
fn a_state_and_the_one_that_stands_for_it_cannot_be_told_apart() {
    cov_mark::check!(symmetry);
    cov_mark::check!(values_are_sorted);
    cov_mark::check!(let_is_settled);
    for (cases, generate) in [(1_500, alike as fn(&mut _) -> _), (500, any_task), (300, reckoning)] {
        for_puzzles(cases, generate, |model, oracle| {
            let (meter, mut sorter) = (meter(), model.sorter(usize::MAX, &meter()).unwrap());
            let mut sorted = |state: &[u64]| {
                let mut like = state.to_vec();
                sorter.canonicalise(&mut like);
                like
            };
            for node in &oracle.nodes {
                let like = sorted(&node.state);
                assert_eq!(sorted(&like), like);
                if like == node.state {
                    continue;
                }
                assert_eq!(model.is_goal(&like).ok(), node.goal_test.clone().ok(), "{}", node.text);
                let [own, others] = [&node.state, &like].map(|state| {
                    let made =
                        model.attempts(state, usize::MAX, &meter).ok()?.into_iter().flat_map(|it| it.result);
                    Some(made.map(|next| (sorted(&next.state), next.cost)).sorted().dedup().collect_vec())
                });
                assert_eq!(own, others, "{}", node.text);
            }
            Verdict::Holds
        });
    }
}

#[test]
fn auto_keeps_its_promise_where_things_are_alike_and_where_they_nearly_are() {
    cov_mark::check!(symmetry);
    cov_mark::check!(symmetry_is_found_late);
    cov_mark::check!(fault_is_lifted);
    for_puzzles(2_000, alike, |model, oracle| check_promises(model, oracle, &[Strategy::Auto]));
}

#[test]
fn counts_stay_exact() {
    cov_mark::check!(census_up_to_symmetry);
    cov_mark::check!(cheapest_up_to_symmetry);
    for_puzzles(1_500, alike, |model, oracle| {
        check_cheapest(model, oracle);
        states_equal_enumeration(model, oracle)
    });
}

fn check_cheapest(model: &dyn Model, oracle: &Oracle) {
    let has_free_move =
        oracle.nodes.iter().flat_map(|node| node.edges()).any(|&(_, cost)| cost == Cost::ZERO);
    if has_free_move {
        return;
    }
    let least = oracle.least_costs();
    let mut ways = vec![BigUint::ZERO; least.len()];
    for node in (0..least.len()).filter(|&node| least[node].is_some()).sorted_by_key(|&node| least[node]) {
        let is_cheapest =
            |&&(to, cost): &&(usize, Cost)| least[to].and_then(|it| it.checked_add(cost)) == least[node];
        let onward: BigUint =
            oracle.nodes[node].edges().iter().filter(is_cheapest).map(|&(to, _)| &ways[to]).sum();
        ways[node] = onward + u8::from(oracle.nodes[node].is_goal());
    }
    let from_starts = oracle.starts.clone().filter(|&start| least[start] == oracle.least_cost());
    match count(model, Count::OptimalSolutions, &meter()) {
        Ok(solutions) => assert_eq!(solutions, from_starts.map(|start| &ways[start]).sum()),
        Err(fault) => _ = oracle.check_fault(fault),
    }
}
