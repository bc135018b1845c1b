//! Why a puzzle is unsolvable.

use serde_json::json;

use crate::support::*;

#[test]
fn a_river_is_told_what_would_work() {
    puzzle("run puzzles/river/missionaries.puzzle --set n=4")
        .exits(1)
        .says("All 11 states")
        .says("line 10")
        .says("solvable in 9 crossings with boat capacity 3");
    on(gallery_file("farmer.puzzle").replace("capacity 2", "capacity 1"), "run")
        .exits(1)
        .says("solvable in 7 crossings with boat capacity 2");
    on("entities man(w: 80), ox(w: 300)\nboat capacity 300 by w\nman rows", "run")
        .says("with boat capacity 380 by w");
    on("entities a, b\nboat capacity 2\na rows\nin boat: forbid b present", "run")
        .says("without the rule on line 4");
}

#[test]
fn a_boat_that_cannot_get_there_is_told_so() {
    on("entities a, b\nboat capacity 2\na rows\nstart boat on right", "run")
        .says("if the boat started on left");
    on("sides x, y, z\nroute x - y\nentities a\nboat capacity 1\na rows", "run").says("with `route y - z`");
}

#[test]
fn a_change_that_would_leave_a_fault_is_not_offered() {
    on("var x: 0..5 = 0\nmove up if x < 3 { x += 1 }\ngoal x == 5", "run").says("None of the small changes");
}

#[test]
fn a_maze_is_told_which_wall_to_open() {
    on(maze("S.#..\n..#.E\n..##.", ""), "run")
        .exits(1)
        .says("closest to the goal is:\n  (1, 1)")
        .says("the wall at (")
        .says("were open");
    on(maze("S##E", "open \".\""), "run").says("if the wall at (0, 1) and the wall at (0, 2) were open");
    on(maze("+--+--+\n|S |E |\n+--+--+", ""), "run").says("if the wall between (0, 0) and (0, 1) were open");
    on(maze("S<E", "arrow \"<\" left"), "run").says("if `<` were open ground");
    on(maze("SDEk", "key \"k\" opens \"D\""), "run").says("if the door at (0, 1) were open");
}

#[test]
fn a_custom_puzzle_is_told_which_rule_blocks_it() {
    let run = on("var x: 0..3 = 0\nmove up if x < 3 { x += 1 }\nforbid x == 2\ngoal x == 3", "run --json")
        .exits(1)
        .json();
    assert_eq!(run["status"], "unsolvable");
    assert_eq!(
        [
            &run["explanation"]["closest"]["vars"]["x"],
            &run["explanation"]["refused"][0]["line"],
            &run["explanation"]["remedy"]["steps"]
        ],
        [1, 3, 3]
    );
}

#[test]
fn the_closest_state_does_not_depend_on_the_order_of_an_enum() {
    for colours in ["red, green, blue, grey", "red, blue, grey, green", "grey, red, green, blue"] {
        let text = format!(
            "enum colour = {colours}\nvar c: colour = red\nvar n: 0..1 = 0
            move dye if n == 0 {{ c = blue }}\nmove count if c == red {{ n = 1; c = green }}
            goal c == grey and n == 1"
        );
        let run = on(text, "run --json").exits(1).json();
        assert_eq!(run["explanation"]["closest"]["vars"], json!({"c": "green", "n": 1}), "{colours}");
    }
}

#[test]
fn a_rule_is_tried_on_the_sides_only() {
    let river = "entities ann, bob, cy\nboat capacity 1\nann rows\nstart cy on right\ngoal ann on right\n";
    on(format!("{river}forbid ann alone"), "run").exits(1).says("held only `on sides:`");
    on(format!("{river}on sides: forbid ann alone"), "run").exits(0);
}
