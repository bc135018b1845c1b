//! `x in xs`.

use super::{Lowered, Lowerer};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::drawing::TextId;
use crate::expr::domain::Domain;
use crate::expr::tree::{Node, Value};
use crate::expr::types::Type;
use crate::syntax::ast::{self, Comparison, Expr};

impl Lowerer<'_> {
    pub(super) fn membership(&mut self, element: &Expr, among: &ast::Domain) -> Lowered<Node> {
        if let Some(last) = &among.last {
            self.refuse_countdown(among)?;
            return self.in_range(element, &among.first, last);
        }
        let domain = match self.value(&among.first)? {
            Value::Domain(domain) => domain,
            Value::Grid(grid) => Domain::cells(grid.dimensions()),
            Value::Scalar(Type::Text, Node::Const(string)) => {
                let texts = self.texts_in(TextId(string), among.span)?;
                Domain::listed(Type::Text, texts.iter().map(|text| text.0))
            }
            Value::Scalar(Type::Text, text) => {
                let characters = self.characters_in(&text, among.span)?;
                return self.in_list(element, &characters, among.span);
            }
            list @ Value::Varying(_) => return self.in_list(element, &list, among.span),
            Value::List(list) => match list.as_domain().filter(|_| list.element.is_some()) {
                Some(domain) => domain,
                None => return self.in_list(element, &Value::List(list), among.span),
            },
            other => {
                let error = self.mismatch("a list, a range or a string", &other, among.span);
                let element = self.quote(element.span);
                let other_text = self.quote(among.span);
                let help = match other {
                    Value::Side(_) => format!(
                        "write `{element} on {other_text}`, or `count({element} on {other_text}) > 0`"
                    ),
                    _ => format!(
                        "a range is written `1..3` and a list `[1, 3]`; one value is tested with `{element} == …`"
                    ),
                };
                return Err(error.help(help).into());
            }
        };
        Ok(self.typed(element, &domain.kind)?.among(domain, element.span))
    }

    /// Unlike a binder's, this range may depend on the state.
    fn in_range(&mut self, element: &Expr, first: &Expr, last: &Expr) -> Lowered<Node> {
        let (kind, [low, high]) = self.range_ends(first, last)?;
        let node = self.typed(element, &kind)?;
        if let (Some(low), Some(high), Type::Text) = (low.constant(), high.constant(), &kind) {
            return Ok(node.among(Domain::range(kind, low..=high), element.span));
        }
        self.spend_nodes(node.size(), element.span)?;
        Ok(Node::all([
            Node::compare(Comparison::AtLeast, node.clone(), low),
            Node::compare(Comparison::AtMost, node, high),
        ]))
    }

    /// For a list that depends on the state, or that holds lists.
    fn in_list(&mut self, element: &Expr, list: &Value, span: Span) -> Lowered<Node> {
        let value = self.data(element)?;
        let size = value.node_count();
        let mut matches = vec![];
        if list.shape().1 == Some(&Type::Condition) && matches!(value, Value::Scalar(Type::Point, _)) {
            let error =
                Diagnostic::new(Code::Type, "an array of conditions is asked by its index, not with `in`");
            let help = format!("write `{}[{}]`", self.quote(span), self.quote(element.span));
            return Err(error.at(span, "its items are conditions").help(help).into());
        }
        for (exists, item) in list.terms().into_iter().flatten() {
            self.require_alike(
                (&value, element.span),
                (&item, span),
                "only what is like the items of a list can be in it",
            )?;
            self.spend_nodes(size + item.node_count(), span)?;
            matches.push(Node::all([exists, self.equality(value.clone(), item, span)?]));
        }
        Ok(Node::any(matches))
    }
}
