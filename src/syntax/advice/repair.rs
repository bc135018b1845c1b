//! Searches, breadth first, for the few changes that make a statement parse.

use std::collections::{HashSet, VecDeque};

use itertools::Itertools;

use super::proposal::{Confidence, Proposal, Scene};
use super::{Change, Context, habits, keeps_meaning, leads};
use crate::diagnostic::{Code, SourceId};
use crate::syntax::grammar::{self, ParseError, Rule};
use crate::syntax::graph::is_graph;
use crate::syntax::layout::{Passage, passages};

/// The bytes that may be parsed again for one statement.
const EFFORT: usize = 100_000;
const MOST_CHANGES: usize = 12;
const MOST_GUESSES: usize = 4;

/// A statement on its way to being mended. It may have become several.
#[derive(Clone)]
pub struct Draft {
    pub text: String,
    pub changes: Vec<Proposal>,
    /// Where the error is, as long as nothing has changed.
    error_at: Option<usize>,
    /// The bytes that the parser had not reached before the last change.
    unread: usize,
}

pub fn repairs(drafts: Vec<Draft>, context: &Context) -> impl Iterator<Item = Draft> {
    let mut queue = VecDeque::from(drafts);
    let mut seen = HashSet::new();
    let mut effort = EFFORT;
    std::iter::from_fn(move || {
        loop {
            let draft = queue.pop_front()?;
            effort = effort.checked_sub(draft.text.len() + 100)?;
            let (parses, successors) = draft.expand(context);
            queue.extend(
                successors.into_iter().filter(|next| next.is_modest() && seen.insert(next.text.clone())),
            );
            if parses && !draft.changes.is_empty() {
                return Some(draft);
            }
        }
    })
}

impl Draft {
    pub fn new(text: &str, error_at: Option<usize>) -> Self {
        Self { text: text.into(), changes: vec![], error_at, unread: usize::MAX }
    }

    pub fn with(&self, proposal: Proposal) -> Self {
        let mut next = Self { error_at: None, ..self.clone() };
        for (bytes, replacement) in proposal.edits.iter().rev() {
            next.text.replace_range(bytes.clone(), replacement);
        }
        next.changes.push(proposal);
        next
    }

    /// One mistake that is made again and again is one guess.
    fn is_modest(&self) -> bool {
        let guesses = self.changes.iter().filter(|change| change.confidence != Confidence::Sure);
        self.changes.len() <= MOST_CHANGES
            && guesses.unique_by(|guess| &guess.message).count() <= MOST_GUESSES
    }

    /// Whether it parses, and the drafts that are one change further.
    fn expand(&self, context: &Context) -> (bool, Vec<Self>) {
        // A change may be what makes the file a graph.
        let graph = Context::of_rule(Rule::graph_statement);
        let context = if context.kind.is_none() && is_graph(&self.text) { &graph } else { context };
        let mut last = None;
        for passage in passages(&self.text, SourceId::MAIN) {
            if passage.flaw.is_some() {
                return (false, self.successors(&passage, None, context));
            }
            if let Err(failure) = grammar::parse(context.entry(), &passage.text) {
                return (false, self.successors(&passage, Some(&failure), context));
            }
            last = Some(passage);
        }
        (true, last.map_or(vec![], |passage| self.successors(&passage, None, context)))
    }

    fn successors(&self, passage: &Passage, failure: Option<&ParseError>, context: &Context) -> Vec<Self> {
        let start = passage.bytes.start;
        let unread = failure.map_or(0, |failure| self.text.len() - start - failure.at);
        let goes_on = match self.changes.last().map(|change| change.confidence) {
            Some(Confidence::Remote) => false,
            Some(Confidence::Likely) => unread < self.unread,
            Some(Confidence::Recognised | Confidence::Sure) | None => true,
        };
        if !goes_on || failure.is_some_and(|failure| failure.too_deep) {
            return vec![];
        }
        let scene = Scene::new(&self.text[start..], &passage.text, failure, self.error_at, context);
        let proposals = leads::proposals(&scene).into_iter().chain(habits::proposals(&scene));
        // With its first word misspelt, a statement may look like any phrase.
        let is_first_word =
            |proposal: &Proposal| proposal.code == Code::Misspelt && proposal.blamed.start == 0;
        proposals
            .sorted_by_key(|proposal| !is_first_word(proposal))
            .take_while_inclusive(|proposal| !proposal.is_final)
            .filter(|proposal| !proposal.edits.is_empty())
            .map(|proposal| Self { unread, ..self.with(proposal.shifted(start)) })
            .filter(|next| next.keeps_meaning_of(self, context))
            .collect()
    }

    /// An example need not, since it is never applied.
    fn keeps_meaning_of(&self, earlier: &Self, context: &Context) -> bool {
        let Some(last) = self.changes.last().filter(|last| !last.is_example) else { return true };
        let change = if last.confidence == Confidence::Recognised { Change::Rewording } else { Change::Slip };
        keeps_meaning(&earlier.text, &self.text, change, context)
    }
}
