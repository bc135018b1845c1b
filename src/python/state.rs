//! A state, as a value that hashes, compares, prints and draws itself.

use std::sync::Arc;

use pyo3::IntoPyObjectExt;
use pyo3::basic::CompareOp;
use pyo3::exceptions::{PyAttributeError, PyKeyError};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use serde_json::Value as Json;

use crate::diagnostic::words::listed;
use crate::kinds::Puzzle;
use crate::limits::Limits;
use crate::report::picture::state_html;
use crate::search::hash;

/// One state of a puzzle. Its variables are its attributes, and its items.
#[pyclass(frozen, module = "puzzle_dsl")]
pub struct State {
    pub(super) puzzle: Arc<Puzzle>,
    pub(super) identity: u64,
    pub(super) words: Vec<u64>,
}

#[pymethods]
impl State {
    fn __hash__(&self) -> u64 {
        hash(&self.words)
    }

    /// The order means nothing. It lets a state break a tie in a heap.
    fn __richcmp__(&self, other: &Self, comparison: CompareOp) -> bool {
        comparison.matches((self.identity, &self.words).cmp(&(other.identity, &other.words)))
    }

    fn __str__(&self) -> String {
        self.puzzle.model.state_text(&self.words)
    }

    fn __repr__(&self) -> String {
        format!("<State {}>", self.__str__())
    }

    fn __getattr__(&self, python: Python, name: &str) -> PyResult<Py<PyAny>> {
        value(python, &self.part(name).map_err(PyAttributeError::new_err)?)
    }

    fn __getitem__(&self, python: Python, name: &str) -> PyResult<Py<PyAny>> {
        value(python, &self.part(name).map_err(PyKeyError::new_err)?)
    }

    fn __copy__(own: Bound<Self>) -> Bound<Self> {
        own
    }

    fn __deepcopy__<'py>(own: Bound<'py, Self>, _memo: &Bound<PyAny>) -> Bound<'py, Self> {
        own
    }

    /// As the command's JSON has it.
    fn as_dict(&self, python: Python) -> PyResult<Py<PyAny>> {
        value(python, &self.json())
    }

    fn _repr_html_(&self) -> PyResult<String> {
        let model = &*self.puzzle.model;
        Ok(state_html(model, &self.words, &model.meter(&Limits::default()))
            .map_err(|error| self.puzzle.blame(error))?)
    }
}

impl State {
    fn json(&self) -> Json {
        self.puzzle.model.view(&self.words).to_json()
    }

    /// A variable, or else a field of its JSON.
    fn part(&self, name: &str) -> Result<Json, String> {
        let json = self.json();
        json["vars"].get(name).or(json.get(name)).cloned().ok_or_else(|| {
            let known =
                [&json["vars"], &json].into_iter().filter_map(Json::as_object).flat_map(|parts| parts.keys());
            format!(
                "this state has no `{name}`; it has {}",
                listed(known.map(|name| format!("`{name}`")), "and")
            )
        })
    }
}

fn value(python: Python, json: &Json) -> PyResult<Py<PyAny>> {
    match json {
        Json::Null => Ok(python.None()),
        Json::Bool(truth) => truth.into_py_any(python),
        Json::Number(number) => number.as_i64().into_py_any(python),
        Json::String(text) => text.into_py_any(python),
        Json::Array(items) => {
            items.iter().map(|item| value(python, item)).collect::<PyResult<Vec<_>>>()?.into_py_any(python)
        }
        Json::Object(fields) => {
            let dictionary = PyDict::new(python);
            for (key, field) in fields {
                dictionary.set_item(key, value(python, field)?)?;
            }
            dictionary.into_py_any(python)
        }
    }
}
