//! Custom puzzles, made of variables and moves.

mod check;
mod evaluator;
mod filter;
mod merge;
mod rules;
mod space;
mod tables;
#[cfg(test)]
mod tests;
mod variant;

pub use check::check;
pub use space::CustomSpace;

use itertools::Itertools;

use super::constraint::Constraint;
use super::packing::{Layout, PackedVariables};
use super::{Change, Model};
use crate::diagnostic::words::quoted;
use crate::diagnostic::{Sources, Span};
use crate::expr::{Effect, Node, Ranges};

#[derive(Clone, Debug)]
pub struct Custom {
    pub variables: PackedVariables,
    moves: Vec<Move>,
    /// Each `move` statement's name and head.
    declared: Vec<(String, Span)>,
    constraints: Vec<Constraint>,
    goal: Node,
    pub heuristic: Option<Node>,
    /// A bound on the nodes in all its expressions.
    size: usize,
    layout: Layout,
    pub(super) start: Vec<u64>,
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

    pub fn move_names(&self) -> impl Iterator<Item = &str> + Clone {
        self.moves.iter().map(|step| step.name.as_str())
    }

    /// Small edits that might make the puzzle solvable: dropping a rule, or one move's `if`.
    pub fn changes<'a>(&'a self, sources: &'a Sources) -> impl Iterator<Item = Change> {
        let edited = |what: &str, span: Span, edit: &dyn Fn(&mut Self)| {
            let mut custom = self.clone();
            edit(&mut custom);
            Change {
                wording: format!(
                    "without the {what} on line {} (`{}`)",
                    sources.line(span),
                    quoted(sources.text(span))
                ),
                model: Model::Custom(custom.into()),
            }
        };
        let rules = self.constraints.iter().map(|rule| rule.span).dedup();
        let guarded =
            self.moves.iter().filter(|step| step.guard.constant().is_none()).map(|step| step.head).dedup();
        let fewer_rules = rules.map(move |span| {
            edited("rule", span, &|custom| custom.constraints.retain(|rule| rule.span != span))
        });
        fewer_rules.chain(guarded.map(move |head| {
            edited("`if`", head, &|custom| {
                custom
                    .moves
                    .iter_mut()
                    .filter(|step| step.head == head)
                    .for_each(|step| step.guard = Node::TRUE)
            })
        }))
    }
}
