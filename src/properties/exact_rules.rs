//! Each strategy, under each convention, gives the path, the order and the counts of its naive version,
//! or faults where that does. What it claims of its answer is true.

use itertools::{Itertools, iproduct};

use super::dice::Dice;
use super::generate::{any_puzzle, clustered, graph, network};
use super::naive::{self, Ending};
use super::oracle::Oracle;
use super::promises::check_claims;
use super::runner::{Verdict, for_puzzles, meter};
use crate::analysis::choices::{COURSES, Choices};
use crate::analysis::order::OrderRecorder;
use crate::analysis::plan::{GOAL_TESTS, PRUNINGS, TIES};
use crate::analysis::{Plan, Strategy, solve_observed};
use crate::kinds::Model;
use crate::search::{Cost, SearchError, Ties};
use crate::view::View;

fn named() -> impl Iterator<Item = Strategy> + Clone {
    Strategy::ALL
        .iter()
        .copied()
        .filter(|strategy| !matches!(strategy, Strategy::Auto | Strategy::Any | Strategy::Bidirectional))
}

fn none_or<T: Copy>(words: &[(&str, T)]) -> Vec<Option<T>> {
    words.iter().map(|&(_, value)| Some(value)).chain([None]).collect()
}

/// Every combination of options that is accepted, each once.
fn every_plan() -> Vec<Plan> {
    let one = |strategy| Choices { strategies: vec![strategy], ..Choices::default() };
    let mut searches = named().map(one).collect_vec();
    searches.extend([1, 2].map(|width| Choices { beam: Some(width), ..Choices::default() }));
    searches.push(Choices { weight: Cost::from_parts(Cost::ONE.parts() * 3 / 2), ..Choices::default() });
    searches.extend(
        iproduct!(named(), [0, 3])
            .map(|(strategy, depth)| Choices { depth_limit: Some(depth), ..one(strategy) }),
    );
    searches.push(Choices { until_no_cutoff: true, ..one(Strategy::Iddfs) });
    let conventions = iproduct!(none_or(&COURSES), none_or(&PRUNINGS), none_or(&GOAL_TESTS), none_or(&TIES));
    let all = iproduct!(searches, conventions).map(|(search, (course, prune, goal_test, ties))| Choices {
        course,
        prune,
        goal_test,
        ties,
        ..search
    });
    // `ties` has the property for these.
    let is_plain = |plan: &Plan| plan.conventions.ties != Ties::Any && !plan.conventions.backs_up;
    all.filter_map(|choices| choices.plan().ok().flatten())
        .filter(is_plain)
        .unique_by(|plan| plan.title())
        .collect()
}

fn follows_its_exact_rules(model: &dyn Model, oracle: &Oracle, plans: &[Plan]) -> Verdict {
    let is_graph = matches!(model.view(model.start()), View::Place(_));
    for &plan in plans.iter().filter(|plan| is_graph || !plan.conventions.ties.goes_by_name()) {
        let Some((wanted, successors)) = naive::search(oracle, plan) else { continue };
        let meter = meter();
        let mut recorder = OrderRecorder::new(model.start(), &meter);
        let solved = solve_observed(model, plan, &meter, &mut recorder);
        let order = recorder.finish(&solved).states.iter().map(|state| oracle.number(state)).collect();
        let stats = meter.stats();
        let finished =
            |answer| Ending::Finished { answer, order, generated: stats.generated, expanded: stats.expanded };
        let ending = match solved {
            Ok(solution) => {
                check_claims(oracle, plan, solution.as_ref());
                finished(Ok(solution.map(|solution| oracle.replay(&solution.path))))
            }
            Err(SearchError::Stopped(stop)) => finished(Err(stop)),
            Err(fault) => Ending::FaultAt(oracle.check_fault(fault)),
        };
        assert_eq!(ending, wanted, "{}", plan.title());
        if is_graph {
            assert_eq!(stats.successors, successors, "{}", plan.title());
        }
    }
    Verdict::Holds
}

#[test]
fn every_named_strategy_gives_the_textbook_moves_and_counts() {
    cov_mark::check!(visited_bits);
    cov_mark::check!(visited_words);
    cov_mark::check!(visited_blocks);
    cov_mark::check!(visited_words_become_bits);
    cov_mark::check!(visited_nodes);
    cov_mark::check!(index_table);
    cov_mark::check!(index_array);
    let plans = named().map(Plan::from).collect_vec();
    for (cases, generate) in [(1_000, any_puzzle as fn(&mut Dice) -> String), (10, clustered)] {
        for_puzzles(cases, generate, |model, oracle| follows_its_exact_rules(model, oracle, &plans));
    }
}

#[test]
fn so_it_does_under_an_inconsistent_heuristic() {
    cov_mark::check!(expanded_state_is_added_again);
    let plans = named().map(Plan::from).collect_vec();
    for_puzzles(1_000, network, |model, oracle| follows_its_exact_rules(model, oracle, &plans));
}

#[test]
fn so_it_does_under_every_convention() {
    cov_mark::check!(claim_needs_consistency);
    cov_mark::check!(claim_within_weight);
    let plans = every_plan();
    for_puzzles(300, graph, |model, oracle| follows_its_exact_rules(model, oracle, &plans));
    for_puzzles(60, any_puzzle, |model, oracle| {
        const MOST_STATES: usize = 30;
        if oracle.nodes.len() > MOST_STATES {
            Verdict::Skipped
        } else {
            follows_its_exact_rules(model, oracle, &plans)
        }
    });
}
