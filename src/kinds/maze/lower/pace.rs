//! How cheaply the walker can cover ground, with the file's own moves.

use std::collections::BTreeMap;

use crate::drawing::Point;
use crate::expr::{ChainLink, Effect, Node, Operation, Ranges, Variables};
use crate::kinds::maze::Maze;
use crate::kinds::maze::estimate::{Metric, Pace};
use crate::kinds::task::Move;

pub fn pace(maze: &Maze, here: usize, each_step: &[Effect], moves: &[Move], variables: &Variables) -> Pace {
    let own = Pace::of(maze);
    let stays = |effects: &[Effect]| reach(effects, here, Metric::King) == Some(0);
    if stays(each_step) && moves.iter().all(|it| stays(&it.effects)) {
        return own;
    }
    // A cost with diagonals cannot be divided.
    let metric = if own.metric == Metric::Octile { Metric::King } else { own.metric };
    let ranges = Ranges { slots: &variables.bounds, tally: &|_| None };
    let least_cost = |step: &Move| ranges.of(&step.price.amount).map_or(0, |bounds| bounds.low.max(0));
    let step = (own.cost, reach(each_step, here, metric).map(|further| 1 + further));
    let paces = moves.iter().map(|it| (least_cost(it), reach(&it.effects, here, metric))).chain([step]);
    let paces = paces.map(|(cost, cells)| match cells {
        Some(cells) => Pace { metric, cost, cells },
        None => Pace { metric, cost: 0, cells: 1 },
    });
    let times = |cost: i64, cells: i64| i128::from(cost) * i128::from(cells);
    let least = paces
        .filter(|pace| pace.cells > 0)
        .min_by(|one, other| times(one.cost, other.cells).cmp(&times(other.cost, one.cells)));
    least.unwrap_or(own)
}

/// How far effects can take the walker. `None` if there is no telling.
fn reach(effects: &[Effect], here: usize, metric: Metric) -> Option<i64> {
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
            let places = if let Node::Lookup(lookup) = target { lookup.list.leaves() } else { vec![target] };
            for place in places {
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
