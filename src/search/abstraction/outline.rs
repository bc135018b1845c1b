//! A puzzle as features that change side by side.

use std::ops::Range;

/// That one feature has one value. The facts of all features are numbered in one run.
pub type Fact = u16;

/// Every move of the puzzle is one of its actions, and every goal has only goal facts. It may allow more.
pub struct FactoredOutline {
    /// Each feature's facts, in the order of its values.
    pub features: Vec<Range<usize>>,
    /// The facts of each start, in rising order.
    pub starts: Vec<Vec<StartFact>>,
    /// By fact.
    pub goal: Vec<bool>,
    pub actions: Vec<Action>,
}

/// One that holds in a start, once its like things are dealt out to their seats in some order.
#[derive(Clone, Copy)]
pub struct StartFact {
    pub fact: Fact,
    /// What it takes to be so.
    pub seating: Option<Seating>,
}

#[derive(Clone, Copy)]
pub struct Seating {
    pub class: usize,
    pub thing: usize,
    pub seat: usize,
}

impl StartFact {
    /// A thing has one seat, and a seat one thing.
    pub(super) fn goes_with(self, other: Self) -> bool {
        self.seating.zip(other.seating).is_none_or(|(one, other)| {
            one.class != other.class || (one.thing == other.thing) == (one.seat == other.seat)
        })
    }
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
