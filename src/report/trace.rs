//! Turns the steps of a search into a trace, for text or JSON to show.

use std::io;

use crate::analysis::narrate::{Branch, MOST_MOVES, branches};
use crate::kinds::Rules;
use crate::limits::Stop;
use crate::search::{Cost, Meter, NodeOutcome, Observer, ScoredNode, SearchError, SearchStep, Tree};

pub struct TraceStep<'a> {
    /// Counted from 1, in each round.
    pub number: usize,
    pub bound: Option<Cost>,
    pub tree: &'a Tree,
    pub taken: ScoredNode,
    pub turn: NodeOutcome,
    pub branches: Vec<Branch>,
    /// The first of them.
    pub frontier: Vec<ScoredNode>,
    pub frontier_length: usize,
}

impl TraceStep<'_> {
    pub fn state(&self, entry: ScoredNode) -> &[u64] {
        self.tree.states.get(entry.node)
    }

    /// Whether the node has more moves than are told.
    pub fn is_cut(&self) -> bool {
        self.branches.len() == MOST_MOVES
    }
}

pub trait TraceSink {
    fn trace_step(&mut self, step: &TraceStep) -> io::Result<()>;
}

const MOST_IN_FRONTIER: usize = 100;

pub struct Tracer<'a> {
    rules: &'a dyn Rules,
    meter: &'a Meter,
    sink: &'a mut dyn TraceSink,
    number: usize,
    bound: Option<Cost>,
    /// Why the trace stopped the search, if it did.
    pub failure: Option<io::Error>,
}

impl<'a> Tracer<'a> {
    pub fn new(rules: &'a dyn Rules, meter: &'a Meter, sink: &'a mut dyn TraceSink) -> Self {
        Self { rules, meter, sink, number: 0, bound: None, failure: None }
    }
}

impl Observer for Tracer<'_> {
    fn round(&mut self, bound: Cost) -> Result<(), SearchError> {
        (self.number, self.bound) = (0, Some(bound));
        Ok(())
    }

    fn step(&mut self, mut step: SearchStep) -> Result<(), SearchError> {
        self.meter.limits.check()?;
        self.number += 1;
        let told = TraceStep {
            number: self.number,
            bound: self.bound,
            tree: step.tree,
            taken: step.taken,
            turn: step.turn,
            branches: branches(self.rules, &mut step, self.meter)?,
            frontier: step.frontier.take(MOST_IN_FRONTIER).collect(),
            frontier_length: step.frontier_length,
        };
        self.failure = self.sink.trace_step(&told).err();
        if self.failure.is_some() { Err(Stop::Interrupted.into()) } else { Ok(()) }
    }
}
