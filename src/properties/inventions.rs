//! Invented starts against the whole graph, and the files that are written for them.

use itertools::Itertools;

use super::generate::any_puzzle;
use super::oracle::Oracle;
use super::runner::{Verdict, for_all, for_puzzles, meter, small_limits};
use crate::analysis::invent::{Wishes, invent};
use crate::diagnostic::Source;
use crate::kinds::testing::load;
use crate::kinds::{Model, Parsed, Template};
use crate::limits::Limits;

const EVERY_START: Wishes = Wishes { limit: usize::MAX, cost: None, unique: false, seed: None };

/// Each cheapest solution's steps, and the ways in which a player can make them.
fn cheapest_solutions(model: &dyn Model) -> Option<Vec<(usize, usize)>> {
    let oracle = Oracle::new(model)?;
    let moves = |(&from, &to): (&usize, &usize)| {
        let attempts = model.attempts(&oracle.nodes[from].state, usize::MAX, &meter()).unwrap();
        let made = attempts.into_iter().filter_map(|attempt| attempt.result.ok());
        made.filter(|next| next.state == oracle.nodes[to].state).min_set_by_key(|next| next.cost).len()
    };
    let cheapest = oracle.solutions()?.into_iter().min_set_by_key(|path| oracle.cost(path));
    Some(
        cheapest
            .iter()
            .map(|path| {
                (path.len() - 1, path.iter().tuple_windows().map(moves).fold(1, usize::saturating_mul))
            })
            .collect(),
    )
}

#[test]
fn starts_have_the_costs_and_solutions_claimed() {
    cov_mark::check!(free_detour_is_followed);
    cov_mark::check!(one_solution_of_several_moves);
    for_puzzles(600, any_puzzle, |model, oracle| {
        if oracle.nodes.len() > 60 {
            return Verdict::Skipped;
        }
        let all = match invent(model, EVERY_START, &meter()) {
            Ok(all) => all,
            Err(fault) => {
                oracle.check_fault(fault);
                return Verdict::Holds;
            }
        };
        let can_start = oracle
            .nodes
            .iter()
            .zip(oracle.least_costs())
            .filter(|(node, _)| !node.is_goal() && model.can_start_at(&node.state));
        let expected = can_start.filter_map(|(node, cost)| Some((cost?, &node.state))).sorted().collect_vec();
        assert_eq!(
            all.starts.iter().map(|start| (start.figures.cost, &start.state)).sorted().collect_vec(),
            expected
        );
        assert!(all.starts.iter().rev().is_sorted_by_key(|start| start.figures.cost));

        let unique = invent(model, Wishes { unique: true, ..EVERY_START }, &meter()).unwrap().starts;
        for start in all.starts.iter().step_by(3) {
            let Some(solutions) = cheapest_solutions(&*model.starting_at(&start.state)) else { continue };
            assert_eq!(start.optimal_solutions, Some(solutions.len().into()));
            assert_eq!(Some(start.figures.steps), solutions.iter().map(|&(steps, _)| steps).min());
            assert_eq!(
                unique.iter().any(|other| other.state == start.state),
                matches!(solutions[..], [(_, 1)])
            );
            if let [(_, 2..)] = solutions[..] {
                cov_mark::hit!(one_solution_of_several_moves);
            }
        }
        Verdict::Holds
    });
}

#[test]
fn each_written_file_loads_and_has_the_cost_claimed() {
    for_all(500, any_puzzle, |text| {
        let limits = Limits { max_states: 1_000, ..small_limits() };
        let parsed = Parsed::new(Source::new("test.puzzle", text), &|_| unreachable!(), &limits).unwrap();
        let Ok(puzzle) = parsed.check(&limits) else { return Verdict::Skipped };
        let model = &*puzzle.model;
        let wishes = Wishes { limit: 40, seed: Some(1), ..EVERY_START };
        let starts =
            invent(model, wishes, &model.meter(&limits)).map_or(vec![], |inventions| inventions.starts);
        if starts.is_empty() {
            return Verdict::Skipped;
        }
        let template = Template::new(&parsed, &limits).unwrap();
        for start in starts.iter().step_by(7) {
            let variant = template.variant(&start.state, &start.expectations(model), &limits).unwrap();
            let written = load(&variant).unwrap().model;
            assert_eq!(
                written.view(written.start()).to_json(),
                model.view(&start.state).to_json(),
                "{variant}"
            );
            let Some(oracle) = Oracle::new(&*written) else { continue };
            assert_eq!(oracle.least_cost(), Some(start.figures.cost), "{variant}");
        }
        Verdict::Holds
    });
}
