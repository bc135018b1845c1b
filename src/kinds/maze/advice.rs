//! What is said of a legend that does not match its drawing. Doing as a help line says leads to no other error.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::floorplan::Role;
use super::legend::Legend;
use super::survey::Survey;
use crate::diagnostic::words::{choices, printable, quoted};
use crate::diagnostic::{Code, Diagnostic, SourceId, Sources};
use crate::drawing::Square;
use crate::syntax::ast::{self, Statement, StatementKind, Symbols};
use crate::syntax::written_string;

pub fn no_roles(
    legend: &Legend,
    survey: &Survey,
    statements: &[Statement],
    sources: &Sources,
) -> Vec<Diagnostic> {
    let error = |(symbol, square): &(String, Square)| {
        let is_in =
            |range: RangeInclusive<char>| symbol.parse::<char>().is_ok_and(|letter| range.contains(&letter));
        let meant_for_it =
            statements.iter().find(|statement| strings(statement).into_iter().filter_map(dashed).any(is_in));
        let range = meant_for_it.and_then(|statement| dashed_range(statement, sources));
        range.unwrap_or_else(|| no_role(legend, symbol, *square))
    };
    survey.unknown.iter().map(error).collect()
}

fn no_role(legend: &Legend, symbol: &String, square: Square) -> Diagnostic {
    let shown = if symbol == "\t" { "a tab".into() } else { format!("`{}`", printable(&quoted(symbol))) };
    let help = if symbol == "\t" {
        "draw with spaces, since a tab has no fixed width".into()
    } else if legend.drawing.is_number(symbol) && !legend.has_a_rule_for_numbers() {
        let has_fractions = legend.tally().keys().any(|symbol| legend.drawing.is_fraction(symbol));
        let costs = if has_fractions { "" } else { "; or make them costs with `terrain digits`" };
        format!("say which numbers are walls, as in `wall \"1\"`, and the rest are open{costs}")
    } else if legend.drawing.is_fraction(symbol) && legend.digits_cost.is_some() {
        format!("a cost is a whole number; give it one, as in `terrain {} costs 2`", written_string(symbol))
    } else {
        format!("give it one: {}", choices(statements_for(legend, symbol)))
    };
    Diagnostic::new(Code::NoRole, format!("{shown} has no role in this maze"))
        .at(legend.drawing.cell_span(square), "first drawn here")
        .help(help)
}

/// Those that could give a symbol a role.
fn statements_for(legend: &Legend, symbol: &String) -> Vec<String> {
    let mut statements = vec![ground(legend, Role::Wall, &[symbol]), ground(legend, Role::Open, &[symbol])];
    let has_start = legend.names_start || legend.draws(&Role::Start);
    if !has_start && legend.tally().get(symbol) == Some(&1) {
        statements.push(format!("start {}", written_string(symbol)));
    }
    statements.push(format!("goal {}", written_string(symbol)));
    statements
}

/// A `wall` or an `open` statement. It also lists the numbers that would lose their role by it.
fn ground(legend: &Legend, role: Role, symbols: &[&String]) -> String {
    let word = if role == Role::Wall { "wall" } else { "open" };
    let all = symbols.iter().copied().chain(legend.numbers_by_default(&role));
    format!("{word} {}", written_string(&legend.drawing.string_of(all)))
}

/// A warning, if a statement gives a special role to something that is not drawn.
pub fn undrawn(
    legend: &Legend,
    survey: &Survey,
    statement: &Statement,
    sources: &Sources,
) -> Option<Diagnostic> {
    let StatementKind::Legend(stated) = &statement.kind else { return None };
    if matches!(stated, ast::Legend::Wall(_) | ast::Legend::Open(_)) {
        return None;
    }
    let is_missing = |symbol: &String| !survey.drawn.contains_key(symbol) && !legend.is_in_range(symbol);
    let listed = |marks: &Symbols| legend.drawing.symbols_in(&marks.first.text);
    let lists = strings(statement).into_iter().filter(|marks| marks.last.is_none()).collect_vec();
    let blamed = lists.iter().find(|marks| listed(marks).iter().any(is_missing))?;
    let missing = lists.iter().flat_map(|marks| listed(marks)).filter(is_missing).unique().collect_vec();

    let help = if let Some(range) = dashed_range(statement, sources) {
        range.help?
    } else if let ast::Legend::Keys { keys, doors } = stated {
        match lists.len() {
            2 => draw_or_write(&without_pairs(legend, statement, &listed(keys), &listed(doors), is_missing)),
            _ => "draw it".into(),
        }
    } else if listed(blamed).iter().all(is_missing) {
        draw_or_write(&[])
    } else {
        "draw it, or take it out of this line".into()
    };
    let missing = choices(missing.iter().map(|symbol| quoted(symbol)));
    Some(
        Diagnostic::new(Code::NotDrawn, format!("the drawing has no {missing}"))
            .at(blamed.span, "listed here")
            .help(help),
    )
}

fn draw_or_write(statements: &[String]) -> String {
    if statements.is_empty() {
        return "draw it, or remove this line".into();
    }
    format!("draw it, or replace this line with `{}`", statements.join("` and `"))
}

/// A `keys` line without the pairs that lack a key or a door. A key with no door is open ground,
/// and a door with no key is a wall.
fn without_pairs(
    legend: &Legend,
    line: &Statement,
    keys: &[String],
    doors: &[String],
    is_missing: impl Fn(&String) -> bool,
) -> Vec<String> {
    let pairs = keys.iter().cycle().zip(doors);
    let (mut kept_keys, kept_doors): (Vec<_>, Vec<_>) =
        pairs.filter(|(key, door)| !is_missing(key) && !is_missing(door)).unzip();
    let is_left_over = |symbol: &&String| {
        !is_missing(symbol)
            && !kept_keys.contains(symbol)
            && !kept_doors.contains(symbol)
            && !legend.is_stated_besides(symbol, line.span)
    };
    let open = keys.iter().filter(is_left_over).unique().collect_vec();
    let walls = doors.iter().filter(is_left_over).unique().collect_vec();

    let mut statements = vec![];
    if !kept_doors.is_empty() {
        if keys.len() == 1 {
            kept_keys.truncate(1);
        }
        let string = |symbols: Vec<&String>| written_string(&legend.drawing.string_of(symbols));
        statements.push(format!("keys {} open {}", string(kept_keys), string(kept_doors)));
    }
    for (role, symbols) in [(Role::Open, open), (Role::Wall, walls)] {
        if !symbols.is_empty() {
            statements.push(ground(legend, role, &symbols));
        }
    }
    statements
}

fn strings(statement: &Statement) -> Vec<&Symbols> {
    use ast::Legend::*;
    match &statement.kind {
        StatementKind::Legend(Keys { keys, doors }) => vec![keys, doors],
        StatementKind::Legend(
            Wall(marks) | Open(marks) | Collect(marks) | Portal(marks) | Terrain(marks, _) | Arrow(marks, _),
        ) => vec![marks],
        _ => vec![],
    }
}

/// The range that a string such as `"a-z"` is meant for.
fn dashed(marks: &Symbols) -> Option<RangeInclusive<char>> {
    let (first, '-', last) = marks.first.text.chars().collect_tuple()? else { return None };
    let kinds = [char::is_ascii_lowercase, char::is_ascii_uppercase, char::is_ascii_digit];
    let is_range = first < last && kinds.iter().any(|is_kind| is_kind(&first) && is_kind(&last));
    (is_range && marks.last.is_none()).then_some(first..=last)
}

/// An error, if a statement has a range written with a dash.
pub fn dashed_range(statement: &Statement, sources: &Sources) -> Option<Diagnostic> {
    let ranges =
        strings(statement).into_iter().filter_map(|marks| Some((marks, dashed(marks)?))).collect_vec();
    let &(first, _) = ranges.first()?;
    // An option takes no range, so there the characters are listed.
    let is_option = statement.span.source != SourceId::MAIN;
    let mut meant = sources.text(statement.span).to_owned();
    for (marks, range) in ranges.into_iter().rev() {
        let written = if is_option {
            written_string(&range.collect::<String>())
        } else {
            format!("\"{}\"..\"{}\"", range.start(), range.end())
        };
        let offset = statement.span.start();
        meant.replace_range(marks.span.start() - offset..marks.span.end() - offset, &written);
    }
    let error =
        Diagnostic::new(Code::Legend, format!("`{}` is three characters, not a range", first.first.text))
            .at(first.span, "the `-` is one of them")
            .help(format!("write `{meant}`"));
    Some(if is_option { error } else { error.fix(statement.span, meant) })
}
