//! Where a move may cost nothing, the default strategy does not wander.

use itertools::Itertools;

use super::dice::Dice;
use super::generate::{graph, network};
use super::oracle::Oracle;
use super::runner::{Verdict, for_puzzles, meter};
use crate::analysis::{Strategy, solve};
use crate::kinds::Model;
use crate::search::Cost;

fn marsh(dice: &mut Dice) -> String {
    let ground = dice.pick(&["«~|~|~|#»", "«~|~|.|#|^»", "«~|.|.|^|^»"]);
    let row = ground.repeat(4);
    let rows = format!("S{row}\n{row}«~|~|$»\n~{row}\n{row}«E|.»\n«{row}E|E{row}»");
    let gait = "«|||moves king|moves octile|moves knight|slippery»";
    dice.fill(&format!(
        "maze \"\"\"\n{rows}\n\"\"\"\nterrain \"~\" costs 0\nterrain \"^\" costs «2|3|2000»\ncollect \"$\"\n{gait}\n"
    ))
}

/// The first number of steps in which a goal can be reached at the least cost.
fn fewest_steps_at(least_cost: Cost, oracle: &Oracle) -> usize {
    let mut costs = oracle.nodes.iter().map(|node| node.is_goal().then_some(Cost::ZERO)).collect_vec();
    let mut steps = 0;
    while !costs[oracle.starts.clone()].contains(&Some(least_cost)) {
        let within_one_more = oracle.nodes.iter().zip(&costs).map(|(node, &known)| {
            let ways = node.edges().iter().filter_map(|&(to, cost)| costs[to]?.checked_add(cost));
            ways.chain(known).min()
        });
        costs = within_one_more.collect();
        steps += 1;
    }
    steps
}

fn check(model: &dyn Model, oracle: &Oracle, is_judged: impl Fn(&[usize]) -> bool) -> Verdict {
    let Some(least_cost) = oracle.least_cost() else { return Verdict::Skipped };
    let solution = solve(model, Strategy::Auto, &meter()).unwrap().unwrap();
    if !is_judged(&oracle.check_solution(&solution)) {
        return Verdict::Skipped;
    }
    assert_eq!((solution.cost, solution.steps()), (least_cost, fewest_steps_at(least_cost, oracle)));
    Verdict::Holds
}

fn has_free_move(oracle: &Oracle, node: usize) -> bool {
    oracle.nodes[node].edges().iter().any(|&(_, cost)| cost == Cost::ZERO)
}

#[test]
fn a_maze_is_crossed_in_the_fewest_steps_that_cost_least() {
    for_puzzles(400, marsh, |model, oracle| check(model, oracle, |_| true));
}

#[test]
fn so_is_a_graph() {
    let with_free_edge = |dice: &mut Dice| graph(dice) + "S -> b 0\n";
    for_puzzles(400, with_free_edge, |model, oracle| check(model, oracle, |_| true));
}

#[test]
fn so_is_a_custom_puzzle_whose_path_meets_a_free_move() {
    for_puzzles(200, network, |model, oracle| {
        check(model, oracle, |path| path.iter().rev().skip(1).any(|&node| has_free_move(oracle, node)))
    });
}
