//! `reach`.

use std::io;

use itertools::{Itertools, iproduct};

use super::histogram::{histogram, run_of_costs};
use super::{Printer, Tone, has_costs, stopped};
use crate::analysis::reach::{Reach, Shading};
use crate::diagnostic::words::{counted, cropped};
use crate::kinds::{Model, Puzzle};
use crate::search::Cost;
use crate::search::Meter;
use crate::view::{Overlay, View};

const SHADES: [char; 4] = ['·', '░', '▒', '▓'];

pub fn reach(printer: &mut Printer, puzzle: &Puzzle, reach: &Reach, meter: &Meter) -> io::Result<()> {
    let model = &*puzzle.model;
    if let Some(title) = &puzzle.title {
        printer.say(Tone::Heading, title)?;
        printer.line("")?;
    }
    if let Some(shading) = reach
        .shading(SHADES.len())
        .filter(|it| it.cells.dimensions.0.max(it.cells.dimensions.1) <= super::LARGEST_BOARD)
    {
        shaded(model, &shading).iter().try_for_each(|line| printer.line(line))?;
        let mut legend = SHADES
            .iter()
            .zip(&shading.shades)
            .map(|(shade, &(first, last))| format!("{shade} {}", run_of_costs(first, last)));
        printer.say(Tone::Quiet, &legend.join("   "))?;
        printer.line("")?;
    }
    if reach.listed.is_some() {
        let rows = meter
            .while_allowed(reach.distances())
            .map(|(state, cost)| vec![cost.to_string(), model.state_text(state)]);
        printer
            .table(std::iter::once(vec!["cost".into(), "state".into()]).chain(rows), |column| column == 0)?;
    } else {
        histogram(printer, model, "states", &reach.histogram)?;
    }
    if let Some(stop) = meter.stop() {
        printer.say(Tone::Unsure, &format!("Stopped by {stop} before every state was written."))?;
    }
    printer.line("")?;
    printer.say(if reach.stop.is_some() { Tone::Unsure } else { Tone::Good }, &summary(model, reach))
}

/// "8 states can be reached. The farthest is 4 steps away: (2, 2)."
pub fn summary(model: &dyn Model, reach: &Reach) -> String {
    const LONGEST: usize = 200;
    let amount = |cost: Cost| {
        if has_costs(model) { format!("a cost of {cost}") } else { counted(cost, model.step_noun()) }
    };
    let states = counted(reach.states(), "state");
    if let Some(stop) = reach.stop {
        return format!("{states} so far, as far as {}. {}", amount(reach.greatest_cost()), stopped(stop));
    }
    let within = reach.within.map_or(String::new(), |within| format!(" within {}", amount(within)));
    let farthest = cropped(&model.state_text(&reach.farthest), LONGEST);
    format!(
        "{states} can be reached{within}. The farthest takes {}: {farthest}.",
        amount(reach.greatest_cost())
    )
}

fn shaded(model: &dyn Model, shading: &Shading) -> Vec<String> {
    let (height, width) = shading.cells.dimensions;
    let cells = iproduct!(0..height, 0..width).filter_map(|at| Some((at, SHADES[shading.at(at)?])));
    match model.view(model.start()) {
        View::Grid(state) => {
            let mut picture = state.canvas.backdrop();
            for (at, shade) in cells {
                picture.mark(at, shade);
            }
            picture.lines()
        }
        View::Walker(walker) => {
            let is_bare = |at| walker.board.tile(at).is_bare() && !walker.board.is_marked(at);
            walker.board.redraw(&cells.filter(|&(at, _)| is_bare(at)).collect::<Overlay>())
        }
        View::Banks(_) | View::Place(_) | View::Variables(_) => vec![],
    }
}
