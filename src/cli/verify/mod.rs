//! `puzzle verify`.

mod form;
mod form_marking;
mod pairing;
mod table;

use std::io;
use std::path::{Path, PathBuf};

use clap::Args;

use super::input::Input;
use super::limits::LimitOptions;
use super::strategy::StrategyOptions;
use super::{CommandError, Finished, Medium, Session, files, stdout};
use crate::analysis::verify::{Verdict, verify_each};
use crate::analysis::{Plan, Strategy};
use crate::kinds::{Error, Puzzle};
use crate::report::csv::CsvMarks;
use crate::report::json::{self, JsonMarks};
use crate::report::marks::{Column, Mark, MarkSheet};
use crate::report::text::{self, TextMarks};
use pairing::{Assignment, Pairing, find_answers, pair_by_stem};
use table::{Table, status_of};

/// Check a person's own solution, or mark a class's
#[derive(Args)]
#[command(after_help = "A move is written like `farmer, goat -> right`, `down` or `pour(1, 2)`.
If FILE is a folder of puzzles, each answer goes with the puzzle of its own stem.

Examples:
  puzzle verify farmer.puzzle my-moves.txt
  puzzle verify farmer.puzzle answers/ --csv
  puzzle verify variants/ form.csv --column Answer --variant Paper
  puzzle verify exam.puzzle my-order.txt --astar --order")]
pub struct VerifyArgs {
    #[command(flatten)]
    input: Input,

    /// Files of moves, folders of such files, or - for standard input
    #[arg(value_name = "ANSWER", required = true)]
    answers: Vec<PathBuf>,

    /// Mark an order of expansion, that of the strategy named
    #[arg(long)]
    order: bool,

    /// ANSWER is a spreadsheet, with an answer in each row of this column
    #[arg(long, value_name = "NAME")]
    column: Option<String>,

    /// FILE is a folder, and this column names each row's puzzle, or gives its number
    #[arg(long, value_name = "NAME", requires = "column")]
    variant: Option<String>,

    /// Quote the code that refuses a move, for one answer
    #[arg(long, conflicts_with_all = ["json", "csv", "order"])]
    show_rule: bool,

    /// Print one JSON document
    #[arg(long)]
    json: bool,

    /// Print a row for each answer, as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,

    #[command(flatten)]
    strategy: StrategyOptions,

    #[command(flatten)]
    limits: LimitOptions,
}

impl VerifyArgs {
    pub fn run(self, session: &mut Session) -> Finished {
        let is_single = !self.csv
            && self.column.is_none()
            && !self.input.file.is_dir()
            && matches!(&self.answers[..], [only] if !only.is_dir());
        let blank = if is_single { json::blank::verify() } else { json::blank::marks() };
        let medium = if self.csv { Medium::File } else { Medium::text_or_json(self.json, blank) };
        session.begin(&self.limits, medium);
        if self.answers.iter().chain([&self.input.file]).filter(|path| files::is_stdin(path)).count() > 1 {
            return Err(CommandError::bad_option(
                "only one of the puzzle and its answers can come from standard input",
                "put the others in files",
            ));
        }
        if self.show_rule && !is_single {
            return Err(CommandError::bad_option(
                "`--show-rule` is for one answer at a time",
                "name one, or use `--json`, which quotes the rule for each",
            ));
        }
        let plan = self.plan()?;
        if let Some(plan) = plan {
            self.strategy.warn_of_idle_heuristic(plan, session);
        }
        let marking = Marking { args: &self, plan };
        if let Some(column) = &self.column {
            return marking.mark_form(column, session);
        }
        if is_single { marking.tell_of_one(session) } else { marking.tabulate(session) }
    }

    /// The search whose order is marked, if one's is.
    fn plan(&self) -> Result<Option<Plan>, CommandError> {
        let plan = self.strategy.plan()?;
        if self.order && plan.is_none_or(|plan| matches!(plan.strategy, Strategy::Auto | Strategy::Any)) {
            return Err(CommandError::bad_option(
                "`--order` needs the strategy whose order the answer gives",
                "name one, as in `--astar --order`",
            ));
        }
        if !self.order && (plan.is_some() || self.strategy.heuristic.is_some()) {
            return Err(CommandError::bad_option(
                "a strategy or a heuristic needs `--order`, since a solution is marked however it was found",
                "add `--order` to mark an order of expansion",
            ));
        }
        Ok(plan)
    }
}

struct Marking<'a> {
    args: &'a VerifyArgs,
    plan: Option<Plan>,
}

impl Marking<'_> {
    fn tell_of_one(&self, session: &mut Session) -> Finished {
        let puzzle = self.load(&self.args.input.file, session)?;
        let verdict = self.judge(&puzzle, &self.args.answers, session).remove(0)?;
        let mark = Mark::of(&puzzle, &verdict);
        match &verdict {
            _ if self.args.json => session.print_json(&json::mark(mark))?,
            Verdict::Solution(judgement) => {
                let limits = session.limits.clone();
                text::judgement(&mut session.printer(), &puzzle, judgement, self.args.show_rule, &limits)?
            }
            Verdict::Order(judgement) => text::order_judgement(&mut session.printer(), &puzzle, judgement)?,
        }
        Ok(status_of(mark))
    }

    fn tabulate(&self, session: &mut Session) -> Finished {
        let file = &self.args.input.file;
        let answers = find_answers(&self.args.answers, file)?;
        if !file.is_dir() {
            let puzzle = self.load(file, session)?;
            let mut table = self.table(vec![Column::File], session)?;
            self.add_answers(&mut table, None, &puzzle, &answers, session)?;
            return table.finish();
        }
        let Pairing { assignments, strays } = pair_by_stem(file, answers)?;
        let mut table = self.table(vec![Column::File], session)?;
        for assignment in &assignments {
            self.add_assignment(&mut table, assignment, session)?;
        }
        for (answer, error) in &strays {
            table.add(Some(answer), None, Mark::Unjudged(error))?;
        }
        table.finish()
    }

    fn table(&self, whose: Vec<Column>, session: &Session) -> io::Result<Table> {
        let out = session.out.clone();
        let columns = Column::all(whose, self.args.input.file.is_dir(), self.plan.is_some());
        let sheet: Box<dyn MarkSheet> = if self.args.json {
            Box::new(JsonMarks::begin(out)?)
        } else if self.args.csv {
            Box::new(CsvMarks::new(out, columns))
        } else {
            Box::new(TextMarks::new(out, stdout::is_coloured(), columns))
        };
        Ok(Table::new(sheet))
    }

    fn add_assignment(
        &self,
        table: &mut Table,
        Assignment { puzzle: file, answers }: &Assignment,
        session: &mut Session,
    ) -> io::Result<()> {
        if answers.is_empty() {
            return table.add(None, Some(file), Mark::Missing("no answer has this puzzle's stem"));
        }
        match self.load(file, session) {
            Ok(puzzle) => self.add_answers(table, Some(file), &puzzle, answers, session),
            Err(error) => {
                if !self.args.json
                    && let Some(diagnosis) = error.diagnosis()
                {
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
                Ok(verdict) => Mark::of(puzzle, verdict),
                Err(error) => Mark::Unjudged(error),
            };
            table.add(Some(answer), paired_with, mark)?;
        }
        Ok(())
    }

    fn load(&self, file: &Path, session: &mut Session) -> Result<Puzzle, Error> {
        let input = Input { file: file.into(), reading: self.args.input.reading.clone() };
        input.load_guided(self.args.strategy.heuristic.clone(), session)
    }

    fn judge(&self, puzzle: &Puzzle, answers: &[PathBuf], session: &Session) -> Vec<Result<Verdict, Error>> {
        let texts =
            answers.iter().cloned().map(|path| session.load(move |files, limits| files.read(&path, limits)));
        verify_each(puzzle, self.plan, texts, &session.limits)
    }
}
