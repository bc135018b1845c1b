//! The values that each variable might reach, if no value were ever lost.

use std::collections::VecDeque;

use hashbrown::HashSet;

use super::Compiler;
use super::symbolic::{Execution, Follower, Known, Obstacle, best_split, picks_by_state};
use crate::expr::Node;
use crate::search::SearchError;

/// A move, where some slots are known.
#[derive(Clone)]
struct Case {
    number: usize,
    known: Known,
    /// The one slot whose new value is asked for. Each is split apart, or their cases would multiply.
    focus: Option<usize>,
}

#[derive(Clone, Default)]
struct Reach {
    values: Vec<i64>,
    /// The cases to try with each of its values, now and later.
    split: Vec<Case>,
    /// Those to try again once it has one more.
    waiting: Vec<Case>,
}

struct Explorer<'e> {
    compiler: &'e Compiler<'e>,
    effort: usize,
    by_slot: Vec<Reach>,
    reached: HashSet<(usize, i64)>,
    untried: VecDeque<Case>,
}

impl Compiler<'_> {
    /// By slot. `None` if that takes more than `effort` nodes to tell.
    pub fn reachable_values(&self, effort: usize) -> Result<Option<Vec<Vec<i64>>>, SearchError> {
        let task = self.task;
        let mut explorer = Explorer {
            compiler: self,
            effort,
            by_slot: vec![Reach::default(); self.domains.len()],
            reached: HashSet::new(),
            untried: (0..task.moves.len())
                .map(|number| Case { number, known: Known::new(), focus: None })
                .collect(),
        };
        for start in task.starts.iter() {
            self.meter.work(1)?;
            for (slot, value) in task.variables.slots(start).into_iter().enumerate() {
                explorer.reach(slot, value);
            }
        }
        while let Some(case) = explorer.untried.pop_front() {
            match explorer.follow(&case).or_else(|obstacle| explorer.get_round(obstacle, case)) {
                Ok(()) => {}
                Err(Obstacle::Stopped(stop)) => return Err(stop),
                Err(_) => return Ok(None),
            }
        }
        Ok(Some(explorer.by_slot.into_iter().map(|reach| reach.values).collect()))
    }
}

impl Case {
    fn with(&self, slot: usize, value: i64) -> Self {
        let mut case = self.clone();
        case.known.insert(slot, value);
        case
    }
}

impl Explorer<'_> {
    fn reach(&mut self, slot: usize, value: i64) {
        if self.compiler.domains[slot].contains(value) && self.reached.insert((slot, value)) {
            let Reach { values, split, waiting } = &mut self.by_slot[slot];
            values.push(value);
            self.effort = self.effort.saturating_sub(split.len());
            self.untried.extend(split.iter().map(|case| case.with(slot, value)).chain(waiting.drain(..)));
        }
    }

    fn follow(&mut self, case: &Case) -> Result<(), Obstacle> {
        let step = &self.compiler.task.moves[case.number];
        let variables = self.by_slot.len();
        let mut execution = Execution::new(self, &case.known, variables);
        execution.demand_guard(&step.guard)?;
        execution.run(&step.effects)?;
        let values = execution.finish();
        let is_asked_for = |slot: usize| case.focus.is_none_or(|focus| focus == slot);
        for (slot, value) in values {
            match value {
                _ if !is_asked_for(slot) => {}
                Node::Const(value) => self.reach(slot, value),
                _ => self.get_round(self.obstacle(value), Case { focus: Some(slot), ..case.clone() })?,
            }
        }
        Ok(())
    }

    fn get_round(&mut self, obstacle: Obstacle, case: Case) -> Result<(), Obstacle> {
        match obstacle {
            Obstacle::Refused => {}
            Obstacle::Awaits(slot) => self.by_slot[slot].waiting.push(case),
            Obstacle::SplitOn(slot) if !case.known.contains_key(&slot) => {
                self.spend(self.by_slot[slot].values.len())?;
                self.untried.extend(self.by_slot[slot].values.iter().map(|&value| case.with(slot, value)));
                self.by_slot[slot].split.push(case);
            }
            _ => return Err(obstacle),
        }
        Ok(())
    }
}

impl Follower for Explorer<'_> {
    fn spend(&mut self, nodes: usize) -> Result<(), Obstacle> {
        self.effort = self.effort.checked_sub(nodes).ok_or(Obstacle::Hopeless)?;
        Ok(self.compiler.meter.work(nodes)?)
    }

    fn can_keep(&self, value: &Node) -> bool {
        !matches!(value, Node::Fault(_))
    }

    /// A part that compares several slots is taken to hold.
    fn demand(&mut self, condition: &Node) -> Result<(), Obstacle> {
        for part in condition.conjuncts() {
            if matches!(part, Node::Const(0) | Node::Fault(_)) {
                return Err(Obstacle::Refused);
            }
            if picks_by_state(part) {
                return Err(self.obstacle(part.clone()));
            }
            let Some(slot) = part.only_slot() else { continue };
            let values = &self.by_slot[slot].values;
            let holding =
                values.iter().position(|&value| self.compiler.value_where(part, slot, value) == Some(1));
            self.spend(holding.unwrap_or(values.len()) * part.size())?;
            holding.ok_or(Obstacle::Awaits(slot))?;
        }
        Ok(())
    }

    /// A fault leads to no state.
    fn obstacle(&self, unsettled: Node) -> Obstacle {
        match unsettled {
            Node::Fault(_) => Obstacle::Refused,
            _ => best_split(&[unsettled], |slot| slot < self.by_slot.len(), self.compiler.meter),
        }
    }

    fn can_merge(&self, _: usize, _: &Node) -> Result<bool, Obstacle> {
        Ok(true)
    }
}
