//! Offers a correction only once the file has been checked with it.
//!
//! Each error in turn is mended in a copy of the file, by the first correction that leaves no error
//! where it stands. Checking goes on in that copy, so what one mistake hid is reported with it, and what
//! it alone caused is not. A correction must also keep what its statement says: see `keeps_meaning`.

mod keyword;
mod trials;

use std::time::Duration;

use itertools::Itertools;

pub use trials::Reading;

use super::edits::{Edit, Edits};
use crate::diagnostic::{Code, Diagnostic, Diagnostics, SourceId, Span};
use crate::limits::Limits;
use crate::syntax::advice::{Change, Correction, Mistake, keeps_meaning};
use trials::{Reader, Trials};

const TIME_FOR_ERRORS: Duration = Duration::from_secs(5);
/// The puzzle is waiting to be solved.
const TIME_FOR_WARNINGS: Duration = Duration::from_millis(300);
const MOST_CORRECTIONS_TRIED: usize = 16;

const OVERVIEW: &str = "\
no line says what kind of puzzle this is; `puzzle new FILE --kind KIND` writes a starter
for a `river`, a `maze`, a `graph`, a `grid` (a board with rules of your own), or anything
else, which is `custom` and made of variables, moves and a goal:
    var jug[1..2]: 0..5 = [5, 0]
    move pour(a in 1..2, b in 1..2) if jug[a] > jug[b] { jug[a] -= 1; jug[b] += 1 }
    goal jug == [3, 2]";

/// The errors of a file, each with its correction or its explanation.
pub fn advised(text: &str, reading: Reading, reader: Reader, limits: &Limits) -> Vec<Diagnostic> {
    let trials = Trials::new(text, reader, limits, TIME_FOR_ERRORS);
    let mut mender = Mender { trials, reading, mends: vec![] };
    mender.mend_all();
    mender.report()
}

/// Withdraws each fix that would turn a warning into an error.
pub fn with_fixes_tried(
    text: &str,
    warnings: Vec<Diagnostic>,
    reader: Reader,
    limits: &Limits,
) -> Vec<Diagnostic> {
    let mut trials = Trials::new(text, reader, limits, TIME_FOR_WARNINGS);
    let tried = |warning: Diagnostic| {
        let Some(edit) = own_edit(&warning) else { return warning };
        let is_right = trials.of_edits([&edit].into_iter()).is_some_and(|reading| reading.errors.is_empty());
        if is_right { warning } else { warning.without_fix() }
    };
    warnings.into_iter().map(tried).collect()
}

fn own_edit(diagnostic: &Diagnostic) -> Option<Edit> {
    let fix = diagnostic.fix.as_ref().filter(|fix| fix.span.source == SourceId::MAIN)?;
    Some(Edit { span: fix.span, replacement: fix.replacement.clone() })
}

/// A guess at a name is held to the same standard as any correction.
fn faithful_edit(error: &Diagnostic, reading: &Reading, text: &str) -> Option<Edit> {
    let edit = own_edit(error)?;
    let statement = statement_of(error, reading).filter(|statement| statement.contains(edit.span));
    let Some(statement) = statement.filter(|_| error.code == Code::UnknownName) else { return Some(edit) };
    let [before, after] = [statement.start()..edit.span.start(), edit.span.end()..statement.end()];
    let mended = [&text[before], &edit.replacement, &text[after]].concat();
    keeps_meaning(&text[statement.bytes()], &mended, Change::Slip, &reading.context).then_some(edit)
}

struct Mender<'a> {
    trials: Trials<'a>,
    /// Of the file with the mends.
    reading: Reading,
    mends: Vec<Mend>,
}

struct Mend {
    shown: Diagnostic,
    edit: Edit,
    /// An error here shows that it is wrong.
    scope: Span,
}

impl Mend {
    fn is_refuted_by(&self, reading: &Reading) -> bool {
        // That a rule is broken at the start says nothing against one word of it.
        let refutes = |error: &Diagnostic| match (error.span(), error.code) {
            (Some(span), Code::IllegalStart) => self.scope.contains(span),
            (Some(span), _) => span.touches(self.scope),
            (None, _) => false,
        };
        reading.errors.iter().any(refutes)
    }
}

impl Mender<'_> {
    fn mend_all(&mut self) {
        if !self.reading.has_puzzle {
            // Until the line that gives the kind is mended, no correction of another can be proved.
            let errors = self.reading.errors.clone();
            if let Some(mended) =
                errors.iter().find_map(|error| self.mend(error, |reading| reading.has_puzzle))
            {
                self.accept(mended);
            }
        }
        let mut given_up = vec![];
        while self.mends.len() < Diagnostics::MOST && !self.trials.are_spent() {
            let is_new = |error: &&Diagnostic| !given_up.contains(&(error.code, error.span()));
            let Some(error) = self.reading.errors.iter().find(is_new).cloned() else { break };
            match self.mend(&error, |_| true) {
                Some(mended) => self.accept(mended),
                None => given_up.push((error.code, error.span())),
            }
        }
    }

    /// It may show that an earlier mend only passed because of what this mistake hid.
    fn accept(&mut self, (mend, reading): (Mend, Reading)) {
        let before = self.mends.len();
        self.mends.retain(|earlier| !earlier.is_refuted_by(&reading));
        let is_stale = self.mends.len() < before;
        self.mends.push(mend);
        self.reading = reading;
        if is_stale && let Some(reading) = self.trials.of_edits(self.mends.iter().map(|mend| &mend.edit)) {
            self.reading = reading;
        }
    }

    fn mend(&mut self, error: &Diagnostic, suits: fn(&Reading) -> bool) -> Option<(Mend, Reading)> {
        let Self { trials, reading, mends } = self;
        let own = keyword::keyword_in_the_way(error, trials).unwrap_or_else(|| error.clone());
        if let Some(edit) = faithful_edit(&own, reading, trials.text) {
            let mend = Mend { scope: edit.span, edit, shown: own };
            let tried = trials.of_edits(mends.iter().chain([&mend]).map(|mend| &mend.edit));
            if let Some(tried) = tried.filter(|tried| suits(tried) && !mend.is_refuted_by(tried)) {
                return Some((mend, tried));
            }
        }
        let mistake = mistake_in(error, reading, trials.text)?;
        let mut corrections = mistake.corrections().take(MOST_CORRECTIONS_TRIED);
        corrections.find_map(|correction| {
            let is_sure = correction.is_sure;
            let is_proved = |tried: &Reading| suits(tried) && (tried.has_puzzle || is_sure);
            prove(correction, mistake.statement, mends, trials).filter(|(_, tried)| is_proved(tried))
        })
    }

    fn report(self) -> Vec<Diagnostic> {
        let mut explained = vec![];
        for error in &self.reading.errors {
            let error = if own_edit(error).is_some() { error.clone().without_fix() } else { error.clone() };
            let explanation = mistake_in(&error, &self.reading, self.trials.text).map(|it| it.explanation());
            explained.push(explanation.unwrap_or(error));
        }
        if self.reading.context.kind.is_none()
            && let Some(first) = explained.iter_mut().find(|error| error.code == Code::Syntax)
        {
            first.add_help(OVERVIEW);
        }
        let errors = self.mends.into_iter().map(|mend| mend.shown).chain(explained);
        errors.sorted_by_key(|error| (error.span().is_none(), error.span())).collect()
    }
}

fn statement_of(error: &Diagnostic, reading: &Reading) -> Option<Span> {
    let span = error.span().filter(|span| span.source == SourceId::MAIN)?;
    reading.statements.iter().copied().find(|statement| statement.contains(span))
}

fn mistake_in<'a>(error: &'a Diagnostic, reading: &'a Reading, file: &'a str) -> Option<Mistake<'a>> {
    Mistake::new(file, statement_of(error, reading)?, error, &reading.context)
}

/// The mend that a correction makes, if it is right once any slips in its names are mended too.
fn prove(
    mut correction: Correction,
    statement: Span,
    mends: &[Mend],
    trials: &mut Trials,
) -> Option<(Mend, Reading)> {
    let (mend, reading) = try_out(&correction, statement, mends, trials)?;
    if !mend.is_refuted_by(&reading) {
        let blames_it =
            |error: &Diagnostic| error.related.as_ref().is_some_and(|it| it.span.touches(mend.scope));
        let makes_errors = !correction.is_sure && reading.errors.iter().any(blames_it);
        return (!makes_errors).then_some((mend, reading));
    }
    correction.text = with_slips_mended(&correction.text, statement, mends, trials)?;
    try_out(&correction, statement, mends, trials).filter(|(mend, reading)| !mend.is_refuted_by(reading))
}

fn try_out(
    correction: &Correction,
    statement: Span,
    mends: &[Mend],
    trials: &mut Trials,
) -> Option<(Mend, Reading)> {
    let written = &trials.text[statement.bytes()];
    let (span, replacement) = correction.edit(written, statement);
    // A fault in a drawing is a mistake of its own.
    let words_end =
        written.find("\"\"\"").map_or(statement.end(), |at| span.end().max(statement.start() + at));
    let scope = statement.source.span(statement.start()..words_end);
    let mend =
        Mend { shown: correction.offered(written, statement), edit: Edit { span, replacement }, scope };
    let reading = trials.of_edits(mends.iter().chain([&mend]).map(|mend| &mend.edit))?;
    Some((mend, reading))
}

/// A corrected statement, with the fixes that checking it suggests. `None` if it suggests none.
fn with_slips_mended(
    corrected: &str,
    statement: Span,
    mends: &[Mend],
    trials: &mut Trials,
) -> Option<String> {
    let whole = Edit { span: statement, replacement: corrected.into() };
    let others = mends.iter().map(|mend| &mend.edit);
    let above = Edits::new(others.clone().filter(|edit| edit.span.end() <= statement.start()))?;
    let start = above.applied_to(&trials.text[..statement.start()]).len();
    let text = Edits::new(others.chain([&whole]))?.applied_to(trials.text);
    let reading = trials.of_text(text.clone())?;
    let within = |edit: Edit| {
        let bytes = edit.span.start().checked_sub(start)?..edit.span.end() - start;
        (bytes.end <= corrected.len()).then(|| Edit { span: SourceId::MAIN.span(bytes), ..edit })
    };
    let slips = reading.errors.iter().filter_map(|error| faithful_edit(error, &reading, &text));
    let slips = slips.filter_map(within).collect_vec();
    if slips.is_empty() {
        return None;
    }
    Some(Edits::new(slips.iter())?.applied_to(corrected))
}
