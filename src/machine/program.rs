//! A program, as both the interpreter and the compiler read it.

use std::rc::Rc;

use super::{Operator, Table};

pub type Register = u32;

#[derive(Clone, Copy, Debug)]
pub struct Label(pub(super) u32);

/// For what is too rare to have an instruction.
pub type Function = Box<dyn Fn(i64, i64) -> i64>;

/// What a function or a program gives where it has no answer. If it is the true one, that is only found more slowly.
pub const NO_ANSWER: i64 = i64::MIN;

/// A register is set by one instruction, or else only by `Copy`s.
#[derive(Clone, Copy, Debug)]
pub enum Instruction {
    Apply {
        to: Register,
        operator: Operator,
        left: Register,
        right: Register,
    },
    Select {
        to: Register,
        condition: Register,
        then: Register,
        otherwise: Register,
    },
    Copy {
        to: Register,
        from: Register,
    },
    ReadState {
        to: Register,
        index: Register,
    },
    ReadTable {
        to: Register,
        table: u32,
        index: Register,
    },
    Load {
        to: Register,
        address: Register,
    },
    Store {
        address: Register,
        from: Register,
    },
    Call {
        to: Register,
        function: u32,
        first: Register,
        second: Register,
    },
    /// If whether the condition is other than 0 is `truth`.
    Branch {
        condition: Register,
        truth: bool,
        label: Label,
    },
    Jump(Label),
}

#[derive(Default)]
pub struct Program {
    pub(super) instructions: Vec<Instruction>,
    /// By label, the instruction that it stands before.
    pub(super) labels: Vec<usize>,
    /// By register.
    pub(super) constants: Vec<Option<i64>>,
    pub(super) tables: Vec<Rc<Table>>,
    pub(super) functions: Vec<Function>,
    pub(super) result: Register,
    pub(super) state_words: usize,
    pub(super) memory_words: usize,
}
