//! `maximize cost`.

use crate::support::*;

const ROADS: &str = "S - A 1, S - B 5, A - B 2, A - G 4, B - G 1, S -> G 3\nmaximize cost";

#[test]
fn the_dearest_solution_is_proved_and_the_fewest_steps_stay_the_fewest() {
    on(ROADS, "run").exits(0).says("3 steps at a cost of 11, the greatest possible");
    on(format!("{ROADS}\nexpect cost 11\nexpect steps 1\nexpect optimal solutions 1"), "test --ucs").exits(0);
    on(format!("{ROADS}\nS -> G 20"), "run").says("1 step at a cost of 20").says("only the dearer counts");
}

#[test]
fn a_strategy_for_the_least_cost_is_refused_by_name() {
    for name in ["ucs", "astar", "idastar"] {
        on(ROADS, &format!("run --{name}")).exits(2).says(&format!("`{name}` looks for the least cost"));
        on(ROADS, &format!("run --all --{name}")).exits(2);
    }
    assert_eq!(on(ROADS, "run --bfs --json").json()["solutions"][0]["optimal"], false);
    assert!(!on(ROADS, "compare").exits(0).out.contains("ucs"));
    on(ROADS, "invent").exits(2).says("`maximize cost`");
}

#[test]
fn an_answer_may_not_wander() {
    let verify = |answer: &str| {
        Folder::new().with("p.puzzle", ROADS).with("a.txt", answer).run("verify p.puzzle a.txt")
    };
    verify("S B A G").says("no solution is dearer");
    verify("S A G").says("A dearer solution exists");
    verify("S B A B G").exits(1).says("never returns to a state");
    verify("S G A G").exits(1).says("ends at the first goal");
}

#[test]
fn open_ground_and_loops_in_a_row_take_no_enumeration() {
    on(field(20) + "\nmaximize cost", "run --summary --max-states 100000")
        .says("398 steps, the most possible");
    let loops = (0..200)
        .map(|n| format!("n{n} - a{n} 1, a{n} - n{0} 1, n{n} - b{n} {1}, b{n} - n{0} 1\n", n + 1, n % 2 + 1));
    let chain = loops.collect::<String>() + "start n0\ngoal n200\nmaximize cost";
    on(&chain, "run --summary --max-states 100000").says("at a cost of 500");
    on(&chain, "count --optimal --max-states 100000").says(&(1_u128 << 100).to_string());
}

#[test]
fn the_dearest_are_listed_without_going_through_the_rest() {
    let cost = |from: usize, to: usize| if to == from + 1 { 9 } else { 1 };
    let edges =
        (1..16).flat_map(|to| (0..to).map(move |from| format!("n{from} - n{to} {}\n", cost(from, to))));
    let complete = edges.collect::<String>() + "start n0\ngoal n15\nmaximize cost";
    on(complete, "run --all --optimal --summary").says("at a cost of 135").says("1 optimal solution in all");
}
