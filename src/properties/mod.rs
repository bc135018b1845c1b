//! Properties that must hold of every puzzle, tried on seeded random ones.
//!
//! A fast path or a fallback has a `cov_mark::hit!`, and the property that judges it a `cov_mark::check!`.
//! So a property also fails if none of its puzzles went that way.

// The means.
mod dice;
mod generate;
mod naive;
mod oracle;
mod runner;

// The properties.
mod answers;
mod counts;
mod dearest;
mod derived;
mod drawings;
mod exact_rules;
mod files;
mod formatting;
mod free_moves;
mod grids;
mod inventions;
mod listings;
mod pictures;
mod programs;
mod promises;
mod reach;
mod spaces;
mod stopping;
mod symmetry;
mod ties;
mod watching;
