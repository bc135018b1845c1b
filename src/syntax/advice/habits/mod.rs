//! Slips and habits that no list of phrases could foresee. Each proposes an edit that might undo it.

mod blocks;
mod graphs;
mod neighbours;
mod symbols;
mod wording;

pub use blocks::{Block, foreign_block, looks_like_row};

use super::proposal::{Proposal, Scene};
use crate::syntax::ast::Kind;

/// For a statement that does not parse, the likeliest first.
pub(super) fn proposals(scene: &Scene) -> Vec<Proposal> {
    let mut proposals = vec![];
    if scene.expected.is_none() {
        return proposals;
    }
    proposals.extend(symbols::comment(scene));
    proposals.extend(symbols::quotes(scene));
    if scene.context.kind == Some(Kind::Graph)
        && !scene.starts_with(&["puzzle", "param", "def", "enum", "expect"])
    {
        proposals.extend(graphs::proposals(scene));
        proposals.extend(wording::misspellings(scene));
        proposals.extend(symbols::omissions(scene));
        proposals.extend(symbols::strays(scene));
    } else {
        proposals.extend(symbols::foreign_symbol(scene));
        proposals.extend(wording::reserved_name(scene));
        proposals.extend(wording::articles(scene));
        proposals.extend(wording::misspellings(scene));
        proposals.extend(symbols::quoted_names(scene));
        proposals.extend(symbols::confusions(scene));
        proposals.extend(symbols::unquoted(scene));
        proposals.extend(symbols::omissions(scene));
        proposals.extend(wording::missing_keyword(scene));
        proposals.extend(symbols::strays(scene));
    }
    proposals
}
