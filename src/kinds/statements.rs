//! Checks that each statement belongs in the file, and that those allowed once stand once.

use std::collections::HashMap;

use crate::diagnostic::{Code, Diagnostic, Diagnostics, Span};
use crate::syntax::ast::{
    File, Heuristic, HeuristicBody, Kind, Legend, RuleBody, Statement, StatementKind, Target, Text,
};

/// The kinds of puzzle that a statement may stand in.
fn homes(statement: &StatementKind) -> &'static [Kind] {
    use Kind::*;
    use StatementKind as S;
    match statement {
        S::Title(_) | S::Param(_) | S::Enum { .. } | S::Def { .. } | S::Expect(_) => Kind::ALL,
        S::Heuristic(Heuristic { body: HeuristicBody::Formula(_), .. }) => Kind::ALL,
        S::Heuristic(_)
        | S::Edges(_)
        | S::Nodes(_)
        | S::Start(Target::Nodes(_))
        | S::Goal(Target::Nodes(_)) => &[Graph],
        S::Rule(rule) if rule.places.is_empty() && !matches!(rule.body, RuleBody::Harm(_)) => {
            &[Custom, River]
        }
        S::Var(_) | S::Goal(Target::Condition(_)) => &[Custom, River],
        S::Move(_) | S::Grid(_) | S::Draw(_) => &[Custom],
        S::Start(Target::Marks(_) | Target::Cells(_)) | S::Goal(Target::Marks(_) | Target::Cells(_)) => {
            &[Maze]
        }
        S::Maze(_) | S::Legend(_) | S::Moves(_) | S::Slippery => &[Maze],
        S::Shape(_) => &[Maze, Custom],
        S::Rule(_)
        | S::Start(Target::Placements(_) | Target::Condition(_))
        | S::Goal(Target::Placements(_))
        | S::Sides(_)
        | S::Route { .. }
        | S::Entities(_)
        | S::Group { .. }
        | S::Capacity { .. }
        | S::Rows(_)
        | S::Cost(_)
        | S::EachCrossing(_) => &[River],
    }
}

fn only_once(statement: &StatementKind) -> Option<&'static str> {
    Some(match statement {
        StatementKind::Title(_) => "puzzle",
        StatementKind::Sides(_) => "sides",
        StatementKind::Cost(_) => "cost",
        StatementKind::Maze(_) => "maze",
        StatementKind::Grid(_) => "grid",
        StatementKind::Moves(_) => "moves",
        StatementKind::Shape(_) => "shape",
        StatementKind::Start(Target::Nodes(_)) => "start",
        _ => return None,
    })
}

fn name(kind: Kind) -> &'static str {
    match kind {
        Kind::River => "a river crossing",
        Kind::Maze => "a maze",
        Kind::Custom => "a custom puzzle",
        Kind::Graph => "a graph",
    }
}

/// Removes the statements that cannot stand, noting them as damage.
pub fn screen(file: &mut File, diagnostics: &mut Diagnostics) {
    let kind = file.kind();
    let declaration = declaration_of(kind, file);
    // A line that could not be read may have been the one that gives the kind.
    let hides_kind = kind == Kind::Custom
        && ["entities", "entity", "maze", "nodes"].iter().any(|word| file.damage.words.contains(*word));
    let Some(declaration) = declaration.filter(|_| !hides_kind) else {
        if file.damage.spans.is_empty() {
            diagnostics.push(no_puzzle(file));
        }
        let dropped = file.statements.drain(..).chain(file.expectations.drain(..));
        file.damage.spans.extend(dropped.map(|statement| statement.span));
        return;
    };

    let mut firsts: HashMap<&str, Span> = HashMap::new();
    for statement in std::mem::take(&mut file.statements) {
        let error = wrong_kind(&statement, kind, declaration).or_else(|| repeated(&statement, &mut firsts));
        let Some(error) = error else {
            file.statements.push(statement);
            continue;
        };
        diagnostics.push(error);
        file.damage.spans.push(statement.span);
        file.damage.words.extend(declared_names(&statement.kind).iter().map(|name| name.text.to_lowercase()));
    }
}

/// The first statement that makes the file a puzzle of its kind.
fn declaration_of(kind: Kind, file: &File) -> Option<Span> {
    use StatementKind as S;
    let declares_kind = |statement: &&Statement| match kind {
        Kind::Custom => matches!(statement.kind, S::Var(_) | S::Move(_) | S::Grid(_)),
        Kind::Graph => matches!(statement.kind, S::Edges(_) | S::Nodes(_)),
        Kind::River | Kind::Maze => {
            matches!(statement.kind, S::Entities(_) | S::Maze(_))
        }
    };
    file.statements.iter().find(declares_kind).map(|statement| statement.span)
}

fn declared_names(statement: &StatementKind) -> Vec<&Text> {
    match statement {
        StatementKind::Sides(sides) => sides.iter().collect(),
        StatementKind::Entities(entities) => entities.iter().map(|entity| &entity.name).collect(),
        StatementKind::Var(var) => vec![&var.name],
        StatementKind::Group { name, .. } => vec![name],
        _ => vec![],
    }
}

/// `firsts` holds where each statement that is allowed once was first seen.
fn repeated(statement: &Statement, firsts: &mut HashMap<&'static str, Span>) -> Option<Diagnostic> {
    let word = only_once(&statement.kind)?;
    let first = *firsts.entry(word).or_insert(statement.span);
    if first == statement.span {
        return None;
    }
    let error = Diagnostic::new(Code::Repeated, format!("a file has only one `{word}` statement"))
        .at(statement.span, "the second")
        .also(first, "the first");
    Some(error.help("keep one of them, or join the two"))
}

fn wrong_kind(statement: &Statement, kind: Kind, declaration: Span) -> Option<Diagnostic> {
    let homes = homes(&statement.kind);
    if homes.contains(&kind) {
        return None;
    }
    let message = match statement.kind {
        StatementKind::Goal(_) => format!("{} has no goal of this form", name(kind)),
        _ => format!("this statement belongs in {}, but the file is {}", name(homes[0]), name(kind)),
    };
    let error = Diagnostic::new(Code::WrongKind, message)
        .at(statement.span, format!("not for {}", name(kind)))
        .also(declaration, format!("this makes it {}", name(kind)));
    Some(error.help(what_to_write_instead(&statement.kind, kind)))
}

fn what_to_write_instead(statement: &StatementKind, kind: Kind) -> &'static str {
    match (statement, kind) {
        (StatementKind::Goal(_) | StatementKind::Start(_), Kind::Maze) => {
            "a maze names its cells by a character or a position: `start \"A\"`, `goal at (7, 7)`"
        }
        (StatementKind::Goal(_) | StatementKind::Start(_), Kind::River) => {
            "a river places its entities: `start wolf on right`, `goal sheep on left`"
        }
        (StatementKind::Goal(_) | StatementKind::Start(_), Kind::Graph) => {
            "a graph names its nodes: `start A`, `goal B, C`"
        }
        (StatementKind::Cost(_), Kind::Graph) => "each edge has its own cost: `A -> B 2`",
        (StatementKind::Start(_), Kind::Custom) => "each `var` gives its own first value: `var x: 0..3 = 1`",
        (StatementKind::Cost(_), Kind::Custom) => "each move has its own cost: `move step cost 2 { x += 1 }`",
        (StatementKind::Cost(_), Kind::Maze) => {
            "a maze's costs come from its ground: `terrain \"~\" costs 5`"
        }
        (
            StatementKind::Var(_) | StatementKind::Move(_) | StatementKind::Rule(_) | StatementKind::Draw(_),
            Kind::Maze,
        ) => {
            "a maze's rules are fixed; for rules of your own, write `grid` in place of `maze`, with `var`, `move` and `goal`"
        }
        (StatementKind::Legend(Legend::Keys { .. }), Kind::River) => "keys and doors need a drawing",
        _ => "remove it; a file states one puzzle, of one kind",
    }
}

/// The file has no `entities`, `maze`, edge, `var` or `move`.
fn no_puzzle(file: &File) -> Diagnostic {
    let telling = file.statements.iter().find_map(|statement| match homes(&statement.kind) {
        [only] => Some((*only, statement.span)),
        _ => None,
    });
    match telling {
        Some((Kind::River, span)) => {
            Diagnostic::new(Code::Missing, "a river crossing needs an `entities` line")
                .at(span, "this belongs in a river crossing")
                .help("list who is to cross: `entities farmer, wolf, goat`")
        }
        Some((Kind::Maze, span)) => Diagnostic::new(Code::Missing, "a maze needs a drawing")
            .at(span, "this belongs in a maze")
            .help("write `maze \"\"\"`, then the rows, then `\"\"\"`; or `maze from \"drawing.txt\"`"),
        _ => Diagnostic::new(Code::Missing, "there is no puzzle in this file").help(
            "a river crossing has `entities`, a maze has `maze \"\"\"`, a graph has `A -> B`, \
                 and any other puzzle has `var` and `move`; `puzzle new FILE` writes a starter",
        ),
    }
}
