//! Reads an answer as a person writes it, for every kind of puzzle. What it cannot account for is unreadable.

mod claim;
mod lines;
mod moves;
mod numbers;
mod reader;
mod talk;
mod vocabulary;
mod words;

pub use claim::{Claim, Measure, Misstatement};
pub use vocabulary::Vocabulary;

use itertools::Itertools;

use crate::analysis::Figures;
use crate::diagnostic::Sources;
use crate::diagnostic::words::quoted;
use crate::kinds::Refusal;
use crate::search::{Meter, SearchError};
use reader::Reader;
use talk::Topic;

#[derive(Default)]
pub struct Answer<'a> {
    /// None is empty.
    lists: Vec<List<'a>>,
    /// With their lines.
    claims: Vec<(usize, Claim<'a>)>,
    /// Above the moves.
    pub said_of_start: Vec<Entry<'a>>,
    /// Where reading stopped.
    pub unreadable: Option<Unreadable>,
    /// A choice that was made in reading it. Unless the answer then proves right, a person should look.
    pub doubt: Option<Unreadable>,
}

struct List<'a> {
    topic: Topic,
    entries: Vec<Entry<'a>>,
}

/// A move or a state.
#[derive(Clone)]
pub struct Entry<'a> {
    pub line: usize,
    pub text: &'a str,
    pub times: u64,
    /// It begins an edge, as the second `A` of `S -> A, A -> G` does, so it may only say where the path stands.
    pub may_restate: bool,
    /// What its row of a table says that it costs, and the total by then.
    costs: Option<Box<[&'a str; 2]>>,
    /// In front of a direction: a count, unless such numbers number the steps.
    number: Option<u64>,
}

impl<'a> Entry<'a> {
    fn new(line: usize, text: &'a str) -> Self {
        Self { line, text, times: 1, may_restate: false, costs: None, number: None }
    }

    pub fn reworded(&self, text: &'a str) -> Self {
        Self { text, ..self.clone() }
    }

    pub fn claims(&self) -> impl Iterator<Item = Claim<'a>> {
        let costs = self.costs.as_deref().copied().into_iter().flatten();
        costs.zip([Measure::MoveCost, Measure::Cost]).map(|(written, measure)| Claim { measure, written })
    }
}

#[derive(Clone)]
pub struct Unreadable {
    pub line: usize,
    pub text: String,
    pub refusal: Refusal,
}

impl Unreadable {
    pub fn new(line: usize, text: &str, why: &str) -> Self {
        Self { line, text: quoted(text), refusal: Refusal::because(why) }
    }

    pub fn describe(&self, sources: &Sources) -> String {
        format!("`{}` on line {} cannot be read: {}", self.text, self.line, self.refusal.quote(sources))
    }
}

impl<'a> Answer<'a> {
    pub fn read(text: &'a str, vocabulary: &Vocabulary, meter: &Meter) -> Result<Self, SearchError> {
        let mut answer = Reader::read(text, vocabulary, meter)?;
        answer.settle_numbers();
        Ok(answer)
    }

    /// `1 right, 2 right` are steps, and `3 right, 2 down` are counts. Nobody who counts names a move twice running.
    fn settle_numbers(&mut self) {
        for List { entries, .. } in &mut self.lists {
            let Some(first) = entries.iter().find(|entry| entry.number.is_some() || entry.times > 1) else {
                continue;
            };
            let numbers = entries.iter().filter_map(|entry| entry.number).collect_vec();
            let has_repeat = entries.iter().tuple_windows().any(|(one, next)| one.text == next.text);
            let is_next = |(number, next): (&u64, &u64)| number < next && (has_repeat || next - number == 1);
            let are_steps = numbers.first().is_some_and(|&first| first <= 1)
                && numbers.iter().tuple_windows().all(is_next);
            let is_doubtful = if are_steps { !has_repeat && numbers.len() > 1 } else { has_repeat };
            if is_doubtful {
                let why = "the numbers beside the moves may number the steps, or count them";
                self.doubt.get_or_insert(Unreadable::new(first.line, first.text, why));
            }
            for entry in entries.iter_mut().filter(|_| !are_steps) {
                entry.times = entry.times.saturating_mul(entry.number.unwrap_or(1));
            }
        }
    }

    /// The moves of a solution. An order of expansion may stand beside them.
    pub fn take_solution(&mut self) -> Vec<Entry<'a>> {
        let has_order = self.lists.iter().any(|list| matches!(list.topic, Topic::Order | Topic::Round));
        let moves = self.take(&[Topic::Path, Topic::Unnamed]);
        if !has_order {
            return self.with_goal(moves);
        }
        if !moves.is_empty() {
            return moves;
        }
        let order = self.take(&[Topic::Order]);
        if let Some(Entry { line, text, .. }) = order.first() {
            self.doubt.get_or_insert(Unreadable::new(
                *line,
                text,
                "it may be an order of expansion, not a path",
            ));
        }
        order
    }

    /// An order of expansion with any goal after it, and any path.
    pub fn take_order(&mut self) -> [Vec<Entry<'a>>; 2] {
        // They may count the nodes of the order.
        for (_, claim) in self.claims.iter_mut().filter(|(_, claim)| claim.measure != Measure::Cost) {
            claim.measure = Measure::Unnamed;
        }
        let order = self.take(&[Topic::Order, Topic::Round, Topic::Unnamed]);
        [self.with_goal(order), self.take(&[Topic::Path])]
    }

    fn with_goal(&mut self, mut entries: Vec<Entry<'a>>) -> Vec<Entry<'a>> {
        let goal = self.take(&[Topic::Goal]);
        if entries.last().zip(goal.first()).is_none_or(|(last, goal)| last.text != goal.text) {
            entries.extend(goal);
        }
        entries
    }

    /// Takes out the one list of these topics, with any rounds that go on from it.
    fn take(&mut self, topics: &[Topic]) -> Vec<Entry<'a>> {
        let mut entries: Vec<Entry> = vec![];
        for list in self.lists.extract_if(.., |list| topics.contains(&list.topic)) {
            if entries.is_empty() {
                entries = list.entries;
            } else if list.topic == Topic::Round {
                entries.extend(list.entries);
            } else {
                let Entry { line, text, .. } = list.entries[0];
                self.unreadable.get_or_insert(Unreadable::new(line, text, "it begins a second answer"));
            }
        }
        entries
    }

    /// The first of its claims that these figures belie.
    pub fn misstatement(&mut self, figures: Figures) -> Option<Misstatement> {
        let (line, claim, misstatement) =
            self.claims.iter().find_map(|&(line, claim)| Some((line, claim, claim.check(line, figures)?)))?;
        if claim.measure == Measure::Unnamed {
            self.doubt.get_or_insert(Unreadable::new(
                line,
                claim.written,
                "it is neither the cost nor the number of moves",
            ));
        }
        Some(misstatement)
    }

    /// For an answer in which no list of the kind that is asked for was found.
    pub fn lacks(&mut self, what: &str, text: &str) {
        if let Some((at, line)) = text.lines().find_position(|line| !line.trim().is_empty()) {
            let why = format!("the answer gives no {what}");
            self.unreadable.get_or_insert(Unreadable::new(at + 1, line, &why));
        }
    }
}
