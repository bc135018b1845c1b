//! Grids, points, texts and pictures.

use serde_json::json;
use unicode_width::UnicodeWidthStr;

use crate::support::*;

const WALKER: &str = "var me = find(\"S\")\nmove go(d in directions) if grid[me + d] != \"#\" { me += d }\n";

fn grid(drawing: &str, rules: &str) -> String {
    format!("grid \"\"\"\n{drawing}\n\"\"\"\n{rules}\n")
}

fn walk(drawing: &str, more: &str) -> String {
    grid(drawing, &format!("{WALKER}goal grid[me] == \"E\"\n{more}"))
}

#[track_caller]
fn holds(text: &str) {
    assert_ne!(on(text, "test --json").exits(0).json()["passed"], 0);
}

#[test]
fn points_and_texts_mean_what_the_reference_says() {
    // `me` is (0, 2), so the same truths are met folded and evaluated.
    let truths = [
        "P + (1, -5) == (1, -3) and -P == (0, -2) and 2 * P == P * 2 and P - P == stay",
        "row(P + up) == -1 and column(P) == 2 and distance(P, (3, 0)) == 5",
        "clockwise(P) == (2, 0) and -clockwise(right) == up and diagonals[4] == up_right",
        "grid[P] == \"E\" and grid[1, column(P)] == \"a\" and number(grid[P + down_left]) == 7",
        "code(grid[P]) == 69 and grid[P] in \"A\"..\"Z\" and grid[P] not in \"Sa\" and number(\"-12\") == -12",
        "P in grid and P + right not in grid and P in cells(\"aE\") and P in [stay, P] and column(P) in 1..row(P) + 2",
        "wall(P, up) and not wall(P, left) and not wall(P, stay) and height == 2 and width == 3",
        "symbols == [\"S\", \".\", \"E\", \"#\", \"7\", \"a\"] and list(c in \"ab\": c) == [\"a\", \"b\"]",
        "count([P == stay, true]) == 1 and any([false, P != stay]) and all([]) and sqrt(column(P) + 6) == 2",
        "([P] + directions + [])[5] == up and len(directions + diagonals) == 8",
        "toll[P] == 2 and toll[0, column(P)] == 2 and toll == [[0, 1, 2], [1, 2, 3]]",
    ];
    for (truth, point) in truths.iter().flat_map(|truth| [(truth, "me"), (truth, "(0, 2)")]) {
        let more = format!(
            "param toll[c in grid] = row(c) + column(c)\ngoal {}\nexpect steps 2",
            truth.replace('P', point)
        );
        holds(&walk("S.E\n#7a", &more));
    }
}

#[test]
fn a_file_keeps_the_names_that_it_declares() {
    holds(
        "param Width = 2\nparam grid = [[1, 2], [3, 4]]\nenum cell = left, right\nvar row[1..width]: cell = left\n\
         def column(i) = grid[i, 1]\nvar draw: 0..1 = 0\nvar while: 0..1 = 0\nvar require[1..1]: bool = false\n\
         move up(i in 1..2) if column(i) > 0 { row[i] = right; while = 1; draw = while; require[1] = true }\n\
         def count = draw\ngoal row == [right, right] and count() == 1 and require[1]\nexpect steps 2",
    );
    holds("entities draw, grid, at\nboat capacity 3\ndraw rows\ngrid eats at unless draw\nexpect steps 1");
    // A move hides no direction, and a variable no function.
    holds(&grid(
        "S.E",
        "var me = find(\"S\")\nvar row = true\ndef next(me) = me + right\nmove right if row { me = next(me) }\n\
         goal row(me) == 0 and column(me) == 2\nexpect steps 2",
    ));
}

#[test]
fn leaving_the_grid_refuses_a_move_but_is_a_fault_elsewhere() {
    let states = |rule: &str| {
        let text = grid(
            "S..",
            &format!("var me = (0, 0)\nvar n: 0..1 = 0\nmove go {rule}\ngoal n == 1 and me == (0, 2)"),
        );
        on(text, "count --states --json").exits(0).json()["states"].clone()
    };
    assert_eq!(states("if grid[me + up] == \".\" or true { n = 1 }"), "1");
    assert_eq!(states("if true or grid[me + up] == \".\" { n = 1 }"), "2");
    assert_eq!(states("{ if not grid[me + up] == \"x\" { n = 0 } else { n = 1 } }"), "2");
    assert_eq!(states("cost code(grid[me + up]) { n = 1 }"), "1");
    assert_eq!(states("{ me += up; me += down_right }"), "3");
    assert_eq!(states("{ me += up; n = 5 }"), "1");
    for line in
        ["goal grid[me + right] != \"x\"", "require grid[me + right] != \"x\"", "draw \"x\" at me + right"]
    {
        on(walk("S.E", line), "run").exits(2).says("off the grid");
    }
    on(walk("S.E", "heuristic code(grid[me + right])"), "run --astar").exits(2).says("off the grid");
}

#[test]
fn leaving_the_grid_in_a_loop_is_a_fault_until_the_file_says_what_it_means() {
    let lights = |each: &str| {
        let press = format!("move press(p in grid) {{ lit[p] = not lit[p]; for d in directions {each} }}");
        grid("111\n111\n111", &format!("var lit[p in grid] = true\n{press}\ngoal not any(lit)"))
    };
    let flip = "lit[p + d] = not lit[p + d]";
    let searches = STRATEGIES.map(|strategy| format!("run --{strategy}"));
    for command in searches.iter().map(String::as_str).chain(["count --states"]) {
        on(lights(&format!("{{ {flip} }}")), command).exits(2).says("in grid");
    }
    holds(&format!("{}expect steps 5", lights(&format!("if p + d in grid {{ {flip} }}"))));
    holds(&format!("{}expect states 2", lights(&format!("{{ require p + d in grid; {flip} }}"))));
}

#[test]
fn effects_may_loop_refuse_and_keep_scratch_variables() {
    holds(
        "var n: 1..99 = 27\nmove halve { var left = n; var steps[1..2]: 0..0 = 0\n\
         while left > 1 { left = left / 2; steps[1] += 1 }\nn = steps[1] }\ngoal n == 1\nexpect steps 3",
    );
    let river = "entities 3 men\nboat capacity 3\nmen row\nvar trips: 0..3 = 0\neach crossing { require trips < 3 and men < 3; trips += 1 }";
    holds(&format!("{river}\nexpect steps 3"));
    let folder = Folder::new().with("r.puzzle", river).with("answer", "3 men -> right");
    folder.run("verify r.puzzle answer --show-rule").exits(1).says("require trips < 3");
    let endless = "var x: 0..1 = 0\nmove spin { while true { x = 1 - x } }\ngoal x == 1";
    on(endless, "run").exits(2).says("does not seem to end");
    on(endless.replace("x = 1 - x", "for i in 1..50000 { x = 1 - x }"), "run --timeout 300ms").exits(3);
}

#[test]
fn states_and_moves_are_written_as_the_reference_says() {
    let rules = "var me[r in \"S\"] = find(r)\nvar facing: direction = left\nvar last: symbols = \"S\"\n\
                 var seen[p in grid] = false\nvar far[p in cells(\"E\")]: 0..1 = 1\n\
                 move go(r in \"S\", d in [right, down], by in [(0, 0)]) { me[r] += d; facing = d; last = grid[me[r]]; seen[me[r]] = true }\n\
                 goal last == \"E\" and far[0, 1] == 1 and seen[0, 1] and facing == right\ndraw 10 at me";
    let report = on(grid("SE\n..", rules), "run --json").exits(0).json();
    let solution = &report["solutions"][0];
    assert_eq!(solution["moves"][0], "go(S, right, (0, 0))");
    let vars = json!({"me": [[0, 1]], "facing": "right", "last": "E", "seen": [[false, true], [false, false]], "far": [1]});
    assert_eq!(solution["states"][1], json!({"vars": vars, "picture": [["S", "10"], [".", "."]]}));
    let undrawn = on(walk("SE", ""), "run --json").json();
    assert_eq!(undrawn["solutions"][0]["states"][1], json!({"vars": {"me": [0, 1]}}));
}

#[test]
fn a_strip_fits_the_terminal_and_wide_characters_line_up() {
    let folder = Folder::new().with("w.puzzle", walk("S....\n...#E", "draw \"🐭\" at me"));
    let out = finish(command(&folder.path(""), "run w.puzzle").env("COLUMNS", "30").spawn().unwrap()).out;
    assert!(
        out.contains("Start          1. go(right)\n🐭 . . . .      S🐭 . . .\n . . . # E      . . . # E\n"),
        "{out}"
    );
    assert!(
        out.lines().skip(1).take_while(|line| !line.starts_with("Solved")).all(|line| line.width() <= 30)
    );
    on(walk("S.\n#E", ""), "run").exits(0).says("S↓\n#E");
    on(walk("S.\n.E", "draw \"@\" at me"), "run --bfs --trace").exits(0).says("    S@\n    .E");
    on(walk("S.\n.E", "draw \"@\" at me"), "graph --bfs --output - --format svg").exits(0).says("S@");
}

#[test]
fn another_drawing_replaces_the_files_own() {
    let level = "; Level 1.\r\n\r\n  ####\r\n###  ##\r\n#@$  .#\r\n#######\r\nTitle: Plain\r\n";
    let folder = Folder::new()
        .with("rules.puzzle", gallery_file("grid/sokoban.puzzle"))
        .with("lost.puzzle", "maze from \"lost.txt\"")
        .with("jugs.puzzle", gallery_file("custom/jugs.puzzle"))
        .with("one.xsb", level)
        .with("two.xsb", level.repeat(2))
        .with("wide.xsb", "; L1.\n#####\n#@$.#\n#####\nComment:\nA plain one.\nComment-End:")
        .with("titled.xsb", "No. 12\n#####\n#@$.#\n#####")
        .with("maze.txt", "S.E");
    folder.run("run rules.puzzle --drawing wide.xsb").exits(0).says("Solved in 1 move");
    folder.run("check rules.puzzle --drawing titled.xsb").exits(0).says("looks like a title");
    assert_eq!(folder.run("run rules.puzzle --drawing one.xsb").exits(0).says("Solved in 3 moves").err, "");
    folder.run("run rules.puzzle --drawing two.xsb").exits(2).says("several drawings");
    folder
        .run("run rules.puzzle --drawing maze.txt")
        .exits(2)
        .says("no cell of the grid is drawn with `@` or `+`");
    folder.run("run lost.puzzle --drawing maze.txt").exits(0).says("Solved in 2 steps");
    folder.run("run jugs.puzzle --drawing maze.txt").exits(2).says("has neither");
    on(walk("S..\n.E", ""), "run").exits(2).says("row of the grid is too");
}

#[test]
fn lines_between_cells_need_a_rule_that_reads_them() {
    let fenced = "+--+--+\n|S |E |\n+  +  +\n|     |\n+--+--+";
    for more in ["", "def shut(d) = wall(me, d)", "draw \"!\" at me if wall(me, right)"] {
        on(walk(fenced, more), "run").exits(2).says("wall(me, d)");
    }
    holds(&walk(fenced, "expect steps 3").replace("grid[me + d] != \"#\"", "not wall(me, d)"));
    holds(&walk("+--+--+\n|S  E |\n+  +  +\n|     |\n+--+--+", "expect steps 1"));
}

#[test]
fn a_level_has_only_symbols_that_the_puzzle_names() {
    let run = |more: &str, options: &str| {
        let folder = Folder::new().with("p.puzzle", walk("S.E", more)).with("level", "S. b#\n#..bE");
        folder.run(&format!("run p.puzzle --drawing level {options}"))
    };
    for more in ["", "puzzle \"b\"", "# \"b\"", "forbid grid[me] in \"c\"..\"z\""] {
        run(more, "").exits(2).says("nothing of `b`");
    }
    let naming = ["draw \" \" at cells(\"b\")", "require grid[me] in \"a\"..\"c\" or true"];
    for more in naming.into_iter().chain(["require code(grid[me]) > 0", "require grid[me] in symbols"]) {
        run(more, "").exits(0);
    }
    run("param pit = \"c\"\nforbid grid[me] == pit", "--set 'pit=\"b\"'").exits(1);
}

#[test]
fn the_gallery_takes_levels_as_they_are_published() {
    let run = |puzzle: &str, level: &str, command: &str| {
        let folder = Folder::new().with("p.puzzle", gallery_file(puzzle)).with("level", level);
        folder.run(&format!("{command} p.puzzle --drawing level --json"))
    };
    // The hardest in Michael Fogleman's database, which gives it 60 moves and 2,332 states.
    let jam = "IBBxoo\nIooLDD\nJAALoo\nJoKEEM\nFFKooM\nGGHHHM";
    assert_eq!(run("grid/traffic.puzzle", jam, "run").exits(0).each("steps"), [60]);
    assert_eq!(run("grid/traffic.puzzle", jam, "count --states").exits(0).json()["states"], "2332");
    run("grid/traffic.puzzle", "AAox\noooo", "run").exits(1);
    run("grid/traffic.puzzle", "AA.#\n...#", "run").exits(2);
    run("grid/traffic.puzzle", &jam.replace('\n', ""), "run").exits(2);
    assert_eq!(run("grid/sokoban.puzzle", "#######\n#@-$_.#\n#######", "run").exits(0).each("steps"), [3]);
}

#[test]
fn a_matrix_is_asked_for_items() {
    let matrix = |goal: &str| {
        grid(
            "0 12\n1 2",
            &format!("var me = find(\"0\")\nmove go(d in directions) {{ me += d }}\ngoal {goal}"),
        )
    };
    holds(&format!("{}expect steps 1", matrix("grid[me] in \"12\" and number(grid[me]) == 12")));
    holds(&format!("{}expect optimal solutions 2", matrix("me in cells(\"12, 1\")")));
    on(matrix("grid[me] in \"21\""), "check").exits(2).says("\"2, 1\"");
    holds(&format!("{}expect unsolvable", matrix("grid[me] in \"21,\"")));
}

#[test]
fn answers_may_name_binders_or_give_bare_directions() {
    let verify = |file: &str, answer: &str| piped(&format!("verify puzzles/{file}.puzzle -"), answer);
    verify("grid/sokoban", "RRuullDldRRdrU").exits(0);
    verify("grid/sokoban", "push(right), down, left").exits(1).says("walk(left)");
    verify("grid/pegs", "jump((2, 3), right)\njump 4 3 up").exits(1).says("2 moves");
    verify("custom/jugs", "fill(2), pour(from 2, to 1), empty(1), pour(from=2, to=1), fill 2, pour(2, 1)")
        .exits(0);
}

#[test]
fn a_maze_takes_ranges_and_a_heuristic_of_points() {
    let keys =
        maze("@aA.bBE", "start \"@\"\ngoal \"E\"\nkeys \"a\"..\"z\" open \"A\"..\"Z\"\nexpect steps 6");
    assert_eq!(on(keys, "test").exits(0).err, "");
    holds(&maze("### ###\n#S.a.E#\n#.....#\n#####.#", "keys \"a\"..\"z\" open \"A\"..\"Z\"\nexpect steps 4"));
    let farthest =
        "collect \"$\"\nheuristic max(p in cells(\"$\"): if collected[p] then 0 else distance(here, p))";
    let judged = on(maze("$.S..$", farthest), "heuristics --json").exits(0).json();
    assert_eq!(judged["heuristics"][0]["admissible"], true);
    let tripled =
        on(maze("S..E", ""), "heuristics --json --heuristic '3 * distance(here, find(\"E\"))'").json();
    assert_eq!(tripled["heuristics"][0]["admissible"], false);
}

#[test]
fn calls_nested_in_memberships_are_parsed_once() {
    let nested = (0..40).fold("[true]".to_owned(), |inner, _| format!("[all(true in {inner})]"));
    on(format!("var x = true\nmove m {{ x = false }}\ngoal x in {nested}"), "check --timeout 20s")
        .exits(2)
        .says("list of conditions");
}

#[test]
fn rules_still_hold_on_a_level_that_has_none_of_their_items() {
    let rules = "param keys = list(k in symbols if k in \"a\"..\"z\": k)\nvar me = find(\"S\")\n\
                 var coin[p in cells(\"$\")] = true\nvar has[k in keys] = false\n\
                 move go(d in directions) { me += d; if coin[me] { coin[me] = false }; if grid[me] in keys { has[grid[me]] = true } }\n\
                 goal grid[me] == \"E\" and not any(coin) and all(has)\nexpect steps 3";
    holds(&grid("S..E", rules));
    holds(&grid("S$aE", rules));
}

#[test]
fn an_indexed_parameter_is_set_together_with_its_length() {
    holds(
        "param n = 3\nparam toll[t in 1..n] = [3, 0, 5]\nvar x: 1..n = 1\nmove on_ if x < n cost toll[x] { x += 1 }\ngoal x == n\n\
         expect cost 3\nexpect cost 7 with n = 2, toll = [7, 1]",
    );
}

#[test]
fn a_turned_direction_is_no_cell() {
    for start in ["clockwise(right)", "-left"] {
        on(walk("S.\n.E", &format!("var facing = {start}")), "check").exits(2).says("facing: direction");
    }
}

#[test]
fn writing_large_pictures_keeps_to_the_time_limit() {
    let field =
        format!("S{}\n{}E", ".".repeat(599), format!("{}\n", ".".repeat(600)).repeat(60) + &".".repeat(599));
    let report = on(walk(&field, "draw \"@\" at me"), "run --json --timeout 400ms").exits(3).json();
    assert_eq!(report["status"], "stopped");
}

#[test]
fn a_cell_is_no_direction_though_both_are_points() {
    let rules = "var at: cell = (1, 0)\nmove jump(p in grid) { at = p }\ngoal at == (0, 1)";
    let folder = Folder::new().with("p.puzzle", grid("...\n...", rules));
    folder
        .with("way", "right")
        .with("cell", "jump((0, 1))")
        .run("verify p.puzzle way cell")
        .says("1 valid, 1 unreadable");
}
