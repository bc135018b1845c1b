//! What is derived from a custom puzzle's moves: its estimate and its parity.

use crate::support::*;

const BY_PLACE: &str = "var tile[p in grid]: 0..15 = number(grid[p])\nvar gap = find(\"0\")\n";
const BY_ROW_AND_COLUMN: &str = "var y: 0..3 = row(find(\"0\"))
    var x: 0..3 = column(find(\"0\"))
    move across(k in [1, -1]) if x + k in 0..3 { swap tile[y, x], tile[y, x + k]; x += k }
    move along(k in [1, -1]) if y + k in 0..3 { swap tile[y, x], tile[y + k, x]; y += k }
    goal all(r in 0..3, c in 0..3: tile[r, c] == 4 * r + c)";
const TILES: &str = "var tile[p in grid]: 0..15 = number(grid[p])\n";
const RISING: &str = "goal all(n in 0..14: tile[home(n)] < tile[home(n + 1)])";
const PLACES_GOAL: &str = "goal all(p in grid: home(tile[p]) == p)";

/// One 15-puzzle, in each way that it may be worded.
fn wordings(board: &str) -> Vec<String> {
    let by_tile = |first| {
        format!("var spot[t in {first}..15]: grid = start_of(t)\ngoal all(t in 1..15: spot[t] == home(t))\n")
    };
    let rules = [
        format!(
            "{BY_PLACE}move slide(d in directions) {{ swap tile[gap], tile[gap + d]; gap += d }}\n{PLACES_GOAL}"
        ),
        format!(
            "{BY_PLACE}move slide(d in directions) {{ tile[gap] = tile[gap + d]; gap += d; tile[gap] = 0 }}\n{PLACES_GOAL}"
        ),
        format!(
            "var tile[0..3, 0..3]: 0..15 = list(r in 0..3: list(c in 0..3: number(grid[r, c])))\n{BY_ROW_AND_COLUMN}"
        ),
        by_tile(1)
            + "move slide(t in 1..15, p in grid) if distance(spot[t], p) == 1 and p not in spot cost 9000 { spot[t] = p }",
        by_tile(0) + "move slide(t in 1..15) if distance(spot[t], spot[0]) == 1 { swap spot[t], spot[0] }",
        by_tile(1)
            + "move slide(t in 1..15, d in directions) if all(u in 1..15: spot[u] != spot[t] + d) { spot[t] += d }",
        by_tile(1) + "move slide(t in 1..15, d in directions) { spot[t] += d }\nrequire distinct(spot)",
        format!(
            "{TILES}move slide(p in grid, d in directions) if tile[p] == 0 {{ swap tile[p], tile[p + d] }}\n{RISING}"
        ),
        format!(
            "{TILES}move slide(d in directions) {{
                var gap = (0, 0)
                for p in grid if tile[p] == 0 {{ gap = p }}
                swap tile[gap], tile[gap + d]
            }}
            goal count(p in grid: home(tile[p]) == p) == 16"
        ),
    ];
    let names = "def home(n) = (n / 4, n % 4)
        def start_of(t) = home(sum(p in grid if number(grid[p]) == t: 4 * row(p) + column(p)))";
    rules.map(|rules| format!("grid \"\"\"\n{board}\n\"\"\"\n{names}\n{rules}\n")).into()
}

#[test]
fn a_fifteen_puzzle_is_solved_and_proved_in_any_wording() {
    // From both ends without an estimate, its 42 moves take tens of millions of states.
    for text in wordings("6 5 8 4\n10 0 13 3\n2 14 7 9\n1 11 12 15") {
        let run = on(&text, "run --summary --json --max-states 1000000").exits(0).json();
        assert_eq!(run["solutions"][0]["steps"], 42, "{text}");
    }
}

#[test]
fn parity_says_at_once_that_a_board_is_unsolvable() {
    for text in wordings("0 2 1 3\n4 5 6 7\n8 9 10 11\n12 13 14 15") {
        let run = on(&text, "run --json --max-states 1000000").exits(1).json();
        let proof = run["explanation"]["parity"].as_str().unwrap();
        assert!(proof.contains("The goal is an odd number of swaps"), "{proof}");
        assert_eq!(on(&text, "count --solutions --json").json()["solutions"], "0");
    }
}

#[test]
fn the_derived_estimate_guides_a_textbook_search_only_when_it_is_asked_for() {
    let text = "var a[1..6]: 1..6 = [6, 5, 4, 3, 2, 1]
        move trade(i in 1..5) { swap a[i], a[i + 1] }
        goal a == [1, 2, 3, 4, 5, 6]";
    let expanded = |options: &str| {
        let run = on(text, &format!("run --astar --json {options}")).exits(0).json();
        assert_eq!(run["solutions"][0]["steps"], 15);
        run["stats"]["expanded"].clone()
    };
    assert_eq!(expanded(""), 719);
    assert_eq!(expanded("--heuristic derived"), 15);
}

#[test]
fn auto_goes_back_to_the_plain_search_or_blames_the_memory() {
    let walled_off = "var x[1..4]: 0..39 = 0
        move step(i in 1..4, k in [1, -1]) if x[i] + k in 0..39 { x[i] += k }
        forbid x[1] + x[2] + x[3] == 110
        goal all(i in 1..3: x[i] == 39)";
    on(walled_off, "run --summary --max-memory 60M").exits(1);
    let hard = &wordings("15 14 13 12\n11 10 9 8\n7 6 5 4\n3 2 1 0")[0];
    assert_eq!(on(hard, "run --json --max-memory 20M").exits(3).json()["stopped_by"], "memory");
}

#[test]
fn dead_ends_are_derived_for_like_tokens() {
    // Breadth-first search meets 2.8 million states.
    for file in ["puzzles/grid/sokoban.puzzle", "benches/twins/sokoban-forbid.puzzle"] {
        puzzle(&format!("run {file} --drawing benches/levels/hall.xsb --summary --max-states 250000"))
            .exits(0)
            .says("Solved in 42 moves, the fewest possible.");
    }
}

#[test]
fn a_walker_on_a_large_board_heads_for_its_goal() {
    let drawing = vec![".".repeat(200); 200].join("\n");
    let text = format!(
        "grid \"\"\"\n{drawing}\n\"\"\"
        var me = (0, 0)
        move walk(d in directions) {{ me += d }}
        goal me == (199, 199)"
    );
    on(text, "run --summary --max-states 2000").exits(0).says("Solved in 398 moves, the fewest possible.");
}

#[test]
fn the_moves_of_several_kinds_of_token_add_up() {
    let text =
        gallery_file("grid/knights.puzzle").replace("WWW\n...\n...\nBBB", "WWWW\n....\n....\n....\nBBBB");
    // Breadth-first search meets seven million states.
    on(text, "run --summary --max-states 500000").exits(0).says("Solved in 16 moves, the fewest possible.");
}
