//! An estimate for a point on a board that is too large for tables: how far it is from where the goal wants it.

use itertools::Itertools;

use crate::expr::Node;
use crate::kinds::pace::{Area, Metric, Pace, reach};
use crate::kinds::packing::Field;
use crate::kinds::rules::Rules;
use crate::kinds::task::Task;
use crate::kinds::task::runner::Runner;
use crate::machine::Routine;
use crate::search::{Meter, SearchError};

pub struct Walker {
    field: Field,
    pub cells: usize,
    width: usize,
    /// Around all the cells on which it may end.
    goals: Area,
    pace: Pace,
}

impl Task {
    /// The first point whose cell the goal speaks of, and that pays for the ground that it covers.
    pub(in crate::kinds::task) fn walker(&self, meter: &Meter) -> Result<Option<Walker>, SearchError> {
        let declared = &self.variables.declared;
        for slot in self.goal.conjuncts().iter().filter_map(Node::only_slot).unique() {
            let domain = &declared.domains[slot];
            let Some(width) = domain.grid_width().filter(|_| domain.len() > meter.limits.tuning.small_board)
            else {
                continue;
            };
            let pace_by = |metric| {
                let moves =
                    self.moves.iter().map(|it| (it.price.least(declared), reach(&it.effects, slot, metric)));
                Pace::cheapest(metric, moves).filter(|pace| pace.cost > 0)
            };
            // Where any move goes aslant, a king's distance says as much.
            let paces = [Metric::Straight, Metric::King].into_iter().filter_map(pace_by);
            let Some(pace) = paces.min_by_key(|pace| pace.cells) else { continue };
            let Some(goals) = self.goal_area(slot, width, meter)? else { continue };
            cov_mark::hit!(walker_is_estimated);
            return Ok(Some(Walker {
                field: self.variables.fields[slot],
                cells: domain.len(),
                width,
                goals,
                pace,
            }));
        }
        Ok(None)
    }

    fn goal_area(&self, slot: usize, width: usize, meter: &Meter) -> Result<Option<Area>, SearchError> {
        let parts = self.goal.conjuncts().iter().filter(|part| part.only_slot() == Some(slot));
        let condition = Node::all(parts.cloned());
        let (mut runner, mut routine) = (Runner::new(self, meter), Routine::default());
        let mut state = self.start().to_vec();
        let mut area = None;
        for cell in 0..self.variables.declared.domains[slot].len() {
            meter.work(1)?;
            self.variables.fields[slot].set(&mut state, cell as u64);
            if !matches!(runner.value(&condition, &mut routine, &state), Ok(0)) {
                let at = Area::at((cell / width, cell % width));
                area = Some(area.map_or(at, |area: Area| area.joined(at)));
            }
        }
        Ok(area)
    }
}

impl Walker {
    #[inline]
    pub fn estimate(&self, state: &[u64]) -> i64 {
        let cell = self.field.get(state) as usize;
        let (rows, columns) = self.goals.gap((cell / self.width, cell % self.width));
        self.pace.cost_of(self.pace.metric.across(rows, columns)).whole
    }
}
