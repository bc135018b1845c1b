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
