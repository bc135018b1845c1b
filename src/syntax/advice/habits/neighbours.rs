//! A graph that is written as each node's neighbours: `A: B 2, C 3`.

use itertools::Itertools;

use super::wording::is_synonym;
use crate::syntax::token::{Token, TokenKind, tokens};
use crate::syntax::vocabulary;

pub struct Neighbours<'a> {
    node: &'a str,
    /// Each with its cost, which may be empty.
    others: Vec<(&'a str, &'a str)>,
    comment: Option<&'a str>,
}

impl<'a> Neighbours<'a> {
    pub fn in_line(line: &'a str) -> Option<Self> {
        let mut all = tokens(line, 0).collect_vec();
        let comment = all.pop_if(|last| last.kind == TokenKind::Comment).map(|comment| comment.text);
        let [node, opener, list @ ..] = &all[..] else { return None };
        let is_statement = vocabulary::is_keyword(node.text) || is_synonym(node) && node.text.len() > 1;
        // Among named nodes a number is a cost.
        let is_node = |token: &Token| match node.kind {
            TokenKind::Number => token.kind == TokenKind::Number,
            _ => matches!(token.kind, TokenKind::Word | TokenKind::String),
        };
        let opens = opener.is(":") || opener.is("=") && list.first().is_some_and(|it| it.is_any(&["[", "{"]));
        if !is_node(node) || is_statement || node.is("to") || !opens {
            return None;
        }
        let mut others = vec![];
        let is_filler = |token: &Token| token.is_any(&["[", "]", "{", "}", "(", ")", "none", "null", "nil"]);
        let mut rest = list.iter().filter(|token| !is_filler(token)).peekable();
        while let Some(other) = rest.next() {
            let mark = rest.next_if(|token| token.is_any(&[":", "=", ","]));
            let is_cost = |token: &&Token| token.kind == TokenKind::Number && !is_node(token);
            let cost = rest.next_if(is_cost).map(|whole| {
                let fraction = rest.next_if(|token| token.is(".")).and_then(|_| rest.next_if(is_cost));
                &line[whole.start..fraction.unwrap_or(whole).end()]
            });
            let separator = if cost.is_some() { rest.next_if(|token| token.is(",")) } else { mark };
            // Without a comma, `New York` might be one node or two.
            let is_apart = separator.map_or(cost.is_some() || other.text.len() == 1, |mark| mark.is(","));
            if !is_node(other) || !is_apart && rest.peek().is_some() {
                return None;
            }
            // `1: 2 5` might give a cost.
            if node.kind == TokenKind::Number && separator.is_none() && rest.peek().is_some() {
                return None;
            }
            others.push((other.text, cost.unwrap_or_default()));
        }
        let has_pairs = node.kind == TokenKind::Number && list.iter().any(|token| token.is("("));
        (!has_pairs).then_some(Self { node: node.text, others, comment })
    }

    pub fn leads_to(&self, other: &Self) -> bool {
        self.others.iter().any(|&(node, _)| node == other.node)
    }

    /// As the language has it. Empty for a node with no way out.
    pub fn as_edges(&self) -> String {
        let edge = |(to, cost): &(&str, &str)| format!("{} -> {to} {cost}", self.node).trim_end().to_owned();
        let edges = self.others.iter().map(edge).join(", ");
        format!("{edges}  {}", self.comment.unwrap_or_default()).trim().into()
    }
}
