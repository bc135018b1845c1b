//! Gives each name its meaning, whether or not the text around it is ever evaluated.

mod nodes;
mod scope;
mod uses;
mod wanted;

pub use nodes::add_nodes;

use scope::Scope;

use super::names::{Names, SymbolKind};
use super::tree::Value;
use crate::diagnostic::{Diagnostics, Span};
use crate::syntax::ast::{Expr, File, Kind, Statement, StatementKind, Text};

/// A value that replaces a `param`'s own.
#[derive(Debug)]
pub struct Override {
    pub name: Text,
    pub value: OverrideValue,
}

#[derive(Debug)]
pub enum OverrideValue {
    /// Read where the `param` stands.
    Written(Expr),
    Known(Value, Span),
}

/// Of the file's `expectations`, only those given are read. They are numbered after its statements.
pub fn resolve(
    file: &File,
    expectations: &[Statement],
    overrides: &[&Override],
    diagnostics: &mut Diagnostics,
) -> Names {
    let mut scope = Scope::new(file, diagnostics);
    if file.kind() == Kind::River {
        let has_sides =
            file.statements.iter().any(|statement| matches!(statement.kind, StatementKind::Sides(_)));
        scope.declare_river(has_sides);
    }
    for (number, statement) in file.statements.iter().enumerate() {
        scope.statement = number;
        declare(&mut scope, &statement.kind);
    }
    for (number, statement) in file.statements.iter().chain(expectations).enumerate() {
        scope.statement = number;
        scope.knows_all = matches!(statement.kind, StatementKind::Start(_) | StatementKind::Goal(_));
        uses::statement(&mut scope, statement);
    }
    for Override { name, value } in overrides.iter().copied() {
        if let (Some(statement), OverrideValue::Written(value)) = (scope.parameter(name), value) {
            scope.statement = statement;
            scope.above_only(|scope| uses::expr(scope, value));
        }
    }
    scope.warn_of_repeated_settings(overrides.iter().map(|given| &given.name));
    scope.finish()
}

fn declare(scope: &mut Scope, statement: &StatementKind) {
    match statement {
        StatementKind::Param(param) => scope.declare(&param.name, SymbolKind::Param),
        StatementKind::Def { name, .. } => scope.declare(name, SymbolKind::Def),
        StatementKind::Group { name, .. } => scope.declare(name, SymbolKind::Group),
        StatementKind::Var(var) => scope.declare(&var.name, SymbolKind::Var),
        StatementKind::Move(declared) => scope.declare(&declared.name, SymbolKind::Move),
        StatementKind::Sides(sides) => {
            for side in sides {
                scope.declare(side, SymbolKind::Side);
            }
        }
        StatementKind::Enum { name, values } => {
            scope.declare(name, SymbolKind::Enum);
            for value in values {
                scope.declare(value, SymbolKind::EnumValue);
            }
        }
        StatementKind::Entities(entities) => {
            for entity in entities {
                scope.declare(&entity.name, SymbolKind::Entity);
                for (name, _) in &entity.attributes {
                    if !name.text.eq_ignore_ascii_case("icon") {
                        scope.declare(name, SymbolKind::Attribute);
                    }
                }
            }
        }
        _ => {}
    }
}
