//! A node as a key, so that what is worked out for it need not be worked out for its like.

use std::mem::{Discriminant, discriminant};
use std::sync::Arc;

use super::primitive::Primitive;
use super::tree::{Node, Operation};
use crate::syntax::ast::Comparison;

/// Two nodes with the same letters have the same value, or both fault, in every state.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Letter {
    Const(i64),
    Slot(usize),
    Not,
    OnGrid,
    All(usize),
    Any(usize),
    Compare(Comparison),
    Chain(usize),
    Link(Operation),
    If(usize),
    Fault,
    /// A puzzle has one grid.
    Call(Discriminant<Primitive>),
    /// These two go by the address of their list, which must outlive the key.
    Among(usize),
    Lookup(usize, usize),
}

impl Node {
    /// Replaces `letters` with its own. Returns whether it has a spelling, as the rarer kinds of node do not.
    pub fn spell(&self, letters: &mut Vec<Letter>) -> bool {
        letters.clear();
        !self.reaches(&mut |node| node.add_letters(letters).is_none())
    }

    fn add_letters(&self, letters: &mut Vec<Letter>) -> Option<()> {
        letters.push(match self {
            Self::Const(value) => Letter::Const(*value),
            Self::Slot(slot) => Letter::Slot(*slot),
            Self::Not(_) => Letter::Not,
            Self::OnGrid(_) => Letter::OnGrid,
            Self::All(parts) => Letter::All(parts.len()),
            Self::Any(parts) => Letter::Any(parts.len()),
            Self::Compare(comparison, ..) => Letter::Compare(*comparison),
            Self::Arithmetic(_, steps) => Letter::Chain(steps.len()),
            Self::Call(call) => match &call.function {
                Primitive::Among(domain) => Letter::Among(domain.address()?),
                Primitive::PathLength(_) => return None,
                function => Letter::Call(discriminant(function)),
            },
            Self::If(branches, _) => Letter::If(branches.len()),
            Self::Fault(fault) if !fault.code.is_like_leaving_grid() => Letter::Fault,
            Self::Lookup(lookup) if lookup.list.is_constant => {
                Letter::Lookup(Arc::as_ptr(&lookup.list).addr(), lookup.indices.len())
            }
            _ => return None,
        });
        if let Self::Arithmetic(_, steps) = self {
            letters.extend(steps.iter().map(|step| Letter::Link(step.operation)));
        }
        Some(())
    }
}
