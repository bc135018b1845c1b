//! Puzzles with several starts.

use serde_json::json;

use crate::support::*;

const FORK: &str = "A -> C 5, B -> C 1, C -> G 1, A -> B 1\nstart A, B";
const DIALS: &str = "var dial[1..2]: 0..3 = any of [0, 1]\nmove turn(i in 1..2) if dial[i] < 3 { dial[i] += 1 }\ngoal dial == [2, 2]";

#[test]
fn a_solution_says_which_start_it_has() {
    on(FORK, "run").exits(0).says("2 steps at a cost of 2 from B, the least possible");
    assert_eq!(on(FORK, "run --json").json()["solutions"][0]["start"], json!({"node": "B"}));
    on(DIALS, "run").says("2 moves from dial = [1, 1]");
}

#[test]
fn they_enter_the_frontier_in_order_and_none_is_generated() {
    on(FORK, "run --bfs --order").says("Order: A, B, C").says("2 nodes generated");
    on(FORK, "run --dfs --order").says("Order: B, C");
}

#[test]
fn an_early_goal_test_looks_at_every_start() {
    on("A -> G\nstart A, G", "run --bfs --goal-test early").says("0 steps from G");
}

#[test]
fn solutions_are_summed_and_states_are_not() {
    let counts = on(FORK, "count --states --solutions --optimal --json").json();
    assert_eq!([&counts["states"], &counts["solutions"], &counts["optimal_solutions"]], ["4", "3", "1"]);
}

#[test]
fn an_answer_begins_at_the_start_that_it_names_or_that_suits_it() {
    let folder = Folder::new().with("fork.puzzle", FORK).with("dials.puzzle", DIALS);
    let verify = |file: &str, answer: &str| {
        folder.write("answer.txt", answer);
        folder.run(&format!("verify {file}.puzzle answer.txt"))
    };
    verify("fork", "A, C, G").says("at a cost of 6 from A").says("A cheaper solution exists");
    verify("fork", "C, G").says("from B").says("It is optimal");
    verify("fork", "Start: A\nPath: C, G").says("at a cost of 6 from A");
    verify("fork", "Start: C\nPath: G").exits(1).says("names none of the starts");
    verify("fork", "C, G\nCost: 6").exits(0).says("from A");
    verify("dials", "dial = [0, 0]\nturn(1)\nturn(2)").exits(1).says("Unfinished");
    verify("dials", "turn(1)\nturn(1)\nturn(2)").says("Valid").says("from dial = [0, 1]");
    for start in
        ["1. Start: A", "* Start node: A", "Start: A, Goal: G", "Start = A # mine", "Starting from A."]
    {
        verify("fork", &format!("{start}\nC\nG")).says("at a cost of 6 from A");
    }
    verify("fork", "From: Alice\nC, G").says("from B");

    folder.write("one.puzzle", FORK.replace("start A, B", "start B"));
    verify("one", "Start: A\nC, G").exits(1).says("names none of the starts");
    folder.write(
        "two.puzzle",
        "var x: 0..5 = any of 1..2\nvar from: 0..1 = any of 0..1\nmove inc if x < 5 { x += 1 }\ngoal x == 4",
    );
    verify("two", "from = 1\nx = 1\ninc\ninc").exits(1).says("Unfinished");
    verify("two", "from = 1\nx = 2\ninc\ninc").exits(0).says("x = 2").says("from = 1");
    verify("two", "inc\ninc\ninc\nx = 4").exits(0).says("x = 1");
}

#[test]
fn a_second_mark_leads_to_any_of() {
    on(maze("S....E.S", ""), "run").exits(2).says("`start any of \"S\"`");
    on(maze("S....E.S", "start any of \"S\""), "run").says("2 steps from (0, 7)");
    on(maze("S....E.S", "start any of \"S\"\nvar tired = false\neach step { tired = true }"), "run")
        .says("2 steps from (0, 7)");
}

#[test]
fn every_start_must_keep_the_rules_and_there_is_a_limit_to_them() {
    on(format!("{DIALS}\nforbid dial == [1, 0]"), "run").exits(2).says("illegal_start");
    on(DIALS.replace("dial[1..2]", "dial[1..20]"), "run").exits(2).says("1,000,000 starts");
    on(DIALS.replace("[0, 1]", "[]"), "run").exits(2).says("nothing to start from");
}
