//! Built-in functions, and `def`s written out where they are used.

use super::{Lowered, Lowerer, NoValue};
use crate::diagnostic::words::counted;
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::expr::names::Symbol;
use crate::expr::node::{Node, Tally};
use crate::expr::value::{Type, Value};
use crate::syntax::ast::{Expr, StatementKind, Text};
use crate::syntax::vocabulary::FUNCTIONS;

impl Lowerer<'_> {
    pub(super) fn call(&mut self, function: &Text, arguments: &[Expr], span: Span) -> Lowered<Value> {
        let name = function.text.to_lowercase();
        let is_built_in = FUNCTIONS.contains(&name.as_str());
        let has_parameters = |symbol: &&Symbol| matches!(&self.file.statements[symbol.statement].kind, StatementKind::Def { parameters, .. } if !parameters.is_empty());
        if let Some(def) =
            self.names.at(function.span).filter(|symbol| !is_built_in || has_parameters(symbol))
        {
            return self.expand(def, arguments, span);
        }
        let node = match (name.as_str(), arguments) {
            _ if !is_built_in => return Err(NoValue::Reported),
            ("abs", [number]) => self.number(number)?.abs(span),
            ("len", [list]) => return self.length(list),
            ("abs" | "len", _) | (_, []) => return Err(wrong_count(&name, 1, arguments.len(), span).into()),
            _ => self.aggregate(&name, arguments, span)?,
        };
        Ok(Value::Scalar(Type::Number, node))
    }

    /// `sum`, `min` or `max` of an attribute, of a list, or of several numbers.
    fn aggregate(&mut self, name: &str, arguments: &[Expr], span: Span) -> Lowered<Node> {
        let terms: Vec<Node> = match arguments {
            [only] => match self.value(only)? {
                Value::Attribute(attribute) => {
                    self.require_place(span)?;
                    return Ok(Node::Tally(match name {
                        "sum" => Tally::Sum(attribute, span),
                        "min" => Tally::Min(attribute),
                        _ => Tally::Max(attribute),
                    }));
                }
                Value::List(list) if list.element.as_ref().is_none_or(|element| *element == Type::Number) => {
                    let leaves = list.leaves();
                    self.spend_nodes(leaves.iter().map(|leaf| leaf.measure().0).sum(), span)?;
                    leaves.into_iter().cloned().collect()
                }
                list @ Value::List(_) => {
                    return Err(self
                        .mismatch("a list of numbers", &list, only.span)
                        .help("to count what holds, write `count(i in 1..n: lit[i])`")
                        .into());
                }
                number => vec![self.as_type(number, &Type::Number, only.span)?],
            },
            several => several.iter().map(|argument| self.number(argument)).collect::<Lowered<_>>()?,
        };
        Ok(match name {
            "sum" => Node::sum(terms, span),
            _ => Node::extreme(name == "max", terms.into_iter().map(|term| (Node::TRUE, term)), span),
        })
    }

    pub(super) fn expand(&mut self, def: &Symbol, arguments: &[Expr], span: Span) -> Lowered<Value> {
        let StatementKind::Def { name, parameters, body } = &self.file.statements[def.statement].kind else {
            return Err(NoValue::Reported);
        };
        if parameters.len() != arguments.len() {
            return Err(wrong_count(&name.text, parameters.len(), arguments.len(), span)
                .also(name.span, "defined here")
                .into());
        }
        // All are read before any is bound, since an argument may use this same `def`.
        let values = arguments.iter().map(|argument| match self.value(argument) {
            Err(fault @ NoValue::Fault(_)) => Ok(Err(fault)),
            value => value.map(Ok),
        });
        for (parameter, value) in parameters.iter().zip(values.collect::<Lowered<Vec<_>>>()?) {
            self.define(parameter, value);
        }
        self.value(body).map_err(|reason| match reason {
            NoValue::Error(error) if error.related.is_none() => error.also(span, "used here").into(),
            other => other,
        })
    }
}

fn wrong_count(name: &str, wanted: usize, given: usize, span: Span) -> Diagnostic {
    Diagnostic::new(Code::Type, format!("`{name}` takes {}", counted(wanted, "argument")))
        .at(span, format!("given {given}"))
}
