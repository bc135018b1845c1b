//! How far each state lies from the start.

use crate::drawing::Square;
use crate::kinds::Model;
use crate::limits::Stop;
use crate::search::States;
use crate::search::shortcuts::{by_least_cost, by_steps};
use crate::search::{Cost, Meter, SearchError};
use crate::view::View;

pub struct Reach {
    pub within: Option<Cost>,
    /// How many states have each least cost, from the cheapest up.
    pub histogram: Vec<(Cost, usize)>,
    /// The first of those that cost most.
    pub farthest: Vec<u64>,
    /// In the order of the histogram, if they were asked for.
    pub listed: Option<States>,
    /// Of a maze or a grid, if it was asked for.
    pub cells: Option<CellCosts>,
    /// The states that were not met by then cost no less than the last that was.
    pub stop: Option<Stop>,
}

/// The least cost at which the walker stands on each cell.
pub struct CellCosts {
    pub dimensions: Square,
    /// By cell, one more than a place in the histogram, or 0.
    places: Vec<u32>,
}

#[derive(Clone, Copy, Default)]
pub struct Question {
    pub within: Option<Cost>,
    pub lists_states: bool,
    /// The cells of a board are noted if it is no higher and no wider.
    pub largest_board: usize,
}

pub fn reach(model: &dyn Model, question: Question, meter: &Meter) -> Result<Reach, SearchError> {
    let Question { within, lists_states, largest_board } = question;
    let start = model.view(model.start());
    let board = start.walker().map(|walker| walker.board);
    let dimensions = match &start {
        View::Grid(state) if state.canvas.focus.is_some() => Some(state.canvas.grid.dimensions()),
        _ => board.map(|board| board.dimensions()),
    };
    let cell_of = |state: &[u64]| match board {
        Some(board) => Some(board.position(state)),
        None => {
            if let View::Grid(state) = model.view(state) {
                state.focus()
            } else {
                None
            }
        }
    };
    let mut reach = Reach {
        within,
        histogram: vec![],
        farthest: model.start().to_vec(),
        listed: lists_states.then(|| States::new(model.starts().width())),
        cells: None,
        stop: None,
    };
    if let Some(dimensions @ (height, width)) =
        dimensions.filter(|&(height, width)| height.max(width) <= largest_board)
    {
        reach.cells = Some(CellCosts { dimensions, places: meter.zeros(height * width)? });
    }
    let visit = |state: &[u64], cost| {
        if let Some(listed) = &mut reach.listed {
            listed.push(state, meter)?;
        }
        match reach.histogram.last_mut() {
            Some((last, states)) if *last == cost => *states += 1,
            _ => {
                meter.push(&mut reach.histogram, (cost, 1))?;
                reach.farthest.copy_from_slice(state);
            }
        }
        if let Some(cells) = &mut reach.cells
            && let Some((row, column)) = cell_of(state)
        {
            let place = &mut cells.places[row * cells.dimensions.1 + column];
            if *place == 0 {
                *place = reach.histogram.len() as u32;
            }
        }
        Ok(())
    };
    let space = &mut model.space(meter)?;
    let searched = match model.uniform_cost() {
        Some(each) => by_steps(space, each, within, meter, visit),
        None => by_least_cost(space, within, meter, visit),
    };
    reach.stop = searched.err().map(SearchError::into_stop).transpose()?;
    Ok(reach)
}

impl Reach {
    pub fn states(&self) -> usize {
        self.histogram.iter().map(|(_, states)| states).sum()
    }

    /// Those that were listed.
    pub fn distances(&self) -> impl Iterator<Item = (&[u64], Cost)> {
        let costs = self.histogram.iter().flat_map(|&(cost, states)| std::iter::repeat_n(cost, states));
        self.listed.iter().flat_map(States::iter).zip(costs)
    }

    pub fn greatest_cost(&self) -> Cost {
        self.histogram.last().map_or(Cost::ZERO, |&(cost, _)| cost)
    }

    /// Parts the costs of the cells into so many runs at most, each with its first and last cost.
    pub fn shading(&self, most: usize) -> Option<Shading<'_>> {
        let cells = self.cells.as_ref()?;
        let costs = &self.histogram[..*cells.places.iter().max()? as usize];
        let run = costs.len().div_ceil(most).max(1);
        Some(Shading {
            cells,
            run,
            shades: costs.chunks(run).map(|run| (run[0].0, run[run.len() - 1].0)).collect(),
        })
    }
}

pub struct Shading<'a> {
    pub cells: &'a CellCosts,
    run: usize,
    pub shades: Vec<(Cost, Cost)>,
}

impl Shading<'_> {
    /// A place among the shades, if the cell is reached.
    pub fn at(&self, (row, column): Square) -> Option<usize> {
        let place = self.cells.places[row * self.cells.dimensions.1 + column].checked_sub(1)?;
        Some(place as usize / self.run)
    }
}
