//! An `expect` line, with its figure and its settings worked out.

use super::rules::cost_of;
use crate::diagnostic::Span;
use crate::expr::{Lowered, Lowerer, NoValue, Override, OverrideValue};
use crate::search::Cost;
use crate::syntax::ast::{Expect, Measure};

#[derive(Debug)]
pub struct Expectation {
    pub span: Span,
    /// Absent for `expect unsolvable`.
    pub figure: Option<(Measure, Cost)>,
    pub with: Vec<Override>,
}

impl Expectation {
    pub(super) fn new(lowerer: &mut Lowerer, expect: &Expect, span: Span) -> Lowered<Self> {
        let mut with = vec![];
        for setting in &expect.with {
            let value = OverrideValue::Known(lowerer.constant(&setting.value)?, setting.value.span);
            with.push(Override { name: setting.name.clone(), value });
        }
        let Some((measure, figure)) = &expect.figure else { return Ok(Self { span, figure: None, with }) };
        let figure = match cost_of(lowerer, figure) {
            // Under `with`, the figure is read again, and only that reading may fault.
            Err(NoValue::Fault(_)) if !with.is_empty() => Cost::of(-1),
            figure => figure?,
        };
        Ok(Self { span, figure: Some((*measure, figure)), with })
    }
}
