//! Punctuation that is foreign, confused, missing or astray.

use unicode_normalization::UnicodeNormalization;

use crate::diagnostic::Code;
use crate::syntax::advice::meaning::is_raised_digit;
use crate::syntax::advice::proposal::{CORRECTED, Proposal, Scene};
use crate::syntax::grammar::{Rule, is_reserved};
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
    (":", &["=", "..", "in"]),
    ("=>", &[">=", "->"]),
    ("is", &["==", "="]),
    ("in", &[":", "on"]),
    ("to", &["..", "->"]),
    ("on", &["in"]),
    (";", &[","]),
    (",", &["and", ";"]),
    ("and", &[";"]),
    ("mod", &["%"]),
    ("xor", &["!="]),
    ("when", &["if"]),
    ("requires", &["if"]),
    ("where", &["if"]),
    ("elif", &["else if"]),
    ("equals", &["=="]),
];

const QUOTES: &[&str] = &["“", "”", "„", "‘", "’", "'", "`", "«", "»"];

pub fn comment(scene: &Scene) -> Vec<Proposal> {
    let text = scene.text;
    let leading = scene.tokens.first().filter(|first| first.is_any(&["%", ";"]) || text.starts_with("--"));
    let Some(&opener) = leading.or(scene.so_far().iter().find(|token| token.is_any(&["//", "/*"]))) else {
        return vec![];
    };
    let rest = text[opener.start..].lines().next().unwrap_or_default();
    let mut proposals = vec![];
    if opener.is("//") && opener.start > 0 {
        proposals.push(swap(scene, opener, "/"));
        // Before a number, it is Python's division.
        if rest[opener.text.len()..].trim_start().starts_with(|c: char| c.is_ascii_digit()) {
            return proposals;
        }
    }
    let remark = rest.trim_start_matches(['/', '*', '%', ';', '-']).trim_end_matches(['*', '/']).trim();
    let bytes = opener.start..opener.start + rest.len();
    let mut proposal =
        Proposal::replace(Code::Habit, "a comment starts with `#`", bytes, format!("# {remark}"));
    // What follows a closed comment must not become part of it.
    if remark.contains("*/") {
        proposal.edits.clear();
    }
    proposals.push(proposal.label("not a comment here").sure("it then runs to the end of the line"));
    proposals
}

pub fn quotes(scene: &Scene) -> Option<Proposal> {
    let found = scene.found()?;
    if found.kind == TokenKind::Unclosed {
        let closed =
            format!("{}\"", found.text.trim_end().trim_end_matches(['”', '“', '\'']).replace('\\', "\\\\"));
        let proposal =
            Proposal::replace(Code::NeverClosed, "this text is never closed", found.bytes(), closed);
        return Some(proposal.label("it opens here").sure("put a `\"` at its end"));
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
    // After a letter it is an apostrophe.
    if !found.is_any(QUOTES) || scene.text[..found.start].ends_with(char::is_alphanumeric) {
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
    Some(proposal.label("these quotes are another kind").sure("type `\"` at both ends"))
}

pub fn foreign_symbol(scene: &Scene) -> Option<Proposal> {
    let found = scene.found().filter(|found| found.kind == TokenKind::Symbol)?;
    if found.text.starts_with(is_raised_digit) {
        return Some(power(scene, found));
    }
    // After a value it is a factorial.
    if found.is("!") && scene.before().is_some_and(|before| ends_value(before, scene)) {
        return None;
    }
    let plain: String = found.text.nfkc().collect();
    let right = match FOREIGN.iter().find(|(foreign, _)| found.is(foreign)) {
        Some((_, right)) if found.start > 0 => right,
        None if plain != found.text && plain.is_ascii() => plain.as_str(),
        _ => return None,
    };
    let proposal = swap(scene, found, right);
    // Bars may also stand around a number.
    Some(if found.is("|") { proposal } else { proposal.sure(format!("write `{right}` in its place")) })
}

fn power(scene: &Scene, first: Token) -> Proposal {
    let rest = &scene.text[first.start..];
    let raised = &rest[..rest.find(|c| !is_raised_digit(c)).unwrap_or(rest.len())];
    let power = format!("^{}", raised.nfkc());
    Proposal::replace(
        Code::Habit,
        "a power is written with `^`",
        first.start..first.start + raised.len(),
        &power,
    )
    .label(format!("use `{power}`"))
    .sure(format!("write `{power}` in its place"))
}

fn ends_value(token: Token, scene: &Scene) -> bool {
    token.kind == TokenKind::Number || token.is_any(&[")", "]"]) || scene.context.declares(token.text)
}

fn swap(scene: &Scene, wrong: Token, right: &str) -> Proposal {
    let before = &scene.text[..wrong.start];
    let after = &scene.text[wrong.end()..];
    let needs_room = right.starts_with(char::is_alphabetic) || right.contains(' ');
    let mut spaced = right.to_owned();
    if needs_room && !before.is_empty() && !before.ends_with([' ', '(']) {
        spaced.insert(0, ' ');
    }
    if needs_room && !after.is_empty() && !after.starts_with([' ', ';', '\n']) {
        spaced.push(' ');
    }
    let start =
        if matches!(right, ":" | "," | ";") { before.trim_end_matches(' ').len() } else { wrong.start };
    Proposal::new(Code::Habit, format!("`{}` is written `{right}` here", wrong.text), wrong.bytes())
        .edits(vec![(start..wrong.end(), spaced)])
        .label(format!("use `{right}`"))
}

pub fn confusions(scene: &Scene) -> Vec<Proposal> {
    let mut proposals = vec![];
    for wrong in scene.found().into_iter().chain(scene.before()) {
        let rights =
            CONFUSED.iter().filter(|(confused, _)| wrong.is(confused)).flat_map(|(_, rights)| *rights);
        let is_second = wrong.start == scene.tokens.get(1).map_or(0, |second| second.start);
        for &right in rights {
            // Right after a keyword, `:` and `=` always parse, and would explain nothing.
            if is_second && matches!(right, ":" | "=") {
                continue;
            }
            // `and` binds closer than `or`, and after `forbid` a comma may part two things that are each forbidden.
            if right == "and"
                && scene.tokens.iter().any(|token| token.is_any(&["or", "||", "forbid", "unless"]))
            {
                continue;
            }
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
    let length = if scene.starts_with(&["puzzle", "maze", "grid"]) {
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
    let proposal = Proposal::new(Code::Habit, "a name stands without quotes", found.bytes());
    Some(proposal.edits(edits).label("in quotes").remote())
}

pub fn omissions(scene: &Scene) -> Vec<Proposal> {
    let insert_after = |token: Token, missing: &str, name: &str| {
        let at = token.end()..token.end();
        Proposal::replace(Code::Syntax, format!("{name} is missing after `{}`", token.text), at, missing)
            .label("it belongs here")
    };
    let mut proposals = vec![];
    let is_list = scene.starts_with(&["entities", "entity", "sides", "group", "enum", "moves", "nodes"]);
    if is_list {
        let is_name = |token: &Token| token.is_word() && !token.is("and");
        let gaps = scene.tokens[1..]
            .windows(2)
            .filter(|pair| is_name(&pair[0]) && (is_name(&pair[1]) || pair[1].kind == TokenKind::Number));
        let edits: Vec<_> = gaps.map(|pair| (pair[0].end()..pair[0].end(), ",".to_owned())).collect();
        if let Some((first, _)) = edits.first() {
            let commas = Proposal::new(Code::Syntax, "names in a list are parted by commas", first.clone());
            let help = format!("write {CORRECTED}; a name of two words is joined with `_`");
            let commas = commas.edits(edits).label("a comma belongs here").help(help);
            proposals.extend([commas].into_iter().chain(joined_names(scene)));
        }
    }
    if let Some(before) = scene.before() {
        let wanted = [
            (Rule::colon, ":", "a `:`"),
            (Rule::equals, " =", "an `=`"),
            (Rule::THEN, " then", "`then`"),
            (Rule::COSTS, " costs", "`costs`"),
            (Rule::CAPACITY, " capacity", "`capacity`"),
            (Rule::semicolon, ";", "a `;` or a new line"),
            (Rule::comma, ",", "a comma"),
        ];
        proposals.extend(
            wanted
                .into_iter()
                .filter(|(rule, ..)| scene.expects(*rule))
                .map(|(_, missing, name)| insert_after(before, missing, name).remote()),
        );
    }
    proposals
}

/// For when the words of an entity are no list.
fn joined_names(scene: &Scene) -> Option<Proposal> {
    let is_name = |token: &Token| token.is_word() && !token.is("and");
    let gaps = scene.tokens[1..].windows(2).filter(|pair| pair.iter().all(is_name));
    let edits: Vec<_> = gaps.map(|pair| (pair[0].end()..pair[1].start, "_".to_owned())).collect();
    let (first, _) = edits.first().filter(|_| scene.starts_with(&["entities", "entity"]))?;
    let proposal =
        Proposal::new(Code::Syntax, "a name is one word, and commas part the names", first.clone());
    let help = format!("write something like {CORRECTED}, and use that name in the rules");
    Some(Proposal { is_example: true, ..proposal.edits(edits).label("a blank").help(help) })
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
        .remote()
    };
    // Without it, `1,5` would be one number, and `x, -1` a difference.
    let parts_values = |token: &Token| {
        let next = scene.tokens.iter().find(|next| next.start > token.start);
        let last = scene.tokens.iter().rfind(|last| last.start < token.start);
        let starts_value = |next: &Token| {
            next.kind == TokenKind::Number
                || next.is_any(&["-", "(", "["])
                || next.is_word() && !is_reserved(next.text)
        };
        let is_joined = last.zip(next).is_some_and(|(last, next)| {
            last.is_word() && next.is_word() && last.end() + token.text.len() == next.start
        });
        is_joined
            || next.is_some_and(|next| starts_value(next) && !next.is_any(&["cost"]))
                && last.is_some_and(|&last| ends_value(last, scene))
                && !token.is(":")
    };
    let mut proposals: Vec<_> = scene
        .found()
        .into_iter()
        .chain(scene.before())
        .filter(|token| token.is_any(&[",", ";", ":", ")", "]", "}", "?"]) && token.start > 0)
        .filter(|token| !parts_values(token))
        .map(remove)
        .collect();
    if let [_, .., last] = scene.tokens[..]
        && let Some(opener) = scene.so_far().iter().find(|token| token.is_any(&["[", "(", "{"]))
        && last.is_any(&["]", ")", "}"])
        && opener.start > 0
        && !scene.text[..opener.start].trim_end().ends_with(['+', '-', '*', '/', '%', '^'])
        && !scene.tokens.iter().any(|token| token.is_any(&["not", "or"]))
    {
        let inside = scene.text[opener.end()..last.start].trim();
        let edits = vec![(scene.text[..opener.start].trim_end().len()..last.end(), format!(" {inside}"))];
        proposals.push(Proposal {
            edits,
            message: "this list is written without brackets".into(),
            ..remove(*opener)
        });
    }
    proposals
}
