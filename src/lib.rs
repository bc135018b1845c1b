mod diagnostic;
mod syntax;
mod expr;
mod search;
