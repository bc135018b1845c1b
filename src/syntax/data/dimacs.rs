//! DIMACS graphs: `p sp NODES ARCS`, and then `a FROM TO COST` for a one-way arc or `e FROM TO` for a two-way edge.

use itertools::Itertools;

use super::{Reader, bad_data};
use crate::diagnostic::words::counted;
use crate::diagnostic::{Fault, Span};

pub const EXTENSIONS: &[&str] = &["gr", "col", "dimacs"];

impl Reader<'_> {
    pub(super) fn dimacs(&mut self) -> Result<(), Fault> {
        let mut promised = None;
        let mut has_bare_edges = false;
        let mut start = 0;
        for line in self.text.split_inclusive('\n') {
            let span = self.source.span(start..start + line.trim_end().len());
            start += line.len();
            let mut words = line.split_whitespace();
            match (words.next(), words.next_array::<2>(), words.next(), words.next()) {
                (None | Some("c"), ..) => {}
                (Some("p"), Some([problem, nodes]), Some(edges), None) if promised.is_none() => {
                    let (Ok(nodes), Ok(edges)) = (nodes.parse::<usize>(), edges.parse::<usize>()) else {
                        return Err(not_dimacs(span));
                    };
                    promised = Some((edges, span));
                    has_bare_edges = problem != "sp";
                    // A count beyond what the file could mention would only use up memory.
                    let declared = if nodes <= self.text.len() { nodes } else { 0 };
                    for number in 1..=declared {
                        let node = self.node(&number.to_string(), span)?;
                        self.nodes.push(node);
                    }
                }
                (Some(kind @ ("a" | "e")), Some(ends), cost, None) => {
                    self.add_edge(ends, cost, kind == "a", span)?
                }
                _ => match line.split_whitespace().collect_array() {
                    // As the PACE challenges write an edge.
                    Some(ends) if has_bare_edges => self.add_edge(ends, None, false, span)?,
                    _ => return Err(not_dimacs(span)),
                },
            }
        }
        match promised {
            // Some files count each two-way edge twice.
            Some((edges, span))
                if edges > self.edges.iter().map(|edge| if edge.is_one_way { 1 } else { 2 }).sum() =>
            {
                let message = format!(
                    "this promises {}, but the file has {}",
                    counted(edges, "edge"),
                    self.edges.len()
                );
                Err(bad_data(
                    message,
                    span,
                    "counted here",
                    "the file may be cut short; if it is not, mend the count",
                ))
            }
            _ => Ok(()),
        }
    }
}

fn not_dimacs(span: Span) -> Fault {
    let help = "its lines are `c COMMENT`, one `p sp NODES ARCS`, and `a FROM TO COST` or `e FROM TO`";
    bad_data("this is no line of a DIMACS graph", span, "not understood", help)
}
