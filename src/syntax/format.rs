//! The canonical layout and spelling. Tokens are rewritten one by one, so comments and
//! the author's line breaks stay where they were.

use std::borrow::Cow;

use super::grammar::Rule;
use super::layout::passages;
use super::roles::ruled_tokens;
use super::token::{Token, TokenKind};
use crate::diagnostic::SourceId;

const INDENT: &str = "    ";

/// `text` must be free of syntax errors. `spelling` gives the declared form of the name at an offset.
pub fn format<'a>(text: &'a str, spelling: impl Fn(usize) -> Option<&'a str>) -> String {
    let mut starts = passages(text, SourceId::MAIN).map(|passage| passage.bytes).peekable();
    let mut statement = 0..0;
    let mut writer = Writer::default();
    let mut tokens = ruled_tokens(text).peekable();
    while let Some((token, rule)) = tokens.next() {
        if let Some(next) = starts.next_if(|next| next.start == token.start) {
            statement = next;
        }
        let continues = statement.start < token.start && token.start < statement.end;
        let ends_line = tokens.peek().is_none_or(|(next, _)| next.is_trivia());
        match token.kind {
            TokenKind::LineBreak => writer.breaks += 1,
            TokenKind::Comment => writer.comment(token.text.trim_end(), continues),
            _ if matches!(rule, Some(Rule::name | Rule::hyphenated)) => {
                writer.word(spelling(token.start).unwrap_or(token.text), rule, continues);
            }
            _ => {
                if let Some(word) = spell(token, rule, writer.previous, ends_line) {
                    writer.word(&word, rule, continues);
                }
            }
        }
    }
    if !writer.text.is_empty() {
        writer.text.push('\n');
    }
    writer.text
}

/// The canonical spelling of a token, or nothing if it is left out.
fn spell<'a>(
    token: Token<'a>,
    rule: Option<Rule>,
    previous: Option<Rule>,
    ends_line: bool,
) -> Option<Cow<'a, str>> {
    Some(match rule {
        Some(Rule::full_stop) => return None,
        Some(Rule::semicolon) if ends_line => return None,
        // A final `:` is what joins the next line to this one.
        Some(Rule::opener) if !ends_line => return None,
        Some(Rule::LIST_AND) if previous == Some(Rule::comma) => return None,
        Some(Rule::LIST_AND) => ",".into(),
        Some(Rule::ENTITIES) => "entities".into(),
        Some(Rule::WHEN) => "if".into(),
        Some(Rule::COSTS) => "costs".into(),
        Some(Rule::CAPACITY) if !matches!(previous, Some(Rule::BOAT | Rule::opener)) => {
            "boat capacity".into()
        }
        _ if token.is_word() => token.text.to_lowercase().into(),
        _ => token.text.into(),
    })
}

#[derive(Default)]
struct Writer {
    text: String,
    previous: Option<Rule>,
    /// Line breaks read and not yet written.
    breaks: usize,
    blocks: usize,
    brackets: usize,
    /// The effect being written is unfinished, so a new line carries it on.
    carries_on: bool,
}

impl Writer {
    /// Returns whether a new line was begun.
    fn begin_line(&mut self, indent: usize) -> bool {
        let breaks = std::mem::take(&mut self.breaks);
        if breaks > 0 && !self.text.is_empty() {
            self.text.push_str(&"\n".repeat(breaks.min(2)));
            self.text.push_str(&INDENT.repeat(indent));
        }
        breaks > 0 || self.text.is_empty()
    }

    fn indent(&self, continues: bool) -> usize {
        self.blocks + self.brackets.max(usize::from(continues && (self.blocks == 0 || self.carries_on)))
    }

    fn comment(&mut self, comment: &str, continues: bool) {
        let starts_line = self.begin_line(self.indent(continues));
        if !starts_line {
            self.text.push_str("  ");
        }
        self.text.push_str(comment);
    }

    fn word(&mut self, word: &str, rule: Option<Rule>, continues: bool) {
        match word {
            "}" => self.blocks -= 1,
            ")" | "]" => self.brackets -= 1,
            _ => {}
        }
        let is_flush = matches!(word, "{" | "}" | ")" | "]")
            || word == "else" && self.previous == Some(Rule::close_brace);
        let starts_line = self.begin_line(self.indent(continues && !is_flush));
        if !starts_line && self.needs_space(word, rule) {
            self.text.push(' ');
        }
        self.text.push_str(word);
        match word {
            "{" => self.blocks += 1,
            "(" | "[" => self.brackets += 1,
            _ => {}
        }
        self.carries_on = matches!(word, "," | "and" | "or");
        self.previous = if word == "," { Some(Rule::comma) } else { rule };
    }

    fn needs_space(&self, word: &str, rule: Option<Rule>) -> bool {
        let follows_value =
            matches!(self.previous, Some(Rule::name | Rule::COUNT | Rule::STACK | Rule::close_bracket));
        let hugs_next = matches!(
            self.previous,
            Some(Rule::open_paren | Rule::open_price | Rule::open_bracket | Rule::dots | Rule::negative)
        );
        let hugs_previous = matches!(word, "," | ":" | ";" | ")" | "]")
            || rule == Some(Rule::dots)
            || matches!(rule, Some(Rule::open_paren | Rule::open_bracket)) && follows_value
            || rule == Some(Rule::open_bracket) && self.previous == Some(Rule::close_paren);
        !hugs_next && !hugs_previous
    }
}
