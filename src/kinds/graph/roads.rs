//! From a list of edges, wherever they were written, to the roads from each node.

use itertools::Itertools;

use crate::search::{Cost, Objective};
use crate::view::Road;

/// An edge between numbered nodes.
pub struct Link {
    pub from: u32,
    pub to: u32,
    pub is_one_way: bool,
    pub cost: Cost,
}

/// A loop is left out. Two roads between the same nodes count as one: the better, at the first one's place.
/// Where their costs differ, `on_twice` is given the numbers of the earlier link and the later.
pub fn roads(
    nodes: usize,
    links: &[Link],
    objective: Objective,
    mut on_twice: impl FnMut(usize, usize),
) -> Vec<Vec<Road>> {
    let mut ways: Vec<(u32, u32)> = Vec::with_capacity(2 * links.len());
    for (number, link) in (0..).zip(links).filter(|(_, link)| link.from != link.to) {
        ways.push((link.from, number));
        if !link.is_one_way {
            ways.push((link.to, number));
        }
    }
    ways.sort_unstable();

    let mut roads = vec![vec![]; nodes];
    // For the node in hand: the links that count, with where they lead, and the place among them of each node.
    let mut kept: Vec<(usize, usize)> = vec![];
    let mut places = vec![0_u32; nodes];
    for ways in ways.chunk_by(|one, other| one.0 == other.0) {
        let from = ways[0].0;
        for &(_, number) in ways {
            let number = number as usize;
            let link = &links[number];
            let to = if link.from == from { link.to } else { link.from } as usize;
            let Some((earlier, _)) = kept.get_mut(places[to] as usize).filter(|(_, known)| *known == to)
            else {
                places[to] = kept.len() as u32;
                kept.push((number, to));
                continue;
            };
            if link.cost != links[*earlier].cost {
                on_twice(*earlier, number);
            }
            if objective.prefers(link.cost, links[*earlier].cost) {
                *earlier = number;
            }
        }
        roads[from as usize] =
            kept.drain(..).map(|(number, to)| Road { to, cost: links[number].cost }).collect_vec();
    }
    roads
}
