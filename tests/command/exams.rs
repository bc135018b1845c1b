//! A lecturer's work: ties either way, forms, tables, figures and variants.

use itertools::Itertools;
use serde_json::json;

use crate::support::{Folder, Run, gallery_file, on};

const DIAMOND: &str = "S -> A 1, S -> B 1, A -> G 2, B -> G 3\nheuristic S: 2, A: 2, B: 1";

fn marked(puzzle: &str, answer: &str, options: &str) -> Run {
    Folder::new()
        .with("p.puzzle", puzzle)
        .with("a.csv", answer)
        .run(&format!("verify p.puzzle a.csv {options}"))
}

#[test]
fn ties_may_go_either_way_and_a_mark_names_each() {
    for strategy in ["ucs", "bfs"] {
        for order in ["S A B", "S B A G", "s, b, a"] {
            marked(DIAMOND, order, &format!("--{strategy} --order --ties any")).exits(0);
        }
    }
    let wrong = marked(DIAMOND, "S G", "--ucs --order --ties any").exits(1);
    assert!(wrong.out.contains("place 2: line 1 has `G`, but `A` or `B` comes next"), "{}", wrong.out);
    marked(DIAMOND, "S A G", "--astar --order --ties any").exits(1);
    marked("S -> A, S -> B\ngoal A, B", "S B", "--bfs --course aima3 --order --ties any").exits(0);
    let level = "S -> A, S -> B, A -> G, B -> G\nheuristic S: 2, A: 1, B: 1";
    for (order, status) in [("S B G", 0), ("S A G", 0), ("S A B G", 1)] {
        marked(level, order, "--hill-climb --order --ties any").exits(status);
    }
    assert!(marked(DIAMOND, "S, SA, SB", "--ucs --order").out.contains("it lists paths"));
    assert!(marked(DIAMOND, "S\nS A G", "--iddfs --order").out.starts_with("Wrong at place 4"));
    let beside_goal = marked("S -> G, S -> A, A -> B", "S B", "--ucs --order --ties any");
    assert!(beside_goal.out.contains("`A` or `G` comes next"));
    on(DIAMOND, "run --ucs --ties any").exits(2);
}

#[test]
fn a_large_graph_of_equal_costs_is_marked_within_its_own_size() {
    let leaves = (0..50_000).map(|leaf| format!("n{leaf}")).collect_vec();
    let star = leaves.iter().map(|leaf| format!("S -> {leaf}, {leaf} -> G")).join("\n");
    let order = format!("S\n{}", leaves.iter().rev().join("\n"));
    marked(&star, &order, "--ucs --order --ties any --max-states 50001").exits(0);
}

#[test]
fn mit_backs_up_and_breaks_ties_by_path() {
    let moves = |text: &str, options: &str| {
        on(text, &format!("run {options} --json")).json()["solutions"][0]["moves"].clone()
    };
    let dead_end = "S -> A, S -> B, B -> C, C -> G\nheuristic S: 3, A: 1, B: 2, C: 5";
    on(dead_end, "run --hill-climb").exits(3);
    assert_eq!(moves(dead_end, "--hill-climb --course mit"), json!(["B", "C", "G"]));
    // The beam has no room for B at first, and meets it again.
    let again = "S -> A, S -> B, A -> B, B -> G\nheuristic S: 3, A: 1, B: 2";
    on(again, "run --beam 1").exits(3);
    assert_eq!(moves(again, "--beam 1 --course mit"), json!(["A", "B", "G"]));
    assert_eq!(
        moves("S -> B 1, B -> G 3, S -> A 2, A -> Z 1, Z -> G 1", "--ucs --course mit"),
        json!(["A", "Z", "G"])
    );
}

#[test]
fn a_form_is_marked_however_it_is_saved() {
    let form = "Name,Your path,status\nP1,\"S, A, G\",x\n,,\nP2,,=1\nP3,\"S\nB\nG\",\nP4,S G,\n";
    let semicolons = "Quiz 1\n\nName;Your path;status\nP1;S, A, G;x\n;;\nP2;;=1\nP3;\"S\nB\nG\";\nP4;S G;\n";
    for form in
        [form, semicolons, &format!("\u{feff}{}", semicolons.replace(';', "\t").replace('\n', "\r\n"))]
    {
        let marks = marked(DIAMOND, form, "--column 'your path' --csv").exits(1).out;
        let rows = marks.split_inclusive('\n').collect_vec();
        assert_eq!(rows[0], "Name,Your path,form_status,status,steps,cost,optimal,failed_at,remark\n");
        assert_eq!(
            rows[1..3],
            ["P1,\"S, A, G\",x,valid,2,3,true,,\n", "P2,,'=1,missing,,,,,the cell is empty\n"]
        );
        assert!(rows[5].contains("it first strays at move 1, where a cheapest way has `A`"), "{marks}");
        assert!(rows[6].starts_with("P4,S G,,illegal") && rows[6].contains("move 1 could be `A`"), "{marks}");
    }
    let rows = marked(DIAMOND, form, "--column 'Your path' --json").json()["answers"].clone();
    assert_eq!((&rows[1]["row"], &rows[1]["cells"]["Name"]), (&json!(4), &json!("P2")));
    for (form, why) in [
        ("Name,Path\na,S", "no column called"),
        ("Answer,answer\nS,S", "more than one"),
        ("Answer,b\n\"S,1\nS,2\n", "never closed"),
        ("a,Answer\n1,\"S\n2,S\n3,\"S\n", "never closed"),
    ] {
        assert!(marked(DIAMOND, form, "--column answer").exits(2).both().contains(why), "{form}");
    }
    assert!(marked(DIAMOND, "Name,Answer\na,S, A, G", "--column answer").exits(2).out.contains("more cells"));
}

#[test]
fn a_table_has_a_row_for_each_node_taken_and_keeps_text_as_text() {
    let table = "step,node,g,h,f,frontier\n1,S,0,2,2,\"B (2), A (3)\"\n2,B,1,1,2,\"A (3), G (4)\"\n3,A,1,2,3,G (3)\n4,G,3,0,3,\n";
    assert_eq!(on(DIAMOND, "run --astar --table csv").exits(0).out, table);
    let odd = "S -> \"=a_|<&\", \"=a_|<&\" -> G";
    for (format, cell) in
        [("csv", "2,'=a_|<&,"), ("markdown", r"| 2 | =a\_\|&lt;&amp; |"), ("latex", r"2 & =a\_$|$$<$\& &")]
    {
        let table = on(odd, &format!("run --bfs --table {format}")).out;
        assert!(table.contains(cell), "{table}");
    }
}

#[test]
fn a_blank_maze_has_coordinates_and_no_path() {
    let figure = on("maze \"\"\"\nS..\n.#E\n\"\"\"", "graph --cells --no-solution").exits(0).out;
    assert_eq!((figure.matches("\"coordinate\"").count(), figure.contains("solution")), (5, false));
}

#[test]
fn each_node_has_its_estimate_beside_its_true_cost() {
    let dead_end = "S -> A 1, S -> G 2\nheuristic S: 2, A: inf";
    let judged = on(dead_end, "heuristics --ties alphabetical --json").json();
    assert_eq!(judged["nodes"][1], json!({"state": {"node": "A"}, "true_cost": null, "estimates": ["inf"]}));
    assert_eq!(
        [&judged["heuristics"][0]["admissible"], &judged["heuristics"][0]["consistent"]],
        [true, true]
    );
    for strategy in ["astar", "greedy", "idastar", "weight 1.5"] {
        assert_eq!(on(dead_end, &format!("run --{strategy} --json")).each("cost"), [2]);
    }
    assert!(on(dead_end, "run --astar --table csv").out.contains("G (2), A (inf)"));
    let own = on(format!("param inf = 7\n{}", dead_end.replace("inf", "(inf)")), "heuristics --json").json();
    assert_eq!(own["nodes"][1]["estimates"], json!([7]));
}

#[test]
fn euclidean_is_the_real_distance() {
    assert!(on("S -> G 1.000000000000000001", "run").out.contains("cost of 1.000000000000000001"));
    for more in ["", "moves octile", "var n: 0..1 = 0\nmove rest if n == 0 { n = 1 }"] {
        let maze = format!("maze \"\"\"\nS..\n...\n..E\n\"\"\"\nheuristic euclidean\n{more}");
        let table = on(&maze, "run --astar --table csv").exits(0).out;
        assert!(table.contains(",0,2.828,2.828,") && table.contains("(3.236)"), "{table}");
        let judged = &on(&maze, "heuristics --json").json()["heuristics"][0];
        assert_eq!([&judged["admissible"], &judged["consistent"]], [true, true]);
    }
}

#[test]
fn each_variant_of_a_graph_keeps_its_promises() {
    for (name, limit) in [("exam", 12), ("romania", 3)] {
        let folder = Folder::new().with("q.puzzle", gallery_file(&format!("graph/{name}.puzzle")));
        let invented =
            folder.run(&format!("invent q.puzzle --costs 1..9 --limit {limit} --seed 3 --output v --json"));
        let variants = invented.exits(0).json()["variants"].as_array().unwrap().clone();
        assert_eq!(variants.iter().map(|variant| variant["edges"].to_string()).unique().count(), limit);
        for variant in &variants {
            let run =
                |command: &str| folder.run(&format!("{command} {} --json", variant["file"])).exits(0).json();
            assert_eq!(run("count")["optimal_solutions"], "1");
            assert_eq!(run("heuristics")["heuristics"][0]["consistent"], true);
            for (strategy, ties) in itertools::iproduct!(["ucs", "greedy", "astar"], ["first", "last"]) {
                let order = run(&format!("run --{strategy} --ties {ties} --order"))["order"].clone();
                let order = order.as_array().unwrap().iter().map(|state| &state["node"]).collect_vec();
                let key = variant["orders"][strategy].as_array().unwrap();
                assert_eq!(order, key[..key.len() - 1].iter().collect_vec());
            }
        }
        assert!(folder.run("test v").exits(0).err.is_empty());
        let path =
            variants[1]["path"].as_array().unwrap().iter().map(|node| node.as_str().unwrap()).join(" -> ");
        let folder = folder.with("form.csv", format!("Paper,Path\nPaper 2,{path}\n99,{path}"));
        let marks = folder.run("verify v form.csv --column path --variant paper --json").json();
        assert_eq!([&marks["answers"][0]["status"], &marks["answers"][1]["status"]], ["valid", "invalid"]);
    }
    on("S -> A, S -> B, A -> G, B -> G", "invent --costs 1..1").exits(1);
}
