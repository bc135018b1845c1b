//! What an index, a variable or a binder runs over.

use itertools::Itertools;

use super::{Lowered, Lowerer, NoValue};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::drawing::{Shape, TextId, characters};
use crate::expr::domain::Domain;
use crate::expr::tree::{Node, Value};
use crate::expr::types::Type;
use crate::syntax::ast::{self, Expr};

pub enum Iterable {
    Domain(Domain),
    /// Of numbers, between ends that the state decides.
    Range([Node; 2]),
    List(Value),
}

impl Lowerer<'_> {
    /// Of an index or a variable.
    pub fn domain(&mut self, domain: &ast::Domain) -> Lowered<Domain> {
        let list = match self.iterable(domain)? {
            Iterable::Domain(domain) => return Ok(domain),
            Iterable::List(Value::List(list)) if list.is_constant => list,
            _ => return Err(self.not_constant(domain.span).into()),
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

    pub(super) fn iterable(&mut self, domain: &ast::Domain) -> Lowered<Iterable> {
        let span = domain.span;
        if let Some(last) = &domain.last {
            return Ok(match self.range_ends(&domain.first, last)? {
                (_, [Node::Fault(fault), _] | [Node::Const(_), Node::Fault(fault)]) => {
                    return Err(NoValue::Fault(fault));
                }
                (kind, [Node::Const(low), Node::Const(high)]) => {
                    Iterable::Domain(Domain::range(kind, low..=high))
                }
                (_, ends) => Iterable::Range(ends),
            });
        }
        match self.value(&domain.first)? {
            Value::Grid(grid) => Ok(Iterable::Domain(Domain::cells(grid.dimensions()))),
            Value::Scalar(Type::Text, Node::Const(string)) => {
                let characters = self.characters_of(TextId(string));
                Ok(Iterable::List(Value::constants(
                    &Type::Text,
                    characters.iter().map(|text| TextId::of(text).0),
                )))
            }
            Value::Scalar(Type::Text, text) => self.characters_in(&text, span).map(Iterable::List),
            list @ (Value::List(_) | Value::Varying(_)) => Ok(Iterable::List(list)),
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
