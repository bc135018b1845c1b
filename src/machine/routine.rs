//! A piece of work that gets faster means as it proves to be done often.

use super::interpreter::Interpreter;
use super::native::NativeCode;
use super::{NO_ANSWER, Program};
use crate::limits::Limits;

/// Compiling even the shortest program takes as long as so many instructions do.
const FIXED_COST_IN_INSTRUCTIONS: u64 = 30;

#[derive(Default)]
pub struct Routine {
    calls: u32,
    /// The interpreter's work at which compiling is worth a try.
    worth_compiling: u64,
    interpreter: Option<Box<Interpreter>>,
    native: Option<NativeCode>,
}

impl Routine {
    /// `NO_ANSWER` until it has been worth asking `write` for the program, and if that gives none.
    #[inline(always)]
    pub fn run(
        &mut self,
        state: &[u64],
        memory: &mut [u64],
        limits: &Limits,
        write: impl FnOnce() -> Option<Program>,
    ) -> i64 {
        match &self.native {
            Some(native) => native.run(state, memory),
            None => self.run_slowly(state, memory, limits, write),
        }
    }

    #[inline(never)]
    fn run_slowly(
        &mut self,
        state: &[u64],
        memory: &mut [u64],
        limits: &Limits,
        write: impl FnOnce() -> Option<Program>,
    ) -> i64 {
        let calls = self.calls;
        self.calls = calls.saturating_add(1);
        // Many routines may reach a mark in one state, so each looks at the limits.
        if calls == limits.tuning.calls_by_plain_rules && limits.check().is_ok() {
            let Some(program) = write() else { return NO_ANSWER };
            let length = program.instructions.len() as u64 + FIXED_COST_IN_INSTRUCTIONS;
            self.worth_compiling = length.saturating_mul(limits.tuning.cost_of_compiling);
            self.interpreter = Some(Box::new(Interpreter::new(program)));
        }
        let Some(interpreter) = &mut self.interpreter else { return NO_ANSWER };
        if interpreter.work >= self.worth_compiling && limits.check().is_ok() {
            self.worth_compiling = u64::MAX;
            self.native = NativeCode::compile(&interpreter.program);
        }
        interpreter.run(state, memory)
    }
}
