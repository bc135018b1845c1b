//! `puzzle graph`.

use std::io::Write;
use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::input::Input;
use super::options::{Searching, StrategyChoice};
use super::{CommandError, Finished, Medium, Session, Status, files, output};
use crate::analysis::search_tree::search_tree;
use crate::analysis::state_graph::state_graph;
use crate::report::picture::Picture;
use crate::report::text::stopped;

/// Draw the state graph, or with a strategy its search tree
#[derive(Args)]
#[command(
    after_help = "Examples:\n  puzzle graph farmer.puzzle --output states.svg\n  puzzle graph farmer.puzzle --dfs --output tree.svg"
)]
pub struct GraphArgs {
    /// [default: the output's extension, or else svg]
    #[arg(long)]
    format: Option<Format>,

    /// Write to this file instead of standard output
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Cut the picture at this many nodes
    #[arg(long, value_name = "N", default_value_t = 150, value_parser = clap::value_parser!(u16).range(2..=10_000))]
    max_nodes: u16,

    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    strategy: StrategyChoice,

    #[command(flatten)]
    searching: Searching,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Svg,
    Dot,
}

impl GraphArgs {
    pub fn run(self, session: &mut Session) -> Finished {
        session.begin(&self.searching, Medium::File);
        let destination = self.output.as_deref().filter(|path| !files::is_stdin(path));
        let format = match (self.format, destination) {
            (Some(format), _) => format,
            (None, Some(path)) if files::has_extension(path, "dot") || files::has_extension(path, "gv") => {
                Format::Dot
            }
            (None, Some(path)) if !files::has_extension(path, "svg") => {
                return Err(CommandError::bad_option(
                    format!("the format of `{}` is not known", path.display()),
                    "name it `.svg` or `.dot`, or give `--format`",
                ));
            }
            (None, _) => Format::Svg,
        };
        let puzzle = self.input.load(session)?;
        let model = &*puzzle.model;
        let most = usize::from(self.max_nodes);
        let drawn = match self.strategy.0 {
            Some(strategy) => search_tree(model, strategy, most, &model.meter(&session.limits))
                .map(|tree| (Picture::of_tree(&puzzle, &tree), tree.is_cut, tree.stop)),
            None => state_graph(model, most, &session.limits)
                .map(|graph| (Picture::of_graph(&puzzle, &graph), graph.is_cut, graph.stop)),
        };
        let (picture, is_cut, stop) = drawn.map_err(|error| puzzle.blame(error))?;
        let text = match format {
            Format::Svg => picture.to_svg(true) + "\n",
            Format::Dot => picture.to_dot(),
        };
        match destination {
            Some(path) => output::write_result(path, &text, &session.files)?,
            None => session.out.write_all(text.as_bytes())?,
        }
        if let Some(stop) = stop {
            session.remark(&format!("{} The picture shows what was found.", stopped(stop)));
        } else if is_cut {
            session.remark(&format!("The picture is cut at {most} nodes; --max-nodes changes that."));
        }
        Ok(stop.map_or(Status::Success, Status::from))
    }
}
