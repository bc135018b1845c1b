//! `run`.

use std::io;

use itertools::Itertools;

use super::{
    Printer, TRY_ASTAR, Tone, explanation, from_start, has_costs, measure, order, print_preamble, remedy,
    solution, stopped, trace, unproved,
};
use crate::analysis::explain::Explanation;
use crate::analysis::order::ExpansionOrder;
use crate::analysis::{Condition, Guarantee, Solution};
use crate::diagnostic::words::{counted, cropped, grouped, listed};
use crate::kinds::{Error, Model, Puzzle};
use crate::report::trace::{TraceSink, TraceStep};
use crate::report::{Ending, RunOptions, RunReport};
use crate::search::{Meter, Objective};

pub struct TextRun<'a> {
    printer: Printer<'a>,
    puzzle: &'a Puzzle,
    options: RunOptions,
    listed: u64,
    /// Whether anything stands above, so that a blank line is due.
    has_written: bool,
    /// The verdict then comes with the ending, and not with the solution.
    is_stopped: bool,
}

impl<'a> TextRun<'a> {
    pub fn begin(mut printer: Printer<'a>, puzzle: &'a Puzzle, options: RunOptions) -> io::Result<Self> {
        let has_written = print_preamble(&mut printer, puzzle)?;
        printer.flush()?;
        Ok(Self { printer, puzzle, options, listed: 0, has_written, is_stopped: false })
    }

    fn paragraph(&mut self) -> io::Result<()> {
        if self.has_written {
            self.printer.line("")?;
        }
        self.has_written = true;
        Ok(())
    }
}

/// Of a search for one solution that ran its course.
pub fn verdict(model: &dyn Model, found: Option<&Solution>) -> (Tone, String) {
    match found {
        Some(solution) => (Tone::Good, format!("Solved in {}.", headline(model, solution))),
        None => (Tone::Bad, "Unsolvable: no sequence of moves reaches the goal.".into()),
    }
}

/// "7 crossings, the fewest possible", claiming only what was proved.
fn headline(model: &dyn Model, solution: &Solution) -> String {
    let figures = measure(model, solution.figures()) + &from_start(model, &solution.path);
    let proof = solution.proof;
    if proof.is_optimal {
        let extreme = match (model.objective(), has_costs(model)) {
            (Objective::Least, true) => "least",
            (Objective::Least, false) => "fewest",
            (Objective::Greatest, true) => "greatest",
            (Objective::Greatest, false) => "most",
        };
        format!("{figures}, the {extreme} possible")
    } else if proof.fewest_steps {
        let other = if model.objective() == Objective::Least { "less" } else { "more" };
        format!("{figures}; no solution has fewer {}s, but one may cost {other}", model.step_noun())
    } else if let Some(guarantee) = proof.guarantee {
        format!("{figures}. {}", guarantee_text(guarantee))
    } else {
        figures
    }
}

fn guarantee_text(Guarantee { weight, condition }: Guarantee) -> String {
    let claim = weight.map_or("optimal".into(), |weight| format!("within {weight} times the least"));
    match condition {
        None => format!("That is {claim}"),
        Some(Condition::Admissible) => {
            format!("That is {claim} only if the file's heuristic never overestimates")
        }
        Some(Condition::Consistent) => {
            format!(
                "No state was reopened, so that is sure to be {claim} only if the heuristic is consistent"
            )
        }
    }
}

fn interchangeable(classes: &[Vec<String>]) -> Option<String> {
    const MOST_NAMES: usize = 4;
    const MOST_CLASSES: usize = 4;
    const LONGEST_NAME: usize = 40;
    let class = |names: &Vec<String>| {
        let mut short = names.iter().take(MOST_NAMES).map(|name| cropped(name, LONGEST_NAME));
        match names.len() {
            ..=MOST_NAMES => listed(short, "and"),
            all => format!(
                "{} and {} more",
                short.by_ref().take(MOST_NAMES - 1).join(", "),
                all + 1 - MOST_NAMES
            ),
        }
    };
    let more = classes.len().checked_sub(MOST_CLASSES + 1).map(|more| counted(more + 1, "more set"));
    let shown = classes.iter().take(MOST_CLASSES).map(class).chain(more).join("; ");
    (!classes.is_empty()).then(|| format!("Interchangeable: {shown}."))
}

impl TraceSink for TextRun<'_> {
    fn trace_step(&mut self, step: &TraceStep, meter: &Meter) -> io::Result<()> {
        self.paragraph()?;
        trace::step(&mut self.printer, self.puzzle, self.options.plan, step, meter)
    }
}

impl RunReport for TextRun<'_> {
    fn order(&mut self, taken: &ExpansionOrder, meter: &Meter) -> io::Result<()> {
        self.paragraph()?;
        order::order(&mut self.printer, &*self.puzzle.model, self.options.plan, taken, meter)
    }

    fn solution(&mut self, found: &Solution, meter: &Meter) -> io::Result<()> {
        self.listed += 1;
        let model = &*self.puzzle.model;
        let (tone, solved) = verdict(model, Some(found));
        if self.options.order {
            order::goal_and_path(&mut self.printer, model, &found.path, meter)?;
            self.paragraph()?;
            return self.printer.say(tone, &solved);
        }
        if !self.options.summary || self.options.trace {
            self.paragraph()?;
        }
        if self.options.all {
            let heading = format!("Solution {}: {}.", grouped(self.listed), headline(model, found));
            self.printer.say(Tone::Heading, &heading)?;
        }
        if !self.options.summary {
            solution::solution(&mut self.printer, model, found, meter)?;
        }
        if !self.options.all && !self.is_stopped {
            if !self.options.summary {
                self.paragraph()?;
            }
            self.printer.say(tone, &solved)?;
        }
        self.printer.flush()
    }

    fn stopped_short(&mut self) {
        self.is_stopped = true;
    }

    fn finish<'e>(
        &mut self,
        ending: &Ending,
        meter: &Meter,
        why: &dyn Fn() -> &'e Explanation,
    ) -> io::Result<()> {
        let solutions =
            counted(self.listed, if self.options.only_optimal { "optimal solution" } else { "solution" });
        let conclusion = match ending {
            Ending::Unanswered(Error::Invalid(_) | Error::Fault(_)) => return Ok(()),
            Ending::CutShort(stop) => Some((
                Tone::Unsure,
                format!("Stopped by {stop} before every move was written. --summary leaves them out."),
            )),
            Ending::Solved => self.options.all.then(|| (Tone::Good, format!("{solutions} in all."))),
            Ending::MoreSolutions => {
                Some((Tone::Good, format!("Stopped at the limit of {solutions}; there are more.")))
            }
            Ending::Unsolvable => Some(verdict(&*self.puzzle.model, None)),
            &Ending::Unproved { stop, found, lower_bound } => Some((
                Tone::Unsure,
                unproved(&*self.puzzle.model, stop, found, lower_bound) + &remedy(stop, "the limit"),
            )),
            Ending::Unanswered(Error::Stopped(stop)) if self.listed > 0 => {
                Some((Tone::Unsure, format!("{solutions} so far. {}", stopped(*stop))))
            }
            Ending::Unanswered(Error::Stopped(stop)) => Some((Tone::Unsure, stopped(*stop))),
        };
        if let Some((tone, text)) = conclusion {
            if !self.options.summary || self.options.trace {
                self.paragraph()?;
            }
            self.printer.say(tone, &text)?;
        }
        if let Ending::Unproved { stop, .. } = ending
            && self.options.plan.might_gain_by_heuristic(&*self.puzzle.model, *stop)
        {
            self.printer.line(TRY_ASTAR)?;
        }
        if let Some(line) = interchangeable(&meter.interchangeable.borrow()) {
            self.printer.say(Tone::Quiet, &line)?;
        }
        let stats = meter.stats();
        let work = format!(
            "{}: {} generated, {} expanded.",
            self.options.plan.title(),
            counted(stats.generated, "node"),
            grouped(stats.expanded)
        );
        self.printer.say(Tone::Quiet, &work)?;
        if matches!(ending, Ending::Unsolvable) && !self.options.summary {
            self.printer.flush()?;
            explanation(&mut self.printer, self.puzzle, why())?;
        }
        Ok(())
    }
}
