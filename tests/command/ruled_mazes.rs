//! Mazes with rules of their own.

use serde_json::json;

use crate::support::*;

const HAMMER: &str = "var swings: 0..1 = 1
move smash(d in directions) if grid[here + d] == \"#\" and swings > 0 { here += d; swings -= 1 }";

fn moves(drawing: &str, rules: &str) -> serde_json::Value {
    on(maze(drawing, rules), "run --json").exits(0).each("moves").remove(0)
}

#[test]
fn a_state_has_the_cell_what_is_held_and_the_variables() {
    let run = on(maze("Sk#DE", &format!("key \"k\" opens \"D\"\n{HAMMER}")), "run --json").exits(0);
    assert_eq!(run.each("moves"), [json!(["right", "smash(right)", "right", "right"])]);
    assert_eq!(run.each("states")[0][2], json!({"at": [0, 2], "keys": ["k"], "vars": {"swings": 0}}));
}

#[test]
fn a_move_picks_up_what_it_lands_on_and_ignores_the_rest_of_the_legend() {
    let leap = "move leap { here += 2 * right }";
    assert_eq!(moves("S#$#E", &format!("collect \"$\"\n{leap}")), json!(["leap", "leap"]));
    assert_eq!(moves("S#1E#1", &format!("portal \"1\"\n{leap}")), json!(["leap", "right"]));
    let over_ground = maze("S#~#E", &format!("terrain \"~\" costs 9\n{leap}"));
    assert_eq!(on(over_ground, "run --json").exits(0).each("cost"), [2]);
}

#[test]
fn each_step_runs_once_for_a_slide_and_not_for_the_files_moves() {
    let counting =
        "slippery\nvar n: 0..3 = 0\nvar last = here\neach step { require n < 3; n += 1; last = here }";
    let run =
        on(maze("S...#E", &format!("{counting}\nmove hop if n > 0 {{ here += 2 * right }}")), "run --json");
    assert_eq!(run.each("states")[0][2], json!({"at": [0, 5], "vars": {"n": 1, "last": [0, 3]}}));
    assert_eq!(run.each("cost"), [4]);
}

#[test]
fn a_goal_must_hold_while_standing_on_the_goal() {
    let rules = "var odd = false\neach step { odd = not odd }\nmove wait { odd = not odd }\ngoal odd";
    assert_eq!(moves("S.E", rules).as_array().unwrap().len(), 3);
}

#[test]
fn the_estimate_allows_for_a_move_that_covers_more_ground() {
    let text = maze(
        "S.....\n#####.\nE.....",
        "move dive if here == (0, 2) { here = (2, 1) }\nmove run { here += 4 * right }",
    );
    assert_eq!(on(&text, "run --astar --json").exits(0).each("cost"), [4]);
    let open = maze("S.....\n......\n.....E", HAMMER);
    let expanded =
        |strategy: &str| on(&open, &format!("run {strategy} --json")).json()["stats"]["expanded"].as_u64();
    assert_eq!((expanded("--astar"), expanded("--astar --heuristic manhattan")), (Some(7), Some(7)));
    assert!(expanded("--bfs") > Some(15));
}

#[test]
fn an_answer_may_give_directions_cells_and_the_files_moves() {
    let folder = Folder::new().with("p.puzzle", maze("S.#E", HAMMER));
    for (answer, status) in [("R, smash(right), east", 0), ("(0, 0) (0, 1) (0, 2) (0, 3)", 0), ("R R R", 1)] {
        folder.write("answer", answer);
        folder.run("verify p.puzzle answer").exits(status);
    }
    folder.run("verify p.puzzle answer").says("a wall is at (0, 2)");
}

#[test]
fn its_own_draw_lines_go_over_the_walker() {
    let run = on(maze("S.#E", &format!("{HAMMER}\ndraw swings at (0, 1)")), "run --json").exits(0);
    assert_eq!(
        run.each("states")[0][2],
        json!({"at": [0, 2], "vars": {"swings": 0}, "picture": [["S", "0", "@", "E"]]})
    );
}

#[test]
fn a_move_cannot_take_the_name_of_a_step() {
    on(maze("S.E", "move right { here += 2 * right }"), "check")
        .exits(2)
        .says("already has a move called `right`");
}

#[test]
fn its_inventions_pass_their_tests() {
    let folder = Folder::new().with("p.puzzle", maze("S.#.\n..#E", HAMMER));
    folder.run("invent p.puzzle --limit 20 --output made").exits(0);
    folder.run("test made").exits(0);
}

#[test]
fn the_estimate_does_not_turn_on_how_a_step_is_worded() {
    let open = format!("S{0}\n{1}{0}E", ".".repeat(99), format!("{}\n", ".".repeat(100)).repeat(98));
    for effect in ["here += d", "here = d + here", "let p = here + d; here = p"] {
        let text = maze(&open, &HAMMER.replace("here += d", effect));
        for command in ["run --astar --json", "run --json"] {
            assert_eq!(on(&text, command).json()["stats"]["expanded"], 198, "{effect}");
        }
    }
}

#[test]
fn a_point_of_its_own_is_refused_only_as_a_second_walker() {
    on(maze("S.E", "var sun = (0, 0)\neach step { sun += right }"), "run").exits(0);
    on(maze("S.E", "var guard = (0, 1)\nmove lure { guard += left }"), "run").exits(0);
    for name in ["me", "here"] {
        let rules = format!("var {name} = find(\"S\")\nmove go(d in directions) {{ {name} += d }}");
        on(maze("S.E", &rules), "run").exits(2).says("a walker of their own");
    }
    on(maze("S.E", "move leap { me += right }"), "run").exits(2).says("is called `here`");
}

#[test]
fn a_key_that_is_held_is_gone_from_the_picture() {
    let run = on(maze("SaAE", "key \"a\" opens \"A\"\ndraw \"o\" at here"), "run --json").exits(0);
    assert_eq!(run.each("states")[0][2]["picture"], json!([["S", "·", "o", "E"]]));
}

#[test]
fn a_variable_that_begins_as_here_keeps_its_value_in_an_invention() {
    let folder = Folder::new().with("p.puzzle", maze("S...E", "var home = here\nmove back { here = home }"));
    folder.run("invent p.puzzle --limit 5 --output made").exits(0).says("home = (0, 0)");
    folder.run("test made").exits(0);
}

#[test]
fn a_step_that_its_rule_takes_outside_says_so() {
    let text = maze("SE", "var ahead: symbols = \"E\"\neach step { ahead = grid[here + right] }");
    on(text, "run").exits(1).says("`each step` then reads or goes outside the maze");
}

#[test]
fn a_symbol_that_its_rules_may_read_stays_in_sight() {
    let text = maze("S..F..E", "open \"F\"\nvar fed = false\neach step { fed = fed or grid[here] == \"F\" }");
    on(&text, "run").exits(0).says("S→→F→→E");
    on(&text, "run --html -").exits(0).says(r#""role":"sign","text":"F""#);
}
