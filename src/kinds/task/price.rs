//! What a move costs.

use crate::diagnostic::Span;
use crate::expr::{Node, Ranges, Variables};
use crate::search::Cost;

#[derive(Clone, Debug)]
pub struct Price {
    pub amount: Node,
    /// Where the file gives it.
    pub span: Option<Span>,
    /// It is read after the effects, as a slide's is, and not before them.
    pub is_read_last: bool,
    /// It is so many times √2.
    pub is_diagonal: bool,
}

impl Price {
    pub fn stated(amount: Node, span: Option<Span>) -> Self {
        Self { amount, span, is_read_last: false, is_diagonal: false }
    }

    /// Its amount is never less.
    pub fn least(&self, variables: &Variables) -> i64 {
        let ranges = Ranges { slots: &variables.bounds, tally: &|_| None };
        ranges.of(&self.amount).map_or(0, |bounds| bounds.low.max(0))
    }

    #[inline(always)]
    pub fn cost(&self, amount: i64) -> Cost {
        if self.is_diagonal { Cost::with_diagonals(0, amount) } else { Cost::of(amount) }
    }
}
