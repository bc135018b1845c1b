mod diagnostic;
mod syntax;
mod expr;
mod search;
mod kinds;
mod analysis;
