//! `verify --column`.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::Marking;
use super::form::{Form, Response, variants_named};
use super::pairing::find_puzzles;
use crate::analysis::verify::{Verdict, verify_each};
use crate::cli::{CommandError, Finished, Session, files};
use crate::diagnostic::words::quoted;
use crate::kinds::{Error, Puzzle};
use crate::report::marks::{Column, Mark, Row};

/// Of the form's columns that a terminal shows, to tell whose answer a row is.
const MOST_SHOWN: usize = 3;

impl Marking<'_> {
    pub(super) fn mark_form(&self, column: &str, session: &mut Session) -> Finished {
        let (args, file) = (self.args, &self.args.input.file);
        let [path] = &args.answers[..] else {
            return Err(CommandError::bad_option("`--column` reads one spreadsheet", "mark each on its own"));
        };
        if file.is_dir() != args.variant.is_some() {
            return Err(CommandError::bad_option(
                "a form's answers go with one puzzle, or with a folder of them and `--variant`",
                "for a folder, name the column that says which puzzle a row answers, as in `--variant Paper`",
            ));
        }
        let owned = path.clone();
        let form = Form::read(&session.load(move |files, limits| files.read(&owned, limits))?, column)?;
        let answers = form.column(column)?;
        let variants = args.variant.as_ref().map(|name| form.column(name)).transpose()?;
        let files = if file.is_dir() { find_puzzles(file)? } else { vec![file.clone()] };
        let puzzle_of = |response: &Response| match variants {
            Some(column) => variant_named(&response.cells[column], &files, path),
            None => Ok(0),
        };
        let pairs = form.responses.iter().map(puzzle_of).collect_vec();

        let mut puzzles: Vec<Option<Puzzle>> = vec![None; files.len()];
        let mut verdicts: Vec<Option<Result<Verdict, Error>>> = pairs.iter().map(|_| None).collect();
        for (number, file) in files.iter().enumerate() {
            let own = pairs.iter().positions(|pair| matches!(pair, Ok(own) if *own == number));
            let (rows, texts): (Vec<_>, Vec<_>) =
                own.filter_map(|row| Some((row, form.answer(&form.responses[row], answers)?))).unzip();
            if rows.is_empty() && files.len() > 1 {
                continue;
            }
            let puzzle = match self.load(file, session) {
                Ok(puzzle) => puzzles[number].insert(puzzle),
                Err(error) if variants.is_none() => return Err(error.into()),
                Err(error) => {
                    rows.into_iter().for_each(|row| verdicts[row] = Some(Err(error.clone())));
                    continue;
                }
            };
            for (row, verdict) in
                rows.into_iter().zip(verify_each(puzzle, self.plan, texts.into_iter(), &session.limits))
            {
                verdicts[row] = Some(verdict);
            }
        }

        let kept = form
            .headings
            .iter()
            .cloned()
            .enumerate()
            .map(|(place, heading)| (place, Column::Kept(place, heading)));
        let whose = if args.csv {
            kept.map(|(_, column)| column).collect()
        } else {
            let others = kept.filter(|&(place, _)| place != answers && Some(place) != variants);
            [Column::Row].into_iter().chain(others.map(|(_, column)| column).take(MOST_SHOWN)).collect()
        };
        let mut table = self.table(whose, session)?;
        for ((response, pair), verdict) in form.responses.iter().zip(&pairs).zip(&verdicts) {
            let mark = match (pair, verdict) {
                _ if form.answer(response, answers).is_none() => Mark::Missing("the cell is empty"),
                (Err(error), _) | (_, Some(Err(error))) => Mark::Unjudged(error),
                (Ok(number), Some(Ok(verdict))) => {
                    Mark::of(puzzles[*number].as_ref().expect("it gave a verdict"), verdict)
                }
                (Ok(_), None) => unreachable!("every answer to a puzzle was judged"),
            };
            table.add_row(&Row {
                file: Some(files::name(path)),
                puzzle: pair
                    .as_ref()
                    .ok()
                    .filter(|_| variants.is_some())
                    .map(|&number| files::name(&files[number])),
                response: Some((response.row, form.cells(response))),
                mark,
            })?;
        }
        table.finish()
    }
}

fn variant_named(cell: &str, puzzles: &[PathBuf], form: &Path) -> Result<usize, Error> {
    let message = match variants_named(cell, puzzles)[..] {
        [only] => return Ok(only),
        _ if cell.trim().is_empty() => "the row does not say which puzzle it answers".into(),
        [] => format!("no puzzle in the folder is called `{}`", quoted(cell.trim())),
        _ => format!("more than one puzzle in the folder is called `{}`", quoted(cell.trim())),
    };
    Err(files::error_about(form, message))
}
