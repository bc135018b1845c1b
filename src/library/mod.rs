//! The public face. All of it must be kept, so it wraps the inner types and shows little of them.

mod answers;
mod error;
mod limits;
mod loader;

pub use answers::{Judgement, Outcome, Solution};
pub use error::{Diagnostic, Error};
pub use limits::Limits;
pub use loader::Loader;

use crate::analysis::count::{Count, count};
use crate::analysis::verify::verify;
use crate::analysis::{Strategy, Verdict, solve};
use crate::diagnostic::Source;
use crate::kinds;
use crate::search::SearchError;

/// A puzzle that has been read and checked.
#[derive(Clone, Debug)]
pub struct Puzzle(kinds::Puzzle);

impl Puzzle {
    /// Reads the text of a `.puzzle` file. `name` is what diagnostics call it.
    /// Use a [`Loader`] to set parameters or to supply a drawing.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`], with every independent mistake in the text.
    ///
    /// ```
    /// use puzzle::{Error, Puzzle};
    ///
    /// let text = "entities farmer, goat\nboat capacity 2\nfarmr rows";
    /// let Err(Error::Invalid(mistakes)) = Puzzle::load("river.puzzle", text) else { panic!() };
    /// assert_eq!(mistakes[0].code(), "puzzle::unknown_name");
    /// assert_eq!((mistakes[0].line(), mistakes[0].column()), (3, 1));
    /// assert_eq!(mistakes[0].help(), Some("did you mean `farmer`?"));
    /// ```
    pub fn load(name: &str, text: &str) -> Result<Self, Error> {
        Loader::new().load(name, text)
    }

    /// The text of its `puzzle` statement.
    pub fn title(&self) -> Option<&str> {
        self.0.title.as_deref()
    }

    /// What is valid in the file, but probably not meant.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        Diagnostic::all(&self.0.warnings, &self.0.sources)
    }

    /// Searches for one solution.
    ///
    /// # Errors
    ///
    /// [`Error::Stopped`] at a limit, or [`Error::Fault`] if an expression fails in a state that the search meets.
    pub fn solve(&self, strategy: Strategy, limits: &Limits) -> Result<Outcome, Error> {
        let meter = limits.meter();
        Ok(match solve(&self.0.model, strategy, &meter).map_err(|error| self.error(error))? {
            Verdict::Solved(found) => Outcome::Solved(Solution::new(&self.0.model, &found, meter.stats())),
            Verdict::Unsolvable => Outcome::Unsolvable,
        })
    }

    /// Counts exactly. The result is in decimal, since counts outgrow every integer type.
    ///
    /// # Errors
    ///
    /// As for [`solve`](Self::solve).
    ///
    /// ```
    /// use puzzle::{Count, Limits, Puzzle};
    ///
    /// let field = Puzzle::load("field.puzzle", "maze \"\"\"\nS..\n...\n..E\n\"\"\"")?;
    /// assert_eq!(field.count(Count::Solutions, &Limits::default())?, "12");
    /// assert_eq!(field.count(Count::OptimalSolutions, &Limits::default())?, "6");
    /// # Ok::<(), puzzle::Error>(())
    /// ```
    pub fn count(&self, what: Count, limits: &Limits) -> Result<String, Error> {
        count(&self.0.model, what, &limits.meter())
            .map(|total| total.to_string())
            .map_err(|error| self.error(error))
    }

    /// Judges a person's own solution, written one move a line.
    ///
    /// # Errors
    ///
    /// As for [`solve`](Self::solve), since a valid solution is compared with a cheapest one.
    ///
    /// ```
    /// use puzzle::{Judgement, Limits, Puzzle};
    ///
    /// let maze = Puzzle::load("maze.puzzle", "maze \"\"\"\nS#\n.E\n\"\"\"")?;
    /// let judge = |moves| maze.verify(moves, &Limits::default());
    /// assert!(matches!(judge("down\nright")?, Judgement::Valid { optimal: true, .. }));
    /// assert!(matches!(judge("right\ndown")?, Judgement::Illegal { failed_at: 1, .. }));
    /// # Ok::<(), puzzle::Error>(())
    /// ```
    pub fn verify(&self, moves: &str, limits: &Limits) -> Result<Judgement, Error> {
        let moves = Source::new("moves", moves);
        let judged =
            verify(&self.0.model, moves.text(), &limits.meter()).map_err(|error| self.error(error))?;
        Judgement::new(&judged, &self.0.sources)
    }

    fn error(&self, error: SearchError) -> Error {
        match error {
            SearchError::Stopped(stop) => Error::Stopped(stop),
            SearchError::Fault(fault) => {
                let blamed = self.0.blame(*fault);
                Error::Fault(Diagnostic::all(&blamed.diagnostics, &blamed.sources).remove(0))
            }
        }
    }
}
