//! Builds the parts of a river's statements.

use pest::iterators::Pair;

use super::{Builder, Built, Parts};
use crate::syntax::ast::{Attribute, Entity, Expr, Harm, Leg, Party, Place, Placement, Rule, RuleBody};
use crate::syntax::grammar::Rule as R;

impl Builder<'_> {
    pub(super) fn legs(&self, parts: &Parts) -> Vec<Leg> {
        let links = parts.iter().map(Pair::as_rule).filter(|rule| matches!(rule, R::one_way | R::two_way));
        links.zip(self.names(parts)).map(|(way, to)| Leg { one_way: way == R::one_way, to }).collect()
    }

    pub(super) fn references(&mut self, pair: Pair<R>) -> Built<Vec<Expr>> {
        self.each(Parts::of(pair).all(R::reference), Self::reference)
    }

    pub(super) fn entity(&mut self, pair: Pair<R>) -> Built<Entity> {
        let mut parts = Parts::of(pair);
        let attributes = self.each(parts.all(R::attribute), |this, pair| {
            let mut parts = Parts::of(pair);
            let value = match parts.optional(R::string) {
                Some(text) => Attribute::Text(this.string(text)),
                None => Attribute::Number(this.expr(parts.one(R::expr))?),
            };
            Ok((this.name(parts.one(R::name)), value))
        })?;
        Ok(Entity {
            amount: self.optional_expr(parts.optional(R::amount))?,
            name: self.name(parts.one(R::name)),
            indices: self.binders(&parts)?,
            attributes,
        })
    }

    pub(super) fn placement(&mut self, pair: Pair<R>) -> Built<Placement> {
        let mut parts = Parts::of(pair);
        let parties = self.each(parts.all(R::party), |this, pair| {
            let mut parts = Parts::of(pair);
            Ok(Party {
                amount: this.optional_expr(parts.optional(R::amount))?,
                who: this.reference(parts.one(R::reference))?,
            })
        })?;
        Ok(Placement { parties, side: self.name(parts.one(R::name)) })
    }

    pub(super) fn rule(&mut self, parts: &mut Parts) -> Built<Rule> {
        let places = self.each(parts.all(R::place), |this, pair| {
            let word = pair.into_inner().next_back().expect("a place has a word");
            Ok(match word.as_rule() {
                R::BOAT => Place::Boat,
                R::SIDES => Place::Sides,
                R::DEPARTURE => Place::Departure,
                R::ARRIVAL => Place::Arrival,
                _ => Place::Side(this.name(word)),
            })
        })?;
        let body = if let Some(condition) = self.clause(parts, R::require)? {
            RuleBody::Require(condition)
        } else if let Some(condition) = self.clause(parts, R::forbid)? {
            RuleBody::Forbid(condition)
        } else {
            let harm = &mut Parts::of(parts.one(R::harm));
            RuleBody::Harm(Harm {
                subjects: self.references(harm.one(R::references))?,
                victims: self.references(harm.one(R::references))?,
                when: self.clause(harm, R::when)?,
                unless: self.clause(harm, R::unless)?,
            })
        };
        Ok(Rule { places, body })
    }
}
