//! Drawings in each shape.

use serde_json::json;

use crate::support::*;

#[test]
fn one_maze_in_every_shape() {
    let ends = "start at (0, 0)\ngoal at (0, -1)";
    let shapes = [
        ("S#E\n...", ""),
        ("2 3\nS#E\n...", ""),
        ("\n    S # E\n    . . .\n", ""),
        ("S⬛\u{fe0f}E\n⬜⬜⬜", ""),
        ("A🧱B\n...", "wall \"🧱\"\nstart \"A\"\ngoal \"B\""),
        ("0 -1 0\n0  0 0", &format!("wall \"-1, 7\"\n{ends}")),
        ("[[0, 1, 0], [0, 0, 0]]", &format!("open \"0\"\n{ends}")),
        ("{\n {'S', '#', 'E'},\n {'.', ' ', '.'}\n};", ""),
        ("010\n000", &format!("wall \"1\"\n{ends}")),
        ("o---o---o---o\n| S |   | E |\no   o---o   o\n|           |\no---o---o---o", ""),
        ("type octile\nheight 2\nwidth 3\nmap\nGTS\n...", ends),
    ];
    for (drawing, legend) in shapes {
        assert_eq!(
            on(maze(drawing, legend), "run --json").exits(0).each("moves"),
            [json!(["down", "right", "right", "up"])],
            "{drawing}"
        );
    }
}

#[test]
fn stripped_spaces_are_put_back_only_where_the_floor_is_the_space() {
    assert_eq!(
        on(maze("#####\n   ##\n##\n#####", ""), "run --json").each("states")[0][5],
        json!({"at": [2, 4]})
    );
    on(maze("S..\n.E", ""), "run").exits(2).says("too short");
}

#[test]
fn a_path_is_drawn_in_the_mazes_own_characters() {
    puzzle("run puzzles/maze/ice.puzzle").says("Solved in 3 steps at a cost of 9");
    puzzle("run puzzles/maze/seven-paths.puzzle").says("2 S 0 0 0 0 0 0 2\n2 ↓ 2");
    puzzle("run puzzles/maze/fences.puzzle").says("| S   ↓ | →   →   ↓ |");
    on(field(201), "run").says("too large to draw");
}

#[test]
fn a_drawing_may_stand_in_a_file_of_its_own() {
    let folder = Folder::new()
        .with("sub/grid.txt", "A1B\n000")
        .with("sub/maze.puzzle", "maze from \"grid.txt\"\nwall \"1\"\nstart \"A\"\ngoal \"B\"");
    folder.run("run sub/maze.puzzle").says("4 steps");
    folder.run("run sub/grid.txt --wall 1 --start A --goal B --moves king").says("2 steps");
    folder.run("run - --wall 1 --start A --goal B --goal -1,-1 < sub/grid.txt").says("3 steps");
    folder.run("run sub/grid.txt").exits(2).says("is read as a bare drawing");
    folder.run("run sub/maze.puzzle --wall 0").exits(2).says("only for a bare drawing");
}

#[test]
fn octile_costs_are_fractional() {
    assert_eq!(
        on(maze("S..\n..E", "moves octile"), "run --json").each("cost"),
        [1.0 + std::f64::consts::SQRT_2]
    );
}

#[test]
fn water_is_crossed_only_from_water() {
    let lake = |ends: &str| maze("type octile\nheight 2\nwidth 4\nmap\n.WWW\n...W", ends);
    // The diagonal from (0, 2) to (1, 3) would cut a corner of land.
    assert_eq!(on(lake("start at (0, 1)\ngoal at (1, 3)"), "run --json").each("cost"), [3]);
    assert_eq!(on(lake("start at (0, 1)\ngoal at (0, 0)"), "run --json").each("cost"), [1]);
    on(lake("start at (0, 0)\ngoal at (0, 1)"), "run").exits(1).says("cannot be entered from land");
}

#[test]
fn among_equals_a_king_steps_straight() {
    let diagonals = |drawing: &str, legend: &str| {
        let moves = on(maze(drawing, &format!("moves king\n{legend}")), "run --json").exits(0).each("moves");
        moves[0].as_array().unwrap().iter().filter(|name| name.as_str().unwrap().contains('_')).count()
    };
    assert_eq!(diagonals(".......\nS.....E\n.......", ""), 0);
    assert_eq!(diagonals("...#...\n...#...\nE.....S\n...#...\n...#...", ""), 0);
    assert_eq!(diagonals("S......\n.......\n......E", ""), 2);
    assert_eq!(diagonals(".........\n.........\nS...#...E\n.........\n.........", ""), 2);
    assert_eq!(diagonals("......~\nS.....E\n.......", "terrain \"~\" costs 5"), 0);
    assert_eq!(diagonals(".......\nS..$..E\n.......", "collect \"$\""), 0);
    assert_eq!(diagonals("......~\nS..$..E\n.......", "collect \"$\"\nterrain \"~\" costs 5"), 0);
}

#[test]
fn a_path_over_free_ground_does_not_wander() {
    let field = maze(&["00000"; 5].join("\n"), "terrain digits\nstart at (0, 0)\ngoal at (-1, -1)");
    let run = on(field, "run --json").exits(0);
    assert_eq!((run.each("steps"), run.each("cost")), (vec![json!(8)], vec![json!(0)]));
}
