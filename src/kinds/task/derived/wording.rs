//! A proof by parity, in the file's own names.

use itertools::Itertools;

use super::Factoring;
use super::features::Feature;
use crate::search::abstraction::Tracked;
use crate::search::{Meter, SearchError};

/// Why no goal can be reached, if parity shows that in any of these.
pub fn parity_proof(factorings: &[Factoring], meter: &Meter) -> Result<Option<String>, SearchError> {
    for factoring in factorings {
        let Some(parity) = factoring.factored.parity(meter)? else { continue };
        let names = parity.features.iter().map(|&feature| factoring.variable_of(feature)).unique();
        let permuted = names.map(|name| format!("`{name}`")).join(" and ");
        let number = if parity.is_odd { "an odd" } else { "an even" };
        let distance = format!("The goal is {number} number of swaps in {permuted} away from the start");
        let tracked = match parity.tracked {
            Tracked::Nothing => {
                cov_mark::hit!(parity_of_even_moves);
                return Ok(Some(format!("{distance}, but every move amounts to an even number.")));
            }
            Tracked::Vacancy => {
                cov_mark::hit!(parity_of_vacancy);
                "the empty place".into()
            }
            Tracked::Feature(feature) => {
                cov_mark::hit!(parity_of_feature);
                factoring.name_of(feature)
            }
        };
        let ends = if parity.is_odd { "the colour it starts on" } else { "the other colour" };
        return Ok(Some(format!(
            "Colour the places alternately, like a chessboard. A move makes an odd number of swaps exactly when it takes \
             {tracked} to the other colour. {distance}, yet has {tracked} on {ends}."
        )));
    }
    Ok(None)
}

impl Factoring<'_> {
    fn slot_of(&self, feature: usize) -> usize {
        match self.features.list[feature] {
            Feature::Slot(slot) => slot,
            Feature::Place { array, .. } => self.features.arrays[array].start,
        }
    }

    fn variable_of(&self, feature: usize) -> &str {
        &self.features.task.variables.declared.owner(self.slot_of(feature)).name
    }

    fn name_of(&self, feature: usize) -> String {
        let declared = &self.features.task.variables.declared;
        let slot = self.slot_of(feature);
        match self.features.list[feature] {
            Feature::Slot(_) => format!("`{}`", declared.name_of(slot)),
            Feature::Place { value, .. } => format!("the {}", declared.domains[slot].kind.written(value)),
        }
    }
}
