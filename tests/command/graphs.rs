//! Graphs: their syntax, and that what other kinds have works for them.

use serde_json::json;

use crate::support::*;

#[test]
fn every_way_of_writing_an_edge_means_the_same() {
    let texts = [
        "S -> A 2, A -> G 3",
        "edges S -> A: 2, A - G cost 3.",
        "edge: S <-> A (t - 1)\nA--G 3.000\nparam t = 3",
        "\u{feff}S->A 2,\r\n  A->G 3  # on two lines\r\n",
        "nodes S, A, G, alone_here\n\"S\" -> \"A\" 2\nA -> G 3",
        "start - A 2\ngoal - A 3\nstart start\ngoal goal",
        "1 -> A 2, A -> 2 3\nstart \"1\"\ngoal 2, 2",
    ];
    check_each(texts.map(|text| (text.to_owned(), text)), |text| {
        let run = on(text, "run --json").exits(0);
        assert_eq!(
            (run.each("cost"), &run.each("moves")[0][0], &*run.err),
            (vec![json!(5)], &json!("A"), "")
        );
    });
}

#[test]
fn a_chain_costs_one_a_step_and_its_nodes_are_strings() {
    let run = on("1-2-3\nstart 3\ngoal 1", "run --json").exits(0);
    assert_eq!(run.each("states"), [json!([{"node": "3"}, {"node": "2"}, {"node": "1"}])]);
    assert_eq!(run.each("cost"), [2]);
}

#[test]
fn decimals_are_exact() {
    let text = "S -> A 0.1, A -> G 0.2, S -> G .3\nexpect cost 0.3\nexpect optimal solutions 2\n";
    on(text, "test").exits(0);
    assert_eq!(on(text, "run --json").each("cost"), [0.3]);
    on("S -> G 6.5\nexpect cost 6", "test").exits(1).says("it is 6.5, not 6");
}

#[test]
fn a_repeated_edge_is_the_cheaper_at_the_first_place() {
    let run = on("S -> A 5, S -> B 1, S -> A 2, S -> S\nA -> G, B -> G", "run --backtrack --json").exits(0);
    assert_eq!(run.each("cost"), [3]);
    run.says("given twice").says("to itself");
}

#[test]
fn a_mistake_is_named() {
    let mistakes = [
        ("S -> G -1", "a cost cannot be below 0"),
        ("S - G -1", "a cost cannot be below 0"),
        ("S - G (1 - 2)", "a cost cannot be below 0"),
        ("S -> G 0.0000001", "at most 6 decimal places"),
        ("S -> G 99999999999999999999", "does not fit"),
        ("S - A - G 3", "a chain takes no cost"),
        ("S -> A - G", "one kind of arrow"),
        ("A -> B", "name it, as in `start A`"),
        ("S -> G\nstart S, G", "exactly one start"),
        ("S -> Gate\ngoal gate", "did you mean `Gate`?"),
        ("nodes S, G\nS -> X, X -> G", "add it to the `nodes` line"),
        ("S -> A, A -> G\nheuristic S: 1", "no estimate for `A`"),
        ("S -> G\nheuristic S: 1\nheuristic S: 2", "two estimates"),
        ("S -> G\nheuristic S = 1, G = 0", "write `heuristic S: 1, G: 0`"),
        ("S -> G\nheuristic manhattan", "only a maze"),
        ("S -> A 1 A -> G 2", "write `S -> A 1, A -> G 2`"),
        ("S -> G, G -> New York 2", "write `S -> G, G -> \"New York\" 2`"),
        ("S → G 2", "write `S -> G 2`"),
        ("S -> G\nvar x: 0..1 = 0", "the file is a graph"),
    ];
    check_each(mistakes.map(|case| (case.0.to_owned(), case)), |(text, message)| {
        on(text, "check").exits(2).says(message);
    });
}

#[test]
fn a_file_of_another_kind_keeps_its_words() {
    on("goal - x == -1\nvar x: 0..1 = 0\nmove edges { x = 1 }", "run").exits(0);
    on("nodes eats edge unless node\nentities nodes, edge, node\nboat capacity 2", "run").exits(0);
}

#[test]
fn standard_input_is_a_graph_only_if_it_is_no_drawing() {
    piped("run -", "S -> G 3\n").exits(0).says("at a cost of 3");
    piped("run - --open -", "S-G\n").exits(0).says("2 steps");
}

#[test]
fn it_is_listed_counted_explained_swept_and_formatted() {
    assert_eq!(puzzle("run puzzles/graph/exam.puzzle --all --json").each("cost"), [7, 10, 13]);
    assert_eq!(puzzle("count puzzles/graph/romania.puzzle --json").json()["states"], "20");
    on("S -> A, B -> A 2, B -> G", "run").exits(1).says("in 3 steps at a cost of 4 if `B -> A` were two-way");
    on("param toll = 0\nS -> G (toll), S -> A, A -> G", "sweep --set toll=0,5")
        .exits(0)
        .says("0     0      1\n   5     2      2");
    let tidy = piped("fmt -", "EDGES S->A:2.50 and A<->B COST .1\nB--G(1+1)\nHeuristic h=S:-0.5,A:1,B:0")
        .exits(0)
        .out;
    assert_eq!(
        tidy,
        "edges S -> A: 2.50, A <-> B cost .1\nB -- G (1 + 1)\nheuristic h = S: -0.5, A: 1, B: 0\n"
    );
}

#[test]
fn a_large_graph_is_solved() {
    let edges: String =
        (0..20_000).map(|node| format!("{node} - {} 1.5, {node} -> {} 2\n", node + 1, node + 2)).collect();
    assert_eq!(on(edges + "start 0\ngoal 20000", "run --summary --json").each("cost"), [20_000]);
}
