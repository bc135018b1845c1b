//! Warns of declarations that nothing reads.

use std::collections::HashSet;

use crate::diagnostic::{Code, Diagnostic};
use crate::expr::{Names, SymbolKind};

pub fn unused(names: &Names) -> impl Iterator<Item = Diagnostic> {
    use SymbolKind::*;
    let enums_in_use: HashSet<usize> = names
        .of_kind(EnumValue)
        .filter(|value| value.last_read.is_some())
        .map(|value| value.statement)
        .collect();
    let unread = names
        .symbols
        .iter()
        .filter(move |symbol| symbol.last_read.is_none() && !enums_in_use.contains(&symbol.statement));
    unread.filter_map(|symbol| {
        let help = match symbol.kind {
            Attribute => format!(
                "use it, as in `boat capacity 100 by {0}` or `cost max({0})`, or remove it",
                symbol.name
            ),
            Param | Enum | Def | Group | Var => "use it or remove it".into(),
            _ => return None,
        };
        Some(
            Diagnostic::new(
                Code::Unused,
                format!("nothing reads the {} `{}`", symbol.kind.noun(), symbol.name),
            )
            .at(symbol.span?, "declared here")
            .help(help),
        )
    })
}
