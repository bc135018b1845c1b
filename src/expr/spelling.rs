//! A node as a key, so that what is worked out for it need not be worked out for its like.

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
    Drawn,
    /// By the address of its list, which must outlive the key.
    Among(usize),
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
                Primitive::Drawn(_) => Letter::Drawn,
                Primitive::Among(domain) => Letter::Among(domain.address()?),
                _ => return None,
            },
            _ => return None,
        });
        if let Self::Arithmetic(_, steps) = self {
            letters.extend(steps.iter().map(|step| Letter::Link(step.operation)));
        }
        Some(())
    }
}
