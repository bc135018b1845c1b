//! The limits of the language. Past one, a file is refused by name.

use super::words::grouped;
use super::{Code, Diagnostic, Fault, Span};

#[derive(Clone, Copy, Debug)]
pub struct Ceiling {
    pub most: usize,
    what: &'static str,
}

impl Ceiling {
    pub const FILE_BYTES: Self = Self { most: 256 << 20, what: "bytes (256 MiB) in a file" };
    pub const CELLS: Self = Self { most: 256 << 20, what: "cells in a drawing" };
    pub const PIXELS: Self = Self { most: 1 << 26, what: "pixels in a picture" };
    pub const NESTING: Self = Self { most: 100, what: "levels of nesting" };
    pub const EXPANDED_NESTING: Self =
        Self { most: 2_000, what: "levels of nesting once each `def` is written out" };
    pub const OPERATORS: Self = Self { most: 10_000, what: "operators in one expression" };
    pub const ENTITIES: Self = Self { most: 10_000, what: "distinct entities" };
    pub const ALIKE: Self = Self { most: 1_000_000_000, what: "entities of one kind" };
    pub const RANGE: Self = Self { most: 10_000, what: "characters in a legend's range" };
    pub const SIDES: Self = Self { most: 64, what: "sides" };
    pub const VARIABLES: Self = Self { most: 100_000, what: "variables" };
    pub const STARTS: Self = Self { most: 1_000_000, what: "starts" };
    pub const RULES: Self = Self { most: 1_000_000, what: "rules" };
    pub const MOVES: Self = Self { most: 1_000_000, what: "moves" };
    pub const NODES: Self = Self { most: 10_000_000, what: "expression nodes" };
    pub const ELEMENTS: Self = Self { most: 10_000_000, what: "list elements" };
    pub const TURNS: Self = Self { most: 10_000_000, what: "loop turns" };

    #[inline]
    pub fn check(self, amount: usize, span: Span) -> Result<(), Fault> {
        if amount <= self.most { Ok(()) } else { Err(self.passed_at(span).into()) }
    }

    #[cold]
    pub fn passed_at(self, span: Span) -> Diagnostic {
        self.passed().at(span, "passed here")
    }

    pub fn passed(self) -> Diagnostic {
        Diagnostic::new(
            Code::Limit,
            format!("this is past the limit of {} {}", grouped(self.most), self.what),
        )
    }
}
