//! Tells a graph's file from any other, and how its nodes and costs are written.

use super::ast::Amount;
use super::decimal::exact_decimal;
use super::grammar::{self, Rule};
use super::layout::passages;
use super::token::{tokens, written_string};
use crate::diagnostic::{Code, Diagnostic, Fault, SourceId, Span};

/// Whether a text opens an edge before it declares a puzzle of another kind. A line that is a statement
/// in other files, such as `goal - x`, is no such edge.
pub fn is_graph(text: &str) -> bool {
    for passage in passages(text, SourceId::MAIN) {
        if grammar::parse_all(Rule::graph_opening, &passage.text).is_ok()
            && grammar::parse(Rule::statement, &passage.text).is_err()
        {
            return true;
        }
        let first = tokens(&passage.text, 0).next();
        if first.is_some_and(|first| first.is_any(&["entities", "entity", "maze", "grid", "var", "move"])) {
            return false;
        }
    }
    false
}

/// The rule that a file's statements are read by.
pub fn statement_rule(text: &str) -> Rule {
    if is_graph(text) { Rule::graph_statement } else { Rule::statement }
}

pub fn decimal_at(decimal: &str, span: Span) -> Result<Amount, Fault> {
    match exact_decimal(decimal) {
        Ok(value) => Ok(Amount::Decimal(value, span)),
        Err(why) => Err(Diagnostic::new(Code::BadValue, why).at(span, "too many digits").into()),
    }
}

/// Of a node as it is written.
pub fn is_number(node: &str) -> bool {
    node.starts_with(|first: char| first.is_ascii_digit())
        && node.bytes().all(|byte| byte.is_ascii_digit() || byte == b'_')
}

/// A node's name as a file must write it.
pub fn written_node(name: &str) -> String {
    if grammar::is_whole(Rule::name, name) || grammar::is_whole(Rule::whole, name) {
        return name.into();
    }
    written_string(name)
}

pub fn negative_cost(span: Span) -> Fault {
    let error = Diagnostic::new(Code::BadValue, "a cost cannot be below 0").at(span, "a negative cost");
    error.help("an edge costs 0 or more").into()
}
