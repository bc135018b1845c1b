//! `sweep`: a table for one parameter, a grid for two.

use std::io;

use super::{Printer, Tone};
use crate::analysis::sweep::{Answer, Sweep};
use crate::search::Cost;

pub fn sweep(printer: &mut Printer, sweep: &Sweep) -> io::Result<()> {
    let has_costs = sweep.answers.iter().any(
        |(_, answer)| matches!(answer, Answer::Solved { steps, cost } if *cost != Cost::of(*steps as i64)),
    );
    let measure = if has_costs { "cost" } else { "steps" };
    let figure = |answer: &Answer| match answer {
        Answer::Solved { cost, .. } => cost.to_string(),
        Answer::Unsolvable => "unsolvable".into(),
        Answer::Stopped(_) => "unknown".into(),
        Answer::Invalid(_) => "error".into(),
    };
    if let [down, across] = &sweep.axes[..] {
        printer.line(&format!(
            "The {measure} of the best solution found, by {} and {}:\n",
            down.name, across.name
        ))?;
        let heading = std::iter::once(down.name.clone())
            .chain(across.values.iter().map(|(value, _)| format!("{} = {value}", across.name)));
        let rows = sweep.answers.chunks(across.values.len()).map(|row| {
            std::iter::once(row[0].0[0].clone()).chain(row.iter().map(|(_, answer)| figure(answer))).collect()
        });
        printer.table(std::iter::once(heading.collect()).chain(rows), |_| true)?;
    } else {
        let heading =
            [sweep.axes[0].name.clone(), measure.into()].into_iter().chain(has_costs.then(|| "steps".into()));
        let rows = sweep.answers.iter().map(|(values, answer)| {
            let steps = if let (Answer::Solved { steps, .. }, true) = (answer, has_costs) {
                Some(steps.to_string())
            } else {
                None
            };
            [values[0].clone(), figure(answer)].into_iter().chain(steps).collect()
        });
        printer.table(std::iter::once(heading.collect()).chain(rows), |_| true)?;
    }
    match sweep
        .answers
        .iter()
        .find_map(|(_, answer)| if let Answer::Stopped(stop) = answer { Some(*stop) } else { None })
    {
        Some(stop) => printer.say(Tone::Unsure, &format!("\n{}", super::stopped(stop))),
        None => Ok(()),
    }
}
