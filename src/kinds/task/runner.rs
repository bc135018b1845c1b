//! Does what the rules say by the fastest means so far, and by the plain rules wherever that gives no answer.

use std::ops::Range;

use super::Task;
use super::code::{Addresses, Coder, Tables};
use super::compile::Update;
use super::evaluator::MoveEvaluator;
use crate::diagnostic::Fault;
use crate::expr::Node;
use crate::kinds::rules::Rules;
use crate::machine::{NO_ANSWER, Routine};
use crate::search::{Cost, Meter, SearchError, copy_state, same_state, set_bits};

/// Some moves that follow each other, which are tried together.
pub struct Action {
    pub moves: Range<usize>,
    pub means: Means,
    pub may_break_rule: bool,
}

pub enum Means {
    /// Of one move, in a case where the index has told all that it needs.
    Update(Update),
    Routine(Routine),
}

pub struct Runner<'a> {
    task: &'a Task,
    meter: &'a Meter,
    evaluator: MoveEvaluator<'a>,
    tables: Tables,
    addresses: Addresses,
    memory: Vec<u64>,
    breaks_rule: Routine,
    next: Vec<u64>,
}

impl<'a> Runner<'a> {
    pub fn new(task: &'a Task, meter: &'a Meter) -> Self {
        let addresses = Addresses::of(task);
        Self {
            task,
            meter,
            evaluator: MoveEvaluator::new(task, task.start()).within(meter),
            tables: Tables::default(),
            addresses,
            memory: vec![0; addresses.length],
            breaks_rule: Routine::default(),
            next: task.start().to_vec(),
        }
    }

    pub fn slots(&mut self, state: &[u64]) -> &[i64] {
        self.evaluator.go_to(state).slots()
    }

    /// The routine is this expression's own.
    #[inline(always)]
    pub fn value(&mut self, node: &Node, routine: &mut Routine, state: &[u64]) -> Result<i64, Fault> {
        let limits = &self.meter.limits;
        let write = || Coder::new(self.task, &mut self.tables, limits).expression(node);
        match routine.run(state, &mut self.memory, limits, write) {
            NO_ANSWER => self.evaluator.go_to(state).value(node),
            value => Ok(value),
        }
    }

    #[inline(always)]
    pub fn perform(
        &mut self,
        action: &mut Action,
        state: &[u64],
        mut visit: impl FnMut(&[u64], Cost) -> Result<(), SearchError>,
    ) -> Result<(), SearchError> {
        self.meter.work(action.moves.len() + self.task.constraints.len())?;
        for place in set_bits(self.begin(action, state)) {
            if let Some(cost) = self.finish(action, place, state)? {
                visit(&self.next, cost)?;
            }
        }
        Ok(())
    }

    /// Returns a bit for each move that has an outcome in memory.
    #[inline(always)]
    fn begin(&mut self, Action { moves, means, .. }: &mut Action, state: &[u64]) -> u64 {
        let routine = match means {
            Means::Routine(routine) => routine,
            Means::Update(update) => {
                self.memory[self.addresses.cost(0)] = update.cost.whole as u64;
                update.apply(state, &mut self.memory[self.addresses.next_state(0)]);
                return 1;
            }
        };
        let limits = &self.meter.limits;
        let write = || Coder::new(self.task, &mut self.tables, limits).moves(&self.task.moves[moves.clone()]);
        let made = routine.run(state, &mut self.memory, limits, write);
        if made != NO_ANSWER {
            return made as u64;
        }
        for place in 0..moves.len() {
            self.memory[self.addresses.cost(place)] = u64::MAX;
        }
        (1 << moves.len()) - 1
    }

    /// The cost of a move that is legal. Its state is then `next`.
    #[inline(always)]
    fn finish(&mut self, action: &Action, place: usize, state: &[u64]) -> Result<Option<Cost>, SearchError> {
        let number = action.moves.start + place;
        let cost = self.memory[self.addresses.cost(place)] as i64;
        if cost < 0 {
            return self.by_plain_rules(number, state);
        }
        cov_mark::hit!(move_by_program);
        copy_state(&self.memory[self.addresses.next_state(place)], &mut self.next);
        if same_state(&self.next, state) || action.may_break_rule && self.breaks_rule(number)? {
            return Ok(None);
        }
        Ok(Some(self.task.moves[number].price.cost(cost)))
    }

    #[inline(never)]
    fn by_plain_rules(&mut self, number: usize, state: &[u64]) -> Result<Option<Cost>, SearchError> {
        cov_mark::hit!(move_by_plain_rules);
        let cost = self.evaluator.go_to(state).attempt(&self.task.moves[number])?.ok();
        copy_state(&self.evaluator.next, &mut self.next);
        Ok(cost)
    }

    #[inline(never)]
    fn breaks_rule(&mut self, number: usize) -> Result<bool, SearchError> {
        let (task, limits) = (self.task, &self.meter.limits);
        let any_is_broken = || Node::any(task.constraints.iter().map(|rule| rule.broken.clone()));
        let write = || Coder::new(task, &mut self.tables, limits).expression(&any_is_broken());
        match self.breaks_rule.run(&self.next, &mut self.memory, limits, write) {
            NO_ANSWER => match self.evaluator.go_to(&self.next).broken_rule() {
                Ok(rule) => Ok(rule.is_some()),
                Err(fault) => Err(SearchError::from(fault).during(&task.moves[number].name)),
            },
            is_broken => Ok(is_broken != 0),
        }
    }
}
