//! The children of a pair, taken by their rule.

use pest::iterators::Pair;

use crate::syntax::grammar::Rule as R;

pub struct Parts<'a>(Vec<Pair<'a, R>>);

impl<'a> Parts<'a> {
    pub fn of(pair: Pair<'a, R>) -> Self {
        Self(pair.into_inner().collect())
    }

    pub fn optional(&mut self, rule: R) -> Option<Pair<'a, R>> {
        let at = self.0.iter().position(|pair| pair.as_rule() == rule)?;
        Some(self.0.remove(at))
    }

    pub fn one(&mut self, rule: R) -> Pair<'a, R> {
        self.optional(rule).expect("the grammar requires this part")
    }

    pub fn has(&mut self, rule: R) -> bool {
        self.optional(rule).is_some()
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &Pair<'a, R>> {
        self.0.iter()
    }

    pub fn all(&self, rule: R) -> impl Iterator<Item = Pair<'a, R>> {
        self.0.iter().filter(move |pair| pair.as_rule() == rule).cloned()
    }
}
