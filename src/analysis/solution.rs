//! A path that has been replayed, and what is proved about it.

use crate::kinds::{Model, does_not_replay};
use crate::search::{Cost, Meter, Objective, SearchError, States};
use crate::view::MoveName;

#[derive(Clone, Debug)]
pub struct Solution {
    pub path: States,
    pub cost: Cost,
    pub proof: Proof,
}

/// What the search showed about a solution.
#[derive(Clone, Copy, Debug, Default)]
pub struct Proof {
    /// Its cost is the least, or the greatest if the puzzle asks for that.
    pub is_optimal: bool,
    pub fewest_steps: bool,
    /// What can still be said of its cost, where that is not proved least.
    pub guarantee: Option<Guarantee>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Guarantee {
    /// It costs at most so many times the least. Without one, it costs the least.
    pub weight: Option<Cost>,
    pub condition: Option<Condition>,
}

/// What the heuristic must be, though nothing has checked it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Condition {
    Admissible,
    Consistent,
}

impl Proof {
    /// Whether it is cheapest if only the heuristic never overestimates.
    pub fn rests_on_heuristic(self) -> bool {
        self.guarantee == Some(Guarantee { weight: None, condition: Some(Condition::Admissible) })
    }
}

/// One move of a solution.
pub struct Step<'a> {
    pub before: &'a [u64],
    pub after: &'a [u64],
    pub name: MoveName,
    pub cost: Cost,
}

impl Solution {
    /// The path must begin at a start, obey the plain rules and end on a goal. Nothing is proved of it yet.
    pub fn replayed(model: &dyn Model, path: States, meter: &Meter) -> Result<Self, SearchError> {
        let mut replayer = model.replayer();
        let mut cost = Cost::ZERO;
        for (before, after) in path.steps() {
            meter.work(1)?;
            let Some(total) = cost.checked_add(replayer.step(before, after)?) else {
                return Err(SearchError::cost_overflow().with_trail(|| Ok(path.clone())));
            };
            cost = total;
        }
        if !model.starts().contains(path.get(0)) || !model.is_goal(path.last())? {
            return Err(does_not_replay());
        }
        Ok(Self { path, cost, proof: Proof::default() })
    }

    /// With what a search has shown, and what follows from that.
    pub(super) fn proved(self, shown: Proof, model: &dyn Model) -> Self {
        if model.objective() == Objective::Greatest {
            return Self { proof: shown, ..self };
        }
        let each = model.uniform_cost();
        let is_optimal = shown.is_optimal || self.cost == Cost::ZERO || shown.fewest_steps && each.is_some();
        let fewest_steps =
            shown.fewest_steps || self.steps() == 0 || shown.is_optimal && each > Some(Cost::ZERO);
        let guarantee = shown.guarantee.filter(|_| !is_optimal);
        Self { proof: Proof { is_optimal, fewest_steps, guarantee }, ..self }
    }

    pub fn steps(&self) -> usize {
        self.path.len() - 1
    }

    pub fn figures(&self) -> Figures {
        Figures { steps: self.steps(), cost: self.cost }
    }

    /// Each is named only as it is asked for, since there may be millions.
    pub fn moves<'a>(&'a self, model: &'a dyn Model) -> impl Iterator<Item = Step<'a>> {
        let mut replayer = model.replayer();
        self.path.steps().map(move |(before, after)| {
            let cost = replayer.step(before, after).expect("it has been replayed before");
            Step { before, after, name: replayer.last_move(), cost }
        })
    }
}

/// What a table shows of a solution.
#[derive(Clone, Copy, Debug)]
pub struct Figures {
    pub steps: usize,
    pub cost: Cost,
}
