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
    or_says: Option<String>,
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

#[track_caller]
fn assert_is_told(drawing: &Drawing) {
    let found = diagnostics(bare(&drawing.text, "check", &format!("--json {}", drawing.options)));
    assert_eq!(found.len(), usize::from(drawing.or_says.is_some()), "{found:?}");
    if let Some(word) = &drawing.or_says {
        assert!(found[0]["message"].as_str().unwrap().contains(word), "{found:?}");
    }
}

#[track_caller]
fn assert_takes_its_steps(drawing: &Drawing) {
    let run = bare(&drawing.text, "run", &format!("--json {}", drawing.options)).exits(0);
    assert_eq!(run.each("steps"), [drawing.steps.unwrap()]);
}

#[test]
fn each_drawing_is_solved_or_told_its_doubt() {
    check_each(drawings(include_str!("drawings.toml")), |drawing| {
        assert_is_told(&drawing);
        if drawing.or_says.is_none() {
            assert_takes_its_steps(&drawing);
        }
    });
}

#[test]
fn more_drawings_are_solved() {
    check_each(drawings(include_str!("more-drawings.toml")), |drawing| {
        assert_is_told(&drawing);
        assert_takes_its_steps(&drawing);
    });
}

#[test]
fn a_legend_that_accounts_for_the_plain_reading_keeps_it() {
    bare("S;.;E", "run", "").exits(0).says("2 steps");
    bare("S;.;E", "run", "--open ';'").exits(0).says("4 steps").says("two shapes");
    assert_eq!(bare("S;.;E", "run", "--open ';' --shape blocks").exits(0).says("4 steps").err, "");
    bare("S;.;E", "run", "--open ';' --shape matrix").exits(0).says("2 steps");
    bare("S.E", "run", "--shape lines").exits(2).says("does not have the shape `lines`");
}

#[test]
fn a_grid_takes_another_shape_only_where_it_must_or_is_told_to() {
    let width = |drawing: &str, shape: &str| {
        let rules = "var x: 0..99 = 0\nmove count if x < 99 { x += 1 }\ngoal x == width";
        on(format!("grid \"\"\"\n{drawing}\n\"\"\"\n{shape}\n{rules}"), "run --summary").exits(0)
    };
    width("0;1\n1;0", "").says("in 3 moves").says("two shapes");
    width("0;1\n1;0", "shape matrix").says("in 2 moves");
    width("0;1\n10;0", "").says("in 2 moves");
    width("0.0 1.0\n1.0 0.0", "").says("in 2 moves");
    width("####\n#@ #\n####\n\n####\n# @#\n####", "").says("blank line");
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
    bare(",0,1,2\n0,0,0,1\n1,1,0,0", "run", "--wall 1").exits(2).says("is a header");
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
        ("[\"001\",\n \"100\"]", "--wall 1 --start 0,0 --goal -1,-1 --shape blocks"),
        ("S'\n.E", r"--wall ''\'''"),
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
