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
        "nodes S, A\nnodes G\n\"S\" -> \"A\" 2\nA -> G 3",
        "S - A - 2\nA-G-3",
        "S -> A -> 2, A -> G - 3",
        "S - A - 2.0, A - G - (1 + 2)",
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
fn a_dash_is_read_as_it_is_meant() {
    let paths: [(&str, &[&str]); 12] = [
        ("S-A-G", &["A", "G"]),
        ("S - A - G", &["A", "G"]),
        ("1-A-G\nstart 1", &["A", "G"]),
        ("S - 1 - 2 - G, S - 3 - G", &["3", "G"]),
        ("nodes S, 1, G\nS - 1 - G", &["1", "G"]),
        ("S - A - 3, 3 - G", &["A", "3", "G"]),
        ("1-2-3\n3-4-5\nstart 1\ngoal 4", &["2", "3", "4"]),
        ("Arad - Cluj-Napoca\nCluj-Napoca - Iasi\nstart Arad\ngoal Iasi", &["Cluj-Napoca", "Iasi"]),
        ("S -> Stoke-on-Trent 2\n\"Stoke-on-Trent\"->G 1", &["Stoke-on-Trent", "G"]),
        ("Room-1 - Room-2 - 4\nstart Room-1\ngoal Room-2\nheuristic Room-1: 3", &["Room-2"]),
        ("S - Ulm 3, Ulm - Neu-Ulm 4, Neu-Ulm - G 1\nnodes S, G, Ulm, Neu-Ulm", &["Ulm", "Neu-Ulm", "G"]),
        ("S - Baden-Baden - G, S - Baden-Baden", &["Baden-Baden", "G"]),
    ];
    check_each(paths.map(|case| (case.0.to_owned(), case)), |(text, moves)| {
        for text in [text.into(), piped("fmt -", text).exits(0).out] {
            let run = on(text, "run --json").exits(0);
            assert_eq!((run.each("moves"), &*run.err), (vec![json!(moves)], ""));
        }
    });
}

#[test]
fn a_doubtful_dash_is_refused() {
    let doubts = [
        ("S -3- A, A -4- G", "`3` may be a cost or a node"),
        ("S - A - G - 5", "`5` may be a cost or a node"),
        ("S - A - 3, A - 7, 7 - G", "`3` may be a cost or a node"),
        ("1 - 2 - 4\n2 - 3 - 1\n1 - 3 - 7\nstart 1\ngoal 3", "`4` may be a cost or a node"),
        ("S - 1 - 2\nS - 2 - 9\n1 - 2 - 3\n2 - G - 1", "`2` may be a cost or a node"),
        ("1 - 2 - 7\n2 - 4 - 3\n1 - 4 - 20\n5 - 6 - 1\nstart 1\ngoal 4", "`7` may be a cost or a node"),
        ("1 - 2 - 4\n2 - 3 - 1.5\n3 - 4 - 2\nstart 1\ngoal 4", "`4` may be a cost or a node"),
        ("S - Cluj-Napoca - G", "write `\"Cluj-Napoca\"` for one node"),
        ("S - A-B, A - G", "or `A - B` for several"),
        ("S -> A-3, A -> G-2", "or `A 3` for a cost"),
        ("S-Cluj-Napoca\n\"Cluj-Napoca\" - G", "`Cluj-Napoca` may be one node"),
    ];
    check_each(doubts.map(|case| (case.0.to_owned(), case)), |(text, message)| {
        on(text, "run").exits(2).says("doubtful_edge").says(message);
        piped("fmt -", text).exits(2);
    });
}

fn warnings(text: &str) -> Vec<String> {
    let report = on(text, "check --json").exits(0).json();
    let found = report["diagnostics"].as_array().unwrap();
    found.iter().map(|warning| warning["message"].as_str().unwrap().into()).collect()
}

#[test]
fn a_missing_cost_and_an_unreached_node_are_pointed_out() {
    assert_eq!(warnings("S -> A 4, A -> G, S -> G"), ["this edge has no cost, though others have one"]);
    assert_eq!(warnings("S -> G, B -> G, X - Y"), ["no path leads from `S` to `B`, `X` or `Y`"]);
    assert_eq!(warnings("S -> A, G -> A\nexpect unsolvable"), [""; 0]);
}

#[test]
fn a_slip_in_a_name_is_pointed_out_and_a_family_of_names_is_not() {
    let star = |names: &str| {
        names.split(',').map(|name| format!("S - \"{name}\"\n")).collect::<String>() + "S - G\n"
    };
    for pair in [
        "Sibiu,Sibui",
        "Arad,Ard",
        "Fagaras,Fagoras",
        "A,a",
        "New York,NewYork",
        "Iași,Iasi",
        "node10,ndoe10",
    ] {
        let message = format!("`{}` are two different nodes", pair.replace(',', "` and `"));
        assert_eq!(warnings(&star(pair)), [message]);
    }
    let families = [
        "A1,A2",
        "node10,node11",
        "North,South",
        "RoomA,RoomB,Room",
        "Iran,Iraq",
        "n1_11,n11_1",
        "LLRR,LRLR,RLLR",
        "cat,cot",
    ];
    for names in families {
        assert_eq!(warnings(&star(names)), [""; 0], "{names}");
    }
    assert_eq!(warnings("nodes S, G, a, A\nS - a, S - A, S - G"), [""; 0]);
    let crowd: String = (0..3_000).map(|town| format!("S - town{town}\n")).collect();
    assert_eq!(warnings(&(crowd + &star("Sibiu,Sibui,twon77"))).len(), 2);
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
        ("S -> G 0.0000000000000000001", "at most 18 decimal places"),
        ("S -> G 99999999999999999999", "does not fit"),
        ("S - A - G 3", "a chain takes no cost"),
        ("S -> A - G", "one kind of arrow"),
        ("A -> B", "name it, as in `start A`"),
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

#[test]
fn a_long_list_means_the_same_and_takes_little_room_however_it_is_laid_out() {
    const LAST: usize = 20_000;
    let edges: Vec<String> = (0..LAST).map(|node| format!("\"n {node}\" -> \"n {}\" 2", node + 1)).collect();
    let estimates: Vec<String> = (0..LAST).map(|node| format!("\"n {node}\": 1")).collect();
    let file = |between_edges: &str, between_estimates: &str| {
        let ends = format!("start \"n 0\"\ngoal \"n {LAST}\"");
        format!("{}\nheuristic h = {}\n{ends}", edges.join(between_edges), estimates.join(between_estimates))
    };
    for text in [file("\n", "\nheuristic h = "), file(", ", ",\n")] {
        assert_eq!(
            on(text, "run --astar --summary --json --max-memory 12MiB").exits(0).each("cost"),
            [2 * LAST]
        );
    }
    let line = edges[..1_000].join(", ");
    on(line.replace("\"n 700\" 2", "\"n 700\" -2"), "check").exits(2).says("below 0");
    on(line.replace("\"n 257\" 2", "\"n 257\" 2."), "check").exits(2).says("syntax");
}
