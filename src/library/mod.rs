//! The public face. All of it must be kept, so it wraps the inner types and shows little of them.

mod answers;
mod error;
mod limits;
mod loader;

pub use answers::{Judgement, Outcome, Solution, Statistics};
pub use error::{Diagnostic, Error};
pub use limits::{Cancellation, Limits};
pub use loader::Loader;

use crate::analysis::count::count;
use crate::analysis::verify::verify;
use crate::analysis::{Strategy, solve};
use crate::diagnostic::Source;
use crate::kinds::{self, Count};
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
    /// [`Error::Stopped`] at a limit,
    /// or [`Error::Fault`] if an expression fails in a state that the search meets.
    pub fn solve(&self, strategy: Strategy, limits: &Limits) -> Result<Outcome, Error> {
        self.solve_with_statistics(strategy, limits).0
    }

    /// As [`solve`](Self::solve), with the work that was done however the search ended.
    ///
    /// ```
    /// use puzzle::{Limits, Outcome, Puzzle, Strategy};
    ///
    /// let walled = Puzzle::load("walled.puzzle", "maze \"\"\"\nS..#E\n\"\"\"")?;
    /// let (outcome, statistics) = walled.solve_with_statistics(Strategy::Bfs, &Limits::default());
    /// assert!(matches!(outcome?, Outcome::Unsolvable));
    /// assert_eq!(statistics.nodes_expanded(), 3);
    /// # Ok::<(), puzzle::Error>(())
    /// ```
    pub fn solve_with_statistics(
        &self,
        strategy: Strategy,
        limits: &Limits,
    ) -> (Result<Outcome, Error>, Statistics) {
        let model = &*self.0.model;
        let meter = model.meter(&limits.starting_now());
        let outcome = solve(model, strategy, &meter).and_then(|found| match found {
            Some(found) => Solution::new(model, &found, &meter).map(Outcome::Solved),
            None => Ok(Outcome::Unsolvable),
        });
        (outcome.map_err(|error| self.error(error)), Statistics(meter.stats()))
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
        let model = &*self.0.model;
        let total =
            count(model, what, &model.meter(&limits.starting_now())).map_err(|error| self.error(error))?;
        Ok(total.to_string())
    }

    /// Judges a person's own solution, written one move a line.
    ///
    /// # Errors
    ///
    /// As for [`solve`](Self::solve), since a valid solution is compared with a cheapest one.
    /// [`mark`](Self::mark) still says that it is valid if a limit stops that comparison.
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
        match self.mark(moves, limits)? {
            Judgement::ValidUnranked { stopped_by, .. } => Err(Error::Stopped(stopped_by)),
            judgement => Ok(judgement),
        }
    }

    /// As [`verify`](Self::verify),
    /// but a valid solution is [`Judgement::ValidUnranked`] if a limit stops the search for a cheaper one.
    ///
    /// # Errors
    ///
    /// [`Error::Stopped`] if a limit is met before the moves have all been read, or [`Error::Fault`].
    pub fn mark(&self, moves: &str, limits: &Limits) -> Result<Judgement, Error> {
        let model = &*self.0.model;
        let moves = Source::new("moves", moves);
        let judged = verify(model, moves.text(), &model.meter(&limits.starting_now()))
            .map_err(|error| self.error(error))?;
        Ok(Judgement::new(&judged, &self.0.sources))
    }

    fn error(&self, error: SearchError) -> Error {
        Error::new(self.0.blame(error))
    }
}
