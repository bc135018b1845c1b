//! A graph's nodes, numbered in alphabetical order.

use itertools::Itertools;

use super::alphabet::PlaceInAlphabet;
use crate::diagnostic::words::quoted;
use crate::diagnostic::{Code, Diagnostic, Span, closest};
use crate::expr::{Lowered, Lowerer, NoValue};
use crate::syntax::ast::{File, Mention};
use crate::syntax::written_node;

pub struct Nodes {
    pub names: Vec<String>,
    /// Where each is declared.
    pub spans: Vec<Span>,
    /// For each of the file's `node_names`.
    numbers: Vec<Option<u32>>,
}

impl Nodes {
    /// Reports each mention of a node that is not declared.
    pub fn numbered(lowerer: &mut Lowerer) -> Self {
        let file = lowerer.file;
        let mut numbers = vec![None; file.node_names.len()];
        let mut nodes = file
            .node_declarations()
            .filter(|node| numbers[node.name as usize].replace(0).is_none())
            .collect_vec();
        nodes.sort_by_cached_key(|&node| (PlaceInAlphabet::of(file.name_of(node)), file.name_of(node)));
        for (number, node) in (0..).zip(&nodes) {
            numbers[node.name as usize] = Some(number);
        }
        for node in file.mentions().filter(|node| numbers[node.name as usize].is_none()) {
            if file.damage.spans.is_empty() && !lowerer.diagnostics.is_full() {
                lowerer.diagnostics.push(unknown(node, file));
            }
        }
        Self {
            names: nodes.iter().map(|&node| file.name_of(node).into()).collect(),
            spans: nodes.iter().map(|node| node.span).collect(),
            numbers,
        }
    }

    pub fn number(&self, node: Mention) -> Lowered<usize> {
        Ok(self.numbers[node.name as usize].ok_or(NoValue::Reported)? as usize)
    }

    /// Those that `start` or `goal` lines list, or else the default. Each is there once.
    pub fn ends(&self, file: &File, listed: &[Mention], keyword: &str, default: &str) -> Lowered<Vec<usize>> {
        if !listed.is_empty() {
            let numbers: Vec<usize> = listed.iter().map(|&node| self.number(node)).try_collect()?;
            return Ok(numbers.into_iter().unique().collect());
        }
        if let Some(number) = self.names.iter().position(|name| name == default) {
            return Ok(vec![number]);
        }
        if keyword == "goal" && file.ignores_goal {
            return Ok(vec![]);
        }
        if !file.damage.spans.is_empty() {
            return Err(NoValue::Reported);
        }
        let written = declared_names(file).collect_vec();
        let by_word = written
            .iter()
            .find(|name| name.eq_ignore_ascii_case(keyword) || name.eq_ignore_ascii_case(default));
        let likely = by_word.or(if keyword == "start" { written.first() } else { written.last() });
        let help = format!("name it, as in `{keyword} {}`", written_node(likely.unwrap_or(&default)));
        let message = format!("this graph has no `{keyword}` line, and no node called `{default}`");
        Err(Diagnostic::new(Code::Missing, message).help(help).into())
    }
}

/// In the order of the text.
fn declared_names(file: &File) -> impl Iterator<Item = &str> {
    file.node_declarations().unique_by(|node| node.name).map(|node| file.name_of(node))
}

fn unknown(node: Mention, file: &File) -> Diagnostic {
    const MOST_COMPARED: usize = 5_000;
    let (label, help) = if file.has_imported_edges {
        ("not in the graph's file", "a name must be written just as it is there")
    } else if file.listed_nodes().is_empty() {
        ("no edge has it", "give it an edge, or list every node on a `nodes` line")
    } else {
        ("not on the `nodes` line", "add it to the `nodes` line")
    };
    let name = file.name_of(node);
    let unknown = Diagnostic::new(Code::UnknownName, format!("there is no node called `{}`", quoted(name)))
        .at(node.span, label)
        .help(help);
    match closest(name, declared_names(file).take(MOST_COMPARED)) {
        Some(meant) => unknown.did_you_mean(node.span, &written_node(meant)),
        None => unknown,
    }
}
