//! `test`. The files are streamed, so the status comes after them.

use std::io::{self, Write};

use serde_json::{Value as Json, json};

use super::stream::Stream;
use super::{diagnostics, stop_reason, with_stop};
use crate::analysis::expectations::{Check, Finding, Score, diagnoses};
use crate::kinds::Error;

pub struct JsonTest<W> {
    stream: Stream<W>,
    diagnostics: Vec<Json>,
}

impl<W: Write> JsonTest<W> {
    pub fn begin(out: W) -> io::Result<Self> {
        let mut stream = Stream::begin(out)?;
        stream.begin_list("files")?;
        Ok(Self { stream, diagnostics: vec![] })
    }

    pub fn file(&mut self, name: &str, checked: &Result<Vec<Check>, Error>) -> io::Result<()> {
        self.diagnostics.extend(diagnoses(checked).flat_map(diagnostics));
        self.stream.begin_object()?;
        self.stream.field("file", name)?;
        if let Err(Error::Stopped(stop)) = checked {
            self.stream.field("valid", Json::Null)?;
            self.stream.field("stopped_by", stop_reason(*stop))?;
        } else {
            self.stream.field("valid", checked.is_ok())?;
        }
        self.stream.list("checks", checked.iter().flatten().map(check))?;
        self.stream.end()
    }

    pub fn finish(mut self, status: &str, score: Score) -> io::Result<()> {
        self.stream.end()?;
        let Score { passed, failed, unknown, stop } = score;
        let totals = json!({"status": status, "passed": passed, "failed": failed, "unknown": unknown});
        self.stream.fields(with_stop(totals, stop))?;
        self.stream.field("diagnostics", self.diagnostics)?;
        self.stream.end()
    }
}

fn check(check: &Check) -> Json {
    let (status, actual, stop) = match &check.finding {
        Ok(Finding::Holds) => ("passed", None, None),
        Ok(Finding::Fails(actual)) => ("failed", Some(actual), None),
        Err(Error::Stopped(stop)) => ("stopped", None, Some(*stop)),
        Err(_) => ("error", None, None),
    };
    with_stop(json!({"line": check.line, "text": check.text, "status": status, "actual": actual}), stop)
}
