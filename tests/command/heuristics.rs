//! Named heuristics, `--heuristic` and `puzzle heuristics`.

use serde_json::json;

use crate::support::*;

const COUNTER: &str = "var x: 0..4 = 0
move up if x < 4 { x += 1 }
move down if x > 0 { x -= 1 }
goal x == 3
heuristic exact = abs(3 - x)
heuristic twice = 2 * abs(3 - x)";

#[test]
fn the_edge_that_makes_a_heuristic_inconsistent_is_named() {
    puzzle("heuristics puzzles/graph/reopen.puzzle").exits(0).says("`bold` is not consistent: along A -> C");
    let document = puzzle("heuristics puzzles/graph/reopen.puzzle --json").json();
    let [bold, timid] = [&document["heuristics"][0], &document["heuristics"][1]];
    let violation =
        json!({"state": {"node": "A"}, "move": "C", "cost": 1, "estimate": 4, "next_estimate": 0.5});
    assert_eq!(
        [&bold["admissible"], &bold["violation"], &bold["dominates"]],
        [&json!(true), &violation, &json!(["timid"])]
    );
    assert_eq!(
        [&timid["consistent"], &timid["expanded"], &timid["dominates"]],
        [&json!(true), &json!(4), &json!([])]
    );
}

#[test]
fn an_overestimate_is_named_even_beyond_a_goal() {
    let document =
        on(COUNTER, "heuristics --json --heuristic twice --heuristic 'if x == 4 then 2 else 0'").json();
    let overestimate =
        |x, estimate, cost| json!({"state": {"vars": {"x": x}}, "estimate": estimate, "true_cost": cost});
    assert_eq!(document["heuristics"][0]["overestimate"], overestimate(0, 6, 3));
    assert_eq!(document["heuristics"][1]["overestimate"], overestimate(4, 2, 1));
    on(COUNTER, "heuristics --heuristic -1").exits(0).says("is negative").says("at the goal x = 3");
}

#[test]
fn the_branching_factor_of_a_path_is_one() {
    let branching =
        on("S -> A, A -> G\nheuristic zero", "heuristics --json").json()["heuristics"][0]["branching"]
            .clone();
    assert_eq!(branching, 1.0);
}

#[test]
fn the_first_is_the_default_and_only_zero_and_derived_are_trusted() {
    let start = |text: &str, options: &str| {
        let run = on(text, &format!("run --astar --trace --json {options}")).exits(0);
        (run.json()["trace"][0]["taken"]["h"].as_i64().unwrap(), run.each("optimal") == [true])
    };
    assert_eq!(start(COUNTER, ""), (3, false));
    assert_eq!(start(COUNTER, "--heuristic twice"), (6, false));
    assert_eq!(start(COUNTER, "--heuristic 'x + 1'"), (1, false));
    assert_eq!(start(COUNTER, "--heuristic derived"), (3, true));

    let field = maze("S....\n.....\n.....\n....E", "");
    assert_eq!(start(&field, ""), (7, true));
    assert_eq!(start(&field, "--heuristic zero"), (0, true));
    assert_eq!(start(&field, "--heuristic chebyshev"), (4, false));
    assert_eq!(start(&field, "--heuristic euclidean"), (5, false));
    assert_eq!(start(&(field + "heuristic manhattan"), ""), (7, false));

    let river = gallery_file("farmer.puzzle") + "heuristic waiting = count(everyone on right) / 2";
    assert_eq!(start(&river, ""), (2, false));
    assert!(start(&river, "--heuristic derived").1);
    assert_eq!(on(river + " * 100", "run --json").each("optimal"), [true]);
}

#[test]
fn a_declared_name_keeps_its_meaning() {
    let text = "var zero: 0..2 = 2\nmove down if zero > 0 { zero -= 1 }\ngoal zero == 0\nheuristic zero";
    assert_eq!(on(text, "run --astar --trace --json").json()["trace"][0]["taken"]["h"], 2);
}

#[test]
fn a_wrong_choice_is_told_what_there_is() {
    on(COUNTER, "run --astar --heuristic exakt").exits(2).says("`exact`, `twice`, `zero` or `derived`");
    on(COUNTER, "run --astar --heuristic manhattan").exits(2).says("only a maze");
    on(COUNTER, "run --bfs --heuristic twice").exits(0).says("does not go by --heuristic");
    on(format!("{COUNTER}\nheuristic twice = 1"), "check").exits(2).says("a name of its own");
}

#[test]
fn a_limit_leaves_the_verdict_unknown() {
    let document = on(COUNTER, "heuristics --json --max-states 3").exits(3).json();
    assert_eq!(
        [&document["stopped_by"], &document["heuristics"][0]["admissible"]],
        [&json!("states"), &json!(null)]
    );
    assert_eq!(document["heuristics"][0]["expanded"], 3);
}

const LONG_WAY: &str =
    "var x: 0..99 = 0\nvar y: 0..99 = 0\nmove east if x < 99 { x += 1 }\nmove north if y < 99 { y += 1 }
goal x + y >= 99 and y == 0\nheuristic 99 - x + 100 * y\nexpect steps 99\n";

#[test]
fn a_stopped_auto_names_astar_where_the_file_has_a_heuristic() {
    on(LONG_WAY, "run --max-states 500").exits(3).says("--astar");
    on(LONG_WAY, "test --max-states 500").exits(3).says("--astar");
    assert!(!on(LONG_WAY, "run --bfs --max-states 500").exits(3).both().contains("--astar"));
    assert!(
        !on(LONG_WAY.replace("heuristic", "#"), "run --max-states 500").exits(3).both().contains("--astar")
    );
}

#[test]
fn test_takes_a_strategy_for_the_figures_that_it_proves() {
    on(LONG_WAY, "test --astar --max-states 500").exits(0);
    on(LONG_WAY, "test --astar --heuristic zero --max-states 500").exits(3);
    let toll = "S -> G 9, S -> A 1, A -> G 1\nexpect steps 1\nexpect cost 2";
    for strategy in STRATEGIES {
        on(toll, &format!("test --{strategy}")).exits(0);
    }
    on(toll, "test --dfs").says("checks only `expect unsolvable`");
}
