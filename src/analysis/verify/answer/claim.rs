//! What an answer says of its own cost or length.

use super::words::{Words, has_any, is_among, is_break, is_number};
use crate::analysis::Figures;
use crate::search::Cost;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Measure {
    Cost,
    Steps,
    /// Either of those, or the number of states.
    Length,
    /// Of the last move alone.
    MoveCost,
}

#[derive(Clone, Copy)]
pub struct Claim<'a> {
    pub measure: Measure,
    pub written: &'a str,
}

/// Says how a claim fails.
pub type Misstatement = String;

const STEPS: &str = "steps step moves move crossings crossing trips edges hops";
const WORDING: &str = "with at in a an the of for its is it has takes and total path solution final number minimum min \
                       optimal least fewest shortest cheapest best possible solved km min minutes units";

/// The claims that the words begin with, as in `with a total cost of 7` or `(5 steps)`, and the words after them.
pub fn leading(mut words: Words) -> Option<(Claim, Words)> {
    const MOST_WORDS: usize = 40;
    let (mut measure, mut written) = (None, None);
    let mut found = None;
    for _ in 0..MOST_WORDS {
        let gap = words.gap();
        let Some(word) = words.next_text() else { break };
        if is_number(word) {
            // Of a sum, only the total counts.
            if written.is_some() && !has_any(gap, "+=") {
                break;
            }
            written = Some(word).filter(|_| !has_any(gap, "+")).or(Some(""));
        } else if found.is_some()
            && (is_break(gap) || has_any(gap, "(") || !is_among(word, "km minutes min units total"))
        {
            break;
        } else if is_among(word, "cost costs costing") {
            measure = Some(Measure::Cost);
        } else if is_among(word, STEPS) {
            measure = Some(Measure::Steps);
        } else if is_among(word, "length distance total") {
            measure = measure.or(Some(Measure::Length));
        } else if !is_among(word, WORDING) {
            break;
        }
        let is_whole =
            words.peek().is_none_or(|next| is_among(next, "with at and") || has_any(words.gap(), ",;.:()|"));
        let claim = measure.zip(written).filter(|(_, written)| is_whole && !written.is_empty());
        found = claim.map(|(measure, written)| (Claim { measure, written }, words)).or(found);
    }
    found
}

impl Claim<'_> {
    /// `figures` are those of the moves that it speaks of.
    pub fn check(self, line: usize, figures: Figures) -> Option<Misstatement> {
        let Figures { steps, cost } = figures;
        let written = self.written;
        let is_steps = |steps: usize| written.parse() == Ok(steps);
        let reason = match self.measure {
            Measure::Steps if !is_steps(steps) => {
                format!("line {line} gives the number of moves as {written}, but it is {steps}")
            }
            Measure::Length if is_steps(steps) || is_steps(steps + 1) && cost == Cost::of(steps as i64) => {
                return None;
            }
            Measure::Cost | Measure::Length | Measure::MoveCost if !is_cost(written, cost) => {
                format!("line {line} gives a cost as {written}, but it is {cost}")
            }
            _ => return None,
        };
        Some(reason)
    }
}

/// A cost with √2 in it can only be given to some decimal places.
fn is_cost(written: &str, cost: Cost) -> bool {
    let (whole, places) = written.split_once('.').unwrap_or((written, ""));
    if cost.has_diagonals() {
        let error = written.parse().map_or(f64::MAX, |written: f64| (written - cost.to_f64()).abs());
        return !places.is_empty() && error < 0.1_f64.powi(places.len().min(9) as i32);
    }
    // A program adds decimals with an error in the last place.
    let millionths = format!("0.{places}0").parse().map(|places: f64| (places * 1e6).round() as i128);
    whole
        .parse::<i64>()
        .ok()
        .zip(millionths.ok())
        .is_some_and(|(whole, rest)| i128::from(whole) * 1_000_000 + rest == cost.millionths())
}
