//! Gives parameters, enums and variables their values.

use std::sync::Arc;

use super::{Lowered, Lowerer, NoValue};
use crate::diagnostic::words::counted;
use crate::diagnostic::{Ceiling, Code, Diagnostic};
use crate::expr::bounds::Bounds;
use crate::expr::resolve::{Override, OverrideValue};
use crate::expr::tree::{List, Node, Value};
use crate::expr::types::{Enum, Type};
use crate::expr::variables::Variable;
use crate::syntax::ast::{Binder, Setting, StatementKind, Var};

impl Lowerer<'_> {
    pub fn declare_constants(&mut self, overrides: &[&Override]) {
        for statement in &self.file.statements {
            match &statement.kind {
                StatementKind::Param(setting) => {
                    let value = self.attempt(|this| this.parameter(setting, overrides));
                    self.define(&setting.name, value.ok_or(NoValue::Reported));
                }
                StatementKind::Enum { name, values } => {
                    let declared = Arc::new(Enum {
                        name: name.text.clone(),
                        values: values.iter().map(|value| value.text.clone()).collect(),
                    });
                    for (value, number) in values.iter().zip(0..) {
                        let constant = Value::Scalar(Type::Enum(declared.clone()), Node::Const(number));
                        self.define(value, Ok(constant));
                    }
                    self.define(name, Ok(Value::Enum(declared)));
                }
                _ => {}
            }
        }
    }

    fn parameter(&mut self, setting: &Setting, overrides: &[&Override]) -> Lowered<Value> {
        let id = self.names.id_at(setting.name.span);
        let latest = overrides.iter().rfind(|given| self.names.id_at(given.name.span) == id);
        let (value, span) = match latest.map(|given| &given.value) {
            None => return self.constant(&setting.value),
            Some(OverrideValue::Known(value, span)) => (value.clone(), *span),
            Some(OverrideValue::Written(value)) => (self.constant(value)?, value.span),
        };
        match self.constant(&setting.value) {
            Ok(own) if !own.is_like(&value) => {
                let message = format!(
                    "`{}` is {}, so it cannot be set to {}",
                    setting.name.text,
                    own.describe(),
                    value.describe()
                );
                Err(Diagnostic::new(Code::Type, message)
                    .at(span, value.describe())
                    .help(format!("its own value is `{}`", self.quote(setting.value.span)))
                    .into())
            }
            Err(error @ (NoValue::Error(_) | NoValue::Stopped(_))) => Err(error),
            _ => Ok(value),
        }
    }

    pub fn declare_variables(&mut self) {
        for statement in &self.file.statements {
            if let StatementKind::Var(var) = &statement.kind {
                let first_slot = self.variables.len();
                let shape = self.attempt(|this| this.elements(var, &var.indices, None));
                if let Some(shape) = shape.clone() {
                    self.variables.declared.push(Variable {
                        name: var.name.text.clone(),
                        first_slot,
                        shape,
                        domain_span: var.domain.span,
                    });
                }
                self.define(&var.name, shape.ok_or(NoValue::Reported));
            }
        }
    }

    /// Makes a slot for each element under `indices`. `initial` is their part of the initial
    /// value, which is read as soon as no named index remains.
    fn elements(&mut self, var: &Var, indices: &[Binder], initial: Option<Value>) -> Lowered<Value> {
        let initial = match initial {
            None if indices.iter().all(|index| !self.is_read_in(index, var)) => {
                Some(self.constant(&var.initial)?)
            }
            given => given,
        };
        let Some((index, inner)) = indices.split_first() else {
            return self.element(var, initial.expect("no index remains"));
        };
        let domain = self.domain(&index.domain)?;
        Ceiling::VARIABLES.check(self.variables.len().saturating_add(domain.len()), index.domain.span)?;
        self.spend_turns(domain.len(), index.domain.span)?;
        if let Some(Value::List(list)) = &initial
            && list.items.len() != domain.len()
        {
            let message = format!(
                "`{}` needs {} here, but is given {}",
                var.name.text,
                counted(domain.len(), "value"),
                list.items.len()
            );
            return Err(Diagnostic::new(Code::BadValue, message)
                .at(var.initial.span, "the wrong length")
                .also(index.domain.span, "its indices")
                .into());
        }
        let mut items = Vec::with_capacity(domain.len());
        for (position, value) in domain.values.clone().enumerate() {
            self.bind(index, Value::Scalar(domain.kind.clone(), Node::Const(value)));
            let part = match &initial {
                Some(Value::List(list)) => Some(list.items[position].clone()),
                same_for_all => same_for_all.clone(),
            };
            items.push(self.elements(var, inner, part)?);
        }
        Ok(Value::List(List::indexed(domain, items).into()))
    }

    fn is_read_in(&self, index: &Binder, var: &Var) -> bool {
        let symbol = index.name.as_ref().and_then(|name| self.names.at(name.span));
        symbol.and_then(|symbol| symbol.last_read).is_some_and(|span| var.initial.span.contains(span))
    }

    fn element(&mut self, var: &Var, initial: Value) -> Lowered<Value> {
        Ceiling::VARIABLES.check(self.variables.len() + 1, var.name.span)?;
        let domain = self.domain(&var.domain)?;
        let (low, high) = domain.values.clone().into_inner();
        if low > high {
            let empty = Diagnostic::new(
                Code::BadValue,
                format!("`{}` has no value that it could take", var.name.text),
            )
            .at(var.domain.span, format!("{low}..{high} is empty"));
            return Err(empty.help(format!("a range counts upwards: `{high}..{low}`")).into());
        }
        let value = self.as_type(initial, &domain.kind, var.initial.span)?;
        let value = self.known(value, var.initial.span)?;
        if !domain.values.contains(&value) {
            let outside = Diagnostic::new(
                Code::OutsideDomain,
                format!("`{}` starts at {value}, outside its domain {low}..{high}", var.name.text),
            );
            return Err(outside
                .at(var.initial.span, format!("this gives {value}"))
                .also(var.domain.span, "its domain")
                .into());
        }
        self.variables.domains.push(Bounds { low, high });
        self.variables.initial.push(value);
        Ok(Value::Scalar(domain.kind, Node::Slot(self.variables.len() - 1)))
    }
}
