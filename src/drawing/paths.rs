//! The fewest steps between two cells of a grid, worked out for one end at a time as they are asked for.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use hashbrown::HashMap;

use super::{Grid, Point, Square, TextId};

const UNREACHED: u32 = u32::MAX;
/// Of all the tables together. Past it, they are worked out again.
const MOST_KEPT: usize = 1 << 25;

#[derive(Debug)]
pub struct Paths {
    pub grid: Arc<Grid>,
    /// By symbol.
    is_barrier: Vec<bool>,
    steps_from: Mutex<HashMap<Square, Vec<u32>>>,
}

impl Paths {
    pub fn new(grid: Arc<Grid>, barriers: &[TextId]) -> Self {
        let is_barrier = grid.symbols.iter().map(|symbol| barriers.contains(symbol)).collect();
        Self { grid, is_barrier, steps_from: Mutex::default() }
    }

    /// A path may leave a barrier, but enters none.
    pub fn length(&self, from: Square, to: Square) -> Option<u32> {
        if from != to && self.is_barred(to) {
            return None;
        }
        let mut tables = self.steps_from.lock().unwrap_or_else(PoisonError::into_inner);
        let known = |one, other| Some(tables.get(&one)?[self.place(other)]);
        let steps = known(to, from).or_else(|| known(from, to)).unwrap_or_else(|| {
            if (tables.len() + 2) * self.grid.cells.len() > MOST_KEPT {
                tables.clear();
            }
            // Either end may be the one that stays the same from call to call.
            tables.insert(to, self.spread(to));
            tables.entry(from).or_insert_with(|| self.spread(from))[self.place(to)]
        });
        (steps != UNREACHED).then_some(steps)
    }

    fn place(&self, (row, column): Square) -> usize {
        row * self.grid.drawing.width + column
    }

    fn is_barred(&self, cell: Square) -> bool {
        self.is_barrier[self.grid.cells[self.place(cell)] as usize]
    }

    /// A barrier gets its number of steps too, but nothing is reached by way of it.
    fn spread(&self, source: Square) -> Vec<u32> {
        let mut steps = vec![UNREACHED; self.grid.cells.len()];
        steps[self.place(source)] = 0;
        let mut queue = VecDeque::from([source]);
        while let Some(cell) = queue.pop_front() {
            for &(_, side) in &Point::NAMED[..4] {
                let beside =
                    Point::at(cell).moved(1, side).and_then(|next| next.within(self.grid.dimensions()));
                if let Some(next) = beside
                    && steps[self.place(next)] == UNREACHED
                    && !self.grid.is_fenced(Point::at(cell), side)
                {
                    steps[self.place(next)] = steps[self.place(cell)] + 1;
                    queue.extend((!self.is_barred(next)).then_some(next));
                }
            }
        }
        steps
    }
}
