//! A graph's picture, on which the page lights up a path.

use itertools::Itertools;
use serde::Serialize;

use crate::analysis::Solution;
use crate::analysis::state_graph::unsolved_graph;
use crate::diagnostic::words::counted;
use crate::kinds::Puzzle;
use crate::limits::Limits;
use crate::report::picture::Picture;
use crate::search::SearchError;
use crate::view::Network;

const MOST_NODES: usize = 300;

#[derive(Serialize)]
pub struct Map {
    picture: String,
    /// The name in each of its boxes, in full.
    nodes: Vec<String>,
    /// From a box, to a box, along a line.
    moves: Vec<[usize; 3]>,
    /// What the picture leaves out.
    note: String,
}

impl Map {
    /// A graph that is cut keeps room for the solutions' nodes.
    pub fn of(
        puzzle: &Puzzle,
        network: &Network,
        solutions: &[Solution],
        limits: &Limits,
    ) -> Result<Self, SearchError> {
        let model = &*puzzle.model;
        let paths = solutions.iter().flat_map(|solution| solution.path.iter().take(MOST_NODES));
        let graph = unsolved_graph(model, paths, MOST_NODES, limits)?;
        let picture = Picture::of_graph(puzzle, &graph, &model.meter(&limits.with_grace()));
        let cut =
            graph.is_cut.then(|| format!("The graph is cut at {}.", counted(graph.states.len(), "node")));
        Ok(Self {
            picture: picture.to_svg(false),
            nodes: graph.states.iter().map(|state| network.names[state.state[0] as usize].clone()).collect(),
            moves: picture.moves().collect(),
            note: cut.into_iter().chain(picture.missing_labels()).join(" "),
        })
    }
}
