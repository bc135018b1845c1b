//! What a file of data held, as a `.puzzle` file would write it.

use itertools::Itertools;

use crate::diagnostic::SourceId;
use crate::syntax::ast::{Amount, Expr, ExprKind, File, Heuristic, HeuristicBody, Mention, StatementKind};
use crate::syntax::{written_decimal, written_node, written_string};

pub fn written_list(list: &Expr) -> String {
    match &list.kind {
        ExprKind::List(items) => format!("[{}]", items.iter().map(written_list).format(", ")),
        ExprKind::Number(number) => number.to_string(),
        ExprKind::String(text) => written_string(text),
        _ => unreachable!("a file holds only numbers and texts"),
    }
}

/// The statements that came from one source.
pub fn written_import(file: &File, source: SourceId) -> String {
    let is_own = |node: &Mention| node.span.source == source;
    let name = |node: Mention| written_node(file.name_of(node));
    let mut lines = file
        .listed_nodes()
        .iter()
        .filter(|node| is_own(node))
        .map(|&node| format!("nodes {}", name(node)))
        .collect_vec();
    for edge in file.edges().iter().filter(|edge| is_own(&edge.from)) {
        let arrow = if edge.is_one_way { "->" } else { "<->" };
        let cost = edge.cost.as_ref().map_or(String::new(), |cost| format!(": {}", decimal(cost)));
        lines.push(format!("{} {arrow} {}{cost}", name(edge.from), name(edge.to)));
    }
    for statement in &file.statements {
        let StatementKind::Heuristic(Heuristic { name: own, body: HeuristicBody::Table(estimates) }) =
            &statement.kind
        else {
            continue;
        };
        let own = own.as_ref().map_or(String::new(), |own| format!("{} = ", own.text));
        let estimates = estimates.iter().filter(|(node, _)| is_own(node));
        lines.extend(
            estimates
                .map(|(node, estimate)| format!("heuristic {own}{}: {}", name(*node), decimal(estimate))),
        );
    }
    lines.join("\n")
}

fn decimal(amount: &Amount) -> String {
    let &Amount::Decimal(parts, _) = amount else { unreachable!("a file holds no expression") };
    written_decimal(parts)
}
