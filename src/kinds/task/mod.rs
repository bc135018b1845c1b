//! A puzzle as data: variables, moves with guards and effects, rules and a goal. And how that is searched.

mod actions;
mod auto;
mod canvas;
mod code;
mod compile;
mod derived;
mod draft;
mod evaluator;
mod guess;
mod index;
mod introduction;
mod merge;
mod model;
mod narrow;
mod price;
mod rules;
mod runner;
mod scenery;
mod setting;
mod space;
mod symmetry;
#[cfg(test)]
mod tests;
mod typed;
mod wanted;
mod words;

pub use derived::Estimator;
pub use draft::Draft;
pub use price::Price;
pub use scenery::Scenery;
pub use setting::Setting;
pub use space::TaskSpace;

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use super::constraint::Constraint;
use super::heuristics::Guide;
use super::packing::{Layout, PackedVariables};
use crate::diagnostic::Span;
use crate::expr::{Effect, Node, Type};
use crate::search::{Objective, States};
use crate::view::{Aim, Canvas, MoveName};
use introduction::Introduction;

#[derive(Clone, Debug)]
pub struct Task {
    pub(super) variables: PackedVariables,
    moves: Vec<Move>,
    move_statements: Vec<MoveStatement>,
    /// Only typed moves need it.
    moves_by_words: OnceLock<typed::MovesByWords>,
    constraints: Vec<Constraint>,
    goal: Node,
    guide: Guide<Node>,
    /// Present if it has a grid.
    canvas: Option<Canvas>,
    setting: Option<Arc<dyn Setting>>,
    introduction: Introduction,
    /// A bound on the nodes in all its expressions.
    size: usize,
    layout: Layout,
    starts: States,
    objective: Objective,
}

#[derive(Clone, Debug)]
struct MoveStatement {
    name: String,
    binders: Vec<String>,
    head: Span,
}

/// A `move` with values for its binders.
#[derive(Clone, Debug)]
pub struct Move {
    pub name: String,
    /// With the binders by name, where that is how it is shown.
    pub caption: Option<String>,
    /// The values of its binders, where they are all single ones.
    pub arguments: Box<[(Type, i64)]>,
    pub aim: Option<Aim>,
    /// Whether its binders take these values, where the state decides that. The guard begins with it.
    pub is_offered: Node,
    pub guard: Node,
    pub price: Price,
    pub effects: Vec<Effect>,
    pub head: Span,
}

impl Task {
    pub fn set_in(mut self, setting: Arc<dyn Setting>) -> Self {
        let steps = &self.moves[..setting.steps()];
        let steps = steps.iter().map(|step| MoveStatement {
            name: step.name.clone(),
            binders: vec![],
            head: step.head,
        });
        self.move_statements.splice(..0, steps);
        Self { setting: Some(setting), ..self }
    }

    /// How many of the first moves are its setting's.
    fn steps(&self) -> usize {
        self.setting.as_ref().map_or(0, |setting| setting.steps())
    }
}

impl Move {
    /// In nodes.
    fn size(&self) -> usize {
        let in_effects = Effect::all_in(&self.effects).into_iter().flat_map(Effect::own_nodes);
        in_effects.chain([&self.guard, &self.price.amount]).map(Node::size).sum()
    }

    /// The same, with an `if` around all that it does as a `require`: to change nothing is no move either.
    fn straightened(&self, variables: usize) -> Cow<'_, Self> {
        let tests = self.effects.iter().take_while(|effect| effect.only_looks(variables)).count();
        let (tests, [Effect::If(branches)]) = self.effects.split_at(tests) else {
            return Cow::Borrowed(self);
        };
        let [(condition, block), rest @ ..] = &branches[..] else { return Cow::Borrowed(self) };
        if rest.iter().any(|(condition, block)| condition.constant().is_none() || !block.is_empty()) {
            return Cow::Borrowed(self);
        }
        let effects = [tests, &[Effect::Require(condition.clone(), self.head)], block].concat();
        Cow::Owned(Self { effects, ..self.clone() }.straightened(variables).into_owned())
    }

    fn label(&self) -> &str {
        self.caption.as_ref().unwrap_or(&self.name)
    }

    fn full_name(&self) -> MoveName {
        MoveName { caption: self.caption.clone(), aim: self.aim, ..self.name.as_str().into() }
    }
}
