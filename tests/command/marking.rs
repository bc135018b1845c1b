//! `verify`.

use serde_json::{Value as Json, json};

use crate::support::*;

fn verdict(file: &str, moves: &str) -> (i32, Json) {
    let run = piped(&format!("verify puzzles/{file}.puzzle - --json"), moves);
    let json = run.json();
    (run.status, json!([json["status"], json["steps"], json["optimal"], json["failed_at"]]))
}

#[test]
fn verify_reads_moves_as_people_type_them() {
    let farmer = "1. Goat and FARMER\r\n\r\n2) farmer → right\r\n3 farmer,wolf->left\nStep 4: farmer, goat\n- farmer, cabbage\nfarmer # back\nfarmer, goat.";
    assert_eq!(verdict("farmer", farmer), (0, json!(["valid", 7, true, null])));
    assert_eq!(
        verdict("farmer", &format!("farmer, goat\nfarmer, goat\n{farmer}")),
        (0, json!(["valid", 9, false, null]))
    );
    assert_eq!(
        verdict("river/missionaries", "2 cannibals\n2 1 cannibal\n3. 2 cannibals"),
        (1, json!(["unfinished", 3, false, null]))
    );
    assert_eq!(
        verdict("custom/jugs", "Fill( 2 )\npour(2,1)\npour(1, 1)"),
        (1, json!(["unreadable", 2, false, 3]))
    );
}

#[test]
fn verify_reads_what_run_prints() {
    let printed = puzzle("run puzzles/maze/portals.puzzle").out;
    let path = printed.lines().find(|line| line.starts_with("Path:")).unwrap();
    assert_eq!(verdict("maze/portals", path), (0, json!(["valid", 8, true, null])));
    assert_eq!(verdict("maze", "D D d, down\nR R R R right R R R"), (0, json!(["valid", 12, true, null])));
    assert_eq!(
        verdict("river/couples-island", "wife [1] wife[2] to island"),
        (1, json!(["unfinished", 1, false, null]))
    );
    assert_eq!(verdict("custom/jugs", "fill 2\npour 2 1"), (1, json!(["unfinished", 2, false, null])));
}

#[test]
fn verify_says_why_a_move_is_illegal() {
    let reasons = [
        ("farmer", "goat", "line 6: farmer rows"),
        ("farmer", "farmer, goat, wolf", "line 5: boat capacity 2"),
        ("farmer", "farmer, gaot", "did you mean `goat`?"),
        ("farmer", "farmer, goat\nfarmer, wolf", "no wolf there"),
        ("river/couples-island", "wife[1]", "say where the boat goes"),
        ("maze/keys", "left\nleft\nleft", "the door at (1, 4) is locked"),
        ("custom/hanoi-by-disc", "carry(2, 3)", "Only a top disc moves, and never onto a smaller one"),
    ];
    for (file, moves, reason) in reasons {
        piped(&format!("verify puzzles/{file}.puzzle -"), moves).exits(1).says(reason);
    }
}

#[test]
fn verify_leaves_no_word_of_a_line_unread() {
    let folder = Folder::new().with("maze.txt", "S.E");
    let cases = [
        ("up up banana (0,1) (0,2)", json!(1)),
        ("(0,1) banana (0,2)", json!(2)),
        ("(0,1) (0,2) lefty)", json!(3)),
        ("(0,1) (9 9 (0,2)", json!(2)),
        ("up: (0,1) (0,2)", json!(1)),
        ("(0,0) (0,0) (0,1) (0,2)", json!(1)),
        ("(0,1) (0,1) (0,2)", json!(2)),
        ("Path: (0,0) -> (0,1) → (0,2)", Json::Null),
        ("path = [(0, 0), (0, 1), (0, 2)]", Json::Null),
        ("right (0,1), right (0,2)", Json::Null),
        ("(0,1) right", Json::Null),
        ("↑ ↑ (0,1) (0,2)", json!(1)),
        ("BFS path (2 steps): ((0,0),(0,1),(0,2))", Json::Null),
        ("\"(0,0)\" to \"(0,1)\" | (0,2)", Json::Null),
    ];
    check_each(cases.map(|case| (case.0.to_owned(), case)), |(moves, failed_at)| {
        folder.write("moves.txt", moves);
        let run = folder.run("verify maze.txt moves.txt --json").exits(i32::from(!failed_at.is_null()));
        assert_eq!(run.json()["failed_at"], failed_at);
    });
}

#[test]
fn verify_does_not_guess_between_names_that_differ_in_case() {
    let text = "var x: 0..2 = 0\nmove Go { x = 1 }\nmove go { x = 2 }\ngoal x == 1";
    let folder = Folder::new().with("p.puzzle", text).with("exact.txt", "Go").with("loose.txt", "GO");
    folder.run("verify p.puzzle exact.txt").exits(0);
    folder.run("verify p.puzzle loose.txt").exits(1).says("did you mean");
}

/// The status, and the legal moves made.
fn reading(puzzle_file: &str, answer: &str) -> String {
    let folder = Folder::new().with("p.puzzle", puzzle_file).with("a.txt", answer);
    let json = folder.run("verify p.puzzle a.txt --json").json();
    format!("{} {}", json["status"].as_str().unwrap(), json["steps"])
}

#[track_caller]
fn check_readings(puzzle_file: &str, cases: &[(&str, &str)]) {
    check_each(cases.iter().map(|case| (case.0.to_owned(), case)), |(answer, expected)| {
        assert_eq!(reading(puzzle_file, answer), *expected);
    });
}

#[test]
fn a_walk_is_read_however_it_is_written() {
    let answers = [
        "RRDD",
        "rr dd",
        "EESS",
        "→→↓↓",
        "→ → ↓ ↓",
        "→ right down ↓",
        "right → right → down → down",
        "right->right => down -->\ndown",
        "East, east; South, S",
        "right x2, down ×2",
        "R*2 down (x2)",
        "1. right x 2\n2. Dx2",
        "['right', 'right', \"down\", ‘down’]",
        "('R', 'R', 'D', 'D')",
        "found = [\n  'East',\n  'East',  # the corner\n  'South', 'South',\n]",
        "Path from S to E: R R D D",
        "Moves:\n\"RRDD\"",
        "[[0, 0], [0, 1], [0, 2], [1, 2], [2, 2]]",
        "S to E: (0, 0) (0, 1) (0, 2) (1, 2) (2, 2)",
    ];
    check_readings(&field(3), &answers.map(|answer| (answer, "valid 4")));
}

#[test]
fn nothing_in_a_walk_is_guessed_or_passed_over() {
    check_readings(
        &field(3),
        &[
            ("RRRDD", "illegal 2"),
            ("2 right\n1 down", "unfinished 3"),
            ("right x99999999999999999999999", "illegal 2"),
            ("right x0", "unreadable 0"),
            ("right x2 x2", "unreadable 2"),
            ("right, x2", "unreadable 1"),
            ("RD x2", "unreadable 2"),
            ("RRXDD", "unreadable 0"),
            ("red", "unreadable 0"),
            ("SE SE", "unreadable 0"),
            ("down-right, down-right", "unreadable 0"),
            ("-> -> down down", "unreadable 0"),
            ("['R', '', 'R']", "unreadable 1"),
            ("['R', 'R', 'D', 'D'] done", "unreadable 4"),
            ("rihgt: RRDD", "unreadable 0"),
            ("up moves: RRDD", "illegal 0"),
            ("north: (0, 1) (0, 2)", "unreadable 0"),
            ("(2, 2)", "illegal 0"),
        ],
    );
}

#[test]
fn a_diagonal_is_one_move_where_there_are_diagonals() {
    check_readings(
        &format!("{}\nmoves king", field(3)),
        &[
            ("SE, south-east", "valid 2"),
            ("DR\nSouth East", "valid 2"),
            ("down right x2", "valid 2"),
            ("['down right', 'down right']", "valid 2"),
            ("down right, down right", "valid 2"),
            ("down right down right", "valid 4"),
            ("down right down", "unreadable 3"),
            ("DDRR", "valid 4"),
        ],
    );
    check_readings(&format!("{}\nmoves knight", field(3)), &[("SE", "unreadable 0")]);
}

#[test]
fn custom_moves_are_read_in_lists_and_by_bare_names() {
    check_readings(
        &gallery_file("custom/jugs.puzzle"),
        &[
            ("fill(2), pour(2, 1) -> empty 1 → pour 2 1", "unfinished 4"),
            ("[\"fill(2)\",\n 'pour 2, 1']", "unfinished 2"),
            ("fill(2) pour(2, 1)", "unfinished 2"),
            ("pour, 2, 1", "illegal 0"),
            ("fill 2, pour", "unfinished 2"),
            ("fill", "illegal 0"),
            ("empty", "illegal 0"),
            ("fill(2) x2", "illegal 1"),
            ("fill 2\npour 2 9", "unreadable 1"),
            ("fill 2, banana", "unreadable 1"),
            ("RRDD", "unreadable 0"),
        ],
    );
    piped("verify puzzles/custom/jugs.puzzle -", "fill").says("such as `fill(1)` or `fill(2)`");
    let slider =
        "var x: 0..3 = 0\nmove right(i in 0..2) if x == i { x += 1 }\nmove left { x = 0 }\ngoal x == 3";
    let answers = ["RRR", "right right right", "East x3", "right(0), r, E"];
    check_readings(slider, &answers.map(|answer| (answer, "valid 3")));
}

#[test]
fn a_name_is_neither_joined_nor_taken_for_a_count() {
    let text = "var n: 0..9 = 0\nmove a { n += 1 }\nmove aa { n += 5 }\nmove x2 { n = 2 * n }\ngoal n == 5";
    check_readings(
        text,
        &[("aa", "valid 1"), ("a a", "unfinished 2"), ("a, x2, x2, a", "valid 4"), ("a x2", "unfinished 2")],
    );
}

#[test]
fn a_line_of_a_river_is_one_crossing() {
    check_readings(
        &gallery_file("farmer.puzzle"),
        &[
            ("moves = [\n  'farmer, goat -> left',\n  \"farmer\",\n]", "unfinished 2"),
            ("['farmer', 'goat']\n['farmer']", "unfinished 2"),
            ("['farmer, goat', 'farmer']", "unreadable 0"),
            ("farmer, goat -> left, farmer -> right", "unreadable 0"),
            ("farmer, goat x2", "unreadable 0"),
            ("[]", "unreadable 0"),
            ("goat", "illegal 0"),
            ("1. Take the goat across\n2. Go back alone\n3. farmer + wolf (R to L)", "unfinished 3"),
            ("FG>\n<-- F\n2 trips", "unfinished 2"),
        ],
    );
    piped("verify puzzles/farmer.puzzle -", "banana")
        .exits(1)
        .says("Unreadable: `banana` on line 1")
        .says("written like `farmer, cabbage -> left`");
}

#[test]
fn a_path_through_a_graph_is_read_with_or_without_its_start() {
    let exam = gallery_file("graph/exam.puzzle");
    let answers = [
        "S A C G",
        "A C G",
        "S-A-C-G",
        "S -> A → C =>\nG.",
        "['S','A','C','G']",
        "path = [\n  \"A\",\n  \"C\", \"G\"\n]",
        "SACG",
        "acg",
        "Path from S to G: S to A to C to G",
        "1. S\n2) A\nStep 3: C\n- G",
        "1 A\n2 C\n3: G",
        "S A C G (cost 7)",
    ];
    check_readings(&exam, &answers.map(|answer| (answer, "valid 3")));
    check_readings(
        &exam,
        &[
            ("S A G", "illegal 1"),
            ("S S A C G", "illegal 0"),
            ("S A X G", "unreadable 1"),
            ("SAXG", "unreadable 0"),
            ("S <- A", "unreadable 0"),
            ("B: A C G", "unreadable 0"),
        ],
    );
}

#[test]
fn names_of_nodes_may_be_numbers_or_have_gaps_in_them() {
    let answers = [
        "Arad Sibiu Rimnicu Vilcea Pitesti Bucharest",
        "sibiu-rimnicu vilcea-pitesti-bucharest",
        "Sibiu, \"Rimnicu Vilcea\", Pitesti, Bucharest",
        "Sibiu\nRimnicu Vilcea\nPitesti\nBucharest",
    ];
    check_readings(&gallery_file("graph/romania.puzzle"), &answers.map(|answer| (answer, "valid 4")));
    let numbered = "1 -> 2, 2 -> 12, 1 -> 12\nstart 1\ngoal 12";
    let answers = [
        "1 2 12",
        "2 12",
        "1\n2\n12",
        "1. 2\n2. 12",
        "(1, 2, 12)",
        "[2, 12]",
        "(1)\n(2)\n(12)",
        "Moves: 1\n2\n12",
        "Path: 1 2 12, cost: 2",
        "1-2-12",
    ];
    check_readings(numbered, &answers.map(|answer| (answer, "valid 2")));
    check_readings(numbered, &[("12", "valid 1"), ("012", "unreadable 0"), ("212", "unreadable 0")]);
}

#[test]
fn the_table_that_run_prints_for_a_graph_is_read_and_its_costs_are_checked() {
    let romania = gallery_file("graph/romania.puzzle");
    let printed = on(&romania, "run").out;
    assert_eq!(reading(&romania, &printed), "valid 4");
    assert_eq!(reading(&romania, &printed.replace("220", "221")), "wrong 4");
    assert_eq!(reading(&romania, &format!("{printed}Paris")), "unreadable 4");
    let numbered = "1 -> 0 0.5, 0 -> 2 2\nstart 1\ngoal 2";
    assert_eq!(reading(numbered, &on(numbered, "run").out), "valid 2");
}

const SWITCH: &str = "var x: 0..1 = 0\nmove flip { x = 1 - x }\ngoal x == 1";

#[test]
fn a_huge_count_meets_each_limit() {
    let folder = Folder::new().with("p.puzzle", SWITCH).with("a.txt", "flip x99999999999999999999999");
    for (limit, reason) in
        [("--timeout 50ms", "time"), ("--max-memory 1M", "memory"), ("--max-states 99", "states")]
    {
        let run = folder.run(&format!("verify p.puzzle a.txt --json {limit}")).exits(3);
        assert_eq!(run.json()["stopped_by"], reason);
    }
}

#[test]
fn a_huge_line_is_read_in_one_pass() {
    let corridor = maze(&format!("S{}E", ".".repeat(1_099_999)), "");
    assert_eq!(reading(&corridor, &"R".repeat(1_100_000)), "valid 1100000");
    for piece in ["[", "“a, ", "-", "x1 ", "'", "= "] {
        for text in [SWITCH, &field(3)] {
            assert_eq!(reading(text, &piece.repeat(1_100_000)), "unreadable 0", "{piece}");
        }
    }
}

fn class() -> Folder {
    Folder::new()
        .with("p.puzzle", field(2))
        .with("class/a1.txt", "RD")
        .with("class/a2.txt", "RLRD")
        .with("class/a3.txt", b"R\xff")
        .with("class/late/a4", "R\nbanana")
        .with("class/.hidden", "")
}

/// Some fields of each answer.
fn rows(run: &Run, fields: &[&str]) -> Json {
    let answers = run.json()["answers"].take();
    let row = |answer: &Json| fields.iter().map(|&field| answer[field].clone()).collect::<Json>();
    answers.as_array().unwrap().iter().map(row).collect()
}

#[test]
fn each_answer_gets_a_row_with_the_fields_of_its_own_document() {
    let folder = class();
    let run = folder.run("verify p.puzzle class gone.txt --json").exits(2);
    assert_eq!(
        rows(&run, &["status"]),
        json!([["valid"], ["valid"], ["invalid"], ["unreadable"], ["invalid"]])
    );
    for row in run.json()["answers"].as_array().unwrap() {
        let alone = folder.run(&format!("verify p.puzzle {} --json", row["file"])).json();
        assert!(alone.as_object().unwrap().iter().all(|(field, value)| row[field] == *value), "{row}");
    }
    folder.run("verify p.puzzle class").exits(2).says("2 valid, 1 invalid, 1 unreadable.");
}

#[test]
fn the_exit_status_is_the_highest_of_the_answers() {
    let folder = class().with("long.txt", "R x2").with("switch.puzzle", SWITCH).with("on.txt", "flip");
    folder.run("verify p.puzzle class/a1.txt class/a2.txt").exits(0);
    folder.run("verify p.puzzle class/late class/a1.txt").exits(1);
    folder.write("endless.txt", "flip x999999999999");
    let run = folder.run("verify switch.puzzle endless.txt gone.txt on.txt --max-memory 1M --json").exits(3);
    assert_eq!(
        rows(&run, &["status", "optimal"]),
        json!([["stopped", false], ["invalid", false], ["valid", true]])
    );
}

#[test]
fn an_endless_search_costs_no_answer_its_verdict() {
    let text = "var x: 0..2 ^ 60 = 0\nmove up cost 0 { x += 1 }\nmove win { x = 2 ^ 59 }\ngoal x == 2 ^ 59";
    let folder =
        Folder::new().with("p.puzzle", text).with("a/1", "win").with("a/2", "up, win").with("a/3", "up");
    assert_eq!(
        rows(&folder.run("verify p.puzzle a --timeout 1s --json").exits(3), &["status", "stopped_by"]),
        json!([["valid", "time"], ["valid", "time"], ["unfinished", null]])
    );
}

#[test]
fn the_table_is_printed_as_csv() {
    let folder = class();
    assert!(
        folder.with("Zoë.txt", "RD").run("verify p.puzzle Zoë.txt --csv").out.starts_with("\u{feff}file,")
    );
    let folder = class();
    let expected = "\
file,status,steps,cost,optimal,failed_at,remark
class/a1.txt,valid,2,2,true,,
class/a2.txt,valid,4,4,false,,\"the cheapest has 2 steps; it first strays at move 2, where a cheapest way has `down`\"
class/a3.txt,invalid,,,,,`class/a3.txt` is not UTF-8 text
class/late/a4,unreadable,1,1,,,\"`banana` on line 2 cannot be read: `banana` is not a move of this maze, \
which goes `right`, `down`, `left` or `up`\"
";
    assert_eq!(folder.run("verify p.puzzle class --csv").exits(2).out.replace('\\', "/"), expected);
    assert_eq!(folder.run("verify p.puzzle class/a1.txt --csv").exits(0).out.lines().count(), 2);
    assert_eq!(folder.run("verify gone.puzzle class --csv").exits(2).out, "");
    folder.run("verify p.puzzle class --csv --json").exits(2).says("cannot be used with");
}

#[cfg(unix)]
#[test]
fn no_answer_commands_a_spreadsheet_or_a_terminal() {
    let names = ["=1+1", " @a", "a;+1", "b\n=1\u{1b}[2J"];
    let folder = names.iter().fold(class(), |folder, name| folder.with(name, "=\u{1b}[2J"));
    let arguments = format!("verify p.puzzle '{}'", names.join("' '"));
    let csv = folder.run(&format!("{arguments} --csv")).exits(1).out;
    let files: Vec<_> = csv.lines().skip(1).map(|line| line.split(',').next().unwrap()).collect();
    assert_eq!(files, ["'=1+1", "' @a", "a;'+1", "b␊=1␛[2J"]);
    assert!(!csv.contains('\u{1b}') && !folder.run(&arguments).both().contains('\u{1b}'));
}

#[cfg(unix)]
#[test]
fn a_link_out_of_the_sandbox_gets_its_row() {
    let folder = class();
    std::os::unix::fs::symlink("../a1.txt", folder.path("class/late/a0")).unwrap();
    std::os::unix::fs::symlink("..", folder.path("class/late/a1")).unwrap();
    let run = folder.run("verify p.puzzle class/late --json").exits(2).says("a link out of its folder");
    assert_eq!(rows(&run, &["status"]), json!([["invalid"], ["invalid"], ["unreadable"]]));
}

#[test]
fn a_folder_of_puzzles_is_paired_by_stem_and_nothing_is_dropped() {
    let puzzles = [("broken", "goal"), ("one", SWITCH), ("twin", SWITCH), ("x/twin", SWITCH)];
    let folder = Folder::new().with("set/notes.md", "");
    for (name, text) in puzzles {
        folder.write(&format!("set/{name}.puzzle"), text);
    }
    for answer in ["broken.txt", "s1/one.txt", "s2/one", "stray.txt", "twin.txt"] {
        folder.write(&format!("class/{answer}"), "flip");
    }
    let run =
        folder.run("verify set class --json").exits(2).says("no puzzle in").says("more than one puzzle");
    let run = Run { out: run.out.replace("\\\\", "/"), ..run };
    let expected = json!([
        ["class/broken.txt", "set/broken.puzzle", "invalid"],
        ["class/s1/one.txt", "set/one.puzzle", "valid"],
        ["class/s2/one", "set/one.puzzle", "valid"],
        [null, "set/twin.puzzle", "missing"],
        [null, "set/x/twin.puzzle", "missing"],
        ["class/stray.txt", null, "invalid"],
        ["class/twin.txt", null, "invalid"],
    ]);
    assert_eq!(rows(&run, &["file", "puzzle", "status"]), expected);
    folder.run("verify set class/s1").exits(1).says("1 valid, 3 missing.");
}

#[test]
fn puzzles_may_be_bare_drawings_and_may_lie_among_the_answers() {
    let folder = Folder::new().with("mazes/m1.txt", "S.E").with("class/m1.txt", "RR").with("none/.keep", "");
    folder.run("verify mazes class").exits(0).says("1 valid.");
    folder.run("verify mazes/m1.txt mazes").exits(2).says("there is no answer in");
    folder.run("verify none class").exits(2).says("there is no puzzle in");
    folder.run("verify mazes/m1.txt - -").exits(2).says("standard input");
}

const EXAM: &str = "puzzles/graph/exam.puzzle";

#[test]
fn an_order_is_marked_at_the_first_place_that_differs() {
    // B and C tie at f = 7. B was added first, and C has the lower estimate.
    let cases = [
        ("--astar", "S A C", json!(null)),
        ("--astar", "Order: SACG", json!(null)),
        ("--astar --ties first", "S, A, B, C\nGoal: G", json!(null)),
        ("--astar --ties first", "S A C G", json!(3)),
        ("--astar", "Order: S A C\nGoal: G\nPath: S → A → C → G", json!(null)),
        ("--astar", "Order: S A C\npath: S A C G", json!(null)),
        ("--astar", "S A C\nPath: S A D G", json!(6)),
        ("--astar", "A C G", json!(1)),
        ("--astar", "", json!(1)),
        ("--astar", "S A", json!(3)),
        ("--astar", "S A C B", json!(4)),
        ("--astar", "S A C G G", json!(5)),
        ("--astar --heuristic zero --ties first", "S B A D C G", json!(null)),
        ("--bfs --goal-test early", "S B A D G", json!(null)),
        ("--depth-limit 1", "S B A", json!(null)),
        ("--depth-limit 1", "S B A G", json!(4)),
    ];
    check_each(cases.map(|case| (format!("{} {}", case.0, case.1), case)), |(options, answer, failed_at)| {
        let run = piped(&format!("verify {EXAM} - --order --json {options}"), answer);
        let json = run.exits(i32::from(!failed_at.is_null())).json();
        assert_eq!(json["failed_at"], failed_at);
        assert_eq!(json["status"], if failed_at.is_null() { "valid" } else { "wrong" });
    });
}

#[test]
fn a_wrong_order_is_shown_the_frontier() {
    piped(&format!("verify {EXAM} - --order --astar"), "S\nB")
        .says("Wrong at place 2: line 2 has `B`, but `A` comes next.")
        .says("\n  A (g = 2, h = 4, f = 6)\n  B (g = 1, h = 6, f = 7)\n");
    piped(&format!("verify {EXAM} - --order --backtrack"), "S B")
        .says("the answer ends")
        .says("\n  D\n  B\n  S\n");
}

#[test]
fn the_order_that_run_prints_is_valid_in_every_kind() {
    let files = ["graph/romania", "farmer", "maze", "maze/keys", "custom/jugs"];
    let strategies = ["bfs", "dfs", "iddfs", "astar", "idastar", "beam 2", "hill-climb"];
    let cases = files.iter().flat_map(|file| strategies.map(|strategy| (file, strategy)));
    let cases = cases.map(|(file, strategy)| format!("puzzles/{file}.puzzle --{strategy} --order"));
    check_each(cases.map(|arguments| (arguments.clone(), arguments)), |arguments| {
        let printed = puzzle(&format!("run {arguments}")).out;
        let lines = printed.lines().skip_while(|line| !line.starts_with("Order"));
        let order: Vec<_> = lines.take_while(|line| !line.is_empty() && !line.starts_with("Path:")).collect();
        piped(&format!("verify {arguments} -"), &order.join("\n")).exits(0);
        piped(&format!("verify {arguments} -"), &(order.join("\n") + "\nmore")).exits(1);
    });
}

#[test]
fn an_order_is_marked_though_the_search_is_endless() {
    let folder =
        Folder::new().with("p.puzzle", "A -> G, S - A").with("a/1", "S A G").with("a/2", "S A S A S");
    let run = folder.run("verify p.puzzle a --dfs --tree --order --json").exits(1);
    assert_eq!(rows(&run, &["failed_at", "written"]), json!([[3, "G"], [6, null]]));
    let run = folder.run("verify p.puzzle a --dfs --tree --order --json --max-states 4").exits(3);
    assert_eq!(rows(&run, &["status"]), json!([["wrong"], ["stopped"]]));
}

#[test]
fn many_orders_are_tabulated() {
    let folder = Folder::new().with("p.puzzle", "S -> A, S -> B, B -> G");
    let folder = folder.with("a0", b"\xff").with("a1", "S A B").with("a2", "S B");
    let expected = "\
file,status,failed_at,remark
a0,invalid,,`a0` is not UTF-8 text
a1,valid,,
a2,wrong,2,\"line 1 has `B`, but `A` comes next; queue, front first: A, B\"
";
    assert_eq!(folder.run("verify p.puzzle a0 a1 a2 --bfs --order --csv").exits(2).out, expected);
}

#[test]
fn an_order_and_a_strategy_need_each_other() {
    for (options, reason) in [
        ("--order", "needs the strategy"),
        ("--order --auto", "needs the strategy"),
        ("--astar", "needs `--order`"),
        ("--heuristic zero", "needs `--order`"),
    ] {
        puzzle(&format!("verify {EXAM} - {options}")).exits(2).says(reason);
    }
}

#[test]
fn what_run_prints_as_an_order_is_a_valid_answer() {
    let puzzles = ["farmer", "maze", "graph/exam", "custom/jugs", "maze/keys"];
    let cases = itertools::iproduct!(puzzles, ["--bfs", "--iddfs", "--depth-limit 2", "--hill-climb"]);
    check_each(cases.map(|case| (format!("{case:?}"), case)), |(name, strategy)| {
        let order = puzzle(&format!("run puzzles/{name}.puzzle {strategy} --order")).out;
        piped(&format!("verify puzzles/{name}.puzzle - {strategy} --order"), &order).exits(0);
    });
}

#[test]
fn what_stands_around_an_answer_is_read_and_its_figures_are_checked() {
    let exam = "S -> A 2, S -> B 3, A -> C 3, B -> C 1, B -> D 3, C -> G 4, D -> G 1";
    let right = [
        "Ann Lee\nQuestion 2 (A* search)\n\nS B D G",
        "Name: A. B. Day\nDate: 2026-10-01\n**Answer:** S → B → D → G",
        "A*: S, B, D, G (cost 7)",
        "Path (cost 7): S/B/D/G",
        "S | B | D | G = 7",
        "S B D G with a total cost of 7",
        "Path:\n1) S\n2) B\n3) D\n4) G\nTotal cost: 3 + 3 + 1 = 7\n3 steps",
        "1. S 2. B 3. D 4. G",
        "S -3-> B -3-> D -1-> G",
        "S (g=0, h=6), B (g=3, h=4), D [7], G: 7",
        "S->B, B->D, D->G",
        "[('S', 'B'), ('B', 'D'), ('D', 'G')]",
        "Start: S\nGoal: G\nOrder: S A B C D\nPath: S B D G",
        "S、B、D、G。",
        "Maria G.\nQuestion: 2\nS-B-D-G = 3+3+1 = 7\nNodes expanded: 5",
        "Path: S B D G  Steps: 3  Cost: 7 (optimal)",
        "A) SB, BD, DG",
        "Start: S\nPath: B, D\nGoal: G",
        "S B D G (h=0)",
        "(a) S then B then D and finally G",
    ];
    check_readings(exam, &right.map(|answer| (answer, "valid 3")));
    let misstated = [
        "S B D G (6)",
        "S B D G, cost = 8",
        "Cost: 6, Path: S B D G",
        "S B D G\nTotal: 3",
        "S-B-D-G = 3+3+1 = 6",
        "Cost: 6.5\nS B D G",
        "S B D G (4 steps)",
    ];
    check_readings(exam, &misstated.map(|answer| (answer, "wrong 3")));
    check_readings(
        exam,
        &[
            ("Ann Lee\nS B G", "illegal 1"),
            ("S B\nCost: 3", "unfinished 1"),
            ("S G, or so I think", "unreadable 0"),
            ("BFS: S A C G\nDFS: S B D G", "unreadable 3"),
            ("S B D G is not a path", "unreadable 3"),
            ("S B D G\n6", "unreadable 3"),
            ("S B D G\nCost: 7,9", "unreadable 3"),
            ("S B D G\nCost: -7", "unreadable 3"),
            ("S B D G\nS A C G", "unreadable 3"),
            ("S to B, cost 3\nB to D, cost 3\nD to G, cost 1", "unreadable 3"),
            ("Order: S A B", "unreadable 1"),
            ("S A(S) C(A) G(C)", "unreadable 0"),
        ],
    );
}

#[test]
fn numbers_count_directions_unless_they_number_the_steps() {
    let answers = [
        "2 right, 2 down",
        "right 2 down 2",
        "R2D2",
        "move right 2 steps, then move down 2 steps",
        "Order of moves: RRDD",
        "d) RRDD",
        "right 2 steps\ndown 2 steps",
        "1 R\n2 R\n4 D\n5 D",
        "[(0,1)]\n[(0,2)]\n[(1,2)]\n[(2,2)]",
        "(0,0) to (2,2):\nRRDD",
        "2R 2D",
        "2x right\n2 x down",
        "right twice, down 2 times",
        "1 R 2 R 3 D 4 D",
        ">>vv",
        "R-R-D-D",
        "0,0 0,1 0,2 1,2 2,2",
    ];
    check_readings(&field(3), &answers.map(|answer| (answer, "valid 4")));
    check_readings(
        &field(3),
        &[
            ("1 right\n2 down", "unreadable 2"),
            ("rihgt\nRRDD", "unreadable 0"),
            ("S R R D D E", "unreadable 4"),
            ("R R D D (4)", "unreadable 4"),
            ("2x(right, down)", "unreadable 0"),
            ("U turn\nRRDD", "unreadable 0"),
            ("(1,1) (1,2) (1,3) (2,3) (3,3)", "unreadable 0"),
            ("Jump\nR\nD", "unreadable 2"),
        ],
    );
}

#[test]
fn a_path_may_be_written_one_edge_a_line() {
    piped(&format!("verify {EXAM} -"), "S -> A\nA -> C\nC -> G").exits(0);
    piped(&format!("verify {EXAM} -"), "S -> A\nA\nC -> G").exits(1);
    piped(&format!("verify {EXAM} -"), "S -> A\nB -> D\nD -> G").exits(1);
}
