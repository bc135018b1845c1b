//! Checks that each statement belongs in the file, and that those allowed once stand once.

use std::collections::HashMap;

use crate::diagnostic::{Code, Diagnostic, Diagnostics, Span};
use crate::syntax::ast::{
    ExprKind, File, Heuristic, HeuristicBody, Kind, Rule, RuleBody, Statement, StatementKind, Target, Text,
};

/// The kinds of puzzle that a statement may stand in.
fn homes(statement: &StatementKind) -> &'static [Kind] {
    use Kind::*;
    use StatementKind as S;
    match statement {
        S::Title(_) | S::Param(_) | S::Enum { .. } | S::Def { .. } | S::Expect(_) | S::Maximize => Kind::ALL,
        S::Heuristic(Heuristic { body: HeuristicBody::Formula(_), .. }) => Kind::ALL,
        S::Heuristic(_)
        | S::Edges(_)
        | S::Nodes(_)
        | S::Import(_)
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
        S::Maze(_) | S::Legend(_) | S::Moves(_) | S::Slippery | S::EachStep(_) => &[Maze],
        S::Shape(_) | S::Level(_) => &[Maze, Custom],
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

/// A maze may have a custom puzzle's rules too. A bare mark or cell, as in `forbid "~"`, is meant for its legend.
fn is_rule_for_maze(statement: &StatementKind) -> bool {
    let is_bare = match statement {
        StatementKind::Goal(Target::Condition(condition))
        | StatementKind::Rule(Rule {
            body: RuleBody::Require(condition) | RuleBody::Forbid(condition),
            ..
        }) => match &condition.kind {
            ExprKind::Name(name) => name.chars().count() == 1 && name.starts_with(char::is_uppercase),
            other => matches!(
                other,
                ExprKind::String(_) | ExprKind::Point(_) | ExprKind::Number(_) | ExprKind::List(_)
            ),
        },
        _ => false,
    };
    homes(statement).contains(&Kind::Custom) && !matches!(statement, StatementKind::Grid(_)) && !is_bare
}

fn only_once(statement: &StatementKind) -> Option<&'static str> {
    Some(match statement {
        StatementKind::Title(_) => "puzzle",
        StatementKind::Maximize => "maximize",
        StatementKind::Sides(_) => "sides",
        StatementKind::Cost(_) => "cost",
        StatementKind::Maze(_) => "maze",
        StatementKind::Grid(_) => "grid",
        StatementKind::Moves(_) => "moves",
        StatementKind::Shape(_) => "shape",
        StatementKind::Level(_) => "level",
        StatementKind::Start(Target::Nodes(_)) => "start",
        _ => return None,
    })
}

/// What the file seems meant to be, even if the line that would say so could not be read.
pub fn apparent_kind(file: &File) -> Option<Kind> {
    if file.kind() != Kind::Custom {
        return Some(file.kind());
    }
    for (word, kind) in
        [("maze", Kind::Maze), ("entities", Kind::River), ("graph", Kind::Graph), ("var", Kind::Custom)]
    {
        if file.damage.words.contains(word) && declaration_of(Kind::Custom, file).is_none() {
            return Some(kind);
        }
    }
    // Among many lines that are not in the language, one that parses may do so by chance.
    let is_mostly_read = (1..=file.statements.len()).contains(&file.damage.spans.len());
    match telling_statement(file) {
        Some((kind, _)) if is_mostly_read => Some(kind),
        _ => declaration_of(Kind::Custom, file).map(|_| Kind::Custom),
    }
}

/// The first that only one kind of puzzle can have.
fn telling_statement(file: &File) -> Option<(Kind, Span)> {
    file.statements.iter().find_map(|statement| match homes(&statement.kind) {
        [only] => Some((*only, statement.span)),
        _ => None,
    })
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
        Kind::Graph => matches!(statement.kind, S::Edges(_) | S::Nodes(_) | S::Import(_)),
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
    if homes.contains(&kind) || kind == Kind::Maze && is_rule_for_maze(&statement.kind) {
        return None;
    }
    let own = kind.with_article();
    let message = match statement.kind {
        StatementKind::Goal(_) => format!("{own} has no goal of this form"),
        _ => format!("this statement belongs in {}, but the file is {own}", homes[0].with_article()),
    };
    let error = Diagnostic::new(Code::WrongKind, message)
        .at(statement.span, format!("not for {own}"))
        .also(declaration, format!("this makes it {own}"));
    Some(error.help("remove it; a file states one puzzle, of one kind"))
}

/// The file has no `entities`, `maze`, edge, `var` or `move`.
fn no_puzzle(file: &File) -> Diagnostic {
    match telling_statement(file) {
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
