//! A graph's nodes as symbols. They share no names with anything else, so only an editor needs these.

use crate::expr::names::{Names, Symbol, SymbolKind};
use crate::syntax::ast::File;

pub fn add_nodes(file: &File, names: &mut Names) {
    let mut ids = vec![None; file.node_names.len()];
    for node in file.node_declarations() {
        ids[node.name as usize].get_or_insert_with(|| {
            names.symbols.push(Symbol {
                name: file.name_of(node).into(),
                kind: SymbolKind::Node,
                span: Some(node.span),
                statement: 0,
                last_read: None,
            });
            names.symbols.len() - 1
        });
    }
    names.meanings.extend(file.mentions().filter_map(|node| Some((node.span, ids[node.name as usize]?))));
}
