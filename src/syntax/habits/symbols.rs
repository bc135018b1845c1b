//! Punctuation that is foreign, confused, missing or astray.

use unicode_normalization::UnicodeNormalization;

use super::{Proposal, Scene};
use crate::diagnostic::Code;
use crate::syntax::grammar::Rule;
use crate::syntax::token::{Token, TokenKind};

/// Symbols that are never right, with what is.
const FOREIGN: &[(&str, &str)] = &[
    ("&&", "and"),
    ("&", "and"),
    ("||", "or"),
    ("|", "or"),
    ("!", "not"),
    ("<>", "!="),
    ("≠", "!="),
    ("≤", "<="),
    ("≥", ">="),
    ("**", "^"),
    (":=", "="),
    ("++", "+= 1"),
    ("×", "*"),
    ("÷", "/"),
    ("−", "-"),
    ("–", "-"),
    ("—", "-"),
    ("→", "->"),
    ("…", ".."),
    ("、", ","),
    ("。", "."),
];

/// Tokens that are right in one place and are often written in another's.
const CONFUSED: &[(&str, &[&str])] = &[
    ("=", &["==", ":", "in"]),
    ("==", &["="]),
    (":", &["=", ".."]),
    ("=>", &[">=", "->"]),
    ("is", &["==", "="]),
    ("in", &[":", "on"]),
    ("at", &["on"]),
    ("to", &["..", "on", "->"]),
    ("on", &["in"]),
    ("->", &["on"]),
    (";", &[","]),
    (",", &["and", "-"]),
    ("//", &["/"]),
    ("mod", &["%"]),
    ("when", &["if"]),
    ("where", &["if"]),
    ("elif", &["else if"]),
    ("equals", &["=="]),
];

const QUOTES: &[&str] = &["“", "”", "„", "‘", "’", "'", "`", "«", "»"];

pub fn comment(scene: &Scene) -> Option<Proposal> {
    let text = scene.text;
    let leading = scene.tokens.first().filter(|first| first.is_any(&["%", ";"]) || text.starts_with("--"));
    // Between two numbers, `//` is more likely Python's division.
    let divides = |token: &Token| {
        token.is("//")
            && text[token.end()..].trim_start().starts_with(|c: char| c.is_ascii_digit())
            && token.start > 0
    };
    let opener = leading.or(scene
        .tokens
        .iter()
        .take(scene.at + 1)
        .find(|token| token.is_any(&["//", "/*"]) && !divides(token)))?;
    let end = text[opener.start..].find('\n').map_or(text.len(), |length| opener.start + length);
    let words = text[opener.start..end]
        .trim_start_matches(['/', '*', '%', ';', '-'])
        .trim_end_matches(['*', '/'])
        .trim();
    let proposal = Proposal::replace(Code::Habit, "a comment starts with `#`", opener.start..end, "")
        .label("not a comment here")
        .sure();
    Some(Proposal { corrected: Some(format!("# {words}")), ..proposal })
}

pub fn quotes(scene: &Scene) -> Option<Proposal> {
    let found = scene.found()?;
    if found.kind == TokenKind::Unclosed {
        let closed =
            format!("{}\"", found.text.trim_end().trim_end_matches(['”', '“', '\'']).replace('\\', "\\\\"));
        let proposal =
            Proposal::replace(Code::NeverClosed, "this text is never closed", found.bytes(), closed);
        return Some(proposal.label("it needs a `\"` at its end").sure());
    }
    if found.kind == TokenKind::String && found.text.contains('\\') && scene.expects(Rule::string) {
        let doubled = Proposal::replace(
            Code::Syntax,
            "in text, a backslash is written `\\\\`",
            found.bytes(),
            found.text.replace('\\', "\\\\"),
        );
        return Some(doubled);
    }
    if !found.is_any(QUOTES) {
        return None;
    }
    let rest = &scene.text[found.end()..];
    let (length, closer) =
        rest.char_indices().find(|(_, c)| *c == '"' || QUOTES.contains(&c.to_string().as_str()))?;
    let bytes = found.start..found.end() + length + closer.len_utf8();
    let proposal = Proposal::replace(
        Code::Habit,
        "text goes in straight double quotes",
        bytes,
        format!("\"{}\"", &rest[..length]),
    );
    Some(proposal.label("these quotes are another kind").sure())
}

pub fn foreign_symbol(scene: &Scene) -> Option<Proposal> {
    let found = scene.found().filter(|found| found.kind == TokenKind::Symbol)?;
    let plain: String = found.text.nfkc().collect();
    let right = match FOREIGN.iter().find(|(foreign, _)| found.is(foreign)) {
        Some((_, right)) if found.start > 0 => right,
        None if plain != found.text && plain.is_ascii() => plain.as_str(),
        _ => return None,
    };
    Some(swap(scene, found, right).sure())
}

fn swap(scene: &Scene, wrong: Token, right: &str) -> Proposal {
    let touches = |text: &str, pad: bool| {
        if pad && right.starts_with(char::is_alphabetic) && !text.is_empty() { " " } else { "" }
    };
    let before = &scene.text[..wrong.start];
    let after = &scene.text[wrong.end()..];
    let spaced = format!(
        "{}{right}{}",
        touches(before, !before.ends_with([' ', '('])),
        touches(after, !after.starts_with(' '))
    );
    Proposal::replace(
        Code::Habit,
        format!("`{}` is written `{right}` here", wrong.text),
        wrong.bytes(),
        spaced,
    )
    .label(format!("use `{right}`"))
}

pub fn confusions(scene: &Scene) -> Vec<Proposal> {
    let mut proposals = vec![];
    for wrong in scene.found().into_iter().chain(scene.before()) {
        let rights =
            CONFUSED.iter().filter(|(confused, _)| wrong.is(confused)).flat_map(|(_, rights)| *rights);
        // Right after a keyword, `:` and `=` always parse, and would explain nothing.
        for &right in rights.filter(|&&right| {
            wrong.start != scene.tokens.get(1).map_or(0, |second| second.start) || !matches!(right, ":" | "=")
        }) {
            let proposal = swap(scene, wrong, right);
            proposals.push(if right == "==" && wrong.is("=") {
                Proposal { message: "`=` sets a value, and `==` compares two".into(), ..proposal }
            } else {
                proposal
            });
        }
    }
    proposals
}

pub fn unquoted(scene: &Scene) -> Option<Proposal> {
    let found = match scene.tokens[..] {
        [_, mark] if scene.starts_with(&["start", "goal"]) && mark.text.chars().count() == 1 => mark,
        _ => {
            scene.found().filter(|_| scene.expects(Rule::string) && !scene.starts_with(&["start", "goal"]))?
        }
    };
    let rest = &scene.text[found.start..];
    let length = if scene.starts_with(&["puzzle", "maze"]) {
        rest.trim_end().len()
    } else {
        rest.find(char::is_whitespace).unwrap_or(rest.len())
    };
    let bytes = found.start..found.start + length;
    let quoted = format!("\"{}\"", &scene.text[bytes.clone()]);
    Some(
        Proposal::replace(Code::Syntax, "this text needs double quotes around it", bytes, quoted)
            .label("not in quotes"),
    )
}

pub fn quoted_names(scene: &Scene) -> Option<Proposal> {
    let found = scene.found().filter(|found| found.kind == TokenKind::String)?;
    let strings =
        scene.tokens.iter().filter(|token| token.kind == TokenKind::String && token.start >= found.start);
    let edits =
        strings.map(|token| (token.bytes(), token.text.trim_matches('"').replace(' ', "_"))).collect();
    Some(Proposal {
        edits,
        ..Proposal::replace(Code::Habit, "a name stands without quotes", found.bytes(), "")
            .label("in quotes")
            .alone()
    })
}

pub fn notation(scene: &Scene) -> Option<Proposal> {
    let near = &scene.tokens[scene.at.saturating_sub(2)..scene.tokens.len().min(scene.at + 3)];
    near.windows(3).find_map(|tokens| match *tokens {
        [whole, point, part]
            if point.is(".") && whole.kind == TokenKind::Number && part.kind == TokenKind::Number =>
        {
            let proposal = Proposal::replace(
                Code::Habit,
                "numbers are whole",
                whole.start..part.end(),
                format!("{}{}", whole.text, part.text),
            );
            Some(proposal.label("a fraction").help("count in a smaller unit, so that no fraction is needed"))
        }
        [target, operator, equals]
            if target.is_word() && operator.is_any(&["*", "/", "%", "^"]) && equals.is("=") =>
        {
            let (bytes, written) =
                (operator.start..equals.end(), format!("= {} {}", target.text, operator.text));
            Some(
                Proposal::replace(
                    Code::Habit,
                    "only `+=` and `-=` change a variable in place",
                    bytes,
                    written,
                )
                .label("write it out"),
            )
        }
        [_, number, unit]
            if number.kind == TokenKind::Number && unit.is_word() && number.end() == unit.start =>
        {
            Some(
                Proposal::replace(Code::Habit, "a number stands without a unit", unit.bytes(), "")
                    .label("leave it out"),
            )
        }
        [_, close, open] if close.is("]") && open.is("[") => Some(Proposal::replace(
            Code::Habit,
            "an array's indices share one pair of brackets",
            close.start..open.end(),
            ", ",
        )),
        _ => None,
    })
}

/// Effects after a `:` or `then`, and a cell in square brackets.
pub fn wrong_brackets(scene: &Scene) -> Option<Proposal> {
    let text = scene.text;
    let last = scene.tokens.last()?;
    if let Some(open) =
        scene.tokens.iter().find(|token| token.is("[") && scene.starts_with(&["start", "goal"]))
    {
        let cells = text[open.start..].replace('[', "(").replace(']', ")");
        return Some(Proposal::replace(
            Code::Habit,
            "a cell stands in round brackets",
            open.start..last.end(),
            cells.trim(),
        ));
    }
    if let Some(open) =
        scene.found().filter(|found| found.is("(") && scene.before().is_some_and(|before| before.is("swap")))
    {
        let close = scene.tokens[scene.at..].iter().find(|token| token.is(")"))?;
        let operands = format!(" {}", text[open.end()..close.start].trim());
        return Some(Proposal::replace(
            Code::Habit,
            "`swap` takes no brackets",
            open.start..close.end(),
            operands,
        ));
    }
    let lead = scene
        .found()
        .filter(|found| found.is_any(&[":", "then", "do", "->", "=>"]) && scene.expects(Rule::open_brace))?;
    let end = scene.tokens[scene.at..]
        .iter()
        .find(|token| token.is_any(&["}", "\n"]))
        .map_or(text.len(), |token| token.start);
    let bytes = text[..lead.start].trim_end().len()..text[..end].trim_end().len();
    let proposal = Proposal::replace(
        Code::Habit,
        "effects stand in `{ }`",
        bytes,
        format!(" {{ {} }}", text[lead.end()..end].trim()),
    );
    Some(Proposal { blamed: lead.bytes(), ..proposal.label("use braces instead") })
}

pub fn omissions(scene: &Scene) -> Vec<Proposal> {
    let insert_after = |token: Token, missing: &str, name: &str| {
        let at = token.end()..token.end();
        Proposal::replace(Code::Syntax, format!("{name} is missing after `{}`", token.text), at, missing)
            .label("it belongs here")
    };
    let mut proposals = vec![];
    let is_list = scene.starts_with(&["entities", "entity", "sides", "group", "enum", "moves"]);
    if is_list {
        let is_name = |token: &Token| token.is_word() && !token.is("and");
        let gaps = scene.tokens[1..]
            .windows(2)
            .filter(|pair| is_name(&pair[0]) && (is_name(&pair[1]) || pair[1].kind == TokenKind::Number));
        let edits: Vec<_> = gaps.map(|pair| (pair[0].end()..pair[0].end(), ",".to_owned())).collect();
        if let Some((first, _)) = edits.first() {
            let commas =
                Proposal::replace(Code::Syntax, "names in a list are parted by commas", first.clone(), ",")
                    .label("a comma belongs here");
            proposals
                .push(Proposal { edits, ..commas.help("write {}; a name of two words is joined with `_`") });
        }
    }
    if scene.starts_with(&["start", "goal"]) {
        if let [.., who, _] = scene.tokens[1..] {
            proposals.push(insert_after(who, " on", "`on`"));
        }
        proposals.push(insert_after(scene.tokens[0], " at", "`at`"));
        if let [.., row, comma, column] = scene.tokens[1..]
            && comma.is(",")
        {
            let at = if scene.tokens[1].is("at") { "" } else { "at " };
            let cell = format!("{at}({}, {})", row.text, column.text);
            proposals.push(Proposal::replace(
                Code::Syntax,
                "a cell is written `at (row, column)`",
                row.start..column.end(),
                cell,
            ));
        }
    }
    if let Some(before) = scene.before() {
        let wanted = [
            (Rule::colon, ":", "a `:`"),
            (Rule::equals, " =", "an `=`"),
            (Rule::THEN, " then", "`then`"),
            (Rule::COSTS, " costs", "`costs`"),
            (Rule::CAPACITY, " capacity", "`capacity`"),
            (Rule::STEPS, " steps", "what to expect"),
            (Rule::semicolon, ";", "a `;` or a new line"),
            (Rule::comma, ",", "a comma"),
        ];
        proposals.extend(
            wanted
                .into_iter()
                .filter(|(rule, ..)| scene.expects(*rule))
                .map(|(_, missing, name)| insert_after(before, missing, name).alone()),
        );
    }
    proposals
}

pub fn strays(scene: &Scene) -> Vec<Proposal> {
    let remove = |token: Token| {
        Proposal::replace(
            Code::Syntax,
            format!("this `{}` does not belong here", token.text),
            token.bytes(),
            "",
        )
        .label("remove it")
        .alone()
    };
    let mut proposals: Vec<_> = scene
        .found()
        .into_iter()
        .chain(scene.before())
        .filter(|token| token.is_any(&[",", ";", ":", ")", "]", "}", "?"]) && token.start > 0)
        .map(remove)
        .collect();
    if let [_, .., last] = scene.tokens[..]
        && let Some(opener) = scene.tokens.iter().take(scene.at + 1).find(|token| token.is_any(&["[", "("]))
        && last.is_any(&["]", ")"])
    {
        let edits = vec![(opener.bytes(), " ".to_owned()), (last.bytes(), String::new())];
        proposals.push(Proposal {
            edits,
            message: "this list is written without brackets".into(),
            ..remove(*opener)
        });
    }
    proposals
}
