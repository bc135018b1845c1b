//! `run`. The trace and the solutions are streamed, so the status comes after them.

use std::io::{self, Write};

use serde_json::{Value as Json, json};

use super::stream::Stream;
use super::{errors, joined, refusal, stats, stop_reason};
use crate::analysis::Solution;
use crate::analysis::explain::Explanation;
use crate::analysis::narrate::Fate;
use crate::kinds::Puzzle;
use crate::report::trace::{TraceSink, TraceStep};
use crate::report::{Ending, RunOptions, RunReport};
use crate::search::{NodeOutcome, ScoredNode, Stats};

pub struct JsonRun<'a> {
    stream: Stream<'a>,
    puzzle: &'a Puzzle,
    summary: bool,
    is_in_trace: bool,
}

impl<'a> JsonRun<'a> {
    pub fn begin(out: &'a mut dyn Write, puzzle: &'a Puzzle, options: RunOptions) -> io::Result<Self> {
        let mut stream = Stream::begin(out)?;
        stream.field("strategy", options.strategy.name())?;
        stream.begin_list(if options.trace { "trace" } else { "solutions" })?;
        Ok(Self { stream, puzzle, summary: options.summary, is_in_trace: options.trace })
    }

    fn leave_trace(&mut self) -> io::Result<()> {
        if std::mem::take(&mut self.is_in_trace) {
            self.stream.end().and_then(|()| self.stream.begin_list("solutions"))
        } else {
            Ok(())
        }
    }

    fn explanation(&self, explanation: &Explanation) -> Json {
        json!({
            "states": explanation.states,
            "closest": self.puzzle.model.rules().state_json(&explanation.closest),
            "refused": explanation.blockers.iter().map(|blocker| refusal(&blocker.example, &blocker.refusal, &self.puzzle.sources)).collect::<Json>(),
            "remedy": explanation.remedy.as_ref().map(|(change, found)| json!({"change": change.wording, "steps": found.steps(), "cost": found.cost})),
        })
    }
}

impl TraceSink for JsonRun<'_> {
    fn trace_step(&mut self, step: &TraceStep) -> io::Result<()> {
        let rules = self.puzzle.model.rules();
        let node = |entry: ScoredNode| {
            let f = entry.g.zip(entry.h).map(|(g, h)| g.saturating_add(h));
            json!({"id": entry.node, "state": rules.state_json(step.state(entry)), "g": entry.g, "h": entry.h, "f": f})
        };
        let (mut added, mut seen, mut refused) = (vec![], vec![], vec![]);
        for branch in &step.branches {
            match &branch.fate {
                Fate::Added(entry) => added.push(joined(json!({"move": branch.text}), node(*entry))),
                Fate::Seen(state) => {
                    seen.push(json!({"move": branch.text, "state": rules.state_json(state)}))
                }
                Fate::Refused(why) => refused.push(refusal(&branch.text, why, &self.puzzle.sources)),
            }
        }
        let outcome = match step.turn {
            NodeOutcome::Expanded => "expanded",
            NodeOutcome::Goal => "goal",
            NodeOutcome::CutOff => "cut_off",
        };
        self.stream.item(json!({
            "step": step.number, "bound": step.bound, "taken": node(step.taken), "outcome": outcome,
            "added": added, "seen": seen, "refused": refused,
            "frontier": step.frontier.iter().map(|entry| entry.node).collect::<Json>(), "frontier_size": step.frontier_length,
        }))
    }
}

impl RunReport for JsonRun<'_> {
    fn solution(&mut self, solution: &Solution) -> io::Result<()> {
        self.leave_trace()?;
        let (stream, model) = (&mut self.stream, &self.puzzle.model);
        stream.begin_object()?;
        stream.field("steps", solution.steps())?;
        stream.field("cost", solution.cost)?;
        stream.field("optimal", solution.proof.least_cost)?;
        if solution.proof.rests_on_heuristic {
            stream.field("rests_on_heuristic", true)?;
        }
        if !self.summary {
            stream.list("moves", solution.moves(model).into_iter().map(|(text, _)| text))?;
            stream.list("states", solution.path.iter().map(|state| model.rules().state_json(state)))?;
        }
        stream.end()?;
        stream.flush()
    }

    fn finish(&mut self, ending: &Ending, work: Stats, explain: &dyn Fn() -> Explanation) -> io::Result<()> {
        self.leave_trace()?;
        self.stream.end()?;
        let (status, more) = match ending {
            Ending::Solved | Ending::MoreSolutions => ("solved", None),
            Ending::Unsolvable => {
                ("unsolvable", (!self.summary).then(|| ("explanation", self.explanation(&explain()))))
            }
            Ending::Stopped(stop) => ("stopped", Some(("stopped_by", stop_reason(*stop).into()))),
            Ending::Fault(invalid) => ("error", Some(("diagnostics", errors(invalid).into()))),
        };
        self.stream.field("status", status)?;
        self.stream.field("complete", matches!(ending, Ending::Solved | Ending::Unsolvable))?;
        more.map_or(Ok(()), |(key, value)| self.stream.field(key, value))?;
        self.stream.field("stats", stats(work))?;
        self.stream.end()
    }
}
