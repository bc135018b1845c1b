//! `puzzle invent`.

use serde_json::json;

use crate::support::*;

/// Writes every candidate of `test.puzzle`, checks them by their own `expect` lines, and returns the hardest.
#[track_caller]
fn hardest_file(folder: &Folder, arguments: &str) -> String {
    let run = folder.run(&format!("invent {arguments} --limit 9 --output out --json")).exits(0);
    let written = run.json()["starts"].as_array().unwrap().len();
    assert_eq!(folder.run("test out --json").exits(0).json()["passed"], 2 * written);
    assert_eq!(folder.run("check out --json").json()["diagnostics"], json!([]));
    folder.read("out/test-1.puzzle")
}

#[track_caller]
fn hardest_of(text: &str) -> String {
    hardest_file(&Folder::new().with("test.puzzle", text), "test.puzzle")
}

#[test]
fn the_hardest_starts_are_the_known_ones() {
    let hardest = |arguments: &str| {
        let found = puzzle(&format!("invent {arguments} --json")).exits(0).json();
        (found["hardest"].clone(), found["histogram"].as_array().unwrap().last().unwrap()["starts"].clone())
    };
    assert_eq!(hardest("puzzles/grid/eight.puzzle"), (json!(31), json!(2)));
    assert_eq!(
        hardest("puzzles/custom/pancakes.puzzle --set order=[2,1,3,4,5,6,7,8]"),
        (json!(9), json!(455))
    );
}

#[test]
fn a_seed_chooses_among_equals_the_same_way_each_time() {
    let chosen = |options: &str| {
        let found =
            puzzle(&format!("invent puzzles/custom/tiles.puzzle --cost 12 --json {options}")).exits(0).json();
        assert!(found["starts"].as_array().unwrap().iter().all(|start| start["cost"] == 12));
        found["starts"].clone()
    };
    assert_eq!(chosen("--seed 1"), chosen("--seed 1"));
    assert_ne!(chosen("--seed 1"), chosen("--seed 2"));
}

#[test]
fn two_moves_to_one_state_are_two_solutions_only_for_unique() {
    let text = "var x: 0..2 = 0\nmove step if x < 2 { x += 1 }\nmove hop if x == 0 { x = 1 }\ngoal x == 2";
    let first = |options: &str| on(text, &format!("invent --json {options}")).json()["starts"][0].clone();
    assert_eq!(
        first(""),
        json!({"state": {"vars": {"x": 0}}, "steps": 2, "cost": 2, "optimal_solutions": "1"})
    );
    assert_eq!(first("--unique")["state"], json!({"vars": {"x": 1}}));
}

#[test]
fn it_says_so_if_none_fits_or_it_is_stopped() {
    puzzle("invent puzzles/farmer.puzzle --cost 8")
        .exits(1)
        .says("No start has a best solution of 8 crossings.");
    on("S -> A\nG -> S", "invent").exits(1).says("No start can be made");
    let stopped = puzzle("invent puzzles/grid/eight.puzzle --max-states 10 --json").exits(3).json();
    assert_eq!((&stopped["status"], &stopped["starts"]), (&json!("stopped"), &json!([])));
}

#[test]
fn a_file_is_the_authors_own_text_with_its_settings_written_in() {
    let text = "# Count up\nparam top = 2  # the goal\nparam first = 1\nvar x: 0..9 = first\n\
        move by(n in [1, -1]) if x + n in 0..top { x += n }\ngoal x == top\nexpect steps 1\n";
    let written = hardest_file(&Folder::new().with("test.puzzle", text), "test.puzzle --set TOP=3");
    let expected = "# Count up\nparam top = 3  # the goal\nvar x: 0..9 = 0\n\
        move by(n in [1, -1]) if x + n in 0..top { x += n }\ngoal x == top\n\nexpect steps 3\nexpect optimal solutions 1\n";
    assert_eq!(written, expected);
}

#[test]
fn every_puzzle_in_the_gallery_of_rivers_and_mazes_can_be_written() {
    let files = ["river", "maze", "graph"]
        .into_iter()
        .flat_map(|kind| root().join("puzzles").join(kind).read_dir().unwrap());
    let cases = files.map(|file| file.unwrap().path()).map(|path| (path.display().to_string(), path));
    check_each(cases, |path| {
        let folder = Folder::new().with("test.puzzle", std::fs::read(path).unwrap());
        if folder.run("invent test.puzzle --output out").both().contains("Wrote") {
            folder.run("test out").exits(0);
        } else {
            folder.run("run test.puzzle").exits(1);
        }
    });
}

#[test]
fn a_mazes_mark_is_moved_where_it_can_be() {
    assert!(hardest_of(&maze("..S.E", "")).contains("\nS...E\n"));
    assert!(hardest_of("maze \"\"\"\n+--+--+--+\n|   S  E |\n+--+--+--+\n\"\"\"").contains("|S     E |"));
    let on_terrain = hardest_of(&maze("~.A.E", "start \"A\"\nterrain \"~\" costs 2"));
    assert!(on_terrain.contains("\n~...E\n") && on_terrain.contains("start at (0, 0)"), "{on_terrain}");
    // Stating the start would make doors of `S` and `E`, and would hide which gap is the way out.
    hardest_of(&maze("~Sa.AE", "keys \"a\"..\"z\" open \"A\"..\"Z\"\nterrain \"~\" costs 2"));
    hardest_of(&maze("#aS#\n#A##\n#E##", "keys \"a\"..\"z\" open \"A\"..\"Z\""));
    hardest_of(&maze("0 S\n0 #", "open \"0\"\ngoal at (0, 0)"));
    assert!(hardest_of(&maze("123\n4S6\n78E", "terrain digits")).contains("\n4.6\n"));
    hardest_of(&maze("#.###\n#...#\n#.#.#\n###.#", ""));
}

#[test]
fn a_drawing_in_another_file_is_written_in() {
    let sokoban = gallery_file("grid/sokoban.puzzle");
    let level = "; Level 1\r\n######\r\n#@ $.#\r\n#    #\r\n######\r\n";
    let written = hardest_file(
        &Folder::new().with("test.puzzle", sokoban).with("level.xsb", level),
        "test.puzzle --drawing level.xsb",
    );
    assert!(written.contains("var box[p in grid]: bool = p in [(1, 2)]\n"), "{written}");
    hardest_file(
        &Folder::new().with("test.puzzle", "maze from \"m.txt\"").with("m.txt", "..S.E\n"),
        "test.puzzle",
    );
    hardest_file(
        &Folder::new().with("test.txt", "0 0 0\n1 1 0\n"),
        "test.txt --wall 1 --start 0,1 --goal -1,-1",
    );
}

#[test]
fn a_board_that_is_shown_is_the_same_maze() {
    let text = maze("..S.E", "terrain \".\" costs 2");
    on(text, "invent --limit 1").exits(0).says("\n..·.E\nfrom (0, 0)\n");
    on(maze("..S.E", ""), "invent --limit 1").exits(0).says("\nS.·.E\n");
}

#[test]
fn a_long_list_is_held_to_the_limit_on_memory() {
    let run = puzzle("invent puzzles/grid/eight.puzzle --limit 200000 --max-memory 150M --json").exits(3);
    assert_eq!(run.json()["stopped_by"], "memory");
}

#[test]
fn it_overwrites_nothing() {
    let folder = Folder::new().with("test.puzzle", maze("S...E", "")).with("out/test-2.puzzle", "mine");
    folder.run("invent test.puzzle --output out").exits(2).says("already exists");
    assert_eq!(folder.read("out/test-2.puzzle"), "mine");
    assert!(!folder.path("out/test-1.puzzle").exists());
}
