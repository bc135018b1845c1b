//! Custom puzzles, whose files write out their task: variables, moves and a goal.

mod unread;

use super::heuristics::{Guide, choose};
use super::task::{Draft, Task};
use crate::diagnostic::{Code, Diagnostic};
use crate::expr::Lowerer;
use crate::syntax::ast::{Statement, StatementKind};
use unread::{check_drawing_is_read, grid_keyword};

pub fn check(lowerer: &mut Lowerer, heuristic: Option<&str>) -> Option<Task> {
    if lowerer.file.statements.is_empty() {
        return None;
    }
    lowerer.declare_variables();
    let mut draft = Draft::default();
    draft.add_statements(lowerer);
    report_missing_statements(lowerer);
    lowerer.attempt(check_drawing_is_read);
    // Its derived estimate takes time to build, so that is only for those who ask.
    let guide = choose(lowerer, heuristic, Guide::Zero, |lowerer, definition| definition.as_node(lowerer));
    draft.finish(lowerer, guide)
}

fn report_missing_statements(lowerer: &mut Lowerer) {
    let statements = &lowerer.file.statements;
    let is_rule =
        |statement: &Statement| matches!(statement.kind, StatementKind::Var(_) | StatementKind::Move(_));
    if let Some(keyword) = grid_keyword(lowerer.file).filter(|_| !statements.iter().any(is_rule)) {
        let help = "to walk it from `S` to `E`, write `maze` in place of `grid`; \
                    for rules of your own add `var`, `move` and `goal`, as `puzzle new FILE --kind grid` shows";
        let error = Diagnostic::new(Code::Missing, "this `grid` has no rules").at(keyword, "only a drawing");
        return lowerer.report_missing(error.help(help));
    }
    if !statements.iter().any(|statement| matches!(statement.kind, StatementKind::Move(_))) {
        lowerer.report_missing(
            Diagnostic::new(Code::Missing, "this puzzle has no `move`")
                .help("say how the variables can change, as in `move step if x < 3 { x += 1 }`"),
        );
    }
    let has_goal = statements.iter().any(|statement| matches!(statement.kind, StatementKind::Goal(_)));
    if !has_goal && !lowerer.file.ignores_goal {
        lowerer.report_missing(
            Diagnostic::new(Code::Missing, "this puzzle has no `goal`")
                .help("say when it is solved, as in `goal x == 3`"),
        );
    }
}
