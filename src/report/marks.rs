//! The table of many answers, for text, CSV or JSON to show.

use std::io;

use itertools::Itertools;

use super::text::{correction, measure, remark_on_order};
use crate::analysis::verify::order::{Flaw, OrderJudgement};
use crate::analysis::verify::{Judgement, Ruling, Verdict};
use crate::diagnostic::words::quoted;
use crate::kinds::{Error, Puzzle};

pub trait MarkSheet {
    fn add(&mut self, row: &Row) -> io::Result<()>;

    fn finish(self: Box<Self>) -> io::Result<()>;
}

pub struct Row<'a> {
    /// A puzzle that nobody answered has none.
    pub file: Option<String>,
    /// Where answers are paired with puzzles, this one's.
    pub puzzle: Option<String>,
    /// In a form: the number of its row, and its cells by heading.
    pub response: Option<(usize, Vec<(&'a str, String)>)>,
    pub mark: Mark<'a>,
}

#[derive(Clone, Copy)]
pub enum Mark<'a> {
    Solution(&'a Puzzle, &'a Judgement),
    Order(&'a Puzzle, &'a OrderJudgement),
    Unjudged(&'a Error),
    /// With what is missing.
    Missing(&'static str),
}

#[derive(Clone, PartialEq, Eq)]
pub enum Column {
    File,
    /// A form's.
    Row,
    /// One of a form's own, by its place and its heading.
    Kept(usize, String),
    Puzzle,
    Status,
    Steps,
    Cost,
    Optimal,
    FailedAt,
    Remark,
}

impl Column {
    /// After those that say whose answer it is.
    pub fn all(mut columns: Vec<Self>, is_paired: bool, are_orders: bool) -> Vec<Self> {
        if is_paired {
            columns.push(Self::Puzzle);
        }
        columns.push(Self::Status);
        if !are_orders {
            columns.extend([Self::Steps, Self::Cost, Self::Optimal]);
        }
        columns.extend([Self::FailedAt, Self::Remark]);
        // A mark's heading is the same whatever the form calls its own columns.
        let own = columns
            .iter()
            .filter(|column| !matches!(column, Self::Kept(..)))
            .map(Self::heading)
            .collect_vec();
        let all = columns.iter().map(Self::heading).collect_vec();
        for column in &mut columns {
            if let Self::Kept(_, heading) = column
                && own.contains(heading)
            {
                while all.contains(heading) {
                    heading.insert_str(0, "form_");
                }
            }
        }
        columns
    }

    pub fn heading(&self) -> String {
        let heading = match self {
            Self::File => "file",
            Self::Row => "row",
            Self::Kept(_, heading) => heading,
            Self::Puzzle => "puzzle",
            Self::Status => "status",
            Self::Steps => "steps",
            Self::Cost => "cost",
            Self::Optimal => "optimal",
            Self::FailedAt => "failed_at",
            Self::Remark => "remark",
        };
        heading.into()
    }

    pub fn is_numeric(&self) -> bool {
        matches!(self, Self::Row | Self::Steps | Self::Cost | Self::FailedAt)
    }
}

impl Row<'_> {
    /// On one line unless it is a form's own, and empty where there is nothing to say.
    pub fn cell(&self, column: &Column) -> String {
        let text = match (column, self.mark) {
            (Column::File, _) => self.file.clone(),
            (Column::Row, _) => self.response.as_ref().map(|(row, _)| row.to_string()),
            (Column::Kept(place, _), _) => {
                return self.response.iter().map(|(_, cells)| cells[*place].1.as_str()).collect();
            }
            (Column::Puzzle, _) => self.puzzle.clone(),
            (Column::Status, mark) => Some(mark.status().into()),
            (Column::Remark, mark) => mark.remark(),
            (Column::Steps, Mark::Solution(_, judgement)) => Some(judgement.figures().steps.to_string()),
            (Column::Cost, Mark::Solution(_, judgement)) => Some(judgement.cost.to_string()),
            (Column::Optimal, Mark::Solution(_, judgement)) => {
                matches!(judgement.ruling, Ruling::Valid(Ok(_))).then(|| judgement.is_optimal().to_string())
            }
            (Column::FailedAt, Mark::Solution(_, judgement)) => {
                matches!(judgement.ruling, Ruling::Illegal { .. }).then(|| judgement.next_move().to_string())
            }
            (Column::FailedAt, Mark::Order(_, judgement)) => judgement.failed_at().map(|at| at.to_string()),
            (_, Mark::Order(..) | Mark::Unjudged(_) | Mark::Missing(_)) => None,
        };
        text.unwrap_or_default().replace('\n', "␊")
    }
}

impl<'a> Mark<'a> {
    pub fn of(puzzle: &'a Puzzle, verdict: &'a Verdict) -> Self {
        match verdict {
            Verdict::Solution(judgement) => Self::Solution(puzzle, judgement),
            Verdict::Order(judgement) => Self::Order(puzzle, judgement),
        }
    }

    pub fn status(self) -> &'static str {
        match self {
            Self::Solution(_, judgement) => match judgement.ruling {
                Ruling::Valid(_) => "valid",
                Ruling::Illegal { .. } => "illegal",
                Ruling::Unfinished => "unfinished",
                Ruling::Wrong(_) => "wrong",
                Ruling::Unreadable(_) => "unreadable",
            },
            Self::Order(_, OrderJudgement { flaw: None, .. }) => "valid",
            Self::Order(_, OrderJudgement { flaw: Some(Flaw::Unreadable(_)), .. }) => "unreadable",
            Self::Order(..) => "wrong",
            Self::Unjudged(Error::Invalid(_)) => "invalid",
            Self::Unjudged(Error::Fault(_)) => "error",
            Self::Unjudged(Error::Stopped(_)) => "stopped",
            Self::Missing(_) => "missing",
        }
    }

    fn remark(self) -> Option<String> {
        match self {
            Self::Solution(puzzle, judgement) => Some(
                remark_on(puzzle, judgement)
                    .into_iter()
                    .chain(correction(&*puzzle.model, judgement))
                    .join("; "),
            ),
            Self::Order(puzzle, judgement) => match judgement.flaw.as_ref()? {
                Flaw::Differs(difference) => {
                    Some(remark_on_order(&*puzzle.model, judgement.plan, difference))
                }
                Flaw::Misstates(misstatement) => Some(misstatement.clone()),
                Flaw::Unreadable(unreadable) => Some(unreadable.describe(&puzzle.sources)),
            },
            Self::Unjudged(Error::Invalid(diagnosis) | Error::Fault(diagnosis)) => {
                let first = diagnosis.diagnostics.iter().find(|diagnostic| diagnostic.is_error())?;
                Some(first.short_message())
            }
            Self::Unjudged(Error::Stopped(stop)) => Some(format!("stopped by {stop}")),
            Self::Missing(what) => Some(what.into()),
        }
    }
}

fn remark_on(puzzle: &Puzzle, judgement: &Judgement) -> Option<String> {
    let objective = puzzle.model.objective();
    match &judgement.ruling {
        Ruling::Valid(Ok(_)) if judgement.is_optimal() => None,
        Ruling::Valid(Ok(best)) => {
            Some(format!("the {} has {}", objective.best(), measure(&*puzzle.model, *best)))
        }
        Ruling::Valid(Err(stop)) => {
            Some(format!("the search for a {} one was stopped by {stop}", objective.better()))
        }
        Ruling::Unfinished => Some("the goal is not reached".into()),
        Ruling::Wrong(misstatement) => Some(misstatement.clone()),
        Ruling::Unreadable(unreadable) => Some(unreadable.describe(&puzzle.sources)),
        Ruling::Illegal { line, name, refusal } => {
            let name = quoted(&name.to_string());
            Some(format!("`{name}` on line {line} is refused: {}", puzzle.reason_or_line(refusal)))
        }
    }
}
