//! The parts of an expression and of an effect.

use itertools::chain;

use super::ast::{Binder, Domain, Effect, Expr, ExprKind, Loop};

impl Domain {
    fn ends(&self) -> impl Iterator<Item = &Expr> {
        chain!([&self.first], &self.last)
    }
}

impl Loop {
    pub fn exprs(&self) -> impl Iterator<Item = &Expr> {
        self.binders.iter().flat_map(Binder::exprs).chain(&self.filter)
    }
}

impl Binder {
    pub fn exprs(&self) -> impl Iterator<Item = &Expr> {
        self.domain.ends()
    }
}

impl Expr {
    pub fn operands(&self) -> Vec<&Self> {
        use ExprKind::*;
        match &self.kind {
            Number(_) | Bool(_) | String(_) | Name(_) | File(_) | Leaving(_) | Reaching(_) => vec![],
            Bracketed(inner) | Not(inner) | Negate(inner) | Presence(inner, _) => vec![inner],
            List(parts) | Or(parts) | And(parts) | Power(parts) | Call(_, parts) | CountOn(parts, _) => {
                parts.iter().collect()
            }
            Point(pair) | Compare(_, pair) => pair.iter().collect(),
            Index(list, indices) => chain!([&**list], indices).collect(),
            Fold(fold) => fold.over.exprs().chain([&fold.body]).collect(),
            If(branches, otherwise) => {
                branches.iter().flat_map(|(test, value)| [test, value]).chain([&**otherwise]).collect()
            }
            In(element, among) => chain!([&**element], among.ends()).collect(),
            AnyOf(among) => among.ends().collect(),
            Arithmetic(first, rest) => chain!([&**first], rest.iter().map(|(_, operand)| operand)).collect(),
        }
    }
}

impl Effect {
    /// With those of the effects inside it.
    pub fn exprs(&self) -> Vec<&Expr> {
        let in_block = |block| <[Self]>::iter(block).flat_map(Self::exprs);
        match self {
            Self::Assign { target: one, value: other, .. }
            | Self::Swap(one, other, _)
            | Self::Push(one, other, _) => vec![one, other],
            Self::Pop(expr, _) | Self::Require(expr, _) => vec![expr],
            Self::Let(setting) => vec![&setting.value],
            Self::If { branches, otherwise } => branches
                .iter()
                .flat_map(|(test, block)| chain!([test], in_block(block)))
                .chain(in_block(otherwise))
                .collect(),
            Self::For(over, block) => over.exprs().chain(in_block(block)).collect(),
            Self::While(test, block) => chain!([test], in_block(block)).collect(),
            Self::Scratch(var) => {
                let domains = var.indices.iter().map(|index| &index.domain).chain(&var.domain);
                chain!(domains.flat_map(Domain::ends), &var.capacity, [&var.initial]).collect()
            }
        }
    }
}
