//! A kind's state space against its plain rules.

use super::generate::{any_puzzle, many_names, reckoning};
use super::oracle::{Edge, FaultReport, Oracle};
use super::runner::{Verdict, for_puzzles, meter};
use crate::kinds::{Model, Space};
use crate::search::{Meter, StateSpace};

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
    cov_mark::check!(update_in_one_word);
    cov_mark::check!(update_in_wide_state);
    cov_mark::check!(tables_of_many_variants);
    cov_mark::check!(tables_with_pivot);
    cov_mark::check!(moves_without_index);
    cov_mark::check!(variants_keep_rules);
    cov_mark::check!(variant_leaves_grid);
    cov_mark::check!(merger_meets_repeat);
    cov_mark::check!(move_faults);
    cov_mark::check!(goal_faults);
    for_puzzles(2_000, any_puzzle, |model, oracle| check_space(model, oracle, &meter()));
    for_puzzles(1_000, reckoning, |model, oracle| check_space(model, oracle, &meter()));
}

#[test]
fn so_has_one_whose_moves_are_indexed() {
    cov_mark::check!(index_picks_moves);
    cov_mark::check!(index_reading_faults);
    for_puzzles(40, many_names, |model, oracle| check_space(model, oracle, &meter()));
}

pub fn check_space(model: &dyn Model, oracle: &Oracle, meter: &Meter) -> Verdict {
    let mut space = model.space(meter).unwrap();
    // The start comes again, since the first call of a routine is never native.
    for node in oracle.nodes.iter().chain(&oracle.nodes[..1]) {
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
