mod diagnostic;
mod syntax;
mod expr;
