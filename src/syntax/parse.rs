//! Parses a file statement by statement, going on after each mistake.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

use super::ast::{Expr, ExprKind, File, Kind, StatementKind, Target, Text};
use super::build::Builder;
use super::grammar::{self, Rule};
use super::layout::{Passage, passages};
use super::token::{FENCE, tokens};
use super::{expected, habits, repair, vocabulary};
use crate::diagnostic::{Ceiling, Code, Diagnostic, Diagnostics, Fault, SourceId, Sources, Span};
use crate::limits::{Limits, Stop};

/// About what pest's pairs and the syntax tree take.
const BYTES_PER_TOKEN: u64 = 150;

pub fn parse(
    sources: &Sources,
    source: SourceId,
    diagnostics: &mut Diagnostics,
    limits: &Limits,
) -> Result<File, Stop> {
    let text = sources.get(source).text();
    let mut file = File::default();
    let refusal = looks_like_drawing(text)
        .then(|| bare_drawing(text, source))
        .or_else(|| too_many_statements(text, source));
    if let Some(refusal) = refusal {
        diagnostics.push(refusal);
        file.damage.spans.push(sources.whole(source));
        return Ok(file);
    }
    let mut passages = passages(text, source);
    while let Some(passage) = passages.next() {
        limits.check_room_for(passage.tokens as u64 * BYTES_PER_TOKEN)?;
        let start = passage.bytes.start;
        if diagnostics.is_full() {
            note_damage(&mut file, text, source.span(start..text.len()));
            break;
        }
        let locate = |bytes: Range<usize>| source.span(start + bytes.start..start + bytes.end);
        let failure = match passage.flaw.is_none().then(|| grammar::parse(Rule::statement, &passage.text)) {
            Some(Ok(pair)) => {
                match Builder::new(&locate).statement(pair) {
                    Ok(statement) => file.statements.push(statement),
                    Err(fault) => {
                        drop_statement(&mut file, text, source.span(passage.bytes), *fault, diagnostics)
                    }
                }
                continue;
            }
            Some(Err(failure)) => Some(failure),
            None => None,
        };
        if let Some((diagnostic, end)) = habits::foreign_block(text, source, &passage) {
            passages.at = end;
            drop_statement(&mut file, text, source.span(start..end), diagnostic, diagnostics);
        } else if let Some(failure) = failure {
            recover(&mut file, text, source, &passage, failure, diagnostics);
        } else if let Some(flaw) = passage.flaw {
            drop_statement(&mut file, text, source.span(passage.bytes), flaw, diagnostics);
        }
    }
    settle_ambiguities(&mut file);
    file.expectations = file
        .statements
        .extract_if(.., |statement| matches!(statement.kind, StatementKind::Expect(_)))
        .collect();
    Ok(file)
}

/// Reports a statement that does not parse and, if a repair is found, goes on with the repaired one.
fn recover(
    file: &mut File,
    text: &str,
    source: SourceId,
    passage: &Passage,
    failure: grammar::ParseError,
    diagnostics: &mut Diagnostics,
) {
    let whole = source.span(passage.bytes.clone());
    let Some(repaired) = repair::repair(&passage.text, whole, &failure) else {
        return drop_statement(
            file,
            text,
            whole,
            expected::explain(&passage.text, whole, &failure),
            diagnostics,
        );
    };
    diagnostics.extend(repaired.diagnostics(text));
    if repaired.is_guess() {
        note_damage(file, text, whole);
    }
    if let Ok(pair) = grammar::parse(Rule::statement, &repaired.text) {
        match Builder::new(&|bytes| repaired.locate(bytes)).statement(pair) {
            Ok(statement) => file.statements.push(statement),
            Err(_) => note_damage(file, text, whole),
        }
    }
}

fn drop_statement(file: &mut File, text: &str, span: Span, why: Diagnostic, diagnostics: &mut Diagnostics) {
    diagnostics.push(why);
    note_damage(file, text, span);
}

fn note_damage(file: &mut File, text: &str, span: Span) {
    const MOST_WORDS: usize = 100_000;
    let words = tokens(&text[span.bytes()], 0).filter(|token| token.is_word()).take(MOST_WORDS);
    file.damage.words.extend(words.map(|word| word.text.nfc().collect::<String>().to_lowercase()));
    file.damage.spans.push(span);
}

/// Two statements can be read in two ways, and only the kind of puzzle tells which is meant:
/// `goal at(1, 2)` may call a `def`, and `heuristic rows` may name a rower.
fn settle_ambiguities(file: &mut File) {
    let kind = file.kind();
    let defines_at = file
        .statements
        .iter()
        .any(|statement| matches!(&statement.kind, StatementKind::Def { name, .. } if name.text == "at"));
    for statement in &mut file.statements {
        let name = |text: &str, end: usize| Text {
            text: text.into(),
            span: statement.span.source.span(statement.span.start()..end),
        };
        match &mut statement.kind {
            StatementKind::Goal(Target::Cells(cells))
                if defines_at && kind != Kind::Maze && cells.len() == 1 =>
            {
                let cell = cells.remove(0);
                let call =
                    ExprKind::Call(Box::new(name("at", cell.span.start())), vec![cell.row, cell.column]);
                statement.kind =
                    StatementKind::Goal(Target::Condition(Expr { kind: call, span: statement.span }));
            }
            StatementKind::Heuristic(verb)
                if kind == Kind::River && (verb.is_word("rows") || verb.is_word("row")) =>
            {
                statement.kind = StatementKind::Rows(vec![
                    name("heuristic", statement.span.start() + "heuristic".len()).into(),
                ]);
            }
            _ => {}
        }
    }
}

/// Parses a whole source as one expression.
pub fn parse_expression(sources: &Sources, span: Span) -> Result<Expr, Fault> {
    let text = sources.text(span);
    let locate = |bytes: Range<usize>| span.source.span(span.start() + bytes.start..span.start() + bytes.end);
    let pair =
        grammar::parse(Rule::lone_expr, text).map_err(|failure| expected::explain(text, span, &failure))?;
    Builder::new(&locate).expr(pair)
}

/// Whether a text is a maze drawing with no statement around it.
pub fn looks_like_drawing(text: &str) -> bool {
    let rows = || text.lines().map(str::trim).filter(|line| !line.is_empty());
    text.trim_start().starts_with("type octile")
        || rows().all(habits::looks_like_row) && rows().any(|row| row.contains(|c| c != '#' && c != ' '))
}

/// Counts the rules and moves that are written out, which is much quicker than parsing them.
fn too_many_statements(text: &str, source: SourceId) -> Option<Diagnostic> {
    memchr::memchr_iter(b'\n', text.as_bytes()).nth(Ceiling::RULES.most.min(Ceiling::MOVES.most) - 1)?;
    let (mut rules, mut moves) = (0, 0);
    passages(text, source).take_while(|passage| passage.flaw.is_none()).find_map(|passage| {
        let mut words = tokens(&passage.text, 0).peekable();
        let first = *words.peek()?;
        moves += usize::from(first.is("move"));
        rules += usize::from(
            first.is_any(&["require", "forbid"])
                || words.nth(1).is_some_and(|verb| verb.is_any(vocabulary::VERBS)),
        );
        let span = source.span(passage.bytes.clone());
        Ceiling::RULES.check(rules, span).and(Ceiling::MOVES.check(moves, span)).err().map(|error| *error)
    })
}

fn bare_drawing(text: &str, source: SourceId) -> Diagnostic {
    let start = text.len() - text.trim_start().len();
    Diagnostic::new(Code::Habit, "this looks like a maze drawing, with no `maze` statement around it")
        .at(source.span(start..text.trim_end().len()), "the drawing starts here")
        .help(format!(
            "put `maze {FENCE}` on a line above it and `{FENCE}` on a line below, or save it as a `.txt` file"
        ))
}
