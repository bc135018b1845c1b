//! The syntax tree: what was written, before any name has a meaning.

use std::collections::HashSet;

use indexmap::IndexSet;

use crate::diagnostic::Span;

#[derive(Debug, Default)]
pub struct File {
    /// Those that state the puzzle.
    pub statements: Vec<Statement>,
    /// The `expect` lines. They stand apart so that checking one need not go through the others.
    pub expectations: Vec<Statement>,
    /// A graph's edges are one statement, as are its nodes and each of its tables, however many lines
    /// they take. These are the lines after the first.
    pub continuations: Vec<Span>,
    pub node_names: NodeNames,
    pub damage: Damage,
    /// By `--drawing`.
    pub is_drawing_replaced: bool,
    /// For `puzzle reach`.
    pub ignores_goal: bool,
    /// Some of its edges come from another file, where nobody typed them.
    pub has_imported_edges: bool,
}

/// Each text that is written as a node, once.
pub type NodeNames = IndexSet<Box<str>, hashbrown::DefaultHashBuilder>;

/// A node where it is written.
#[derive(Clone, Copy, Debug)]
pub struct Mention {
    /// Its place among the file's `node_names`.
    pub name: u32,
    pub span: Span,
}

/// What syntax errors hid. Later checks keep quiet about it, so that one mistake gets one message.
#[derive(Debug, Default)]
pub struct Damage {
    /// The words, in lower case, of statements that may have declared them.
    pub words: HashSet<String>,
    /// The statements that were dropped.
    pub spans: Vec<Span>,
}

/// A name in NFC, or a string without its quotes.
#[derive(Clone, Debug)]
pub struct Text {
    pub text: String,
    pub span: Span,
}

#[derive(Debug)]
pub struct Statement {
    pub kind: StatementKind,
    /// Without the `for` in front.
    pub span: Span,
    /// The `for`s in front, outermost first.
    pub loops: Vec<Loop>,
    /// Its own, and those of the `require`s among its effects.
    pub sayings: Vec<Saying>,
}

/// What follows `says`.
#[derive(Debug)]
pub struct Saying {
    pub sentence: Text,
    /// The parameters that it names in braces.
    pub blanks: Vec<Text>,
}

impl Statement {
    /// One that is not written in the file.
    pub fn implied(kind: StatementKind, span: Span) -> Self {
        Self { kind, span, loops: vec![], sayings: vec![] }
    }

    /// From the binders of any `for` in front.
    pub fn whole_span(&self) -> Span {
        self.loops.first().map_or(self.span, |outermost| outermost.span.to(self.span))
    }
}

#[derive(Debug)]
pub enum StatementKind {
    Title(Text),
    Param(Declaration),
    Enum {
        name: Text,
        values: Vec<Text>,
    },
    Def {
        name: Text,
        parameters: Vec<Text>,
        body: Expr,
    },
    Var(Declaration),
    Expect(Expect),
    Maximize,
    Start(Target),
    Goal(Target),
    Rule(Rule),
    Sides(Vec<Text>),
    Route {
        first: Text,
        legs: Vec<Leg>,
    },
    Entities(Vec<Entity>),
    Group {
        name: Text,
        members: Vec<Expr>,
    },
    Capacity {
        most: Expr,
        by: Option<Text>,
    },
    Rows(Vec<Expr>),
    Cost(Expr),
    EachCrossing(Vec<Effect>),
    EachStep(Vec<Effect>),
    Maze(DrawingSource),
    Legend(Legend),
    Moves(Vec<Text>),
    Slippery,
    Shape(Text),
    Level(usize),
    Move(Move),
    Grid(DrawingSource),
    Draw(Draw),
    Heuristic(Heuristic),
    Edges(Vec<Edge>),
    Nodes(Vec<Mention>),
    /// It gives way to the statements that its file holds, once that is read.
    Import(Import),
}

#[derive(Debug)]
pub struct Import {
    pub path: Text,
    pub holds: Imported,
}

#[derive(Debug)]
pub enum Imported {
    /// A file of some formats states its own form.
    Edges(Option<EdgeForm>),
    /// With the heuristic's name.
    Estimates(Option<Text>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EdgeForm {
    TwoWay,
    OneWay,
    Matrix,
}

/// What a `param` takes `from` a file.
#[derive(Debug)]
pub struct DataFile {
    pub path: Text,
    /// Once it has been read.
    pub lines: Option<Expr>,
}

#[derive(Debug)]
pub enum DrawingSource {
    Text(Span),
    /// The name of a file that has not been read.
    File(Text),
}

#[derive(Debug)]
pub struct Draw {
    pub what: Expr,
    pub at: Expr,
    pub condition: Option<Expr>,
}

#[derive(Debug)]
pub struct Heuristic {
    pub name: Option<Text>,
    pub body: HeuristicBody,
}

#[derive(Debug)]
pub enum HeuristicBody {
    Formula(Expr),
    /// Nodes, with their estimates.
    Table(Vec<(Mention, Amount)>),
}

#[derive(Debug)]
pub struct Edge {
    pub from: Mention,
    pub to: Mention,
    pub is_one_way: bool,
    pub cost: Option<Amount>,
}

impl Edge {
    pub fn span(&self) -> Span {
        self.from.span.to(self.cost.as_ref().map_or(self.to.span, Amount::span))
    }

    /// Whether the two are links of one chain.
    pub fn runs_into(&self, next: &Self) -> bool {
        self.to.span == next.from.span
    }
}

/// A number where a graph allows decimals.
#[derive(Debug)]
pub enum Amount {
    /// In units of its last possible place.
    Decimal(i128, Span),
    Computed(Box<Expr>),
}

impl Amount {
    /// Above every decimal that fits in 64 bits.
    pub const INFINITE: i128 = (1 << 63) * 10_i128.pow(super::DECIMAL_PLACES as u32) - 1;

    pub fn span(&self) -> Span {
        match self {
            Self::Decimal(_, span) => *span,
            Self::Computed(expr) => expr.span,
        }
    }
}

#[derive(Debug)]
pub struct Setting {
    pub name: Text,
    pub value: Expr,
}

#[derive(Debug)]
pub struct Expect {
    /// Absent for `expect unsolvable`.
    pub figure: Option<(Measure, Amount)>,
    pub with: Vec<Setting>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    Steps,
    Cost,
    Solutions,
    OptimalSolutions,
    States,
}

/// Of a `var`, or of a `param`, which has no domain.
#[derive(Debug)]
pub struct Declaration {
    pub name: Text,
    pub indices: Vec<Binder>,
    /// Of a stack, whose items the domain is for.
    pub capacity: Option<Expr>,
    pub domain: Option<Domain>,
    pub initial: Expr,
}

#[derive(Debug)]
pub struct Loop {
    pub binders: Vec<Binder>,
    pub filter: Option<Expr>,
    pub span: Span,
}

#[derive(Debug)]
pub struct Binder {
    /// Only the index of a `var` or a family may go unnamed.
    pub name: Option<Text>,
    pub domain: Domain,
}

/// `first..last`, or a list, a string, an enum or `bool`.
#[derive(Debug)]
pub struct Domain {
    pub first: Expr,
    pub last: Option<Expr>,
    pub span: Span,
}

#[derive(Debug)]
pub struct Leg {
    pub one_way: bool,
    pub to: Text,
}

#[derive(Debug)]
pub struct Entity {
    pub amount: Option<Expr>,
    pub name: Text,
    pub indices: Vec<Binder>,
    pub attributes: Vec<(Text, Attribute)>,
}

#[derive(Debug)]
pub enum Attribute {
    Number(Expr),
    Text(Text),
}

/// What follows `start` or `goal`.
#[derive(Debug)]
pub enum Target {
    Placements(Vec<Placement>),
    Marks(Symbols),
    Cells(Vec<Cell>),
    Condition(Expr),
    Nodes(Vec<Mention>),
}

#[derive(Debug)]
pub struct Placement {
    pub parties: Vec<Party>,
    pub side: Text,
}

#[derive(Debug)]
pub struct Party {
    pub amount: Option<Expr>,
    pub who: Expr,
}

#[derive(Debug)]
pub struct Cell {
    pub row: Expr,
    pub column: Expr,
    pub span: Span,
}

#[derive(Debug)]
pub struct Rule {
    pub places: Vec<Place>,
    pub body: RuleBody,
}

#[derive(Debug)]
pub enum Place {
    Boat,
    Sides,
    Departure,
    Arrival,
    Side(Text),
}

#[derive(Debug)]
pub enum RuleBody {
    Require(Expr),
    Forbid(Expr),
    Harm(Harm),
}

#[derive(Debug)]
pub struct Harm {
    pub subjects: Vec<Expr>,
    pub victims: Vec<Expr>,
    pub when: Option<Expr>,
    pub unless: Option<Expr>,
}

/// Some of a drawing's characters: `"abc"` or `"a".."z"`.
#[derive(Debug)]
pub struct Symbols {
    pub first: Text,
    pub last: Option<Text>,
    /// After `start any of`, they may be drawn more than once.
    pub is_any_of: bool,
    pub span: Span,
}

#[derive(Debug)]
pub enum Legend {
    Wall(Symbols),
    Open(Symbols),
    Collect(Symbols),
    Portal(Symbols),
    Terrain(Symbols, Expr),
    TerrainDigits,
    Keys { keys: Symbols, doors: Symbols },
    Arrow(Symbols, Text),
}

#[derive(Debug)]
pub struct Move {
    pub name: Text,
    pub binders: Vec<Binder>,
    pub guard: Option<Expr>,
    pub cost: Option<Expr>,
    pub effects: Vec<Effect>,
    /// Up to the end of the guard, or of its saying.
    pub head: Span,
}

#[derive(Debug)]
pub enum Effect {
    Assign { target: Expr, change: Option<Arithmetic>, value: Expr, span: Span },
    Swap(Expr, Expr, Span),
    Push(Expr, Expr, Span),
    Pop(Expr, Span),
    Let(Setting),
    If { branches: Vec<(Expr, Vec<Effect>)>, otherwise: Vec<Effect> },
    For(Loop, Vec<Effect>),
    While(Expr, Vec<Effect>),
    Require(Expr, Span),
    Scratch(Box<Declaration>),
}

#[derive(Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

/// Runs of one operator level are flat, so the tree is only as deep as its brackets.
#[derive(Debug)]
pub enum ExprKind {
    Number(i64),
    Bool(bool),
    String(String),
    Name(String),
    Point(Box<[Expr; 2]>),
    List(Vec<Expr>),
    Bracketed(Box<Expr>),
    Index(Box<Expr>, Vec<Expr>),
    Call(Box<Text>, Vec<Expr>),
    Fold(Box<Fold>),
    If(Vec<(Expr, Expr)>, Box<Expr>),
    Or(Vec<Expr>),
    And(Vec<Expr>),
    Not(Box<Expr>),
    Compare(Comparison, Box<[Expr; 2]>),
    In(Box<Expr>, Box<Domain>),
    /// Only as what a `var` starts with.
    AnyOf(Box<Domain>),
    /// Only as the value of a `param`.
    File(Box<DataFile>),
    Arithmetic(Box<Expr>, Vec<(Arithmetic, Expr)>),
    Negate(Box<Expr>),
    Power(Vec<Expr>),
    Presence(Box<Expr>, Presence),
    CountOn(Vec<Expr>, Box<Text>),
    Leaving(Box<Text>),
    Reaching(Box<Text>),
}

#[derive(Debug)]
pub struct Fold {
    pub function: Text,
    pub over: Loop,
    pub body: Expr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    AtMost,
    More,
    AtLeast,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    Present,
    Absent,
    Alone,
}

impl Expr {
    pub fn as_name(&self) -> Option<&str> {
        match &self.kind {
            ExprKind::Name(name) => Some(name),
            _ => None,
        }
    }

    pub fn is_word(&self, word: &str) -> bool {
        self.as_name().is_some_and(|name| name.eq_ignore_ascii_case(word))
    }
}

impl From<Text> for Expr {
    fn from(name: Text) -> Self {
        Self { kind: ExprKind::Name(name.text), span: name.span }
    }
}

/// The kinds of puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    River,
    Maze,
    Custom,
    Graph,
}

impl Kind {
    pub const ALL: &[Self] = &[Self::Custom, Self::River, Self::Maze, Self::Graph];

    pub fn with_article(self) -> &'static str {
        match self {
            Self::River => "a river crossing",
            Self::Maze => "a maze",
            Self::Custom => "a custom puzzle",
            Self::Graph => "a graph",
        }
    }
}

impl File {
    pub fn kind(&self) -> Kind {
        let declared = self.statements.iter().find_map(|statement| match statement.kind {
            StatementKind::Entities(_) => Some(Kind::River),
            StatementKind::Maze(_) => Some(Kind::Maze),
            StatementKind::Edges(_) | StatementKind::Nodes(_) | StatementKind::Import(_) => Some(Kind::Graph),
            _ => None,
        });
        declared.unwrap_or(Kind::Custom)
    }

    pub fn edges(&self) -> &[Edge] {
        let edges = self.statements.iter().find_map(|statement| match &statement.kind {
            StatementKind::Edges(edges) => Some(&edges[..]),
            _ => None,
        });
        edges.unwrap_or_default()
    }

    /// Those on its `nodes` lines.
    pub fn listed_nodes(&self) -> &[Mention] {
        let nodes = self.statements.iter().find_map(|statement| match &statement.kind {
            StatementKind::Nodes(nodes) => Some(&nodes[..]),
            _ => None,
        });
        nodes.unwrap_or_default()
    }

    /// The mentions that make a name a node. Without a `nodes` line, the edges do.
    pub fn node_declarations(&self) -> impl Iterator<Item = Mention> {
        let listed = self.listed_nodes();
        let edges = if listed.is_empty() { self.edges() } else { &[] };
        listed.iter().copied().chain(edges.iter().flat_map(|edge| [edge.from, edge.to]))
    }

    pub fn mentions(&self) -> impl Iterator<Item = Mention> {
        self.statements.iter().flat_map(|statement| -> Box<dyn Iterator<Item = Mention>> {
            match &statement.kind {
                StatementKind::Nodes(nodes)
                | StatementKind::Start(Target::Nodes(nodes))
                | StatementKind::Goal(Target::Nodes(nodes)) => Box::new(nodes.iter().copied()),
                StatementKind::Edges(edges) => Box::new(edges.iter().flat_map(|edge| [edge.from, edge.to])),
                StatementKind::Heuristic(Heuristic { body: HeuristicBody::Table(estimates), .. }) => {
                    Box::new(estimates.iter().map(|&(node, _)| node))
                }
                _ => Box::new(std::iter::empty()),
            }
        })
    }

    pub fn name_of(&self, node: Mention) -> &str {
        &self.node_names[node.name as usize]
    }

    /// The word that its `shape` statement gives.
    pub fn shape(&self) -> Option<&Text> {
        self.statements.iter().find_map(|statement| match &statement.kind {
            StatementKind::Shape(word) => Some(word),
            _ => None,
        })
    }

    /// What its `level` statement gives.
    pub fn level(&self) -> Option<usize> {
        self.statements.iter().find_map(|statement| match statement.kind {
            StatementKind::Level(number) => Some(number),
            _ => None,
        })
    }

    /// Of its maze or its grid.
    pub fn drawing(&self) -> Option<&DrawingSource> {
        self.statements.iter().find_map(|statement| match &statement.kind {
            StatementKind::Maze(source) | StatementKind::Grid(source) => Some(source),
            _ => None,
        })
    }
}
