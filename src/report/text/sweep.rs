//! `sweep`: a table for one parameter, a grid for two.

use std::io;

use super::{Printer, Tone, stopped};
use crate::analysis::Figures;
use crate::analysis::sweep::{Axis, Sample};
use crate::kinds::Error;
use crate::limits::Stop;
use crate::search::Cost;

/// Gathers the answers, since the heading depends on them all.
pub struct TextSweep<'a> {
    axes: &'a [Axis],
    entries: Vec<Entry>,
}

enum Entry {
    Solved(Figures),
    Unsolvable,
    Unknown,
    Error,
}

impl<'a> TextSweep<'a> {
    pub fn new(axes: &'a [Axis]) -> Self {
        Self { axes, entries: vec![] }
    }

    pub fn add(&mut self, sample: &Sample) {
        self.entries.push(match &sample.answer {
            Ok(Some(figures)) => Entry::Solved(*figures),
            Ok(None) => Entry::Unsolvable,
            Err(Error::Stopped(_)) => Entry::Unknown,
            Err(_) => Entry::Error,
        });
    }

    /// The rows that were never begun are left out.
    pub fn print(&self, printer: &mut Printer, stop: Option<Stop>) -> io::Result<()> {
        let has_costs = self.entries.iter().any(Entry::has_own_cost);
        match self.axes {
            [down, across] => self.print_grid(printer, down, across, has_costs)?,
            _ => self.print_column(printer, &self.axes[0], has_costs)?,
        }
        if let Some(stop) = stop {
            printer.say(Tone::Unsure, &format!("\n{}", stopped(stop)))?;
        }
        Ok(())
    }

    fn print_column(&self, printer: &mut Printer, axis: &Axis, has_costs: bool) -> io::Result<()> {
        let mut heading = vec![axis.name.clone(), "steps".into()];
        if has_costs {
            heading.insert(1, "cost".into());
        }
        let rows = axis.values.iter().zip(&self.entries).map(|(value, entry)| {
            let mut row = vec![value.written.clone(), entry.text()];
            if has_costs && let Entry::Solved(figures) = entry {
                row.push(figures.steps.to_string());
            }
            row
        });
        printer.table(std::iter::once(heading).chain(rows), |_| true)
    }

    fn print_grid(
        &self,
        printer: &mut Printer,
        down: &Axis,
        across: &Axis,
        has_costs: bool,
    ) -> io::Result<()> {
        let measure = if has_costs { "cost" } else { "steps" };
        printer.line(&format!(
            "The {measure} of the best solution found, by {} and {}:\n",
            down.name, across.name
        ))?;
        let mut heading = vec![down.name.clone()];
        heading.extend(across.values.iter().map(|value| format!("{} = {}", across.name, value.written)));
        let rows =
            down.values.iter().zip(self.entries.chunks(across.values.len())).map(|(value, entries)| {
                let texts = (0..across.values.len())
                    .map(|column| entries.get(column).unwrap_or(&Entry::Unknown).text());
                std::iter::once(value.written.clone()).chain(texts).collect()
            });
        printer.table(std::iter::once(heading).chain(rows), |_| true)
    }
}

impl Entry {
    fn has_own_cost(&self) -> bool {
        matches!(self, Self::Solved(figures) if figures.cost != Cost::of(figures.steps as i64))
    }

    fn text(&self) -> String {
        match self {
            Self::Solved(figures) => figures.cost.to_string(),
            Self::Unsolvable => "unsolvable".into(),
            Self::Unknown => "unknown".into(),
            Self::Error => "error".into(),
        }
    }
}
