//! What the author says in words of the puzzle, its goal, its rules and its picture.

use itertools::Itertools;

use crate::diagnostic::words::{cropped, listed, printable, quoted};
use crate::diagnostic::{Sources, Span};
use crate::expr::{Lowerer, Value};
use crate::syntax::ast::{Legend, Rule, RuleBody, Saying, Statement, StatementKind};

const LONGEST: usize = 600;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Puzzle,
    Goal,
    Rule,
    Picture,
}

#[derive(Clone, Debug)]
pub struct Sentence {
    pub subject: Subject,
    pub span: Span,
    pub text: String,
}

/// In the order of the file.
#[derive(Clone, Debug, Default)]
pub struct Sentences {
    all: Vec<Sentence>,
    /// Every `goal` line has one, and nothing is to be collected besides.
    pub tell_whole_goal: bool,
}

impl Sentences {
    pub fn of(lowerer: &Lowerer) -> Self {
        let said = lowerer.file.statements.iter().flat_map(|statement| {
            let subject = match statement.kind {
                StatementKind::Title(_) => Subject::Puzzle,
                StatementKind::Goal(_) => Subject::Goal,
                StatementKind::Draw(_) => Subject::Picture,
                _ => Subject::Rule,
            };
            let sentence =
                move |saying| Sentence { subject, text: filled(lowerer, saying), span: saying.sentence.span };
            statement.sayings.iter().map(sentence)
        });
        let tell_whole_goal = lowerer.file.statements.iter().all(|statement| match statement.kind {
            StatementKind::Goal(_) => !statement.sayings.is_empty(),
            StatementKind::Legend(Legend::Collect(_)) => false,
            _ => true,
        });
        Self { all: said.sorted_by_key(|sentence| sentence.span).collect(), tell_whole_goal }
    }

    pub fn on(&self, subject: Subject) -> impl Iterator<Item = &Sentence> {
        self.all.iter().filter(move |sentence| sentence.subject == subject)
    }

    /// That of a statement, a move's head or a `require`.
    pub fn within(&self, part: Span) -> Option<&str> {
        let next = self.all.get(self.all.partition_point(|sentence| sentence.span < part))?;
        part.contains(next.span).then_some(&next.text)
    }
}

fn filled(lowerer: &Lowerer, Saying { sentence, blanks }: &Saying) -> String {
    let mut text = cropped(sentence.text.trim(), LONGEST);
    for blank in blanks.iter().take(LONGEST) {
        let shown = match lowerer.value_at(blank.span) {
            Some(Value::List(list)) => listed(list.items.iter().take(LONGEST).map(Value::show), "and"),
            value => value.map(Value::show).unwrap_or_default(),
        };
        text = text.replacen(&format!("{{{}}}", blank.text), &cropped(&shown, LONGEST), 1);
    }
    printable(&text)
}

/// Whether it has only words, numbers and commas, as `wolf eats goat unless farmer present` does.
pub fn reads_as_words(written: &str) -> bool {
    let is_move = written.split_whitespace().next().is_some_and(|word| word.eq_ignore_ascii_case("move"));
    !is_move
        && written
            .chars()
            .all(|symbol| symbol.is_alphanumeric() || symbol.is_whitespace() || ",_".contains(symbol))
}

/// A harm rule that needs no sentence.
pub fn plain_harm(statement: &Statement, sources: &Sources) -> Option<String> {
    let is_harm = matches!(statement.kind, StatementKind::Rule(Rule { body: RuleBody::Harm(_), .. }));
    let written = sources.text(statement.span);
    (is_harm && statement.loops.is_empty() && reads_as_words(written)).then(|| quoted(written))
}
