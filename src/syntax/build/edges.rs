//! Builds the parts of a graph's statements.

use itertools::Itertools;
use pest::iterators::Pair;

use super::{Builder, Built, Parts};
use crate::diagnostic::{Code, Diagnostic};
use crate::syntax::ast::{Amount, Edge, Text};
use crate::syntax::grammar::Rule;
use crate::syntax::graph::{millionths, negative_cost};

impl Builder {
    fn node(&mut self, pair: Pair<Rule>) -> Built<Text> {
        let word = pair.into_inner().next().expect("a node is one word");
        let node = if word.as_rule() == Rule::string { self.string(word) } else { self.name(word) };
        if node.text.trim().is_empty() {
            return Err(Diagnostic::new(Code::BadValue, "a node needs a name").at(node.span, "empty").into());
        }
        Ok(node)
    }

    pub(super) fn nodes(&mut self, parts: &Parts) -> Built<Vec<Text>> {
        self.each(parts.all(Rule::node), Self::node)
    }

    pub(super) fn amount(&mut self, parts: &mut Parts) -> Built<Option<Amount>> {
        let Some(decimal) = parts.optional(Rule::decimal) else {
            return parts.optional(Rule::expr).map(|expr| self.expr(expr).map(Amount::Computed)).transpose();
        };
        let span = self.span(&decimal);
        match millionths(decimal.as_str()) {
            Ok(value) => Ok(Some(Amount::Millionths(value, span))),
            Err(why) => Err(Diagnostic::new(Code::BadValue, why).at(span, "too many digits").into()),
        }
    }

    pub(super) fn estimate(&mut self, pair: Pair<Rule>) -> Built<(Text, Amount)> {
        let mut parts = Parts::of(pair);
        Ok((self.node(parts.one(Rule::node))?, self.amount(&mut parts)?.expect("an estimate has a value")))
    }

    pub(super) fn edges(&mut self, parts: &Parts) -> Built<Vec<Edge>> {
        Ok(self.each(parts.all(Rule::chain), Self::chain)?.into_iter().flatten().collect())
    }

    fn chain(&mut self, pair: Pair<Rule>) -> Built<Vec<Edge>> {
        let mut parts = Parts::of(pair);
        let nodes = self.nodes(&parts)?;
        let links = parts.all(Rule::link).collect_vec();
        let mut cost = self.amount(&mut parts)?;
        if links.len() > 1 {
            self.check_chain(&links, &nodes[links.len()], cost.as_ref())?;
        }
        let is_one_way = links[0].as_str() == "->";
        let edge = |(from, to)| Edge { from, to, is_one_way, cost: cost.take() };
        Ok(nodes.into_iter().tuple_windows().map(edge).collect())
    }

    fn check_chain(&self, links: &[Pair<Rule>], last: &Text, cost: Option<&Amount>) -> Built<()> {
        let last_link = &links[links.len() - 1];
        let sign = self.span(last_link);
        // In `A - B -1` the sign hugs the number and stands apart from `B`, as it does not in `1-2-3`.
        let stands_apart =
            last_link.get_input()[..last_link.as_span().start()].ends_with(char::is_whitespace);
        let is_signed = last_link.as_str() == "-" && sign.end() == last.span.start() && stands_apart;
        if is_signed && last.text.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(negative_cost(sign.to(last.span)));
        }
        let is_one_way = |link: &Pair<Rule>| link.as_str() == "->";
        let (message, span) =
            match (links.iter().find(|link| is_one_way(link) != is_one_way(&links[0])), cost) {
                (Some(other), _) => ("a chain has one kind of arrow", self.span(other)),
                (None, Some(cost)) => ("each edge of a chain costs 1, so a chain takes no cost", cost.span()),
                (None, None) => return Ok(()),
            };
        let help = "write its edges one by one, as in `A -> B 2, B - C 3`";
        Err(Diagnostic::new(Code::Syntax, message).at(span, "not in a chain").help(help).into())
    }
}
