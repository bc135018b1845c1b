//! A goal and a refusal, for someone who has not read the file: in the author's sentence, or else in the kind's own words.

use itertools::Itertools;

use super::Puzzle;
use super::model::{Briefing, Goal};
use super::rules::{Refusal, RefusalKind, Wording};
use super::sentences::{Subject, reads_as_words};
use crate::diagnostic::words::cropped;

const LONGEST_GOAL: usize = 600;

impl Puzzle {
    pub fn briefing(&self) -> Briefing {
        let mut briefing = self.model.briefing(&self.sources);
        let goals = &mut briefing.goals;
        for goal in goals.iter_mut() {
            if let Some(said) = goal.statement.and_then(|statement| self.sentences.within(statement)) {
                goal.words = Some(said.into());
            }
        }
        // A maze's or a graph's `goal` lines together make the one goal that it words itself.
        let statements = goals.iter().filter_map(|goal| goal.statement).collect_vec();
        let of_places = self
            .sentences
            .on(Subject::Goal)
            .filter(|said| !statements.iter().any(|own| own.contains(said.span)));
        let said = of_places.map(|said| said.text.trim_end_matches('.')).join("; ");
        if let Some(first) = goals.first_mut().filter(|first| first.statement.is_none() && !said.is_empty()) {
            let own = first.words.iter().filter(|_| !self.sentences.tell_whole_goal);
            let words = [&said].into_iter().chain(own).join("; ");
            *first = Goal { is_implied: false, ..Goal::implied(words) };
        }
        briefing
    }

    /// `None` if there is only the code to show.
    pub fn in_words(&self, refusal: &Refusal) -> Option<String> {
        match &refusal.wording {
            Wording::Fixed(words) => Some(words.clone()),
            Wording::OfStatement(words) => self.said_of(refusal).map(String::from).or(words.clone()),
        }
    }

    /// With its line, for someone who has the file at hand.
    pub fn reason(&self, refusal: &Refusal) -> Option<String> {
        let Some(statement) = refusal.statement else { return Some(refusal.detail.clone()) };
        if self.said_of(refusal).is_none() && reads_as_words(self.sources.text(statement)) {
            return Some(refusal.quote(&self.sources));
        }
        let why = if refusal.kind == RefusalKind::Barred {
            refusal.detail.clone()
        } else {
            self.in_words(refusal)?
        };
        Some(format!("line {}: {why}", self.sources.line(statement)))
    }

    /// For the author, to whom code is better than nothing.
    pub fn reason_or_code(&self, refusal: &Refusal) -> String {
        self.reason(refusal).unwrap_or_else(|| refusal.quote(&self.sources))
    }

    /// For a student's answer.
    pub fn reason_or_line(&self, refusal: &Refusal) -> String {
        let line = || refusal.statement.map_or(0, |statement| self.sources.line(statement));
        self.reason(refusal).unwrap_or_else(|| format!("line {}: it is not allowed", line()))
    }

    pub fn said_of(&self, refusal: &Refusal) -> Option<&str> {
        let statement = refusal.statement.filter(|_| matches!(refusal.wording, Wording::OfStatement(_)))?;
        self.sentences.within(statement)
    }
}

/// "Goal: every box on a target".
pub fn goal_line<'a>(parts: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let joined =
        parts.into_iter().take(LONGEST_GOAL).map(|part| part.trim_end_matches('.')).unique().join("; ");
    (!joined.is_empty()).then(|| format!("Goal: {}", cropped(&joined, LONGEST_GOAL)))
}
