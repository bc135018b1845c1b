//! `puzzle verify`.

mod pairing;

use std::io;
use std::path::{Path, PathBuf};

use clap::Args;

use super::input::Input;
use super::options::Searching;
use super::{CommandError, Finished, Medium, Session, Status, files, stdout};
use crate::analysis::verify::{Judgement, Ruling, verify_each};
use crate::kinds::{Error, Puzzle};
use crate::report::csv::CsvMarks;
use crate::report::json::{self, JsonMarks};
use crate::report::marks::{Column, Mark, MarkSheet, Row};
use crate::report::text::{self, TextMarks};
use pairing::{Assignment, Pairing, find_answers, pair_by_stem};

/// Check a person's own solution, or mark a class's
#[derive(Args)]
#[command(after_help = "A move is written like `farmer, goat -> right`, `down` or `pour(1, 2)`.
If FILE is a folder of puzzles, each answer goes with the puzzle of its own stem.

Examples:
  puzzle verify farmer.puzzle my-moves.txt
  puzzle verify farmer.puzzle answers/ --sandbox --csv")]
pub struct VerifyArgs {
    #[command(flatten)]
    input: Input,

    /// Files of moves, folders of such files, or - for standard input
    #[arg(value_name = "ANSWER", required = true)]
    answers: Vec<PathBuf>,

    /// Print one JSON document
    #[arg(long)]
    json: bool,

    /// Print a row for each answer, as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,

    #[command(flatten)]
    searching: Searching,
}

impl VerifyArgs {
    pub fn run(self, session: &mut Session) -> Finished {
        let is_single =
            !self.csv && !self.input.file.is_dir() && matches!(&self.answers[..], [only] if !only.is_dir());
        let blank = if is_single { json::blank::verify() } else { json::blank::marks() };
        let medium = if self.csv { Medium::File } else { Medium::text_or_json(self.json, blank) };
        session.begin(&self.searching, medium);
        if self.answers.iter().chain([&self.input.file]).filter(|path| files::is_stdin(path)).count() > 1 {
            return Err(CommandError::bad_option(
                "only one of the puzzle and its answers can come from standard input",
                "put the others in files",
            ));
        }
        if is_single { self.tell_of_one(session) } else { self.tabulate(session) }
    }

    fn tell_of_one(&self, session: &mut Session) -> Finished {
        let puzzle = self.input.load(session)?;
        let judgement = self.judge(&puzzle, &self.answers, session).remove(0)?;
        if self.json {
            session.print_json(&json::mark(Mark::Judged(&puzzle, &judgement)))?
        } else {
            text::judgement(&mut session.printer(), &puzzle, &judgement)?
        }
        Ok(status_of(&judgement))
    }

    fn tabulate(&self, session: &mut Session) -> Finished {
        let file = &self.input.file;
        let answers = find_answers(&self.answers, file)?;
        if !file.is_dir() {
            let puzzle = self.input.load(session)?;
            let mut table = self.table(session)?;
            self.add_answers(&mut table, None, &puzzle, &answers, session)?;
            return table.finish();
        }
        let Pairing { assignments, strays } = pair_by_stem(file, answers)?;
        let mut table = self.table(session)?;
        for assignment in &assignments {
            self.add_assignment(&mut table, assignment, session)?;
        }
        for (answer, error) in &strays {
            table.add(Some(answer), None, Mark::Unjudged(error))?;
        }
        table.finish()
    }

    fn table(&self, session: &Session) -> io::Result<Table> {
        let out = session.out.clone();
        let columns = Column::all(self.input.file.is_dir());
        let sheet: Box<dyn MarkSheet> = if self.json {
            Box::new(JsonMarks::begin(out)?)
        } else if self.csv {
            Box::new(CsvMarks::begin(out, columns)?)
        } else {
            Box::new(TextMarks::new(out, stdout::is_coloured(), columns))
        };
        Ok(Table { sheet, status: Status::Success })
    }

    fn add_assignment(
        &self,
        table: &mut Table,
        Assignment { puzzle: file, answers }: &Assignment,
        session: &mut Session,
    ) -> io::Result<()> {
        if answers.is_empty() {
            return table.add(None, Some(file), Mark::Missing);
        }
        let input = Input { file: file.clone(), reading: self.input.reading.clone() };
        match input.load(session) {
            Ok(puzzle) => self.add_answers(table, Some(file), &puzzle, answers, session),
            Err(error) => {
                if let Some(diagnosis) = error.diagnosis().filter(|_| !self.json) {
                    session.show(diagnosis);
                }
                answers
                    .iter()
                    .try_for_each(|answer| table.add(Some(answer), Some(file), Mark::Unjudged(&error)))
            }
        }
    }

    fn add_answers(
        &self,
        table: &mut Table,
        paired_with: Option<&Path>,
        puzzle: &Puzzle,
        answers: &[PathBuf],
        session: &Session,
    ) -> io::Result<()> {
        for (answer, judged) in answers.iter().zip(self.judge(puzzle, answers, session)) {
            let mark = match &judged {
                Ok(judgement) => Mark::Judged(puzzle, judgement),
                Err(error) => Mark::Unjudged(error),
            };
            table.add(Some(answer), paired_with, mark)?;
        }
        Ok(())
    }

    fn judge(
        &self,
        puzzle: &Puzzle,
        answers: &[PathBuf],
        session: &Session,
    ) -> Vec<Result<Judgement, Error>> {
        let texts =
            answers.iter().cloned().map(|path| session.load(move |files, limits| files.read(&path, limits)));
        verify_each(puzzle, texts, &session.limits)
    }
}

/// A mark sheet, and the highest exit status of its rows.
struct Table {
    sheet: Box<dyn MarkSheet>,
    status: Status,
}

impl Table {
    fn add(&mut self, answer: Option<&Path>, puzzle: Option<&Path>, mark: Mark) -> io::Result<()> {
        let status = match mark {
            Mark::Judged(_, judgement) => status_of(judgement),
            Mark::Unjudged(error) => error.into(),
            Mark::Missing => Status::No,
        };
        self.status = std::cmp::max_by_key(self.status, status, |status| status.code());
        self.sheet.add(&Row { file: answer.map(files::name), puzzle: puzzle.map(files::name), mark })
    }

    fn finish(self) -> Finished {
        self.sheet.finish()?;
        Ok(self.status)
    }
}

fn status_of(judgement: &Judgement) -> Status {
    match judgement.ruling {
        Ruling::Valid(best) => best.map_or_else(Status::from, |_| Status::Success),
        Ruling::Illegal { .. } | Ruling::Unfinished => Status::No,
    }
}
