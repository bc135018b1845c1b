//! `run`. The trace and the solutions are streamed, so the status comes after them.

use std::io::{self, Write};

use serde_json::{Value as Json, json};

use super::stream::Stream;
use super::{diagnostics, refusal, stats, stop_reason};
use crate::analysis::explain::Explanation;
use crate::analysis::narrate::{Branch, Fate};
use crate::analysis::order::ExpansionOrder;
use crate::analysis::{Condition, Guarantee, Solution};
use crate::kinds::{Error, Puzzle};
use crate::report::trace::{TraceSink, TraceStep};
use crate::report::{Ending, RunOptions, RunReport};
use crate::search::{Cost, Meter, NodeOutcome, ScoredNode};

pub struct JsonRun<'a> {
    stream: Stream<&'a mut dyn Write>,
    puzzle: &'a Puzzle,
    options: RunOptions,
    /// The key of the list that is being written.
    open_list: Option<&'static str>,
}

impl<'a> JsonRun<'a> {
    pub fn begin(out: &'a mut dyn Write, puzzle: &'a Puzzle, options: RunOptions) -> io::Result<Self> {
        let mut run = Self { stream: Stream::begin(out)?, puzzle, options, open_list: None };
        run.stream.field("strategy", options.plan.name())?;
        run.switch_to(options.trace.then_some("trace"))?;
        Ok(run)
    }

    fn switch_to(&mut self, list: Option<&'static str>) -> io::Result<()> {
        if list == self.open_list {
            return Ok(());
        }
        if std::mem::replace(&mut self.open_list, list).is_some() {
            self.stream.end()?;
        }
        list.map_or(Ok(()), |key| self.stream.begin_list(key))
    }

    fn explanation(&self, explanation: &Explanation) -> Json {
        let blockers = explanation.blockers.iter();
        let refused = blockers.map(|blocker| refusal(&blocker.example, &blocker.refusal, self.puzzle));
        let remedy = explanation.remedy.as_ref().map(|remedy| {
            json!({"change": remedy.wording, "steps": remedy.figures.steps, "cost": remedy.figures.cost})
        });
        json!({
            "states": explanation.states,
            "closest": self.puzzle.model.view(&explanation.closest).to_json(),
            "refused": refused.collect::<Json>(),
            "remedy": remedy,
            "parity": explanation.parity,
        })
    }
}

impl TraceSink for JsonRun<'_> {
    fn trace_step(&mut self, step: &TraceStep, meter: &Meter) -> io::Result<()> {
        let Self { stream, puzzle, options, .. } = self;
        let state = |state: &[u64]| puzzle.model.view(state).to_json();
        let node = |scored: ScoredNode| {
            let state = state(step.search.state(scored));
            let f = scored.weighted_f(options.plan.conventions.weight);
            json!({"id": scored.node, "state": state, "g": scored.g, "h": scored.h, "f": f})
        };
        let added = |Branch { name, fate }: &Branch| {
            let Fate::Added(child) = fate else { return None };
            let mut added = node(*child);
            added["move"] = name.to_string().into();
            Some(added)
        };
        let seen = |Branch { name, fate }: &Branch| {
            let Fate::Seen(next) = fate else { return None };
            Some(json!({"move": name.to_string(), "state": state(next)}))
        };
        let refused = |Branch { name, fate }: &Branch| {
            let Fate::Refused(why) = fate else { return None };
            Some(refusal(name, why, puzzle))
        };
        let outcome = match step.search.outcome {
            NodeOutcome::Expanded | NodeOutcome::Reaches(_) => "expanded",
            NodeOutcome::Goal => "goal",
            NodeOutcome::CutOff => "cut_off",
        };

        stream.begin_object()?;
        stream.field("step", step.number)?;
        stream.field("bound", step.bound)?;
        stream.field("taken", node(step.search.taken))?;
        stream.field("outcome", outcome)?;
        stream.list("added", meter.while_allowed(step.branches.iter().filter_map(added)))?;
        stream.list("seen", meter.while_allowed(step.branches.iter().filter_map(seen)))?;
        stream.list("refused", meter.while_allowed(step.branches.iter().filter_map(refused)))?;
        if let NodeOutcome::Reaches(last) = step.search.outcome {
            stream.field("reached", node(last.into()))?;
        }
        if !step.search.dropped.is_empty() {
            stream.field("dropped", step.search.dropped)?;
        }
        if step.search.is_backward {
            stream.field("backward", true)?;
        }
        stream.list("frontier", step.frontier.iter().map(|waiting| waiting.node))?;
        stream.field("frontier_size", step.search.frontier.len())?;
        if meter.stop().is_some() {
            stream.field("cut", true)?;
        }
        stream.end()
    }
}

impl RunReport for JsonRun<'_> {
    fn order(&mut self, order: &ExpansionOrder, meter: &Meter) -> io::Result<()> {
        self.switch_to(None)?;
        let states = meter.while_allowed(order.states.iter());
        self.stream.list("order", states.map(|state| self.puzzle.model.view(state).to_json()))?;
        if !order.rounds.is_empty() {
            self.stream.list("rounds", order.rounds.iter().map(|(_, length)| length))?;
        }
        if order.is_cut || meter.stop().is_some() {
            self.stream.field("cut", true)?;
        }
        Ok(())
    }

    fn solution(&mut self, solution: &Solution, meter: &Meter) -> io::Result<()> {
        self.switch_to(Some("solutions"))?;
        let model = &*self.puzzle.model;
        let stream = &mut self.stream;
        stream.begin_object()?;
        stream.field("steps", solution.steps())?;
        stream.field("cost", solution.cost)?;
        stream.field("optimal", solution.proof.is_optimal)?;
        if model.starts().len() > 1 {
            stream.field("start", model.view(solution.path.get(0)).to_json())?;
        }
        if solution.proof.rests_on_heuristic() {
            stream.field("rests_on_heuristic", true)?;
        } else if let Some(Guarantee { weight, condition }) = solution.proof.guarantee {
            let condition = condition.map(|condition| match condition {
                Condition::Admissible => "admissible",
                Condition::Consistent => "consistent",
            });
            stream.field("guarantee", json!({"within": weight.unwrap_or(Cost::ONE), "if": condition}))?;
        }
        if !self.options.summary {
            stream.list(
                "moves",
                meter.while_allowed(solution.moves(model)).map(|step| step.name.to_string()),
            )?;
            stream.list(
                "states",
                meter.while_allowed(solution.path.iter()).map(|state| model.view(state).to_json()),
            )?;
        }
        if meter.stop().is_some() {
            stream.field("cut", true)?;
        }
        stream.end()?;
        stream.flush()
    }

    fn finish<'e>(
        &mut self,
        ending: &Ending,
        meter: &Meter,
        why: &dyn Fn() -> &'e Explanation,
    ) -> io::Result<()> {
        self.switch_to(Some("solutions"))?;
        self.switch_to(None)?;
        let verdict = match ending {
            Ending::Solved => json!({"status": "solved", "complete": true}),
            Ending::MoreSolutions => json!({"status": "solved", "complete": false}),
            Ending::Unsolvable if self.options.summary => json!({"status": "unsolvable", "complete": true}),
            Ending::Unsolvable => {
                json!({"status": "unsolvable", "complete": true, "explanation": self.explanation(why())})
            }
            Ending::CutShort(stop) | Ending::Unanswered(Error::Stopped(stop)) => {
                json!({"status": "stopped", "complete": false, "stopped_by": stop_reason(*stop)})
            }
            Ending::Unproved { stop, lower_bound, .. } => {
                json!({"status": "stopped", "complete": false, "stopped_by": stop_reason(*stop), "lower_bound": lower_bound})
            }
            Ending::Unanswered(Error::Invalid(fault) | Error::Fault(fault)) => {
                json!({"status": "error", "complete": false, "diagnostics": diagnostics(fault)})
            }
        };
        self.stream.fields(verdict)?;
        let interchangeable = meter.interchangeable.borrow();
        if !interchangeable.is_empty() {
            self.stream.field("interchangeable", &*interchangeable)?;
        }
        self.stream.field("stats", stats(meter.stats()))?;
        self.stream.end()
    }
}
