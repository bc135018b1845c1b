//! One move, by the plain rules.

use super::floorplan::{Cell, OPEN, Role};
use super::{Direction, Maze};
use crate::search::Cost;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blocked {
    /// A wall, a locked door, water or the edge, at this cell.
    By(Cell),
    Fence,
    Arrow,
    Corner,
    /// A portal leads straight back.
    NoChange,
    CostOverflows,
}

impl Maze {
    #[inline(always)]
    fn can_enter(&self, cell: Cell, from: Cell, state: &[u64]) -> bool {
        if self.floor.bytes[cell as usize] <= OPEN {
            return !self.floor.is_wall(cell);
        }
        let ground = self.floor.ground(cell);
        match ground.role {
            Role::Door(_) => ground.keys.iter().any(|key| key.get(state) == 1),
            Role::Water => self.floor.ground(from).role == Role::Water,
            _ => true,
        }
    }

    /// Whether a diagonal could also be walked as two straight steps, either way round.
    #[inline(always)]
    fn has_free_corners(&self, cell: Cell, direction: Direction, state: &[u64]) -> bool {
        let next = self.floor.beside(cell, direction);
        [Direction { down: 0, ..direction }, Direction { right: 0, ..direction }].into_iter().all(|side| {
            let corner = self.floor.beside(cell, side);
            self.can_enter(corner, cell, state) && self.can_enter(next, corner, state)
        })
    }

    #[inline(always)]
    fn next_cell(&self, cell: Cell, direction: Direction, state: &[u64]) -> Result<Cell, Blocked> {
        let next = self.floor.beside(cell, direction);
        if self.floor.bytes[cell as usize] != OPEN
            && matches!(self.floor.ground(cell).role, Role::Arrow(way) if !way.is(direction))
        {
            Err(Blocked::Arrow)
        } else if self.floor.is_fenced(cell, direction) {
            Err(Blocked::Fence)
        } else if !self.can_enter(next, cell, state) {
            Err(Blocked::By(next))
        } else if self.is_octile && !direction.is_straight() && !self.has_free_corners(cell, direction, state)
        {
            Err(Blocked::Corner)
        } else {
            Ok(next)
        }
    }

    /// Picks up what lies on a cell.
    pub(super) fn take(&self, cell: Cell, state: &mut [u64]) {
        let ground = self.floor.ground(cell);
        if let Role::Key { .. } = ground.role {
            for key in &ground.keys {
                key.set(state, 1);
            }
        }
        if let Ok(prize) = self.prizes.binary_search_by_key(&cell, |&(cell, _)| cell) {
            self.prizes[prize].1.set(state, 1);
        }
    }

    /// Makes a move in place, calling `entered` with each cell on the way.
    #[inline(always)]
    pub(super) fn walk(
        &self,
        state: &mut [u64],
        direction: Direction,
        mut entered: impl FnMut(Cell),
    ) -> Result<Cost, Blocked> {
        let from = self.cell(state);
        let mut cell = self.next_cell(from, direction, state)?;
        let mut cost = 0_i64;
        let mut took_something = false;
        loop {
            entered(cell);
            let ground = (self.floor.bytes[cell as usize] != OPEN).then(|| self.floor.ground(cell));
            cost =
                cost.checked_add(ground.map_or(1, |ground| ground.cost())).ok_or(Blocked::CostOverflows)?;
            match ground.map(|ground| &ground.role) {
                Some(Role::Portal) => {
                    cell = self.portals[&cell];
                    break;
                }
                Some(Role::Key { .. } | Role::Prize) => took_something |= self.takes_anything(cell, state),
                _ => {}
            }
            if !self.is_slippery {
                break;
            }
            let Ok(next) = self.next_cell(cell, direction, state) else { break };
            cell = next;
        }
        if cell == from && !took_something {
            return Err(Blocked::NoChange);
        }
        self.position.set(state, cell.into());
        Ok(if self.is_octile && !direction.is_straight() {
            Cost::with_diagonals(0, cost)
        } else {
            Cost::of(cost)
        })
    }

    fn takes_anything(&self, cell: Cell, state: &mut [u64]) -> bool {
        let ones = |state: &[u64]| state.iter().map(|word| word.count_ones()).sum::<u32>();
        let before = ones(state);
        self.take(cell, state);
        ones(state) > before
    }
}
