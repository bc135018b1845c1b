//! The maze behind its task, which draws the task's states and explains its steps.

use std::sync::Arc;

use itertools::{Itertools, iproduct};

use crate::drawing::{Grid, Point, Square, TextId};
use crate::kinds::edits::Edit;
use crate::kinds::maze::Maze;
use crate::kinds::maze::estimate::Estimate;
use crate::kinds::pace::Pace;
use crate::kinds::packing::PackedVariables;
use crate::kinds::script::Script;
use crate::kinds::task::Setting;
use crate::kinds::{Goal, Model, Refusal};
use crate::search::Cost;
use crate::view::{Board, Overlay, Tile, Track, Walker};

#[derive(Debug)]
pub struct Stage {
    maze: Maze,
    grid: Arc<Grid>,
    /// The symbol of most of the floor.
    floor: Option<TextId>,
    estimate: Estimate,
    variables: PackedVariables,
    /// The walker's slot. Those of the keys follow, and then those of the prizes.
    here: usize,
}

impl Stage {
    pub fn new(maze: Maze, grid: Arc<Grid>, here: usize, pace: Pace, variables: PackedVariables) -> Self {
        let mut counts = vec![0; grid.symbols.len()];
        for (at, &symbol) in iproduct!(0..maze.floor.height, 0..maze.floor.width).zip(&grid.cells) {
            counts[symbol as usize] += usize::from(maze.tile(at) == Tile::Floor);
        }
        let floor = counts.iter().position_max().map(|place| grid.symbols[place]);
        Self { estimate: Estimate::new(&maze, pace), maze, grid, floor, variables, here }
    }

    /// The maze's own part of a state.
    fn in_maze(&self, state: &[u64]) -> Vec<u64> {
        let maze = &self.maze;
        let mut own = maze.layout.blank_state();
        let (row, column) = self.position(state);
        maze.position.set(&mut own, maze.floor.cell(row, column).into());
        let flags = maze.keys.iter().map(|(_, held)| held).chain(maze.prizes.iter().map(|(_, taken)| taken));
        for (flag, field) in flags.zip(&self.variables.fields[self.here + 1..]) {
            flag.set(&mut own, field.get(state));
        }
        own
    }
}

impl Setting for Stage {
    fn steps(&self) -> usize {
        self.maze.directions.len()
    }

    fn cells(&self) -> usize {
        self.maze.floor.height * self.maze.floor.width
    }

    fn refusal(&self, state: &[u64], step: usize) -> Option<Refusal> {
        self.maze.attempt(&self.in_maze(state), *self.maze.directions.get(step)?).ok()?.result.err()
    }

    fn here(&self) -> usize {
        self.here
    }

    fn walker(&self, state: &[u64]) -> Walker<'_> {
        let mut variables = self.variables.data(state);
        variables.truncate(self.variables.declared.declared.partition_point(|it| it.slots.start < self.here));
        Walker { board: self, variables: Some(variables), ..self.maze.walker(&self.in_maze(state)) }
    }

    fn estimate(&self, slots: &[i64]) -> Cost {
        let maze = &self.maze;
        let Point { row, column } = Point::unpacked(slots[self.here]);
        let prizes = maze.prizes.iter().zip(&slots[self.here + 1 + maze.keys.len()..]);
        let left =
            prizes.filter(|&(_, &is_taken)| is_taken == 0).map(|(&(cell, _), _)| maze.floor.position(cell));
        self.estimate.of((row as usize, column as usize), left)
    }

    fn shortfall(&self, state: &[u64]) -> u64 {
        self.maze.shortfall(&self.in_maze(state))
    }

    fn goal_in_words(&self) -> Goal {
        self.maze.goal_in_words()
    }

    fn can_start_at(&self, state: &[u64]) -> bool {
        self.tile(self.position(state)) != Tile::Wall && self.maze.can_start_at(&self.in_maze(state))
    }

    fn start_edits(&self, state: &[u64], of_variables: Vec<Edit>, script: &Script) -> Vec<Edit> {
        self.maze.restart(self.maze.cell(&self.in_maze(state)), Some(of_variables), script)
    }
}

impl Board for Stage {
    fn position(&self, state: &[u64]) -> Square {
        let place = self.variables.fields[self.here].get(state) as usize;
        (place / self.maze.floor.width, place % self.maze.floor.width)
    }

    /// A move of the file's own goes straight to where it ends.
    fn track(&self, before: &[u64], after: &[u64]) -> Track {
        self.maze.track_of_step(&self.in_maze(before), &self.in_maze(after)).unwrap_or_else(|| {
            let [from, to] = [before, after].map(|state| Point::at(self.position(state)));
            let way = Point { row: to.row - from.row, column: to.column - from.column };
            Track { arrow: way.arrow(), entered: vec![self.position(after)] }
        })
    }

    fn dimensions(&self) -> Square {
        self.maze.dimensions()
    }

    fn tile(&self, at: Square) -> Tile<'_> {
        let symbol = self.grid.text_at(at);
        let is_plain = || self.floor == Some(symbol) || [" ", "."].map(TextId::of).contains(&symbol);
        match self.maze.tile(at) {
            Tile::Floor if !is_plain() && !self.is_marked(at) => Tile::Sign(symbol),
            tile => tile,
        }
    }

    fn fences(&self, at: Square) -> Option<[bool; 4]> {
        self.maze.fences(at)
    }

    fn goals(&self) -> Vec<Square> {
        self.maze.goals()
    }

    fn is_marked(&self, at: Square) -> bool {
        self.maze.is_marked(at)
    }

    fn has_jumps(&self) -> bool {
        self.maze.has_jumps()
    }

    fn is_slippery(&self) -> bool {
        self.maze.is_slippery
    }

    fn redraw(&self, marks: &Overlay) -> Vec<String> {
        self.maze.redraw(marks)
    }

    fn redraw_around(&self, marks: &Overlay, at: Square, height: usize) -> (Vec<String>, Square) {
        self.maze.redraw_around(marks, at, height)
    }
}
