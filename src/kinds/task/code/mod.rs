//! Writes expressions and moves as programs for the machine.
//!
//! A program never explains. Where something may be a fault, it gives up on that expression or move, and the plain
//! rules say what happens. So it may also work out what the plain rules would pass over.

mod arithmetic;
mod arrays;
mod effects;
mod expressions;
mod operand;

use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

use super::{Move, Task};
use crate::expr::Node;
use crate::limits::Limits;
use crate::machine::{Assembler, Label, NO_ANSWER, Operator, Program, Word};
pub use arrays::Tables;
use operand::Operand;

pub const MOST_MOVES_IN_A_PROGRAM: usize = 32;
/// Lists of lookups can make a program far longer than its expressions.
const MOST_INSTRUCTIONS: usize = 1 << 20;

/// Where things lie in the machine's memory: the count of turns, the `let`s, and then what each move leads to.
#[derive(Clone, Copy)]
pub struct Addresses {
    first_outcome: usize,
    state_words: usize,
    pub length: usize,
}

impl Addresses {
    const TURNS: usize = 0;
    const FIRST_LET: usize = 1;

    pub fn of(task: &Task) -> Self {
        let declared = &task.variables.declared;
        let first_outcome = Self::FIRST_LET + declared.all_slots() - declared.len();
        let state_words = task.starts.width();
        let outcomes = task.moves.len().min(MOST_MOVES_IN_A_PROGRAM);
        Self { first_outcome, state_words, length: first_outcome + outcomes * (1 + state_words) }
    }

    /// Of the move at this place in its program. It is below 0 if the plain rules must make the move.
    #[inline(always)]
    pub fn cost(self, place: usize) -> usize {
        self.first_outcome + place * (1 + self.state_words)
    }

    #[inline(always)]
    pub fn next_state(self, place: usize) -> Range<usize> {
        self.cost(place) + 1..self.cost(place + 1)
    }
}

pub struct Coder<'a> {
    task: &'a Task,
    limits: &'a Limits,
    tables: &'a mut Tables,
    code: Assembler,
    /// Where to go to give up.
    doubt: Label,
    /// Where to go on reading off the grid.
    off_grid: Label,
    /// What the move has given to slots that are not in memory.
    values: BTreeMap<usize, Operand>,
    /// The slots that the move picks among. They are kept in memory: variables in the next state, and `let`s apart.
    in_memory: Vec<Rc<arrays::Slots>>,
    next_state: usize,
}

impl<'a> Coder<'a> {
    pub fn new(task: &'a Task, tables: &'a mut Tables, limits: &'a Limits) -> Self {
        let mut code = Assembler::new(task.starts.width(), Addresses::of(task).length);
        let doubt = code.label();
        let (values, in_memory) = Default::default();
        Self { task, limits, tables, code, doubt, off_grid: doubt, values, in_memory, next_state: 0 }
    }

    /// A program that gives its value.
    pub fn expression(mut self, node: &Node) -> Option<Program> {
        let (result, no_answer) = (self.code.variable(), self.code.constant(NO_ANSWER));
        self.code.copy(result, no_answer);
        let value = self.word_of(node);
        self.code.copy(result, value);
        self.code.place(self.doubt);
        self.finish(result)
    }

    /// A program that gives a bit for each move that is not refused, and leaves its outcome in memory. That may yet
    /// change nothing, or break a rule.
    pub fn moves(mut self, moves: &[Move]) -> Option<Program> {
        let addresses = Addresses::of(self.task);
        let (made, none) = (self.code.variable(), self.code.constant(0));
        self.code.copy(made, none);
        for (place, step) in moves.iter().enumerate() {
            let [refused, doubt, priced] = [(); 3].map(|()| self.code.label());
            (self.doubt, self.next_state) = (doubt, addresses.next_state(place).start);
            let address = self.code.constant(addresses.cost(place) as i64);
            let cost = self.make(&step.straightened(self.task.variables.declared.len()), refused);
            self.code.store(address, cost);
            self.code.jump(priced);

            self.code.place(doubt);
            let unknown = self.code.constant(-1);
            self.code.store(address, unknown);

            self.code.place(priced);
            let with_this = self.code.apply_constant(Operator::Or, made, 1 << place);
            self.code.copy(made, with_this);
            self.code.place(refused);
        }
        self.finish(made)
    }

    fn is_too_long(&self) -> bool {
        self.code.length() > MOST_INSTRUCTIONS
    }

    fn finish(self, result: Word) -> Option<Program> {
        (!self.is_too_long()).then(|| self.code.finish(result))
    }
}
