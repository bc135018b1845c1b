//! Loading with parameters and drawings.

use super::{Diagnostic, Error, Puzzle};
use crate::diagnostic::{self, Code, Source};
use crate::kinds::{Invalid, Parsed};

/// Loads puzzles under other parameters, or with the drawings that `maze from` names.
///
/// ```
/// use puzzle::{Count, Limits, Loader};
///
/// let text = "param column = 1\nmaze from \"row.txt\"\ngoal at (0, column)";
/// let maze = Loader::new().set("column", "3").drawing("row.txt", "S...").load("row.puzzle", text)?;
/// assert_eq!(maze.count(Count::States, &Limits::default())?, "4");
/// # Ok::<(), puzzle::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Loader {
    settings: Vec<String>,
    drawings: Vec<(String, String)>,
}

impl Loader {
    /// A loader with no settings and no drawings.
    pub fn new() -> Self {
        Self::default()
    }

    /// Replaces a `param`. `value` is written as in a file: `5`, `true`, `[1, 2]`.
    #[must_use]
    pub fn set(mut self, name: &str, value: &str) -> Self {
        self.settings.push(format!("{name}={value}"));
        self
    }

    /// Supplies the text that `maze from "name"` reads.
    #[must_use]
    pub fn drawing(mut self, name: &str, text: &str) -> Self {
        self.drawings.push((name.into(), text.into()));
        self
    }

    /// Reads the text of a `.puzzle` file. `name` is what diagnostics call it.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`], with every independent mistake in the text and the settings.
    pub fn load(&self, name: &str, text: &str) -> Result<Puzzle, Error> {
        let drawing = |wanted: &str| match self.drawings.iter().rfind(|(name, _)| name == wanted) {
            Some((name, text)) => Source::decode(name, text.clone().into_bytes()),
            None => Err(diagnostic::Diagnostic::new(
                Code::File,
                format!("no drawing called `{wanted}` was supplied"),
            )
            .into()),
        };
        let source = Source::decode(name, text.into()).map_err(|error| Invalid::unread(name, *error));
        let checked = source.and_then(|source| {
            let mut parsed = Parsed::new(source, &drawing);
            self.settings.iter().for_each(|setting| parsed.set(setting));
            parsed.check()
        });
        checked
            .map(Puzzle)
            .map_err(|invalid| Error::Invalid(Diagnostic::all(&invalid.diagnostics, &invalid.sources)))
    }
}
