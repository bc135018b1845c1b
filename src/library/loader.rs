//! Loading with parameters and drawings.

use super::{Error, Limits, Puzzle};
use crate::diagnostic::{Code, Diagnostic, Source};
use crate::kinds::{self, Parsed, decoded};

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
    limits: Limits,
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

    /// Supplies the text that `maze from "name"` reads, or any other statement with `from`.
    #[must_use]
    pub fn drawing(mut self, name: &str, text: &str) -> Self {
        self.drawings.push((name.into(), text.into()));
        self
    }

    /// Holds loading to a timeout and a cancellation, since a short text can take seconds to unroll.
    #[must_use]
    pub fn limits(mut self, limits: &Limits) -> Self {
        self.limits = limits.clone();
        self
    }

    /// Reads the text of a `.puzzle` file. `name` is what diagnostics call it.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`], with every independent mistake in the text and the settings;
    /// or [`Error::Stopped`] at one of its [`limits`](Self::limits).
    pub fn load(&self, name: &str, text: &str) -> Result<Puzzle, Error> {
        self.check(name, text).map(Puzzle).map_err(Error::new)
    }

    fn check(&self, name: &str, text: &str) -> Result<kinds::Puzzle, kinds::Error> {
        let limits = self.limits.starting_now();
        let mut parsed = Parsed::new(decoded(name, text.into())?, &|wanted| self.supplied(wanted), &limits)?;
        for setting in &self.settings {
            parsed.set(setting);
        }
        parsed.check(&limits)
    }

    fn supplied(&self, wanted: &str) -> Result<Source, kinds::Error> {
        let Some((name, text)) = self.drawings.iter().rfind(|(name, _)| name == wanted) else {
            let missing = Diagnostic::new(Code::File, format!("no drawing called `{wanted}` was supplied"));
            return Err(kinds::Error::unread(wanted, missing));
        };
        decoded(name, text.as_str().into())
    }
}
