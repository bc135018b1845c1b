//! Builds the parts of a graph's statements.

use itertools::Itertools;
use pest::iterators::Pair;

use super::{Builder, Built, Parts};
use crate::diagnostic::{Code, Diagnostic};
use crate::syntax::ast::{Amount, Edge, EdgeForm, Import, Imported, Mention};
use crate::syntax::grammar::Rule;
use crate::syntax::graph::{decimal_at, is_number, negative_cost};

impl Builder<'_> {
    fn node(&mut self, pair: Pair<Rule>) -> Built<Mention> {
        let word = pair.into_inner().next().expect("a node is one word");
        let node = if word.as_rule() == Rule::string { self.string(word) } else { self.name(word) };
        if node.text.trim().is_empty() {
            return Err(Diagnostic::new(Code::BadValue, "a node needs a name").at(node.span, "empty").into());
        }
        Ok(Mention { name: self.node_names.insert_full(node.text.into()).0 as u32, span: node.span })
    }

    pub(super) fn nodes(&mut self, parts: &Parts) -> Built<Vec<Mention>> {
        let nodes = parts.iter().filter(|part| matches!(part.as_rule(), Rule::node | Rule::plain_node));
        self.each(nodes.cloned(), Self::node)
    }

    pub(super) fn amount(&mut self, parts: &mut Parts) -> Built<Option<Amount>> {
        let Some(decimal) = parts.optional(Rule::decimal) else {
            return Ok(self
                .optional_expr(parts.optional(Rule::expr))?
                .map(|expr| Amount::Computed(expr.into())));
        };
        decimal_at(decimal.as_str(), self.span(&decimal)).map(Some)
    }

    pub(super) fn estimate(&mut self, pair: Pair<Rule>) -> Built<(Mention, Amount)> {
        let mut parts = Parts::of(pair);
        let node = self.node(parts.one(Rule::node))?;
        if let Some(word) = parts.optional(Rule::infinite) {
            return Ok((node, Amount::Decimal(Amount::INFINITE, self.span(&word))));
        }
        Ok((node, self.amount(&mut parts)?.expect("an estimate has a value")))
    }

    pub(super) fn import(&self, rule: Rule, parts: &mut Parts) -> Import {
        let form = parts.optional(Rule::edge_form).map(|form| match form.as_str().to_lowercase().as_str() {
            "two-way" => EdgeForm::TwoWay,
            "one-way" => EdgeForm::OneWay,
            _ => EdgeForm::Matrix,
        });
        let name = parts.optional(Rule::name).map(|name| self.name(name));
        let holds = if rule == Rule::edge_file { Imported::Edges(form) } else { Imported::Estimates(name) };
        Import { path: self.string(parts.one(Rule::string)), holds }
    }

    pub(super) fn edges(&mut self, parts: &Parts) -> Built<Vec<Edge>> {
        Ok(self.each(parts.all(Rule::chain), Self::chain)?.into_iter().flatten().collect())
    }

    fn chain(&mut self, pair: Pair<Rule>) -> Built<Vec<Edge>> {
        let mut parts = Parts::of(pair);
        let mut nodes = self.nodes(&parts)?;
        let links = parts.all(Rule::link).collect_vec();
        let mut cost = self.amount(&mut parts)?;
        if let ([arrow, dash], None) = (&links[..], &cost)
            && (arrow.as_str(), dash.as_str()) == ("->", "-")
            && !self.is_signed(dash, nodes[2])
            && let Some(number) = parts.iter().last().filter(|last| is_number(last.as_str()))
        {
            // `A -> B - 2` can be no chain.
            cost = Some(decimal_at(number.as_str(), self.span(number))?);
            nodes.pop();
        } else if links.len() > 1 {
            self.check_chain(&links, nodes[links.len()], cost.as_ref())?;
        }
        let is_one_way = links[0].as_str() == "->";
        let edge = |(from, to)| Edge { from, to, is_one_way, cost: cost.take() };
        Ok(nodes.into_iter().tuple_windows().map(edge).collect())
    }

    /// In `A - B -1` the sign hugs the number and stands apart from `B`, as it does not in `1-2-3`.
    fn is_signed(&self, link: &Pair<Rule>, last: Mention) -> bool {
        link.as_str() == "-"
            && self.span(link).end() == last.span.start()
            && link.get_input()[..link.as_span().start()].ends_with(char::is_whitespace)
            && is_number(&self.node_names[last.name as usize])
    }

    fn check_chain(&self, links: &[Pair<Rule>], last: Mention, cost: Option<&Amount>) -> Built<()> {
        let last_link = &links[links.len() - 1];
        if self.is_signed(last_link, last) {
            return Err(negative_cost(self.span(last_link).to(last.span)));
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
