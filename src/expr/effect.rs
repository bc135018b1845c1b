//! Effects, and the working memory that they run in.

use super::eval::{Reader, Tallies};
use super::tree::Node;
use super::variables::Variables;
use crate::diagnostic::{Fault, Span};

/// A target is a slot, or a lookup among slots.
#[derive(Clone, Debug)]
pub enum Effect {
    Assign { target: Node, value: Node, span: Span },
    Swap(Node, Node, Span),
    If(Vec<(Node, Vec<Effect>)>),
    Fault(Fault),
}

/// The variables' values, with a log of what was written so that a move can be taken back.
pub struct Frame {
    pub slots: Vec<i64>,
    variables: usize,
    writes: Vec<LoggedWrite>,
}

struct LoggedWrite {
    slot: usize,
    before: i64,
    span: Span,
}

impl Frame {
    pub fn new(variables: &Variables) -> Self {
        Self { slots: vec![0; variables.len() + variables.lets], variables: variables.len(), writes: vec![] }
    }

    /// Runs effects, then checks that every variable written is within its domain.
    pub fn run(
        &mut self,
        effects: &[Effect],
        tallies: &impl Tallies,
        variables: &Variables,
    ) -> Result<(), Fault> {
        self.run_block(effects, tallies)?;
        // Latest first, so that the blame falls on the write that left the value there.
        for write in self.writes.iter().rev() {
            variables.check(write.slot, self.slots[write.slot], write.span)?;
        }
        Ok(())
    }

    fn run_block(&mut self, effects: &[Effect], tallies: &impl Tallies) -> Result<(), Fault> {
        for effect in effects {
            let reader = Reader { slots: &self.slots, tallies };
            match effect {
                Effect::Assign { target, value, span } => {
                    self.write(slot(&reader, target)?, reader.value(value)?, *span)
                }
                Effect::Swap(one, other, span) => {
                    let one = slot(&reader, one)?;
                    let other = slot(&reader, other)?;
                    let held = self.slots[one];
                    self.write(one, self.slots[other], *span);
                    self.write(other, held, *span);
                }
                Effect::If(branches) => {
                    for (condition, block) in branches {
                        if (Reader { slots: &self.slots, tallies }).holds(condition)? {
                            self.run_block(block, tallies)?;
                            break;
                        }
                    }
                }
                Effect::Fault(fault) => return Err(fault.clone()),
            }
        }
        Ok(())
    }

    #[inline]
    fn write(&mut self, slot: usize, value: i64, span: Span) {
        let before = std::mem::replace(&mut self.slots[slot], value);
        if slot < self.variables {
            self.writes.push(LoggedWrite { slot, before, span });
        }
    }

    pub fn written(&self) -> impl Iterator<Item = usize> {
        self.writes.iter().map(|write| write.slot)
    }

    #[inline]
    pub fn undo(&mut self) {
        while let Some(write) = self.writes.pop() {
            self.slots[write.slot] = write.before;
        }
    }
}

#[inline]
fn slot(reader: &Reader<impl Tallies>, target: &Node) -> Result<usize, Fault> {
    let place = match target {
        Node::Lookup(lookup) => reader.element(lookup)?,
        place => place,
    };
    match place {
        Node::Slot(slot) => Ok(*slot),
        _ => unreachable!("only variables are assigned to"),
    }
}
