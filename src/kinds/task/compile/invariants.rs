//! What the `require` and `forbid` lines demand of every state. A move can break only the parts that read what it writes.

use itertools::Itertools;

use super::MOST_EFFORT;
use crate::expr::Node;
use crate::kinds::task::Task;

pub struct Invariants {
    parts: Vec<Node>,
    /// By slot, the numbers of the parts that read it.
    readers: Vec<Vec<usize>>,
}

impl Invariants {
    /// `None` if they are too large to look into.
    pub fn of(task: &Task) -> Option<Self> {
        let mut invariants = Self { parts: vec![], readers: vec![vec![]; task.variables.fields.len()] };
        let mut nodes = 0;
        for rule in &task.constraints {
            for part in rule.broken.clone().negated().conjuncts() {
                let is_too_large = part.reaches(&mut |node| {
                    if let Node::Slot(slot) = *node {
                        invariants.readers[slot].push(invariants.parts.len());
                    }
                    nodes += 1;
                    nodes > MOST_EFFORT
                });
                if is_too_large {
                    return None;
                }
                invariants.parts.push(part.clone());
            }
        }
        Some(invariants)
    }

    /// The parts that read any of these slots, in the order of the file.
    pub fn touching(&self, slots: impl Iterator<Item = usize>) -> Node {
        let numbers = slots.flat_map(|slot| &self.readers[slot]).sorted_unstable().dedup();
        Node::all(numbers.map(|&number| self.parts[number].clone()))
    }
}
