//! A puzzle as features that change side by side.

use std::ops::Range;

/// That one feature has one value. The facts of all features are numbered in one run.
pub type Fact = u16;

/// Every move of the puzzle is one of its actions, and every goal has only goal facts. It may allow more.
pub struct FactoredOutline {
    /// Each feature's facts, in the order of its values.
    pub features: Vec<Range<usize>>,
    /// Any two facts of a state that a search may begin with are together in one of these. Each is in rising order.
    pub starts: Vec<Vec<Fact>>,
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

impl Action {
    /// Each of these facts that allows the action, with what it becomes.
    pub fn changes(&self, facts: Range<usize>) -> impl Iterator<Item = (usize, usize)> {
        facts.filter_map(|fact| Some((fact, self.next[fact]?.into())))
    }
}
