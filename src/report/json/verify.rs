//! `verify`. Many answers are streamed.

use std::io::{self, Write};

use serde_json::{Value as Json, json};

use super::stream::Stream;
use super::{blank, diagnostics, refusal, stop_reason};
use crate::analysis::verify::order::{Difference, Flaw, OrderJudgement};
use crate::analysis::verify::{Correction, Judgement, Ruling, Unreadable};
use crate::kinds::{Error, Puzzle};
use crate::report::marks::{Mark, MarkSheet, Row};
use crate::search::Objective;

pub fn mark(mark: Mark) -> Json {
    let mut document = blank::verify();
    document["status"] = mark.status().into();
    match mark {
        Mark::Solution(puzzle, judgement) => add_judgement(&mut document, puzzle, judgement),
        Mark::Order(puzzle, judgement) => add_difference(&mut document, puzzle, judgement),
        Mark::Unjudged(Error::Invalid(found) | Error::Fault(found)) => {
            document["diagnostics"] = diagnostics(found).into()
        }
        Mark::Unjudged(Error::Stopped(stop)) => return blank::stopped(document, *stop),
        Mark::Missing(_) => {}
    }
    document
}

fn add_judgement(document: &mut Json, puzzle: &Puzzle, judgement: &Judgement) {
    document["steps"] = judgement.figures().steps.into();
    document["cost"] = json!(judgement.cost);
    document["optimal"] = judgement.is_optimal().into();
    document["state"] = puzzle.model.view(judgement.path.last()).to_json();
    if puzzle.model.starts().len() > 1 {
        document["start"] = puzzle.model.view(judgement.path.get(0)).to_json();
    }
    if let Some(Correction { at, right }) = &judgement.correction {
        document["correction"] = json!({"at": at, "move": right.to_string()});
    }
    match &judgement.ruling {
        Ruling::Valid(Ok(best)) if puzzle.model.objective() == Objective::Greatest => {
            document["greatest_cost"] = json!(best.cost)
        }
        Ruling::Valid(Ok(best)) => document["least_cost"] = json!(best.cost),
        Ruling::Valid(Err(stop)) => document["stopped_by"] = stop_reason(*stop).into(),
        Ruling::Unfinished => {}
        Ruling::Illegal { name, refusal: why, .. } => {
            document["failed_at"] = judgement.next_move().into();
            document["refused"] = refusal(name, why, puzzle);
        }
        Ruling::Wrong(misstatement) => document["reason"] = misstatement.as_str().into(),
        Ruling::Unreadable(unreadable) => {
            document["failed_at"] = judgement.next_move().into();
            add_unreadable(document, puzzle, unreadable);
        }
    }
}

fn add_unreadable(document: &mut Json, puzzle: &Puzzle, unreadable: &Unreadable) {
    document["unreadable"] = true.into();
    document["reason"] = unreadable.describe(&puzzle.sources).into();
    document["refused"] = refusal(&unreadable.text.as_str().into(), &unreadable.refusal, puzzle);
}

fn add_difference(document: &mut Json, puzzle: &Puzzle, judgement: &OrderJudgement) {
    let Difference { written, expected, also_right, .. } = match &judgement.flaw {
        Some(Flaw::Differs(difference)) => difference,
        Some(Flaw::Misstates(misstatement)) => return document["reason"] = misstatement.as_str().into(),
        Some(Flaw::Unreadable(unreadable)) => return add_unreadable(document, puzzle, unreadable),
        None => return,
    };
    document["failed_at"] = judgement.failed_at().into();
    document["written"] = json!(written.as_ref().map(|(_, text)| text));
    document["expected"] = json!(expected.as_ref().map(|state| puzzle.model.view(state).to_json()));
    if !also_right.is_empty() {
        document["also_right"] = also_right.iter().map(|state| puzzle.model.view(state).to_json()).collect();
    }
}

pub struct JsonMarks<W>(Stream<W>);

impl<W: Write> JsonMarks<W> {
    pub fn begin(out: W) -> io::Result<Self> {
        let mut stream = Stream::begin(out)?;
        stream.begin_list("answers")?;
        Ok(Self(stream))
    }
}

impl<W: Write> MarkSheet for JsonMarks<W> {
    fn add(&mut self, row: &Row) -> io::Result<()> {
        self.0.begin_object()?;
        self.0.field("file", &row.file)?;
        if let Some(puzzle) = &row.puzzle {
            self.0.field("puzzle", puzzle)?;
        }
        if let Some((number, cells)) = &row.response {
            self.0.field("row", number)?;
            self.0.field("cells", cells.iter().cloned().collect::<Json>())?;
        }
        self.0.fields(mark(row.mark))?;
        self.0.end()
    }

    fn finish(mut self: Box<Self>) -> io::Result<()> {
        self.0.end()?;
        self.0.end()
    }
}
