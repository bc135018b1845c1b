//! The words of the language, for suggestions and completion.

pub use super::grammar::starts_river_statement;

/// Each word that starts a statement, with an example of it.
pub const STATEMENTS: &[(&str, &str)] = &[
    ("entities", "entities farmer, wolf, 3 sheep"),
    ("sides", "sides left, right"),
    ("boat", "boat capacity 2"),
    ("capacity", "boat capacity 2"),
    ("start", "start wolf on right"),
    ("goal", "goal sheep on right"),
    ("require", "require x <= 3"),
    ("forbid", "forbid x > 3"),
    ("route", "route left - island - right"),
    ("group", "group adults = father, mother"),
    ("cost", "cost max(time)"),
    ("each", "each crossing { trips += 1 }"),
    ("puzzle", "puzzle \"Wolf, goat and cabbage\""),
    ("param", "param n = 3"),
    ("enum", "enum colour = red, green"),
    ("def", "def near(a, b) = abs(a - b) <= 1"),
    ("var", "var x: 0..3 = 0"),
    ("for", "for i in 1..3: require x[i] > 0"),
    ("expect", "expect steps 7"),
    ("maximize", "maximize cost"),
    ("move", "move step if x < 3 { x += 1 }"),
    ("heuristic", "heuristic 3 - x"),
    ("maze", "maze from \"drawing.txt\""),
    ("wall", "wall \"%\""),
    ("open", "open \"0\""),
    ("terrain", "terrain \"~\" costs 5"),
    ("keys", "keys \"abc\" open \"ABC\""),
    ("key", "key \"k\" opens \"D\""),
    ("collect", "collect \"$\""),
    ("portal", "portal \"12\""),
    ("arrow", "arrow \">\" right"),
    ("moves", "moves right, down, left, up"),
    ("slippery", "slippery"),
    ("shape", "shape blocks"),
    ("level", "level 2"),
    ("grid", "grid from \"level.txt\""),
    ("draw", "draw \"@\" at me"),
    ("edges", "edges A -> B 2, B - C 3"),
    ("nodes", "nodes A, B, C"),
];

pub const VERBS: &[&str] = &["eats", "attacks", "threatens", "fights", "harms"];

/// The keywords that stand inside a statement.
pub const INNER_WORDS: &[&str] = &[
    "unless",
    "if",
    "when",
    "present",
    "absent",
    "alone",
    "rows",
    "outnumber",
    "on",
    "in",
    "and",
    "or",
    "not",
    "then",
    "else",
    "is",
    "are",
    "with",
    "says",
    "by",
    "at",
    "from",
    "true",
    "false",
    "swap",
    "push",
    "pop",
    "stack",
    "of",
    "matrix",
    "let",
    "while",
    "steps",
    "solutions",
    "optimal",
    "states",
    "unsolvable",
    "costs",
    "digits",
    "opens",
    "crossing",
    "departure",
    "arrival",
    "leaving",
    "reaching",
];

/// Declares an enum of words, so that no word can be added without a variant for `match` to ask about.
macro_rules! words {
    ($(#[$doc:meta])* $name:ident { $($variant:ident = $word:literal,)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name {
            $($variant,)+
        }

        impl $name {
            pub const NAMES: &[&str] = &[$($word,)+];

            /// In any letter case.
            pub fn named(word: &str) -> Option<Self> {
                let place = Self::NAMES.iter().position(|name| name.eq_ignore_ascii_case(word))?;
                Some([$(Self::$variant,)+][place])
            }
        }
    };
}

words! {
    /// What can be called without being defined, as in `abs(x)`.
    Function {
        Abs = "abs",
        Len = "len",
        Top = "top",
        Min = "min",
        Max = "max",
        Sum = "sum",
        Count = "count",
        All = "all",
        Any = "any",
        Distinct = "distinct",
        Sqrt = "sqrt",
        Gcd = "gcd",
        Lcm = "lcm",
        Row = "row",
        Column = "column",
        Distance = "distance",
        Clockwise = "clockwise",
        Number = "number",
        Code = "code",
        Cells = "cells",
        Find = "find",
        Wall = "wall",
        PathLength = "path_length",
    }
}

words! {
    /// What a name means where the file gives it no meaning of its own. The directions, which are
    /// such names too, are `Point::NAMED`.
    BuiltInName {
        Bool = "bool",
        Direction = "direction",
        Directions = "directions",
        Diagonals = "diagonals",
        Cell = "cell",
        Grid = "grid",
        Height = "height",
        Width = "width",
        Symbols = "symbols",
        Here = "here",
        Collected = "collected",
    }
}

words! {
    /// What can run over a range, as in `all(i in 1..n: lit[i])`.
    FoldKind {
        Sum = "sum",
        Count = "count",
        Min = "min",
        Max = "max",
        All = "all",
        Any = "any",
        Distinct = "distinct",
        List = "list",
    }
}

words! {
    /// What may follow `heuristic` without being defined.
    BuiltInHeuristic {
        Zero = "zero",
        Derived = "derived",
        Manhattan = "manhattan",
        Chebyshev = "chebyshev",
        Euclidean = "euclidean",
    }
}

pub fn keywords() -> impl Iterator<Item = &'static str> {
    STATEMENTS.iter().map(|&(word, _)| word).chain(VERBS.iter().copied()).chain(INNER_WORDS.iter().copied())
}

pub fn is_keyword(word: &str) -> bool {
    keywords().any(|keyword| keyword.eq_ignore_ascii_case(word))
}

pub fn example(word: &str) -> Option<&'static str> {
    STATEMENTS.iter().find(|(known, _)| known.eq_ignore_ascii_case(word)).map(|&(_, example)| example)
}

pub fn is_function(word: &str) -> bool {
    function_names().any(|name| name.eq_ignore_ascii_case(word))
}

/// Of the functions and the folds.
pub fn function_names() -> impl Iterator<Item = &'static str> {
    Function::NAMES.iter().chain(FoldKind::NAMES).copied()
}

/// Whether other languages have it where this one has a domain.
pub fn is_foreign_type(word: &str) -> bool {
    const NUMBERS: &[&str] =
        &["int", "integer", "number", "nat", "natural", "long", "real", "float", "double"];
    NUMBERS.iter().chain(&["string", "str", "char", "text"]).any(|known| known.eq_ignore_ascii_case(word))
}
