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
pub use talk::Topic;
pub use vocabulary::Vocabulary;

use itertools::Itertools;

use crate::diagnostic::Sources;
use crate::diagnostic::words::quoted;
use crate::kinds::Refusal;
use crate::search::{Meter, SearchError};
use reader::Reader;

#[derive(Default)]
pub struct Answer<'a> {
    /// None is empty.
    pub lists: Vec<List<'a>>,
    /// With their lines.
    pub claims: Vec<(usize, Claim<'a>)>,
    /// Where reading stopped.
    pub unreadable: Option<Unreadable>,
    /// A choice that was made in reading it. Unless the answer then proves right, a person should look.
    pub doubt: Option<Unreadable>,
}

pub struct List<'a> {
    pub topic: Topic,
    pub entries: Vec<Entry<'a>>,
}

/// A move or a state.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    pub line: usize,
    pub text: &'a str,
    pub times: u64,
    /// It begins an edge, as the second `A` of `S -> A, A -> G` does, so it may only say where the path stands.
    pub may_restate: bool,
    /// What its row of a table says that it costs, and the total by then.
    pub costs: Option<&'a str>,
    /// In front of a direction: a count, unless such numbers number the steps.
    number: Option<u64>,
}

impl<'a> Entry<'a> {
    fn new(line: usize, text: &'a str) -> Self {
        Self { line, text, times: 1, may_restate: false, costs: None, number: None }
    }

    pub fn claims(&self) -> impl Iterator<Item = Claim<'a>> {
        let costs = self.costs.and_then(talk::table_row).and_then(|(_, costs)| costs);
        costs
            .into_iter()
            .flatten()
            .zip([Measure::MoveCost, Measure::Cost])
            .map(|(written, measure)| Claim { measure, written })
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
        format!("`{}` on line {} cannot be read: {}", self.text, self.line, self.refusal.describe(sources))
    }
}

impl<'a> Answer<'a> {
    pub fn read(text: &'a str, vocabulary: &Vocabulary, meter: &Meter) -> Result<Self, SearchError> {
        let mut answer = Reader::read(text, vocabulary, meter)?;
        answer.settle_numbers();
        Ok(answer)
    }

    /// `1 right, 2 right` are steps, and `3 right, 2 down` are counts.
    fn settle_numbers(&mut self) {
        for list in &mut self.lists {
            let numbered = || list.entries.iter().filter(|entry| entry.number.is_some());
            let Some(first) = numbered().next().copied() else { continue };
            let are_steps = (first.number.unwrap_or(1).min(1)..)
                .zip(numbered())
                .all(|(step, entry)| entry.number == Some(step));
            let may_be_counts = numbered().nth(1).is_some()
                && numbered().tuple_windows().all(|(one, next)| one.text != next.text);
            if are_steps && may_be_counts {
                let why = "the numbers in front of the moves may number the steps, or count them";
                self.doubt.get_or_insert(Unreadable::new(first.line, first.text, why));
            }
            for entry in list.entries.iter_mut().filter(|_| !are_steps) {
                entry.times = entry.times.saturating_mul(entry.number.unwrap_or(1));
            }
        }
    }

    /// Takes out the one list of these topics, with any rounds that go on from it.
    pub fn take(&mut self, topics: &[Topic]) -> Vec<Entry<'a>> {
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

    /// For an answer in which no list of the kind that is asked for was found.
    pub fn lacks(&mut self, what: &str, text: &str) {
        if let Some((at, line)) = text.lines().find_position(|line| !line.trim().is_empty()) {
            self.unreadable.get_or_insert(Unreadable::new(
                at + 1,
                line,
                &format!("the answer gives no {what}"),
            ));
        }
    }
}
