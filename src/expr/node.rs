//! Walks over a node, and measures it.

use std::collections::BTreeSet;

use super::primitive::Primitive;
use super::tree::Node;

impl Node {
    pub const TRUE: Self = Self::Const(1);
    pub const FALSE: Self = Self::Const(0);

    pub fn constant(&self) -> Option<i64> {
        match *self {
            Self::Const(value) => Some(value),
            _ => None,
        }
    }

    /// The conditions that must all hold for this one to.
    pub fn conjuncts(&self) -> &[Self] {
        match self {
            Self::All(parts) => parts,
            Self::Const(1) => &[],
            _ => std::slice::from_ref(self),
        }
    }

    /// The operands, leaving out the elements that a lookup chooses among.
    #[inline]
    pub fn for_each_operand<'a>(&'a self, mut visit: impl FnMut(&'a Self)) {
        match self {
            Self::Const(_) | Self::Slot(_) | Self::Tally(_) | Self::Fault(_) => {}
            Self::Not(inner) | Self::OnGrid(inner) => visit(inner),
            Self::Call(call) => {
                visit(&call.first);
                if let Some(second) = &call.second {
                    visit(second);
                }
            }
            Self::All(parts) | Self::Any(parts) => {
                for part in parts {
                    visit(part);
                }
            }
            Self::Compare(_, sides, _) => {
                visit(&sides[0]);
                visit(&sides[1]);
            }
            Self::Arithmetic(first, steps) => {
                visit(first);
                for step in steps {
                    visit(&step.operand);
                }
            }
            Self::Extreme(extreme) => {
                for (condition, value) in &extreme.candidates {
                    visit(condition);
                    visit(value);
                }
            }
            Self::If(branches, otherwise) => {
                for (condition, value) in branches {
                    visit(condition);
                    visit(value);
                }
                visit(otherwise);
            }
            Self::Lookup(lookup) => {
                for (index, _) in &lookup.indices {
                    visit(index);
                }
            }
        }
    }

    /// Whether this node, or any that it may evaluate, passes `test`.
    pub fn reaches(&self, test: &mut dyn FnMut(&Self) -> bool) -> bool {
        let mut found = test(self);
        self.for_each_operand(|operand| found = found || operand.reaches(test));
        match self {
            Self::Lookup(lookup) if !found && !lookup.list.is_constant => {
                lookup.list.leaves().into_iter().any(|leaf| leaf.reaches(test))
            }
            _ => found,
        }
    }

    /// All that it may read.
    pub fn slots(&self) -> BTreeSet<usize> {
        let mut slots = BTreeSet::new();
        self.reaches(&mut |node| {
            if let Self::Slot(slot) = node {
                slots.insert(*slot);
            }
            false
        });
        slots
    }

    /// What this may stand for as the target of an assignment: any item of the list, if it is a lookup.
    pub fn places(&self) -> Vec<&Self> {
        if let Self::Lookup(lookup) = self { lookup.list.leaves() } else { vec![self] }
    }

    /// The slot that it reads, if there is just one.
    pub fn only_slot(&self) -> Option<usize> {
        let mut only = None;
        let has_other =
            self.reaches(&mut |node| matches!(node, Self::Slot(slot) if only.get_or_insert(*slot) != slot));
        only.filter(|_| !has_other)
    }

    /// Whether this is a read off the grid that folding has found.
    pub fn is_off_grid(&self) -> bool {
        matches!(self, Self::Fault(fault) if fault.code.is_like_leaving_grid())
    }

    pub(super) fn may_leave_grid(&self) -> bool {
        let mut may = match self {
            Self::OnGrid(_) => return false,
            Self::Call(call) => {
                matches!(call.function, Primitive::Drawn(_) | Primitive::Wall(_) | Primitive::PathLength(_))
            }
            Self::Lookup(lookup) => lookup.list.may_leave_grid,
            _ => self.is_off_grid(),
        };
        self.for_each_operand(|operand| may = may || operand.may_leave_grid());
        may
    }

    /// The number of nodes.
    pub fn size(&self) -> usize {
        let mut size = 1;
        self.for_each_operand(|operand| size += operand.size());
        size
    }

    /// How deeply evaluating it may recurse, which for a lookup includes its elements.
    pub fn depth(&self) -> usize {
        let mut below = match self {
            Self::Lookup(lookup) => lookup.list.node_depth,
            _ => 0,
        };
        self.for_each_operand(|operand| below = below.max(operand.depth()));
        below + 1
    }
}
