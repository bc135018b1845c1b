//! Effects, and the working memory that they run in.

use itertools::Itertools;

use super::eval::{Reader, Tallies};
use super::tree::Node;
use super::types::Type;
use super::variables::Variables;
use crate::diagnostic::words::grouped;
use crate::diagnostic::{Code, Diagnostic, Fault, Span};
use crate::limits::{Limits, Stop};

/// Of all the `while`s in one move together.
pub const MOST_TURNS: usize = 1_000_000;
pub const TURNS_BETWEEN_CHECKS: usize = 1 << 8;

/// A target is a slot, or a lookup among slots.
#[derive(Clone, Debug)]
pub enum Effect {
    Assign {
        target: Node,
        value: Node,
        span: Span,
    },
    Swap(Node, Node, Span),
    If(Vec<(Node, Vec<Effect>)>),
    While(Node, Vec<Effect>, Span),
    /// One turn of the `for` with this head. To leave the grid in it is a fault.
    Turn(Vec<Effect>, Span),
    Require(Node, Span),
    Fault(Fault),
}

impl Effect {
    pub(super) fn fault_if(condition: Node, fault: Fault) -> Self {
        Self::If(vec![(condition, vec![Self::Fault(fault)])])
    }

    /// These, and all that stand in their blocks.
    pub fn all_in(effects: &[Self]) -> Vec<&Self> {
        let mut all = effects.iter().collect_vec();
        let mut next = 0;
        while let Some(effect) = all.get(next) {
            match effect {
                Self::If(branches) => all.extend(branches.iter().flat_map(|(_, block)| block)),
                Self::While(_, block, _) | Self::Turn(block, _) => all.extend(block),
                _ => {}
            }
            next += 1;
        }
        all
    }

    /// Whether it is a `require` or a `let`. The slots of those come after so many `variables`.
    pub fn only_looks(&self, variables: usize) -> bool {
        match *self {
            Self::Assign { target: Node::Slot(slot), .. } => slot >= variables,
            _ => matches!(self, Self::Require(..)),
        }
    }

    pub fn targets(&self) -> Vec<&Node> {
        match self {
            Self::Assign { target, .. } => vec![target],
            Self::Swap(one, other, _) => vec![one, other],
            _ => vec![],
        }
    }

    /// Without those of its blocks.
    pub fn own_nodes(&self) -> Vec<&Node> {
        match self {
            Self::Assign { target, value, .. } => vec![target, value],
            Self::If(branches) => branches.iter().map(|(condition, _)| condition).collect(),
            Self::While(condition, ..) | Self::Require(condition, _) => vec![condition],
            Self::Swap(..) | Self::Turn(..) | Self::Fault(_) => self.targets(),
        }
    }
}

/// Why effects did not run to their end.
pub enum Unfinished {
    Refused(Refused),
    /// A read or a write off the grid, which only refuses the move unless it is in a `for`.
    OffGrid(Fault),
    Fault(Fault),
    Stopped(Stop),
}

/// Why effects make their move no legal one.
pub enum Refused {
    ByRequire(Span),
    OffGrid,
    /// By what acts as leaving the grid does.
    ByFault(Fault),
}

impl From<Fault> for Unfinished {
    fn from(fault: Fault) -> Self {
        if fault.code.is_like_leaving_grid() { Self::OffGrid(fault) } else { Self::Fault(fault) }
    }
}

/// The variables' values, with a log of what was written so that a move can be taken back.
pub struct Frame {
    pub slots: Vec<i64>,
    /// What a long `while` looks at.
    pub limits: Option<Limits>,
    variables: usize,
    writes: Vec<LoggedWrite>,
    /// Of every `while` that has run here, and of those before the latest move.
    pub turns: usize,
    earlier_turns: usize,
}

struct LoggedWrite {
    slot: usize,
    before: i64,
    span: Span,
}

impl Frame {
    pub fn new(variables: &Variables) -> Self {
        Self {
            slots: vec![0; variables.all_slots()],
            limits: None,
            variables: variables.len(),
            writes: vec![],
            turns: 0,
            earlier_turns: 0,
        }
    }

    /// Runs effects, then checks that every variable written is within its domain.
    pub fn run(
        &mut self,
        effects: &[Effect],
        tallies: &impl Tallies,
        variables: &Variables,
    ) -> Result<(), Unfinished> {
        self.earlier_turns = self.turns;
        self.run_block(effects, tallies)?;
        let mut latest_outside = None;
        for write in &self.writes {
            let domain = &variables.domains[write.slot];
            if domain.contains(self.slots[write.slot]) {
                continue;
            }
            if domain.kind == Type::Point {
                return Err(Unfinished::Refused(Refused::OffGrid));
            }
            latest_outside = Some(write);
        }
        match latest_outside {
            Some(write) => {
                Err(variables.outside_domain(write.slot, self.slots[write.slot], write.span).into())
            }
            None => Ok(()),
        }
    }

    fn run_block(&mut self, effects: &[Effect], tallies: &impl Tallies) -> Result<(), Unfinished> {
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
                Effect::While(condition, block, span) => {
                    while (Reader { slots: &self.slots, tallies }).holds(condition)? {
                        self.count_turn(*span)?;
                        self.run_block(block, tallies)?;
                    }
                }
                Effect::Turn(block, head) => match self.run_block(block, tallies) {
                    Err(Unfinished::OffGrid(fault)) => return Err(Unfinished::Fault(in_loop(*fault, *head))),
                    result => result?,
                },
                Effect::Require(condition, span) => {
                    if !reader.holds(condition)? {
                        return Err(Unfinished::Refused(Refused::ByRequire(*span)));
                    }
                }
                Effect::Fault(fault) => return Err(fault.clone().into()),
            }
        }
        Ok(())
    }

    fn count_turn(&mut self, condition: Span) -> Result<(), Unfinished> {
        self.turns += 1;
        if self.turns - self.earlier_turns >= MOST_TURNS {
            let endless = Diagnostic::new(Code::EndlessLoop, "this `while` does not seem to end")
                .at(condition, format!("it still holds after {} turns", grouped(MOST_TURNS)))
                .help("make sure that each turn changes something that the condition reads");
            return Err(Unfinished::Fault(endless.into()));
        }
        if !self.turns.is_multiple_of(TURNS_BETWEEN_CHECKS) {
            return Ok(());
        }
        // The first write to a slot is enough to take them all back.
        if self.writes.len() > 2 * self.variables + TURNS_BETWEEN_CHECKS {
            self.writes = self.writes.drain(..).unique_by(|write| write.slot).collect();
        }
        self.limits.as_ref().map_or(Ok(()), Limits::check).map_err(Unfinished::Stopped)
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

/// Its author may mean to skip the turn, or to refuse the move.
#[cold]
fn in_loop(fault: Diagnostic, head: Span) -> Fault {
    if fault.code != Code::OffGrid {
        let help = "test for that first: in the loop's head, to skip the turn; or with `require`, to refuse the move";
        return fault.also(head, "in a turn of this `for`").help(help).into();
    }
    let help = "to skip such a turn, test the point in the loop's head: `for d in directions if p + d in grid { … }`; \
                to refuse the whole move, put `require p + d in grid` first in the loop; \
                for an array over only some cells, name those in place of `grid`";
    fault.also(head, "in a turn of this `for`").help(help).into()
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
