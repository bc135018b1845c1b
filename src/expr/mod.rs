//! Names, types and constants; loops unrolled; expressions and effects made ready to run.

mod bounds;
mod crowd;
mod datum;
mod effect;
mod eval;
mod lower;
mod names;
mod node;
mod resolve;
mod simplify;
mod stack;
mod tree;
mod types;
mod value;
mod variables;

pub use bounds::{Bounds, Ranges};
pub use crowd::Crowd;
pub use datum::{Datum, NamedDatum};
pub use effect::{Effect, Frame};
pub use eval::{NoTallies, Reader, Tallies, overflow};
pub use lower::{Context, Lowered, Lowerer, NoValue};
pub use names::{Names, Symbol, SymbolKind};
pub use resolve::{Override, OverrideValue, resolve};
pub use stack::with_enough_stack;
pub use tree::{Node, Operation, Scale, Tally, Value};
pub use types::Family;
pub use variables::Variables;
