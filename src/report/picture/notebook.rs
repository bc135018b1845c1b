//! One state, for a notebook.

use askama::Template;

use super::blank_svg;
use crate::kinds::Model;
use crate::report::text::{board_lines, variable_lines};
use crate::search::{Meter, SearchError, States};
use crate::view::View;

const LARGEST_BOARD: usize = 60;

/// Boxes of text, side by side.
#[derive(Template)]
#[template(
    ext = "html",
    source = r#"<div style="display: flex; gap: 2em">{% for text in boxes %}<pre style="margin: 0; padding: 0.5em 0.8em; border: 1px solid; border-radius: 0.5em">{{ text }}</pre>{% endfor %}</div>"#
)]
struct Boxes {
    boxes: Vec<String>,
}

pub fn state_html(model: &dyn Model, state: &[u64], meter: &Meter) -> Result<String, SearchError> {
    let boxes = match model.view(state) {
        View::Walker(walker) => {
            return blank_svg(model.state_text(state), walker.board, &States::starting_at(state), meter);
        }
        View::Banks(banks) => {
            let bank = |side: usize| {
                let boat = if side == banks.boat { " (boat)" } else { "" };
                format!(
                    "{}{boat}\n\n{}",
                    banks.sides[side],
                    banks.roll_of(side).unwrap_or_default().replace(", ", "\n")
                )
            };
            banks
                .order()
                .into_iter()
                .map(bank)
                .chain(banks.variables.iter().map(ToString::to_string))
                .collect()
        }
        View::Variables(variables) => vec![variable_lines(&variables).join("\n")],
        View::Grid(grid) => {
            vec![board_lines(&grid, LARGEST_BOARD).unwrap_or_else(|| variable_lines(&grid.data())).join("\n")]
        }
        View::Place(place) => vec![place.name().into()],
    };
    Ok(Boxes { boxes }.to_string())
}
