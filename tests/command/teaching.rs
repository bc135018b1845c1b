//! `--trace`, `compare`, `sweep` and `verify`.

use serde_json::{Value as Json, json};

use crate::support::*;

#[test]
fn a_trace_in_json_accounts_for_every_node() {
    let run = puzzle("run puzzles/river/bridge.puzzle --astar --trace --json").json();
    let steps = run["trace"].as_array().unwrap();
    assert_eq!(
        steps.iter().map(|step| step["added"].as_array().unwrap().len()).sum::<usize>(),
        run["stats"]["generated"]
    );
    assert_eq!(steps.len() - 1, run["stats"]["expanded"]);
    assert!(steps.windows(2).all(|pair| pair[0]["frontier"][0] == pair[1]["taken"]["id"]));
    let last = steps.last().unwrap();
    assert_eq!(
        [&last["outcome"], &last["taken"]["g"], &last["taken"]["h"], &last["taken"]["f"]],
        [&json!("goal"), &json!(17), &json!(0), &json!(17)]
    );
    assert_eq!(
        puzzle("run puzzles/farmer.puzzle --bfs --trace --json").json()["trace"][0]["refused"][0]["line"],
        8
    );
}

#[test]
fn a_deepening_trace_shows_its_rounds() {
    puzzle("run puzzles/farmer.puzzle --iddfs --trace")
        .says("Round with the depth limit at 7")
        .says("The depth limit cuts it off.");
}

#[test]
fn compare_marks_what_is_optimal_and_what_was_stopped() {
    let rows = puzzle("compare puzzles/maze/swamp.puzzle --json").json()["rows"].clone();
    let row =
        |name: &str| rows.as_array().unwrap().iter().find(|row| row["strategy"] == name).unwrap().clone();
    assert_eq!([&row("bfs")["optimal"], &row("astar")["optimal"]], [false, true]);
    puzzle("compare puzzles/custom/tiles.puzzle --max-states 400")
        .exits(0)
        .says("unknown: stopped by the limit on states")
        .says("is admissible");
}

#[test]
fn compare_names_a_state_where_the_heuristic_is_too_high() {
    let text = "var x: 0..3 = 1\nmove up if x < 3 { x += 1 }\nmove down if x > 0 { x -= 1 }\ngoal x == 3\nheuristic if x == 0 then 9 else 0";
    on(text, "compare").says("It gives 9 where the true cost is 3, in the state x = 0.");
}

#[test]
fn a_sweep_shows_the_missionaries_frontier() {
    let sweep = puzzle("sweep puzzles/river/missionaries.puzzle --set n=2..8 --set seats=2..4 --json")
        .exits(0)
        .json();
    let rows = sweep["rows"].as_array().unwrap();
    assert_eq!(rows.len(), 21);
    for row in rows {
        let most_pairs = [3, 5, 8][row["set"]["seats"].as_u64().unwrap() as usize - 2];
        assert_eq!(
            row["status"],
            if row["set"]["n"].as_u64().unwrap() <= most_pairs { "solved" } else { "unsolvable" }
        );
    }
    puzzle("sweep puzzles/river/missionaries.puzzle --set m=2..3").exits(2).says("no parameter called `m`");
    puzzle("sweep puzzles/river/missionaries.puzzle --set n=3").exits(2).says("one or two parameters");
}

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
        (1, json!(["illegal", 2, false, 3]))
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
        ("custom/hanoi", "carry(2, 3)", "its `if` does not hold"),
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
        ("(0,1) (0,2) left)", json!(3)),
        ("(0,1) (9 (0,2)", json!(2)),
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

#[test]
fn a_trace_credits_the_cheapest_of_several_moves_to_one_state() {
    let text = "var x: 0..1 = 0\nmove dear cost 5 { x = 1 }\nmove cheap cost 2 { x = 1 }\ngoal x == 1";
    let step = on(text, "run --ucs --trace --json").json()["trace"][0].take();
    assert_eq!(
        [&step["added"][0]["move"], &step["added"][0]["g"], &step["seen"][0]["move"]],
        [&json!("cheap"), &json!(2), &json!("dear")]
    );
}

#[test]
fn a_parameter_that_is_set_twice_gets_a_warning() {
    let missionaries = "puzzles/river/missionaries.puzzle";
    puzzle(&format!("run {missionaries} --set n=2 --set N=3"))
        .exits(0)
        .says("is set twice")
        .says("11 crossings");
    puzzle(&format!("sweep {missionaries} --set n=2..3 --set n=2")).exits(0).says("is set twice");
    assert_eq!(puzzle(&format!("sweep {missionaries} --set n=2..3 --set seats=2")).err, "");
}
