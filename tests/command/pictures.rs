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
