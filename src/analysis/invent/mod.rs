//! Other starts for a puzzle, and how hard each is.

mod costs;
mod unique;

pub use costs::{Outline, Variant, invent_costs};

use std::cmp::Reverse;

use itertools::Itertools;
use num_bigint::BigUint;

use super::Figures;
use super::choices::refuse_greatest;
use super::count::count_paths;
use super::expectations::written_cost;
use crate::kinds::Model;
use crate::limits::Stop;
use crate::search::{Cost, EdgeLength, Graph, Meter, NodeId, SearchError};
use unique::Uniqueness;

/// Which of the candidates to list.
#[derive(Clone, Copy)]
pub struct Wishes {
    pub limit: usize,
    pub cost: Option<Cost>,
    pub unique: bool,
    pub seed: Option<u64>,
}

pub struct Inventions {
    /// How many candidates have each least cost, from the cheapest up, whether they were wished for or not.
    pub histogram: Vec<(Cost, usize)>,
    /// Hardest first.
    pub starts: Vec<Start>,
    /// A limit that was met in counting their solutions.
    pub stop: Option<Stop>,
}

pub struct Start {
    pub state: Vec<u64>,
    /// Of the shortest of its cheapest solutions.
    pub figures: Figures,
    pub optimal_solutions: Option<BigUint>,
}

pub fn invent(model: &dyn Model, wishes: Wishes, meter: &Meter) -> Result<Inventions, SearchError> {
    refuse_greatest(model.objective(), "invent")?;
    let mut space = model.space(meter)?;
    let mut graph = Graph::new(&mut space, meter).going_beyond_goals();
    graph.explore(usize::MAX)?;
    let costs = graph.keep_cheapest_from_every_node()?;
    let steps = graph.distances_to_goal(EdgeLength::One)?;

    let mut candidates: Vec<(Cost, NodeId)> = vec![];
    for (node, &cost) in (0..).zip(&costs) {
        meter.work(1)?;
        if let Some(cost) = cost
            && !graph.is_goal(node)
            && model.can_start_at(graph.states().get(node))
        {
            meter.push(&mut candidates, (cost, node))?;
        }
    }
    candidates
        .sort_unstable_by_key(|&(cost, node)| (Reverse(cost), wishes.seed.map(|seed| lot(seed, node)), node));
    let histogram = candidates
        .chunk_by(|one, next| one.0 == next.0)
        .rev()
        .map(|alike| (alike[0].0, alike.len()))
        .collect();

    let mut uniqueness = Uniqueness::new(model, &graph, &steps)?;
    let mut chosen = vec![];
    for &(cost, node) in candidates.iter().filter(|&&(cost, _)| wishes.admits(cost)) {
        if chosen.len() == wishes.limit {
            break;
        }
        if !wishes.unique || uniqueness.holds_at(node)? {
            chosen.push((cost, node));
        }
    }

    let nodes = chosen.iter().map(|&(_, node)| node).collect_vec();
    let counted =
        if wishes.unique { Ok(vec![1_u8.into(); nodes.len()]) } else { count_paths(&graph, &nodes) };
    let (mut counts, stop) = match counted {
        Ok(counts) => (counts.into_iter(), None),
        Err(error) => (vec![].into_iter(), Some(error.into_stop()?)),
    };
    let start = |(cost, node): (Cost, NodeId)| Start {
        state: graph.states().get(node).to_vec(),
        figures: Figures { steps: steps[node as usize].unwrap_or_default().whole as usize, cost },
        optimal_solutions: counts.next(),
    };
    Ok(Inventions { histogram, starts: chosen.into_iter().map(start).collect(), stop })
}

impl Start {
    /// The lines by which `puzzle test` checks it.
    pub fn expectations(&self, model: &dyn Model) -> String {
        let Figures { steps, cost } = self.figures;
        let mut lines = match model.uniform_cost() {
            Some(Cost::ONE) => format!("expect steps {steps}\n"),
            _ => format!("expect cost {}\n", written_cost(cost)),
        };
        if let Some(solutions) = self.optimal_solutions.as_ref().and_then(|count| i64::try_from(count).ok()) {
            lines += &format!("expect optimal solutions {solutions}\n");
        }
        lines
    }
}

impl Wishes {
    /// No decimal is exactly a cost with diagonals, so that is taken as it is shown.
    fn admits(self, cost: Cost) -> bool {
        const HALF_THE_LAST_DIGIT: f64 = 0.0005;
        self.cost.is_none_or(|wanted| {
            wanted == cost
                || cost.has_diagonals() && (cost.to_f64() - wanted.to_f64()).abs() <= HALF_THE_LAST_DIGIT
        })
    }
}

/// A node's place in a random order. It is worked out here, so that no library's update changes a seed's choice.
fn lot(seed: u64, node: NodeId) -> u64 {
    let mixed = |number: u64| {
        (0..3).fold(number, |bits, _| (bits ^ bits >> 31).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15))
    };
    mixed(mixed(seed) ^ u64::from(node))
}
