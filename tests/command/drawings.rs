//! Mazes as people keep them, and what is said of those that cannot be read as they are.

use serde::Deserialize;
use serde_json::Value as Json;

use crate::support::*;

#[derive(Deserialize)]
struct Drawings {
    drawing: Vec<Drawing>,
}

#[derive(Deserialize)]
struct Drawing {
    name: String,
    options: String,
    steps: Option<u64>,
    warns: Option<String>,
    refused: Option<String>,
    text: String,
}

/// Each drawing as it is, and as Windows saves it.
fn drawings(file: &str) -> impl Iterator<Item = (String, Drawing)> {
    let read = || toml::from_str::<Drawings>(file).unwrap().drawing;
    let for_windows = read().into_iter().map(|drawing| Drawing {
        name: format!("{}, with a byte order mark and CRLF", drawing.name),
        text: format!("\u{feff}{}", drawing.text.replace('\n', "\r\n")),
        ..drawing
    });
    read().into_iter().chain(for_windows).map(|drawing| (drawing.name.clone(), drawing))
}

fn bare(text: &str, command: &str, options: &str) -> Run {
    Folder::new().with("maze.txt", text).run(&format!("{command} maze.txt {options}"))
}

fn diagnostics(run: Run) -> Vec<Json> {
    run.json()["diagnostics"].as_array().unwrap().clone()
}

#[test]
fn each_drawing_is_solved_or_told_its_doubt() {
    check_each(
        drawings(include_str!("drawings.toml")),
        |Drawing { text, options, steps, warns, refused, .. }| {
            let found =
                diagnostics(bare(&text, "check", &format!("--json {options}")).exits(if steps.is_some() {
                    0
                } else {
                    2
                }));
            let words = warns.or(refused);
            assert_eq!(found.len(), usize::from(words.is_some()), "{found:?}");
            assert!(
                words.is_none_or(|words| found[0]["message"].as_str().unwrap().contains(&words)),
                "{found:?}"
            );
            if let Some(steps) = steps {
                assert_eq!(bare(&text, "run", &format!("--json {options}")).each("steps"), [steps]);
            }
        },
    );
}

#[test]
fn a_separator_that_the_legend_names_needs_a_shape() {
    bare("S;.;E", "run", "").exits(0).says("2 steps");
    bare("S;.;E", "run", "--open ';'").exits(2).says("two shapes");
    assert_eq!(bare("S;.;E", "run", "--open ';' --shape blocks").exits(0).says("4 steps").err, "");
    bare("S;.;E", "run", "--open ';' --shape matrix").exits(0).says("2 steps");
    bare("S.E", "run", "--shape lines").exits(2).says("does not have the shape `lines`");
}

#[test]
fn a_grid_is_read_as_a_maze_is_but_any_symbol_is_a_cell() {
    let size = |drawing: &str, shape: &str| {
        let rules = "var x: 0..99 = 0\nmove count if x < 99 { x += 1 }\ngoal x == width * height";
        on(format!("grid \"\"\"\n{drawing}\n\"\"\"\n{shape}\n{rules}"), "run --summary")
    };
    let cells = [
        ("0;1\n1;0", 4),
        ("0;1\n10;0", 4),
        ("0.0 1.0\n1.0 0.0", 4),
        ("0 1 2\n3 4 5\n6 7 8", 9),
        ("2 3 1\n4 5 6\n7 8 0", 9),
        ("2 1\n0 3", 4),
        ("1,2,3\n4,5,6\n7,8,", 9),
        ("123\n000", 6),
        ("A B C\n1 2 3", 6),
        ("|A|B|\n|C|D|", 10),
        ("1 2 3 4\n3 4 1 2", 8),
        ("1 . .\n2 . .\n3 . .", 9),
        ("A B C\n. . .", 6),
        ("maze\nword\ngrid", 12),
        ("rnbqk\n.....", 10),
        ("[]..\n.[].", 8),
        ("(()\n())", 6),
        ("+---+---+\n| 1 | 2 |\n+---+---+\n| 3 |   |\n+---+---+", 4),
    ];
    for (drawing, cells) in cells {
        assert_eq!(size(drawing, "").exits(0).says(&format!("in {cells} moves")).err, "");
    }
    size("0;1\n1;0", "shape blocks").says("in 6 moves");
    size(",,.\n.,,", "").exits(2);
    size("0,1,2\n0,0,1", "").exits(2).says("header");
    size("####\n#@ #\n####\n\n####\n# @#\n####", "").exits(2).says("blank line");
}

#[test]
fn a_puzzle_under_another_name_is_no_drawing() {
    bare(&gallery_file("farmer.puzzle"), "run", "").exits(0).says("7 crossings");
    bare(&maze("S..\n..E", "slippery"), "run", "").exits(0).says("2 steps");
    bare("S -> A 2\nA -> G 3", "run", "").exits(0).says("cost of 5");
    bare("Maze - One\n####\n#SX#\n####", "run", "").exits(2).says("no role");
}

#[test]
fn no_command_is_suggested_on_a_doubt() {
    let texts = [
        "0 1 0 1\n1 0 1 0\n0 1 0 1\n1 0 1 0",
        "1 2 7\n2 3 4\n1 3 9\n3 4 5",
        "99 7 99 2\n7 99 4 8\n99 4 99 1\n2 8 1 99",
        "#####\n#@ $#\n#  .#\n#####",
        "S~~.\n#.~E",
        "1 0 0\n1 1 0\n0 1 1",
        "S01\n101\n110\n11E",
        "+----+\n|S|  |\n|   E|\n+--+-+",
        "These are\nsome notes",
    ];
    for text in texts {
        assert!(!bare(text, "run", "").exits(2).err.contains("try `"), "{text}");
    }
}

#[test]
fn a_suggested_command_stands_on_one_line() {
    let name = format!("{}maze.txt", "long-".repeat(30));
    let run = Folder::new().with(&name, "S-X\nX-E").run(&format!("run {name}"));
    run.exits(2).says(&format!("try `puzzle run {name} --wall X --open -`\n"));
}

#[test]
fn shape_is_still_a_name() {
    on("entities shape, goat\nboat capacity 2\nshape rows", "run").exits(0);
    on("shape -> G\nstart shape", "run").exits(0);
    on("var shape: 0..1 = 0\nmove turn { shape = 1 }\ngoal shape == 1", "run").exits(0);
}

#[test]
fn an_error_points_into_the_text_and_names_the_shape() {
    let found =
        diagnostics(bare("maze = [\n  [0, 0],\n  [0],\n  [0, 0]]", "check", "--wall 1 --json").exits(2));
    assert_eq!((found.len(), &found[0]["line"]), (1, &3.into()));
    assert!(found[0]["help"].as_str().unwrap().contains("taken to be `matrix`"));
    bare("maze = [[0, 0], [0, WALL]]", "run", "").exits(2).says("out of place");
    bare("Maze 1\nS.E\n\nMaze 2\nS.E", "run", "").exits(2).says("several drawings");
    bare("1.5 1.0\n1.0 1.0", "run", "--terrain digits").exits(2).says("a cost is a whole number");
}

#[test]
fn a_small_letter_is_an_end_only_where_nothing_else_could_be() {
    for doubtful in ["S.s\n..E", "s.g\n..g", "s.g\n..e"] {
        bare(doubtful, "run", "").exits(2).says("no role");
    }
}

#[test]
fn unknown_characters_get_one_error_and_a_command_that_works() {
    let cases = [
        ("XXXXX\nXS--X\nXXX-X\nXE--X\nXXXXX", "--wall X --open -"),
        ("S---\n-XX-\n---E", "--wall X --open -"),
        ("****\n*A *\n* B*\n****", "--wall '*' --start A --goal B"),
        ("%%%%%\n%P  %\n% %.%\n%%%%%", "--wall % --start P --goal ."),
        ("0 0 1\n1 0 1\n1 0 0", "--wall 1 --start 0,0 --goal -1,-1"),
        ("1 1 1 1\n1 2 0 1\n1 0 3 1\n1 1 1 1", "--wall 1 --start 2 --goal 3"),
        ("116\n138\n213", "--terrain digits --start 0,0 --goal -1,-1"),
        ("[\"001\",\n \"100\"]", "--wall 1 --start 0,0 --goal -1,-1"),
        ("'''''\n'S..'\n'..E'\n'''''", r"--wall ''\'''"),
        ("┌─┬─┐\n│S│ │\n│  E│\n└───┘", "--wall '┌─┬┐│└┘'"),
    ];
    for (text, options) in cases {
        let found = diagnostics(bare(text, "run", "--json").exits(2));
        let command = format!("try `puzzle run maze.txt --json {options}`");
        assert!(found.len() == 1 && found[0]["help"].as_str().unwrap().ends_with(&command), "{found:?}");
        assert_eq!(bare(text, "run", options).exits(0).err, "");
    }
    piped("run -", "XXXXX\nXS-EX\nXXXXX").exits(2).says("try `puzzle run - --wall X --open -`");
    bare("S~E", "run", "--terrain '~=5'").exits(0).says("cost of 6");
}

#[test]
fn the_statements_that_a_legends_help_gives_leave_nothing_to_say() {
    let cases = [
        ("SaAbE", "keys \"ab\" open \"AB\"", ""),
        ("SaAEB", "keys \"ab\" open \"AB\"", ""),
        ("SaAE", "keys \"ab\" open \"AB\"", ""),
        ("SaE", "key \"a\" opens \"AB\"", ""),
        ("SaAbE", "keys \"ab\" open \"AB\"", "collect \"b\""),
        ("S0aAbE1", "keys \"ab\" open \"AB\"", "wall \"1\""),
        ("S.E", "terrain \"~\" costs 2", ""),
        ("#.E", "start \"A\"", ""),
        ("SaAbBE", "keys \"a-b\" open \"A-B\"", ""),
        ("SaAbBcCdDE", "keys \"a-d\" open \"ABCD\"", ""),
        ("SabcE", "collect \"a-c\"", ""),
    ];
    for (drawing, line, rest) in cases {
        let found = diagnostics(on(maze(drawing, &format!("{line}\n{rest}")), "check --json"));
        assert_eq!((found.len(), &found[0]["line"]), (1, &4.into()), "{found:?}");
        let given: Vec<&str> = found[0]["help"].as_str().unwrap().split('`').skip(1).step_by(2).collect();
        assert_eq!(on(maze(drawing, &format!("{}\n{rest}", given.join("\n"))), "run").exits(0).err, "");
    }
}

#[test]
fn a_header_of_several_lines_is_one_error() {
    let matrix = "3 3\n0 0\n2 2\n0 0 1\n1 0 1\n1 0 0";
    let found = diagnostics(bare(matrix, "check", "--json --wall 1 --start 0,0 --goal 2,2"));
    assert_eq!(found.len(), 1, "{found:?}");
    assert_eq!(found[0]["message"], "these lines look like a header, not like rows");
}

#[test]
fn a_room_with_only_corners_is_not_cut_into_cells_on_a_guess() {
    bare("┌─────┐\n│S   E│\n└─────┘", "run", "").exits(2).says("try `puzzle run maze.txt --wall");
}
