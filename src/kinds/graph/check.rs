//! Checks a graph's statements and builds its model.

use hashbrown::HashMap;
use hashbrown::hash_map::Entry;
use itertools::Itertools;

use super::alphabet::PlaceInAlphabet;
use super::nodes::Nodes;
use super::{Graph, table};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::expr::{Lowered, Lowerer};
use crate::kinds::heuristics::{Guide, choose};
use crate::kinds::rules::cost_of;
use crate::search::Cost;
use crate::syntax::ast::{Edge, StatementKind, Target, Text};
use crate::syntax::negative_cost;
use crate::view::{Network, Road};

pub fn check(lowerer: &mut Lowerer, heuristic: Option<&str>) -> Option<Graph> {
    let nodes = Nodes::numbered(lowerer);
    let mut roads = RoadList { roads: vec![vec![]; nodes.names.len()], given: HashMap::new() };
    let mut starts = vec![];
    let mut goals = vec![];
    for statement in &lowerer.file.statements {
        match &statement.kind {
            StatementKind::Edges(edges) => {
                lowerer.diagnostics.extend(edges.iter().tuple_windows().filter_map(like_a_cost));
                for edge in edges {
                    lowerer.attempt(|lowerer| roads.add(lowerer, &nodes, edge));
                }
            }
            StatementKind::Start(Target::Nodes(listed)) => starts.extend(listed),
            StatementKind::Goal(Target::Nodes(listed)) => goals.extend(listed),
            _ => {}
        }
    }
    let start = lowerer.attempt(|lowerer| only_start(lowerer, &nodes, &starts));
    let goals = lowerer.attempt(|lowerer| nodes.ends(lowerer, &goals, "goal", "G"))?;
    let guide = choose(lowerer, heuristic, Guide::Zero, |lowerer, definition| {
        table::read(lowerer, definition, &nodes, &goals)
    });
    let estimates = if let Guide::Author(estimates) = guide { Some(estimates) } else { None };
    let roads = roads.roads;
    let uniform_cost = match roads.iter().flatten().map(|road| road.cost).minmax().into_option() {
        Some((least, most)) => (least == most).then_some(least),
        None => Some(Cost::ONE),
    };
    Some(Graph {
        start: [start? as u64],
        network: Network { names: nodes.names, roads, goals, estimates }.into(),
        uniform_cost,
        steps_either_way: Default::default(),
    })
}

/// `S - A - 5` is a chain, but seldom meant as one.
fn like_a_cost((edge, next): (&Edge, &Edge)) -> Option<Diagnostic> {
    let is_number = |node: &Text| matches!(PlaceInAlphabet::of(&node.text), PlaceInAlphabet::Number { .. });
    if edge.to.span != next.from.span || !is_number(&next.to) || is_number(&edge.from) || is_number(&edge.to)
    {
        return None;
    }
    let warning =
        Diagnostic::new(Code::LikeACost, format!("`{}` is read as a node, not as a cost", next.to.text))
            .at(next.to.span, "one more node of a chain");
    Some(warning.help(
        "a cost has no dash or arrow before it, as in `A - B 5`; if it is a node, give it an edge of its own",
    ))
}

fn only_start(lowerer: &Lowerer, nodes: &Nodes, starts: &[&Text]) -> Lowered<usize> {
    if let [_, second, ..] = starts {
        let error =
            Diagnostic::new(Code::BadValue, "a graph has exactly one start").at(second.span, "a second");
        return Err(error.help("keep one, or add a node with an edge of cost 0 to each").into());
    }
    Ok(nodes.ends(lowerer, starts, "start", "S")?[0])
}

struct RoadList {
    roads: Vec<Vec<Road>>,
    /// For two nodes, the road's place among the first one's, and the edge that gave its cost.
    given: HashMap<(usize, usize), (usize, Span)>,
}

impl RoadList {
    fn add(&mut self, lowerer: &mut Lowerer, nodes: &Nodes, edge: &Edge) -> Lowered<()> {
        let mut span = edge.from.span.to(edge.to.span);
        let mut cost = Cost::ONE;
        if let Some(amount) = &edge.cost {
            span = span.to(amount.span());
            cost = cost_of(lowerer, amount)?;
            if cost < Cost::ZERO {
                return Err(negative_cost(amount.span()).into());
            }
        }
        let (from, to) = (nodes.number(lowerer, &edge.from)?, nodes.number(lowerer, &edge.to)?);
        if from == to {
            let warning = Diagnostic::new(Code::IdleEdge, "an edge from a node to itself is never taken");
            lowerer
                .diagnostics
                .push(warning.at(span, "this changes nothing").help("remove it, or check its ends"));
            return Ok(());
        }
        lowerer.diagnostics.extend(self.join(from, Road { to, cost }, span));
        if !edge.is_one_way {
            lowerer.diagnostics.extend(self.join(to, Road { to: from, cost }, span));
        }
        Ok(())
    }

    /// Two roads between the same nodes count as one: the cheaper, at the first one's place.
    fn join(&mut self, from: usize, road: Road, span: Span) -> Option<Diagnostic> {
        let roads = &mut self.roads[from];
        let (place, earlier) = match self.given.entry((from, road.to)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                new.insert((roads.len(), span));
                roads.push(road);
                return None;
            }
        };
        let known = &mut roads[*place];
        if known.cost == road.cost {
            return None;
        }
        let warning = Diagnostic::new(Code::IdleEdge, "this edge is given twice, at different costs")
            .at(span, format!("this costs {}", road.cost))
            .also(*earlier, format!("this costs {}", known.cost));
        if road.cost < known.cost {
            *known = road;
            *earlier = span;
        }
        Some(warning.help("only the cheaper counts, so remove one; `->` is for a cost that holds one way"))
    }
}
