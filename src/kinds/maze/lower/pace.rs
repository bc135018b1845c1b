//! How cheaply the walker can cover ground, with the file's own moves.

use crate::drawing::Point;
use crate::expr::{Effect, Node, Operation, Ranges, Variables};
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
    let is_walker = |node: &Node| matches!(node, Node::Slot(slot) if *slot == here);
    let mut cells = 0;
    for effect in effects {
        cells += match effect {
            Effect::Assign { target, value: Node::Arithmetic(first, steps), .. }
                if is_walker(target) && is_walker(first) =>
            {
                let length = |operation: Operation, operand: &Node| {
                    let Point { row, column } = Point::unpacked(operand.constant()?);
                    let is_shift = matches!(operation, Operation::AddPoint | Operation::SubtractPoint);
                    is_shift.then(|| {
                        metric.across(row.unsigned_abs() as usize, column.unsigned_abs() as usize).whole
                    })
                };
                steps.iter().map(|step| length(step.operation, &step.operand)).sum::<Option<i64>>()?
            }
            Effect::If(branches) => {
                branches.iter().try_fold(0, |most, (_, block)| Some(most.max(reach(block, here, metric)?)))?
            }
            Effect::Turn(block, _) => reach(block, here, metric)?,
            Effect::While(_, block, _) => reach(block, here, metric).filter(|&cells| cells == 0)?,
            _ if effect.targets().into_iter().any(is_walker) => return None,
            _ => 0,
        };
    }
    Some(cells)
}
