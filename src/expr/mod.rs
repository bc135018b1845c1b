//! Names, types and constants; loops unrolled; expressions and effects made ready to run.

mod bounds;
mod crowd;
mod datum;
mod domain;
mod effect;
mod eval;
mod lower;
mod names;
mod node;
mod primitive;
mod resolve;
mod rows;
mod simplify;
mod spelling;
mod stack;
mod tree;
mod types;
mod value;
mod variables;

pub use bounds::{Bounds, Ranges};
pub use crowd::{Crowd, Family};
pub use datum::{Datum, NamedDatum};
pub use domain::Domain;
pub use effect::{Effect, Frame, MOST_TURNS, Refused, TURNS_BETWEEN_CHECKS, Unfinished};
pub use eval::{NoTallies, Reader, Tallies, compare};
pub use lower::{Context, Lowered, Lowerer, NoValue, Owner, drawing_of, not_one_character};
pub use names::{BuiltIn, Names, Symbol, SymbolKind};
pub use primitive::{Primitive, gcd, overflow};
pub use resolve::{Override, OverrideValue, add_nodes, resolve};
pub use spelling::Letter;
pub use stack::with_enough_stack;
pub use tree::{ChainLink, Extreme, List, Lookup, Node, Operation, Scale, Tally, Value};
pub use types::Type;
pub use variables::{Choice, Holder, Variable, Variables};
