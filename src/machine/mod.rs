//! A small register machine. Its programs are interpreted, or compiled for this processor.
//!
//! It knows nothing of puzzles. A program reads a state and some tables, works in a memory, and gives one number.

mod assembler;
mod interpreter;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod native;
mod operator;
mod program;
mod routine;
mod table;
mod word;

pub use assembler::Assembler;
pub use operator::Operator;
pub use program::{Label, NO_ANSWER, Program};
pub use routine::Routine;
pub use table::Table;
pub use word::Word;

/// On other processors, as in a browser, every program stays with the interpreter.
#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
mod native {
    pub enum NativeCode {}

    impl NativeCode {
        pub fn compile(_: &std::rc::Rc<super::Program>) -> Option<Self> {
            None
        }

        pub fn run(&self, _: &[u64], _: &mut [u64]) -> i64 {
            match *self {}
        }
    }
}
