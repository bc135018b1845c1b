//! A mark sheet, and the exit status that its rows come to.

use std::io;
use std::path::Path;

use crate::analysis::verify::Ruling;
use crate::cli::{Finished, Status, files};
use crate::report::marks::{Mark, MarkSheet, Row};

pub struct Table {
    sheet: Box<dyn MarkSheet>,
    highest: Status,
}

impl Table {
    pub fn new(sheet: Box<dyn MarkSheet>) -> Self {
        Self { sheet, highest: Status::Success }
    }

    pub fn add(&mut self, answer: Option<&Path>, puzzle: Option<&Path>, mark: Mark) -> io::Result<()> {
        self.add_row(&Row {
            file: answer.map(files::name),
            puzzle: puzzle.map(files::name),
            response: None,
            mark,
        })
    }

    pub fn add_row(&mut self, row: &Row) -> io::Result<()> {
        // A class comes to its highest exit code, so an unknown mark outranks a wrong one.
        self.highest = std::cmp::max_by_key(self.highest, status_of(row.mark), |status| status.code());
        self.sheet.add(row)
    }

    pub fn finish(self) -> Finished {
        self.sheet.finish()?;
        Ok(self.highest)
    }
}

pub fn status_of(mark: Mark) -> Status {
    match mark {
        Mark::Solution(_, judgement) => match judgement.ruling {
            Ruling::Valid(best) => best.map_or_else(Status::from, |_| Status::Success),
            _ => Status::No,
        },
        Mark::Order(_, judgement) if judgement.flaw.is_none() => Status::Success,
        Mark::Order(..) | Mark::Missing(_) => Status::No,
        Mark::Unjudged(error) => error.into(),
    }
}
