//! Built-in functions, and `def`s written out where they are used.

use itertools::Itertools;

use super::folds::{Term, combined};
use super::{Lowered, Lowerer, NoValue};
use crate::diagnostic::words::counted;
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::expr::names::Symbol;
use crate::expr::primitive::Primitive;
use crate::expr::tree::{Node, Tally, Value};
use crate::expr::types::Type;
use crate::syntax::ast::{Expr, StatementKind, Text};
use crate::syntax::vocabulary::{FoldKind, Function};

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
        self.asked.walls |= matches!(function, Function::Wall | Function::PathLength);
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
            (Function::Top, [list]) => self.top(list, span),
            (Function::Len, [list]) => self.length(list),
            (Function::PathLength, [from, to, barriers]) => {
                self.path_length([from, to, barriers], span).map(number)
            }
            (Function::Gcd, [_, ..]) => self.common(Primitive::Gcd, arguments, span).map(number),
            (Function::Lcm, [_, ..]) => self.common(Primitive::Lcm, arguments, span).map(number),
            (Function::Sum, [_, ..]) => self.aggregate(FoldKind::Sum, arguments, span),
            (Function::Min, [_, ..]) => self.aggregate(FoldKind::Min, arguments, span),
            (Function::Max, [_, ..]) => self.aggregate(FoldKind::Max, arguments, span),
            (Function::Count, [list]) => Ok(combined(FoldKind::Count, self.conditions(name, list)?, span)),
            (Function::All, [list]) => Ok(combined(FoldKind::All, self.conditions(name, list)?, span)),
            (Function::Any, [list]) => Ok(combined(FoldKind::Any, self.conditions(name, list)?, span)),
            (Function::Distinct, [_, ..]) => self.distinct_arguments(arguments, span),
            _ => {
                let wanted = match function {
                    Function::PathLength => 3,
                    Function::Distance | Function::Wall | Function::Gcd | Function::Lcm => 2,
                    _ => 1,
                };
                Err(wrong_count(&name.text.to_lowercase(), wanted, arguments.len(), span).into())
            }
        }
    }

    /// The list that `count`, `all` or `any` is given.
    fn conditions(&mut self, function: &Text, list: &Expr) -> Lowered<Vec<Term>> {
        let found = self.value(list)?;
        if found.is_list_of(&Type::Condition) {
            return self.leaves(&found, list.span);
        }
        let help = match found {
            Value::Crowd(_) | Value::Family(_) => {
                format!("a side's headcount is `count({} on right)`", self.quote(list.span))
            }
            _ => format!("or give it a range, as in `{}(i in 1..n: x[i] > 0)`", function.text),
        };
        Err(self.mismatch("a list of conditions", &found, list.span).help(help).into())
    }

    /// The items of a list, or several values.
    fn distinct_arguments(&mut self, arguments: &[Expr], span: Span) -> Lowered<Value> {
        let list = match arguments {
            [only] => self.data(only)?,
            several => self.list(several, span)?,
        };
        let Some(terms) = list.terms() else {
            let help = "or give it a range, as in `distinct(i in 1..n: x[i])`";
            return Err(self.mismatch("a list", &list, arguments[0].span).help(help).into());
        };
        self.distinct(&terms, span)
    }

    fn has_parameters(&self, def: &Symbol) -> bool {
        match &self.file.statements[def.statement].kind {
            StatementKind::Def { parameters, .. } => !parameters.is_empty(),
            _ => false,
        }
    }

    /// Of an attribute, of a list, or of several numbers.
    fn aggregate(&mut self, kind: FoldKind, arguments: &[Expr], span: Span) -> Lowered<Value> {
        let only = self.only_argument(arguments)?;
        if let Some(Value::Attribute(attribute)) = only {
            self.require_place(span)?;
            let tally = match kind {
                FoldKind::Min => Tally::Min(attribute),
                FoldKind::Max => Tally::Max(attribute),
                _ => Tally::Sum(attribute, span),
            };
            return Ok(Value::Scalar(Type::Number, Node::Tally(tally)));
        }
        Ok(combined(kind, self.numbers(only, arguments, span)?, span))
    }

    fn only_argument(&mut self, arguments: &[Expr]) -> Lowered<Option<Value>> {
        if let [only] = arguments { self.value(only).map(Some) } else { Ok(None) }
    }

    /// The greatest common divisor or the least common multiple.
    fn common(&mut self, function: Primitive, arguments: &[Expr], span: Span) -> Lowered<Node> {
        let neutral = Node::Const(matches!(function, Primitive::Lcm).into());
        let only = self.only_argument(arguments)?;
        let terms = self.numbers(only, arguments, span)?;
        let mut numbers = terms.into_iter().map(|term| Node::choose([term], neutral.clone())).collect_vec();
        numbers.resize(numbers.len().max(2), neutral);
        // As a balanced tree, a long list does not nest deeply.
        let joined = numbers
            .into_iter()
            .tree_reduce(|one, other| Node::call(function.clone(), one, Some(other), span));
        Ok(joined.expect("there are two at least"))
    }

    /// Those of the only argument, or else the arguments.
    fn numbers(&mut self, only: Option<Value>, arguments: &[Expr], span: Span) -> Lowered<Vec<Term>> {
        let Some(only) = only else {
            return arguments.iter().map(|argument| Ok((Node::TRUE, self.number(argument)?))).collect();
        };
        match only {
            list if list.is_list_of(&Type::Number) => self.leaves(&list, span),
            list if list.shape().0 > 0 => {
                let error = self.mismatch("a list of numbers", &list, arguments[0].span);
                Err(error.help("to count what holds, use `count`").into())
            }
            number => Ok(vec![(Node::TRUE, self.as_type(number, &Type::Number, arguments[0].span)?)]),
        }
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
