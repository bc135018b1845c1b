//! A program as code for this processor.
//!
//! This is the crate's only unsafe code, since Rust cannot check a function that is made while it runs. That function
//! touches only its two arguments and its program's tables, and clamps every index to their lengths.

#![allow(unsafe_code)]

mod translation;

use std::rc::Rc;
use std::sync::LazyLock;

use cranelift_codegen::isa::OwnedTargetIsa;
use cranelift_codegen::settings::{self, Configurable, Flags};
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::{Module, default_libcall_names};

use super::Program;

/// A longer one would keep Ctrl-C waiting while it is compiled.
const MOST_INSTRUCTIONS: usize = 10_000;
/// A longer one is mostly branches, and to optimise it takes more time than it saves.
const MOST_TO_OPTIMISE: usize = 1_000;

type Entry = unsafe extern "C" fn(state: *const u64, memory: *mut u64) -> i64;

pub struct NativeCode {
    entry: Entry,
    /// The code has the addresses of its tables and functions.
    program: Rc<Program>,
    _pages: Pages,
}

/// The executable memory, which a module would otherwise leak.
struct Pages(Option<Box<JITModule>>);

impl Drop for Pages {
    fn drop(&mut self) {
        if let Some(module) = self.0.take() {
            // SAFETY: the only pointer into it is dropped with it.
            unsafe { module.free_memory() }
        }
    }
}

static OPTIMISING: LazyLock<Option<OwnedTargetIsa>> = LazyLock::new(|| processor("speed"));
static HASTY: LazyLock<Option<OwnedTargetIsa>> = LazyLock::new(|| processor("none"));

fn processor(optimisation: &str) -> Option<OwnedTargetIsa> {
    let mut flags = settings::builder();
    let choices = [
        ("opt_level", optimisation),
        ("enable_verifier", "false"),
        ("unwind_info", "false"),
        ("enable_probestack", "true"),
        ("probestack_strategy", "inline"),
    ];
    for (name, value) in choices {
        flags.set(name, value).ok()?;
    }
    cranelift_native::builder().ok()?.finish(Flags::new(flags)).ok()
}

impl NativeCode {
    /// `None` if it is too long, or the system refuses executable memory.
    pub fn compile(program: &Rc<Program>) -> Option<Self> {
        if program.instructions.len() > MOST_INSTRUCTIONS {
            return None;
        }
        let processor = if program.instructions.len() > MOST_TO_OPTIMISE { &HASTY } else { &OPTIMISING };
        let builder = JITBuilder::with_isa(Option::clone(processor)?, default_libcall_names());
        let mut pages = Pages(None);
        let module = pages.0.insert(Box::new(JITModule::new(builder)));
        let mut context = module.make_context();
        translation::translate(program, &mut context.func);
        #[cfg(test)]
        cranelift_codegen::verify_function(&context.func, module.isa()).expect("it is well formed");
        let function = module.declare_anonymous_function(&context.func.signature).ok()?;
        module.define_function(function, &mut context).ok()?;
        module.finalize_definitions().ok()?;
        // SAFETY: `translate` gives it this signature, in the system's calling convention.
        let entry =
            unsafe { std::mem::transmute::<*const u8, Entry>(module.get_finalized_function(function)) };
        cov_mark::hit!(program_is_compiled);
        Some(Self { entry, program: program.clone(), _pages: pages })
    }

    #[inline(always)]
    pub fn run(&self, state: &[u64], memory: &mut [u64]) -> i64 {
        assert!(state.len() >= self.program.state_words && memory.len() >= self.program.memory_words);
        // SAFETY: it stays within those lengths, and its pages and its program live as long as `self`.
        unsafe { (self.entry)(state.as_ptr(), memory.as_mut_ptr()) }
    }
}
