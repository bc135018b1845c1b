//! `puzzle reach`.

use std::path::PathBuf;

use clap::Args;

use super::input::Input;
use super::limits::LimitOptions;
use super::output;
use super::session::{CommandError, Finished, Medium, Session};
use super::status::Status;
use crate::analysis::reach::Question;
use crate::analysis::reach::reach;
use crate::report::picture::shaded_svg;
use crate::report::{json, text};
use crate::search::Cost;

/// Count the states at each distance from the start, and find the farthest
#[derive(Args)]
#[command(
    after_help = "It needs no goal, and goes on past one.\n\nExamples:\n  puzzle reach maze.puzzle --within 10\n  puzzle reach maze.puzzle --output distances.svg"
)]
pub struct ReachArgs {
    /// Only the states that cost no more than this to reach
    #[arg(long, value_name = "COST", value_parser = super::invent::cost)]
    within: Option<Cost>,

    /// Give each state with its least cost
    #[arg(long)]
    list: bool,

    /// Also write the shaded maze or grid as SVG
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Print one JSON document
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    limits: LimitOptions,
}

impl ReachArgs {
    pub fn run(mut self, session: &mut Session) -> Finished {
        session.begin(&self.limits, Medium::text_or_json(self.json, json::blank::reach()));
        self.input.reading.ignores_goal = true;
        let puzzle = self.input.load(session)?;
        let largest_board = match &self.output {
            Some(path) if output::is_stdout(path) => {
                return Err(CommandError::bad_option(
                    "standard output holds the table",
                    "give the picture a file, as in `--output distances.svg`",
                ));
            }
            Some(path) => {
                output::check_destination(path, output::Format::SVG, &session.files).map(|()| usize::MAX)?
            }
            None if self.json => 0,
            None => text::LARGEST_BOARD,
        };
        let model = &*puzzle.model;
        let reached = reach(
            model,
            Question { within: self.within, lists_states: self.list, largest_board },
            &model.meter(&session.limits),
        )
        .map_err(|error| puzzle.blame(error))?;
        if let Some(path) = &self.output {
            let svg = shaded_svg(&puzzle, &reached, &model.meter(&session.limits.with_grace()))
                .map_err(|error| puzzle.blame(error))?;
            let svg = svg.ok_or_else(|| {
                CommandError::bad_option(
                    "`--output` shades a maze, or a grid with a cell variable",
                    "leave it out",
                )
            })?;
            output::write_result(path, &(svg + "\n"))?;
        }
        let writing = model.meter(&session.limits.with_grace());
        if self.json {
            json::reach(&mut session.out, model, &reached, &writing)?;
        } else {
            text::reach(&mut session.printer(), &puzzle, &reached, &writing)?;
        }
        Ok(reached.stop.or(writing.stop()).map_or(Status::Success, Status::from))
    }
}
