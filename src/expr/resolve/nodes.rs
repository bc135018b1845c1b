//! A graph's nodes. They are matched exactly by their text, and share no names with anything else.

use hashbrown::HashMap;

use crate::diagnostic::words::quoted;
use crate::diagnostic::{Code, Diagnostic, Diagnostics, closest};
use crate::expr::names::{Names, Symbol, SymbolKind};
use crate::syntax::ast::{File, Heuristic, HeuristicBody, StatementKind, Target, Text};
use crate::syntax::written_node;

/// Without a `nodes` line, the edges declare them.
pub fn resolve(file: &File, names: &mut Names, diagnostics: &mut Diagnostics) {
    let are_listed =
        file.statements.iter().any(|statement| matches!(statement.kind, StatementKind::Nodes(_)));
    let declares = |statement: &StatementKind| match statement {
        StatementKind::Nodes(_) => true,
        StatementKind::Edges(_) => !are_listed,
        _ => false,
    };
    let mut ids: HashMap<&str, usize> = HashMap::new();
    for (number, statement) in file.statements.iter().enumerate().filter(|(_, line)| declares(&line.kind)) {
        for node in mentions(&statement.kind) {
            let id = *ids.entry(&node.text).or_insert_with(|| declare(node, number, names));
            names.meanings.insert(node.span, id);
        }
    }
    for statement in file.statements.iter().filter(|statement| !declares(&statement.kind)) {
        for node in mentions(&statement.kind) {
            if let Some(&id) = ids.get(node.text.as_str()) {
                names.meanings.insert(node.span, id);
            } else if file.damage.spans.is_empty() && !diagnostics.is_full() {
                diagnostics.push(unknown(node, names, are_listed));
            }
        }
    }
}

fn mentions(statement: &StatementKind) -> Vec<&Text> {
    match statement {
        StatementKind::Nodes(nodes)
        | StatementKind::Start(Target::Nodes(nodes))
        | StatementKind::Goal(Target::Nodes(nodes)) => nodes.iter().collect(),
        StatementKind::Edges(edges) => edges.iter().flat_map(|edge| [&edge.from, &edge.to]).collect(),
        StatementKind::Heuristic(Heuristic { body: HeuristicBody::Table(estimates), .. }) => {
            estimates.iter().map(|(node, _)| node).collect()
        }
        _ => vec![],
    }
}

fn declare(node: &Text, statement: usize, names: &mut Names) -> usize {
    names.symbols.push(Symbol {
        name: node.text.clone(),
        kind: SymbolKind::Node,
        span: Some(node.span),
        statement,
        last_read: None,
    });
    names.symbols.len() - 1
}

fn unknown(node: &Text, names: &Names, are_listed: bool) -> Diagnostic {
    const MOST_COMPARED: usize = 5_000;
    let (label, help) = if are_listed {
        ("not on the `nodes` line", "add it to the `nodes` line")
    } else {
        ("no edge has it", "give it an edge, or list every node on a `nodes` line")
    };
    let unknown =
        Diagnostic::new(Code::UnknownName, format!("there is no node called `{}`", quoted(&node.text)))
            .at(node.span, label)
            .help(help);
    let known = names.of_kind(SymbolKind::Node).take(MOST_COMPARED).map(|symbol| symbol.name.as_str());
    match closest(&node.text, known) {
        Some(meant) => unknown.did_you_mean(node.span, &written_node(meant)),
        None => unknown,
    }
}
