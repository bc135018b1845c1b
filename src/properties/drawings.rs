//! One random maze, written in each form that people keep them in, is the same maze.

use std::fmt;

use itertools::{Itertools, iproduct};

use super::dice::Dice;
use super::oracle::Oracle;
use super::runner::{Verdict, for_all};
use crate::kinds::testing::load;
use crate::search::Cost;

/// Whether each place is a wall. In a maze of lines, the cells are at the odd rows and columns.
#[derive(Debug)]
struct Walls(Vec<Vec<bool>>);

impl Walls {
    fn blocks(dice: &mut Dice) -> Self {
        let height = dice.roll(2, 5);
        let width = dice.roll(3, 5);
        let is_end = |at| at == (0, 0) || at == (height - 1, width - 1);
        Self(
            (0..height)
                .map(|row| (0..width).map(|at| dice.one_in(4) && !is_end((row, at))).collect())
                .collect(),
        )
    }

    fn lines(dice: &mut Dice) -> Self {
        let last_row = 2 * dice.roll(2, 4);
        let last_column = 2 * dice.roll(2, 4);
        let mut is_wall = |row: usize, column: usize| {
            let is_outer = row.is_multiple_of(last_row) || column.is_multiple_of(last_column);
            (row + column) % 2 == 1 && (is_outer || dice.one_in(2))
        };
        Self(
            (0..=last_row)
                .map(|row| (0..=last_column).map(|column| is_wall(row, column)).collect())
                .collect(),
        )
    }

    fn has(&self, row: usize, column: usize) -> bool {
        self.0.get(row).and_then(|row| row.get(column)) == Some(&true)
    }

    /// `row` holds `{}` for its items.
    fn written(&self, [open, wall]: [&str; 2], separator: &str, row: &str) -> String {
        let items = |walls: &Vec<bool>| {
            walls.iter().map(|&is_wall| if is_wall { wall } else { open }).join(separator)
        };
        self.0.iter().map(|walls| row.replace("{}", &items(walls))).join("\n")
    }

    fn with_posts(&self, post: impl Fn(usize, usize) -> char, rail: &str, bar: char) -> String {
        let blank = " ".repeat(rail.chars().count());
        let piece = |row: usize, column: usize| match (row % 2, column % 2, self.has(row, column)) {
            (0, 0, _) => post(row, column).into(),
            (0, _, true) => rail.into(),
            (_, 0, is_wall) => if is_wall { bar } else { ' ' }.into(),
            _ => blank.clone(),
        };
        (0..self.0.len()).map(|row| (0..self.0[0].len()).map(|column| piece(row, column)).join("")).join("\n")
    }

    fn junction(&self, row: usize, column: usize) -> char {
        let arms = [
            (row.wrapping_sub(1), column),
            (row, column + 1),
            (row + 1, column),
            (row, column.wrapping_sub(1)),
        ];
        let number = arms
            .iter()
            .rev()
            .fold(0, |number, &(row, column)| 2 * number + usize::from(self.has(row, column)));
        " ╵╶└╷│┌├╴┘─┴┐┤┬┼".chars().nth(number).unwrap()
    }

    fn with_underscores(&self) -> String {
        let piece = |row: usize, column: usize| match column % 2 {
            0 if self.has(row.wrapping_sub(1), column) => '|',
            1 if self.has(row, column) => '_',
            _ => ' ',
        };
        (0..self.0.len())
            .step_by(2)
            .map(|row| (0..self.0[0].len()).map(|column| piece(row, column)).join(""))
            .join("\n")
    }
}

impl fmt::Display for Walls {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.written([".", "#"], "", "{}"))
    }
}

fn maze(drawing: &str) -> String {
    format!("maze \"\"\"\n{drawing}\n\"\"\"\nwall \"1\"\nstart at (0, 0)\ngoal at (-1, -1)")
}

/// The number of moves from each state, and the least cost from it.
fn outline(drawing: &str) -> Vec<(usize, Option<Cost>)> {
    let text = maze(drawing);
    let puzzle =
        load(&text).unwrap_or_else(|error| panic!("{text}\n{:?}", error.diagnosis().unwrap().diagnostics));
    let oracle = Oracle::new(&*puzzle.model).unwrap();
    let moves = oracle.nodes.iter().map(|node| node.moves.as_ref().unwrap().len());
    moves.zip(oracle.least_costs()).collect()
}

#[test]
fn a_maze_of_blocks_is_the_same_in_every_form() {
    for_all(60, Walls::blocks, |walls| {
        let numbers = [["0", "1"], ["0.0", "1.0"], ["0.", "1."], ["0.000e+00", "1.000e+00"]];
        let mut forms = vec![];
        for (items, separator) in iproduct!(numbers, [" ", "\t", ",", ";", ", "]) {
            forms.push(walls.written(items, separator, "{}"));
            forms.push(format!("Maze number 1\n{}", walls.written(items, separator, "{}")));
        }
        for items in numbers.into_iter().chain([["' '", "'#'"], ["false", "true"]]) {
            forms.push(format!("maze = [\n{}\n]", walls.written(items, ", ", "    [{}],")));
            forms.push(format!("int[][] maze = {{\n{}\n}};", walls.written(items, ",", "{{}}, // a row")));
            forms.push(format!("array([{}])", walls.written(items, " ", " [{}]")));
        }
        for separator in ["\t", ",", ";"] {
            // Tabs around a drawing are blanks to the plain reading, so a mark holds each edge.
            let table = walls.written(["", "#"], separator, "{}");
            forms.push(format!("S{table}E"));
            forms.push(walls.written(["0", "1"], separator, &format!("{{}}{separator}")));
        }
        // Without a wall in an odd column, a floor of spaces makes a spaced drawing.
        let is_spaced = !walls.0.iter().any(|row| row.iter().skip(1).step_by(2).any(|&is_wall| is_wall));
        for items in [[".", "#"], [if is_spaced { "." } else { " " }, "#"], ["0", "1"]] {
            forms.push(format!("rows = [{}]", walls.written(items, "", "'{}',")));
        }
        let clean = outline(&walls.to_string());
        for form in &forms {
            assert_eq!(outline(form), clean, "{form}");
        }
        Verdict::Holds
    });
}

#[test]
fn a_maze_of_lines_is_the_same_in_every_form() {
    for_all(100, Walls::lines, |walls| {
        let clean = outline(&walls.with_posts(|_, _| '+', "--", '|'));
        let boxes = walls.with_posts(|row, column| walls.junction(row, column), "───", '│');
        assert_eq!(outline(&walls.with_underscores()), clean);
        // Four corners alone do not tell how large a cell is.
        if boxes.chars().filter(|piece| !"─│ \n".contains(*piece)).count() == 4 {
            assert!(load(&maze(&boxes)).is_err(), "{boxes}");
        } else {
            assert_eq!(outline(&boxes), clean, "{boxes}");
        }
        Verdict::Holds
    });
}
