//! Mistakes that span several lines: YAML lists, indented effects and drawings without their quotes.

use itertools::Itertools;

use super::neighbours::Neighbours;
use crate::diagnostic::words::quoted;
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::syntax::advice::proposal::{CORRECTED, Proposal};
use crate::syntax::grammar::{self, Rule};
use crate::syntax::layout::Passage;
use crate::syntax::token::{FENCE, Token, TokenKind, tokens};
use crate::syntax::vocabulary;

/// Lines that are one mistake.
pub struct Block {
    pub length: usize,
    /// At least one, each with the same explanation.
    pub(in crate::syntax::advice) proposals: Vec<Proposal>,
}

impl Block {
    pub fn diagnostic(&self, whole: Span) -> Diagnostic {
        let proposal = &self.proposals[0];
        Diagnostic { help: proposal.explanation.clone(), ..proposal.diagnostic(whole) }
    }
}

/// Whether a line could be a row of a drawing: it has no word that a statement or comment would.
pub fn looks_like_row(line: &str) -> bool {
    let is_word = |run: &str| {
        run.chars().unique().take(3).count() == 3 && run.chars().skip(1).all(|c| !c.is_uppercase())
            || vocabulary::example(run).is_some()
    };
    let mut words = code_in(line);
    let names_neighbours = words.next().is_some_and(|first| first.is_word())
        && words.next().is_some_and(|mark| mark.is_any(&[":", "="]) && line[mark.end()..].starts_with(' '));
    !line.contains(FENCE)
        && !names_neighbours
        && !line.split(|c: char| !c.is_alphabetic()).any(|run| run.len() > 2 && is_word(run))
}

/// Recognises a broken statement as the start of a block.
pub fn foreign_block(entry: Rule, file: &str, passage: &Passage) -> Option<Block> {
    let start = passage.bytes.start;
    let text = &file[start..];
    let head = text.lines().next()?;
    let words = code_in(head).collect_vec();
    let indent = indent_of(&file[file[..start].rfind('\n').map_or(0, |at| at + 1)..]);
    let lines = Lines { text, head, first: *words.first()?, words, indent };
    let is_fenced = passage.text.contains(FENCE);
    lines
        .block_comment()
        .or_else(|| lines.neighbours())
        .or_else(|| lines.joining_comma(entry))
        .or_else(|| if is_fenced { None } else { lines.unfenced_drawing() })
        .or_else(|| if entry == Rule::statement { lines.stray_rows() } else { None })
        .or_else(|| lines.indented_effects())
        .or_else(|| lines.function_body())
        .or_else(|| lines.list())
}

/// The file from a broken statement on.
struct Lines<'a> {
    text: &'a str,
    head: &'a str,
    /// The head's.
    words: Vec<Token<'a>>,
    first: Token<'a>,
    indent: usize,
}

impl<'a> Lines<'a> {
    /// The head and the lines below it that `belong`, without empty ones at the end.
    fn extent(&self, belongs: impl Fn(&str) -> bool) -> &'a str {
        let below = self.text.lines().skip(1).take_while(|line| belongs(line));
        self.text[..self.head.len() + below.map(|line| line.len() + 1).sum::<usize>()].trim_end()
    }

    fn is_heading(&self) -> bool {
        self.first.is_word() && self.words[1..].iter().all(|token| token.is_any(&[":", "=", "|"]))
    }

    /// One mistake, which any of `rewritings` might mend.
    fn block(&self, extent: &str, message: &str, explanation: String, rewritings: Vec<String>) -> Block {
        let proposal =
            Proposal::new(Code::Habit, message, self.first.bytes()).label("it starts here").sure(explanation);
        let rewrite = |text| proposal.clone().edits(vec![(0..extent.len(), text)]);
        let mut proposals = rewritings.into_iter().map(rewrite).collect_vec();
        if proposals.is_empty() {
            proposals.push(proposal);
        }
        Block { length: extent.len(), proposals }
    }

    fn block_comment(&self) -> Option<Block> {
        let length = self.text.strip_prefix("/*")?.find("*/").filter(|&length| length >= self.head.len())?;
        let extent = &self.text[..length + "/**/".len()];
        let remarks =
            extent[2..length + 2].trim().lines().map(|line| line.trim_start_matches([' ', '\t', '*']));
        let comment = remarks.map(|remark| format!("# {remark}")).join("\n");
        // A statement after it would become part of the comment.
        let ends_line = self.text[extent.len()..].lines().next().is_none_or(|rest| rest.trim().is_empty());
        let explanation = "put `#` in front of each of its lines".into();
        let rewritings = if ends_line { vec![comment] } else { vec![] };
        Some(self.block(extent, "a comment starts with `#`", explanation, rewritings))
    }

    fn joining_comma(&self, entry: Rule) -> Option<Block> {
        let parses =
            |line: &str| grammar::parse(entry, line.split('#').next().unwrap_or_default().trim()).is_ok();
        let list = self.head.trim_end().strip_suffix(',').filter(|list| parses(list))?;
        let next = self.text.lines().skip(1).find(|line| code_in(line).next().is_some())?;
        if !parses(next) {
            return None;
        }
        let message = "this comma joins the next statement to this one";
        let proposal = Proposal::replace(Code::Syntax, message, list.len()..list.len() + 1, "");
        let explanation = format!("end the line after `{}`", quoted(list));
        Some(Block { length: list.len() + 1, proposals: vec![proposal.label("remove it").sure(explanation)] })
    }

    /// One such line might be anything, so some of them must lead to others.
    fn neighbours(&self) -> Option<Block> {
        const MOST_LINES: usize = 1_000;
        Neighbours::in_line(self.head)?;
        let extent = self.extent(|line| line.trim().is_empty() || Neighbours::in_line(line).is_some());
        let lists = extent.lines().filter_map(Neighbours::in_line).take(MOST_LINES + 1).collect_vec();
        if !lists.iter().array_combinations().any(|[one, other]| one.leads_to(other) || other.leads_to(one)) {
            return None;
        }
        let edges = lists.iter().map(Neighbours::as_edges).filter(|edges| !edges.is_empty()).join("\n");
        let explanation = "write each edge with both of its nodes: `A -> B 2` one way, or `A - B 2` both";
        let message = "a graph lists its edges, not each node's neighbours";
        let rewritings = if lists.len() > MOST_LINES { vec![] } else { vec![edges] };
        let mut block = self.block(extent, message, explanation.into(), rewritings);
        block.proposals[0].help = format!("each `->` goes one way, and `-` would go both; write {CORRECTED}");
        Some(block)
    }

    /// Several statements below a `def`, as in Python.
    fn function_body(&self) -> Option<Block> {
        let extent = self.extent(|line| indent_of(line) > self.indent);
        if !self.first.is("def") || !self.words.last()?.is(":") || extent.lines().count() < 3 {
            return None;
        }
        let explanation =
            "it has no statements and no `return`; choose with `def f(x) = if x > 0 then x else 0`";
        Some(self.block(extent, "a `def` is one expression, after `=`", explanation.into(), vec![]))
    }

    fn how_to_fence(&self) -> (&'static str, String) {
        let keyword = if self.first.is_any(&["grid", "board", "level"]) { "grid" } else { "maze" };
        (keyword, format!("write `{keyword} {FENCE}`, then the rows, then `{FENCE}` on a line of its own"))
    }

    fn unfenced_drawing(&self) -> Option<Block> {
        const OPENERS: &[&str] = &["{", "[", "'", "`", "“", "”", "\"", "\"\""];
        let is_opener = |token: &Token| token.is_any(OPENERS) || token.kind == TokenKind::Unclosed;
        let mut after_keyword = self.words[1..].iter().skip_while(|token| token.is_any(&[":", "=", "|"]));
        if !self.first.is_any(&["maze", "grid", "map", "board", "level"])
            || !after_keyword.clone().next().is_none_or(is_opener)
        {
            return None;
        }
        let is_closer =
            |line: &str| line.trim() == "end" || line.trim().chars().all(|c| "}]'`“”\"".contains(c));
        let extent = self.extent(|line| looks_like_row(line) || is_closer(line));
        let mut rows = extent.lines().skip(1).collect_vec();
        rows.pop_if(|last| is_closer(last));
        if let Some(unquoted) = rows.iter().map(|row| string_in(row)).collect() {
            rows = unquoted;
        }
        let (keyword, explanation) = self.how_to_fence();
        let fenced = format!("{keyword} {FENCE}\n{}\n{FENCE}", rows.join("\n"));
        let are_rows_apart = after_keyword.all(|token| token.is_any(OPENERS)) && !rows.is_empty();
        let rewritings = if are_rows_apart { vec![fenced] } else { vec![] };
        Some(self.block(extent, "a drawing stands between two `\"\"\"`", explanation, rewritings))
    }

    fn stray_rows(&self) -> Option<Block> {
        let is_row = |line: &str| {
            let line = line.trim();
            let is_like_edge = code_in(line).filter(|token| token.kind != TokenKind::Symbol).count() > 1
                && line.contains(|c: char| c.is_ascii_digit())
                && line.starts_with(char::is_alphabetic)
                && line.contains([' ', ',']);
            line.len() > 1
                && looks_like_row(line)
                && !line.contains(['=', '}', '('])
                && !line.starts_with(['-', '/'])
                && !is_like_edge
        };
        if !is_row(self.head) || !self.head.contains('#') && !self.text.lines().nth(1).is_some_and(is_row) {
            return None;
        }
        let message = "this looks like a row of a maze, outside any drawing";
        Some(self.block(self.extent(looks_like_row), message, self.how_to_fence().1, vec![]))
    }

    /// Effects that are grouped by their indentation, as in Python.
    fn indented_effects(&self) -> Option<Block> {
        let extent = self.extent(|line| line.trim().is_empty() || indent_of(line) > self.indent);
        let has_braces = code_in(extent).any(|token| token.is("{"));
        if !self.first.is_any(&["move", "action", "each"]) || has_braces || extent.lines().count() == 1 {
            return None;
        }
        let explanation = "write `move NAME if CONDITION {`, then one effect a line, and `}` below the last";
        let rewriting = with_braces(extent, self.indent);
        Some(self.block(extent, "effects stand in `{ }`", explanation.into(), vec![rewriting]))
    }

    /// A heading above lines that are indented, or that start with dashes.
    fn list(&self) -> Option<Block> {
        let is_item = |line: &str| {
            line.trim_start().starts_with("- ") || !line.trim().is_empty() && indent_of(line) > self.indent
        };
        let extent = self.extent(is_item);
        let items = extent.lines().skip(1).map(|line| line.trim().trim_start_matches("- ")).collect_vec();
        if !self.is_heading() || items.is_empty() {
            return None;
        }
        let heading = self.first.text;
        let mut rewritings = vec![];
        if !extent.contains('#') {
            let list = items.iter().map(|item| item.trim_end_matches(',')).join(", ");
            rewritings.push(format!("{heading} {list}"));
        }
        rewritings.push(items.iter().map(|item| format!("{heading} {item}")).join("\n"));
        if self.first.is_any(&[
            "rules",
            "constraints",
            "edges",
            "graph",
            "legend",
            "variables",
            "moves",
            "actions",
        ]) {
            rewritings.push(items.join("\n"));
        }
        let explanation = match vocabulary::example(heading) {
            Some(example) => format!("it is written like `{example}`"),
            None => "drop the heading and any dashes, and write one statement a line".into(),
        };
        let has_dashes = extent.lines().skip(1).any(|line| line.trim_start().starts_with("- "));
        let message = if has_dashes {
            "this is not YAML: a list stands on one line, without dashes"
        } else {
            "indenting does not join lines into one statement"
        };
        Some(self.block(extent, message, explanation, rewritings))
    }
}

fn code_in(text: &str) -> impl Iterator<Item = Token<'_>> {
    tokens(text, 0).filter(|token| !token.is_trivia())
}

/// Of a line that is one item in a list of strings.
fn string_in(line: &str) -> Option<&str> {
    line.trim().trim_end_matches(',').strip_prefix(['"', '\''])?.strip_suffix(['"', '\''])
}

fn indent_of(line: &str) -> usize {
    line.chars().take_while(|&c| c == ' ' || c == '\t').count()
}

/// The first line opens a block, and so does each that ends in `:`.
fn with_braces(block: &str, head_indent: usize) -> String {
    let closer = |indent: usize| format!("{}}}", " ".repeat(indent));
    let mut lines = vec![];
    let mut open = vec![];
    for (number, line) in block.lines().enumerate() {
        let Some(last) = code_in(line).last() else {
            lines.push(line.to_owned());
            continue;
        };
        let indent = if number == 0 { head_indent } else { indent_of(line) };
        while let Some(outer) = open.pop_if(|outer| *outer >= indent) {
            lines.push(closer(outer));
        }
        if number == 0 || last.is(":") {
            let code =
                if last.is_any(&[":", "do", "then"]) { &line[..last.start] } else { &line[..last.end()] };
            lines.push(format!("{} {{{}", code.trim_end(), &line[last.end()..]));
            open.push(indent);
        } else {
            lines.push(line.to_owned());
        }
    }
    lines.extend(open.into_iter().rev().map(closer));
    lines.join("\n")
}
