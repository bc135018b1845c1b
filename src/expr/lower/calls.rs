//! Built-in functions, and `def`s written out where they are used.

use super::{Lowered, Lowerer, NoValue};
use crate::diagnostic::words::counted;
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::expr::names::Symbol;
use crate::expr::primitive::Primitive;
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
        // A `def` hides a built-in function only where it could be what is called.
        if let Some(def) = self.names.at(name.span)
            && (built_in.is_none() || arguments.is_empty() || self.has_parameters(def))
        {
            return self.expand(def, arguments, span);
        }
        let function = built_in.ok_or(NoValue::Reported)?;
        self.asked.walls |= function == Function::Wall;
        self.asked.any_symbol |= matches!(function, Function::Number | Function::Code);
        let number = |node| Value::Scalar(Type::Number, node);
        let mut primitive = |primitive, takes, gives| {
            let first = self.typed(&arguments[0], &takes)?;
            let second = arguments.get(1).map(|second| self.typed(second, &takes)).transpose()?;
            Ok(Value::Scalar(gives, Node::call(primitive, first, second, span)))
        };
        match (function, arguments) {
            (Function::Abs, [_]) => primitive(Primitive::Abs, Type::Number, Type::Number),
            (Function::Sqrt, [_]) => primitive(Primitive::Sqrt, Type::Number, Type::Number),
            (Function::Row, [_]) => primitive(Primitive::Row, Type::Point, Type::Number),
            (Function::Column, [_]) => primitive(Primitive::Column, Type::Point, Type::Number),
            (Function::Distance, [_, _]) => primitive(Primitive::Distance, Type::Point, Type::Number),
            (Function::Clockwise, [_]) => primitive(Primitive::Clockwise, Type::Point, Type::Direction),
            (Function::Number, [_]) => primitive(Primitive::Number, Type::Text, Type::Number),
            (Function::Code, [_]) => primitive(Primitive::Code, Type::Text, Type::Number),
            (Function::Wall, [cell, side]) => self.wall(cell, side, span).map(Value::condition),
            (Function::Cells, [string]) => self.cells(string, span),
            (Function::Find, [string]) => self.find(string, span),
            (Function::Len, [list]) => self.length(list),
            (Function::Sum, [_, ..]) => self.aggregate(Aggregate::Sum, arguments, span).map(number),
            (Function::Min, [_, ..]) => self.aggregate(Aggregate::Min, arguments, span).map(number),
            (Function::Max, [_, ..]) => self.aggregate(Aggregate::Max, arguments, span).map(number),
            (Function::Count, [list]) => Ok(number(Node::sum(self.conditions(name, list)?, span))),
            (Function::All, [list]) => Ok(Value::condition(Node::all(self.conditions(name, list)?))),
            (Function::Any, [list]) => Ok(Value::condition(Node::any(self.conditions(name, list)?))),
            _ => {
                let wanted = if matches!(function, Function::Distance | Function::Wall) { 2 } else { 1 };
                Err(wrong_count(&name.text.to_lowercase(), wanted, arguments.len(), span).into())
            }
        }
    }

    /// The list that `count`, `all` or `any` is given.
    fn conditions(&mut self, function: &Text, list: &Expr) -> Lowered<Vec<Node>> {
        let found = match self.value(list)? {
            Value::List(found) if found.is_of(&Type::Condition) => return self.leaves(&found, list.span),
            found => found,
        };
        let help = match found {
            Value::Crowd(_) | Value::Family(_) => {
                format!("a side's headcount is `count({} on right)`", self.quote(list.span))
            }
            _ => format!("or give it a range, as in `{}(i in 1..n: x[i] > 0)`", function.text),
        };
        Err(self.mismatch("a list of conditions", &found, list.span).help(help).into())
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
                Value::List(list) if list.is_of(&Type::Number) => self.leaves(&list, span)?,
                list @ Value::List(_) => {
                    let error = self.mismatch("a list of numbers", &list, only.span);
                    return Err(error.help("to count what holds, use `count`").into());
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
