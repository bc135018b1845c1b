//! What is legal in a graph, but seldom meant.

use std::cell::LazyCell;
use std::cmp::Reverse;

use itertools::{Itertools, chain};

use super::nodes::Nodes;
use super::slips::{respellings, slips};
use super::{UNREACHED, steps_from};
use crate::diagnostic::words::{counted, listed, quoted};
use crate::diagnostic::{Code, Diagnostic, Diagnostics, Span};
use crate::search::{Cost, Objective};
use crate::syntax::ast::{Edge, Expect, File, StatementKind};
use crate::syntax::written_node;
use crate::view::Road;

pub fn of_graph(file: &File, nodes: &Nodes, roads: &[Vec<Road>], starts: &[usize]) -> Vec<Diagnostic> {
    // Real networks have loops, islands and names that are a letter apart.
    if file.has_imported_edges {
        return chain!(missing_cost(file.edges()), alike(file, nodes, roads).into_iter().next()).collect();
    }
    let loops = file.edges().iter().filter(|edge| edge.from.name == edge.to.name).map(|edge| {
        Diagnostic::new(Code::IdleEdge, "an edge from a node to itself is never taken")
            .at(edge.span(), "this changes nothing")
            .help("remove it, or check its ends")
    });
    let unreached = unreached(file, nodes, roads, starts);
    chain!(missing_cost(file.edges()), unreached, alike(file, nodes, roads), loops)
        .take(Diagnostics::MOST)
        .collect()
}

pub fn given_twice(
    [(earlier, first_cost), (later, second_cost)]: [(Span, Cost); 2],
    objective: Objective,
) -> Diagnostic {
    Diagnostic::new(Code::IdleEdge, "this edge is given twice, at different costs")
        .at(later, format!("this costs {second_cost}"))
        .also(earlier, format!("this costs {first_cost}"))
        .help(format!(
            "only the {} counts, so remove one; `->` is for a cost that holds one way",
            objective.better()
        ))
}

fn missing_cost(edges: &[Edge]) -> Option<Diagnostic> {
    edges.iter().find(|edge| edge.cost.is_some())?;
    let mut without = edges.iter().filter(|edge| edge.cost.is_none());
    let first = without.next()?;
    let label = match without.count() {
        0 => "so it costs 1".into(),
        more => format!("so it costs 1, like {} below", counted(more, "more edge")),
    };
    let warning = Diagnostic::new(Code::MissingCost, "this edge has no cost, though others have one");
    Some(warning.at(first.span(), label).help("write its cost after it, even if that is 1"))
}

fn unreached(file: &File, nodes: &Nodes, roads: &[Vec<Road>], starts: &[usize]) -> Option<Diagnostic> {
    let is_meant = |line: &StatementKind| matches!(line, StatementKind::Expect(Expect { figure: None, .. }));
    if file.expectations.iter().any(|line| is_meant(&line.kind)) {
        return None;
    }
    let steps = steps_from(starts, &[roads]);
    let unreached = steps
        .iter()
        .positions(|&steps| steps == UNREACHED)
        .sorted_by_key(|&node| nodes.spans[node])
        .collect_vec();
    let first = nodes.spans[*unreached.first()?];
    let name = |node: usize| format!("`{}`", quoted(&nodes.names[node]));
    let message = format!(
        "no path leads from {} to {}",
        listed(starts.iter().copied().map(name), "or"),
        listed(unreached.into_iter().map(name), "or")
    );
    let warning = Diagnostic::new(Code::UnreachedNode, message).at(first, "nothing reaches this");
    Some(warning.help("check for an edge that is missing, or an arrow that points the wrong way"))
}

/// A `nodes` line says that each name is meant, and so does an edge between the two.
fn alike(file: &File, nodes: &Nodes, roads: &[Vec<Road>]) -> Vec<Diagnostic> {
    const MOST: usize = 10;
    if !file.listed_nodes().is_empty() {
        return vec![];
    }
    let mentions = LazyCell::new(|| {
        let mut mentions = vec![0_u32; nodes.names.len()];
        for node in file.mentions().filter_map(|node| nodes.number(node).ok()) {
            mentions[node] += 1;
        }
        mentions
    });
    let leads = |from: usize, to: usize| roads[from].iter().any(|road| road.to == to);
    let pairs = if file.has_imported_edges { respellings(&nodes.names) } else { slips(&nodes.names) };
    let pairs = pairs.into_iter().filter(|&[one, other]| !leads(one, other) && !leads(other, one));
    let warning = |mut pair: [usize; 2]| {
        pair.sort_by_key(|&node| (Reverse(mentions[node]), nodes.spans[node]));
        let [usual, rare] = pair;
        let [usual_name, rare_name] = pair.map(|node| quoted(&nodes.names[node]));
        let message = format!("`{usual_name}` and `{rare_name}` are two different nodes");
        let warning = Diagnostic::new(Code::AlikeNodes, message)
            .at(nodes.spans[rare], "this is spelled nearly alike")
            .also(nodes.spans[usual], "the other")
            .help("spell them alike; or if both are meant, list every node on a `nodes` line");
        // In a file of data, a node's span is its whole row.
        if mentions[rare] > 1 || file.has_imported_edges {
            return warning;
        }
        warning.did_you_mean(nodes.spans[rare], &written_node(&nodes.names[usual]))
    };
    pairs.take(MOST).map(warning).collect()
}
