//! A text whose name does not say that it is a puzzle: statements, a list of edges, or a bare drawing.

use itertools::Itertools;

use super::{FileLoader, Parsed};
use crate::diagnostic::Source;
use crate::limits::{Limits, Stop};
use crate::syntax::is_graph;

impl Parsed {
    /// Of a text that declares no puzzle. A list of edges may look like a drawing, and is a graph if it is no valid maze.
    pub fn drawing_or_edges(
        source: Source,
        legend: String,
        loader: FileLoader,
        limits: &Limits,
    ) -> Result<Self, Stop> {
        const ENOUGH: usize = 10_000;
        let opening: String = source.text().chars().take(ENOUGH).collect();
        let may_be_edges = legend.is_empty() && is_graph(&opening);
        let edges = may_be_edges.then(|| Source::new(&source.name, source.text()));
        let drawing = Self::bare_drawing(source, Source::new("options", legend), limits)?;
        if let Some(edges) = edges
            && drawing.check(limits).is_err()
        {
            // A row such as `XS--EX` passes for an edge, as does a title above rows that pass for comments.
            let may_be_rows = is_rectangle(edges.text()) || edges.text().contains("\n##");
            let graph = Self::new(edges, loader, limits)?;
            if !may_be_rows || graph.check(limits).is_ok() {
                return Ok(graph);
            }
        }
        Ok(drawing)
    }
}

fn is_rectangle(text: &str) -> bool {
    text.lines().map(str::len).all_equal() && !text.contains([' ', '>']) && text.lines().count() > 1
}

/// Whether a line can only be a statement, so that its file is a puzzle under another name.
pub fn declares_puzzle(line: &str) -> bool {
    let line = line.trim_start();
    let (keyword, rest) = line.split_at(line.bytes().take(9).take_while(u8::is_ascii_alphabetic).count());
    match keyword.to_lowercase().as_str() {
        "entities" | "entity" => true,
        "move" => rest.contains('{'),
        "maze" | "grid" => ["\"\"\"", "from \""].iter().any(|opening| rest.trim_start().starts_with(opening)),
        _ => false,
    }
}
