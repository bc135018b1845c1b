//! A picture for Graphviz, which lays it out afresh.

use std::fmt::Write;

use itertools::Itertools;

use super::colours::{BAD, GOOD, GOOD_FILL, LINE};
use super::{Heads, Look, Picture};

/// A quoted string in which nothing is an escape or an entity.
fn quoted<'a>(lines: impl IntoIterator<Item = &'a String>) -> String {
    let escaped = lines
        .into_iter()
        .filter(|line| !line.is_empty())
        .map(|line| line.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;"));
    format!("\"{}\"", escaped.format("\\n"))
}

fn style(look: Look) -> String {
    match look {
        Look::Plain | Look::Waiting => format!("color=\"{LINE}\""),
        Look::Solution => format!("color=\"{GOOD}\", fillcolor=\"{GOOD_FILL}\", penwidth=2"),
        Look::Seen => "color=\"#9aa3ad\", fontcolor=\"#6b7580\"".into(),
        Look::Refused => format!("color=\"#d99a94\", fontcolor=\"{BAD}\""),
    }
}

impl Picture {
    pub fn to_dot(&self) -> String {
        let mut dot = format!(
            "digraph puzzle {{\n  graph [label={}, labelloc=t, fontname=Helvetica, ordering=out];\n",
            quoted(std::iter::once(&self.title).chain(&self.caption))
        );
        dot += "  node [shape=box, style=\"rounded,filled\", fillcolor=white, ";
        dot += "fontname=Helvetica, fontsize=11];\n";
        dot += "  edge [fontname=Helvetica, fontsize=10];\n";
        for (number, node) in self.nodes.iter().enumerate() {
            let badge = std::iter::once(node.badge.clone()).chain(node.step()).join(", ");
            let lines = if node.look.is_dead_end() {
                vec![format!("✗ {}", node.lines.join(" "))]
            } else {
                node.lines.clone()
            };
            let shape = match node.look {
                Look::Seen | Look::Refused => ", shape=plaintext",
                Look::Waiting => ", style=\"rounded,dashed\"",
                _ if node.is_goal => ", peripheries=2",
                _ => "",
            };
            _ = writeln!(
                dot,
                "  n{number} [label={}, {}{shape}];",
                quoted([&badge].into_iter().chain(&lines).chain([&node.whole_note()])),
                style(node.look)
            );
        }
        for edge in &self.edges {
            let heads = match edge.heads {
                Heads::Branch | Heads::Undirected => "none",
                Heads::Forward => "forward",
                Heads::Both => "both",
            };
            let text = if edge.heads == Heads::Branch { &self.nodes[edge.to].above } else { &edge.label };
            _ = writeln!(
                dot,
                "  n{} -> n{} [label={}, dir={heads}, {}];",
                edge.from,
                edge.to,
                quoted([text]),
                style(edge.look)
            );
        }
        dot + "}\n"
    }
}
