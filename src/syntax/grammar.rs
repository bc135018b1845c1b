//! The parser that pest derives from the grammar file.

use pest::Parser;
use pest::error::{ErrorVariant, InputLocation};
use pest::iterators::{Pair, Pairs};

#[derive(pest_derive::Parser)]
#[grammar = "grammar/puzzle.pest"]
struct Grammar;

/// How far a parse got, and what could have come next.
pub struct ParseError {
    pub at: usize,
    pub expected: Vec<Rule>,
    pub too_deep: bool,
}

/// The first pair, which is all but a final `.` or `;`.
pub fn parse(rule: Rule, text: &str) -> Result<Pair<'_, Rule>, ParseError> {
    parse_all(rule, text).map(|mut pairs| pairs.next().expect("the entry rules match something"))
}

pub fn parse_all(rule: Rule, text: &str) -> Result<Pairs<'_, Rule>, ParseError> {
    Grammar::parse(rule, text).map_err(|error| {
        let (InputLocation::Pos(at) | InputLocation::Span((at, _))) = error.location;
        match error.variant {
            ErrorVariant::ParsingError { positives, .. } => {
                ParseError { at, expected: positives, too_deep: false }
            }
            ErrorVariant::CustomError { .. } => ParseError { at, expected: vec![], too_deep: true },
        }
    })
}

pub fn is_whole(rule: Rule, word: &str) -> bool {
    parse(rule, word).is_ok_and(|pair| pair.as_str() == word)
}

pub fn is_reserved(word: &str) -> bool {
    is_whole(Rule::reserved, word)
}

pub fn starts_river_statement(word: &str) -> bool {
    is_whole(Rule::river_word, word)
}
