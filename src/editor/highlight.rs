//! The part that each token plays, for colouring it.

use std::ops::Range;

use super::Document;
use crate::diagnostic::SourceId;
use crate::expr::SymbolKind;
use crate::syntax::{Role, classify, vocabulary};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Highlight {
    Keyword,
    Number,
    Text,
    Comment,
    Operator,
    Variable,
    Parameter,
    Function,
    Type,
    EnumMember,
    Property,
}

impl Highlight {
    pub const ALL: [Self; 11] = [
        Self::Keyword,
        Self::Number,
        Self::Text,
        Self::Comment,
        Self::Operator,
        Self::Variable,
        Self::Parameter,
        Self::Function,
        Self::Type,
        Self::EnumMember,
        Self::Property,
    ];

    /// As editors call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Keyword => "keyword",
            Self::Number => "number",
            Self::Text => "string",
            Self::Comment => "comment",
            Self::Operator => "operator",
            Self::Variable => "variable",
            Self::Parameter => "parameter",
            Self::Function => "function",
            Self::Type => "type",
            Self::EnumMember => "enumMember",
            Self::Property => "property",
        }
    }
}

impl Document {
    /// In the order of the text. A drawing is one token of many lines.
    pub fn highlights(&self) -> impl Iterator<Item = (Range<usize>, Highlight)> {
        classify(self.text()).filter_map(|(bytes, role)| {
            let token = &self.text()[bytes.clone()];
            let highlight = match role {
                Role::Keyword => Highlight::Keyword,
                Role::Number => Highlight::Number,
                Role::Text => Highlight::Text,
                Role::Comment => Highlight::Comment,
                Role::Punctuation if "()[]{},:;.".contains(token) => return None,
                Role::Punctuation => Highlight::Operator,
                Role::Name => match self.names.at(SourceId::MAIN.span(bytes.clone())) {
                    Some(symbol) => of_symbol(symbol.kind),
                    None if vocabulary::is_function(token) => Highlight::Function,
                    None => Highlight::Variable,
                },
            };
            Some((bytes, highlight))
        })
    }
}

fn of_symbol(kind: SymbolKind) -> Highlight {
    match kind {
        SymbolKind::Param | SymbolKind::Local => Highlight::Parameter,
        SymbolKind::Def | SymbolKind::Move => Highlight::Function,
        SymbolKind::Enum | SymbolKind::Group | SymbolKind::Everyone => Highlight::Type,
        SymbolKind::EnumValue | SymbolKind::BuiltIn(_) | SymbolKind::Side | SymbolKind::Node => {
            Highlight::EnumMember
        }
        SymbolKind::Attribute => Highlight::Property,
        SymbolKind::Var | SymbolKind::Scratch | SymbolKind::Entity => Highlight::Variable,
    }
}
