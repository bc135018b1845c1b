//! The order of expansion, which is what an exam asks for.

use crate::kinds::Model;
use crate::search::{Cost, Meter, NodeOutcome, Observer, SearchError, SearchStep, States};
use crate::view::View;

/// A search that was stopped may have gone round in circles for millions of nodes.
const MOST_IF_STOPPED: usize = 1_000;

/// The nodes taken, without the goal.
pub struct ExpansionOrder {
    pub states: States,
    /// For a deepening search, each round's bound and how many of the states are its own.
    pub rounds: Vec<(Cost, usize)>,
    /// There were more.
    pub is_cut: bool,
}

/// A node at a depth limit has its place in the order. One beyond a bound on f is never entered.
pub fn is_in_order(step: &SearchStep) -> bool {
    match step.outcome {
        NodeOutcome::Expanded | NodeOutcome::Reaches(_) => true,
        NodeOutcome::CutOff => step.taken.h.is_none(),
        NodeOutcome::Goal => false,
    }
}

/// Whether its states can stand side by side on a line and still be told apart.
pub fn has_brief_states(model: &dyn Model) -> bool {
    match model.view(model.start()) {
        View::Place(_) => true,
        View::Walker(walker) => {
            walker.keys.is_none() && walker.prizes == 0 && walker.variables.as_ref().is_none_or(Vec::is_empty)
        }
        View::Banks(_) | View::Variables(_) | View::Grid(_) => false,
    }
}

pub struct OrderRecorder<'a> {
    order: ExpansionOrder,
    meter: &'a Meter,
}

impl<'a> OrderRecorder<'a> {
    pub fn new(start: &[u64], meter: &'a Meter) -> Self {
        Self {
            order: ExpansionOrder { states: States::new(start.len()), rounds: vec![], is_cut: false },
            meter,
        }
    }

    /// `solved` is how the search ended.
    pub fn finish<T>(self, solved: &Result<T, SearchError>) -> ExpansionOrder {
        let mut order = self.order;
        let has_run_its_course = match solved {
            Err(SearchError::Stopped(stop)) => stop.is_by_design(),
            _ => true,
        };
        if !has_run_its_course && order.states.len() > MOST_IF_STOPPED {
            let kept = order.states.iter().take(MOST_IF_STOPPED).flatten().copied().collect();
            order.states = States::from_words(order.states.last().len(), kept);
            let mut left = MOST_IF_STOPPED;
            order.rounds.retain_mut(|(_, length)| {
                *length = left.min(*length);
                left -= *length;
                *length > 0
            });
            order.is_cut = true;
        }
        order
    }
}

impl Observer for OrderRecorder<'_> {
    fn round(&mut self, bound: Cost) -> Result<(), SearchError> {
        self.meter.push(&mut self.order.rounds, (bound, 0))
    }

    fn step(&mut self, step: &SearchStep) -> Result<(), SearchError> {
        if is_in_order(step) {
            self.order.states.push(step.state(step.taken), self.meter)?;
            if let Some((_, length)) = self.order.rounds.last_mut() {
                *length += 1;
            }
        }
        Ok(())
    }
}
