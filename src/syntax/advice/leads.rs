//! Reads the table of what people reach for, `leads.txt`, and applies it to a statement.

use std::ops::Range;
use std::sync::LazyLock;

use itertools::Itertools;

use super::pattern::{Classes, Match, Pattern};
use super::proposal::{CORRECTED, Confidence, Proposal, Scene};
use crate::diagnostic::Code;
use crate::diagnostic::words::quoted;
use crate::syntax::ast::Kind;
use crate::syntax::token::Token;
use crate::syntax::vocabulary;

/// Nobody writes a longer statement by hand.
const MOST_TOKENS: usize = 400;

static LEADS: LazyLock<Vec<Lead>> = LazyLock::new(|| read(include_str!("leads.txt")));

#[derive(Default)]
struct Lead {
    kinds: Vec<Kind>,
    inside: Vec<&'static str>,
    lines: Vec<Pattern>,
    parts: Vec<Pattern>,
    says: &'static str,
    rewriting: Vec<&'static str>,
    is_example: bool,
    help: Vec<&'static str>,
    otherwise: &'static str,
    is_final: bool,
}

fn read(table: &'static str) -> Vec<Lead> {
    let mut classes = Classes::new();
    let mut leads = vec![];
    let mut kinds = vec![];
    let lines = table.lines().filter(|line| !line.starts_with('#')).collect_vec();
    for paragraph in lines.split(|line| line.is_empty()) {
        let mut lead = Lead { kinds: kinds.clone(), ..Lead::default() };
        for line in paragraph {
            let (field, value) = line.split_once(' ').unwrap_or((line, ""));
            let value = value.trim();
            match field {
                "in" => kinds = value.split_whitespace().map(kind_named).collect(),
                "inside" => lead.inside = value.split_whitespace().collect(),
                "line" => lead.lines.push(Pattern::new(value, &classes)),
                "part" => lead.parts.push(Pattern::new(value, &classes)),
                "says" => lead.says = value,
                "write" | "like" => {
                    lead.rewriting.push(value);
                    lead.is_example = field == "like";
                }
                "help" => lead.help.push(value),
                "else" => lead.otherwise = value,
                "final" => lead.is_final = true,
                class if class.starts_with('<') => {
                    let wordings = value.split(" | ").map(|wording| wording.split(' ').collect());
                    classes.entry(class).or_default().extend(wordings);
                }
                _ => unreachable!("the table has no field `{field}`"),
            }
        }
        if !lead.lines.is_empty() || !lead.parts.is_empty() {
            leads.push(lead);
        }
    }
    leads
}

fn kind_named(name: &str) -> Kind {
    let is_named = |kind: &&Kind| format!("{kind:?}").eq_ignore_ascii_case(name);
    *Kind::ALL.iter().find(is_named).expect("the table names kinds of puzzle")
}

/// In the order of the table.
pub fn proposals(scene: &Scene) -> Vec<Proposal> {
    if scene.tokens.len() > MOST_TOKENS {
        return vec![];
    }
    let mut proposals = proposals_from(0, scene);
    if scene.starts_with(&["in", "on", "for"])
        && let Some(colon) = scene.tokens.iter().position(|token| token.is(":"))
    {
        proposals.extend(proposals_from(colon + 1, scene));
    }
    proposals
}

/// For the statement that starts at a token, after any prefix.
fn proposals_from(first: usize, scene: &Scene) -> Vec<Proposal> {
    let Some(start) = scene.tokens.get(first).map(|token| token.start) else { return vec![] };
    let mut words = scene.tokens[first..].iter().copied().filter(|token| !token.is("the")).collect_vec();
    words.pop_if(|last| last.is_any(&[".", ";"]));
    let words = &words[..];
    let proposal =
        |lead: &Lead| Use { lead, found: lead.find(words, scene)?, start, words, scene }.proposal();
    LEADS.iter().filter_map(proposal).collect()
}

impl Lead {
    fn find(&self, words: &[Token], scene: &Scene) -> Option<Match> {
        let suits_kind = self.kinds.iter().any(|&kind| scene.context.may_be(kind));
        if !suits_kind || !self.inside.is_empty() && !scene.starts_with(&self.inside) {
            return None;
        }
        // The parser notices a phrase within it, or at the token after it.
        let error_at = scene.at.map(|_| scene.found().map_or(scene.text.len(), |token| token.start));
        let is_at_error = |part: &Match| {
            let end = words.get(part.whole.end).map_or(scene.text.len(), |next| next.start);
            error_at.is_none_or(|error_at| (words[part.whole.start].start..=end).contains(&error_at))
        };
        // A statement that has been changed until it parses may still have a foreign phrase in it, but is none.
        let whole = error_at.and_then(|_| self.lines.iter().find_map(|pattern| pattern.whole(words)));
        whole.or_else(|| self.parts.iter().find_map(|pattern| pattern.parts(words).find(is_at_error)))
    }
}

/// A lead, and where it fits a statement.
struct Use<'a> {
    lead: &'a Lead,
    found: Match,
    /// Where the statement does.
    start: usize,
    words: &'a [Token<'a>],
    scene: &'a Scene<'a>,
}

impl Use<'_> {
    fn proposal(&self) -> Option<Proposal> {
        let lead = self.lead;
        let help = self.filled(&lead.help.join(" "))?;
        let mut proposal =
            Proposal::new(Code::Habit, self.filled(lead.says)?, self.blamed()).label("said another way here");
        if !lead.rewriting.is_empty() {
            let lines: Option<Vec<String>> = lead.rewriting.iter().map(|line| self.filled(line)).collect();
            proposal.edits.push((self.replaced(), lines?.iter().map(|line| line.trim()).join("\n")));
        }
        proposal.help = match (lead.is_example, help.as_str()) {
            (false, "") => format!("write {CORRECTED}"),
            (false, _) => format!("write {CORRECTED}; {help}"),
            (true, "") => format!("write something like {CORRECTED}"),
            (true, _) => format!("write something like {CORRECTED}; {help}"),
        };
        // Where the kind is unknown, only a correction that proves right shows that the lead fits.
        let fits_kind = self.scene.context.kind.is_some() || lead.kinds.len() == Kind::ALL.len();
        let explanation = if lead.otherwise.is_empty() { help } else { self.filled(lead.otherwise)? };
        Some(Proposal {
            explanation: Some(explanation).filter(|help| fits_kind && !help.is_empty()),
            confidence: Confidence::Recognised,
            is_final: lead.is_final,
            is_example: lead.is_example,
            ..proposal
        })
    }

    fn bytes(&self, tokens: Range<usize>) -> Range<usize> {
        match &self.words[tokens] {
            [] => 0..0,
            [only] => only.bytes(),
            [first, .., last] => first.start..last.end(),
        }
    }

    fn replaced(&self) -> Range<usize> {
        if self.found.whole.len() == self.words.len() {
            return self.start..self.scene.text.len();
        }
        self.bytes(self.found.whole.clone())
    }

    /// The first that the lead spells out and the language does not have.
    fn foreign_phrase(&self) -> Option<Range<usize>> {
        self.found.literals.iter().find(|phrase| self.is_foreign(phrase.start)).cloned()
    }

    fn is_foreign(&self, index: usize) -> bool {
        let word = self.words[index];
        word.is_word() && !vocabulary::is_keyword(word.text) && !self.scene.context.declares(word.text)
    }

    /// From the first word that means nothing here.
    fn blamed(&self) -> Range<usize> {
        let Some(phrase) = self.foreign_phrase() else {
            let found =
                self.scene.found().filter(|_| self.scene.expected.is_some() && self.lead.parts.is_empty());
            return found.map_or(self.replaced(), |token| token.bytes());
        };
        let first = self.found.whole.clone().find(|&index| self.is_foreign(index));
        self.bytes(first.unwrap_or(phrase.start)..phrase.end)
    }

    /// `None` if it speaks of something that this file lacks.
    fn filled(&self, template: &str) -> Option<String> {
        let mut pieces = template.split('$');
        let mut text = pieces.next()?.to_owned();
        for piece in pieces {
            let (name, rest) =
                piece.split_at(piece.find(|c: char| !c.is_ascii_lowercase()).unwrap_or(piece.len()));
            let value = self.value_of(name)?;
            if value.is_empty() {
                text.truncate(text.trim_end().len());
            }
            text += &value;
            text += rest;
        }
        Some(text)
    }

    fn value_of(&self, name: &str) -> Option<String> {
        if let Some(tokens) = self.found.capture(name) {
            return Some(self.scene.text[self.bytes(tokens)].trim().into());
        }
        match name {
            "" => Some("$".into()),
            "first" => Some(self.words.first()?.text.into()),
            "word" => Some(quoted(&self.scene.text[self.bytes(self.foreign_phrase()?)])),
            _ => self.scene.context.value_of(name),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::LEADS;

    #[test]
    fn a_fix_keeps_every_word_that_its_lead_does_not_spell_out() {
        for lead in LEADS.iter().filter(|lead| !lead.rewriting.is_empty() && !lead.is_example) {
            let written = lead.rewriting.concat();
            for pattern in lead.lines.iter().chain(&lead.parts) {
                let captures = pattern.captures().unwrap_or_else(|| panic!("`{written}` drops words"));
                assert!(captures.iter().all(|name| written.contains(&format!("${name}"))), "{written}");
            }
        }
    }

    #[test]
    fn every_lead_has_a_kind_and_something_to_offer() {
        for lead in LEADS.iter() {
            assert!(!lead.kinds.is_empty(), "{}", lead.says);
            assert!(!lead.rewriting.is_empty() || !lead.help.is_empty(), "{}", lead.says);
        }
    }
}
