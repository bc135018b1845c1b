//! Builds moves and their effects.

use pest::iterators::Pair;

use super::{Builder, Built, Parts};
use crate::diagnostic::Span;
use crate::syntax::ast::{Arithmetic, Effect, Move};
use crate::syntax::grammar::Rule as R;

impl Builder<'_> {
    pub(super) fn move_of(&mut self, parts: &mut Parts, span: Span) -> Built<Move> {
        let name = self.name(parts.one(R::name));
        let guard = self.clause(parts, R::filter)?;
        let saying = parts.optional(R::saying).map(|saying| self.span(&saying));
        let last = saying.or(guard.as_ref().map(|guard| guard.span)).unwrap_or(name.span);
        let head = span.source.span(span.start()..last.end());
        Ok(Move {
            name,
            binders: self.binders(parts)?,
            guard,
            cost: self.clause(parts, R::cost)?,
            effects: self.block(parts.one(R::block))?,
            head,
        })
    }

    pub(super) fn block(&mut self, pair: Pair<R>) -> Built<Vec<Effect>> {
        let effects = pair
            .into_inner()
            .filter(|part| !matches!(part.as_rule(), R::open_brace | R::close_brace | R::semicolon));
        self.each(effects, Self::effect)
    }

    fn effect(&mut self, pair: Pair<R>) -> Built<Effect> {
        let rule = pair.as_rule();
        let span = self.span(&pair);
        if rule == R::let_ {
            return Ok(Effect::Let(self.setting(pair)?));
        }
        let parts = &mut Parts::of(pair);
        Ok(match rule {
            R::swap => Effect::Swap(
                self.reference(parts.one(R::reference))?,
                self.reference(parts.one(R::reference))?,
                span,
            ),
            R::push => {
                Effect::Push(self.reference(parts.one(R::reference))?, self.expr(parts.one(R::expr))?, span)
            }
            R::pop => Effect::Pop(self.reference(parts.one(R::reference))?, span),
            R::for_each => Effect::For(self.loop_of(parts, span)?, self.block(parts.one(R::block))?),
            R::while_ => Effect::While(self.expr(parts.one(R::expr))?, self.block(parts.one(R::block))?),
            R::require => Effect::Require(self.expr(parts.one(R::expr))?, span),
            R::var => Effect::Scratch(Box::new(self.declaration(parts)?)),
            R::branches => {
                let conditions = self.exprs(parts.all(R::expr))?;
                let mut blocks = self.each(parts.all(R::block), Self::block)?.into_iter();
                Effect::If {
                    branches: conditions.into_iter().zip(&mut blocks).collect(),
                    otherwise: blocks.next().unwrap_or_default(),
                }
            }
            _ => {
                let change = if parts.has(R::plus_equals) {
                    Some(Arithmetic::Add)
                } else if parts.has(R::minus_equals) {
                    Some(Arithmetic::Subtract)
                } else {
                    None
                };
                Effect::Assign {
                    target: self.reference(parts.one(R::reference))?,
                    change,
                    value: self.expr(parts.one(R::expr))?,
                    span,
                }
            }
        })
    }
}
