//! A graph's text, with other costs and estimates.

use std::collections::HashMap;

use itertools::Itertools;

use super::{Parsed, Template};
use crate::diagnostic::Source;
use crate::kinds::Error;
use crate::kinds::sentences::Subject;
use crate::limits::Limits;
use crate::syntax::ast::{Edge, Mention, StatementKind};
use crate::syntax::{written_node, written_string};
use crate::view::Network;

/// An edge as it is written, between the numbers of its nodes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Link {
    pub from: usize,
    pub to: usize,
    pub is_one_way: bool,
}

impl Template {
    /// In the order of the file, each once.
    pub fn links(&self, network: &Network) -> Vec<Link> {
        let numbers: HashMap<_, _> = network.names.iter().map(String::as_str).zip(0..).collect();
        let number = |node: Mention| numbers[self.parsed.file.name_of(node)];
        let link =
            |edge: &Edge| Link { from: number(edge.from), to: number(edge.to), is_one_way: edge.is_one_way };
        let ends = |link: &Link| {
            if link.is_one_way || link.from < link.to {
                *link
            } else {
                Link { from: link.to, to: link.from, ..*link }
            }
        };
        self.parsed.file.edges().iter().map(link).unique_by(ends).collect()
    }

    /// Its title has its number. Its comments are left out, since they may speak of the old costs.
    pub fn with_costs(
        &self,
        number: usize,
        network: &Network,
        costs: &[u64],
        estimates: &[u64],
        last_lines: &str,
        limits: &Limits,
    ) -> Result<String, Error> {
        let Parsed { file, sources, .. } = &self.parsed;
        let name = |node: usize| written_node(&network.names[node]);
        let edge = |(link, cost): (Link, &u64)| {
            format!(
                "{} {} {} {cost}",
                name(link.from),
                if link.is_one_way { "->" } else { "-" },
                name(link.to)
            )
        };
        let parts = file.statements.iter().filter_map(|statement| match statement.kind {
            StatementKind::Title(_) | StatementKind::Heuristic(_) => None,
            StatementKind::Edges(_) => Some(self.links(network).into_iter().zip(costs).map(edge).join("\n")),
            StatementKind::Nodes(_) => Some(format!("nodes {}", (0..estimates.len()).map(name).join(", "))),
            _ => Some(sources.text(statement.whole_span()).into()),
        });
        let table = estimates
            .iter()
            .enumerate()
            .map(|(node, estimate)| format!("{}: {estimate}", name(node)))
            .chunks(8);
        let table = table.into_iter().map(|mut line| format!("heuristic {}", line.join(", "))).join("\n");
        let title = self
            .puzzle
            .title
            .as_ref()
            .map_or(format!("Variant {number}"), |title| format!("{title}, variant {number}"));
        let sayings = self
            .puzzle
            .sentences
            .on(Subject::Puzzle)
            .map(|said| format!(" says {}", sources.text(said.span)))
            .join("");
        let text = [format!("puzzle {}{sayings}", written_string(&title))]
            .into_iter()
            .chain(parts)
            .chain([table])
            .join("\n\n");
        self.finished(Parsed::without_files(Source::new(&sources.main().name, text), limits)?, limits)
            .map(|variant| format!("{}\n\n{last_lines}", variant.sources.main().text().trim_end()))
    }
}
