//! Other ways in which people write a graph's edges and estimates.

use itertools::Itertools;

use crate::diagnostic::Code;
use crate::syntax::advice::proposal::{Proposal, Scene};
use crate::syntax::grammar::is_reserved;
use crate::syntax::token::{Token, TokenKind};

pub(super) fn proposals(scene: &Scene) -> impl Iterator<Item = Proposal> {
    [other_arrow(scene), estimates_without_colons(scene), missing_comma(scene), unquoted_node(scene)]
        .into_iter()
        .flatten()
}

fn is_node(token: Token) -> bool {
    matches!(token.kind, TokenKind::Word | TokenKind::String | TokenKind::Number)
}

fn other_arrow(scene: &Scene) -> Option<Proposal> {
    let usual = |token: Token| match token.text {
        "→" | "⟶" | "=>" => Some("->"),
        "↔" | "–" | "—" => Some("-"),
        _ => None,
    };
    let found = scene.found()?;
    let message = format!("`{}` is written `{}` here", found.text, usual(found)?);
    let edits =
        scene.tokens.iter().filter_map(|&token| Some((token.bytes(), usual(token)?.into()))).collect();
    let proposal = Proposal::new(Code::Habit, message, found.bytes()).edits(edits);
    Some(proposal.label("not an edge").sure("an edge is written `A -> B 2`, or `A - B 2` for both ways"))
}

/// `heuristic A = 6, B = 4` or `heuristic A 6, B 4`.
fn estimates_without_colons(scene: &Scene) -> Option<Proposal> {
    if !scene.starts_with(&["heuristic"]) || scene.tokens.iter().skip(2).any(|token| token.is(":")) {
        return None;
    }
    let words = scene.tokens[1..].iter().copied().filter(|token| !token.is("="));
    let pairs =
        words.tuple_windows().filter(|&(node, value)| is_node(node) && value.kind == TokenKind::Number);
    let edits = pairs.map(|(node, value)| (node.end()..value.start, ": ".to_owned())).collect_vec();
    let blamed = edits.first()?.0.clone();
    let proposal = Proposal::new(Code::Habit, "a node and its estimate are parted by `:`", blamed);
    Some(proposal.edits(edits).label("use `:`").remote())
}

fn missing_comma(scene: &Scene) -> Option<Proposal> {
    let before = scene.before()?;
    let opens_an_item = scene.after()?.is_any(&["->", "-", "<", ":"]);
    if !is_node(before) || !is_node(scene.found()?) || !opens_an_item {
        return None;
    }
    Some(
        Proposal::replace(Code::Syntax, "a comma is missing", before.end()..before.end(), ",")
            .label("add `,`"),
    )
}

/// A name of two words, such as `New York`, or one that is a word of the language, such as `OR`.
fn unquoted_node(scene: &Scene) -> Option<Proposal> {
    let found = scene.found().filter(Token::is_word)?;
    let is_capitalised = |token: &Token| token.text.len() > 1 && token.text.starts_with(char::is_uppercase);
    let (bytes, why) = match scene.before().filter(is_capitalised) {
        Some(before) if is_capitalised(&found) => (before.start..found.end(), "is more than one word"),
        _ if is_reserved(found.text) => (found.bytes(), "is a word of the language"),
        _ => return None,
    };
    let name = &scene.text[bytes.clone()];
    let message = format!("`{name}` {why}, so as a node it needs double quotes");
    Some(Proposal::replace(Code::Syntax, message, bytes, format!("\"{name}\"")).label("add quotes"))
}
