//! `auto`: picks the fastest search that is sure to find a cheapest solution.

use crate::kinds::river::River;
use crate::kinds::{Model, Rules, Space};
use crate::search::shortcuts::{Quotient, fewest_steps_from_both_ends, fewest_steps_if_reversible};
use crate::search::{Algorithm, Meter, Outcome, SearchError, StateSpace};

pub fn search(model: &Model, meter: &Meter) -> Result<Outcome, SearchError> {
    if let Model::Maze(maze) = model
        && let Some(outcome) = maze.search_grid(meter)?
    {
        return Ok(outcome);
    }
    let is_uniform = model.rules().uniform_cost().is_some();
    let mut space = model.space(meter)?;
    match (model, &mut space) {
        (Model::River(river), _) => match space.take_up_symmetry(|_| true) {
            None => search_river(river, &mut space, meter),
            Some(mut symmetry) => {
                let mut quotient = Quotient::new(&mut space, |state| symmetry.canonicalise(state));
                match search_river(river, &mut quotient, meter)? {
                    Outcome::Solved(path) => quotient.lift(&path, meter).map(Outcome::Solved),
                    Outcome::Unsolvable => Ok(Outcome::Unsolvable),
                }
            }
        },
        (_, Space::Custom(forward)) if is_uniform => match forward.backward() {
            Some(mut backward) => fewest_steps_from_both_ends(&mut **forward, &mut backward, meter),
            None => Algorithm::BreadthFirst.search(&mut space, meter, None),
        },
        (Model::Custom(_), _) => Algorithm::UniformCost.search(&mut space, meter, None),
        _ if is_uniform => Algorithm::BreadthFirst.search(&mut space, meter, None),
        _ => Algorithm::AStar.search(&mut space, meter, None),
    }
}

fn search_river(river: &River, space: &mut impl StateSpace, meter: &Meter) -> Result<Outcome, SearchError> {
    match river.uniform_cost() {
        Some(_) if river.is_reversible() => fewest_steps_if_reversible(space, meter),
        Some(_) => Algorithm::BreadthFirst.search(space, meter, None),
        None => Algorithm::AStar.search(space, meter, None),
    }
}
