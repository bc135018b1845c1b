//! A file's heuristics, and the choice of one. A model holds only the one that was chosen.

use itertools::Itertools;

use super::EstimateSource;
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::expr::{Lowered, Lowerer, Node};
use crate::syntax::ast::{Expr, File, Heuristic, HeuristicBody, StatementKind};
use crate::syntax::vocabulary::BuiltInHeuristic;

/// What estimates the cost still to pay. `T` is the form that a kind gives to an author's heuristic.
#[derive(Clone, Debug)]
pub enum Guide<T> {
    Zero,
    Derived,
    Author(T),
    /// A straight line, by the square of its length.
    Root(T),
}

impl<T> Guide<T> {
    /// `derived` is what the kind's own estimate is.
    pub fn source(&self, derived: EstimateSource) -> EstimateSource {
        match self {
            Self::Zero => EstimateSource::None,
            Self::Derived => derived,
            Self::Author(_) | Self::Root(_) => EstimateSource::Author,
        }
    }

    fn trusted(built_in: Option<BuiltInHeuristic>) -> Option<Self> {
        match built_in? {
            BuiltInHeuristic::Zero => Some(Self::Zero),
            BuiltInHeuristic::Derived => Some(Self::Derived),
            _ => None,
        }
    }
}

/// One heuristic as it is written. A second statement of its name is an error.
pub struct Definition<'a> {
    pub name: &'a str,
    pub lines: Vec<(&'a HeuristicBody, Span)>,
}

/// In the order of their first lines.
pub fn definitions(file: &File) -> Vec<Definition<'_>> {
    let lines = file.statements.iter().filter_map(|statement| match &statement.kind {
        StatementKind::Heuristic(heuristic) => Some((heuristic, statement.span)),
        _ => None,
    });
    let by_name = lines.into_group_map_by(|(heuristic, _)| heuristic.name.as_ref().map(|name| &name.text));
    let definition = |lines: Vec<_>| Definition {
        name: lines.first().map_or("", |&(heuristic, _)| name_of(heuristic)),
        lines: lines.into_iter().map(|(heuristic, span): (&Heuristic, _)| (&heuristic.body, span)).collect(),
    };
    by_name.into_values().map(definition).sorted_by_key(|definition| definition.lines[0].1).collect()
}

/// One without a name goes by its only word, as `heuristic manhattan` does, or else by the keyword.
fn name_of(heuristic: &Heuristic) -> &str {
    match (&heuristic.name, &heuristic.body) {
        (Some(name), _) => &name.text,
        (None, HeuristicBody::Formula(formula)) => formula.as_name().unwrap_or("heuristic"),
        (None, HeuristicBody::Table(_)) => "heuristic",
    }
}

pub fn is_trusted(name: &str) -> bool {
    Guide::<()>::trusted(BuiltInHeuristic::named(name)).is_some()
}

/// Checks every heuristic with `read`, and keeps the one named, or else the first, or else `default`.
pub fn choose<T>(
    lowerer: &mut Lowerer,
    chosen: Option<&str>,
    default: Guide<T>,
    mut read: impl FnMut(&mut Lowerer, &Definition) -> Lowered<T>,
) -> Guide<T> {
    let mut kept = None;
    for definition in definitions(lowerer.file) {
        let guide = lowerer.attempt(|lowerer| {
            definition.check_lines()?;
            match Guide::trusted(definition.built_in(lowerer)) {
                Some(trusted) => Ok(trusted),
                None if definition.built_in(lowerer) == Some(BuiltInHeuristic::Euclidean) => {
                    read(lowerer, &definition).map(Guide::Root)
                }
                None => read(lowerer, &definition).map(Guide::Author),
            }
        });
        if kept.is_none() && chosen.is_none_or(|name| name == definition.name) {
            kept = guide;
        }
    }
    kept.or(Guide::trusted(chosen.and_then(BuiltInHeuristic::named))).unwrap_or(default)
}

impl Definition<'_> {
    fn check_lines(&self) -> Lowered<()> {
        let [(_, first), (_, second), ..] = &self.lines[..] else { return Ok(()) };
        let error = Diagnostic::new(Code::Repeated, "each `heuristic` needs a name of its own")
            .at(*second, "the second")
            .also(*first, "the first");
        Err(error.help("name them, as in `heuristic misplaced = ...`, or keep one").into())
    }

    pub fn formula(&self) -> Option<&Expr> {
        match self.lines[0].0 {
            HeuristicBody::Formula(formula) => Some(formula),
            HeuristicBody::Table(_) => None,
        }
    }

    /// A name that the file declares keeps its own meaning.
    pub fn built_in(&self, lowerer: &Lowerer) -> Option<BuiltInHeuristic> {
        let formula = self.formula().filter(|formula| lowerer.names.at(formula.span).is_none())?;
        BuiltInHeuristic::named(formula.as_name()?)
    }

    /// For one that is neither a table nor a distance.
    pub fn as_node(&self, lowerer: &mut Lowerer) -> Lowered<Node> {
        let formula = self.formula().expect("only a graph has tables");
        if self.built_in(lowerer).is_some() {
            let message = format!("only a maze has the heuristic `{}`", lowerer.quote(formula.span));
            let error =
                Diagnostic::new(Code::WrongKind, message).at(formula.span, "there are no cells to measure");
            return Err(error.help("write an expression, or use `zero` or `derived`").into());
        }
        lowerer.number(formula)
    }

    /// In a kind that has no variables.
    pub fn as_constant(&self, lowerer: &mut Lowerer) -> Lowered<i64> {
        let node = self.as_node(lowerer)?;
        lowerer.known(node, self.lines[0].1)
    }
}
