//! What a report calls a block.

use itertools::Itertools;

use super::Block;
use crate::expr::{Variable, Variables};

impl Block {
    /// `tube[3]`, `floor[1] with floor[8]`, or `value 2 of peg`.
    pub(super) fn name(&self, declared: &Variables) -> String {
        if self.slots.is_empty() {
            let value = |&(slot, value): &(usize, i64)| {
                format!(
                    "value {} of {}",
                    declared.domains[slot].kind.written(value),
                    declared.owner(slot).name
                )
            };
            return self.marks.iter().map(value).unique().join(" with ");
        }
        let by_variable = self.slots.chunk_by(|&one, other| declared.owner(one).slots.contains(other));
        by_variable.flat_map(|slots| parts(declared.owner(slots[0]), slots)).join(" with ")
    }
}

/// The variable itself or one row of it, if that is what these slots are. Otherwise each of them.
fn parts(variable: &Variable, slots: &[usize]) -> Vec<String> {
    let name = |indices: &[String]| match indices {
        [] => variable.name.clone(),
        _ => format!("{}[{}]", variable.name, indices.join(", ")),
    };
    let (own, others): (Vec<_>, Vec<_>) =
        variable.elements().into_iter().partition(|(slot, _)| slots.contains(slot));
    let is_row = |row: &&[String]| {
        own.iter().all(|(_, indices)| indices.starts_with(row))
            && !others.iter().any(|(_, indices)| indices.starts_with(row))
    };
    let first = own.first().map_or(&[][..], |(_, indices)| indices);
    match (0..=first.len()).map(|length| &first[..length]).find(is_row) {
        Some(row) => vec![name(row)],
        None => own.iter().map(|(_, indices)| name(indices)).collect(),
    }
}
