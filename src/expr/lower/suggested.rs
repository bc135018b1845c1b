//! The domain to suggest for a variable that lacks one.

use itertools::Itertools;

use super::Lowerer;
use crate::diagnostic::{Code, Diagnostic};
use crate::drawing::{Point, TextId};
use crate::expr::tree::{Node, Value};
use crate::expr::types::Type;
use crate::syntax::ast::{Declaration, Statement};
use crate::syntax::{Literal, literals, numbers};

impl Lowerer<'_> {
    pub(super) fn missing_domain(&self, var: &Declaration, initial: &Value) -> Diagnostic {
        let before_value = var.domain.as_ref().map_or(var.initial.span, |domain| domain.span).start();
        let head = self.sources.text(var.name.span.source.span(var.name.span.start()..before_value));
        let head = head.trim_end().trim_end_matches(['=', ':']).trim_end();
        let value = self.quote(var.initial.span);
        let is_number = matches!(initial, Value::Scalar(Type::Number, _));
        let caution = if is_number { "; it must hold every value on the way to the goal" } else { "" };
        let help = match initial {
            Value::List(list) if list.element == Some(Type::Point) && self.file.drawing().is_some() => {
                format!("a set of cells is a condition for each: `var {head}[p in grid] = p in {value}`")
            }
            Value::List(list) if list.items.is_empty() => {
                format!("a list that grows is a stack, with a capacity: `var {head}: stack(9) of 1..9 = []`")
            }
            Value::Grid(_) => format!("copy it cell by cell: `var {head}[p in grid]: symbols = grid[p]`"),
            _ => format!(
                "write something like `var {head}{}: {} = {value}`{caution}",
                indices_for(initial),
                self.domain_for(var, initial)
            ),
        };
        let error = Diagnostic::new(Code::Missing, "a variable needs a domain: the values that it may take");
        match &var.domain {
            Some(name) => error.at(name.span, "there are no types, and numbers are whole"),
            None => error.at(var.name.span, "only a condition or a cell may go without one"),
        }
        .help(help)
    }

    /// One that holds its first value, and what the statements that use it spell out, the goal among them.
    fn domain_for(&self, var: &Declaration, value: &Value) -> String {
        let kind = match value {
            Value::Scalar(kind, _) => kind,
            Value::List(list) => list.element.as_ref().unwrap_or(&Type::Number),
            _ => &Type::Number,
        };
        let first = value.leaves().into_iter().filter_map(Node::constant);
        let spelled = |kind| self.statements_using(var).flat_map(move |it| self.constants_in(it, kind));
        match kind {
            Type::Condition => "bool".into(),
            Type::Direction => "direction".into(),
            Type::Enum(declared) => declared.name.clone(),
            Type::Text if self.file.drawing().is_some() => "symbols".into(),
            Type::Text => {
                format!(
                    "[{}]",
                    first.chain(spelled(kind)).unique().take(20).map(|it| kind.written(it)).join(", ")
                )
            }
            Type::Point => {
                let points = first.chain(spelled(kind)).map(Point::unpacked);
                let parts = points.flat_map(|point| [point.row, point.column].map(i64::from));
                let range = range_around(parts.chain(spelled(&Type::Number)));
                format!("list(r in {range}, c in {range}: (r, c))")
            }
            Type::Number => range_around(first.chain(spelled(kind))),
        }
    }

    fn statements_using(&self, var: &Declaration) -> impl Iterator<Item = &Statement> {
        let uses = self.names.mentions().filter(|(_, symbol)| symbol.span == Some(var.name.span));
        let uses = uses.map(|(span, _)| span).filter(|&span| span != var.name.span).collect_vec();
        self.file
            .statements
            .iter()
            .filter(move |statement| uses.iter().any(|&it| statement.span.contains(it)))
    }

    /// Those that are written in it, and those of the parameters that it reads.
    fn constants_in(&self, statement: &Statement, kind: &Type) -> Vec<i64> {
        let written = self.sources.text(statement.span);
        let text = |literal| if let Literal::Text(text) = literal { Some(TextId::of(&text).0) } else { None };
        let mut found = match kind {
            Type::Number => numbers(written),
            Type::Text => literals(written).into_iter().filter_map(text).collect(),
            _ => vec![],
        };
        let read = self.names.mentions().map(|(span, _)| span).filter(|&span| statement.span.contains(span));
        for value in read.sorted().filter_map(|name| self.value_at(name)) {
            let is_alike = match value {
                Value::Scalar(own, _) => own == kind,
                Value::List(list) => list.element.as_ref() == Some(kind),
                _ => false,
            };
            found.extend(value.leaves().into_iter().filter(|_| is_alike).filter_map(Node::constant));
        }
        found
    }
}

fn range_around(values: impl Iterator<Item = i64>) -> String {
    let (low, high) = values.fold((0, 9), |(low, high), value| (value.min(low), value.max(high)));
    format!("{low}..{high}")
}

/// `[1..2, 1..3]` for two rows of three.
fn indices_for(value: &Value) -> String {
    let lists = std::iter::successors(Some(value), |value| match value {
        Value::List(list) => list.items.first(),
        _ => None,
    });
    let range = |value: &Value| match value {
        Value::List(list) => Some(format!("1..{}", list.items.len())),
        _ => None,
    };
    let ranges = lists.filter_map(range).join(", ");
    if ranges.is_empty() { ranges } else { format!("[{ranges}]") }
}
