//! Turns syntax into values and nodes: checks types, expands `def`s and unrolls loops.

mod arithmetic;
mod built_ins;
mod calls;
mod crowds;
mod declarations;
mod domains;
mod drawing;
mod effects;
mod extent;
mod folds;
mod formula;
mod grid;
mod indexing;
mod lists;
mod loops;
mod membership;
mod mistakes;
mod operators;
mod spending;
mod stacks;
mod starts;
mod suggested;
mod turns;
mod typed;

pub use domains::not_one_character;
pub use drawing::drawing_of;
pub use loops::Owner;

use std::sync::Arc;

use super::names::{Names, SymbolKind};
use super::stack::with_enough_stack;
use super::tree::{Node, Value};
use super::types::Type;
use super::variables::Variables;
use crate::diagnostic::words::quoted;
use crate::diagnostic::{Ceiling, Code, Diagnostic, Diagnostics, Fault, Sources, Span};
use crate::drawing::{Drawing, TextId};
use crate::limits::{Limits, Stop};
use crate::syntax::ast::{Expr, ExprKind, File, Text};
use spending::Spent;

/// Why an expression has no value.
#[derive(Clone, Debug)]
pub enum NoValue {
    /// It faults, which counts only where it would be evaluated.
    Fault(Fault),
    Error(Fault),
    /// It depends on a mistake that has been reported.
    Reported,
    Stopped(Stop),
}

impl From<Stop> for NoValue {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

impl From<Diagnostic> for NoValue {
    fn from(error: Diagnostic) -> Self {
        Self::Error(error.into())
    }
}

impl From<Fault> for NoValue {
    fn from(error: Fault) -> Self {
        Self::Error(error)
    }
}

pub type Lowered<T> = Result<T, NoValue>;

/// What an expression may ask about a river.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd)]
pub enum Context {
    /// The whole state, but no place in it.
    State,
    Place,
    /// A place, during a crossing.
    Crossing,
}

/// What has been read since it was last reset.
#[derive(Clone, Copy, Default)]
struct Reads {
    /// Something that the command line can replace: a `param` or the drawing.
    param: bool,
    entity: bool,
    outermost_local: Option<usize>,
}

impl Reads {
    fn with(self, other: Self) -> Self {
        Self {
            param: self.param || other.param,
            entity: self.entity || other.entity,
            outermost_local: self.outermost_local.into_iter().chain(other.outermost_local).min(),
        }
    }
}

/// What has been asked of the drawing.
#[derive(Clone, Copy, Default)]
pub struct Asked {
    pub walls: bool,
    /// Something that gives a meaning to symbols which the file does not name.
    pub any_symbol: bool,
}

pub struct Lowerer<'a> {
    pub file: &'a File,
    pub sources: &'a Sources,
    pub names: &'a Names,
    pub diagnostics: &'a mut Diagnostics,
    pub limits: &'a Limits,
    /// Once this is set nothing more is checked, and whatever was built is not to be used.
    pub stopped: Option<Stop>,
    pub variables: Variables,
    pub context: Context,
    /// Of the file's maze or grid, if it could be read.
    pub drawing: Option<Arc<Drawing>>,
    pub asked: Asked,
    answers: grid::Answers,
    /// By symbol. Nothing is recursive, so a binder needs no stack.
    values: Vec<Option<Lowered<Value>>>,
    entities: usize,
    reads: Reads,
    depth: usize,
    spent: Spent,
    lets: Vec<extent::Held>,
    is_in_effects: bool,
    extents: extent::Extents,
    past_a_limit: bool,
}

impl<'a> Lowerer<'a> {
    pub fn new(
        file: &'a File,
        sources: &'a Sources,
        names: &'a Names,
        diagnostics: &'a mut Diagnostics,
        limits: &'a Limits,
    ) -> Self {
        Self {
            file,
            sources,
            names,
            diagnostics,
            limits,
            stopped: None,
            variables: Variables::default(),
            context: Context::State,
            drawing: None,
            asked: Asked::default(),
            answers: Default::default(),
            values: vec![None; names.symbols.len()],
            entities: 0,
            reads: Reads::default(),
            depth: 0,
            spent: Spent::default(),
            lets: vec![],
            is_in_effects: false,
            extents: Default::default(),
            past_a_limit: false,
        }
    }

    /// Runs one independent check, reporting what goes wrong in it.
    pub fn attempt<T>(&mut self, check: impl FnOnce(&mut Self) -> Lowered<T>) -> Option<T> {
        if self.past_a_limit || self.stopped.is_some() || self.diagnostics.is_full() {
            return None;
        }
        match check(self) {
            Ok(value) => return Some(value),
            Err(NoValue::Fault(error) | NoValue::Error(error)) => {
                self.past_a_limit = error.code == Code::Limit;
                self.diagnostics.push(*error);
            }
            Err(NoValue::Reported) => {}
            Err(NoValue::Stopped(stop)) => self.stopped = Some(stop),
        }
        None
    }

    /// Whether everything so far was understood, so that what seems missing really is.
    pub fn is_sound(&self) -> bool {
        self.file.damage.spans.is_empty() && !self.diagnostics.has_errors() && self.stopped.is_none()
    }

    /// Reports a missing statement, unless a line that could not be read may be that statement.
    pub fn report_missing(&mut self, error: Diagnostic) {
        if self.file.damage.spans.is_empty() {
            self.diagnostics.push(error);
        }
    }

    pub fn define(&mut self, name: &Text, value: Lowered<Value>) {
        if let Some(id) = self.names.id_at(name.span) {
            self.values[id] = Some(value);
        }
    }

    /// What the name at a span stands for now.
    pub fn value_at(&self, name: Span) -> Option<&Value> {
        self.values[self.names.id_at(name)?].as_ref()?.as_ref().ok()
    }

    pub fn quote(&self, span: Span) -> String {
        quoted(self.sources.text(span))
    }

    pub fn value(&mut self, expr: &Expr) -> Lowered<Value> {
        self.spend_nodes(1, expr.span)?;
        Ceiling::EXPANDED_NESTING.check(self.depth, expr.span)?;
        self.depth += 1;
        let value = with_enough_stack(|| self.value_by_kind(expr));
        self.depth -= 1;
        match value? {
            Value::Scalar(_, Node::Fault(fault)) => Err(NoValue::Fault(fault)),
            value => Ok(value),
        }
    }

    fn value_by_kind(&mut self, expr: &Expr) -> Lowered<Value> {
        let span = expr.span;
        match &expr.kind {
            ExprKind::Number(number) => Ok(Value::number(*number)),
            ExprKind::Bool(truth) => Ok(Value::condition(Node::Const((*truth).into()))),
            ExprKind::String(text) => Ok(Value::constant(Type::Text, TextId::of(text).0)),
            ExprKind::Point(parts) => {
                let row = self.number(&parts[0])?;
                Ok(Value::Scalar(Type::Point, self.point(row, &parts[1], span)?))
            }
            ExprKind::In(element, among) => self.membership(element, among).map(Value::condition),
            ExprKind::File(file) => self.value(file.lines.as_ref().ok_or(NoValue::Reported)?),
            ExprKind::AnyOf(_) => Err(starts::misplaced_choice(span).into()),
            ExprKind::Name(_) => self.named(span),
            ExprKind::Bracketed(inner) => self.value(inner),
            ExprKind::List(items) => self.list(items, span),
            ExprKind::Index(list, indices) => self.index(list, indices),
            ExprKind::Call(function, arguments) => self.call(function, arguments, span),
            ExprKind::Fold(fold) => self.fold(fold, span),
            ExprKind::If(branches, otherwise) => self.conditional(branches, otherwise),
            ExprKind::Or(_) | ExprKind::And(_) | ExprKind::Not(_) => {
                self.logic(expr, Self::condition).map(Value::condition)
            }
            ExprKind::Compare(comparison, sides) => self.comparison(*comparison, sides).map(Value::condition),
            ExprKind::Arithmetic(first, rest) => self.arithmetic(first, rest),
            ExprKind::Negate(inner) => self.negative(inner, span),
            ExprKind::Power(tower) => self.power(tower),
            ExprKind::Presence(who, presence) => {
                let crowd = self.value(who)?;
                self.presence(&crowd, who, *presence).map(Value::condition)
            }
            ExprKind::CountOn(who, side) => self.count_on(who, side),
            ExprKind::Leaving(side) => self.heading(side, true, span),
            ExprKind::Reaching(side) => self.heading(side, false, span),
        }
    }

    fn named(&mut self, span: Span) -> Lowered<Value> {
        let id = self.names.id_at(span).ok_or(NoValue::Reported)?;
        let symbol = &self.names.symbols[id];
        match symbol.kind {
            SymbolKind::Def => return self.expand(symbol, &[], span),
            SymbolKind::BuiltIn(name) if self.values[id].is_none() => return self.built_in(name, span),
            SymbolKind::Param => self.reads.param = true,
            SymbolKind::Entity | SymbolKind::Group | SymbolKind::Everyone => self.reads.entity = true,
            SymbolKind::Local => {
                self.reads = self.reads.with(Reads { outermost_local: Some(id), ..Reads::default() })
            }
            _ => {}
        }
        let value = self.values[id].clone().unwrap_or_else(|| Err(self.not_constant(span).into()))?;
        // An argument is written out wherever it is used.
        if let Value::Scalar(_, node) = &value
            && node.constant().is_none()
        {
            Ceiling::EXPANDED_NESTING.check(self.depth + node.depth(), span)?;
            self.spend_nodes(node.size() - 1, span)?;
        }
        Ok(value)
    }
}
