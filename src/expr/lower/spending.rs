//! Counts what lowering makes, and holds it to the ceilings of the language and the limits of the run.

use super::{Lowered, Lowerer};
use crate::diagnostic::{Ceiling, Span};

#[derive(Clone, Default)]
pub struct Spent {
    nodes: usize,
    pub elements: usize,
    turns: usize,
    /// Those that `path_length` may have to flood in a state.
    pub flooded_cells: usize,
    unchecked_work: usize,
}

impl Lowerer<'_> {
    /// A bound on the nodes and variables made so far, and so on the work of evaluating them.
    pub fn size(&self) -> usize {
        self.spent.nodes.saturating_add(self.spent.turns).saturating_add(self.spent.flooded_cells)
    }

    pub(super) fn spend_nodes(&mut self, nodes: usize, span: Span) -> Lowered<()> {
        self.check_limits(nodes)?;
        self.spent.nodes = self.spent.nodes.saturating_add(nodes);
        Ok(Ceiling::NODES.check(self.spent.nodes, span)?)
    }

    pub(super) fn spend_elements(&mut self, elements: usize, span: Span) -> Lowered<()> {
        self.spent.elements += elements;
        Ok(Ceiling::ELEMENTS.check(self.spent.elements, span)?)
    }

    pub(super) fn spend_turns(&mut self, turns: usize, span: Span) -> Lowered<()> {
        self.spent.turns = self.spent.turns.saturating_add(turns);
        Ok(Ceiling::TURNS.check(self.spent.turns, span)?)
    }

    pub(super) fn check_limits(&mut self, work: usize) -> Lowered<()> {
        const WORK_BETWEEN_CHECKS: usize = 1 << 10;
        self.spent.unchecked_work = self.spent.unchecked_work.saturating_add(work);
        if self.spent.unchecked_work > WORK_BETWEEN_CHECKS {
            self.limits.check()?;
            self.spent.unchecked_work = 0;
        }
        Ok(())
    }
}
