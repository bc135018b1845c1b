//! `puzzle invent`.

use std::fs::{self, File};
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use clap::Args;

use super::input::Input;
use super::limits::LimitOptions;
use super::{Finished, Medium, Session, Status, files};
use crate::analysis::invent::{Start, Wishes, invent};
use crate::kinds::{Error, Template};
use crate::report::text::Printer;
use crate::report::{json, text};
use crate::search::Cost;
use crate::syntax::exact_decimal;

/// Find other starts for a puzzle, or other costs for a graph
#[derive(Args)]
#[command(
    after_help = "Examples:\n  puzzle invent eight.puzzle --cost 12 --limit 30 --seed 1 --output variants\n  puzzle invent exam.puzzle --costs 1..9 --limit 30 --output variants"
)]
pub struct InventArgs {
    /// How many to list
    #[arg(long, value_name = "N", default_value = "5")]
    pub(super) limit: NonZeroUsize,

    /// Keep a graph's edges and start, and draw costs from this range: one cheapest path, consistent estimates, no ties
    #[arg(long, value_name = "LOW..HIGH", value_parser = super::invent_costs::range, conflicts_with = "cost")]
    costs: Option<RangeInclusive<u64>>,

    /// Only those of exactly this least cost
    #[arg(long, value_name = "C", value_parser = cost)]
    cost: Option<Cost>,

    /// Only those with one cheapest solution
    #[arg(long)]
    unique: bool,

    /// Choose at random among equally hard ones, the same way for the same seed
    #[arg(long, value_name = "S")]
    pub(super) seed: Option<u64>,

    /// Write each as a .puzzle file in this folder
    #[arg(long, value_name = "FOLDER")]
    output: Option<PathBuf>,

    /// Print one JSON document
    #[arg(long)]
    pub(super) json: bool,

    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    limits: LimitOptions,
}

pub fn cost(text: &str) -> Result<Cost, String> {
    let cost = Cost::from_parts(exact_decimal(text)?).filter(|&cost| cost >= Cost::ZERO);
    cost.ok_or_else(|| "a cost is a number of 0 or more, such as 12 or 2.5".into())
}

impl InventArgs {
    pub fn run(self, session: &mut Session) -> Finished {
        session.begin(&self.limits, Medium::text_or_json(self.json, json::blank::invent()));
        let (parsed, puzzle) = self.input.reading.load(&self.input.file, None, session)?;
        session.show(&puzzle.diagnosis());
        if let Some(costs) = &self.costs {
            return self.vary_costs(costs, &parsed, &puzzle, session);
        }
        let model = &*puzzle.model;
        let wishes =
            Wishes { limit: self.limit.get(), cost: self.cost, unique: self.unique, seed: self.seed };
        let inventions =
            invent(model, wishes, &model.meter(&session.limits)).map_err(|error| puzzle.blame(error))?;

        let mut written = vec![];
        if self.output.is_some() && !inventions.starts.is_empty() && inventions.stop.is_none() {
            let template = Template::new(&parsed, &session.limits)?;
            let variant =
                |start: &Start| template.variant(&start.state, &start.expectations(model), &session.limits);
            written = self.write_all(inventions.starts.iter().map(variant))?;
        }
        let writing = model.meter(&session.limits.with_grace());
        if self.json {
            session.print_json(&json::inventions(model, &inventions, &writing))?;
        } else {
            let mut printer = session.printer();
            text::inventions(&mut printer, &puzzle, &inventions, wishes, &writing)?;
            self.tell_of(&written, &mut printer)?;
        }
        Ok(match inventions.stop.or(writing.stop()) {
            Some(stop) => stop.into(),
            None if inventions.starts.is_empty() => Status::No,
            None => Status::Success,
        })
    }

    /// Where there is a folder to write them in.
    pub(super) fn write_all(
        &self,
        texts: impl ExactSizeIterator<Item = Result<String, Error>>,
    ) -> Result<Vec<PathBuf>, Error> {
        let Some(folder) = self.output.as_ref().filter(|_| texts.len() > 0) else { return Ok(vec![]) };
        let paths = self.paths_in(folder, texts.len());
        write(folder, &paths, texts).map(|()| paths)
    }

    pub(super) fn tell_of(&self, written: &[PathBuf], printer: &mut Printer) -> io::Result<()> {
        match written {
            [] if self.output.is_some() => printer.line("No file was written."),
            [] => Ok(()),
            [only] => printer.line(&format!("Wrote {}.", only.display())),
            [first, .., last] => printer.line(&format!("Wrote {} to {}.", first.display(), last.display())),
        }
    }

    /// Named after the file, and numbered so that they sort.
    fn paths_in(&self, folder: &Path, count: usize) -> Vec<PathBuf> {
        let stem = self.input.file.file_stem().filter(|_| !files::is_stdin(&self.input.file));
        let stem = stem.map_or("start".into(), |stem| stem.to_string_lossy());
        let digits = count.to_string().len();
        (1..=count).map(|number| folder.join(format!("{stem}-{number:0digits$}.puzzle"))).collect()
    }
}

/// It writes none if any is there already.
fn write(
    folder: &Path,
    paths: &[PathBuf],
    texts: impl Iterator<Item = Result<String, Error>>,
) -> Result<(), Error> {
    if let Some(taken) = paths.iter().find(|path| path.symlink_metadata().is_ok()) {
        return Err(files::cannot("create", taken, &io::ErrorKind::AlreadyExists.into()));
    }
    fs::create_dir_all(folder).map_err(|error| files::cannot("create", folder, &error))?;
    for (path, text) in paths.iter().zip(texts) {
        let text = text?;
        let written = File::create_new(path).and_then(|mut file| file.write_all(text.as_bytes()));
        written.map_err(|error| files::cannot("create", path, &error))?;
    }
    Ok(())
}
