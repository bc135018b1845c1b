//! Things that a puzzle cannot tell apart: tubes, pieces, pegs, couples.
//!
//! A kind writes its rules as `Shapes` over numbered things. `classes` finds the blocks of things that can
//! change places, and a `Sorter` puts those in order in a state, which then stands for all its orders.

mod finder;
mod shapes;
mod sorter;

pub use finder::{Block, classes};
pub use shapes::{Shape, Shapes, Thing};
pub use sorter::{Likeness, PackedBlock, Sorter};

use crate::search::Meter;

/// The steps that a search for symmetry may still take.
pub struct Effort<'a> {
    left: usize,
    meter: &'a Meter,
}

impl<'a> Effort<'a> {
    pub fn new(steps: usize, meter: &'a Meter) -> Self {
        Self { left: steps, meter }
    }

    /// `None` once they are spent. At a limit it gives up too, and leaves the search to notice the limit again.
    pub fn spend(&mut self, steps: usize) -> Option<()> {
        self.left = self.left.checked_sub(steps)?;
        self.meter.work(1 + steps / 16).ok()
    }
}
