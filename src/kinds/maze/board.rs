//! A maze as a board to draw.

use super::grid::Role;
use super::{Direction, Maze};
use crate::view::{Board, Marks, Point, Tile, Track};

impl Board for Maze {
    fn dimensions(&self) -> Point {
        (self.grid.height, self.grid.width)
    }

    fn tile(&self, (row, column): Point) -> Tile<'_> {
        let ground = self.grid.ground(self.grid.cell(row, column));
        let symbol = &ground.symbol;
        match &ground.role {
            Role::Wall => Tile::Wall,
            Role::Open | Role::Start | Role::Goal => Tile::Floor,
            Role::Water => Tile::Water,
            Role::Terrain(cost) => Tile::Terrain { cost: *cost },
            Role::Prize => Tile::Prize { symbol },
            Role::Key { is_prize } => Tile::Key { symbol, is_prize: *is_prize },
            Role::Door(keys) => Tile::Door { symbol, keys },
            Role::Portal => Tile::Portal { symbol },
            Role::Arrow(way) => Tile::Arrow(way.arrow()),
        }
    }

    fn fences(&self, (row, column): Point) -> Option<[bool; 4]> {
        let sides = [Direction::RIGHT, Direction::DOWN, Direction::LEFT, Direction::UP];
        self.grid
            .has_fences()
            .then(|| sides.map(|side| self.grid.is_fenced(self.grid.cell(row, column), side)))
    }

    fn goals(&self) -> Vec<Point> {
        self.goals.iter().map(|&goal| self.grid.position(goal)).collect()
    }

    fn is_marked(&self, (row, column): Point) -> bool {
        self.marked.binary_search(&self.grid.cell(row, column)).is_ok()
    }

    fn has_jumps(&self) -> bool {
        self.directions[0].is_jump()
    }

    fn position(&self, state: &[u64]) -> Point {
        self.grid.position(self.cell(state))
    }

    fn track(&self, before: &[u64], after: &[u64]) -> Track {
        let (direction, _) =
            self.move_between(before, after, &mut before.to_vec()).expect("the path has been replayed");
        let mut entered = vec![];
        _ = self.walk(&mut before.to_vec(), direction, |cell| entered.push(self.grid.position(cell)));
        Track { arrow: direction.arrow(), entered }
    }

    fn redraw(&self, marks: &Marks) -> Vec<String> {
        self.drawing.redraw(marks)
    }

    fn redraw_around(&self, marks: &Marks, at: Point, height: usize) -> (Vec<String>, Point) {
        self.drawing.redraw_around(marks, at, height)
    }
}
