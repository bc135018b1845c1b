//! The plain rules of a puzzle: slow, simple, and able to say why a move is refused.
//! Replay, `verify`, traces, pictures and play all go through them.

use itertools::Itertools;

use crate::diagnostic::words::quoted;
use crate::diagnostic::{Code, Diagnostic, Fault, Sources, Span};
use crate::expr::{Lowered, Lowerer, Refused, Unfinished};
use crate::search::{Cost, Meter, Objective, SearchError, States};
use crate::syntax::ast::{Amount, File, StatementKind};
use crate::view::{MoveName, View};

pub trait Rules {
    /// At least one, and each once.
    fn starts(&self) -> &States;

    /// The first.
    fn start(&self) -> &[u64] {
        self.starts().get(0)
    }

    fn is_goal(&self, state: &[u64]) -> Result<bool, SearchError>;

    /// The first `most` moves that could be tried, in move order.
    fn attempts(&self, state: &[u64], most: usize, meter: &Meter) -> Result<Vec<Attempt>, SearchError>;

    fn replayer(&self) -> Box<dyn Replayer + '_>;

    fn objective(&self) -> Objective;

    /// What every move costs, if all cost the same.
    fn uniform_cost(&self) -> Option<Cost>;

    /// What one move is called.
    fn step_noun(&self) -> &'static str;

    fn view(&self, state: &[u64]) -> View<'_>;

    fn state_text(&self, state: &[u64]) -> String {
        self.view(state).to_string()
    }
}

/// Finds the move behind each step of a path.
pub trait Replayer {
    /// The cost of the best move between two states. That there is none is an internal fault.
    fn step(&mut self, before: &[u64], after: &[u64]) -> Result<Cost, SearchError>;

    /// The move that `step` last found. Naming it takes longer than finding it.
    fn last_move(&self) -> MoveName;
}

#[derive(Clone, Debug)]
pub struct Attempt {
    pub name: MoveName,
    pub result: Result<Successor, Refusal>,
}

#[derive(Clone, Debug)]
pub struct Successor {
    pub state: Vec<u64>,
    pub cost: Cost,
}

impl Attempt {
    /// A solution ends at its first goal and repeats no state. Where the greatest cost is sought, that must be enforced.
    pub fn without_wandering(self, is_at_goal: bool, was_passed: impl Fn(&[u64]) -> bool) -> Self {
        let why = match &self.result {
            Ok(_) if is_at_goal => "a solution ends at the first goal that it reaches",
            Ok(next) if was_passed(&next.state) => "a solution never returns to a state",
            _ => return self,
        };
        Self { result: Err(Refusal { kind: RefusalKind::Barred, ..Refusal::because(why) }), ..self }
    }

    /// How near it came to being made.
    pub fn nearness(&self) -> (bool, usize) {
        self.result
            .as_ref()
            .map_or_else(|refusal| (refusal.applies(), refusal.progress), |_| (true, usize::MAX))
    }

    pub fn refused(name: &str, refusal: Refusal) -> Self {
        Self { name: name.into(), result: Err(refusal) }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    /// The statement that refuses the move, where one does.
    pub statement: Option<Span>,
    /// For someone who reads that statement.
    pub detail: String,
    pub wording: Wording,
    pub kind: RefusalKind,
    /// How many parts of the move's `if` did hold. Of several refusals, the one that got furthest tells the most.
    pub progress: usize,
}

/// What a player is told.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Wording {
    /// What the author says of the statement would not fit, as where a move meets the edge of the board.
    Fixed(String),
    /// The author's sentence, or else these words, where the statement has a common shape.
    OfStatement(Option<String>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RefusalKind {
    /// There is no such move here: a wall is in the way, or its own `if` fails.
    DoesNotApply,
    /// The move is barred by something that the detail names, such as a locked door.
    Barred,
    /// The move could be made, but it breaks the rule that the statement states.
    BreaksRule,
}

impl Refusal {
    pub fn because(detail: impl Into<String>) -> Self {
        let detail = detail.into();
        let wording = Wording::Fixed(detail.clone());
        Self { statement: None, detail, wording, kind: RefusalKind::DoesNotApply, progress: 0 }
    }

    pub fn by_rule(statement: Span, detail: String, words: Option<String>) -> Self {
        let wording = Wording::OfStatement(words);
        Self { statement: Some(statement), detail, wording, kind: RefusalKind::BreaksRule, progress: 0 }
    }

    pub fn worded(self, wording: Wording) -> Self {
        Self { wording, ..self }
    }

    /// For a player, in place of the detail.
    pub fn told(self, words: &str) -> Self {
        self.worded(Wording::Fixed(words.into()))
    }

    pub fn by(self, statement: Option<Span>) -> Self {
        Self { statement, ..self }
    }

    /// Whether there is such a move here at all.
    pub fn applies(&self) -> bool {
        matches!(self.kind, RefusalKind::Barred | RefusalKind::BreaksRule)
    }

    /// Whether it is the move's own `if` that fails.
    pub fn is_by_guard(&self) -> bool {
        !self.applies() && self.statement.is_some()
    }

    /// With the code of its statement.
    pub fn quote(&self, sources: &Sources) -> String {
        let Some(statement) = self.statement else { return self.detail.clone() };
        let line = format!("line {}: {}", sources.line(statement), quoted(sources.text(statement)));
        if self.detail.is_empty() { line } else { format!("{line} ({})", self.detail) }
    }
}

impl From<Refused> for Refusal {
    fn from(refused: Refused) -> Self {
        match refused {
            Refused::OffGrid => Self::because("it leaves the grid").told(EDGE_OF_BOARD),
            Refused::ByFault(fault) => Self::because(&fault.message).told(words_for_fault(&fault)),
            Refused::ByRequire(line) => Self::by_rule(line, String::new(), None),
        }
    }
}

/// Of refused moves that one key or gesture may mean, the one that came nearest to being made. Where all fail at once
/// that is the first, which is usually the plainest.
pub fn most_telling(refused: Vec<Attempt>) -> Option<Attempt> {
    let nearest = refused.iter().map(Attempt::nearness).position_max();
    let place = nearest.filter(|&place| refused[place].nearness() > (false, 0));
    refused.into_iter().nth(place.unwrap_or(0))
}

pub const WALL_IN_THE_WAY: &str = "a wall is in the way";
const EDGE_OF_BOARD: &str = "the board ends there";

/// The words for a fault that only refuses a move.
pub fn words_for_fault(fault: &Diagnostic) -> &'static str {
    match fault.code {
        Code::PastStack if fault.message.ends_with("is empty") => "there is nothing there to take",
        Code::PastStack if fault.message.ends_with("no such item") => "there are too few there",
        Code::PastStack => "there is no room for more",
        Code::NoPath => "no path leads there",
        _ => EDGE_OF_BOARD,
    }
}

/// Parts effects that refuse their move from those that end the search.
pub fn as_refused(unfinished: Unfinished) -> Result<Refused, SearchError> {
    match unfinished {
        Unfinished::Refused(refused) => Ok(refused),
        Unfinished::OffGrid(fault) if fault.code == Code::OffGrid => Ok(Refused::OffGrid),
        Unfinished::OffGrid(fault) => Ok(Refused::ByFault(fault)),
        Unfinished::Fault(fault) => Err(fault.into()),
        Unfinished::Stopped(stop) => Err(stop.into()),
    }
}

#[cold]
pub fn does_not_replay() -> SearchError {
    let bug = Diagnostic::new(Code::Internal, "the search found a path that the puzzle's rules do not allow");
    Fault::from(bug.help("this is a bug in `puzzle`, not in your file; please report it with the file"))
        .into()
}

pub fn objective_of(file: &File) -> Objective {
    let maximizes = file.statements.iter().any(|statement| matches!(statement.kind, StatementKind::Maximize));
    if maximizes && !file.ignores_goal { Objective::Greatest } else { Objective::Least }
}

pub fn checked_cost(cost: i64, span: Option<Span>) -> Result<Cost, Fault> {
    match span {
        Some(span) if cost < 0 => Err(Diagnostic::new(Code::BadValue, "a cost cannot be below 0")
            .at(span, format!("this is {cost}"))
            .into()),
        _ => Ok(Cost::of(cost)),
    }
}

/// The value of a constant that may have decimals.
pub fn cost_of(lowerer: &mut Lowerer, amount: &Amount) -> Lowered<Cost> {
    match amount {
        Amount::Computed(expr) => lowerer.integer(expr).map(Cost::of),
        Amount::Decimal(parts, span) => Cost::from_parts(*parts).ok_or_else(|| {
            Diagnostic::new(Code::Overflow, "this number does not fit in 64 bits")
                .at(*span, "too large")
                .into()
        }),
    }
}
