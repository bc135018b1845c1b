//! `puzzle reach`.

use serde_json::json;

use crate::support::*;

#[test]
fn it_needs_no_goal_and_goes_on_past_one() {
    let files = [
        maze("S..\n.#.\n...", ""),
        maze("SE.\n.#.\n...", ""),
        "var x: 0..7 = 0\nmove add(n in 1..2) if x + n <= 7 { x += n }".into(),
    ];
    for file in files {
        let reached = on(file, "reach --json").exits(0).json();
        assert_eq!((&reached["states"], &reached["farthest"]), (&json!("8"), &json!(4)));
    }
    on("S -> A 2.5, S -> A 9, A -> B 1\nmaximize cost", "reach").says("The farthest takes a cost of 3.5: B.");
}

#[test]
fn within_keeps_the_nearest() {
    let reached = on(maze("S..\n.#.\n...", ""), "reach --within 1 --json").json();
    assert_eq!(reached["histogram"], json!([{"cost": 0, "states": 1}, {"cost": 1, "states": 2}]));
}

#[test]
fn a_maze_is_shaded() {
    let folder = Folder::new().with("m.txt", "S.......\n#######.");
    folder.run("reach m.txt -o m.svg").exits(0).says("S··░░░▒▒\n#######▒").says("· 0 to 2   ░ 3 to 5");
    assert_eq!(folder.read("m.svg").matches("class=\"reached\"").count(), 9);
}

#[test]
fn a_limit_leaves_the_costs_that_are_settled() {
    let reached = on(field(30), "reach --max-states 10 --json").exits(3).json();
    assert_eq!((&reached["status"], &reached["states"]), (&json!("stopped"), &json!(null)));
    assert_eq!(reached["histogram"][2], json!({"cost": 2, "states": 3}));
}

#[test]
fn each_state_can_be_listed() {
    on("S -> A 2, A -> B 1, S -> B 9", "reach --list").says("   2  A\n   3  B");
    assert_eq!(
        on("S -> A 2", "reach --list --json").json()["distances"][1],
        json!({"state": {"node": "A"}, "cost": 2})
    );
}

#[test]
fn a_decimal_bounds_a_cost_with_diagonals() {
    for (within, states) in [("0.5", "1"), ("1.41", "3"), ("1.5", "4"), ("2.5", "8")] {
        let reached =
            on(maze("S..\n...\n...", "moves octile"), &format!("reach --within {within} --json")).json();
        assert_eq!(reached["states"], states);
    }
}
