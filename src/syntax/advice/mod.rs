//! What to tell the author of a statement that is wrong: corrections that might be right, and an
//! explanation for when none is. Nothing here knows whether a correction is right; it only parses.

mod context;
mod correction;
mod expected;
mod habits;
mod leads;
mod meaning;
mod pattern;
mod proposal;
mod repair;

pub use context::Context;
pub use correction::Correction;
pub(super) use expected::{explain, unexpected};
pub(super) use habits::{foreign_block, looks_like_row};
pub use meaning::{Change, keeps_meaning};

use super::grammar::{self, ParseError};
use super::layout::{Passage, passages};
use crate::diagnostic::{Code, Diagnostic, SourceId, Span};
use habits::Block;
use proposal::{Confidence, Proposal, Scene};
use repair::Draft;

/// A statement of the main file, and an error in it.
pub struct Mistake<'a> {
    file: &'a str,
    pub statement: Span,
    /// The statement's first, which is all of it unless it is a block.
    passage: Passage<'a>,
    error: &'a Diagnostic,
    context: &'a Context,
}

impl<'a> Mistake<'a> {
    /// `None` if other words could not mend it, so that the error already says all there is to say.
    pub fn new(file: &'a str, statement: Span, error: &'a Diagnostic, context: &'a Context) -> Option<Self> {
        use Code::*;
        if !matches!(error.code, Syntax | NeverClosed | Habit | UnknownName | WrongKind | Type | Misplaced) {
            return None;
        }
        let mut passages = passages(file, SourceId::MAIN);
        passages.at = statement.start();
        let passage = passages.next().filter(|passage| passage.bytes.start == statement.start())?;
        Some(Self { file, statement, passage, error, context })
    }

    /// The likeliest first.
    pub fn corrections(&self) -> impl Iterator<Item = Correction> {
        let written = Draft::new(&self.file[self.statement.bytes()], self.error_at());
        let drafts = match self.block() {
            Some(block) if block.length != written.text.len() => vec![],
            Some(block) => {
                let rewritings = block.proposals.into_iter().filter(|proposal| !proposal.edits.is_empty());
                rewritings.map(|proposal| written.with(proposal)).collect()
            }
            None => vec![written],
        };
        repair::repairs(drafts, self.context).map(|draft| {
            let diagnostic = self.worded(&draft.changes[0]);
            Correction::new(draft, diagnostic)
        })
    }

    pub fn explanation(&self) -> Diagnostic {
        let is_only_a_detail = self.parses() && self.error.code != Code::WrongKind;
        if is_only_a_detail || self.block().is_some() {
            return self.error.clone();
        }
        let failure = self.failure();
        let text = &self.file[self.statement.start()..];
        let scene = Scene::new(text, &self.passage.text, failure.as_ref(), self.error_at(), self.context);
        let certainties =
            habits::proposals(&scene).into_iter().filter(|it| it.confidence == Confidence::Sure);
        let mut proposals = certainties.chain(leads::proposals(&scene));
        match proposals.find(|proposal| proposal.explanation.is_some()) {
            Some(proposal) => Diagnostic { help: proposal.explanation.clone(), ..self.worded(&proposal) },
            None => self.plain_error(),
        }
    }

    fn error_at(&self) -> Option<usize> {
        // A bracket that seems never to close says nothing of where the mistake is.
        let span = self.error.span().filter(|_| self.passage.flaw.is_none())?;
        span.start().checked_sub(self.statement.start())
    }

    fn failure(&self) -> Option<ParseError> {
        if self.passage.flaw.is_some() {
            return None;
        }
        grammar::parse(self.context.entry(), &self.passage.text).err()
    }

    fn parses(&self) -> bool {
        self.passage.flaw.is_none() && self.failure().is_none()
    }

    fn block(&self) -> Option<Block> {
        if self.parses() { None } else { foreign_block(self.context.entry(), self.file, &self.passage) }
    }

    /// The error, worded for this kind of puzzle.
    fn plain_error(&self) -> Diagnostic {
        match self.failure() {
            Some(failure) => explain(&self.passage.text, self.statement, &failure, self.context),
            None => self.error.clone().without_fix(),
        }
    }

    /// A statement that parses keeps the code of its error.
    fn worded(&self, proposal: &Proposal) -> Diagnostic {
        if proposal.message.is_empty() || proposal.edits.is_empty() && self.parses() {
            return self.plain_error().help(&proposal.help);
        }
        let diagnostic = proposal.diagnostic(self.statement);
        if self.parses() { Diagnostic { code: self.error.code, ..diagnostic } } else { diagnostic }
    }
}
