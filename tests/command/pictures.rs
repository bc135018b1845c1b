//! `graph`.

use crate::support::*;

const HOSTILE: &str = "puzzle \"</script> & \\\"q\\\" \\\\N\"\nentities a\nboat capacity 1\na rows";

#[test]
fn the_readmes_picture_is_what_the_command_draws() {
    let tree = puzzle("graph puzzles/farmer.puzzle --dfs").exits(0).out;
    assert_eq!(tree, std::fs::read_to_string(root().join("docs/pictures/farmer-tree.svg")).unwrap());
    let drawn = |class: &str| tree.matches(&format!("<g class=\"node {class}\"")).count();
    assert_eq!(["solution", "waiting", "seen", "refused"].map(drawn), [8, 2, 6, 5]);
}

#[test]
fn a_state_graph_joins_each_move_with_its_reverse() {
    let dot = puzzle("graph puzzles/farmer.puzzle --format dot").out;
    assert_eq!((dot.matches(" [label=").count(), dot.matches("dir=both").count()), (1 + 10 + 10, 10));
}

#[test]
fn a_large_picture_is_cut_and_says_so() {
    puzzle("graph puzzles/custom/tiles.puzzle").exits(0).says("The graph is cut at 150 states");
    puzzle("graph puzzles/custom/tiles.puzzle --bfs --max-nodes 30")
        .exits(0)
        .says("The tree is cut at 30 nodes");
}

#[test]
fn many_refusals_by_one_rule_share_a_leaf() {
    puzzle("graph puzzles/river/couples-island.puzzle --dfs").says(">and 43 more<");
}

#[test]
fn a_title_stays_text() {
    on(HOSTILE, "graph").says("&#60;/script&#62; &#38; &#34;q&#34; \\N");
    on(HOSTILE, "graph --format dot").says("</script> &amp; \\\"q\\\" \\\\N");
}

#[test]
fn the_outputs_name_sets_the_format_and_never_overwrites_a_puzzle() {
    let folder = Folder::new().with("a.puzzle", HOSTILE);
    folder.run("graph a.puzzle --output a.dot").exits(0);
    assert!(folder.read("a.dot").starts_with("digraph"));
    folder.run("graph a.puzzle --output a.png").exits(2);
    folder.run("run a.puzzle --html a.puzzle").exits(2);
    assert_eq!(folder.read("a.puzzle"), HOSTILE);
}

#[test]
fn a_node_that_a_cheaper_one_replaces_is_not_struck_out() {
    let text = "var x: 0..3 = 0
        move far if x == 0 cost 9 { x = 2 }
        move near if x < 3 { x += 1 }
        goal x == 3";
    let dot = on(text, "graph --ucs --format dot").out;
    assert!(dot.contains("x = 2\\ng = 9, replaced") && !dot.contains('✗'), "{dot}");
}

#[test]
fn a_line_of_a_state_graph_is_true_of_both_its_ends() {
    let ladder = |down: i32| {
        format!("var x: 0..1 = 0\nmove up cost 9 {{ x = 1 }}\nmove down cost {down} {{ x = 0 }}\ngoal x == 1")
    };
    on(ladder(2), "graph --format dot")
        .says("n0 -> n1 [label=\"up (9)\", dir=forward")
        .says("n1 -> n0 [label=\"down (2)\", dir=forward");
    on(ladder(9), "graph --format dot").says("n0 -> n1 [label=\"up / down (9)\", dir=both");
}

#[test]
fn a_very_long_title_is_cropped() {
    let text = format!("puzzle \"{}\"\nentities a\nboat capacity 1\na rows", "t".repeat(20_000));
    for options in ["", "--bfs"] {
        assert!(on(&text, &format!("graph --format dot {options}")).says("t… · ").out.len() < 2_000);
    }
}

#[test]
fn the_manuals_map_of_romania_is_what_the_command_draws() {
    let map =
        puzzle("graph puzzles/graph/romania.puzzle").exits(0).says(">start, h = 366<").says(">140<").out;
    assert_eq!(map, std::fs::read_to_string(root().join("docs/pictures/romania.svg")).unwrap());
    let drawn = |class: &str| map.matches(&format!("class=\"{class}\"")).count();
    assert_eq!(["node solution", "node plain", "edge solution", "edge plain"].map(drawn), [5, 15, 4, 19]);
    assert_eq!((drawn("label"), drawn("head")), (23, 0));
}

#[test]
fn a_graph_is_drawn_whole_with_heads_only_on_one_way_edges() {
    on("S - A 2, A -> G 3, G -> A 4, X -> G 5", "graph --format dot")
        .says("4 nodes. A cheapest solution is green: 2 steps at a cost of 5.")
        .says("n3 [label=\"X\"")
        .says("n0 -> n1 [label=\"2\", dir=none")
        .says("n1 -> n2 [label=\"3\", dir=forward")
        .says("n2 -> n1 [label=\"4\", dir=forward")
        .says("n3 -> n2 [label=\"5\", dir=forward");
}

#[test]
fn edges_that_all_cost_one_have_no_labels() {
    assert!(!on("S - A - G", "graph").says("Every edge costs 1.").out.contains("class=\"label"));
}

#[test]
fn a_nodes_name_stays_text() {
    let text = r#"S - "<b>&\"\\N" 2, "<b>&\"\\N" - G 3"#;
    assert!(!on(text, "graph").says(">&#60;b&#62;&#38;&#34;\\N<").out.contains("<b>"));
    on(text, "graph --format dot").says(r#"[label="<b>&amp;\"\\N""#);
}

#[test]
fn a_large_graph_is_cut_to_the_nodes_nearest_the_start() {
    let edges: String = (0..3_000).map(|node| format!("n{node} - n{} 2\n", node + 1)).collect();
    let text = edges + "start n0\ngoal n3000";
    for most in [20, 2_000] {
        let svg = on(&text, &format!("graph --max-nodes {most}")).exits(0).says("of 3,001 nodes in all").out;
        assert!(svg.contains(&format!(">n{}<", most - 1)) && !svg.contains(&format!(">n{most}<")));
    }
}

#[test]
fn costs_that_have_no_room_are_left_out_with_a_word() {
    let edges = (0..40).flat_map(|to| (0..to).map(move |from| format!("n{from} - n{to} 2\n")));
    let text = edges.collect::<String>() + "start n0\ngoal n1";
    assert!(on(&text, "graph").exits(0).says("There is no room for").err.contains("There is no room for"));
    assert_eq!(on(&text, "graph --format dot").out.matches("[label=\"2\"").count(), 780);
}

#[test]
fn a_question_tells_nothing_of_its_answer() {
    for name in ["graph/romania", "farmer", "maze/swamp", "custom/tiles"] {
        let svg = puzzle(&format!("graph puzzles/{name}.puzzle --no-solution")).exits(0).out;
        let dot = puzzle(&format!("graph puzzles/{name}.puzzle --no-solution --format dot")).exits(0).out;
        for clue in [" solution\"", "#187a45", "cheapest", "unknown"] {
            assert!(!svg.contains(clue), "{name}: {clue}");
        }
        assert!(!dot.contains("#187a45") && !dot.contains("solution"), "{name}");
    }
    on("S -> A, G -> A", "graph").says("unsolvable");
    assert!(!on("S -> A, G -> A", "graph --no-solution").exits(0).both().contains("unsolvable"));
}

#[test]
fn a_question_is_drawn_without_a_search() {
    puzzle("graph puzzles/graph/romania.puzzle --max-states 2").exits(3);
    puzzle("graph puzzles/graph/romania.puzzle --max-states 2 --no-solution").exits(0).says(">20 nodes.<");
}

#[test]
fn a_graphs_question_and_answer_are_laid_out_alike() {
    let places = |options: &str| {
        let svg = puzzle(&format!("graph puzzles/graph/romania.puzzle {options}")).out;
        svg.split('"').filter(|value| value.starts_with("translate(")).map(String::from).collect::<Vec<_>>()
    };
    assert_eq!((places("").len(), places("")), (20, places("--no-solution")));
}

#[test]
fn a_search_tree_cannot_be_drawn_as_a_question() {
    puzzle("graph puzzles/farmer.puzzle --no-solution --bfs").exits(2).says("cannot go with a strategy");
}

#[test]
fn a_trees_badges_and_steps_are_those_of_the_trace() {
    for options in ["--dfs", "--astar --course aima4", "--backtrack"] {
        let dot = puzzle(&format!("graph puzzles/graph/exam.puzzle {options} --format dot")).exits(0).out;
        let trace = puzzle(&format!("run puzzles/graph/exam.puzzle {options} --trace")).exits(0).out;
        let steps: Vec<Vec<&str>> = trace
            .lines()
            .filter(|line| line.starts_with("Step "))
            .map(|line| line.split([' ', ':']).collect())
            .collect();
        assert!(steps.len() > 2);
        for words in steps {
            assert!(
                dot.contains(&format!("\"{}, step {}\\n{}", words[4], words[1], words[5])),
                "{words:?}\n{dot}"
            );
        }
    }
}

#[test]
fn the_cells_that_a_search_explored_are_a_still() {
    on(maze("S..\n.#.\n..E", ""), "graph --greedy --cells")
        .exits(0)
        .says("5 cells taken, in blue, and 1 left in the frontier")
        .says("class=\"frontier\" d=\"M0 1h1v1h-1z\"")
        .says("d=\"M0.5 0.5L1.5 0.5L2.5 0.5L2.5 1.5L2.5 2.5\"");
    on(maze("S#E", ""), "graph --cells").exits(0).says("The frontier is empty");
    puzzle("graph puzzles/farmer.puzzle --bfs --cells").exits(2).says("`--cells` draws a maze");
}

#[test]
fn a_page_compares_the_strategies_that_are_named() {
    puzzle("compare puzzles/maze.puzzle --html -").exits(2).says("name them");
    let page = puzzle("compare puzzles/maze.puzzle --bfs --astar --html -").exits(0).out;
    assert!(page.starts_with("<!doctype html>") && page.contains("\"name\":\"A* search\""));
}

#[test]
fn one_of_several_is_named_in_the_singular_and_can_be_typed_so() {
    let text = "entities 2 missionaries, 2 horses\nboat capacity 2\nanyone rows\ngoal 1 missionaries, 1 horses on right";
    on(text, "run").exits(0).says("1 missionary, horses × 1  →");
    assert_eq!(
        on(text, "run --json").each("moves"),
        [serde_json::json!(["1 missionaries, 1 horses -> right"])]
    );
    let folder =
        Folder::new().with("test.puzzle", text).with("moves.txt", "1 missionary, horses × 1 -> right");
    folder.run("verify test.puzzle moves.txt").exits(0);
}
