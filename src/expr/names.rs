//! Every declaration in a file, and which one each use of a name means.

use hashbrown::HashMap;

use crate::diagnostic::Span;
use crate::drawing::Point;
use crate::syntax::vocabulary::BuiltInName;

/// What a name means where the file gives it no meaning of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BuiltIn {
    Direction(Point),
    Other(BuiltInName),
}

impl BuiltIn {
    pub fn names() -> impl Iterator<Item = &'static str> {
        Point::NAMED.iter().map(|&(name, _)| name).chain(BuiltInName::NAMES.iter().copied())
    }

    pub fn named(word: &str) -> Option<Self> {
        Point::named(word).map(Self::Direction).or(BuiltInName::named(word).map(Self::Other))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SymbolKind {
    Param,
    Enum,
    EnumValue,
    Def,
    Group,
    Var,
    Entity,
    Attribute,
    Side,
    Move,
    /// Of a graph.
    Node,
    /// A binder, a `let` or a parameter of a `def`.
    Local,
    /// A `var` among effects.
    Scratch,
    BuiltIn(BuiltIn),
    /// `everyone` or `anyone`.
    Everyone,
}

impl SymbolKind {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Param => "parameter",
            Self::Enum => "enum",
            Self::EnumValue => "enum value",
            Self::Def => "definition",
            Self::Group => "group",
            Self::Var => "variable",
            Self::Entity => "entity",
            Self::Attribute => "attribute",
            Self::Side => "side",
            Self::Move => "move",
            Self::Node => "node",
            Self::Local => "local name",
            Self::Scratch => "scratch variable",
            Self::BuiltIn(_) => "built-in name",
            Self::Everyone => "built-in group",
        }
    }

    pub fn with_article(self) -> String {
        format!("{} {}", if self.noun().starts_with(['a', 'e']) { "an" } else { "a" }, self.noun())
    }
}

#[derive(Clone, Debug)]
pub struct Symbol {
    pub name: String,
    pub kind: SymbolKind,
    /// Absent for what is built in.
    pub span: Option<Span>,
    /// The number of the statement that declares it.
    pub statement: usize,
    pub last_read: Option<Span>,
}

#[derive(Clone, Debug, Default)]
pub struct Names {
    pub symbols: Vec<Symbol>,
    /// The symbol meant at each declaration and use.
    pub(super) meanings: HashMap<Span, usize>,
}

impl Names {
    pub fn id_at(&self, span: Span) -> Option<usize> {
        self.meanings.get(&span).copied()
    }

    pub fn at(&self, span: Span) -> Option<&Symbol> {
        Some(&self.symbols[self.id_at(span)?])
    }

    pub fn mentions(&self) -> impl Iterator<Item = (Span, &Symbol)> {
        self.meanings.iter().map(|(&span, &id)| (span, &self.symbols[id]))
    }

    pub fn of_kind(&self, kind: SymbolKind) -> impl Iterator<Item = &Symbol> {
        self.symbols.iter().filter(move |symbol| symbol.kind == kind)
    }
}
