//! One move, by the plain rules.

use super::{Move, Task};
use crate::diagnostic::{Code, Fault};
use crate::expr::{Frame, NoTallies, Node, Reader, Refused, Unfinished};
use crate::kinds::constraint::Constraint;
use crate::kinds::rules::{as_refused, checked_cost};
use crate::search::{Cost, Meter, SearchError, copy_state, same_state};

/// A state, unpacked so that moves can be tried from it.
pub struct MoveEvaluator<'a> {
    task: &'a Task,
    state: Vec<u64>,
    frame: Frame,
    /// The state after the last move that was allowed.
    pub next: Vec<u64>,
}

pub enum Declined<'a> {
    ByGuard,
    ByEffects(Refused),
    NoChange,
    Breaks(&'a Constraint),
}

impl<'a> MoveEvaluator<'a> {
    pub fn new(task: &'a Task, state: &[u64]) -> Self {
        let mut frame = Frame::new(&task.variables.declared);
        task.variables.unpack(state, &mut frame.slots);
        Self { task, state: state.to_vec(), frame, next: state.to_vec() }
    }

    /// Holds long effects to the meter's limits.
    pub fn within(mut self, meter: &Meter) -> Self {
        self.frame.limits = Some(meter.limits.clone());
        self
    }

    pub fn state(&self) -> &[u64] {
        &self.state
    }

    /// Of every `while` that it has run.
    pub fn turns(&self) -> usize {
        self.frame.turns
    }

    pub fn slots(&self) -> &[i64] {
        &self.frame.slots
    }

    #[inline]
    pub fn go_to(&mut self, state: &[u64]) -> &mut Self {
        if !same_state(&self.state, state) {
            copy_state(state, &mut self.state);
            self.task.variables.unpack(state, &mut self.frame.slots);
        }
        self
    }

    #[inline]
    pub fn value(&self, node: &Node) -> Result<i64, Fault> {
        Reader::of(&self.frame.slots).value(node)
    }

    /// A fault is left for the guard to meet.
    pub fn offers(&self, step: &Move) -> bool {
        !matches!(self.value(&step.is_offered), Ok(0))
    }

    pub fn broken_rule(&self) -> Result<Option<&'a Constraint>, Fault> {
        for rule in &self.task.constraints {
            if self.value(&rule.broken)? != 0 {
                return Ok(Some(rule));
            }
        }
        Ok(None)
    }

    /// Makes a move, and then puts everything back as it was.
    #[inline]
    pub fn attempt(&mut self, step: &Move) -> Result<Result<Cost, Declined<'a>>, SearchError> {
        let result = self.make(step);
        self.frame.undo();
        result.map_err(|error| error.during(&step.name))
    }

    /// The slots as a move would leave them if nothing refused it. They may lie outside their domains.
    pub fn regardless(&mut self, step: &Move) -> Option<Vec<i64>> {
        let ran = self.frame.run(&step.effects, &NoTallies, &self.task.variables.declared);
        let is_telling = match ran {
            Ok(()) | Err(Unfinished::Refused(_)) => true,
            Err(Unfinished::Fault(fault)) => fault.code == Code::OutsideDomain,
            Err(_) => false,
        };
        let slots = is_telling.then(|| self.frame.slots.clone());
        self.frame.undo();
        slots
    }

    #[inline]
    fn make(&mut self, step: &Move) -> Result<Result<Cost, Declined<'a>>, SearchError> {
        if self.value(&step.guard)? == 0 {
            return Ok(Err(Declined::ByGuard));
        }
        let cost = match self.pay_and_run(step) {
            Ok(cost) => cost,
            Err(unfinished) => return Ok(Err(Declined::ByEffects(as_refused(unfinished)?))),
        };
        copy_state(&self.state, &mut self.next);
        self.task.variables.pack_written(&self.frame, &mut self.next);
        if same_state(&self.next, &self.state) {
            return Ok(Err(Declined::NoChange));
        }
        match self.broken_rule()? {
            Some(rule) => Ok(Err(Declined::Breaks(rule))),
            None => Ok(Ok(cost)),
        }
    }

    #[inline]
    fn pay_and_run(&mut self, step: &Move) -> Result<Cost, Unfinished> {
        let price = &step.price;
        let pay = |this: &Self| checked_cost(this.value(&price.amount)?, price.span);
        let paid_first = if price.is_read_last { None } else { Some(pay(self)?) };
        self.frame.run(&step.effects, &NoTallies, &self.task.variables.declared)?;
        Ok(price.cost(paid_first.map_or_else(|| pay(self), Ok)?.whole))
    }
}
