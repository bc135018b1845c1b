//! The states nearest the start and the moves between them, with a cheapest solution.

use std::collections::HashMap;
use std::time::Duration;

use super::narrate::MOST_MOVES;
use super::{Strategy, Verdict, solve};
use crate::kinds::Model;
use crate::limits::Stop;
use crate::search::{Cost, Meter, SearchError};

/// The picture is small, so it does not wait long for a solution that it could hardly show.
const TIME_TO_SOLVE: Duration = Duration::from_secs(5);

pub struct StateGraph {
    /// The start first, and the rest in breadth-first order.
    pub states: Vec<GraphState>,
    pub moves: Vec<GraphMove>,
    /// Absent if it took too long to find.
    pub verdict: Option<Verdict>,
    pub is_cut: bool,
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
    pub text: String,
    pub cost: Cost,
}

/// Keeps at most `most` states, of which up to half are set aside for the solution.
pub fn state_graph(model: &Model, most: usize, meter: &Meter) -> Result<StateGraph, SearchError> {
    let verdict = match solve(model, Strategy::Auto, &Meter::new(&meter.limits.within(TIME_TO_SOLVE))) {
        Err(SearchError::Stopped(Stop::Time)) if meter.limits.check().is_ok() => None,
        verdict => Some(verdict?),
    };
    let (rules, solution) = (model.rules(), verdict.clone().and_then(Verdict::solution));
    let steps: HashMap<Vec<u64>, usize> = solution
        .iter()
        .flat_map(|solution| solution.path.iter().take(most).map(<[u64]>::to_vec).zip(0..))
        .collect();
    let is_reserved = |state: &[u64]| steps.get(state).is_some_and(|&step| step < most / 2);
    let mut spare = most - steps.len().min(most / 2).max(1);

    let describe = |state: Vec<u64>, depth| {
        Ok::<_, SearchError>(GraphState {
            is_goal: rules.is_goal(&state)?,
            step: steps.get(&state).copied(),
            state,
            depth,
        })
    };
    let mut graph = StateGraph {
        states: vec![describe(rules.start().to_vec(), 0)?],
        moves: vec![],
        verdict,
        is_cut: false,
    };
    let mut numbers = HashMap::from([(rules.start().to_vec(), 0)]);
    let mut from = 0;
    while let Some(GraphState { state, depth, .. }) = graph.states.get(from) {
        let (depth, first_move) = (*depth, graph.moves.len());
        for attempt in rules.attempts(state, MOST_MOVES, meter)? {
            let Ok((next, cost)) = attempt.result else { continue };
            if !numbers.contains_key(&next) {
                if !is_reserved(&next) && spare == 0 {
                    graph.is_cut = true;
                    continue;
                }
                spare -= usize::from(!is_reserved(&next));
                numbers.insert(next.clone(), graph.states.len());
                graph.states.push(describe(next.clone(), depth + 1)?);
            }
            let step = GraphMove { from, to: numbers[&next], text: attempt.text, cost };
            match graph.moves[first_move..].iter_mut().find(|known| known.to == step.to) {
                Some(known) if cost < known.cost => *known = step,
                Some(_) => {}
                None => graph.moves.push(step),
            }
        }
        from += 1;
    }
    Ok(graph)
}
