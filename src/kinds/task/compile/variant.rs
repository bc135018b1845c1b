//! A move, in a case so simple that it tests each slot on its own and writes what it can look up.

use std::collections::BTreeMap;
use std::ops::Range;

use itertools::Itertools;

/// For some slots, whether each value of the domain is allowed, in its order.
pub type Allowed = BTreeMap<usize, Vec<bool>>;

#[derive(Clone)]
pub struct Variant {
    /// Their numbers. An exact variant has one.
    pub moves: Range<usize>,
    pub allowed: Allowed,
    /// Absent if the move must be run wherever it is allowed.
    pub exact: Option<Transition>,
}

/// All that a variant does.
#[derive(Clone)]
pub struct Transition {
    pub cost: i64,
    pub writes: Vec<Assignment>,
}

/// Values are places in their domains.
#[derive(Clone)]
pub enum Assignment {
    Constant {
        slot: usize,
        value: usize,
    },
    /// The new value for each old value of `source`, where that is allowed.
    Function {
        slot: usize,
        source: usize,
        values: Vec<Option<usize>>,
    },
}

impl Variant {
    pub fn writes(&self) -> &[Assignment] {
        self.exact.as_ref().map_or(&[], |exact| &exact.writes)
    }

    pub fn inexact(number: usize, allowed: Allowed) -> Self {
        Self { moves: number..number + 1, allowed, exact: None }
    }
}

impl Assignment {
    pub fn slot(&self) -> usize {
        let (Self::Constant { slot, .. } | Self::Function { slot, .. }) = self;
        *slot
    }

    pub fn source(&self) -> Option<usize> {
        if let Self::Function { source, .. } = self { Some(*source) } else { None }
    }
}

/// Whether a slot may have the value at this place in its domain.
pub fn allows(allowed: &Allowed, slot: usize, place: usize) -> bool {
    allowed.get(&slot).is_none_or(|values| values.get(place) == Some(&true))
}

/// The place of the one value that a slot may have, if there is just one.
pub fn pinned(allowed: &Allowed, slot: usize) -> Option<usize> {
    allowed.get(&slot)?.iter().positions(|&is_allowed| is_allowed).exactly_one().ok()
}
