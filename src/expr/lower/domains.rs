//! What an index, a variable or a binder runs over.

use std::sync::Arc;

use itertools::Itertools;

use super::{Lowered, Lowerer};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::drawing::{Shape, TextId, characters};
use crate::expr::domain::Domain;
use crate::expr::tree::{List, Node, Value};
use crate::expr::types::Type;
use crate::syntax::ast::{self, Expr};

enum Iterable {
    Domain(Domain),
    /// It is constant.
    List(Arc<List>),
}

impl Lowerer<'_> {
    /// Of an index or a variable.
    pub fn domain(&mut self, domain: &ast::Domain) -> Lowered<Domain> {
        let list = match self.iterable(domain)? {
            Iterable::Domain(domain) => return Ok(domain),
            Iterable::List(list) => list,
        };
        let Some(values) = list.as_domain() else {
            return Err(self.mismatch("a list of single values", &Value::List(list), domain.span).into());
        };
        if values.len() == list.items.len() {
            return Ok(values);
        }
        let twice =
            list.leaves().into_iter().filter_map(Node::constant).duplicates().next().unwrap_or_default();
        let error = Diagnostic::new(Code::BadValue, "the values of a domain or an index must all differ");
        Err(error
            .at(domain.span, format!("{} is there twice", values.kind.written(twice)))
            .help("remove one")
            .into())
    }

    /// The values that a binder runs over, each of which is counted as a turn.
    pub(super) fn values_in(&mut self, domain: &ast::Domain) -> Lowered<Box<dyn Iterator<Item = Value>>> {
        match self.iterable(domain)? {
            Iterable::Domain(values) => {
                self.spend_turns(values.len(), domain.span)?;
                Ok(Box::new(values.values().map(move |value| Value::constant(values.kind.clone(), value))))
            }
            Iterable::List(list) => {
                self.spend_turns(list.items.len(), domain.span)?;
                Ok(Box::new((0..list.items.len()).map(move |at| match (&list.items[at], &list.element) {
                    // Among other points, a direction is shown as they are.
                    (Value::Scalar(_, node), Some(kind)) => Value::Scalar(kind.clone(), node.clone()),
                    (item, _) => item.clone(),
                })))
            }
        }
    }

    fn iterable(&mut self, domain: &ast::Domain) -> Lowered<Iterable> {
        let span = domain.span;
        if let Some(last) = &domain.last {
            let (kind, [low, high]) = self.range_ends(&domain.first, last)?;
            let values = self.known(low, domain.first.span)?..=self.known(high, last.span)?;
            return Ok(Iterable::Domain(Domain::range(kind, values)));
        }
        match self.value(&domain.first)? {
            Value::Grid(grid) => Ok(Iterable::Domain(Domain::cells(grid.dimensions()))),
            Value::Scalar(Type::Text, text) => {
                let string = TextId(self.known(text, span)?);
                let characters = self.characters_of(string);
                let texts = characters.iter().map(|text| TextId::of(text).0);
                Ok(Iterable::List(List::of_constants(&Type::Text, texts).into()))
            }
            Value::List(list) if !list.is_constant => Err(self.not_constant(span).into()),
            Value::List(list) => Ok(Iterable::List(list)),
            Value::Domain(domain) => Ok(Iterable::Domain(domain)),
            other => {
                let error = self.mismatch("a range, a list, a string, an enum or `bool`", &other, span);
                let last = self.quote(span);
                let help = match other {
                    Value::Scalar(Type::Number, Node::Const(size @ 1..)) => {
                        let below = if last == size.to_string() {
                            (size - 1).to_string()
                        } else {
                            format!("{last} - 1")
                        };
                        format!("give both ends: `1..{last}`, or `0..{below}` for as many from 0")
                    }
                    _ => "a range is written `1..3`".into(),
                };
                Err(error.help(help).into())
            }
        }
    }

    /// Or else, where commas part them, a matrix's items.
    fn characters_of(&self, string: TextId) -> Vec<String> {
        let string = string.to_string();
        match &self.drawing {
            Some(drawing) if drawing.shape == Shape::Matrix && string.contains(',') => {
                drawing.symbols_in(&string)
            }
            _ => characters(&string),
        }
    }

    /// Two numbers, or two characters.
    pub(super) fn range_ends(&mut self, first: &Expr, last: &Expr) -> Lowered<(Type, [Node; 2])> {
        match self.single(first)? {
            (Type::Text, low) => {
                let high = self.typed(last, &Type::Text)?;
                Ok((Type::Text, [self.character(low, first.span)?, self.character(high, last.span)?]))
            }
            (kind, low) => {
                let low = self.as_type(Value::Scalar(kind, low), &Type::Number, first.span)?;
                Ok((Type::Number, [low, self.number(last)?]))
            }
        }
    }

    fn character(&self, text: Node, span: Span) -> Lowered<Node> {
        match TextId(self.known(text, span)?).code() {
            Some(code) => Ok(Node::Const(code)),
            None => Err(not_one_character(span).into()),
        }
    }
}

pub fn not_one_character(span: Span) -> Diagnostic {
    Diagnostic::new(Code::BadValue, "each end of a range of texts is one character")
        .at(span, "not one character")
        .help("write it like `\"a\"..\"z\"`")
}
