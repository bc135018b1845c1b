//! One maze, drawn in many ways and among stray lines, is that maze or an error. So is each suggested command.

use itertools::Itertools;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::support::*;

/// `S` and `E` are in the first and the last row, and the walls on no edge, but for any frame.
fn mazes() -> impl Strategy<Value = Vec<Vec<char>>> {
    let cells = |(height, width)| {
        prop::collection::vec(prop::collection::vec(select(&['.', '.', '#']), width), height)
    };
    ((3..6_usize, 3..6_usize).prop_flat_map(cells), any::<bool>()).prop_map(|(mut rows, is_framed)| {
        (rows[0][0], rows[0][1], rows[1][1]) = ('S', '.', '#');
        *rows.last_mut().unwrap().last_mut().unwrap() = 'E';
        if !is_framed {
            return rows;
        }
        let wall = vec![vec!['#'; rows[0].len() + 2]];
        let inner = rows.iter().map(|row| [&['#'], &row[..], &['#']].concat()).collect();
        [wall.clone(), inner, wall].concat()
    })
}

/// The wall, the floor and the options for them.
const LEGENDS: [[&str; 3]; 5] = [
    ["#", ".", ""],
    ["1", "0", "--wall 1"],
    ["X", "-", "--wall X --open -"],
    ["█", ".", ""],
    ["#", "0", "--open 0"],
];
/// What parts the cells, and what stands around a row.
const LAYOUTS: [[&str; 3]; 11] = [
    ["", "", ""],
    ["", "   ", "  "],
    [" ", "", ""],
    ["  ", "", ""],
    [",", "", ""],
    [",", "", ","],
    [";", "", ""],
    ["\t", "", ""],
    [", ", "[", "],"],
    ["", "\"", "\","],
    [" | ", "| ", " |"],
];

#[derive(Clone, Copy, Debug)]
enum Stray {
    None,
    Title,
    Note,
    Size,
    SizeAndMore,
    ColumnNumbers(usize),
    RowNumbers,
    AllNumbers,
    BlankLine(usize),
    DoubleSpacing,
    Fence,
}

fn strays() -> impl Strategy<Value = Stray> {
    use Stray::*;
    let plain = [None, Title, Note, Size, SizeAndMore, RowNumbers, AllNumbers, DoubleSpacing, Fence];
    select([&plain[..], &[ColumnNumbers(0), ColumnNumbers(1), BlankLine(1), BlankLine(2)]].concat())
}

fn drawn(
    maze: &[Vec<char>],
    [wall, floor, _]: [&str; 3],
    [separator, before, after]: [&str; 3],
    stray: Stray,
) -> String {
    let (height, width) = (maze.len(), maze[0].len());
    let symbol = |cell: &char| cell.to_string().replace('#', wall).replace('.', floor);
    let mut rows = maze.iter().map(|row| row.iter().map(symbol).collect_vec()).collect_vec();
    let is_program = before.starts_with(['[', '"']);
    let numbers = |first: usize| (first..first + width).map(|number| number.to_string()).collect_vec();
    if matches!(stray, Stray::RowNumbers | Stray::AllNumbers) && !is_program {
        rows.iter_mut().enumerate().for_each(|(number, row)| {
            row.insert(0, format!("{number}{}", if separator.is_empty() { " " } else { "" }))
        });
    }
    match stray {
        Stray::ColumnNumbers(first) if !is_program => rows.insert(0, numbers(first)),
        Stray::AllNumbers if !is_program => {
            rows.insert(0, [vec![if separator.is_empty() { "  " } else { " " }.into()], numbers(0)].concat())
        }
        _ => {}
    }
    let mut lines = rows.iter().map(|row| format!("{before}{}{after}", row.join(separator))).collect_vec();
    match stray {
        Stray::Title => lines.insert(0, "Maze number 2".into()),
        Stray::Note => lines.push("\nFind the shortest way out.".into()),
        Stray::Size => lines.insert(0, format!("{height} {width}")),
        Stray::SizeAndMore => lines.insert(0, format!("{height} {width} 1")),
        Stray::BlankLine(at) => lines.insert(at, String::new()),
        Stray::DoubleSpacing => return lines.join("\n\n"),
        Stray::Fence => return format!("Here it is:\n```\n{}\n```", lines.join("\n")),
        _ => {}
    }
    lines.join("\n")
}

#[test]
fn a_maze_is_read_as_itself_or_refused() {
    let config =
        Config { cases: 400, rng_seed: RngSeed::Fixed(0), failure_persistence: None, ..Config::default() };
    let counts = std::cell::RefCell::new([0; 3]);
    let cases = (mazes(), select(&LEGENDS), select(&LAYOUTS), strays(), any::<bool>());
    let outcome = TestRunner::new(config).run(&cases, |(maze, legend, layout, stray, has_options)| {
        let text = drawn(&maze, legend, layout, stray);
        let folder = Folder::new()
            .with("clean.txt", drawn(&maze, LEGENDS[0], LAYOUTS[0], Stray::None))
            .with("maze.txt", &text);
        // The order of expansion shows every cell that is reached, and where it lies.
        let reading = |run: Run| (run.status, run.json()["order"].take());
        let mut run = folder
            .run(&format!("run maze.txt --bfs --order --json {}", if has_options { legend[2] } else { "" }));
        let help = run.json()["diagnostics"][0]["help"].clone();
        let suggestion = help.as_str().and_then(|help| help.split_once("try `puzzle "));
        counts.borrow_mut()[if suggestion.is_some() { 1 } else { usize::from(run.status == 2) * 2 }] += 1;
        match suggestion {
            Some((_, command)) => run = folder.run(command.trim_end_matches('`')),
            None if run.status == 2 => {
                prop_assert!(
                    !has_options || !matches!(stray, Stray::None | Stray::Title | Stray::Note | Stray::Fence),
                    "{text}\n{}",
                    run.out
                );
                return Ok(());
            }
            None => {}
        }
        prop_assert_eq!(
            reading(run),
            reading(folder.run("run clean.txt --bfs --order --json")),
            "\n{}",
            text
        );
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
    assert!(counts.borrow().iter().all(|&count| count > 20), "read, advised and refused: {counts:?}");
}
