//! `sweep`. The rows are streamed, so the status comes after them.

use std::io::{self, Write};

use serde::{Serialize, Serializer};
use serde_json::{Value as Json, json};

use super::stream::Stream;
use super::{diagnostics, stop_reason, with_stop};
use crate::analysis::sweep::{Axis, AxisValue, Sample};
use crate::kinds::Error;
use crate::limits::Stop;
use crate::search::Cost;

pub struct JsonSweep<'a> {
    stream: Stream<&'a mut dyn Write>,
    axes: &'a [Axis],
}

/// A million of these may have to be written after the time is up, so none is built as a `Json` first.
#[derive(Serialize)]
struct SweepRow<'a> {
    set: Settings<'a>,
    status: &'static str,
    steps: Option<usize>,
    cost: Option<Cost>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stopped_by: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    diagnostics: Option<Vec<Json>>,
}

struct Settings<'a>(&'a [Axis], &'a [&'a AxisValue]);

impl Serialize for Settings<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let value = |value: &&AxisValue| {
            serde_json::from_str(&value.written).unwrap_or_else(|_| json!(value.written))
        };
        out.collect_map(self.0.iter().map(|axis| &axis.name).zip(self.1.iter().map(value)))
    }
}

impl<'a> JsonSweep<'a> {
    pub fn begin(out: &'a mut dyn Write, axes: &'a [Axis]) -> io::Result<Self> {
        let mut stream = Stream::begin(out)?;
        stream.list("parameters", axes.iter().map(|axis| &axis.name))?;
        stream.begin_list("rows")?;
        Ok(Self { stream, axes })
    }

    pub fn row(&mut self, sample: &Sample) -> io::Result<()> {
        let (status, figures, stop) = match &sample.answer {
            Ok(Some(figures)) => ("solved", Some(figures), None),
            Ok(None) => ("unsolvable", None, None),
            Err(Error::Stopped(stop)) => ("stopped", None, Some(*stop)),
            Err(_) => ("invalid", None, None),
        };
        self.stream.item(SweepRow {
            set: Settings(self.axes, &sample.values),
            status,
            steps: figures.map(|figures| figures.steps),
            cost: figures.map(|figures| figures.cost),
            stopped_by: stop.map(stop_reason),
            diagnostics: sample.answer.as_ref().err().and_then(Error::diagnosis).map(diagnostics),
        })
    }

    pub fn finish(mut self, status: &str, stop: Option<Stop>) -> io::Result<()> {
        self.stream.end()?;
        self.stream.fields(with_stop(json!({"status": status}), stop))?;
        self.stream.end()
    }
}
