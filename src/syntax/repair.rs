//! Searches for the few small edits that make a broken statement parse.
//!
//! A repair gives the author corrected text, and lets checking go on past the mistake.

use std::ops::Range;

use super::grammar::{self, ParseError, Rule};
use super::habits::{self, Proposal};
use super::token::tokens;
use crate::diagnostic::words::quoted;
use crate::diagnostic::{Diagnostic, Span};

/// The bytes that may be parsed again for one statement.
const EFFORT: usize = 300_000;
const LONGEST_SHOWN: usize = 100;
const MOST_EDITS: usize = 12;
const MOST_GUESSES: usize = 3;

#[derive(Clone)]
pub struct Repaired {
    pub text: String,
    /// Where each byte of `text`, and its end, stood in the statement as written.
    origins: Vec<u32>,
    applied: Vec<(Proposal, Span)>,
    whole: Span,
    entry: Rule,
}

pub fn repair(entry: Rule, text: &str, whole: Span, failure: &ParseError) -> Option<Repaired> {
    if failure.too_deep || text.len() > EFFORT {
        return None;
    }
    let unchanged = Repaired {
        text: text.to_owned(),
        origins: (0..=text.len() as u32).collect(),
        applied: vec![],
        whole,
        entry,
    };
    let mut effort = EFFORT;
    unchanged.search(failure, &mut effort)
}

impl Repaired {
    /// Prefers one edit that finishes the job to one that only gets further.
    fn search(&self, failure: &ParseError, effort: &mut usize) -> Option<Self> {
        let mut promising = vec![];
        for proposal in habits::proposals(self.entry, &self.text, failure) {
            *effort = effort.checked_sub(self.text.len() + 100)?;
            let Proposal { sure, chains, .. } = proposal;
            let next = self.with(proposal);
            if next.guesses() > MOST_GUESSES || next.applied.len() > MOST_EDITS {
                continue;
            }
            let further = match grammar::parse(self.entry, &next.text) {
                Err(further) if !next.text.trim().is_empty() => further,
                _ => return Some(next),
            };
            if sure {
                return next.search(&further, effort).or(Some(next));
            }
            let gets_further = next.origins[further.at] > self.origins[failure.at];
            if chains && gets_further {
                promising.push((next, further));
            }
        }
        promising.into_iter().find_map(|(next, further)| next.search(&further, effort))
    }

    fn with(&self, proposal: Proposal) -> Self {
        let mut next = self.clone();
        for (bytes, replacement) in proposal.edits.iter().rev() {
            next.text.replace_range(bytes.clone(), replacement);
            next.origins
                .splice(bytes.clone(), std::iter::repeat_n(self.origins[bytes.start], replacement.len()));
        }
        let span = self.locate(proposal.blamed.clone());
        next.applied.push((proposal, span));
        next
    }

    fn guesses(&self) -> usize {
        self.applied.iter().filter(|(proposal, _)| !proposal.sure).count()
    }

    /// Whether the repaired text may say less than, or other than, the author meant.
    pub fn is_guess(&self) -> bool {
        self.guesses() > 0 || !self.text.trim().is_empty() && grammar::parse(self.entry, &self.text).is_err()
    }

    pub fn locate(&self, bytes: Range<usize>) -> Span {
        let origin = |at: usize| self.whole.start() + self.origins[at] as usize;
        self.whole.source.span(origin(bytes.start)..origin(bytes.end))
    }

    /// The part of the repaired text that stands where `span` did, with a few tokens either side.
    fn around(&self, span: Span) -> String {
        const CONTEXT: usize = 5;
        let tokens: Vec<_> = tokens(&self.text, 0).collect();
        let at = tokens.partition_point(|token| self.locate(token.bytes()).start() < span.start());
        let first = tokens[at.saturating_sub(CONTEXT).min(tokens.len() - 1)];
        let last = tokens[(at + CONTEXT).min(tokens.len() - 1)];
        format!("… {} …", quoted(&self.text[first.start..last.end()]))
    }

    pub fn diagnostics(&self, file: &str) -> impl Iterator<Item = Diagnostic> {
        let written = &file[self.whole.bytes()];
        // Comments and line breaks were blanked, so only a plain line can be offered as its replacement.
        let is_plain_line = !tokens(written, 0).any(|token| token.is_trivia());
        self.applied.iter().map(move |(proposal, span)| {
            let corrected = match &proposal.corrected {
                Some(corrected) => corrected.clone(),
                None => self.text.trim().to_owned(),
            };
            let shown = if proposal.corrected.is_none() && corrected.len() > LONGEST_SHOWN {
                self.around(*span)
            } else {
                quoted(&corrected)
            };
            let help = proposal.help.replace("{}", &format!("`{shown}`"));
            let diagnostic =
                Diagnostic::new(proposal.code, &proposal.message).at(*span, &proposal.label).help(help);
            match (&proposal.corrected, proposal.edits.as_slice()) {
                (Some(corrected), _) => diagnostic.fix(*span, corrected),
                (None, [(bytes, replacement)]) if *bytes == proposal.blamed && self.applied.len() == 1 => {
                    diagnostic.fix(*span, replacement)
                }
                (None, _) if is_plain_line => diagnostic.fix(self.whole, corrected),
                _ => diagnostic,
            }
        })
    }
}
