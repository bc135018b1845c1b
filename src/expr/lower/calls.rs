//! Built-in functions, and `def`s written out where they are used.

use super::{Lowered, Lowerer, NoValue};
use crate::diagnostic::words::counted;
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::expr::names::Symbol;
use crate::expr::tree::{Node, Tally, Value};
use crate::expr::types::Type;
use crate::syntax::ast::{Expr, StatementKind, Text};
use crate::syntax::vocabulary::Function;

/// The functions that make one number of many.
#[derive(Clone, Copy)]
enum Aggregate {
    Sum,
    Min,
    Max,
}

impl Lowerer<'_> {
    pub(super) fn call(&mut self, name: &Text, arguments: &[Expr], span: Span) -> Lowered<Value> {
        let built_in = Function::named(&name.text);
        // A `def` hides a built-in function only if it takes parameters.
        if let Some(def) = self.names.at(name.span)
            && (built_in.is_none() || self.has_parameters(def))
        {
            return self.expand(def, arguments, span);
        }
        let node = match (built_in.ok_or(NoValue::Reported)?, arguments) {
            (Function::Abs, [number]) => self.number(number)?.abs(span),
            (Function::Len, [list]) => return self.length(list),
            (Function::Sum, [_, ..]) => self.aggregate(Aggregate::Sum, arguments, span)?,
            (Function::Min, [_, ..]) => self.aggregate(Aggregate::Min, arguments, span)?,
            (Function::Max, [_, ..]) => self.aggregate(Aggregate::Max, arguments, span)?,
            (Function::Abs | Function::Len, _) | (Function::Sum | Function::Min | Function::Max, []) => {
                return Err(wrong_count(&name.text.to_lowercase(), 1, arguments.len(), span).into());
            }
        };
        Ok(Value::Scalar(Type::Number, node))
    }

    fn has_parameters(&self, def: &Symbol) -> bool {
        match &self.file.statements[def.statement].kind {
            StatementKind::Def { parameters, .. } => !parameters.is_empty(),
            _ => false,
        }
    }

    /// Of an attribute, of a list, or of several numbers.
    fn aggregate(&mut self, aggregate: Aggregate, arguments: &[Expr], span: Span) -> Lowered<Node> {
        let terms: Vec<Node> = match arguments {
            [only] => match self.value(only)? {
                Value::Attribute(attribute) => {
                    self.require_place(span)?;
                    return Ok(Node::Tally(match aggregate {
                        Aggregate::Sum => Tally::Sum(attribute, span),
                        Aggregate::Min => Tally::Min(attribute),
                        Aggregate::Max => Tally::Max(attribute),
                    }));
                }
                Value::List(list) if list.element.as_ref().is_none_or(|element| *element == Type::Number) => {
                    let leaves = list.leaves();
                    self.spend_nodes(leaves.iter().map(|leaf| leaf.size()).sum(), span)?;
                    leaves.into_iter().cloned().collect()
                }
                list @ Value::List(_) => {
                    let error = self.mismatch("a list of numbers", &list, only.span);
                    return Err(error.help("to count what holds, write `count(i in 1..n: lit[i])`").into());
                }
                number => vec![self.as_type(number, &Type::Number, only.span)?],
            },
            several => several.iter().map(|argument| self.number(argument)).collect::<Lowered<_>>()?,
        };
        let always = |term| (Node::TRUE, term);
        Ok(match aggregate {
            Aggregate::Sum => Node::sum(terms, span),
            Aggregate::Min => Node::extreme(false, terms.into_iter().map(always), span),
            Aggregate::Max => Node::extreme(true, terms.into_iter().map(always), span),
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
        let mut values = vec![];
        for argument in arguments {
            values.push(match self.value(argument) {
                // It counts only where the parameter is evaluated.
                Err(fault @ NoValue::Fault(_)) => Err(fault),
                value => Ok(value?),
            });
        }
        for (parameter, value) in parameters.iter().zip(values) {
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
