//! A maze as a board to draw.

use super::floorplan::Role;
use super::{Direction, Maze};
use crate::view::{Board, Overlay, Square, Tile, Track, Walker};

impl Board for Maze {
    fn dimensions(&self) -> Square {
        (self.floor.height, self.floor.width)
    }

    fn tile(&self, (row, column): Square) -> Tile<'_> {
        let ground = self.floor.ground(self.floor.cell(row, column));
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

    fn fences(&self, (row, column): Square) -> Option<[bool; 4]> {
        let sides = [Direction::RIGHT, Direction::DOWN, Direction::LEFT, Direction::UP];
        self.floor
            .has_fences()
            .then(|| sides.map(|side| self.floor.is_fenced(self.floor.cell(row, column), side)))
    }

    fn goals(&self) -> Vec<Square> {
        self.goals.iter().map(|&goal| self.floor.position(goal)).collect()
    }

    fn is_marked(&self, (row, column): Square) -> bool {
        self.marked.binary_search(&self.floor.cell(row, column)).is_ok()
    }

    fn has_jumps(&self) -> bool {
        self.directions[0].is_jump()
    }

    fn is_slippery(&self) -> bool {
        self.is_slippery
    }

    fn position(&self, state: &[u64]) -> Square {
        self.floor.position(self.cell(state))
    }

    fn track(&self, before: &[u64], after: &[u64]) -> Track {
        self.track_of_step(before, after).expect("the path has been replayed")
    }

    fn redraw(&self, marks: &Overlay) -> Vec<String> {
        self.drawing.redraw(marks)
    }

    fn redraw_around(&self, marks: &Overlay, at: Square, height: usize) -> (Vec<String>, Square) {
        self.drawing.redraw_around(marks, at, height)
    }
}

impl Maze {
    /// `None` unless one of its own moves joins the two states.
    pub(super) fn track_of_step(&self, before: &[u64], after: &[u64]) -> Option<Track> {
        let (direction, _) = self.move_between(before, after, &mut before.to_vec())?;
        let mut entered = vec![];
        _ = self.walk(&mut before.to_vec(), direction, |cell| entered.push(self.floor.position(cell)));
        Some(Track { arrow: direction.arrow(), entered })
    }

    pub(super) fn walker(&self, state: &[u64]) -> Walker<'_> {
        let held = self.keys.iter().filter(|(_, held)| held.get(state) == 1);
        let taken = self.prizes.iter().filter(|(_, taken)| taken.get(state) == 1);
        Walker {
            board: self,
            at: self.floor.position(self.cell(state)),
            keys: (!self.keys.is_empty()).then(|| held.map(|(symbol, _)| symbol.as_str()).collect()),
            collected: taken.map(|&(cell, _)| self.floor.position(cell)).collect(),
            prizes: self.prizes.len(),
            variables: None,
        }
    }
}
