//! Builds the parts of a maze's statements.

use pest::iterators::Pair;

use super::{Builder, Built, Parts};
use crate::syntax::ast::{Cell, DrawingSource, Legend, Symbols};
use crate::syntax::grammar::Rule as R;
use crate::syntax::token::FENCE;

impl Builder<'_> {
    pub(super) fn drawing(&self, parts: &mut Parts) -> DrawingSource {
        let Some(fenced) = parts.optional(R::drawing).map(|drawing| self.span(&drawing)) else {
            return DrawingSource::File(self.string(parts.one(R::string)));
        };
        DrawingSource::Text(fenced.source.span(fenced.start() + FENCE.len()..fenced.end() - FENCE.len()))
    }

    pub(super) fn symbols(&self, pair: Pair<R>) -> Symbols {
        let span = self.span(&pair);
        let mut parts = Parts::of(pair);
        let first = self.string(parts.one(R::string));
        Symbols {
            first,
            last: parts.optional(R::string).map(|last| self.string(last)),
            is_any_of: false,
            span,
        }
    }

    pub(super) fn cell(&mut self, pair: Pair<R>) -> Built<Cell> {
        let span = self.span(&pair);
        let mut parts = Parts::of(pair);
        Ok(Cell { row: self.expr(parts.one(R::expr))?, column: self.expr(parts.one(R::expr))?, span })
    }

    pub(super) fn legend(&mut self, rule: R, parts: &mut Parts) -> Built<Legend> {
        let Some(marks) = parts.optional(R::symbols).map(|marks| self.symbols(marks)) else {
            return Ok(Legend::TerrainDigits);
        };
        Ok(match rule {
            R::terrain => Legend::Terrain(marks, self.expr(parts.one(R::expr))?),
            R::keys => Legend::Keys { keys: marks, doors: self.symbols(parts.one(R::symbols)) },
            R::arrow => Legend::Arrow(marks, self.name(parts.one(R::name))),
            _ if parts.has(R::WALL) => Legend::Wall(marks),
            _ if parts.has(R::OPEN) => Legend::Open(marks),
            _ if parts.has(R::COLLECT) => Legend::Collect(marks),
            _ => Legend::Portal(marks),
        })
    }
}
