//! Parses a file statement by statement, going on after each mistake.

use std::ops::Range;

use itertools::{Itertools, chain};
use pest::iterators::Pair;
use unicode_normalization::UnicodeNormalization;

use super::advice::{Context, explain, foreign_block, looks_like_row, unexpected};
use super::ast::{
    Expr, ExprKind, File, Heuristic, HeuristicBody, Kind, NodeNames, Statement, StatementKind, Target, Text,
};
use super::build::Builder;
use super::dashes::settle_dashes;
use super::grammar::{self, ParseError, Rule};
use super::graph::statement_rule;
use super::layout::{Passage, passages};
use super::lists::{self, Lists};
use super::token::{FENCE, Token, tokens};
use super::vocabulary;
use crate::diagnostic::{Ceiling, Code, Diagnostic, Diagnostics, Fault, SourceId, Sources, Span};
use crate::limits::{Limits, Stop};

/// About what pest's pairs and the syntax tree take.
const BYTES_PER_TOKEN: u64 = 150;

type Built = Result<Statement, Fault>;

pub fn parse(
    sources: &Sources,
    source: SourceId,
    diagnostics: &mut Diagnostics,
    limits: &Limits,
) -> Result<File, Stop> {
    let text = sources.get(source).text();
    let mut file = File::default();
    let entry = statement_rule(text);
    let refusal = if entry == Rule::graph_statement {
        None
    } else if looks_like_drawing(text) {
        Some(bare_drawing(text, source))
    } else {
        too_many_statements(text, source)
    };
    if let Some(refusal) = refusal {
        diagnostics.push(refusal);
        file.damage.spans.push(sources.whole(source));
        return Ok(file);
    }
    let mut parser =
        FileParser { text, source, entry, file: &mut file, lists: Lists::default(), diagnostics, limits };
    let mut passages = passages(text, source);
    while let Some(passage) = passages.next() {
        if parser.diagnostics.is_full() {
            parser.note_damage(passage.bytes.start..text.len());
            break;
        }
        passages.at = parser.read(&passage)?;
    }
    settle_ambiguities(&mut file);
    settle_dashes(&mut file, text, diagnostics);
    file.expectations = file
        .statements
        .extract_if(.., |statement| matches!(statement.kind, StatementKind::Expect(_)))
        .collect();
    Ok(file)
}

struct FileParser<'a> {
    text: &'a str,
    source: SourceId,
    entry: Rule,
    file: &'a mut File,
    lists: Lists,
    diagnostics: &'a mut Diagnostics,
    limits: &'a Limits,
}

impl FileParser<'_> {
    /// Adds a statement to the file or reports it, and returns where to read on from.
    fn read(&mut self, passage: &Passage) -> Result<usize, Stop> {
        let whole = self.source.span(passage.bytes.clone());
        let error = match &passage.flaw {
            Some(flaw) => flaw.clone(),
            None => match self.statement(passage)? {
                Ok(built) => {
                    match built {
                        Ok(statement) => self.lists.add(statement, self.file),
                        Err(fault) => self.drop_statement(whole.bytes(), *fault),
                    }
                    return Ok(whole.end());
                }
                Err(failure) => explain(&passage.text, whole, &failure, &Context::of_rule(self.entry)),
            },
        };
        let (length, error) = match foreign_block(self.entry, self.text, passage) {
            Some(block) => (block.length, block.diagnostic(whole)),
            None => (passage.text.trim_end().len(), error),
        };
        self.drop_statement(whole.start()..whole.start() + length, error);
        Ok(whole.start() + length)
    }

    fn statement(&mut self, passage: &Passage) -> Result<Result<Built, ParseError>, Stop> {
        if let Some(built) = self.list_in_pieces(passage)? {
            return Ok(Ok(built));
        }
        self.limits.check_room_for(passage.tokens as u64 * BYTES_PER_TOKEN)?;
        Ok(grammar::parse(self.entry, &passage.text).map(|pair| self.build(pair, passage.bytes.clone())))
    }

    /// pest holds every token of what it parses. `None` unless this is a graph's long list, and it parses.
    fn list_in_pieces(&mut self, passage: &Passage) -> Result<Option<Built>, Stop> {
        if self.entry != Rule::graph_statement || passage.cuts.is_empty() {
            return Ok(None);
        }
        let mut rule = self.entry;
        let mut list: Option<Statement> = None;
        for (start, end) in chain!([0], passage.cuts.iter().copied(), [passage.text.len()]).tuple_windows() {
            self.limits.check()?;
            let Ok(pair) = grammar::parse(rule, &passage.text[start..end]) else { return Ok(None) };
            let Some(next_rule) = lists::rule_for_more(pair.as_rule()) else { return Ok(None) };
            rule = next_rule;
            match (self.build(pair, passage.bytes.start + start..passage.bytes.start + end), &mut list) {
                (Err(fault), _) => return Ok(Some(Err(fault))),
                (Ok(piece), None) => list = Some(piece),
                (Ok(piece), Some(list)) => {
                    list.span = list.span.to(piece.span);
                    lists::extend(&mut list.kind, piece.kind);
                }
            }
        }
        Ok(list.map(Ok))
    }

    fn build(&mut self, pair: Pair<Rule>, bytes: Range<usize>) -> Built {
        Builder::new(self.source.span(bytes), &mut self.file.node_names).statement(pair)
    }

    fn drop_statement(&mut self, bytes: Range<usize>, why: Diagnostic) {
        self.diagnostics.push(why);
        self.note_damage(bytes);
    }

    fn note_damage(&mut self, bytes: Range<usize>) {
        const MOST_WORDS: usize = 100_000;
        let words = tokens(&self.text[bytes.clone()], 0).filter(|token| token.is_word()).take(MOST_WORDS);
        if may_declare(words.clone()) {
            self.file
                .damage
                .words
                .extend(words.map(|word| word.text.nfc().collect::<String>().to_lowercase()));
        }
        self.file.damage.spans.push(self.source.span(bytes));
    }
}

/// Whether a broken statement may have been meant to give a name to the rest of the file.
fn may_declare<'a>(mut words: impl Iterator<Item = Token<'a>>) -> bool {
    const ONLY_READ: &[&str] =
        &["goal", "start", "require", "forbid", "move", "draw", "expect", "heuristic", "maximize"];
    const DECLARE: &[&str] = &["var", "param", "def", "enum", "entities", "group", "sides"];
    !words.next().is_some_and(|first| first.is_any(ONLY_READ)) || words.any(|word| word.is_any(DECLARE))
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
            StatementKind::Heuristic(Heuristic { name: None, body: HeuristicBody::Formula(verb) })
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
    let pair = grammar::parse(Rule::lone_expr, text)
        .map_err(|failure| unexpected(text, span, &failure, &Context::default()))?;
    Builder::new(span, &mut NodeNames::default()).expr(pair)
}

/// Whether a text is a maze drawing with no statement around it.
pub fn looks_like_drawing(text: &str) -> bool {
    let rows = || text.lines().map(str::trim).filter(|line| !line.is_empty());
    text.trim_start().starts_with("type octile")
        || rows().all(looks_like_row) && rows().any(|row| row.contains(|c| c != '#' && c != ' '))
}

/// Counts the rules and moves that are written out, which is much quicker than parsing them.
fn too_many_statements(text: &str, source: SourceId) -> Option<Diagnostic> {
    let could_be_too_many = Ceiling::RULES.most.min(Ceiling::MOVES.most);
    if memchr::memchr_iter(b'\n', text.as_bytes()).count() < could_be_too_many {
        return None;
    }
    let mut rules = 0;
    let mut moves = 0;
    for passage in passages(text, source).take_while(|passage| passage.flaw.is_none()) {
        let mut words = tokens(&passage.text, 0);
        let Some(first) = words.next() else { continue };
        if first.is("move") {
            moves += 1;
        }
        if first.is_any(&["require", "forbid"])
            || words.next().is_some_and(|verb| verb.is_any(vocabulary::VERBS))
        {
            rules += 1;
        }
        let span = source.span(passage.bytes.clone());
        if let Err(error) = Ceiling::RULES.check(rules, span).and(Ceiling::MOVES.check(moves, span)) {
            return Some(*error);
        }
    }
    None
}

fn bare_drawing(text: &str, source: SourceId) -> Diagnostic {
    let start = text.len() - text.trim_start().len();
    Diagnostic::new(Code::Habit, "this looks like a maze drawing, with no `maze` statement around it")
        .at(source.span(start..text.trim_end().len()), "the drawing starts here")
        .help(format!(
            "put `maze {FENCE}` on a line above it and `{FENCE}` on a line below, or save it as a `.txt` file"
        ))
        .fix(source.span(0..text.len()), format!("maze {FENCE}\n{}\n{FENCE}\n", text.trim_matches('\n')))
}
