//! What an answer says of its own cost or length.

use super::words::{Words, has_any, is_among, is_number};
use crate::analysis::Figures;
use crate::search::Cost;
use crate::syntax::rounded_decimal;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Measure {
    Cost,
    Steps,
    /// Either of those, or the number of states.
    Length,
    /// As a length, but the number may be something else altogether.
    Unnamed,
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
const BEFORE: &str = "with which at in a an the of for its is it has takes and path solution final number solved shortest cheapest";
const AROUND: &str = "the total km minutes min units minimum optimal least fewest best possible";

fn measure_of(word: &str) -> Option<Measure> {
    let names = [
        ("cost costs costing distance", Measure::Cost),
        (STEPS, Measure::Steps),
        ("length", Measure::Length),
    ];
    names.into_iter().find(|(list, _)| is_among(word, list)).map(|(_, measure)| measure)
}

/// Whether a text speaks of a cost or a length, and so may not be passed over where it has a number.
pub fn is_about_cost(text: &str) -> bool {
    Words::of(text).texts().any(|word| {
        measure_of(word).is_some_and(|measure| measure != Measure::Steps) || is_among(word, "total")
    })
}

/// The claim that the words begin with, as in `with a total cost of 7` or `(5 steps)`, and the words after it.
pub fn leading(mut words: Words) -> Option<(Claim, Words)> {
    const MOST_WORDS: usize = 12;
    let mut measure = None;
    let mut is_total = false;
    for _ in 0..MOST_WORDS {
        let Some(word) = words.peek().filter(|word| !is_number(word)) else { break };
        is_total |= is_among(word, "total");
        measure = measure_of(word).or(measure);
        if measure_of(word).is_none() && !is_among(word, BEFORE) && !is_among(word, AROUND) {
            return None;
        }
        words.next();
    }
    let is_negative = words.gap().ends_with(" -") || words.gap().ends_with(":-");
    let mut written = words.next_text().filter(|word| is_number(word) && !is_negative)?;
    // Of a sum, only the total counts.
    let mut is_sum = false;
    for _ in 0..MOST_WORDS * MOST_WORDS {
        let Some(next) = words.peek().filter(|next| is_number(next) && has_any(words.gap(), "+=")) else {
            break;
        };
        (written, is_sum) = (next, has_any(words.gap(), "+"));
        words.next();
    }
    if measure.is_none() && words.gap() == " " {
        measure = words.peek().and_then(measure_of).filter(|&measure| measure == Measure::Steps);
        words = if measure.is_some() { words.after_one() } else { words };
    }
    while words.peek().is_some_and(|word| is_among(word, AROUND))
        && leading_measure(words.after_one()).is_none()
    {
        words.next();
    }
    let is_next_claim = |next: &str| is_among(next, "with at and total") || measure_of(next).is_some();
    let is_whole = words
        .peek()
        .is_none_or(|next| is_next_claim(next) || !is_number(next) && has_any(words.gap(), ",;.:()|"));
    let measure = measure.or(is_total.then_some(Measure::Cost))?;
    (is_whole && !is_sum).then_some((Claim { measure, written }, words))
}

fn leading_measure(words: Words) -> Option<Measure> {
    words.peek().and_then(measure_of)
}

impl Claim<'_> {
    /// `figures` are those of the moves that it speaks of.
    pub fn check(self, line: usize, figures: Figures) -> Option<Misstatement> {
        let Figures { steps, cost } = figures;
        let written = self.written;
        let is_steps = |steps: usize| written.parse() == Ok(steps);
        let reason = match self.measure {
            Measure::Steps if !is_steps(steps) => {
                format!("line {line} gives the number of moves as {written}, not {steps}")
            }
            Measure::Length | Measure::Unnamed
                if is_steps(steps) || is_steps(steps + 1) && cost == Cost::of(steps as i64) =>
            {
                return None;
            }
            Measure::Cost | Measure::Length | Measure::Unnamed | Measure::MoveCost
                if !is_cost(written, cost) =>
            {
                format!("line {line} gives a cost as {written}, not {cost}")
            }
            _ => return None,
        };
        Some(reason)
    }
}

/// A cost with √2 in it, or with more than six decimal places, may be given to fewer.
fn is_cost(written: &str, cost: Cost) -> bool {
    let (_, places) = written.split_once('.').unwrap_or_default();
    let millionth = Cost::ONE.parts() / 1_000_000;
    if cost.has_diagonals() || cost.parts() % millionth != 0 {
        let error = written.parse().map_or(f64::MAX, |written: f64| (written - cost.to_f64()).abs());
        return !places.is_empty() && error < 0.1_f64.powi(places.len().min(9) as i32);
    }
    // A program adds decimals with an error in the last place.
    let slack = if places.is_empty() { 0 } else { millionth / 2 };
    rounded_decimal(written).is_some_and(|(written, _)| written.abs_diff(cost.parts()) <= slack as u128)
}
