//! What a name is expected to be, where it stands.

use crate::expr::names::SymbolKind;
use crate::syntax::ast::Text;
use crate::syntax::vocabulary::{BuiltInHeuristic, Function};

#[derive(Clone, Copy)]
pub enum Wanted<'a> {
    Value,
    /// A variable that is only written.
    Target,
    Entity,
    /// An entity, or `boat`.
    Party,
    Side,
    Attribute,
    Function,
    /// An enum, a list or `bool`.
    Domain,
    Parameter,
    /// A value, or a heuristic that is built in.
    Heuristic,
    /// The number in front of this entity.
    AmountOf(&'a Text),
}

impl Wanted<'_> {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Entity | Self::Party => "no entity",
            Self::Side => "no side",
            Self::Attribute => "no attribute",
            Self::Function => "no function",
            Self::Target => "no variable",
            Self::Parameter | Self::AmountOf(_) => "no parameter",
            Self::Value | Self::Domain | Self::Heuristic => "nothing",
        }
    }

    pub fn accepts(self, kind: SymbolKind) -> bool {
        use SymbolKind::*;
        match self {
            Self::Entity | Self::Party => matches!(kind, Entity | Group | Everyone),
            Self::Side => kind == Side,
            Self::Attribute => kind == Attribute,
            Self::Function => kind == Def,
            Self::Target => matches!(kind, Var | Scratch),
            Self::Parameter | Self::AmountOf(_) => kind == Param,
            Self::Value | Self::Domain | Self::Heuristic => kind != Move,
        }
    }

    /// The words that may stand here without being names of anything.
    pub fn keywords(self) -> &'static [&'static str] {
        match self {
            Self::Party => &["boat"],
            Self::Function => Function::NAMES,
            Self::Heuristic => BuiltInHeuristic::NAMES,
            _ => &[],
        }
    }
}
