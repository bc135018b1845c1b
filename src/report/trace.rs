//! Turns the steps of a search into a trace, for text or JSON to show.

use std::io;
use std::time::Duration;

use crate::analysis::Plan;
use crate::analysis::narrate::{Branch, MOST_MOVES, branches};
use crate::kinds::Model;
use crate::limits::{Limits, Stop};
use crate::search::{Cost, Meter, NodeId, Observer, ScoredNode, SearchError, SearchStep};

const MOST_IN_FRONTIER: usize = 100;
/// How long the search has to reach its verdict once nobody reads its trace.
const TIME_UNREAD: Duration = Duration::from_secs(2);

pub struct TraceStep<'a> {
    /// Counted from 1, in each round.
    pub number: usize,
    pub bound: Option<Cost>,
    pub search: &'a SearchStep<'a>,
    /// The nodes that were passed over since the last step.
    pub skipped: Vec<NodeId>,
    pub branches: Vec<Branch>,
    /// The first of the frontier's nodes.
    pub frontier: Vec<ScoredNode>,
}

impl TraceStep<'_> {
    /// Whether the node has more moves than are told.
    pub fn is_cut(&self) -> bool {
        self.branches.len() == MOST_MOVES
    }
}

pub trait TraceSink {
    /// Leaves out the rest of the branches once the meter stops.
    fn trace_step(&mut self, step: &TraceStep, meter: &Meter) -> io::Result<()>;
}

pub struct Tracer<'a> {
    model: &'a dyn Model,
    plan: Plan,
    meter: &'a Meter,
    sink: &'a mut dyn TraceSink,
    skipped: Vec<NodeId>,
    is_read: &'a dyn Fn() -> bool,
    limits_unread: Option<Limits>,
    number: usize,
    bound: Option<Cost>,
    /// Why the trace stopped the search, if it did.
    pub failure: Option<io::Error>,
}

impl<'a> Tracer<'a> {
    pub fn new(
        model: &'a dyn Model,
        plan: Plan,
        meter: &'a Meter,
        sink: &'a mut dyn TraceSink,
        is_read: &'a dyn Fn() -> bool,
    ) -> Self {
        Self {
            model,
            plan,
            meter,
            sink,
            skipped: vec![],
            is_read,
            limits_unread: None,
            number: 0,
            bound: None,
            failure: None,
        }
    }
}

impl Observer for Tracer<'_> {
    fn round(&mut self, bound: Cost) -> Result<(), SearchError> {
        self.number = 0;
        self.skipped.clear();
        self.bound = Some(bound);
        Ok(())
    }

    fn skip(&mut self, _: NodeId, child: NodeId) {
        self.skipped.push(child);
    }

    fn step(&mut self, step: &SearchStep) -> Result<(), SearchError> {
        let skipped = std::mem::take(&mut self.skipped);
        if !(self.is_read)() {
            let limits = self.limits_unread.get_or_insert_with(|| self.meter.limits.within(TIME_UNREAD));
            return Ok(limits.check()?);
        }
        self.meter.limits.check()?;
        self.number += 1;
        let told = TraceStep {
            number: self.number,
            bound: self.bound,
            search: step,
            skipped,
            branches: branches(self.model, self.plan, step, self.meter)?,
            frontier: step.frontier.first(MOST_IN_FRONTIER, step.tree),
        };
        if let Err(failure) = self.sink.trace_step(&told, self.meter) {
            self.failure = Some(failure);
            return Err(Stop::Interrupted.into());
        }
        self.meter.stop().map_or(Ok(()), |stop| Err(stop.into()))
    }
}
