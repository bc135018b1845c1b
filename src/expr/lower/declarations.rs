//! Gives parameters, enums and variables their values.

use std::sync::Arc;

use super::extent::Held;
use super::{Lowered, Lowerer, NoValue};
use crate::diagnostic::words::counted;
use crate::diagnostic::{Ceiling, Code, Diagnostic, Span};
use crate::expr::bounds::Bounds;
use crate::expr::domain::Domain;
use crate::expr::effect::Effect;
use crate::expr::resolve::{Override, OverrideValue};
use crate::expr::tree::{List, Node, Value, VaryingList};
use crate::expr::types::{Enum, Type};
use crate::expr::variables::Variable;
use crate::syntax::ast::{Binder, Declaration, ExprKind, StatementKind};
use crate::syntax::vocabulary::is_foreign_type;

/// A declaration whose elements are being made.
struct Array<'a> {
    declared: &'a Declaration,
    ceiling: Ceiling,
    /// Of the value that they start from.
    span: Span,
}

impl<'a> Array<'a> {
    fn of_variables(declared: &'a Declaration) -> Self {
        Self { declared, ceiling: Ceiling::VARIABLES, span: declared.initial.span }
    }
}

/// Makes one element from the value that it starts with.
type MakeElement<'t, L> = &'t mut dyn FnMut(&mut L, Value) -> Lowered<Value>;

impl Lowerer<'_> {
    pub fn declare_constants(&mut self, overrides: &[&Override]) {
        for statement in &self.file.statements {
            match &statement.kind {
                StatementKind::Param(param) => {
                    let value = self.attempt(|this| this.parameter(param, overrides));
                    self.define(&param.name, value.ok_or(NoValue::Reported));
                }
                StatementKind::Enum { name, values } => {
                    let kind = Type::Enum(Arc::new(Enum {
                        name: name.text.clone(),
                        values: values.iter().map(|value| value.text.clone()).collect(),
                    }));
                    for (value, number) in values.iter().zip(0..) {
                        self.define(value, Ok(Value::constant(kind.clone(), number)));
                    }
                    self.define(name, Ok(Value::Domain(Domain::range(kind, 0..=values.len() as i64 - 1))));
                }
                _ => {}
            }
        }
    }

    fn parameter(&mut self, param: &Declaration, overrides: &[&Override]) -> Lowered<Value> {
        let id = self.names.id_at(param.name.span);
        let latest = overrides.iter().rfind(|given| self.names.id_at(given.name.span) == id);
        let (value, span) = match latest.map(|given| &given.value) {
            None => return self.parameter_from(param, None),
            Some(OverrideValue::Known(value, span)) => (value.clone(), *span),
            Some(OverrideValue::Written(value)) => (self.constant(value)?, value.span),
        };
        let value = self.parameter_from(param, Some((value, span)))?;
        match self.parameter_from(param, None) {
            Ok(own) if !own.is_like(&value) => {
                let message = format!(
                    "`{}` is {}, so it cannot be set to {}",
                    param.name.text,
                    own.describe(),
                    value.describe()
                );
                Err(Diagnostic::new(Code::Type, message)
                    .at(span, value.describe())
                    .help(format!("its own value is `{}`", self.quote(param.initial.span)))
                    .into())
            }
            // Its own value need not fit indices that have been set too.
            Err(NoValue::Error(error)) if error.code == Code::BadValue && !param.indices.is_empty() => {
                Ok(value)
            }
            Err(error @ (NoValue::Error(_) | NoValue::Stopped(_))) => Err(error),
            _ => Ok(value),
        }
    }

    /// From the value that is given, or else from its own.
    fn parameter_from(&mut self, param: &Declaration, given: Option<(Value, Span)>) -> Lowered<Value> {
        let span = given.as_ref().map_or(param.initial.span, |&(_, span)| span);
        let array = Array { declared: param, ceiling: Ceiling::ELEMENTS, span };
        self.elements(&array, &param.indices, given.map(|(value, _)| value), &mut |this, value| match value {
            _ if !value.is_constant() => Err(this.not_constant(span).into()),
            Value::List(_) if !param.indices.is_empty() => {
                let error = this.mismatch("a single value for each index", &value, span);
                Err(error.help("give it one more index").into())
            }
            _ => Ok(value),
        })
    }

    pub fn declare_variables(&mut self) {
        for statement in &self.file.statements {
            if let StatementKind::Var(var) = &statement.kind {
                let first_slot = self.variables.len();
                let shape = self.attempt(|this| {
                    this.elements(&Array::of_variables(var), &var.indices, None, &mut |this, initial| {
                        this.slots(var, initial)
                    })
                });
                if let Some(shape) = shape.clone() {
                    self.variables.declared.push(Variable {
                        name: var.name.text.clone(),
                        slots: first_slot..self.variables.len(),
                        shape,
                        domain_span: var.domain.as_ref().map_or(var.name.span, |domain| domain.span),
                    });
                }
                self.define(&var.name, shape.ok_or(NoValue::Reported));
            }
        }
    }

    /// One that no statement declares: a single value, or an array over `indices`.
    pub fn add_variable(
        &mut self,
        name: &str,
        indices: Option<Domain>,
        domain: &Domain,
        initial: &[i64],
        span: Span,
    ) -> Lowered<Value> {
        let slots = self.variables.len()..self.variables.len() + initial.len();
        Ceiling::VARIABLES.check(slots.end, span)?;
        let slot = |&value: &i64| Node::Slot(self.variables.add_slot(domain.clone(), value));
        let mut items: Vec<Value> =
            initial.iter().map(slot).map(|slot| Value::Scalar(domain.kind.clone(), slot)).collect();
        let shape = match indices {
            Some(indices) => Value::List(List::indexed(indices, items).into()),
            None => items.remove(0),
        };
        self.variables.declared.push(Variable {
            name: name.into(),
            slots,
            shape: shape.clone(),
            domain_span: span,
        });
        Ok(shape)
    }

    /// It is never packed into a state, so its domain only gives its type.
    pub(super) fn declare_scratch(&mut self, var: &Declaration, into: &mut Vec<Effect>) -> Lowered<()> {
        let span = var.initial.span;
        let shape = self.elements(&Array::of_variables(var), &var.indices, None, &mut |this, initial| {
            let domain = var.domain.as_ref().map(|domain| this.domain(domain)).transpose()?;
            let initial = match (&var.capacity, &domain) {
                (Some(capacity), Some(domain)) => {
                    Value::Varying(this.filled_stack(var, capacity, domain, &initial)?.into())
                }
                (_, Some(domain)) => {
                    Value::Scalar(domain.kind.clone(), this.as_type(initial, &domain.kind, span)?)
                }
                (_, None) => initial,
            };
            this.spend_nodes(initial.node_count(), span)?;
            // A stack's length comes first.
            let mut lengths =
                initial.as_stack().map(|stack| Bounds { low: 0, high: stack.room.items.len() as i64 });
            Ok(initial.mapped(&mut |node| {
                let bounds = lengths.take().or(domain.as_ref().map(Bounds::of)).unwrap_or(Bounds::ANY);
                let slot = this.add_held(Held::Within(bounds));
                into.push(Effect::Assign { target: slot.clone(), value: node.clone(), span });
                slot
            }))
        })?;
        self.define(&var.name, Ok(shape));
        Ok(())
    }

    /// Makes each element under `indices`. `initial` is their part of the initial value, which is read
    /// as soon as no index that it uses remains.
    fn elements(
        &mut self,
        array: &Array,
        indices: &[Binder],
        initial: Option<Value>,
        element: MakeElement<Self>,
    ) -> Lowered<Value> {
        let declared = array.declared;
        let is_due = initial.is_none() && indices.iter().all(|index| !self.is_read_in(index, declared));
        let initial = match &declared.initial.kind {
            _ if !is_due => initial,
            ExprKind::AnyOf(among) if !self.is_in_effects => {
                let options = self.options(among)?;
                // Where they are single values, each element has a choice of its own.
                if indices.is_empty() || options[0].shape().0 > usize::from(declared.capacity.is_some()) {
                    return self.choice(options, among.span, |this, option| {
                        this.elements(array, indices, Some(option), element)
                    });
                }
                None
            }
            _ => Some(self.data(&declared.initial)?),
        };
        let Some((index, inner)) = indices.split_first() else {
            return element(self, initial.expect("no index remains"));
        };
        let domain = self.domain(&index.domain)?;
        array.ceiling.check(domain.len(), index.domain.span)?;
        self.spend_turns(domain.len(), index.domain.span)?;
        let initial = if inner.is_empty() { initial.map(|rows| rows.laid_over(&domain)) } else { initial };
        // A stack's own items are not dealt out among the indices.
        let is_dealt_out = |list: &List| list.depth > usize::from(declared.capacity.is_some());
        if let Some(Value::List(list)) = &initial
            && is_dealt_out(list)
            && list.items.len() != domain.len()
        {
            let needed = counted(domain.len(), "value");
            let message =
                format!("`{}` needs {needed} here, but is given {}", declared.name.text, list.items.len());
            return Err(Diagnostic::new(Code::BadValue, message)
                .at(array.span, "the wrong length")
                .also(index.domain.span, "its indices")
                .into());
        }
        let is_worked_out =
            initial.is_none() && inner.is_empty() && !matches!(declared.initial.kind, ExprKind::AnyOf(_));
        let formula = if is_worked_out { self.formula(&declared.initial, index, &domain) } else { None };
        let mut items = Vec::with_capacity(domain.len());
        for (position, value) in domain.values().enumerate() {
            self.check_limits(1)?;
            self.bind(index, Value::constant(domain.kind.clone(), value));
            if let Some(result) = formula.as_ref().and_then(|formula| formula.at(value)) {
                items.push(element(self, result)?);
                continue;
            }
            let part = match &initial {
                Some(Value::List(list)) if is_dealt_out(list) => Some(list.items[position].clone()),
                same_for_all => same_for_all.clone(),
            };
            items.push(self.elements(array, inner, part, element)?);
        }
        Ok(Value::List(List::indexed(domain, items).into()))
    }

    fn is_read_in(&self, index: &Binder, declared: &Declaration) -> bool {
        let symbol = index.name.as_ref().and_then(|name| self.names.at(name.span));
        symbol.and_then(|symbol| symbol.last_read).is_some_and(|span| declared.initial.span.contains(span))
    }

    /// Adds one element of a variable to the state.
    fn slots(&mut self, var: &Declaration, initial: Value) -> Lowered<Value> {
        let name = &var.name.text;
        let (domain, domain_span) = match &var.domain {
            Some(domain)
                if domain.first.as_name().is_some_and(is_foreign_type)
                    && self.names.at(domain.first.span).is_none() =>
            {
                return Err(self.missing_domain(var, &initial).into());
            }
            Some(domain) => (self.domain(domain)?, domain.span),
            None => (self.implied_domain(var, &initial)?, var.name.span),
        };
        if domain.len() == 0 {
            let mut empty =
                Diagnostic::new(Code::BadValue, format!("`{name}` has no value that it could take"))
                    .at(domain_span, format!("{domain} is empty"));
            if let (Type::Number, (low, high)) = (&domain.kind, domain.extremes()) {
                empty = empty.help(format!("a range counts upwards: `{high}..{low}`"));
            }
            return Err(empty.into());
        }
        let Some(capacity) = &var.capacity else { return self.slot(var, (domain, domain_span), initial) };
        let stack = self.filled_stack(var, capacity, &domain, &initial)?;
        let lengths = Domain::range(Type::Number, 0..=stack.room.items.len() as i64);
        let length = self.known(stack.length.clone(), var.initial.span)?;
        let length = Node::Slot(self.variables.add_slot(lengths, length));
        let items =
            stack.room.items.iter().map(|item| self.slot(var, (domain.clone(), domain_span), item.clone()));
        let room = List { element: Some(domain.kind.clone()), ..List::of(items.collect::<Lowered<_>>()?) };
        Ok(Value::Varying(VaryingList { room: room.into(), length, ..stack }.into()))
    }

    fn slot(
        &mut self,
        var: &Declaration,
        (domain, domain_span): (Domain, Span),
        initial: Value,
    ) -> Lowered<Value> {
        Ceiling::VARIABLES.check(self.variables.len() + 1, var.name.span)?;
        let name = &var.name.text;
        let value = self.as_type(initial, &domain.kind, var.initial.span)?;
        let value = self.known(value, var.initial.span)?;
        if !domain.contains(value) {
            let value = domain.kind.written(value);
            let message = format!("`{name}` starts at {value}, outside its domain {domain}");
            return Err(Diagnostic::new(Code::OutsideDomain, message)
                .at(var.initial.span, format!("this gives {value}"))
                .also(domain_span, "its domain")
                .into());
        }
        Ok(Value::Scalar(domain.kind.clone(), Node::Slot(self.variables.add_slot(domain, value))))
    }

    fn implied_domain(&mut self, var: &Declaration, initial: &Value) -> Lowered<Domain> {
        match initial {
            Value::Scalar(Type::Condition, _) => return Ok(Domain::BOOL),
            Value::Scalar(Type::Point, _) if self.file.drawing().is_some() => {
                return Ok(Domain::cells(self.grid(var.name.span)?.dimensions()));
            }
            _ => {}
        }
        Err(self.missing_domain(var, initial).into())
    }
}
