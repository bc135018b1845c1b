//! Turns variants round, for a search from the goal.

use itertools::Itertools;

use super::Compiler;
use super::variant::{Assignment, Transition, Variant, allows, pinned};

const MOST_UNDOINGS: usize = 16;

impl Compiler<'_> {
    /// The variants that undo this one. Where it overwrites a value unseen, there is one for each
    /// value that it might have been. `None` if it cannot be undone, or a limit is met.
    pub fn undoings(&self, variant: &Variant) -> Option<Vec<Variant>> {
        let writes = &variant.exact.as_ref()?.writes;
        let mut cases = vec![variant.clone()];
        for slot in writes.iter().map(Assignment::slot) {
            self.meter.work(writes.len() + cases.len() * variant.allowed.len()).ok()?;
            if writes.iter().any(|write| write.source() == Some(slot)) {
                continue;
            }
            let size = self.is_small(slot).then(|| self.domains[slot].len())?;
            let olds = (0..size).filter(|&old| allows(&variant.allowed, slot, old)).collect_vec();
            if olds.len() * cases.len() > MOST_UNDOINGS {
                return None;
            }
            let narrowed = olds.into_iter().cartesian_product(&cases).map(|(old, case)| {
                let mut case = case.clone();
                case.allowed.insert(slot, (0..size).map(|value| value == old).collect());
                case
            });
            cases = narrowed.collect();
        }
        cases.iter().map(|case| self.reversed(case)).collect()
    }

    /// The variant that undoes this one, if no old value is lost.
    fn reversed(&self, variant: &Variant) -> Option<Variant> {
        let Transition { cost, writes } = variant.exact.as_ref()?;
        let mut allowed = variant.allowed.clone();
        let mut undoing = vec![];
        for write in writes {
            let slot = write.slot();
            let size = self.is_small(slot).then(|| self.domains[slot].len())?;
            match write {
                Assignment::Constant { value, .. } => {
                    allowed.insert(slot, (0..size).map(|new| new == *value).collect());
                }
                Assignment::Function { source, values, .. } => {
                    let inverse = inverse(values, size)?;
                    allowed.insert(slot, inverse.iter().map(Option::is_some).collect());
                    undoing.push(Assignment::Function { slot: *source, source: slot, values: inverse });
                }
            }
            if let Some(value) = pinned(&variant.allowed, slot) {
                undoing.push(Assignment::Constant { slot, value });
            }
        }
        let restores_each_once =
            undoing.iter().map(Assignment::slot).sorted().eq(writes.iter().map(Assignment::slot));
        if !restores_each_once {
            return None;
        }
        Some(Variant {
            moves: variant.moves.clone(),
            allowed,
            exact: Some(Transition { cost: *cost, writes: undoing }),
        })
    }
}

/// The old value for each of `size` new ones, unless two old values give the same.
fn inverse(function: &[Option<usize>], size: usize) -> Option<Vec<Option<usize>>> {
    let mut inverse = vec![None; size];
    for (old, &new) in function.iter().enumerate() {
        let Some(new) = new else { continue };
        if inverse[new].is_some() {
            return None;
        }
        inverse[new] = Some(old);
    }
    Some(inverse)
}
