//! A statement that is wrong, and one change that might mend it.

use std::ops::Range;

use super::Context;
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::syntax::grammar::{ParseError, Rule};
use crate::syntax::token::{Token, tokens};

/// In a help, it stands for the corrected text.
pub const CORRECTED: &str = "{}";

#[derive(Clone)]
pub struct Proposal {
    pub code: Code,
    /// Empty where the error's own message will do.
    pub message: String,
    pub label: String,
    pub blamed: Range<usize>,
    /// In the order of the text. With none, there is only the explanation.
    pub edits: Vec<(Range<usize>, String)>,
    /// For when the edits lead to a correction that is right.
    pub help: String,
    /// For when they do not. With none, the proposal was then simply wrong.
    pub explanation: Option<String>,
    pub confidence: Confidence,
    /// The edited text shows how such a thing is said, and may not be quite what was meant.
    pub is_example: bool,
    /// Nothing that comes after it is worth trying.
    pub is_final: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Confidence {
    /// It counts only if it is all that the statement needs.
    Remote,
    /// Other changes may follow it, if it lets the parser get further.
    Likely,
    /// It has recognised a phrase, so other changes may follow it.
    Recognised,
    /// It is wrong whatever else is.
    Sure,
}

impl Proposal {
    pub fn new(code: Code, message: impl Into<String>, blamed: Range<usize>) -> Self {
        Self {
            code,
            message: message.into(),
            label: String::new(),
            blamed,
            edits: vec![],
            help: format!("write {CORRECTED}"),
            explanation: None,
            confidence: Confidence::Likely,
            is_example: false,
            is_final: false,
        }
    }

    pub fn replace(
        code: Code,
        message: impl Into<String>,
        bytes: Range<usize>,
        replacement: impl Into<String>,
    ) -> Self {
        Self::new(code, message, bytes.clone()).edits(vec![(bytes, replacement.into())])
    }

    pub fn edits(self, edits: Vec<(Range<usize>, String)>) -> Self {
        Self { edits, ..self }
    }

    pub fn label(self, label: impl Into<String>) -> Self {
        Self { label: label.into(), ..self }
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: help.into(), ..self }
    }

    pub fn sure(self, explanation: impl Into<String>) -> Self {
        Self { confidence: Confidence::Sure, is_final: true, explanation: Some(explanation.into()), ..self }
    }

    pub fn remote(self) -> Self {
        Self { confidence: Confidence::Remote, ..self }
    }

    /// For a statement that starts `distance` bytes further on.
    pub fn shifted(mut self, distance: usize) -> Self {
        for bytes in self.edits.iter_mut().map(|(bytes, _)| bytes).chain([&mut self.blamed]) {
            *bytes = bytes.start + distance..bytes.end + distance;
        }
        self
    }

    pub fn diagnostic(&self, statement: Span) -> Diagnostic {
        let blamed = statement.start() + self.blamed.start..statement.start() + self.blamed.end;
        Diagnostic::new(self.code, &self.message)
            .at(statement.source.span(blamed), &self.label)
            .help(&self.help)
    }
}

pub struct Scene<'a> {
    /// As written, with its comments and line breaks.
    pub text: &'a str,
    /// Without them.
    pub tokens: Vec<Token<'a>>,
    /// The token at which the error is, or the number of tokens if they ran out.
    pub at: Option<usize>,
    /// What the parser would have taken there. Absent if the statement parses.
    pub expected: Option<&'a [Rule]>,
    pub context: &'a Context,
}

impl<'a> Scene<'a> {
    /// `error_at` is where the error is in a statement that parses.
    pub fn new(
        text: &'a str,
        blanked: &'a str,
        failure: Option<&'a ParseError>,
        error_at: Option<usize>,
        context: &'a Context,
    ) -> Self {
        let tokens: Vec<Token> = tokens(blanked, 0).collect();
        let error_at = failure.map(|failure| failure.at).or(error_at);
        let at = error_at.map(|byte| tokens.partition_point(|token| token.end() <= byte));
        let expected = failure.map(|failure| &failure.expected[..]);
        Self { text: &text[..blanked.len()], tokens, at, expected, context }
    }

    pub fn found(&self) -> Option<Token<'a>> {
        self.tokens.get(self.at?).copied()
    }

    pub fn before(&self) -> Option<Token<'a>> {
        self.tokens.get(self.at?.checked_sub(1)?).copied()
    }

    pub fn after(&self) -> Option<Token<'a>> {
        self.tokens.get(self.at? + 1).copied()
    }

    /// The tokens that were read, and the one that was not understood.
    pub fn so_far(&self) -> &[Token<'a>] {
        &self.tokens[..self.at.map_or(0, |at| self.tokens.len().min(at + 1))]
    }

    pub fn expects(&self, rule: Rule) -> bool {
        self.expected.is_some_and(|expected| expected.contains(&rule))
    }

    pub fn starts_with(&self, words: &[&str]) -> bool {
        self.tokens.first().is_some_and(|first| first.is_any(words))
    }
}
