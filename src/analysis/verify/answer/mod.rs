//! Reads an answer as a person writes it, for every kind of puzzle. What it cannot account for is unreadable.

mod claim;
mod moves;
mod numbers;
mod talk;
mod vocabulary;
mod words;

pub use claim::{Claim, Measure, Misstatement};
pub use talk::Topic;
pub use vocabulary::Vocabulary;

use itertools::Itertools;

use crate::diagnostic::Sources;
use crate::diagnostic::words::quoted;
use crate::kinds::{Refusal, Term};
use crate::search::{Meter, SearchError};
use words::{Words, is_number};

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

enum Failure {
    Unreadable(Unreadable),
    Stopped(SearchError),
}

impl From<SearchError> for Failure {
    fn from(error: SearchError) -> Self {
        Self::Stopped(error)
    }
}

impl<'a> Answer<'a> {
    pub fn read(text: &'a str, vocabulary: &Vocabulary, meter: &Meter) -> Result<Self, SearchError> {
        let mut reader = Reader {
            vocabulary,
            meter,
            answer: Self::default(),
            line: 0,
            text: "",
            step: 0,
            topic: Some(Topic::Unnamed),
            is_after_place: false,
            values: 0,
            last_value: None,
        };
        match reader.read_lines(text) {
            Ok(()) => {}
            Err(Failure::Unreadable(unreadable)) => reader.answer.unreadable = Some(unreadable),
            Err(Failure::Stopped(error)) => return Err(error),
        }
        reader.settle_numbers();
        Ok(reader.answer)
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

struct Reader<'a, 'r> {
    vocabulary: &'r Vocabulary<'r>,
    meter: &'r Meter,
    answer: Answer<'a>,
    /// The number of the line being read, and its text.
    line: usize,
    text: &'a str,
    /// The last step number.
    step: u64,
    /// Of a label that no move has yet followed.
    topic: Option<Topic>,
    is_after_place: bool,
    /// How many values stand beside places, and the one after the last place.
    values: usize,
    last_value: Option<(usize, Claim<'a>)>,
}

impl<'a> Reader<'a, '_> {
    fn read_lines(&mut self, text: &'a str) -> Result<(), Failure> {
        let framing = talk::framing(text).unwrap_or_default();
        let has_bare_numbers = self.has_bare_step_numbers(text);
        let mut is_in_table = false;
        for (at, line) in text.lines().enumerate() {
            self.meter.work(100 + line.len())?;
            (self.line, self.text) = (at + 1, line);
            is_in_table |= talk::is_table_heading(line);
            if framing.iter().any(|lines| lines.contains(&at)) || talk::is_table_heading(line) {
                continue;
            }
            match talk::table_row(line).filter(|_| is_in_table) {
                Some((node, _)) if self.vocabulary.term(node).is_none() => return Err(self.unknown(node)),
                Some((node, _)) => {
                    self.add(Entry { costs: Some(line), ..Entry::new(self.line, node) }, Term::Place)?
                }
                None => self.read_line(without_comment(line), has_bare_numbers)?,
            }
        }
        // A lone value at the end is the path's cost.
        let total = self.last_value.filter(|_| self.values == 1);
        self.answer.claims.extend(total);
        Ok(())
    }

    /// Whether three lines or more count up, each with a number in front of something else.
    fn has_bare_step_numbers(&self, text: &str) -> bool {
        let numbers = text.lines().filter_map(|line| talk::split_step_number(line, true, self.vocabulary));
        let mut numbers = numbers.map(|(number, _)| number);
        !self.vocabulary.has_directions
            && numbers.clone().nth(2).is_some()
            && (1..).zip(&mut numbers).all(|(step, number)| step == number)
    }

    fn read_line(&mut self, line: &'a str, has_bare_numbers: bool) -> Result<(), Failure> {
        let numbered = talk::split_step_number(line, has_bare_numbers, self.vocabulary);
        let mut rest = line;
        if let Some((number, after)) = numbered {
            (self.step, rest) = (number, after);
        }
        loop {
            if self.read_whole(rest)? || self.read_claims(rest)? {
                return Ok(());
            }
            let Some((label, list)) = talk::split_label(rest, self.vocabulary) else { break };
            let topic = talk::topic(label);
            if topic == Topic::Person
                || topic == Topic::End && self.answer.lists.is_empty() && !list.trim().is_empty()
            {
                return Ok(());
            }
            let figures = label.split_once('(').and_then(|(_, inside)| claim::leading(Words::of(inside)));
            if let Some((claim, _)) = figures.or_else(|| claim::leading(Words::of(label))) {
                self.claim(claim)?;
            }
            self.topic = Some(self.topic.filter(|_| topic == Topic::Unnamed).unwrap_or(topic));
            rest = list.trim();
        }
        if Words::of(rest).peek().is_some()
            && talk::is_talk(rest, self.vocabulary)
            && self.read_heading(rest, numbered.is_some())
        {
            return Ok(());
        }
        if !self.vocabulary.takes_whole_lines {
            return self.read_moves(rest);
        }
        self.read_one_a_line(rest)
    }

    fn read_whole(&mut self, text: &'a str) -> Result<bool, Failure> {
        let text = unwrapped(text);
        let Some(term) = self.vocabulary.term(text) else { return Ok(false) };
        self.add(Entry::new(self.line, text), term)?;
        Ok(true)
    }

    /// Whether the line is nothing but claims.
    fn read_claims(&mut self, line: &'a str) -> Result<bool, Failure> {
        let mut words = Words::of(line);
        let mut claims = vec![];
        while let Some((claim, rest)) = claim::leading(words).filter(|_| claims.len() < 3) {
            claims.push(claim);
            words = rest;
        }
        if claims.is_empty() || words.peek().is_some() {
            return Ok(false);
        }
        claims.into_iter().try_for_each(|claim| self.claim(claim)).map(|()| true)
    }

    /// Whether words with no move in them can be passed over. Below the moves, they must name a list to come.
    fn read_heading(&mut self, text: &str, is_numbered: bool) -> bool {
        let topic = talk::topic(text);
        let is_known = talk::has_heading_word(text);
        let words = Words::of(text).texts().collect_vec();
        let is_label = matches!(topic, Topic::Path | Topic::Order | Topic::Round) && words.len() <= 4;
        let is_above = self.answer.lists.is_empty()
            && (is_known || !is_numbered && !text.starts_with(char::is_lowercase));
        if !is_label && !is_above {
            return false;
        }
        let is_name = words.len() > 1
            && words
                .iter()
                .all(|word| word.starts_with(char::is_uppercase) || is_number(word) && word.len() > 3);
        self.note_doubt(!is_known && !is_name, "it was passed over as a heading, but may be meant as a move");
        if is_label {
            self.topic = Some(topic);
        }
        true
    }

    /// Crossings, or states in full. Semicolons may part them too.
    fn read_one_a_line(&mut self, line: &'a str) -> Result<(), Failure> {
        for part in line.split([';', '；']).map(str::trim) {
            let unnumbered = talk::split_step_number(part, true, self.vocabulary)
                .filter(|&(number, _)| number == self.entries().len() as u64 + 1);
            // Nothing, in brackets or as a dash, may stand for a crossing alone.
            let is_blank =
                Words::of(part).peek().is_none() && !matches!(part.trim_end_matches(','), "-" | "[]" | "()");
            if !is_blank
                && !self.read_whole(part)?
                && !unnumbered.map_or(Ok(false), |(_, rest)| self.read_whole(rest))?
            {
                return Err(self.unknown(unwrapped(part)));
            }
        }
        Ok(())
    }

    /// `1 right, 2 right` are steps, and `3 right, 2 down` are counts.
    fn settle_numbers(&mut self) {
        for list in &mut self.answer.lists {
            let numbered = || list.entries.iter().filter(|entry| entry.number.is_some());
            let Some(first) = numbered().next().copied() else { continue };
            let are_steps = (first.number.unwrap_or(1).min(1)..)
                .zip(numbered())
                .all(|(step, entry)| entry.number == Some(step));
            let may_be_counts = numbered().nth(1).is_some()
                && numbered().tuple_windows().all(|(one, next)| one.text != next.text);
            if are_steps && may_be_counts {
                let why = "the numbers in front of the moves may number the steps, or count them";
                self.answer.doubt.get_or_insert(Unreadable::new(first.line, first.text, why));
            }
            for entry in list.entries.iter_mut().filter(|_| !are_steps) {
                entry.times = entry.times.saturating_mul(entry.number.unwrap_or(1));
            }
        }
    }

    fn entries(&self) -> &[Entry<'a>] {
        self.answer.lists.last().map_or(&[], |list| &list.entries)
    }

    fn add(&mut self, entry: Entry<'a>, term: Term) -> Result<(), Failure> {
        if let Some(topic) = self.topic.take() {
            self.meter.push(&mut self.answer.lists, List { topic, entries: vec![] })?;
        }
        (self.is_after_place, self.last_value) = (term == Term::Place, None);
        let list = self.answer.lists.last_mut().expect("the first move has a topic");
        self.meter.work(1)?;
        Ok(self.meter.push(&mut list.entries, entry)?)
    }

    fn claim(&mut self, claim: Claim<'a>) -> Result<(), Failure> {
        Ok(self.meter.push(&mut self.answer.claims, (self.line, claim))?)
    }

    fn note_doubt(&mut self, is_doubtful: bool, why: &str) {
        if is_doubtful && self.answer.doubt.is_none() {
            self.answer.doubt = Some(Unreadable::new(self.line, self.text, why));
        }
    }

    fn unreadable(&self, text: &str, why: &str) -> Failure {
        Failure::Unreadable(Unreadable::new(self.line, text, why))
    }

    fn unknown(&self, text: &str) -> Failure {
        Failure::Unreadable(Unreadable {
            line: self.line,
            text: quoted(text),
            refusal: self.vocabulary.refusal(text),
        })
    }
}

/// A `#` inside a word is part of it.
fn without_comment(line: &str) -> &str {
    let starts_word = |&(at, _): &(usize, &str)| at == 0 || line[..at].ends_with(char::is_whitespace);
    line[..line.match_indices('#').find(starts_word).map_or(line.len(), |(at, _)| at)].trim()
}

/// Without a bullet, what ends a sentence or a list's item, and the quotes or brackets around it all.
fn unwrapped(text: &str) -> &str {
    let text = ["- ", "* ", "• "].iter().find_map(|bullet| text.strip_prefix(bullet)).unwrap_or(text);
    let text = text.trim().trim_end_matches(['.', ';', ',']);
    let inside = |(opener, closer): (char, char)| {
        text.strip_prefix(opener)?.strip_suffix(closer).filter(|inside| !inside.contains(closer))
    };
    [('"', '"'), ('\'', '\''), ('“', '”'), ('`', '`')].into_iter().find_map(inside).unwrap_or(text)
}
