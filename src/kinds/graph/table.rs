//! A graph's heuristic: an estimate for each node.

use itertools::Itertools;

use super::nodes::Nodes;
use crate::diagnostic::words::{listed, quoted};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::expr::{Lowered, Lowerer, NoValue};
use crate::kinds::heuristics::Definition;
use crate::kinds::rules::cost_of;
use crate::search::Cost;
use crate::syntax::ast::HeuristicBody;
use crate::syntax::written_node;

/// By node. A goal's is 0 unless it is given.
pub fn read(
    lowerer: &mut Lowerer,
    definition: &Definition,
    nodes: &Nodes,
    goals: &[usize],
) -> Lowered<Vec<Cost>> {
    let (HeuristicBody::Table(estimates), first_line) = definition.lines[0] else {
        return Ok(vec![Cost::of(definition.as_constant(lowerer)?); nodes.names.len()]);
    };
    let mut given: Vec<Option<(Cost, Span)>> = vec![None; nodes.names.len()];
    for &(node, ref amount) in estimates {
        let estimate = (cost_of(lowerer, amount)?, node.span.to(amount.span()));
        if let Some((_, first)) = given[nodes.number(node)?].replace(estimate) {
            let message = format!("`{}` has two estimates", quoted(lowerer.file.name_of(node)));
            let error = Diagnostic::new(Code::Repeated, message)
                .at(estimate.1, "the second")
                .also(first, "the first");
            return Err(error.help("keep one, or name each table: `heuristic h2 = A: 6, B: 4`").into());
        }
    }
    let lacks_one = |&node: &usize| given[node].is_none() && goals.binary_search(&node).is_err();
    let lacking =
        (0..given.len()).filter(lacks_one).map(|node| written_node(&nodes.names[node])).collect_vec();
    let Some(first) = lacking.first() else {
        return Ok(given.iter().map(|given| given.map_or(Cost::ZERO, |(estimate, _)| estimate)).collect());
    };
    if !lowerer.file.damage.spans.is_empty() {
        return Err(NoValue::Reported);
    }
    let message = format!(
        "this heuristic has no estimate for {}",
        listed(lacking.iter().map(|name| format!("`{name}`")), "and")
    );
    let error = Diagnostic::new(Code::Missing, message).at(first_line, "every node but a goal needs one");
    Err(error.help(format!("add it, as in `{first}: 0`")).into())
}
