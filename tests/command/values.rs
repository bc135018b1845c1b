//! Stacks, texts and binders that the state decides.

use crate::support::*;

#[test]
fn a_range_is_never_cut_short_in_silence() {
    let file = "var w: [\"a\", \"b\"] = \"a\"\nvar n: 0..9 = 0\nmove m { w = \"xxxx\"; n = count(c in w: c == \"x\"); w = \"b\" }\ngoal n > 0";
    on(file, "run").exits(2).says("runs outside 1..1");
}

#[test]
fn a_range_may_end_at_a_common_divisor() {
    let file = "var x: 1..6 = 6\nvar y: 1..6 = 4\nmove less(n in 1..gcd(x, y)) if x > n { x -= n; swap x, y }\ngoal x == 4 and y == 4";
    on(file, "run").says("less(n 2)").says("1 move");
}

#[test]
fn the_length_of_a_path_keeps_to_the_time_allowed() {
    let rules = "var me = (0, 0)\nmove m(d in directions) { me += d }\ngoal path_length(me, (999, 999) - me, \"#\") == 0";
    let file = format!("grid \"\"\"\n{}\"\"\"\n{rules}", format!("{}\n", ".".repeat(1_000)).repeat(1_000));
    on(file, "run --bfs --timeout 1s").exits(3);
}

#[test]
fn the_tubes_of_a_ball_sort_count_once_in_any_order() {
    let tubes = "[[1, 2, 3], [2, 3, 4], [3, 4, 5], [4, 5, 1], [5, 1, 2], [], []]";
    let file = format!(
        "var tube[1..7]: stack(3) of 1..5 = {tubes}
        move drop(a in 1..7, b in 1..7) if tube[b] == [] or top(tube[a]) == top(tube[b]) {{ push tube[b], top(tube[a]); pop tube[a] }}
        goal all(t in tube: t == [] or count(ball in t: ball == top(t)) == 3)"
    );
    let [sorted, plain] =
        ["run --json", "run --json --bfs"].map(|command| on(&file, command).exits(0).json());
    assert_eq!(sorted["solutions"][0]["steps"], plain["solutions"][0]["steps"]);
    assert!(
        10 * sorted["stats"]["generated"].as_u64().unwrap() < plain["stats"]["generated"].as_u64().unwrap()
    );
}
