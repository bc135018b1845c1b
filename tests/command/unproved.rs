//! A solution that may not be the best: `--any`, and what a stopped `auto` has.

use serde_json::Value as Json;

use crate::support::*;

const TILES: &str = "grid \"\"\"
14  1  9  6  4
 8 12  5  7  2
 3  0 10 11 13
15 24 23 22 21
20 19 18 17 16
\"\"\"
var tile[p in grid]: 0..24 = number(grid[p])
var gap = find(\"0\")
move slide(d in directions) { swap tile[gap], tile[gap + d]; gap += d }
goal all(p in grid: tile[p] == row(p) * width + column(p))";

const TOUR: &str = "var y: 1..8 = 1
    var x: 1..8 = 1
    var seen[r in 1..8, c in 1..8] = r == 1 and c == 1
    move jump(a in -2..2, b in -2..2) if abs(a * b) == 2 and y + a in 1..8 and x + b in 1..8 and not seen[y + a, x + b] {
        y += a; x += b; seen[y, x] = true
    }
    goal all(r in 1..8, c in 1..8: seen[r, c])";

/// Its best solution has 188 moves, and nothing derived says so.
const TALLY: &str = "var x[i in 1..12]: 0..99 = 0
    move up(i in 1..12) if x[i] < 99 { x[i] += 1 }
    goal sum(i in 1..12: i * x[i]) >= 2167";

/// `verify` would go on to look for the best, so it is stopped once it has read the moves.
fn check_moves(text: &str, solution: &Json) {
    let moves: Vec<_> = solution["moves"].as_array().unwrap().iter().map(|it| it.as_str().unwrap()).collect();
    let folder = Folder::new().with("p.puzzle", text).with("moves.txt", moves.join("\n"));
    let verdict = folder.run("verify p.puzzle moves.txt --json --max-states 1").json();
    assert_eq!((&verdict["steps"], &verdict["failed_at"]), (&solution["steps"], &Json::Null));
    assert_ne!(verdict["status"], "unfinished");
    assert_eq!(solution["optimal"], false);
}

#[test]
fn any_finds_a_solution_where_the_best_is_out_of_reach() {
    let pegs = gallery_file("grid/pegs.puzzle").replace("grid[p] == \"o\"", "p != (3, 3)");
    let closed = format!("{TOUR} and (y - 1) * (x - 1) == 2");
    for (text, steps) in [(&*pegs, Some(31)), (TOUR, Some(63)), (&closed, Some(63)), (TILES, None)] {
        let run = on(text, "run --any --json --max-states 5000000").exits(0).json();
        assert_eq!((&run["status"], &run["strategy"]), (&"solved".into(), &"any".into()));
        assert!(steps.is_none_or(|steps| run["solutions"][0]["steps"] == steps));
        check_moves(text, &run["solutions"][0]);
    }
}

#[test]
fn any_still_proves_that_there_is_none() {
    on(TOUR.replace('8', "4"), "run --any --summary").exits(1);
    on(TILES.replace("14  1", " 1 14"), "run --any --summary --max-states 1000000").exits(1);
}

#[test]
fn a_stopped_search_gives_a_solution_and_a_bound() {
    let run = on(TALLY, "run --json --timeout 3s").exits(3).json();
    assert_eq!((&run["status"], &run["stopped_by"]), (&"stopped".into(), &"time".into()));
    check_moves(TALLY, &run["solutions"][0]);
    assert!((1..=188).contains(&run["lower_bound"].as_u64().unwrap()), "{run}");
}

#[test]
fn the_bound_is_given_in_words_under_any_limit() {
    on(TALLY, "run --max-memory 8M --summary")
        .exits(3)
        .says("Stopped by the limit on memory, with a solution of");
    let counting = "var x: 0..2 ^ 60 = 0\nmove up { x += 1 }\ngoal x == 5000";
    on(counting, "run --max-states 100").exits(3).says("is unknown. No solution has fewer than 100 moves.");
    let priced = counting.replace("move up", "move up cost 3 + x % 2");
    on(priced, "run --max-states 100").exits(3).says("is unknown. No solution costs less than 350.");
}

#[test]
fn a_solution_is_not_shortened_by_a_dearer_move() {
    let text = "var b[1..40]: bool = false
        var side: 0..3 = 0
        move set(i in 1..40) if side == 0 and not b[i] cost 1 + i % 2 + (if i > 1 and b[i - 1] then 1 else 0) { b[i] = true }
        move aside if count(b) == 0 and side == 0 { side = 1 }
        move idle(i in 1..40, to in 2..3) if side == 1 cost 5 { b[i] = true; side = to }
        move bribe if side == 1 cost 1000000 { side = 0; for i in 1..40 { b[i] = true } }
        goal all(b) and side == 0";
    let run = on(text, "run --any --json").exits(0).json();
    assert_eq!(run["solutions"][0]["steps"], 40);
}
