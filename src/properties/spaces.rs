//! A kind's state space against its plain rules.

use super::generate::{any_puzzle, many_names};
use super::oracle::{Edge, FaultReport, Oracle};
use super::runner::{Verdict, for_puzzles, meter};
use crate::kinds::{Model, Space};
use crate::search::StateSpace;

/// A state may repeat, but only at the same cost.
fn moves(space: &mut Space, state: &[u64], oracle: &Oracle) -> Result<Vec<Edge>, FaultReport> {
    let mut successors = vec![];
    space.successors(state, |next, cost| {
        successors.push((next.to_vec(), cost));
        Ok(())
    })?;
    let mut edges = vec![];
    for (next, cost) in successors {
        let edge = (oracle.number(&next), cost);
        if !edges.contains(&edge) {
            edges.push(edge);
        }
    }
    Ok(edges)
}

#[test]
fn a_space_has_the_moves_goals_and_faults_of_the_plain_rules() {
    cov_mark::check!(sieve_of_one_word);
    cov_mark::check!(sieve_by_sides);
    cov_mark::check!(sieve_of_several_words);
    cov_mark::check!(sieve_exact);
    cov_mark::check!(sieve_exact_in_one_word);
    cov_mark::check!(sieve_exact_in_wide_state);
    cov_mark::check!(sieve_inexact);
    cov_mark::check!(sieve_has_too_many_loads);
    cov_mark::check!(river_load_by_load);
    cov_mark::check!(tables_in_one_word);
    cov_mark::check!(tables_in_wide_state);
    cov_mark::check!(tables_with_rules);
    cov_mark::check!(tables_of_many_variants);
    cov_mark::check!(tables_with_pivot);
    cov_mark::check!(tables_inexact_variant);
    cov_mark::check!(walker_senses);
    cov_mark::check!(walker_at_edge);
    cov_mark::check!(custom_without_tables);
    cov_mark::check!(variant_leaves_grid);
    cov_mark::check!(merger_meets_repeat);
    cov_mark::check!(move_faults);
    cov_mark::check!(goal_faults);
    for_puzzles(2_000, any_puzzle, check_space);
}

#[test]
fn so_has_one_whose_moves_are_indexed() {
    cov_mark::check!(index_picks_moves);
    cov_mark::check!(index_reading_faults);
    for_puzzles(40, many_names, check_space);
}

fn check_space(model: &dyn Model, oracle: &Oracle) -> Verdict {
    let meter = meter();
    let mut space = model.space(&meter).unwrap();
    for node in &oracle.nodes {
        let state = &node.state;
        assert_eq!(moves(&mut space, state, oracle), node.moves, "in {}", model.state_text(state));
        let goal_test = space.is_goal(state).map_err(FaultReport::from);
        assert_eq!(goal_test, node.goal_test, "in {}", model.state_text(state));
        if node.moves.is_err() {
            cov_mark::hit!(move_faults);
        }
        if node.goal_test.is_err() {
            cov_mark::hit!(goal_faults);
        }
    }
    Verdict::Holds
}
