//! Checks a graph's statements and builds its model.

use itertools::Itertools;

use super::nodes::Nodes;
use super::roads::{Link, roads};
use super::{Graph, lints, table};
use crate::diagnostic::Diagnostics;
use crate::expr::{Lowered, Lowerer};
use crate::kinds::heuristics::{Guide, choose};
use crate::kinds::rules::{cost_of, objective_of};
use crate::search::{Cost, States};
use crate::syntax::ast::{Edge, StatementKind, Target};
use crate::syntax::negative_cost;
use crate::view::Network;

pub fn check(lowerer: &mut Lowerer, heuristic: Option<&str>) -> Option<Graph> {
    let file = lowerer.file;
    let nodes = Nodes::numbered(lowerer);
    let edges = file.edges();
    let mut links = Vec::with_capacity(edges.len());
    links.extend(edges.iter().filter_map(|edge| lowerer.attempt(|lowerer| link(lowerer, &nodes, edge))));
    let mut starts = vec![];
    let mut goals = vec![];
    for statement in &file.statements {
        match &statement.kind {
            StatementKind::Start(Target::Nodes(listed)) => starts.extend(listed),
            StatementKind::Goal(Target::Nodes(listed)) => goals.extend(listed),
            _ => {}
        }
    }
    let starts = lowerer.attempt(|_| nodes.ends(file, &starts, "start", "S"));
    let mut goals = lowerer.attempt(|_| nodes.ends(file, &goals, "goal", "G"))?;
    goals.sort_unstable();
    let guide = choose(lowerer, heuristic, Guide::Zero, |lowerer, definition| {
        table::read(lowerer, definition, &nodes, &goals)
    });
    let estimates = if let Guide::Author(estimates) = guide { Some(estimates) } else { None };
    let starts = starts.filter(|_| links.len() == edges.len())?;

    let mut twice = vec![];
    let roads = roads(nodes.names.len(), &links, objective_of(file), |earlier, later| {
        // A network may well have parallel roads, but a two-way one at two costs is probably one-way.
        let most =
            if file.has_imported_edges { usize::from(!links[later].is_one_way) } else { Diagnostics::MOST };
        if twice.len() < most {
            twice.push([earlier, later].map(|number| (edges[number].span(), links[number].cost)));
        }
    });
    drop(links);
    lowerer.diagnostics.extend(lints::of_graph(file, &nodes, &roads, &starts));
    lowerer.diagnostics.extend(twice.into_iter().map(|edges| lints::given_twice(edges, objective_of(file))));
    let uniform_cost = match roads.iter().flatten().map(|road| road.cost).minmax().into_option() {
        Some((least, most)) => (least == most).then_some(least),
        None => Some(Cost::ONE),
    };
    Some(Graph {
        starts: States::from_words(1, starts.into_iter().map(|start| start as u64).collect()),
        network: Network { names: nodes.names, roads, goals, estimates }.into(),
        objective: objective_of(lowerer.file),
        uniform_cost,
        steps_either_way: Default::default(),
    })
}

fn link(lowerer: &mut Lowerer, nodes: &Nodes, edge: &Edge) -> Lowered<Link> {
    let mut cost = Cost::ONE;
    if let Some(amount) = &edge.cost {
        cost = cost_of(lowerer, amount)?;
        if cost < Cost::ZERO {
            return Err(negative_cost(amount.span()).into());
        }
    }
    let (from, to) = (nodes.number(edge.from)? as u32, nodes.number(edge.to)? as u32);
    Ok(Link { from, to, is_one_way: edge.is_one_way, cost })
}
