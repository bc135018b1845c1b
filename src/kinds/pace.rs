//! Distances on a board with no walls, and how cheaply moves can cover them.

use std::collections::BTreeMap;

use crate::drawing::{Point, Square};
use crate::expr::{ChainLink, Effect, Node, Operation};
use crate::search::Cost;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Metric {
    Straight,
    King,
    Octile,
    Knight,
}

impl Metric {
    #[inline(always)]
    pub fn across(self, rows: usize, columns: usize) -> Cost {
        let long = rows.max(columns);
        let short = rows.min(columns);
        match self {
            Self::Straight => Cost::of((rows + columns) as i64),
            Self::King => Cost::of(long as i64),
            Self::Knight => Cost::of(long.div_ceil(2).max((rows + columns).div_ceil(3)) as i64),
            Self::Octile => Cost::with_diagonals((long - short) as i64, short as i64),
        }
    }
}

/// A box of cells, edges included.
#[derive(Clone, Copy, Debug)]
pub struct Area {
    top: usize,
    left: usize,
    bottom: usize,
    right: usize,
}

impl Area {
    pub fn at((row, column): Square) -> Self {
        Self { top: row, left: column, bottom: row, right: column }
    }

    pub fn around(points: impl Iterator<Item = Square>) -> Option<Self> {
        points.map(Self::at).reduce(Self::joined)
    }

    pub fn joined(self, other: Self) -> Self {
        Self {
            top: self.top.min(other.top),
            left: self.left.min(other.left),
            bottom: self.bottom.max(other.bottom),
            right: self.right.max(other.right),
        }
    }

    /// The rows and columns between a point and the box. In each sum, at most one term is not 0.
    #[inline(always)]
    pub fn gap(self, (row, column): Square) -> (usize, usize) {
        let rows = self.top.saturating_sub(row) + row.saturating_sub(self.bottom);
        let columns = self.left.saturating_sub(column) + column.saturating_sub(self.right);
        (rows, columns)
    }
}

/// No move covers ground more cheaply than this cost for so many cells.
#[derive(Clone, Copy, Debug)]
pub struct Pace {
    pub metric: Metric,
    pub cost: i64,
    pub cells: i64,
}

impl Pace {
    /// The cheapest of some moves, each given by its least cost and its [reach]. `None` if none goes anywhere.
    pub fn cheapest(metric: Metric, moves: impl Iterator<Item = (i64, Option<i64>)>) -> Option<Self> {
        let paces = moves.map(|(cost, cells)| match cells {
            Some(cells) => Self { metric, cost, cells },
            None => Self { metric, cost: 0, cells: 1 },
        });
        let times = |cost: i64, cells: i64| i128::from(cost) * i128::from(cells);
        paces
            .filter(|pace| pace.cells > 0)
            .min_by(|one, other| times(one.cost, other.cells).cmp(&times(other.cost, one.cells)))
    }

    #[inline]
    pub fn cost_of(self, distance: Cost) -> Cost {
        let cost = distance.saturating_mul(self.cost);
        if self.cells == 1 { cost } else { Cost::of(cost.whole / self.cells) }
    }
}

/// How far effects can take the walker. `None` if there is no telling.
pub fn reach(effects: &[Effect], here: usize, metric: Metric) -> Option<i64> {
    let mut distances = Distances { by_slot: [(here, 0)].into(), metric };
    distances.follow(effects);
    distances.by_slot.get(&here).copied()
}

/// The farthest that some slots' points may be from where the walker began.
#[derive(Clone)]
struct Distances {
    by_slot: BTreeMap<usize, i64>,
    metric: Metric,
}

impl Distances {
    fn follow(&mut self, effects: &[Effect]) {
        for effect in effects {
            match effect {
                Effect::Assign { target: Node::Slot(slot), value, .. } => match self.of(value) {
                    Some(distance) => _ = self.by_slot.insert(*slot, distance),
                    None => _ = self.by_slot.remove(slot),
                },
                Effect::If(branches) => {
                    let before = self.clone();
                    for (_, block) in branches {
                        let mut after = before.clone();
                        after.follow(block);
                        self.by_slot.retain(|slot, distance| {
                            after.by_slot.get(slot).map(|&other| *distance = other.max(*distance)).is_some()
                        });
                    }
                }
                Effect::Turn(block, _) => self.follow(block),
                _ => self.forget_targets(effect),
            }
        }
    }

    fn forget_targets(&mut self, effect: &Effect) {
        for target in Effect::all_in(std::slice::from_ref(effect)).into_iter().flat_map(Effect::targets) {
            for place in target.places() {
                if let Node::Slot(slot) = place {
                    self.by_slot.remove(slot);
                }
            }
        }
    }

    fn of(&self, point: &Node) -> Option<i64> {
        match point {
            Node::Slot(slot) => self.by_slot.get(slot).copied(),
            Node::If(branches, otherwise) => branches
                .iter()
                .try_fold(self.of(otherwise)?, |most, (_, value)| Some(most.max(self.of(value)?))),
            Node::Arithmetic(first, steps) => {
                let (mut origin, mut shifts) = (&**first, 0_i64);
                for ChainLink { operation, operand, .. } in steps {
                    let mut shift = operand;
                    if *operation == Operation::AddPoint && origin.constant().is_some() {
                        std::mem::swap(&mut origin, &mut shift);
                    } else if !matches!(operation, Operation::AddPoint | Operation::SubtractPoint) {
                        return None;
                    }
                    let Point { row, column } = Point::unpacked(shift.constant()?);
                    let length =
                        self.metric.across(row.unsigned_abs() as usize, column.unsigned_abs() as usize);
                    shifts = shifts.checked_add(length.whole)?;
                }
                self.of(origin)?.checked_add(shifts)
            }
            _ => None,
        }
    }
}
