//! A puzzle as features that change side by side.

use std::ops::Range;

use super::pairs::Pairs;
use crate::search::{Meter, SearchError};

/// That one feature has one value. The facts of all features are numbered in one run.
pub type Fact = u16;

/// Every move of the puzzle is one of its actions, and every goal has only goal facts. It may allow more.
pub struct TaskOutline {
    /// Each feature's facts, in the order of its values.
    pub features: Vec<Range<usize>>,
    /// By feature.
    pub start: Vec<Fact>,
    /// By fact.
    pub goal: Vec<bool>,
    pub actions: Vec<Action>,
}

/// It changes each feature without regard to the others.
pub struct Action {
    pub cost: i64,
    /// What each fact becomes, or `None` if it rules the action out.
    pub next: Vec<Option<Fact>>,
}

/// An outline whose goal and actions allow no fact that cannot hold along with what they require.
pub struct Task {
    pub outline: TaskOutline,
    pub(super) pairs: Pairs,
}

impl Task {
    pub fn new(mut outline: TaskOutline, meter: &Meter) -> Result<Self, SearchError> {
        let pairs = Pairs::reachable_in(&outline, meter)?;
        let TaskOutline { features, goal, actions, .. } = &mut outline;
        let possible = pairs.possible(features, |fact| goal[fact]);
        for (fact, is_goal) in goal.iter_mut().enumerate() {
            *is_goal = possible.contains(fact);
        }
        for action in actions {
            meter.work(action.next.len())?;
            let possible = pairs.possible(features, |fact| action.next[fact].is_some());
            for (fact, next) in action.next.iter_mut().enumerate() {
                if !possible.contains(fact) {
                    *next = None;
                }
            }
        }
        Ok(Self { outline, pairs })
    }

    /// The facts of a feature that may ever hold.
    pub(super) fn reachable(&self, feature: usize) -> impl Iterator<Item = usize> {
        self.outline.features[feature].clone().filter(|&fact| self.pairs.has(fact, fact))
    }

    /// Those that may ever be taken.
    pub(super) fn live_actions(&self) -> impl Iterator<Item = &Action> {
        self.outline.actions.iter().filter(|action| action.next.iter().any(Option::is_some))
    }
}

impl Action {
    /// Each of these facts that allows the action, with what it becomes.
    pub fn changes(&self, facts: Range<usize>) -> impl Iterator<Item = (usize, usize)> {
        facts.filter_map(|fact| Some((fact, self.next[fact]?.into())))
    }
}
