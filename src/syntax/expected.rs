//! Words a syntax error that no repair explains.

use itertools::Itertools;

use super::grammar::{ParseError, Rule};
use super::token::{TokenKind, tokens};
use super::vocabulary;
use crate::diagnostic::words::{listed, quoted};
use crate::diagnostic::{Ceiling, Code, Diagnostic, Span};

pub fn explain(entry: Rule, text: &str, whole: Span, failure: &ParseError) -> Diagnostic {
    if failure.too_deep {
        return Ceiling::NESTING.passed_at(whole);
    }
    let found = tokens(text, failure.at).next();
    let end = text.trim_end().len();
    let bytes = found.map_or(end..end, |token| token.bytes());
    let span = whole.source.span(whole.start() + bytes.start..whole.start() + bytes.end);
    let is_for_rivers =
        |rule: &&Rule| entry == Rule::graph_statement && matches!(rule, Rule::VERB | Rule::ROWS);
    let wanted = failure
        .expected
        .iter()
        .filter(|rule| !is_for_rivers(rule))
        .filter_map(|&rule| describe(rule))
        .unique()
        .collect_vec();
    let label = if wanted.is_empty() || wanted.len() > 5 {
        "not understood".into()
    } else {
        format!("expected {}", listed(&wanted, "or"))
    };

    let diagnostic = match found {
        Some(token) if token.start == 0 => {
            Diagnostic::new(Code::Syntax, format!("a statement cannot start with {}", shown(token.text)))
                .at(span, "not understood")
        }
        Some(token) if token.kind != TokenKind::LineBreak => {
            Diagnostic::new(Code::Syntax, format!("{} was not expected here", shown(token.text)))
                .at(span, label)
        }
        _ => Diagnostic::new(Code::Syntax, "this line ends too soon").at(span, label),
    };
    let is_at_line_end = found.is_none_or(|token| token.is_trivia());
    if entry == Rule::graph_statement {
        return diagnostic.help(how_a_graph_is_written(text));
    }
    if is_at_line_end && text[..failure.at].trim_end().ends_with(['+', '-', '*', '/', '=', '<', '>']) {
        return diagnostic.help("finish the expression; to go on to the next line, put it in `( )`");
    }
    diagnostic.help(how_it_is_written(text))
}

/// An example of the statement that a line's first words suggest.
fn how_it_is_written(text: &str) -> String {
    let mut words = tokens(text, 0);
    let first = words.next().map_or("", |token| token.text);
    let help = if first.eq_ignore_ascii_case("goal") {
        "a goal looks like `goal sheep on right`, `goal count(sheep on right) >= 2`, \
         `goal x == 3` or `goal at (7, 7)`"
    } else if first.eq_ignore_ascii_case("start") {
        "a start looks like `start wolf on right`, `start at (0, 0)` or `start \"A\"`"
    } else if let Some(example) = vocabulary::example(first) {
        return format!("it is written like `{example}`");
    } else if words.next().is_some_and(|second| second.is("=")) {
        "a constant is written `param n = 3`, and a variable `var x: 0..3 = 0`"
    } else {
        "a line starts with a keyword such as `sides`, `entities`, `start`, `goal`, `wall`, `moves` \
         or `var`, or is a river's rule, such as `wolf eats goat unless farmer present`"
    };
    help.into()
}

fn how_a_graph_is_written(text: &str) -> String {
    let first = tokens(text, 0).next().map_or(String::new(), |token| token.text.to_lowercase());
    let example = match first.as_str() {
        "start" => "start A",
        "goal" => "goal A, B",
        "heuristic" | "h" => "heuristic A: 6, B: 4",
        word => vocabulary::example(word).unwrap_or("A -> B 2, B - C 3"),
    };
    format!("it is written like `{example}`; a node whose name is not one word needs double quotes")
}

fn shown(token: &str) -> String {
    match token.chars().exactly_one() {
        Ok(symbol) if !symbol.is_ascii_graphic() && !symbol.is_alphanumeric() => {
            format!("`{symbol}` (U+{:04X})", symbol as u32)
        }
        _ => format!("`{}`", quoted(token)),
    }
}

fn describe(rule: Rule) -> Option<&'static str> {
    Some(match rule {
        Rule::name
        | Rule::reference
        | Rule::references
        | Rule::entity
        | Rule::placement
        | Rule::party
        | Rule::attribute
        | Rule::setting => "a name",
        Rule::expr | Rule::number | Rule::amount | Rule::negative => "a value",
        Rule::domain | Rule::var_domain => "a range such as `0..3`",
        Rule::binder => "something like `i in 1..3`",
        Rule::string | Rule::symbols => "text in double quotes",
        Rule::drawing => "a drawing between `\"\"\"` lines",
        Rule::node | Rule::chain => "a node",
        Rule::estimate => "something like `A: 6`",
        Rule::decimal => "a number",
        Rule::cell => "a cell such as `(0, 0)`",
        Rule::plus | Rule::same => "an operator",
        Rule::EOI => "the end of the line",
        Rule::assignment | Rule::swap | Rule::let_ => "an effect such as `x = 1`",
        Rule::comma => "`,`",
        Rule::colon => "`:`",
        Rule::equals => "`=`",
        Rule::dots => "`..`",
        Rule::close_paren => "`)`",
        Rule::close_bracket => "`]`",
        Rule::close_brace => "`}`",
        Rule::block | Rule::open_brace => "effects in `{ }`",
        Rule::two_way | Rule::one_way | Rule::link => "`-` or `->`",
        Rule::VERB => "a verb such as `eats`",
        Rule::ROWS => "`rows`",
        Rule::ON => "`on` and a side",
        Rule::IN => "`in`",
        Rule::AT => "`at`",
        Rule::THEN => "`then`",
        Rule::ELSE => "`else`",
        Rule::UNLESS => "`unless`",
        Rule::PRESENT => "`present`",
        Rule::ABSENT => "`absent`",
        Rule::ALONE => "`alone`",
        Rule::CAPACITY => "`capacity`",
        Rule::CROSSING => "`crossing`",
        Rule::BOAT => "`boat`",
        Rule::COSTS => "`costs`",
        Rule::OPENS => "`open`",
        Rule::DIGITS => "`digits`",
        Rule::STEPS | Rule::STATES | Rule::UNSOLVABLE => {
            "`steps`, `cost`, `solutions`, `states` or `unsolvable`"
        }
        _ => return None,
    })
}
