//! A graph's lists: its edges, its nodes and its tables. Each is one statement, however it is cut into
//! lines and pieces, so that a million edges take no more room than the edges themselves.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use super::ast::{File, Heuristic, HeuristicBody, Statement, StatementKind};
use super::grammar::Rule;

#[derive(PartialEq, Eq, Hash)]
enum List {
    Edges,
    Nodes,
    Table(Option<String>),
}

/// The number of the statement that began each list.
#[derive(Default)]
pub struct Lists(HashMap<List, usize>);

impl Lists {
    /// Adds any statement to a file.
    pub fn add(&mut self, statement: Statement, file: &mut File) {
        match list_of(&statement.kind).map(|list| self.0.entry(list)) {
            Some(Entry::Occupied(first)) => {
                file.continuations.push(statement.span);
                return extend(&mut file.statements[*first.get()].kind, statement.kind);
            }
            Some(Entry::Vacant(first)) => _ = first.insert(file.statements.len()),
            None => {}
        }
        file.statements.push(statement);
    }
}

fn list_of(statement: &StatementKind) -> Option<List> {
    match statement {
        StatementKind::Edges(_) => Some(List::Edges),
        StatementKind::Nodes(_) => Some(List::Nodes),
        StatementKind::Heuristic(Heuristic { name, body: HeuristicBody::Table(_) }) => {
            Some(List::Table(name.as_ref().map(|name| name.text.clone())))
        }
        _ => None,
    }
}

pub fn extend(list: &mut StatementKind, more: StatementKind) {
    use StatementKind as S;
    match (list, more) {
        (S::Edges(edges), S::Edges(more)) => edges.extend(more),
        (S::Nodes(nodes), S::Nodes(more)) => nodes.extend(more),
        (
            S::Heuristic(Heuristic { body: HeuristicBody::Table(estimates), .. }),
            S::Heuristic(Heuristic { body: HeuristicBody::Table(more), .. }),
        ) => estimates.extend(more),
        _ => unreachable!("a list goes on with items of its own kind"),
    }
}

/// The rule of the piece that follows one of this rule.
pub fn rule_for_more(piece: Rule) -> Option<Rule> {
    match piece {
        Rule::edges | Rule::more_edges => Some(Rule::more_edges),
        Rule::nodes | Rule::more_nodes => Some(Rule::more_nodes),
        Rule::table | Rule::more_estimates => Some(Rule::more_estimates),
        _ => None,
    }
}
