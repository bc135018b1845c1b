//! Custom puzzles, made of variables and moves.

mod check;
mod evaluator;
mod filter;
mod merge;
mod model;
mod rules;
mod space;
mod tables;
#[cfg(test)]
mod tests;
mod typed;
mod variant;

pub use check::check;
pub use space::CustomSpace;

use super::constraint::Constraint;
use super::heuristics::Guide;
use super::packing::{Layout, PackedVariables};
use crate::diagnostic::Span;
use crate::expr::{Effect, Node, Ranges};

#[derive(Clone, Debug)]
pub struct Custom {
    variables: PackedVariables,
    moves: Vec<Move>,
    /// Each `move` statement's name and head.
    declared: Vec<(String, Span)>,
    constraints: Vec<Constraint>,
    goal: Node,
    guide: Guide<Node>,
    /// A bound on the nodes in all its expressions.
    size: usize,
    layout: Layout,
    start: Vec<u64>,
}

/// A `move` with values for its binders.
#[derive(Clone, Debug)]
struct Move {
    name: String,
    guard: Node,
    cost: Node,
    effects: Vec<Effect>,
    head: Span,
    cost_span: Option<Span>,
}

impl Custom {
    fn ranges(&self) -> Ranges<'_> {
        Ranges { slots: &self.variables.declared.domains, tally: &|_| None }
    }
}
