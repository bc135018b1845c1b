//! `--trace`, `compare` and `sweep`.

use serde_json::json;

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
