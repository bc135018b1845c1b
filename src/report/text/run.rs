//! `run`.

use std::io;

use super::{Printer, Tone, explanation, measure, solution, stopped, trace};
use crate::analysis::Solution;
use crate::analysis::explain::Explanation;
use crate::diagnostic::words::{counted, grouped};
use crate::kinds::Puzzle;
use crate::report::trace::{TraceSink, TraceStep};
use crate::report::{Ending, RunOptions, RunReport};
use crate::search::{Cost, Stats};

pub struct TextRun<'a> {
    printer: Printer<'a>,
    puzzle: &'a Puzzle,
    options: RunOptions,
    listed: u64,
    /// Whether anything stands above, so that a blank line is due.
    has_written: bool,
}

impl<'a> TextRun<'a> {
    pub fn begin(mut printer: Printer<'a>, puzzle: &'a Puzzle, options: RunOptions) -> io::Result<Self> {
        let has_written = solution::preamble(puzzle)
            .try_fold(false, |_, (tone, line)| printer.say(tone, &line).map(|()| true))?;
        printer.flush()?;
        Ok(Self { printer, puzzle, options, listed: 0, has_written })
    }

    fn paragraph(&mut self) -> io::Result<()> {
        if std::mem::replace(&mut self.has_written, true) { self.printer.line("") } else { Ok(()) }
    }

    /// "7 crossings, the fewest possible", claiming only what was proved.
    fn headline(&self, solution: &Solution) -> String {
        let (rules, proof) = (self.puzzle.model.rules(), solution.proof);
        let figures = measure(rules, solution.steps(), solution.cost);
        let claim = match (rules.uniform_cost() == Some(Cost::ONE), proof.least_cost, proof.fewest_steps) {
            (true, true, _) => ", the fewest possible".into(),
            (false, true, _) => ", the least possible".into(),
            (_, false, true) => {
                format!("; no solution has fewer {}s, but one may cost less", rules.step_noun())
            }
            _ if proof.rests_on_heuristic => {
                ". That is optimal only if the file's heuristic never overestimates".into()
            }
            _ => String::new(),
        };
        figures + &claim
    }
}

impl TraceSink for TextRun<'_> {
    fn trace_step(&mut self, step: &TraceStep) -> io::Result<()> {
        self.paragraph()?;
        trace::step(&mut self.printer, self.puzzle, self.options.strategy, step)
    }
}

impl RunReport for TextRun<'_> {
    fn solution(&mut self, found: &Solution) -> io::Result<()> {
        self.listed += 1;
        let headline = self.headline(found);
        if !self.options.summary || self.options.trace {
            self.paragraph()?;
        }
        if self.options.all {
            self.printer.say(Tone::Heading, &format!("Solution {}: {headline}.", grouped(self.listed)))?;
        }
        if !self.options.summary {
            solution::solution(&mut self.printer, &self.puzzle.model, found)?;
        }
        if !self.options.all {
            if !self.options.summary {
                self.paragraph()?;
            }
            self.printer.say(Tone::Good, &format!("Solved in {headline}."))?;
        }
        self.printer.flush()
    }

    fn finish(&mut self, ending: &Ending, stats: Stats, explain: &dyn Fn() -> Explanation) -> io::Result<()> {
        let solutions =
            counted(self.listed, if self.options.only_cheapest { "optimal solution" } else { "solution" });
        let verdict = match ending {
            Ending::Fault(_) => return Ok(()),
            Ending::Solved => self.options.all.then(|| (Tone::Good, format!("{solutions} in all."))),
            Ending::MoreSolutions => {
                Some((Tone::Good, format!("Stopped at the limit of {solutions}; there are more.")))
            }
            Ending::Unsolvable => {
                Some((Tone::Bad, "Unsolvable: no sequence of moves reaches the goal.".into()))
            }
            Ending::Stopped(stop) if self.listed > 0 => {
                Some((Tone::Unsure, format!("{solutions} so far. {}", stopped(*stop))))
            }
            Ending::Stopped(stop) => Some((Tone::Unsure, stopped(*stop))),
        };
        if let Some((tone, verdict)) = verdict {
            if !self.options.summary || self.options.trace {
                self.paragraph()?;
            }
            self.printer.say(tone, &verdict)?;
        }
        let work = format!(
            "{}: {} generated, {} expanded.",
            self.options.strategy.title(),
            counted(stats.generated, "node"),
            grouped(stats.expanded)
        );
        self.printer.say(Tone::Quiet, &work)?;
        if matches!(ending, Ending::Unsolvable) && !self.options.summary {
            self.printer.flush()?;
            explanation::explanation(&mut self.printer, self.puzzle, &explain())?;
        }
        Ok(())
    }
}
