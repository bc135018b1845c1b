//! Answers that a course knows by heart.

use serde_json::json;

use crate::support::*;

#[test]
fn the_farmer_comes_out_as_in_the_textbook() {
    for (file, strategy, steps, generated) in
        [("farmer", "bfs", 7, 9), ("farmer", "dfs", 7, 9), ("river/farmer-scattered", "dfs", 5, 9)]
    {
        let run = puzzle(&format!("run puzzles/{file}.puzzle --{strategy} --json")).exits(0);
        assert_eq!(
            (run.each("steps"), &run.json()["stats"]["generated"]),
            (vec![json!(steps)], &json!(generated))
        );
    }
    assert_eq!(puzzle("run puzzles/farmer.puzzle --all --json").each("steps"), [7, 7]);
}

#[test]
fn a_run_in_json_has_the_documented_shape() {
    let run = puzzle("run puzzles/farmer.puzzle --strategy dijkstra --json").json();
    assert_eq!(
        [&run["status"], &run["strategy"], &run["complete"]],
        [&json!("solved"), &json!("ucs"), &json!(true)]
    );
    let solution = &run["solutions"][0];
    assert_eq!(
        [&solution["cost"], &solution["optimal"], &solution["moves"][0]],
        [&json!(7), &json!(true), &json!("farmer, goat -> left")]
    );
    assert_eq!(
        solution["states"][1],
        json!({"boat": "left", "sides": {"right": {"cabbage": 1, "wolf": 1}, "left": {"farmer": 1, "goat": 1}}, "vars": {}})
    );
    assert_eq!(
        puzzle("run puzzles/farmer.puzzle --dfs --summary --json").json()["solutions"],
        json!([{"steps": 7, "cost": 7, "optimal": false}])
    );
}

#[test]
fn seven_paths_are_the_same_under_each_strategy() {
    let listed = |strategy: &str| {
        let mut paths: Vec<_> =
            puzzle(&format!("run puzzles/maze/seven-paths.puzzle --all --{strategy} --json")).each("states");
        paths.sort_by_key(|path| (path.as_array().unwrap().len(), path.to_string()));
        paths
    };
    let paths = listed("backtrack");
    assert_eq!(
        paths.iter().map(|path| path.as_array().unwrap().len() - 1).collect::<Vec<_>>(),
        [12, 16, 16, 16, 16, 20, 24]
    );
    for path in paths.iter().map(|path| path.as_array().unwrap()) {
        assert_eq!(path.iter().filter(|&cell| *cell == json!({"at": [1, 1]})).count(), 1);
        assert_eq!(path.last(), Some(&json!({"at": [7, 7]})));
    }
    assert_eq!([listed("dfs"), listed("bfs")], [paths.clone(), paths]);
}

#[test]
fn only_what_is_proved_is_claimed() {
    assert!(!puzzle("run puzzles/farmer.puzzle --dfs").out.contains("fewest"));
    puzzle("run puzzles/maze/swamp.puzzle --bfs").says("but one may cost less");
    puzzle("run puzzles/custom/tiles.puzzle --astar")
        .says("only if the file's heuristic never overestimates");
    assert_eq!(puzzle("run puzzles/custom/tiles.puzzle --idastar --json").each("optimal"), [false]);
}

#[test]
fn no_strategy_needs_the_call_stack_for_a_long_corridor() {
    let corridor = |cells: usize| Folder::new().with("corridor.txt", format!("S{}E", ".".repeat(cells - 2)));
    // Each of its rounds walks the corridor again, and counts what it walks.
    let deepened = corridor(2_000).run("run corridor.txt --iddfs --summary --json");
    assert_eq!(deepened.each("steps"), [1_999]);
    assert_eq!(deepened.json()["stats"]["generated"], 1_999 * 2_000 / 2);

    let folder = corridor(2_000_000);
    for strategy in STRATEGIES.into_iter().filter(|&strategy| strategy != "iddfs") {
        assert_eq!(
            folder.run(&format!("run corridor.txt --{strategy} --summary --json")).each("steps"),
            [1_999_999]
        );
    }
}

#[test]
fn the_first_few_of_very_many_solutions_come_without_much_search() {
    let room = vec![format!("#{}", ".".repeat(29)); 29].join("\n");
    let dead_end =
        maze(&format!("S{}\n{}", ".".repeat(29), room.replacen('#', "E", 1).replacen('.', "#", 1)), "");
    for strategy in STRATEGIES {
        let run =
            on(field(30), &format!("run --all --limit 3 --{strategy} --json --max-states 2000")).exits(0);
        assert_eq!((run.each("steps").len(), &run.json()["complete"]), (3, &json!(false)));
        let run = on(&dead_end, &format!("run --all --limit 3 --{strategy} --json")).exits(0);
        assert_eq!((run.each("steps"), &run.json()["complete"]), (vec![json!(1)], &json!(true)));
    }
}

#[test]
fn korean_names_line_up() {
    let table = puzzle("run puzzles/river/farmer-korean.puzzle").out;
    let columns: Vec<usize> = table
        .lines()
        .filter_map(|line| Some(unicode_width::UnicodeWidthStr::width(line.split_once('←')?.0)))
        .collect();
    assert_eq!(columns, [columns[0]; 4]);
}

#[test]
fn nothing_is_claimed_of_a_goal_that_is_estimated_below_zero() {
    let text = "var x: 0..2 = 0\nmove far cost 3 { x = 2 }\nmove near { x = min(2, x + 1) }\ngoal x == 2\nheuristic -5 * (x / 2)";
    for strategy in ["astar", "idastar"] {
        let solutions = on(text, &format!("run --{strategy} --summary --json")).json()["solutions"].take();
        assert_eq!(solutions, json!([{"steps": 1, "cost": 3, "optimal": false}]));
    }
}
