//! The table of many answers, for text, CSV or JSON to show.

use std::io;

use super::text::{measure, remark_on_order};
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
    pub mark: Mark<'a>,
}

#[derive(Clone, Copy)]
pub enum Mark<'a> {
    Solution(&'a Puzzle, &'a Judgement),
    Order(&'a Puzzle, &'a OrderJudgement),
    Unjudged(&'a Error),
    Missing,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Column {
    File,
    Puzzle,
    Status,
    Steps,
    Cost,
    Optimal,
    FailedAt,
    Remark,
}

impl Column {
    pub fn all(is_paired: bool, are_orders: bool) -> Vec<Self> {
        let mut columns = vec![Self::File];
        if is_paired {
            columns.push(Self::Puzzle);
        }
        columns.push(Self::Status);
        if !are_orders {
            columns.extend([Self::Steps, Self::Cost, Self::Optimal]);
        }
        columns.extend([Self::FailedAt, Self::Remark]);
        columns
    }

    pub fn heading(self) -> &'static str {
        match self {
            Self::File => "file",
            Self::Puzzle => "puzzle",
            Self::Status => "status",
            Self::Steps => "steps",
            Self::Cost => "cost",
            Self::Optimal => "optimal",
            Self::FailedAt => "failed_at",
            Self::Remark => "remark",
        }
    }

    pub fn is_numeric(self) -> bool {
        matches!(self, Self::Steps | Self::Cost | Self::FailedAt)
    }
}

impl Row<'_> {
    /// On one line, and empty where there is nothing to say.
    pub fn cell(&self, column: Column) -> String {
        let text = match (column, self.mark) {
            (Column::File, _) => self.file.clone(),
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
            (_, Mark::Order(..) | Mark::Unjudged(_) | Mark::Missing) => None,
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
            Self::Missing => "missing",
        }
    }

    fn remark(self) -> Option<String> {
        match self {
            Self::Solution(puzzle, judgement) => remark_on(puzzle, judgement),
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
            Self::Missing => Some("no answer has this puzzle's stem".into()),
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
