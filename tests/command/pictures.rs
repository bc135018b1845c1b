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
