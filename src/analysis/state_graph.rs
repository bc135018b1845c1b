//! The states nearest the start and the moves between them, with a cheapest solution.

use std::collections::HashMap;
use std::time::Duration;

use super::narrate::MOST_MOVES;
use super::{Figures, Solution, Strategy, solve};
use crate::kinds::Model;
use crate::limits::{Limits, Stop};
use crate::search::{Cost, Meter, SearchError};
use crate::view::MoveName;

/// The picture is small, so it does not wait long for a solution that it could hardly show.
const TIME_TO_SOLVE: Duration = Duration::from_secs(5);

pub struct StateGraph {
    /// The start first, and the rest in breadth-first order.
    pub states: Vec<GraphState>,
    pub moves: Vec<GraphMove>,
    /// No figures means unsolvable.
    pub answer: Result<Option<Figures>, Stop>,
    /// There are more states than these.
    pub is_cut: bool,
    /// The user's limit that was met.
    pub stop: Option<Stop>,
}

pub struct GraphState {
    pub state: Vec<u64>,
    pub depth: usize,
    pub is_goal: bool,
    /// Its place in the solution.
    pub step: Option<usize>,
}

pub struct GraphMove {
    pub from: usize,
    pub to: usize,
    pub name: MoveName,
    pub cost: Cost,
}

/// Keeps at most `most` states, of which up to half are set aside for the solution.
pub fn state_graph(model: &dyn Model, most: usize, limits: &Limits) -> Result<StateGraph, SearchError> {
    let solved = match solve(model, Strategy::Auto, &model.meter(&limits.within(TIME_TO_SOLVE))) {
        Ok(solution) => Ok(solution),
        Err(error) => Err(error.into_stop()?),
    };
    let answer =
        solved.as_ref().map(|solution| solution.as_ref().map(Solution::figures)).map_err(|&stop| stop);
    let gave_up = answer.is_err_and(|stop| stop == Stop::Time) && limits.check_time().is_ok();
    let stop = answer.err().filter(|_| !gave_up);

    let mut steps = HashMap::new();
    if let Ok(Some(solution)) = solved {
        steps.extend(solution.path.iter().take(most).map(<[u64]>::to_vec).zip(0..));
    }
    let reserved = steps.len().min(most / 2).max(1);
    let graph = StateGraph { states: vec![], moves: vec![], answer, is_cut: false, stop };
    let mut explorer =
        Explorer { model, graph, numbers: HashMap::new(), steps, reserved, spare: most - reserved };
    explorer.add(model.start(), 0)?;
    if let Err(error) = explorer.explore(&model.meter(&limits.with_grace())) {
        explorer.graph.stop = stop.or(Some(error.into_stop()?));
        explorer.graph.is_cut = true;
    }
    Ok(explorer.graph)
}

struct Explorer<'a> {
    model: &'a dyn Model,
    graph: StateGraph,
    numbers: HashMap<Vec<u64>, usize>,
    /// The solution's first states, each with its place in it.
    steps: HashMap<Vec<u64>, usize>,
    /// So many of those have room set aside, and so many other states may still be added.
    reserved: usize,
    spare: usize,
}

impl Explorer<'_> {
    fn explore(&mut self, meter: &Meter) -> Result<(), SearchError> {
        let mut from = 0;
        while let Some(GraphState { state, depth, .. }) = self.graph.states.get(from) {
            let next_depth = depth + 1;
            let first_move = self.graph.moves.len();
            for attempt in self.model.attempts(state, MOST_MOVES, meter)? {
                meter.work(1)?;
                let Ok(next) = attempt.result else { continue };
                let Some(to) = self.number(&next.state, next_depth)? else { continue };
                let step = GraphMove { from, to, name: attempt.name, cost: next.cost };
                match self.graph.moves[first_move..].iter_mut().find(|known| known.to == to) {
                    Some(known) if step.cost < known.cost => *known = step,
                    Some(_) => {}
                    None => self.graph.moves.push(step),
                }
            }
            from += 1;
        }
        Ok(())
    }

    /// Adds the state if it is new, unless there is no room for it.
    fn number(&mut self, state: &[u64], depth: usize) -> Result<Option<usize>, SearchError> {
        if let Some(&known) = self.numbers.get(state) {
            return Ok(Some(known));
        }
        if self.steps.get(state).is_none_or(|&step| step >= self.reserved) {
            if self.spare == 0 {
                self.graph.is_cut = true;
                return Ok(None);
            }
            self.spare -= 1;
        }
        self.add(state, depth).map(Some)
    }

    fn add(&mut self, state: &[u64], depth: usize) -> Result<usize, SearchError> {
        let number = self.graph.states.len();
        let is_goal = self.model.is_goal(state)?;
        self.graph.states.push(GraphState {
            state: state.to_vec(),
            depth,
            is_goal,
            step: self.steps.get(state).copied(),
        });
        self.numbers.insert(state.to_vec(), number);
        Ok(number)
    }
}
