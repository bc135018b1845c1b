//! Proves that an expression cannot fault, case by case where its bounds alone do not show that.

use super::Compiler;
use super::symbolic::{Obstacle, best_split};
use super::variant::{Allowed, allows};
use crate::expr::{Node, with_enough_stack};
use crate::search::SearchError;

/// In nodes, for each node of the expression.
const EFFORT_FOR_A_NODE: usize = 200;

impl Compiler<'_> {
    /// In any state, reachable or not. It reads only variables.
    pub fn cannot_fault(&self, node: &Node) -> Result<bool, SearchError> {
        self.is_safe_within(node, &Allowed::new(), &mut node.size().saturating_mul(EFFORT_FOR_A_NODE))
    }

    fn is_safe_within(
        &self,
        node: &Node,
        allowed: &Allowed,
        effort: &mut usize,
    ) -> Result<bool, SearchError> {
        let size = node.size();
        self.meter.work(size)?;
        let Some(left) = effort.checked_sub(size) else { return Ok(false) };
        *effort = left;
        if self.ranges().cannot_fault(node) || self.sum_of(node)?.is_some() {
            return Ok(true);
        }
        if let Some(table) = self.tabulate(node)? {
            return Ok(!table.can_fault_within(allowed));
        }
        with_enough_stack(|| match node {
            Node::All(parts) => self.are_safe_while(true, parts, allowed.clone(), effort),
            Node::Any(parts) => self.are_safe_while(false, parts, allowed.clone(), effort),
            Node::Not(inner) => self.is_safe_within(inner, allowed, effort),
            Node::Compare(_, sides, _) => Ok(self.is_safe_within(&sides[0], allowed, effort)?
                && self.is_safe_within(&sides[1], allowed, effort)?),
            _ => self.is_safe_in_each_case(node, allowed, effort),
        })
    }

    /// A part is evaluated only where all before it have this truth, as `top(s)` is after `len(s) > 0`.
    fn are_safe_while(
        &self,
        truth: bool,
        parts: &[Node],
        mut allowed: Allowed,
        effort: &mut usize,
    ) -> Result<bool, SearchError> {
        for part in parts {
            if !self.is_safe_within(part, &allowed, effort)? {
                return Ok(false);
            }
            if let Some(table) = self.tabulate(part)? {
                table.keep_only(truth, &mut allowed);
            }
        }
        Ok(true)
    }

    fn is_safe_in_each_case(
        &self,
        node: &Node,
        allowed: &Allowed,
        effort: &mut usize,
    ) -> Result<bool, SearchError> {
        let slot = match best_split(std::slice::from_ref(node), |slot| self.is_small(slot), self.meter) {
            Obstacle::SplitOn(slot) => slot,
            Obstacle::Stopped(stop) => return Err(stop),
            _ => return Ok(false),
        };
        for (place, value) in self.domains[slot].values().enumerate() {
            let case = || node.substituted(&|read| (read == slot).then_some(Node::Const(value)));
            if allows(allowed, slot, place) && !self.is_safe_within(&case(), allowed, effort)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
