//! Where an answer first went wrong, and what was right there.

use std::time::Duration;

use itertools::Itertools;

use super::{Judgement, Ruling};
use crate::analysis::{Solution, way_on};
use crate::kinds::Model;
use crate::limits::Limits;
use crate::search::{Cost, SearchError};
use crate::view::MoveName;

/// For one answer. A mark stands without its correction.
const TIME_TO_CORRECT: Duration = Duration::from_secs(1);

pub struct Correction {
    /// The number of a move, counted from 1.
    pub at: usize,
    /// It begins a best way on from there.
    pub right: MoveName,
}

impl Correction {
    /// Of a solution that is not optimal, at the move that leaves every optimal one. Of moves that are no solution,
    /// at the last point from which a goal could be reached.
    pub fn of(model: &dyn Model, judgement: &Judgement, limits: &Limits) -> Option<Self> {
        let best = match judgement.ruling {
            Ruling::Valid(Ok(best)) if !judgement.is_optimal() => Some(best.cost),
            Ruling::Illegal { .. } | Ruling::Unfinished => None,
            _ => return None,
        };
        let limits = limits.within(TIME_TO_CORRECT);
        let path = judgement.path.iter().collect_vec();
        let rest_after = |moves: usize| -> Result<Option<Solution>, SearchError> {
            let rest = way_on(model, &path[..=moves], &limits)?;
            let spent =
                judgement.costs[..moves].iter().fold(Cost::ZERO, |sum, &cost| sum.saturating_add(cost));
            Ok(rest.filter(|rest| best.is_none_or(|best| spent.saturating_add(rest.cost) == best)))
        };
        // An answer that has strayed stays astray, so the place is found by halving.
        let (mut low, mut high, mut found) = (0, path.len(), None);
        while low < high {
            let moves = if high == path.len() && best.is_none() { high - 1 } else { (low + high) / 2 };
            match rest_after(moves).ok()? {
                Some(rest) => (low, found) = (moves + 1, Some(rest)),
                None => high = moves,
            }
        }
        let right = found?.moves(model).next()?.name;
        Some(Self { at: low, right })
    }
}
