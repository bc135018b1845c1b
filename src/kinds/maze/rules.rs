//! A maze's plain rules.

use super::floorplan::{Cell, Role};
use super::walk::Blocked;
use super::{Direction, Maze};
use crate::kinds::rules::{
    Attempt, Refusal, RefusalKind, Replayer, Rules, Successor, WALL_IN_THE_WAY, does_not_replay,
};
use crate::search::{Cost, Meter, Objective, SearchError, States, copy_state, same_state};
use crate::view::{MoveName, View};

impl Maze {
    pub(super) fn attempt(&self, state: &[u64], direction: Direction) -> Result<Attempt, SearchError> {
        let mut next = state.to_vec();
        let result = match self.walk(&mut next, direction, drop) {
            Ok(cost) => Ok(Successor { state: next, cost }),
            Err(Blocked::CostOverflows) => return Err(SearchError::cost_overflow()),
            Err(Blocked::Fence) => Err(Refusal::because(WALL_IN_THE_WAY)),
            Err(Blocked::Corner) => Err(Refusal::because("a diagonal cannot cut a corner")),
            Err(Blocked::NoChange) => Err(Refusal::because("the portal leads straight back")),
            Err(Blocked::Arrow) => {
                Err(self.barred_by(self.cell(state), "the arrow points another way".into()))
            }
            Err(Blocked::By(cell)) => Err(self.cannot_enter(cell)),
        };
        Ok(Attempt { name: direction.name.into(), result })
    }

    fn cannot_enter(&self, cell: Cell) -> Refusal {
        if !self.floor.is_inside(cell) {
            return Refusal::because("the maze ends here");
        }
        let place = self.floor.position_text(cell);
        match self.floor.ground(cell).role {
            Role::Door(_) => self
                .barred_by(cell, format!("the door at {place} is locked"))
                .told("the door is locked, and its key opens it"),
            Role::Water => Refusal::because(format!("the water at {place} cannot be entered from land"))
                .told("water cannot be entered from land"),
            _ => Refusal::because(format!("a wall is at {place}")).told(WALL_IN_THE_WAY),
        }
    }

    fn barred_by(&self, cell: Cell, detail: String) -> Refusal {
        Refusal {
            kind: RefusalKind::Barred,
            ..Refusal::because(detail).by(self.floor.ground(cell).statement)
        }
    }

    /// The direction and cost of the move between two states.
    #[inline(always)]
    pub(super) fn move_between(
        &self,
        before: &[u64],
        after: &[u64],
        scratch: &mut [u64],
    ) -> Option<(Direction, Cost)> {
        // A plain step is the likeliest, so its direction is tried first. It is found without
        // branching, since along a winding path the processor would guess wrong.
        let (from, to) = (self.cell(before), self.cell(after));
        let numbered = self.directions.iter().enumerate();
        let likeliest =
            numbered.map(|(number, &way)| number * usize::from(self.floor.beside(from, way) == to)).max()?;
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
}

impl Rules for Maze {
    fn starts(&self) -> &States {
        &self.starts
    }

    fn is_goal(&self, state: &[u64]) -> Result<bool, SearchError> {
        Ok(self.has_ended(state))
    }

    fn attempts(&self, state: &[u64], most: usize, meter: &Meter) -> Result<Vec<Attempt>, SearchError> {
        meter.work(self.directions.len())?;
        self.directions.iter().take(most).map(|&direction| self.attempt(state, direction)).collect()
    }

    fn replayer(&self) -> Box<dyn Replayer + '_> {
        Box::new(WalkReplayer { maze: self, scratch: self.start().to_vec(), last_name: "" })
    }

    fn objective(&self) -> Objective {
        self.objective
    }

    fn uniform_cost(&self) -> Option<Cost> {
        let is_flat = self.floor.grounds.iter().all(|ground| ground.cost() == 1);
        (is_flat && !self.is_slippery && !self.is_octile).then_some(Cost::ONE)
    }

    fn step_noun(&self) -> &'static str {
        "step"
    }

    fn view(&self, state: &[u64]) -> View<'_> {
        View::Walker(self.walker(state))
    }
}

struct WalkReplayer<'a> {
    maze: &'a Maze,
    scratch: Vec<u64>,
    last_name: &'static str,
}

impl Replayer for WalkReplayer<'_> {
    fn step(&mut self, before: &[u64], after: &[u64]) -> Result<Cost, SearchError> {
        let (direction, cost) =
            self.maze.move_between(before, after, &mut self.scratch).ok_or_else(does_not_replay)?;
        self.last_name = direction.name;
        Ok(cost)
    }

    fn last_move(&self) -> MoveName {
        self.last_name.into()
    }
}
