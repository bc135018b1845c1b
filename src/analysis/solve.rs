//! Finds one solution or all of them, replays each, and says what is proved about it.

use super::{Strategy, auto};
use crate::kinds::{Model, Space, does_not_replay};
use crate::search::{Cost, Graph, Listing, Meter, Observer, Order, Outcome, SearchError, States};

#[derive(Clone, Debug)]
pub struct Solution {
    pub path: States,
    pub cost: Cost,
    pub proof: Proof,
}

/// What the search showed about a solution.
#[derive(Clone, Copy, Debug, Default)]
pub struct Proof {
    pub least_cost: bool,
    pub fewest_steps: bool,
    /// It is cheapest if the file's `heuristic` never overestimates.
    pub rests_on_heuristic: bool,
}

#[derive(Clone, Debug)]
pub enum Verdict {
    Solved(Solution),
    Unsolvable,
}

/// What will be shown of a solution.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    Moves,
    Figures,
}

/// When only the figures are shown and every move costs the same, a longer path is not replayed:
/// that could take longer than the search did.
const LONGEST_REPLAY_FOR_FIGURES: usize = 100_000;

impl Verdict {
    pub fn solution(self) -> Option<Solution> {
        if let Self::Solved(solution) = self { Some(solution) } else { None }
    }
}

impl Solution {
    /// The path must start at the start, obey the plain rules and end on a goal.
    fn replayed(
        model: &Model,
        path: States,
        detail: Detail,
        proof: impl FnOnce(Cost) -> Proof,
        meter: &Meter,
    ) -> Result<Self, SearchError> {
        let (rules, mut total) = (model.rules(), Some(Cost::ZERO));
        match (detail, rules.uniform_cost(), path.len() - 1) {
            (Detail::Figures, Some(each), steps @ LONGEST_REPLAY_FOR_FIGURES..) => {
                total = each.whole.checked_mul(steps as i64).map(Cost::of)
            }
            _ => rules.replay(&path, meter, &mut |_, cost| {
                total = total.and_then(|total| total.checked_add(cost))
            })?,
        }
        if path.get(0) != rules.start() || !rules.is_goal(path.get(path.len() as u32 - 1))? {
            return Err(does_not_replay());
        }
        let cost = total
            .ok_or_else(SearchError::cost_overflow)
            .map_err(|error| error.with_trail(|| Ok(path.clone())))?;
        let (shown, uniform) = (proof(cost), rules.uniform_cost());
        let least_cost = shown.least_cost || cost == Cost::ZERO || shown.fewest_steps && uniform.is_some();
        let fewest_steps = shown.fewest_steps
            || path.len() == 1
            || shown.least_cost && uniform.is_some_and(|each| each > Cost::ZERO);
        Ok(Self {
            path,
            cost,
            proof: Proof {
                least_cost,
                fewest_steps,
                rests_on_heuristic: shown.rests_on_heuristic && !least_cost,
            },
        })
    }

    pub fn steps(&self) -> usize {
        self.path.len() - 1
    }

    pub fn moves(&self, model: &Model) -> Vec<(String, Cost)> {
        let mut moves = vec![];
        let meter = Meter::new(&Default::default());
        model
            .rules()
            .replay(&self.path, &meter, &mut |text, cost| moves.push((text.to_string(), cost)))
            .expect("it has been replayed before");
        moves
    }
}

pub fn solve(model: &Model, strategy: Strategy, meter: &Meter) -> Result<Verdict, SearchError> {
    solve_observed(model, strategy, Detail::Moves, meter, None)
}

/// Only a named strategy reports to an observer.
pub fn solve_observed(
    model: &Model,
    strategy: Strategy,
    detail: Detail,
    meter: &Meter,
    observer: Option<&mut dyn Observer>,
) -> Result<Verdict, SearchError> {
    let outcome = match strategy.algorithm() {
        Some(algorithm) => {
            algorithm.search(&mut model.space(meter)?, meter, observer.map(|observer| observer as _))?
        }
        None => auto::search(model, meter)?,
    };
    let Outcome::Solved(path) = outcome else { return Ok(Verdict::Unsolvable) };
    let is_informed = matches!(strategy, Strategy::AStar | Strategy::IdaStar);
    let proof = Proof {
        least_cost: matches!(strategy, Strategy::Auto | Strategy::Ucs)
            || is_informed && !model.has_own_heuristic(),
        fewest_steps: matches!(strategy, Strategy::Bfs | Strategy::Iddfs),
        rests_on_heuristic: is_informed && model.has_own_heuristic(),
    };
    Solution::replayed(model, path, detail, |_| proof, meter).map(Verdict::Solved)
}

/// Every solution, in a strategy's order.
pub struct Solutions<'a, 's> {
    model: &'a Model,
    meter: &'a Meter,
    listing: Listing<'a, Space<'s>>,
    order: Order,
    only_cheapest: bool,
    /// The steps and cost of the first.
    first: Option<(usize, Cost)>,
}

impl<'a, 's> Solutions<'a, 's> {
    pub fn new(
        model: &'a Model,
        space: &'a mut Space<'s>,
        strategy: Strategy,
        only_cheapest: bool,
        meter: &'a Meter,
    ) -> Result<Self, SearchError> {
        let mut graph = Graph::new(space, meter);
        let mut order = strategy.algorithm().map_or(Order::Cost, |algorithm| algorithm.order());
        if only_cheapest {
            graph.keep_cheapest()?;
            // All now cost the same, so any order is by rising cost, and this one needs the least memory.
            if order == Order::Cost {
                order = Order::Moves;
            }
        }
        Ok(Self { model, meter, listing: Listing::new(graph, order), order, only_cheapest, first: None })
    }

    pub fn next_solution(&mut self) -> Result<Option<Solution>, SearchError> {
        let Some(path) = self.listing.next_solution()? else { return Ok(None) };
        let steps = path.len() - 1;
        let proof = |cost| {
            let first = *self.first.get_or_insert((steps, cost));
            let least_cost = self.only_cheapest || self.order == Order::Cost && cost == first.1;
            Proof {
                least_cost,
                fewest_steps: self.order == Order::Steps && !self.only_cheapest && steps == first.0,
                rests_on_heuristic: false,
            }
        };
        Solution::replayed(self.model, path, Detail::Moves, proof, self.meter).map(Some)
    }
}
