//! Words a syntax error that nothing else explains.

use itertools::Itertools;

use super::Context;
use crate::diagnostic::words::{choices, listed, quoted};
use crate::diagnostic::{Ceiling, Code, Diagnostic, Span};
use crate::syntax::ast::Kind;
use crate::syntax::grammar::{ParseError, Rule};
use crate::syntax::token::{Token, TokenKind, tokens};
use crate::syntax::vocabulary::{self, VERBS};

/// Of a statement.
pub fn explain(text: &str, whole: Span, failure: &ParseError, context: &Context) -> Diagnostic {
    let Some(first) = tokens(text, 0).next().filter(|&first| !may_start(first, text, failure, context))
    else {
        return unexpected(text, whole, failure, context);
    };
    let message = match context.kind {
        Some(Kind::River) if first.is_word() => {
            format!("{} is neither a statement nor an entity", shown(first))
        }
        Some(kind) => format!("no statement of {} starts with {}", kind.with_article(), shown(first)),
        None => format!("no statement starts with {}", shown(first)),
    };
    Diagnostic::new(Code::Syntax, message)
        .at(whole.source.span(whole.start() + first.start..whole.start() + first.end()), "not understood")
        .help(how_a_line_starts(context.kind))
}

/// Of a statement or an expression, at the place where the parser gave up.
pub fn unexpected(text: &str, whole: Span, failure: &ParseError, context: &Context) -> Diagnostic {
    if failure.too_deep {
        return Ceiling::NESTING.passed_at(whole);
    }
    let place = |start: usize, end: usize| whole.source.span(whole.start() + start..whole.start() + end);
    let end = text.trim_end().len();
    let found = tokens(text, failure.at).next();
    let span = found.map_or(place(end, end), |token| place(token.start, token.end()));
    let label = what_was_expected(failure, context);
    let diagnostic = match found {
        Some(token) if token.start == 0 => {
            Diagnostic::new(Code::Syntax, format!("a statement cannot start with {}", shown(token)))
                .at(span, "not understood")
        }
        Some(token) if stands_for_verb(token, failure, context) => {
            return Diagnostic::new(
                Code::Misspelt,
                format!("{} is not a verb of the language", shown(token)),
            )
            .at(span, "not understood")
            .help(format!("a rule's verb is {}, and whoever takes the boat `rows`", choices(VERBS)));
        }
        Some(token) if token.kind != TokenKind::LineBreak => {
            Diagnostic::new(Code::Syntax, format!("{} was not expected here", shown(token))).at(span, label)
        }
        _ => Diagnostic::new(Code::Syntax, "this line ends too soon").at(span, label),
    };
    let is_at_line_end = found.is_none_or(|token| token.is_trivia());
    let ends_in_operator = text[..failure.at].trim_end().ends_with(['+', '-', '*', '/', '=', '<', '>']);
    if is_at_line_end && ends_in_operator && context.kind != Some(Kind::Graph) {
        return diagnostic.help("finish the expression; to go on to the next line, put it in `( )`");
    }
    diagnostic.help(how_it_is_written(tokens(text, 0).next().map_or("", |first| first.text), context))
}

fn stands_for_verb(word: Token, failure: &ParseError, context: &Context) -> bool {
    context.kind == Some(Kind::River)
        && failure.expected.contains(&Rule::VERB)
        && word.is_word()
        && !vocabulary::is_keyword(word.text)
        && !context.declares(word.text)
}

fn own_statements(kind: Kind) -> &'static [&'static str] {
    match kind {
        Kind::River => &[
            "entities", "sides", "boat", "start", "goal", "require", "forbid", "cost", "route", "group",
            "var", "each",
        ],
        Kind::Maze => &[
            "wall", "open", "start", "goal", "terrain", "keys", "collect", "portal", "arrow", "moves",
            "slippery",
        ],
        Kind::Custom => &["var", "move", "goal", "require", "forbid", "param", "def", "enum", "grid", "draw"],
        Kind::Graph => &["start", "goal", "nodes", "heuristic"],
    }
}

fn may_start(first: Token, text: &str, failure: &ParseError, context: &Context) -> bool {
    let Some(kind) = context.kind else {
        let second = tokens(text, first.end()).next().map_or(text.len(), |second| second.start);
        return vocabulary::is_keyword(first.text) || failure.at > second;
    };
    let is_common =
        first.is_any(&["puzzle", "param", "enum", "def", "for", "expect", "heuristic", "maximize"]);
    is_common
        || first.is_any(own_statements(kind))
        || match kind {
            Kind::River => {
                first.is_any(&["entity", "capacity", "in", "on"])
                    || context.declares(first.text)
                    || !context.knows_names()
            }
            Kind::Maze => {
                first.is_any(&["maze", "grid", "key", "shape", "level", "each"])
                    || first.is_any(own_statements(Kind::Custom))
            }
            Kind::Custom => first.is_any(&["shape", "level"]),
            Kind::Graph => true,
        }
}

fn how_a_line_starts(kind: Option<Kind>) -> String {
    let Some(kind) = kind else {
        return "a line starts with a keyword, such as `entities`, `maze`, `var`, `move` or `goal`, \
                or is an edge, such as `A -> B 2`"
            .into();
    };
    let otherwise = match kind {
        Kind::River => ", or is a rule such as `wolf eats goat unless farmer present`",
        Kind::Maze => "; rules of your own take `var`, `move`, `each step`, `require` and `forbid`",
        Kind::Custom => "",
        Kind::Graph => ", or is an edge such as `A -> B 2`",
    };
    format!("a line starts with {}{otherwise}", choices(own_statements(kind)))
}

/// An example of the statement that a line's first word suggests.
fn how_it_is_written(first: &str, context: &Context) -> String {
    const QUOTES: &str = "a node whose name is not one word needs double quotes";
    let examples = match (first.to_lowercase().as_str(), context.kind) {
        ("start" | "goal", None) => return "how it is written depends on the kind of puzzle".into(),
        ("start", Some(Kind::Maze)) => "`start \"A\"` or `start at (0, 0)`",
        ("goal", Some(Kind::Maze)) => "`goal \"B\"` or `goal at (7, 7)`",
        ("start", Some(Kind::River)) => "`start wolf, 2 sheep on right`",
        ("goal", Some(Kind::River)) => "`goal sheep on right` or `goal count(sheep on right) >= 2`",
        ("goal", Some(Kind::Custom)) => "`goal x == 3`",
        ("require" | "forbid", Some(Kind::River)) => "`forbid lazy alone` or `require dogs <= sheep`",
        ("in" | "on", Some(Kind::River)) => "`in boat: forbid lazy alone` or `on sides: wolf eats goat`",
        ("start", Some(Kind::Graph)) => return format!("it is written like `start A`; {QUOTES}"),
        ("goal", Some(Kind::Graph)) => return format!("it is written like `goal A, B`; {QUOTES}"),
        ("heuristic", Some(Kind::Graph)) => "`heuristic A: 6, B: 4`",
        ("each", Some(Kind::Maze)) => "`each step { fuel -= 1 }`",
        ("heuristic", Some(Kind::Maze)) => "`heuristic manhattan`",
        (word, kind) => {
            return match vocabulary::example(word) {
                Some(example) => format!("it is written like `{example}`"),
                None if kind == Some(Kind::Graph) => {
                    format!("it is written like `A -> B 2, B - C 3`; {QUOTES}")
                }
                None if kind == Some(Kind::River) && context.declares(word) => {
                    format!(
                        "a rule is written like `{first} eats X`, and may go on with `if …` and `unless Y present`"
                    )
                }
                None => how_a_line_starts(kind),
            };
        }
    };
    format!("it is written like {examples}")
}

fn what_was_expected(failure: &ParseError, context: &Context) -> String {
    use Rule::*;
    let suits_kind = |rule: &&Rule| match rule {
        VERB | ROWS | ON | UNLESS | PRESENT | ABSENT | ALONE => context.kind == Some(Kind::River),
        _ => true,
    };
    let wanted = failure.expected.iter().filter(suits_kind).filter_map(|&rule| describe(rule));
    let wanted = wanted.unique().collect_vec();
    if wanted.is_empty() || wanted.len() > 5 {
        return "not understood".into();
    }
    format!("expected {}", listed(&wanted, "or"))
}

fn shown(token: Token) -> String {
    match token.text.chars().exactly_one() {
        Ok(symbol) if !symbol.is_ascii_graphic() && !symbol.is_alphanumeric() => {
            format!("`{symbol}` (U+{:04X})", symbol as u32)
        }
        _ => format!("`{}`", quoted(token.text)),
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
        Rule::node | Rule::plain_node | Rule::chain => "a node",
        Rule::estimate => "something like `A: 6`",
        Rule::decimal | Rule::infinite => "a number",
        Rule::cell => "a cell such as `(0, 0)`",
        Rule::plus | Rule::same => "an operator",
        Rule::EOI => "the end of the line",
        Rule::edge_form => "`two-way`, `one-way` or `matrix`",
        Rule::OF => "`of`",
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
        Rule::STEP => "`step`",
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
