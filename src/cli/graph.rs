//! `puzzle graph`.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};

use super::input::Input;
use super::limits::LimitOptions;
use super::strategy::StrategyOptions;
use super::{CommandError, Finished, Medium, Session, Status, output};
use crate::analysis::Plan;
use crate::analysis::flood::flood;
use crate::analysis::search_tree::search_tree;
use crate::analysis::state_graph::{state_graph, unsolved_graph};
use crate::diagnostic::words::printable;
use crate::kinds::Puzzle;
use crate::limits::{Limits, Stop};
use crate::report::picture::{Picture, blank_svg, cells_svg};
use crate::report::text::stopped;
use crate::search::SearchError;
use crate::view::View;

/// Draw the state graph, or with a strategy its search tree
#[derive(Args)]
#[command(
    after_help = "Examples:\n  puzzle graph farmer.puzzle --output states.svg\n  puzzle graph farmer.puzzle --dfs --output tree.svg\n  puzzle graph maze.puzzle --astar --cells --output cells.svg"
)]
pub struct GraphArgs {
    /// [default: the output's extension, or else svg]
    #[arg(long)]
    format: Option<Format>,

    /// Write to this file instead of standard output
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Cut the picture at this many nodes
    #[arg(long, value_name = "N", default_value_t = 150)]
    #[arg(value_parser = clap::value_parser!(u16).range(2..=10_000))]
    max_nodes: u16,

    /// Draw the question alone, as for an exam paper
    #[arg(long)]
    no_solution: bool,

    /// Draw the cells of a maze that the search explored, in place of its tree; with --no-solution, the blank maze
    #[arg(long, conflicts_with = "max_nodes")]
    cells: bool,

    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    strategy: StrategyOptions,

    #[command(flatten)]
    limits: LimitOptions,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Svg,
    Dot,
}

impl Format {
    fn of_output(self) -> output::Format {
        match self {
            Self::Svg => output::Format::SVG,
            Self::Dot => output::Format::DOT,
        }
    }

    fn of_file(path: &Path) -> Result<Self, CommandError> {
        [Self::Svg, Self::Dot].into_iter().find(|format| format.of_output().is_named_by(path)).ok_or_else(
            || {
                CommandError::bad_option(
                    format!("the format of `{}` is not known", path.display()),
                    "name it `.svg` or `.dot`, or give `--format`",
                )
            },
        )
    }
}

impl GraphArgs {
    pub fn run(self, session: &mut Session) -> Finished {
        session.begin(&self.limits, Medium::File);
        let destination = self.output.as_deref().filter(|path| !output::is_stdout(path));
        let format = match self.format {
            Some(format) => format,
            None => destination.map_or(Ok(Format::Svg), Format::of_file)?,
        };
        let plan = self.strategy.plan()?;
        if self.no_solution && plan.is_some() {
            return Err(CommandError::bad_option(
                "`--no-solution` cannot go with a strategy, whose search tree shows the answer",
                "leave out the strategy to draw the question, or `--no-solution` to draw the search",
            ));
        }
        let puzzle = self.input.load_guided(self.strategy.heuristic, session)?;
        if let Some(path) = destination {
            output::check_destination(path, format.of_output(), &session.files)?;
        }
        if self.cells {
            let (text, stop) = draw_cells(
                &puzzle,
                (!self.no_solution).then(|| plan.unwrap_or_default()),
                format,
                &session.limits,
            )?;
            write(&text, destination, stop, session)?;
            return Ok(stop.map_or(Status::Success, Status::from));
        }
        let most = usize::from(self.max_nodes);
        let Drawn { picture, is_cut, stop } = draw(&puzzle, plan, !self.no_solution, most, &session.limits)
            .map_err(|error| puzzle.blame(error))?;
        let text = match format {
            Format::Svg => picture.to_svg(true) + "\n",
            Format::Dot => picture.to_dot(),
        };
        write(&text, destination, stop, session)?;
        if is_cut && stop.is_none() {
            session.remark(&format!("The picture is cut at {most} nodes; --max-nodes changes that."));
        }
        if let (Format::Svg, Some(remark)) = (format, picture.missing_labels()) {
            session.remark(&remark);
        }
        Ok(stop.map_or(Status::Success, Status::from))
    }
}

fn write(
    text: &str,
    destination: Option<&Path>,
    stop: Option<Stop>,
    session: &mut Session,
) -> Result<(), CommandError> {
    match destination {
        Some(path) => output::write_result(path, text)?,
        None => session.out.write_all(text.as_bytes())?,
    }
    if let Some(stop) = stop {
        session.remark(&format!("{} The picture shows what was found.", stopped(stop)));
    }
    Ok(())
}

/// Without a plan, the maze is blank.
fn draw_cells(
    puzzle: &Puzzle,
    plan: Option<Plan>,
    format: Format,
    limits: &Limits,
) -> Result<(String, Option<Stop>), CommandError> {
    let model = &*puzzle.model;
    let (View::Walker(walker), Format::Svg) = (model.view(model.start()), format) else {
        return Err(CommandError::bad_option(
            "`--cells` draws a maze, as SVG",
            "leave it out to draw the search tree",
        ));
    };
    let Some(plan) = plan else {
        let svg = blank_svg(
            puzzle.title.as_deref().map_or("Maze".into(), printable),
            walker.board,
            model.starts(),
            &model.meter(limits),
        );
        return Ok((svg.map_err(|error| puzzle.blame(error))? + "\n", None));
    };
    let flood = flood(model, plan, &model.meter(limits)).map_err(|error| puzzle.blame(error))?;
    let svg = cells_svg(puzzle, walker.board, &flood, &model.meter(&limits.with_grace()));
    Ok((svg.map_err(|error| puzzle.blame(error))? + "\n", flood.stop))
}

struct Drawn {
    picture: Picture,
    is_cut: bool,
    stop: Option<Stop>,
}

fn draw(
    puzzle: &Puzzle,
    plan: Option<Plan>,
    shows_solution: bool,
    most: usize,
    limits: &Limits,
) -> Result<Drawn, SearchError> {
    let model = &*puzzle.model;
    if let Some(plan) = plan {
        let tree = search_tree(model, plan, most, &model.meter(limits))?;
        let meter = model.meter(&limits.with_grace());
        let picture = Picture::of_tree(puzzle, &tree, &meter);
        return Ok(Drawn { picture, is_cut: tree.is_cut, stop: tree.stop.or(meter.stop()) });
    }
    let graph = if shows_solution {
        state_graph(model, most, limits)?
    } else {
        unsolved_graph(model, [], most, limits)?
    };
    let meter = model.meter(&limits.with_grace());
    let picture = Picture::of_graph(puzzle, &graph, &meter);
    Ok(Drawn { picture, is_cut: graph.is_cut, stop: graph.stop.or(meter.stop()) })
}
