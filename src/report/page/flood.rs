//! Records a search spreading over a maze.

use serde_json::{Value as Json, json};

use super::scene::index;
use crate::analysis::{Detail, Strategy, solve_observed};
use crate::diagnostic::words::grouped;
use crate::kinds::Model;
use crate::kinds::maze::Maze;
use crate::limits::Stop;
use crate::search::{Cost, Meter, Observer, SearchError, SearchStep};

const MOST_STEPS: usize = 300_000;

struct Flood<'a> {
    maze: &'a Maze,
    /// For each step, the cell taken and then those added.
    steps: Vec<Vec<usize>>,
    bound: Option<Cost>,
    /// In every round so far.
    total: usize,
}

impl Observer for Flood<'_> {
    fn round(&mut self, bound: Cost) -> Result<(), SearchError> {
        self.steps.clear();
        self.bound = Some(bound);
        Ok(())
    }

    fn step(&mut self, step: SearchStep) -> Result<(), SearchError> {
        let cells = std::iter::once(step.taken)
            .chain(step.added)
            .map(|entry| index(self.maze, self.maze.cell(step.tree.states.get(entry.node))));
        self.steps.push(cells.collect());
        self.total += 1;
        if self.is_cut() { Err(Stop::States.into()) } else { Ok(()) }
    }
}

impl Flood<'_> {
    fn is_cut(&self) -> bool {
        self.steps.len() >= MOST_STEPS || self.total >= 20 * MOST_STEPS
    }
}

pub fn record(model: &Model, maze: &Maze, strategy: Strategy, meter: &Meter) -> Result<Json, SearchError> {
    let mut flood = Flood { maze, steps: vec![], bound: None, total: 0 };
    match solve_observed(model, strategy, Detail::Figures, meter, Some(&mut flood)) {
        Err(error) if !flood.is_cut() => return Err(error),
        _ => {}
    }
    let round = flood.bound.map(|bound| format!("This is the round with the bound at {bound}."));
    let cut = flood.is_cut().then(|| format!("The replay is cut at {} steps.", grouped(flood.steps.len())));
    Ok(
        json!({"steps": flood.steps.len(), "cells": flood.steps, "note": round.into_iter().chain(cut).collect::<Vec<_>>().join(" ")}),
    )
}
