//! Things that a puzzle cannot tell apart.

use serde_json::json;

use crate::support::*;

fn alike(name: &str) -> String {
    std::fs::read_to_string(root().join(format!("benches/alike/{name}.puzzle"))).unwrap()
}

#[test]
fn like_pairs_pieces_and_tubes_are_searched_as_one() {
    // Taken singly, each has millions of states.
    for (name, steps, line) in [
        (
            "reactors",
            57,
            "floor[1] with floor[8], floor[2] with floor[9], floor[3] with floor[10] and 4 more",
        ),
        ("klotski", 116, "at[B], at[C], at[D] and at[F]; at[G], at[H], at[I] and at[J]"),
        ("water", 22, "tube[1], tube[2], tube[3] and 6 more"),
    ] {
        on(alike(name), "run --summary --max-states 30000")
            .exits(0)
            .says(&format!("Solved in {steps} moves, the fewest possible.\nInterchangeable: {line}."));
    }
}

#[test]
fn so_are_like_values_and_the_things_that_a_variable_points_at() {
    let hanoi = puzzle("run puzzles/custom/hanoi-by-disc.puzzle --set pegs=4 --json").exits(0).json();
    assert_eq!(hanoi["interchangeable"], json!([["value 1 of peg", "value 2 of peg", "value 3 of peg"]]));
    let balls = "var room[1..30]: 0..2 = 1
        var robot: 1..2 = 1
        var hand: 0..30 = 0
        move go { robot = 3 - robot }
        move pick(ball in 1..30) if hand == 0 and room[ball] == robot { hand = ball; room[ball] = 0 }
        move drop if hand != 0 { room[hand] = robot; hand = 0 }
        goal all(ball in 1..30: room[ball] == 2)";
    on(balls, "run --summary --max-states 5000").exits(0).says("Solved in 119 moves, the fewest possible.");
    let counts = on(balls, "count --json --max-states 5000").exits(0).json();
    // 2 × (2^30 + 30 × 2^29), and 30!.
    assert_eq!(counts["states"], "34359738368");
    assert_eq!(counts["optimal_solutions"], "265252859812191058636308480000000");
}

#[test]
fn the_proof_sees_through_lets_and_loops() {
    let by_letter = "grid \"\"\"\nBAAC\nBAAC\nDEEF\nDGHF\nI..J\n\"\"\"
        var at[p in grid]: symbols = grid[p]
        move slide(v in \"A\"..\"J\", d in directions) if all(p in grid: at[p] != v or at[p + d] in [v, \".\"]) {
            let old = at
            for p in grid if old[p] == v { at[p] = \".\" }
            for p in grid if old[p] == v { at[p + d] = v }
        }
        goal at[4, 1] == \"A\" and at[4, 2] == \"A\"";
    on(by_letter, "run --summary --max-states 300000").exits(0).says("Solved in 116 moves");
    let rolling = "grid \"\"\"\nR..R\n.#..\nR...\n\"\"\"
        var robot[i in 1..3]: grid = cells(\"R\")[i]
        move roll(i in 1..3, d in directions) { while grid[robot[i] + d] != \"#\" and robot[i] + d not in robot { robot[i] += d } }
        goal (1, 2) in robot";
    on(rolling, "run --summary").says("Interchangeable: robot[1], robot[2] and robot[3].");
}

#[test]
fn a_goal_that_names_one_leaves_the_rest_alike() {
    let text =
        "var x[1..4]: 0..3 = 0\nmove up(i in 1..4) if x[i] < 3 { x[i] += 1 }\ngoal x[2] == 3 and sum(x) == 7";
    assert_eq!(on(text, "run --json").exits(0).json()["interchangeable"], json!([["x[1]", "x[3]", "x[4]"]]));
}

#[test]
fn a_named_strategy_takes_the_puzzle_as_written() {
    let run = puzzle("run puzzles/custom/balls.puzzle --bfs --json").exits(0).json();
    assert!(run.get("interchangeable").is_none());
}
