//! A maze's plain rules, and how its states and moves are written.

use itertools::Itertools;
use serde_json::{Value as Json, json};

use super::grid::{Cell, Role};
use super::walk::Blocked;
use super::{Direction, Maze};
use crate::diagnostic::words::listed;
use crate::kinds::packing::{copy_state, same_state};
use crate::kinds::rules::{Attempt, EachMove, Refusal, Rules, does_not_replay};
use crate::search::{Cost, Meter, SearchError, States};

impl Maze {
    pub fn attempt(&self, state: &[u64], direction: Direction) -> Result<Attempt, SearchError> {
        let (mut next, cell) = (state.to_vec(), self.cell(state));
        let refusal = match self.walk(&mut next, direction, drop) {
            Ok(cost) => return Ok(Attempt { text: direction.name.into(), result: Ok((next, cost)) }),
            Err(Blocked::CostOverflows) => return Err(SearchError::cost_overflow()),
            Err(Blocked::Fence) => Refusal::because("a wall is in the way"),
            Err(Blocked::Corner) => Refusal::because("a diagonal cannot cut a corner"),
            Err(Blocked::NoChange) => Refusal::because("the portal leads straight back"),
            Err(Blocked::Arrow) => Refusal {
                breaks_rule: true,
                ..Refusal::because("the arrow points another way").by(self.grid.ground(cell).statement)
            },
            Err(Blocked::By(edge)) if !self.grid.is_inside(edge) => Refusal::because("the maze ends here"),
            Err(Blocked::By(wall)) if self.grid.is_wall(wall) => {
                Refusal::because(format!("a wall is at {}", self.grid.position_text(wall)))
            }
            Err(Blocked::By(water)) if self.grid.ground(water).role == Role::Water => Refusal::because(
                format!("the water at {} cannot be entered from land", self.grid.position_text(water)),
            ),
            Err(Blocked::By(door)) => {
                let locked =
                    Refusal::because(format!("the door at {} is locked", self.grid.position_text(door)));
                Refusal { breaks_rule: true, ..locked.by(self.grid.ground(door).statement) }
            }
        };
        Ok(Attempt::refused(direction.name, refusal))
    }

    /// The direction and cost of the move between two states.
    #[inline(always)]
    fn move_between(&self, before: &[u64], after: &[u64], scratch: &mut [u64]) -> Option<(Direction, Cost)> {
        // A plain step is the likeliest, so its direction is tried first.
        let (from, to) = (self.cell(before), self.cell(after));
        let likeliest = self
            .directions
            .iter()
            .enumerate()
            .map(|(number, &direction)| number * usize::from(self.grid.beside(from, direction) == to))
            .max()?;
        for tried in 0..=self.directions.len() {
            let direction = self.directions[tried.checked_sub(1).unwrap_or(likeliest)];
            copy_state(before, scratch);
            if let Ok(cost) = self.walk(scratch, direction, drop)
                && same_state(scratch, after)
            {
                return Some((direction, cost));
            }
        }
        None
    }

    /// The direction of the move between two states, and each cell that it enters.
    pub fn track(&self, before: &[u64], after: &[u64]) -> Option<(Direction, Vec<Cell>)> {
        let (direction, _) = self.move_between(before, after, &mut before.to_vec())?;
        let mut cells = vec![];
        self.walk(&mut before.to_vec(), direction, |cell| cells.push(cell)).ok()?;
        Some((direction, cells))
    }

    /// Whether a path may be drawn over a cell without hiding anything.
    pub fn is_bare(&self, cell: Cell) -> bool {
        matches!(self.grid.ground(cell).role, Role::Open | Role::Terrain(_))
    }

    /// Whether the drawing itself marks a cell as the start or a goal.
    pub fn is_marked(&self, cell: Cell) -> bool {
        self.marked.binary_search(&cell).is_ok()
    }

    /// Whether something lies on a cell until it is entered.
    pub fn holds_something(&self, cell: Cell) -> bool {
        matches!(self.grid.ground(cell).role, Role::Key { .. } | Role::Prize)
    }

    pub fn keys_held(&self, state: &[u64]) -> Vec<&str> {
        self.keys.iter().filter(|(_, held)| held.get(state) == 1).map(|(symbol, _)| symbol.as_str()).collect()
    }

    pub fn collected(&self, state: &[u64]) -> Vec<(usize, usize)> {
        self.prizes
            .iter()
            .filter(|(_, taken)| taken.get(state) == 1)
            .map(|&(cell, _)| self.grid.position(cell))
            .collect()
    }
}

impl Rules for Maze {
    fn start(&self) -> &[u64] {
        &self.start
    }

    fn is_goal(&self, state: &[u64]) -> Result<bool, SearchError> {
        Ok(self.has_ended(state))
    }

    fn attempts(&self, state: &[u64], most: usize, _: &Meter) -> Result<Vec<Attempt>, SearchError> {
        self.directions.iter().take(most).map(|&direction| self.attempt(state, direction)).collect()
    }

    fn attempt_typed(&self, state: &[u64], typed: &str) -> Result<Attempt, SearchError> {
        match self.read_direction(state, typed) {
            Ok(direction) => self.attempt(state, direction),
            Err(refusal) => Ok(Attempt::refused(typed, refusal)),
        }
    }

    fn replay(&self, path: &States, meter: &Meter, each: EachMove) -> Result<(), SearchError> {
        let mut scratch = self.start.clone();
        for (before, after) in path.steps() {
            meter.work(1)?;
            let Some((direction, cost)) = self.move_between(before, after, &mut scratch) else {
                return Err(does_not_replay());
            };
            each(&direction.name, cost);
        }
        Ok(())
    }

    fn state_json(&self, state: &[u64]) -> Json {
        let mut json = json!({"at": self.grid.position(self.cell(state))});
        if !self.keys.is_empty() {
            json["keys"] = json!(self.keys_held(state));
        }
        if !self.prizes.is_empty() {
            json["collected"] = json!(self.collected(state));
        }
        json
    }

    fn state_text(&self, state: &[u64]) -> String {
        let keys = Some(self.keys_held(state))
            .filter(|keys| !keys.is_empty())
            .map(|keys| format!("holding {}", listed(keys, "and")));
        let prizes = (!self.prizes.is_empty())
            .then(|| format!("{} of {} collected", self.collected(state).len(), self.prizes.len()));
        std::iter::once(self.grid.position_text(self.cell(state))).chain(keys).chain(prizes).join(", ")
    }

    fn shortfall(&self, state: &[u64]) -> u64 {
        const TARGETS: usize = 64;
        let (row, column) = self.grid.position(self.cell(state));
        let distance = |cell| {
            let (other_row, other_column) = self.grid.position(cell);
            (row.abs_diff(other_row) + column.abs_diff(other_column)) as u64
        };
        let nearest = self
            .uncollected(state)
            .take(TARGETS)
            .map(distance)
            .min()
            .or_else(|| self.goals.iter().take(TARGETS).map(|&goal| distance(goal)).min());
        (self.uncollected(state).count() as u64) << 32 | nearest.unwrap_or(0)
    }

    fn uniform_cost(&self) -> Option<Cost> {
        (!self.is_slippery && !self.is_octile && self.grid.grounds.iter().all(|ground| ground.cost() == 1))
            .then_some(Cost::ONE)
    }

    fn step_noun(&self) -> &'static str {
        "step"
    }
}
