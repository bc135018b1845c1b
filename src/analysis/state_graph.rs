//! The states nearest the start and the moves between them, with a cheapest solution.
//!
//! Of a graph that was written out, the nodes that cannot be reached come after those.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use itertools::Itertools;

use super::narrate::MOST_MOVES;
use super::{Figures, Strategy, solve};
use crate::kinds::Model;
use crate::limits::{Limits, Stop};
use crate::search::{Cost, Meter, SearchError};
use crate::view::{MoveName, View};

/// The picture is small, so it does not wait long for a solution that it could hardly show.
const TIME_TO_SOLVE: Duration = Duration::from_secs(5);

pub struct StateGraph {
    /// The starts first, and the rest in breadth-first order.
    pub states: Vec<GraphState>,
    pub moves: Vec<GraphMove>,
    /// If one was sought. No figures means unsolvable.
    pub answer: Option<Result<Option<Figures>, Stop>>,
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

impl StateGraph {
    pub fn is_on_solution(&self, step: &GraphMove) -> bool {
        self.states[step.from].step.is_some_and(|at| self.states[step.to].step == Some(at + 1))
    }
}

/// Keeps at most `most` states, of which up to half are set aside for the solution.
pub fn state_graph(model: &dyn Model, most: usize, limits: &Limits) -> Result<StateGraph, SearchError> {
    let solved = solve(model, Strategy::Auto, &model.meter(&limits.within(TIME_TO_SOLVE)));
    let mut path = vec![];
    let answer = match &solved {
        Ok(Some(solution)) => {
            path = solution.path.iter().take(most).collect();
            Ok(Some(solution.figures()))
        }
        Ok(None) => Ok(None),
        Err(error) => Err(error.clone().into_stop()?),
    };
    let stop = match answer {
        // Only `TIME_TO_SOLVE` has run out, which is no limit of the user's.
        Err(Stop::Time) if limits.check_time().is_ok() => None,
        _ => answer.err(),
    };

    let mut graph = unsolved_graph(model, path.iter().copied(), most, limits)?;
    let steps: HashMap<&[u64], usize> = path.into_iter().zip(0..).collect();
    for state in &mut graph.states {
        state.step = steps.get(&state.state[..]).copied();
    }
    Ok(StateGraph { answer: Some(answer), stop: stop.or(graph.stop), ..graph })
}

/// The graph with no solution sought or marked. Up to half of its room is set aside for the `wanted` states,
/// which are those of paths from the start.
pub fn unsolved_graph<'a>(
    model: &'a dyn Model,
    wanted: impl IntoIterator<Item = &'a [u64]>,
    most: usize,
    limits: &Limits,
) -> Result<StateGraph, SearchError> {
    let reserved: HashSet<_> =
        wanted.into_iter().chain([model.start()]).unique().take((most / 2).max(1)).collect();
    let graph = StateGraph { states: vec![], moves: vec![], answer: None, is_cut: false, stop: None };
    let mut explorer =
        Explorer { model, graph, numbers: HashMap::new(), spare: most - reserved.len(), reserved };
    for start in model.starts().iter() {
        explorer.number(start, 0)?;
    }
    if let Err(error) = explorer.explore_all(&model.meter(&limits.with_grace())) {
        explorer.graph.stop = Some(error.into_stop()?);
        explorer.graph.is_cut = true;
    }
    Ok(explorer.graph)
}

struct Explorer<'a> {
    model: &'a dyn Model,
    graph: StateGraph,
    numbers: HashMap<Vec<u64>, usize>,
    /// These have room set aside, and so many other states may still be added.
    reserved: HashSet<&'a [u64]>,
    spare: usize,
}

impl Explorer<'_> {
    fn explore_all(&mut self, meter: &Meter) -> Result<(), SearchError> {
        self.explore(0, meter)?;
        let View::Place(start) = self.model.view(self.model.start()) else { return Ok(()) };
        for node in 0..start.network.names.len() {
            if self.graph.is_cut {
                break;
            }
            let explored = self.graph.states.len();
            let depth = self.graph.states[explored - 1].depth + 1;
            self.number(&[node as u64], depth)?;
            self.explore(explored, meter)?;
        }
        Ok(())
    }

    /// Follows the moves of the state with this number, and of every later one.
    fn explore(&mut self, mut from: usize, meter: &Meter) -> Result<(), SearchError> {
        while let Some(GraphState { state, depth, .. }) = self.graph.states.get(from) {
            let next_depth = depth + 1;
            let first_move = self.graph.moves.len();
            for attempt in self.model.attempts(state, MOST_MOVES, meter)? {
                meter.work(1)?;
                let Ok(next) = attempt.result else { continue };
                let Some(to) = self.number(&next.state, next_depth)? else { continue };
                let step = GraphMove { from, to, name: attempt.name, cost: next.cost };
                match self.graph.moves[first_move..].iter_mut().find(|known| known.to == to) {
                    Some(known) if self.model.objective().prefers(step.cost, known.cost) => *known = step,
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
        if !self.reserved.contains(state) {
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
        self.graph.states.push(GraphState { state: state.to_vec(), depth, is_goal, step: None });
        self.numbers.insert(state.to_vec(), number);
        Ok(number)
    }
}
