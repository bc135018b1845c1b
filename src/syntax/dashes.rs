//! A dash in a graph may be an edge, a hyphen, or stand before a cost. Only the whole file can tell which,
//! and where it cannot, that is an error.

use hashbrown::HashSet;
use itertools::Itertools;

use super::ast::{Edge, File, Mention, StatementKind, Target};
use super::graph::{decimal_at, is_number};
use crate::diagnostic::words::quoted;
use crate::diagnostic::{Code, Diagnostic, Diagnostics, Span};

pub fn settle_dashes(file: &mut File, text: &str, diagnostics: &mut Diagnostics) {
    // A line that could not be read might have settled a doubt.
    let is_whole = file.damage.spans.is_empty();
    let graph = Written { file, text };
    let mut doubts = vec![];
    match graph.numbers() {
        Numbers::Nodes => {}
        Numbers::Costs => doubts.extend(take_costs(file, text)),
        Numbers::Doubtful(doubt) => doubts.push(doubt),
    }
    doubts.extend(Written { file, text }.doubtful_hyphens());
    for doubt in doubts.into_iter().filter(|_| is_whole) {
        file.damage.spans.extend(doubt.span());
        diagnostics.push(doubt);
    }
}

/// What the numbers in a graph's chains are.
enum Numbers {
    Nodes,
    /// Each ends a chain such as `S - A - 3`.
    Costs,
    Doubtful(Diagnostic),
}

struct Written<'a> {
    file: &'a File,
    text: &'a str,
}

impl Written<'_> {
    /// With its quotes, which leave no doubt.
    fn text_of(&self, node: Mention) -> &str {
        &self.text[node.span.bytes()]
    }

    fn is_number(&self, node: Mention) -> bool {
        is_number(self.text_of(node))
    }

    /// Those of two edges or more.
    fn chains(&self) -> impl Iterator<Item = &[Edge]> {
        self.file.edges().chunk_by(Edge::runs_into).filter(|chain| chain.len() > 1)
    }

    fn numbers(&self) -> Numbers {
        // Each number that has only names beside it, and whether it is the last of three.
        let mut suspects = vec![];
        for chain in self.chains() {
            for (place, edge) in chain.iter().enumerate() {
                let next = chain.get(place + 1);
                if self.is_number(edge.to)
                    && !self.is_number(edge.from)
                    && next.is_none_or(|next| !self.is_number(next.to))
                {
                    suspects.push((edge.to, next.is_none(), chain.len() == 2));
                }
            }
        }
        if suspects.is_empty() {
            return self.numbers_in_threes();
        }
        let is_suspect =
            |node: &Mention| suspects.binary_search_by_key(&node.span, |(node, ..)| node.span).is_ok();
        let numbered =
            self.file.mentions().filter(|&node| is_number(self.file.name_of(node)) && !is_suspect(&node));
        let surely_nodes: HashSet<u32> = numbered.map(|node| node.name).collect();
        let doubtful = suspects.iter().find(|&&(node, is_last, is_of_three)| {
            if surely_nodes.is_empty() {
                !(is_last && is_of_three)
            } else {
                is_last && !surely_nodes.contains(&node.name)
            }
        });
        match doubtful {
            Some(&(node, ..)) => Numbers::Doubtful(self.node_or_cost(node)),
            None if surely_nodes.is_empty() => Numbers::Costs,
            None => self.numbers_in_threes(),
        }
    }

    /// `1 - 2 - 7` is a chain, unless all edges are written so or have a cost, and make a graph without the last numbers.
    fn numbers_in_threes(&self) -> Numbers {
        let chains = || self.file.edges().chunk_by(Edge::runs_into);
        let may_have_cost = |chain: &[Edge]| match chain {
            [edge] => edge.cost.is_some(),
            [_, last] => self.is_number(last.to),
            _ => false,
        };
        let Some(three) = self.chains().next() else { return Numbers::Nodes };
        if !chains().all(may_have_cost) || !self.file.listed_nodes().is_empty() {
            return Numbers::Nodes;
        }
        let firsts = || chains().map(|chain| [chain[0].from.name, chain[0].to.name]);
        let uses = firsts().flatten().counts();
        let mut ends = self.file.statements.iter().flat_map(|statement| match &statement.kind {
            StatementKind::Start(Target::Nodes(nodes)) | StatementKind::Goal(Target::Nodes(nodes)) => {
                &nodes[..]
            }
            _ => &[],
        });
        let joined = firsts().filter(|[from, to]| uses[from] + uses[to] > 2).count();
        if ends.all(|node| uses.contains_key(&node.name)) && 2 * joined >= firsts().count() {
            return Numbers::Doubtful(self.node_or_cost(three[1].to));
        }
        Numbers::Nodes
    }

    fn node_or_cost(&self, number: Mention) -> Diagnostic {
        let name = quoted(self.text_of(number));
        Diagnostic::new(Code::DoubtfulEdge, format!("`{name}` may be a cost or a node"))
            .at(number.span, "a number in a chain")
            .help(format!(
                "a cost follows its edge with no dash, as in `A - B {name}`\n\
                 if the numbers are nodes, list every node on a `nodes` line"
            ))
    }

    /// A hyphenated name is in doubt if its parts could be the nodes of a chain.
    fn doubtful_hyphens(&self) -> Vec<Diagnostic> {
        let file = self.file;
        if !file.node_names.iter().any(|name| name.contains('-')) {
            return vec![];
        }
        let mut uses = vec![0_u32; file.node_names.len()];
        for node in file.mentions().dedup_by(|one, next| one.span == next.span) {
            uses[node.name as usize] += 1;
        }
        let is_node = |name: &str| file.node_names.get_index_of(name).is_some_and(|name| uses[name] > 0);
        let listed: HashSet<u32> = file.listed_nodes().iter().map(|node| node.name).collect();
        let is_hyphenated = |node: Mention| {
            let written = self.text_of(node);
            written.contains('-') && !written.starts_with('"') && !listed.contains(&node.name)
        };
        let ends = file.edges().iter().flat_map(|edge| [(edge, edge.from), (edge, edge.to)]);
        let in_doubt = ends.filter(|&(edge, node)| {
            let is_unconfirmed = uses[node.name as usize] == 1;
            is_hyphenated(node)
                && (file.name_of(node).split('-').any(is_node)
                    || is_unconfirmed && edge.cost.is_none() && !edge.is_one_way)
        });
        let as_one = in_doubt.map(|(_, node)| node.span);

        // The other way round: `Arad-Cluj-Napoca`, where `Cluj-Napoca` is a node.
        let as_two = self.chains().flatten().map(|edge| edge.from.span.to(edge.to.span));
        let as_two = as_two.filter(|span| is_node(&self.text[span.bytes()]));
        let doubt = |span: Span| {
            let name = quoted(&self.text[span.bytes()]);
            let apart = match name.rsplit_once('-') {
                Some((node, cost)) if is_number(cost) => format!("`{node} {cost}` for a cost"),
                _ => format!("`{}` for several", name.replace('-', " - ")),
            };
            Diagnostic::new(Code::DoubtfulEdge, format!("`{name}` may be one node or a chain of several"))
                .at(span, "a hyphen or an edge")
                .help(format!("write `\"{name}\"` for one node, or {apart}"))
        };
        as_one.chain(as_two).dedup().take(Diagnostics::MOST).map(doubt).collect()
    }
}

/// Makes one edge with a cost of each chain that ends in a number.
fn take_costs(file: &mut File, text: &str) -> Vec<Diagnostic> {
    let mut errors = vec![];
    for statement in &mut file.statements {
        let StatementKind::Edges(edges) = &mut statement.kind else { continue };
        edges.dedup_by(|next, edge| {
            let written = &text[next.to.span.bytes()];
            let is_cost = edge.runs_into(next) && is_number(written);
            if is_cost {
                match decimal_at(written, next.to.span) {
                    Ok(cost) => edge.cost = Some(cost),
                    Err(error) => errors.push(*error),
                }
            }
            is_cost
        });
    }
    errors
}
