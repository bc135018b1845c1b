//! Counts too large to check by listing.

use num_bigint::BigUint;
use serde_json::json;

use crate::support::*;

/// OEIS A007764.
#[test]
fn paths_across_an_open_field() {
    for (size, paths) in
        [(7, "575780564"), (10, "41044208702632496804"), (14, "69450664761521361664274701548907358996488")]
    {
        assert_eq!(
            on(field(size), "count --solutions --json").json(),
            json!({"status": "done", "states": null, "solutions": paths, "optimal_solutions": null})
        );
    }
}

#[test]
fn shortest_paths_are_a_binomial() {
    let binomial = (200..=398_u32).product::<BigUint>() / (1..=199_u32).product::<BigUint>();
    let counts = on(field(200), "count --json").json();
    assert_eq!([&counts["states"], &counts["optimal_solutions"]], ["40000", &binomial.to_string()]);
}

#[test]
fn where_every_move_is_free_every_path_is_optimal() {
    let free = maze(&["0000000"; 7].join("\n"), "terrain digits\nstart at (0, 0)\ngoal at (-1, -1)");
    assert_eq!(on(free, "count --optimal --json").json()["optimal_solutions"], "575780564");
}

#[test]
fn a_wide_maze_of_corridors_is_counted() {
    let rooms = |row: &str| row.repeat(40);
    let band = [rooms("...#"), rooms(".#.."), rooms("...#")].join("\n");
    let drawing = [band, vec![rooms("####"); 30].join("\n")].join("\n");
    assert_eq!(
        on(maze(&drawing, "start at (1, 0)\ngoal at (1, -1)"), "count --solutions --json").json()["solutions"],
        (1_u64 << 40).to_string()
    );
}

#[track_caller]
fn solutions(text: String) -> serde_json::Value {
    on(text, "count --solutions --json").json()["solutions"].clone()
}

/// Each row is one component, entered at every cell. A path chooses where to drop from each but the last.
#[test]
fn a_corridor_entered_everywhere_is_counted_once() {
    const WIDTH: u64 = 100_000;
    for rows in [2, 3] {
        let drawing = vec![".".repeat(WIDTH as usize); rows].join("\n");
        let text = maze(&drawing, "moves right, left, down\nstart at (0, 0)\ngoal at (-1, -1)");
        assert_eq!(solutions(text), WIDTH.pow(rows as u32 - 1).to_string());
    }
}

/// With a ring at each end the corridor has no leaf to peel. A path runs to either end of the
/// corridor, then one of two ways round the ring there to its exit.
#[test]
fn a_corridor_between_cycles_is_counted_once() {
    let text = "param n = 50_000
var x: -2..n + 2 = 0
var phase: 0..2 = 0
move ahead if phase == 0 and x < n { x += 1 }
move enter if phase == 0 { phase = 1 }
move right if phase == 1 and x < n + 2 { x += 1 }
move left if phase == 1 and x > -2 { x -= 1 }
move skip_right if phase == 1 and (x == -2 or x == n) { x += 2 }
move skip_left if phase == 1 and (x == 0 or x == n + 2) { x -= 2 }
move leave if phase == 1 and (x == -2 or x == n + 2) { phase = 2 }
goal phase == 2";
    assert_eq!(solutions(text.into()), (4 * 50_001).to_string());
}
