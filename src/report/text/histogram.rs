//! How many of something there are at each cost.

use std::io;

use super::{Printer, has_costs};
use crate::diagnostic::words::grouped;
use crate::kinds::Model;
use crate::search::Cost;

const MOST_BARS: usize = 40;
const LONGEST_BAR: usize = 40;

/// "3", or "3 to 5".
pub fn run_of_costs(first: Cost, last: Cost) -> String {
    if first == last { first.to_string() } else { format!("{first} to {last}") }
}

/// Where the costs are many, a bar stands for a run of them.
pub fn histogram(
    printer: &mut Printer,
    model: &dyn Model,
    heading: &str,
    histogram: &[(Cost, usize)],
) -> io::Result<()> {
    let bar = |run: &[(Cost, usize)]| {
        (run_of_costs(run[0].0, run[run.len() - 1].0), run.iter().map(|(_, amount)| amount).sum())
    };
    let bars: Vec<(String, usize)> =
        histogram.chunks(histogram.len().div_ceil(MOST_BARS).max(1)).map(bar).collect();
    let most = bars.iter().map(|&(_, amount)| amount).max().unwrap_or(0).max(LONGEST_BAR);
    let unit = if has_costs(model) { "cost".into() } else { format!("{}s", model.step_noun()) };
    let rows = bars.into_iter().map(|(costs, amount)| {
        vec![costs, grouped(amount), "█".repeat((amount * LONGEST_BAR).div_ceil(most))]
    });
    printer.table(std::iter::once(vec![unit, heading.into(), String::new()]).chain(rows), |column| column < 2)
}
