//! The values of the built-in names.

use super::{Lowered, Lowerer};
use crate::diagnostic::Span;
use crate::drawing::Point;
use crate::expr::domain::Domain;
use crate::expr::names::{BuiltIn, SymbolKind};
use crate::expr::tree::Value;
use crate::expr::types::Type;
use crate::syntax::vocabulary::BuiltInName;

impl Lowerer<'_> {
    pub(super) fn built_in(&mut self, name: BuiltIn, span: Span) -> Lowered<Value> {
        let name = match name {
            BuiltIn::Direction(way) => return Ok(Value::constant(Type::Direction, way.packed())),
            BuiltIn::Other(name) => name,
        };
        let ways = |named: &[(&str, Point)]| {
            Value::constants(&Type::Direction, named.iter().map(|(_, way)| way.packed()))
        };
        Ok(match name {
            BuiltInName::Bool => Value::Domain(Domain::BOOL),
            BuiltInName::Direction | BuiltInName::Directions => ways(&Point::NAMED[..4]),
            BuiltInName::Diagonals => ways(&Point::NAMED[4..8]),
            BuiltInName::Cell => Value::Domain(Domain::cells(self.grid(span)?.dimensions())),
            BuiltInName::Grid => Value::Grid(self.grid(span)?),
            BuiltInName::Height => Value::number(self.read_drawing(span)?.height() as i64),
            BuiltInName::Width => Value::number(self.read_drawing(span)?.width as i64),
            BuiltInName::Symbols => {
                self.asked.any_symbol = true;
                let grid = self.grid(span)?;
                self.spend_nodes(grid.symbols.len(), span)?;
                Value::constants(&Type::Text, grid.symbols.iter().map(|symbol| symbol.0))
            }
            BuiltInName::Here | BuiltInName::Collected => return Err(self.not_constant(span).into()),
        })
    }

    /// For a name that stands for a part of the state.
    pub fn define_built_in(&mut self, name: BuiltInName, value: impl FnOnce() -> Value) {
        let kind = SymbolKind::BuiltIn(BuiltIn::Other(name));
        if let Some(id) = self.names.symbols.iter().position(|symbol| symbol.kind == kind) {
            self.values[id] = Some(Ok(value()));
        }
    }
}
