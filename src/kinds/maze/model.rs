//! What a maze answers when it is asked as a model.

use num_bigint::BigUint;

use super::{Cell, Maze, MazeSpace, plugs};
use crate::diagnostic::Sources;
use crate::diagnostic::words::{counted, listed};
use crate::kinds::edits::Edit;
use crate::kinds::heuristics::Guide;
use crate::kinds::script::Script;
use crate::kinds::{Briefing, Change, Count, EstimateSource, Goal, Model, Reversibility, Space};
use crate::search::{Meter, Outcome, Reversal, SearchError, States};
use crate::view::Board;

impl Model for Maze {
    fn space<'a>(&'a self, _: &'a Meter) -> Result<Space<'a>, SearchError> {
        Ok(Space::Maze(Box::new(MazeSpace::new(self))))
    }

    fn size(&self) -> usize {
        let longest_move = if self.is_slippery { self.floor.height.max(self.floor.width) } else { 1 };
        let estimating = if let Guide::Author(heuristic) | Guide::Root(heuristic) = &self.guide {
            heuristic.size(self)
        } else {
            0
        };
        let walking = longest_move.saturating_mul(self.starts.width());
        walking.saturating_add(self.prizes.len() + self.keys.len() + estimating)
    }

    fn estimate_source(&self) -> EstimateSource {
        self.guide.source(EstimateSource::Derived)
    }

    fn shortcut_search(&self, meter: &Meter) -> Result<Option<Outcome>, SearchError> {
        self.search_grid(meter)
    }

    fn shortcut_count(&self, what: Count, meter: &Meter) -> Result<Option<BigUint>, SearchError> {
        if what == Count::Solutions { plugs::count(self, meter) } else { Ok(None) }
    }

    fn parity_proof(&self, _: &Meter) -> Result<Option<String>, SearchError> {
        Ok(None)
    }

    fn reversal<'a>(&'a self, meter: &'a Meter) -> Result<Reversibility<'a>, SearchError> {
        if !self.keys.is_empty() || !self.prizes.is_empty() {
            return Ok(Err("what is picked up on the way is part of its state"));
        }
        if self.is_slippery || !self.portals.is_empty() {
            return Ok(Err("after a slide or a portal, the move before may have begun anywhere"));
        }

        Ok(Ok(Reversal {
            forward: self.space(meter)?,
            backward: Space::Maze(Box::new(MazeSpace::new(self).backward())),
            goals: self.states_at(&self.goals),
        }))
    }

    fn small_changes<'a>(
        &'a self,
        _: &'a Sources,
        meter: &'a Meter,
    ) -> Box<dyn Iterator<Item = Change> + 'a> {
        Box::new(self.changes(meter))
    }

    /// The cells still to collect, and then the distance to the nearest of them or to a goal.
    fn shortfall(&self, state: &[u64]) -> u64 {
        const MOST_TARGETS: usize = 64;
        let (row, column) = self.floor.position(self.cell(state));
        let distance = |cell: Cell| {
            let (other_row, other_column) = self.floor.position(cell);
            (row.abs_diff(other_row) + column.abs_diff(other_column)) as u64
        };
        let to_prize = self.uncollected(state).take(MOST_TARGETS).map(distance).min();
        let nearest = to_prize.or_else(|| self.goals.iter().copied().take(MOST_TARGETS).map(distance).min());
        (self.uncollected(state).count() as u64) << 32 | nearest.unwrap_or(0)
    }

    fn starting_at(&self, state: &[u64]) -> Box<dyn Model> {
        Box::new(Self { starts: States::starting_at(state), ..self.clone() })
    }

    fn can_start_at(&self, state: &[u64]) -> bool {
        let cell = self.cell(state);
        !self.portals.contains_key(&cell) && self.state_at(cell) == state
    }

    fn start_edits(&self, state: &[u64], script: &Script) -> Vec<Edit> {
        self.restart(self.cell(state), None, script)
    }

    fn briefing(&self, _: &Sources) -> Briefing {
        Briefing { goals: vec![self.goal_in_words()], ..Briefing::default() }
    }
}

impl Maze {
    pub(super) fn goal_in_words(&self) -> Goal {
        let collect = match self.prizes.len() {
            0 => None,
            1 => Some("collect the prize".into()),
            prizes => Some(format!("collect all {}", counted(prizes, "prize"))),
        };
        let reach = (!self.goals.is_empty())
            .then(|| format!("reach {} star", if self.goals.len() == 1 { "the" } else { "any" }));
        let ways = listed(self.directions.iter().map(|direction| direction.name.replace('_', "-")), "or");
        let is_plain =
            self.directions.len() == 4 && self.directions.iter().all(|direction| direction.is_straight());
        let moves = if self.has_jumps() { "like a knight" } else { &ways };
        let manner = if is_plain { String::new() } else { format!(", moving {moves}") };
        Goal::implied(listed(collect.into_iter().chain(reach), "and") + &manner)
    }
}
