//! Text to syntax tree, and back to canonical text. Only this folder knows pest.

pub mod advice;
pub mod ast;
mod build;
mod dashes;
pub mod data;
mod decimal;
mod format;
mod grammar;
mod graph;
mod layout;
mod lists;
mod literals;
mod parse;
mod roles;
mod token;
pub mod vocabulary;

pub use decimal::{DECIMAL_PLACES, exact_decimal, rounded_decimal, written_decimal};
pub use format::format;
pub use graph::{is_graph, negative_cost, written_node};
pub use literals::{Literal, literals, numbers};
pub use parse::{looks_like_drawing, parse, parse_expression};
pub use roles::{Role, classify};
pub use token::written_string;
