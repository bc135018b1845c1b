//! Finds where each statement ends, and blanks the comments and line breaks inside it.

use std::borrow::Cow;
use std::ops::Range;

use super::token::{FENCE, Token, TokenKind, Tokens, tokens};
use super::vocabulary;
use crate::diagnostic::{Ceiling, Code, Diagnostic, Fault, SourceId};

const COMMAS_IN_A_PIECE: usize = 256;

/// One statement's stretch of the file.
pub struct Passage<'a> {
    pub bytes: Range<usize>,
    /// As long as `bytes`, so that offsets carry over.
    pub text: Cow<'a, str>,
    pub tokens: usize,
    /// Where in `text` a long list can be cut into pieces, each at a comma.
    pub cuts: Vec<usize>,
    pub flaw: Option<Diagnostic>,
}

pub struct Passages<'a> {
    text: &'a str,
    source: SourceId,
    pub at: usize,
}

pub fn passages(text: &str, source: SourceId) -> Passages<'_> {
    Passages { text, source, at: 0 }
}

impl<'a> Iterator for Passages<'a> {
    type Item = Passage<'a>;

    fn next(&mut self) -> Option<Passage<'a>> {
        let first = tokens(self.text, self.at).find(|token| !token.is_trivia())?;
        let mut scan = Scan::new(self.text, self.source, first);
        let (end, flaw) = match scan.run() {
            Ok(()) => (scan.last.end(), scan.stray.map(|stray| scan.belongs_above(stray))),
            Err(Flaw { resume_at, diagnostic }) => (resume_at, Some(*diagnostic)),
        };
        self.at = end;
        let bytes = first.start..end;
        let mut text = Cow::Borrowed(&self.text[bytes.clone()]);
        if flaw.is_none() {
            for blank in scan.blanks.iter().filter(|blank| blank.end <= end) {
                let within = blank.start - first.start..blank.end - first.start;
                text.to_mut().replace_range(within, &" ".repeat(blank.len()));
            }
        }
        Some(Passage { bytes, text, tokens: scan.tokens, cuts: scan.cuts, flaw })
    }
}

struct Scan<'a> {
    text: &'a str,
    source: SourceId,
    first: Token<'a>,
    last: Token<'a>,
    open: Vec<Token<'a>>,
    blanks: Vec<Range<usize>>,
    has_block: bool,
    tokens: usize,
    commas: usize,
    cuts: Vec<usize>,
    /// A token that starts a line, but belongs to the line above.
    stray: Option<Token<'a>>,
    /// The length of the current run of prefix operators.
    prefixes: usize,
    /// At least this many operators stand in the current expression.
    operators: usize,
}

/// A mistake that hides where its statement ends.
struct Flaw {
    resume_at: usize,
    diagnostic: Fault,
}

impl<'a> Scan<'a> {
    fn new(text: &'a str, source: SourceId, first: Token<'a>) -> Self {
        Self {
            text,
            source,
            first,
            last: first,
            open: vec![],
            blanks: vec![],
            has_block: false,
            tokens: 0,
            commas: 0,
            cuts: vec![],
            stray: None,
            prefixes: 0,
            operators: 0,
        }
    }

    fn run(&mut self) -> Result<(), Flaw> {
        let mut rest = tokens(self.text, self.first.start);
        while let Some(token) = rest.next() {
            match token.kind {
                TokenKind::Comment => self.blanks.push(token.bytes()),
                TokenKind::LineBreak => {
                    let next = peek(&rest);
                    let next_start = next.map_or(self.text.len(), |next| next.start);
                    if self.goes_on(next) || next.is_some_and(|next| self.opens_saying(next)) {
                        self.blanks.push(token.start..next_start);
                    } else if let Some(stray) = next.filter(|&next| self.cannot_start_line(next)) {
                        self.stray.get_or_insert(stray);
                    } else if self.open.is_empty() {
                        return Ok(());
                    } else {
                        self.blanks.push(token.end()..next_start);
                    }
                    rest = tokens(self.text, next_start);
                }
                _ => self.take(token)?,
            }
        }
        match self.open.last() {
            Some(&opener) => Err(self.never_closed(opener)),
            None => Ok(()),
        }
    }

    fn cannot_start_line(&self, token: Token) -> bool {
        token.is_any(&["and", "or", "unless"])
            || token.kind == TokenKind::Drawing && self.first.is_any(&["maze", "grid"])
    }

    fn goes_on(&self, next: Option<Token>) -> bool {
        let in_move_head = self.first.is("move") && !self.has_block;
        self.open.last().is_some_and(|opener| !opener.is("{"))
            || self.last.is_any(&[",", ":", "and", "or"])
            || next.is_some_and(|next| {
                next.is_any(&["else", "{"]) || in_move_head && next.is_any(&["if", "cost"])
            })
    }

    /// `says` is a legal name too, but no statement starts with a name and a string.
    fn opens_saying(&self, token: Token) -> bool {
        token.is("says")
            && tokens(self.text, token.end()).next().is_some_and(|next| next.text.starts_with('"'))
    }

    fn take(&mut self, token: Token<'a>) -> Result<(), Flaw> {
        self.tokens += 1;
        self.count_operators(token);
        if self.can_cut_at(token) {
            self.cuts.push(token.start - self.first.start);
        }
        self.last = token;
        self.prefixes = if token.is_any(&["-", "not"]) { self.prefixes + 1 } else { 0 };
        match token.text {
            _ if token.kind == TokenKind::Unclosed && token.text.starts_with(FENCE) => {
                return Err(self.unclosed_drawing(token));
            }
            "(" | "[" | "{" => {
                if let Some(&opener) = self.open.last().filter(|opener| token.is("{") && !opener.is("{")) {
                    return Err(self.never_closed(opener));
                }
                self.has_block |= token.is("{");
                self.open.push(token);
            }
            ")" | "]" | "}" => match self.open.last() {
                Some(opener) if closer(opener.text) == token.text => {
                    self.open.pop();
                }
                Some(&opener) if !opener.is("{") => return Err(self.never_closed(opener)),
                _ => {}
            },
            "," => self.commas += 1,
            _ => {}
        }
        self.check_ceilings(token)
            .map_err(|diagnostic| Flaw { resume_at: self.next_statement_after(token), diagnostic })
    }

    /// A piece must not end as only a whole statement may.
    fn can_cut_at(&self, token: Token) -> bool {
        self.commas >= (self.cuts.len() + 1) * COMMAS_IN_A_PIECE
            && token.is(",")
            && self.open.is_empty()
            && !self.last.is_any(&[".", ";"])
    }

    fn check_ceilings(&self, token: Token) -> Result<(), Fault> {
        let blocks = self.open.iter().filter(|opener| opener.is("{")).count();
        // One run of operators may begin with a subtraction, which is no prefix.
        let depth = self.open.len() - blocks + self.prefixes.saturating_sub(1);
        let span = self.source.span(token.bytes());
        Ceiling::NESTING.check(depth.max(blocks), span)?;
        Ceiling::ELEMENTS.check(self.commas + 1, span)?;
        Ceiling::OPERATORS.check(self.operators, span)
    }

    /// The exact count comes with the syntax tree. This one spares parsing a line that is far too long.
    fn count_operators(&mut self, token: Token) {
        let is_operator = |token: Token| token.is_any(&["+", "-", "*", "/", "%", "^", "and", "or"]);
        let is_operand = |token: Token| token.kind != TokenKind::Symbol && !is_operator(token);
        if is_operator(token) {
            self.operators += usize::from(is_operand(self.last) && !self.last.is("not"));
        } else if token.is_any(&[",", ";", ":", "=", "..", "{", "}"])
            || is_operand(token) && !is_operator(self.last) && !self.last.is_any(&["(", "["])
        {
            self.operators = 0;
        }
    }

    fn belongs_above(&self, token: Token) -> Diagnostic {
        let word = if token.kind == TokenKind::Drawing { FENCE } else { token.text };
        let help = if token.is("unless") {
            "join the two lines".into()
        } else {
            format!("move `{word}` to the end of the line above")
        };
        let span = self.source.span(token.start..token.start + word.len());
        Diagnostic::new(Code::Syntax, format!("a line cannot start with `{word}`"))
            .at(span, "the line above has already ended")
            .help(help)
    }

    fn unclosed_drawing(&self, token: Token) -> Flaw {
        let diagnostic = Diagnostic::new(Code::NeverClosed, "this drawing is never closed")
            .at(self.source.span(token.start..token.start + FENCE.len()), "it opens here")
            .help("put `\"\"\"` on a line of its own below the last row");
        Flaw { resume_at: token.end(), diagnostic: diagnostic.into() }
    }

    fn never_closed(&self, opener: Token) -> Flaw {
        let diagnostic =
            Diagnostic::new(Code::NeverClosed, format!("this `{}` is never closed", opener.text))
                .at(self.source.span(opener.bytes()), "it opens here")
                .help(format!("add the `{}` that ends it", closer(opener.text)));
        Flaw { resume_at: self.next_statement_after(opener), diagnostic: diagnostic.into() }
    }

    /// Skips the lines that look like the rest of a broken statement.
    fn next_statement_after(&self, token: Token) -> usize {
        let indent_at = |offset: usize| offset - self.text[..offset].rfind('\n').map_or(0, |at| at + 1);
        let indent = indent_at(self.first.start);
        let mut at_line_start = false;
        for next in tokens(self.text, token.end()) {
            if at_line_start && next.is_word() && indent_at(next.start) <= indent {
                let is_statement = vocabulary::example(next.text).is_some() && !next.is_any(&["for", "cost"]);
                if is_statement || !self.has_block {
                    return next.start;
                }
            }
            at_line_start = next.kind == TokenKind::LineBreak;
        }
        self.text.len()
    }
}

fn peek<'a>(rest: &Tokens<'a>) -> Option<Token<'a>> {
    rest.clone().find(|token| !token.is_trivia())
}

fn closer(opener: &str) -> &'static str {
    match opener {
        "(" => ")",
        "[" => "]",
        _ => "}",
    }
}
