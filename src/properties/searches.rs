//! Every strategy, fast path, estimate and count against the oracle.

use std::collections::VecDeque;

use itertools::Itertools;

use super::dice::Dice;
use super::generate::any_puzzle;
use super::oracle::{Oracle, Path};
use super::{about, load};
use crate::analysis::count::count;
use crate::analysis::verify::{Ruling, verify};
use crate::analysis::{AllSolutions, Solution, Strategy, solve, solve_observed};
use crate::diagnostic::Code;
use crate::kinds::{Count, Model};
use crate::limits::Limits;
use crate::search::{Cost, Meter, Observer, SearchError, SearchStep, StateSpace};

fn meter() -> Meter {
    Meter::new(&Limits::default(), 0)
}

/// `check` returns whether it could judge the puzzle, and must manage that for `cases` of them.
fn for_puzzles(cases: usize, mut check: impl FnMut(&dyn Model, &Oracle) -> bool) {
    let (mut dice, mut judged) = (Dice::new(), 0);
    for _ in 0..4 * cases {
        let text = any_puzzle(&mut dice);
        about(&text, || match load(&text) {
            Ok(puzzle) => judged += usize::from(check(&*puzzle.model, &Oracle::new(&*puzzle.model))),
            Err(error) => {
                let invalid = error.diagnosis().unwrap();
                assert_eq!(invalid.diagnostics[0].code, Code::IllegalStart, "{:?}", invalid.diagnostics)
            }
        });
        if judged == cases {
            return;
        }
    }
    panic!("only {judged} puzzles could be judged");
}

fn numbered(oracle: &Oracle, solution: &Solution) -> Path {
    let path: Path = solution.path.iter().map(|state| oracle.numbers[state]).collect();
    assert!(path.iter().all_unique());
    assert_eq!(path.iter().positions(|&state| oracle.is_goal[state]).collect_vec(), [solution.steps()]);
    assert_eq!(oracle.cost(&path), solution.cost);
    path
}

#[test]
fn a_space_has_the_moves_and_goals_of_the_plain_rules() {
    for_puzzles(1_500, |model, oracle| {
        let meter = meter();
        let mut space = model.space(&meter).unwrap();
        for (node, state) in oracle.states.iter().enumerate() {
            let mut edges = vec![];
            let visit = |next: &[u64], cost| {
                edges.push((oracle.numbers[next], cost));
                Ok(())
            };
            space.successors(state, visit).unwrap();
            assert_eq!(
                edges.into_iter().unique_by(|&(to, cost)| (to, cost.whole, cost.diagonal)).collect_vec(),
                oracle.edges[node]
            );
            assert_eq!(space.is_goal(state).unwrap(), oracle.is_goal[node]);
        }
        true
    });
}

#[test]
fn no_derived_estimate_exceeds_the_true_cost() {
    for_puzzles(2_000, |model, oracle| {
        let meter = meter();
        let mut space = model.space(&meter).unwrap();
        for (state, least) in oracle.states.iter().zip(oracle.least_costs()) {
            let estimate = space.estimate(state).unwrap();
            assert!(least.is_none_or(|least| estimate <= least), "{estimate} in {}", model.state_text(state));
        }
        true
    });
}

#[test]
fn every_strategy_keeps_its_promise() {
    for_puzzles(1_500, |model, oracle| {
        let (least, (shortest, ..)) = (oracle.least_costs()[0], oracle.marking_search(VecDeque::pop_front));
        for strategy in Strategy::ALL.iter().copied() {
            let solution = solve(model, strategy, &meter()).unwrap();
            assert_eq!(solution.is_some(), least.is_some(), "{strategy:?}");
            let Some(solution) = solution else { continue };
            let (is_cheapest, is_shortest) = (
                Some(solution.cost) == least,
                Some(numbered(oracle, &solution).len()) == shortest.as_ref().map(Vec::len),
            );
            assert!(is_cheapest || !solution.proof.least_cost, "{strategy:?}");
            assert!(is_shortest || !solution.proof.fewest_steps, "{strategy:?}");
            assert!(
                solution.proof.least_cost
                    || !matches!(
                        strategy,
                        Strategy::Auto | Strategy::Ucs | Strategy::AStar | Strategy::IdaStar
                    )
            );
            assert!(solution.proof.fewest_steps || !matches!(strategy, Strategy::Bfs | Strategy::Iddfs));
        }
        true
    });
}

#[test]
fn a_queue_and_a_stack_give_the_textbook_moves_and_counts() {
    for_puzzles(600, |model, oracle| {
        for (strategy, take) in
            [(Strategy::Bfs, VecDeque::pop_front as fn(&mut _) -> _), (Strategy::Dfs, VecDeque::pop_back)]
        {
            let meter = meter();
            let path = solve(model, strategy, &meter).unwrap().map(|solution| numbered(oracle, &solution));
            assert_eq!((path, meter.stats().generated, meter.stats().expanded), oracle.marking_search(take));
        }
        true
    });
}

#[test]
fn watching_a_search_changes_nothing() {
    struct Idle;
    impl Observer for Idle {
        fn round(&mut self, _: Cost) -> Result<(), SearchError> {
            Ok(())
        }
        fn step(&mut self, _: &SearchStep) -> Result<(), SearchError> {
            Ok(())
        }
    }
    for_puzzles(400, |model, _| {
        for strategy in Strategy::ALL.iter().copied() {
            let strategy = crate::analysis::watchable(strategy, model);
            let [unwatched, watched] = [false, true].map(|is_watched| {
                let meter = meter();
                let solved = if is_watched {
                    solve_observed(model, strategy, &meter, &mut Idle)
                } else {
                    solve(model, strategy, &meter)
                };
                (
                    solved.unwrap().map(|solution| solution.path),
                    meter.stats().generated,
                    meter.stats().expanded,
                )
            });
            assert_eq!(unwatched, watched, "{strategy:?}");
        }
        true
    });
}

#[test]
fn every_strategy_lists_the_same_solutions_in_its_own_order() {
    for_puzzles(300, |model, oracle| {
        let Some(all) = oracle.solutions().filter(|all| all.len() < 500) else { return false };
        let least = all.iter().map(|path| oracle.cost(path)).min();
        for (strategy, only_cheapest) in Strategy::ALL.iter().copied().cartesian_product([false, true]) {
            let meter = meter();
            let mut space = model.space(&meter).unwrap();
            let mut solutions =
                AllSolutions::new(model, &mut space, strategy, only_cheapest, &meter).unwrap();
            let listed = std::iter::from_fn(|| solutions.next_solution().unwrap())
                .inspect(|found| assert!(!found.proof.least_cost || Some(found.cost) == least));
            let listed = listed.map(|solution| numbered(oracle, &solution)).collect_vec();
            let wanted = all.iter().filter(|path| !only_cheapest || Some(oracle.cost(path)) == least);
            assert!(listed.iter().sorted().eq(wanted.clone().sorted()), "{strategy:?}");
            match strategy {
                Strategy::Backtrack => assert!(listed.iter().eq(wanted)),
                Strategy::Dfs => assert!(listed.iter().rev().eq(wanted)),
                Strategy::Bfs | Strategy::Iddfs => assert!(listed.is_sorted_by_key(Vec::len)),
                _ => assert!(listed.is_sorted_by_key(|path| oracle.cost(path))),
            }
        }
        true
    });
}

#[test]
fn counts_equal_enumeration() {
    for_puzzles(1_500, |model, oracle| {
        assert_eq!(count(model, Count::States, &meter()).unwrap(), oracle.states.len().into());
        let Some(all) = oracle.solutions() else { return false };
        assert_eq!(count(model, Count::Solutions, &meter()).unwrap(), all.len().into());
        assert_eq!(
            count(model, Count::OptimalSolutions, &meter()).unwrap(),
            all.iter().min_set_by_key(|path| oracle.cost(path)).len().into()
        );
        true
    });
}

#[test]
fn a_solution_as_it_is_written_passes_verify() {
    for_puzzles(400, |model, _| {
        let Some(solution) = solve(model, Strategy::Dfs, &meter()).unwrap() else { return false };
        let typed = solution
            .moves(model)
            .zip(1..)
            .map(|(step, number)| format!("{number}. {}", step.name.to_string().to_uppercase()))
            .join("\n");
        let judgement = verify(model, &typed, &meter()).unwrap();
        assert!(matches!(judgement.ruling, Ruling::Valid(_)));
        assert_eq!((judgement.path, judgement.cost), (solution.path, solution.cost));
        true
    });
}

#[test]
fn the_grid_searches_agree_with_breadth_first_search_on_winding_mazes() {
    let mut dice = Dice::new();
    for _ in 0..60 {
        let (floor, wall) = (".".repeat(19), "#".repeat(18));
        let rows = [
            format!("{floor}«.|.|.|.|.|.|.|#»{floor}"),
            format!("#{wall}«#|#|#|.»{wall}."),
            format!("{floor}.{floor}"),
            format!(".{wall}«#|#|#|.»{wall}#"),
        ];
        let drawing = dice.fill(&rows.iter().cycle().take(21).join("\n"));
        let text = format!(
            "maze \"\"\"\n{drawing}\n\"\"\"\nstart at (0, 0)\ngoal at (-1, -1)\n{}",
            dice.fill("«|moves king»")
        );
        let steps = |strategy| {
            solve(&*load(&text).unwrap().model, strategy, &meter()).unwrap().map(|solution| solution.steps())
        };
        about(&text, || assert_eq!(steps(Strategy::Auto), steps(Strategy::Bfs)));
    }
}
