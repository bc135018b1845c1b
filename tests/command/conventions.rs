//! Conventions, the strategies that take a number, and the order of expansion.

use itertools::Itertools;
use serde_json::{Value as Json, json};

use crate::support::*;

fn run(name: &str, options: &str) -> Run {
    puzzle(&format!("run puzzles/graph/{name}.puzzle --json {options}"))
}

fn names(states: &Json) -> String {
    states.as_array().unwrap().iter().map(|state| state["node"].as_str().unwrap()).join(" ")
}

#[test]
fn tree_search_on_romania_is_the_textbook_figure() {
    let document = run("romania", "--astar --tree --trace").exits(0).json();
    let steps = document["trace"].as_array().unwrap();
    assert_eq!(
        steps.iter().map(|step| step["taken"]["f"].clone()).collect_vec(),
        [366, 393, 413, 415, 417, 418]
    );
    let by_fagaras = &steps[3]["added"][0];
    assert_eq!((&by_fagaras["state"]["node"], &by_fagaras["f"]), (&json!("Bucharest"), &json!(450)));
    assert!(steps[5]["frontier"].as_array().unwrap().contains(&by_fagaras["id"]));
    assert_eq!(run("romania", "--greedy").each("cost"), [450]);
}

#[test]
fn without_reopening_admissible_is_not_enough() {
    assert_eq!(run("reopen", "--astar").each("cost"), [5]);
    assert_eq!(run("reopen", "--astar").each("rests_on_heuristic"), [true]);
    let closed =
        json!({"steps": 3, "cost": 6.5, "optimal": false, "guarantee": {"within": 1, "if": "consistent"}});
    assert_eq!(run("reopen", "--astar --no-reopen --summary").json()["solutions"][0], closed);
}

#[test]
fn each_convention_gives_its_own_order() {
    let orders = [
        ("--bfs", "S B A D C"),
        ("--bfs --ties alphabetical", "S A B C D"),
        ("--bfs --course aima3", "S B A D"),
        ("--bfs --course aima3 --goal-test late", "S B A D C"),
        ("--bfs --tree", "S B A D C D"),
        ("--dfs", "S A D"),
        ("--dfs --ties alphabetical", "S A C"),
        ("--iddfs --course aima3", "S S B A S B D A C D S B D"),
        ("--ucs --ties last", "S B A C D"),
        ("--astar", "S A C"),
        ("--astar --ties first", "S A B C"),
        ("--weight 2", "S A C"),
        ("--depth-limit 2", "S B D A C D"),
        ("--bidirectional", "S G B"),
        ("--beam 1", "S A C"),
        ("--hill-climb", "S A C"),
    ];
    check_each(orders.map(|case| (case.0.to_owned(), case)), |(options, order)| {
        assert_eq!(names(&run("exam", &format!("{options} --order")).json()["order"]), order);
    });
    assert_eq!(run("exam", "--iddfs --tree --order").json()["rounds"], json!([1, 3, 6, 3]));
    let stats = &run("exam", "--bfs --goal-test early").json()["stats"];
    assert_eq!([&stats["generated"], &stats["expanded"], &stats["successors"]], [4, 4, 6]);
}

#[test]
fn the_fourth_edition_expands_a_superseded_node_and_breaks_ties_by_cost() {
    let order = |graph: &str, options: &str| {
        names(&on(graph, &format!("run --order --json {options}")).exits(0).json()["order"])
    };
    let superseding = "S -> A 2, S -> B 3, A -> C 3, B -> C 1, B -> D 3, C -> G 4, D -> G 1";
    assert_eq!(order(superseding, "--ucs --course aima4"), "S A B C C D");
    assert_eq!(order(superseding, "--ucs --course aima4 --prune costlier"), "S A B C D");
    let tied = "S -> A 3, S -> B 1, A -> G 2, B -> G 9\nheuristic S: 0, A: 1, B: 3";
    assert_eq!(order(tied, "--astar --course aima4"), "S B A");
    assert_eq!(order(tied, "--astar --course aima4 --ties first"), "S A B");
}

#[test]
fn a_course_deepens_until_no_path_meets_the_limit() {
    let (diamond, two_way) = ("S -> A, S -> B, A -> B, G -> S", "S - A, G -> S");
    let rounds = [
        (diamond, "--tree", json!([1, 3, 4])),
        (diamond, "--course aima3", json!([1, 3, 4, 4])),
        (diamond, "--course aima4", json!([1, 3, 4, 4])),
        (two_way, "--prune cycles", json!([1, 2, 2])),
        (two_way, "--course aima4", json!([1, 2, 2, 2])),
        // The book's own would never end.
        (two_way, "--course aima3", json!([1, 2, 3])),
    ];
    for (graph, options, wanted) in rounds {
        let document = on(graph, &format!("run --iddfs --order --json {options}")).exits(1).json();
        assert_eq!(document["rounds"], wanted, "{graph} {options}");
    }
}

#[test]
fn a_search_that_left_something_out_has_proved_nothing() {
    let trap = "S -> A, S -> B, B -> G\nheuristic S: 2, A: 0, B: 1";
    for (options, reason) in
        [("--depth-limit 1", "depth"), ("--beam 1", "gave_up"), ("--hill-climb", "gave_up")]
    {
        let document = on(trap, &format!("run --json {options}")).exits(3).json();
        assert_eq!([&document["status"], &document["stopped_by"]], ["stopped", reason]);
        on("S -> A, G -> A\nheuristic S: 1, A: 0", &format!("run {}", options.replace('1', "2"))).exits(1);
    }
    let endless = run("romania", "--dfs --tree --order --max-states 5000").exits(3).json();
    assert_eq!((endless["order"].as_array().unwrap().len(), &endless["cut"]), (1_000, &json!(true)));
}

#[test]
fn a_combination_that_means_nothing_says_why() {
    let misfits = [
        ("--tree", "needs a named strategy"),
        ("--auto --course aima3", "needs a named strategy"),
        ("--bfs --all --tree", "lists every solution"),
        ("--bidirectional --all", "cannot list them all"),
        ("--iddfs --prune seen", "`none` or `cycles`"),
        ("--idastar --goal-test early", "no frontier"),
        ("--bfs --ties last", "no priorities"),
        ("--ucs --depth-limit 3", "it is for `--bfs`"),
        ("--bfs --until-no-cutoff", "it is for `--iddfs`"),
        ("--ucs --weight 2", "only `--astar`"),
        ("--weight 0.5", "1 or more"),
        ("--bfs --beam 2", "two strategies"),
        ("--bfs --ties alphabetical", "is for graphs"),
        ("--ids", "'--iddfs'"),
        ("--dls 3", "'--depth-limit'"),
    ];
    check_each(misfits.map(|case| (case.0.to_owned(), case)), |(options, why)| {
        puzzle(&format!("run puzzles/farmer.puzzle {options}")).exits(2).says(why);
    });
    puzzle("run puzzles/maze/keys.puzzle --bidirectional")
        .exits(2)
        .says("cannot be run backwards: what is picked up");
}

#[test]
fn compare_applies_each_choice_where_it_fits() {
    let rows = |options: &str| {
        let document =
            puzzle(&format!("compare puzzles/graph/exam.puzzle --order --json {options}")).exits(0).json();
        let row = |row: &Json| format!("{}: {}", row["strategy"].as_str().unwrap(), names(&row["order"]));
        document["rows"].as_array().unwrap().iter().map(row).collect_vec()
    };
    for options in ["--course cs188", "--weight 2", "--depth-limit 2"] {
        assert_eq!(rows(options).len(), STRATEGIES.len());
    }
    puzzle("compare puzzles/graph/exam.puzzle --bfs --greedy")
        .says("ms  not optimal")
        .says("not known to be optimal");
    assert_eq!(
        rows("--bfs --backtrack --beam 1 --goal-test early"),
        ["bfs: S B A D", "backtrack: S B D", "beam: S A C"]
    );
}

#[test]
fn each_strategy_has_a_trace_a_tree_and_a_page() {
    let shown = [
        ("--depth-limit 3", "cut off"),
        ("--weight 1.5", "f = 519.5"),
        ("--bidirectional", "the ends meet"),
        ("--beam 2", "left out"),
        ("--hill-climb", "left out"),
        ("--ucs --ties first", "replaced"),
        ("--bfs --goal-test early", "Bucharest"),
    ];
    check_each(shown.map(|case| (case.0.to_owned(), case)), |(options, label)| {
        let romania = gallery_file("graph/romania.puzzle")
            .replace("Arad - Timisoara 118", "Arad - Timisoara 118, Zerind - Fagaras 300");
        on(&romania, &format!("run --trace {options}")).exits(0).says("Step 2: take");
        on(&romania, &format!("graph {options}")).exits(0).says(label);
        on(&romania, &format!("run --html - {options}")).exits(0).says(label);
    });
}

#[test]
fn a_text_trace_leaves_out_moves_whose_own_if_fails() {
    assert!(
        !puzzle("run puzzles/custom/hanoi-by-disc.puzzle --bfs --trace")
            .exits(0)
            .out
            .contains("does not hold")
    );
    puzzle("run puzzles/custom/hanoi-by-disc.puzzle --bfs --trace --json").says("does not hold");
}
