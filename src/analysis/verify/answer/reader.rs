//! What is known of an answer while it is being read.

use super::{Answer, Claim, Entry, List, Topic, Unreadable, Vocabulary};
use crate::diagnostic::words::quoted;
use crate::kinds::Term;
use crate::search::{Meter, SearchError};

pub enum Failure {
    Unreadable(Unreadable),
    Stopped(SearchError),
}

impl From<SearchError> for Failure {
    fn from(error: SearchError) -> Self {
        Self::Stopped(error)
    }
}

pub struct Reader<'a, 'r> {
    pub vocabulary: &'r Vocabulary<'r>,
    pub meter: &'r Meter,
    pub answer: Answer<'a>,
    /// The number of the line being read, and its text.
    pub line: usize,
    pub text: &'a str,
    /// The last step number.
    pub step: u64,
    /// Of a label that no move has yet followed.
    pub topic: Option<Topic>,
    pub is_after_place: bool,
    /// A claim has followed the moves of this list.
    has_figure: bool,
    /// How many values stand beside places, and the one after the last place.
    pub values: usize,
    pub last_value: Option<(usize, Claim<'a>)>,
}

impl<'a> Reader<'a, '_> {
    pub fn read(text: &'a str, vocabulary: &Vocabulary, meter: &Meter) -> Result<Answer<'a>, SearchError> {
        let mut reader = Reader {
            vocabulary,
            meter,
            answer: Answer::default(),
            line: 0,
            text: "",
            step: 0,
            topic: Some(Topic::Unnamed),
            is_after_place: false,
            has_figure: false,
            values: 0,
            last_value: None,
        };
        match reader.read_lines(text) {
            Ok(()) => {}
            Err(Failure::Unreadable(unreadable)) => reader.answer.unreadable = Some(unreadable),
            Err(Failure::Stopped(error)) => return Err(error),
        }
        Ok(reader.answer)
    }

    pub fn entries(&self) -> &[Entry<'a>] {
        self.answer.lists.last().map_or(&[], |list| &list.entries)
    }

    pub fn add(&mut self, entry: Entry<'a>, term: Term) -> Result<(), Failure> {
        if let Some(topic) = self.topic.take() {
            self.meter.push(&mut self.answer.lists, List { topic, entries: vec![] })?;
            self.has_figure = false;
        }
        self.note_doubt(self.has_figure, "a figure stands among its moves, and may be for only some of them");
        (self.is_after_place, self.last_value) = (term == Term::Place, None);
        let list = self.answer.lists.last_mut().expect("the first move has a topic");
        self.meter.work(1)?;
        Ok(self.meter.push(&mut list.entries, entry)?)
    }

    pub fn claim(&mut self, claim: Claim<'a>) -> Result<(), Failure> {
        self.has_figure = true;
        Ok(self.meter.push(&mut self.answer.claims, (self.line, claim))?)
    }

    pub fn note_doubt(&mut self, is_doubtful: bool, why: &str) {
        if is_doubtful && self.answer.doubt.is_none() {
            self.answer.doubt = Some(Unreadable::new(self.line, self.text, why));
        }
    }

    pub fn unreadable(&self, text: &str, why: &str) -> Failure {
        Failure::Unreadable(Unreadable::new(self.line, text, why))
    }

    pub fn unknown(&self, text: &str) -> Failure {
        Failure::Unreadable(Unreadable {
            line: self.line,
            text: quoted(text),
            refusal: self.vocabulary.refusal(text),
        })
    }
}
