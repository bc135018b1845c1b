//! Files of data, read into the statements and lists that they stand for.

mod dimacs;
mod dot;
mod edge_list;
mod matrix;
mod table;
mod written;

use std::path::Path;

pub use written::{written_import, written_list};

use super::ast::{
    Amount, Edge, EdgeForm, Expr, ExprKind, File, Heuristic, HeuristicBody, Import, Imported, Mention,
    NodeNames, Statement, StatementKind,
};
use super::build::normalised;
use super::lists::Lists;
use super::rounded_decimal;
use crate::diagnostic::words::quoted;
use crate::diagnostic::{Ceiling, Code, Diagnostic, Diagnostics, Fault, SourceId, Sources, Span};
use crate::limits::{Limits, Stop};
use table::{Row, Table};

/// About what the tree and the model take for each byte of a file.
const BYTES_PER_BYTE: u64 = 10;

/// A graph, as far as it has been read.
struct Reader<'a> {
    text: &'a str,
    source: SourceId,
    names: &'a mut NodeNames,
    warnings: &'a mut Diagnostics,
    has_rounded: bool,
    has_unread_cost: bool,
    decimal_mark: Option<char>,
    /// Those that the file declares, if it does.
    nodes: Vec<Mention>,
    edges: Vec<Edge>,
}

fn has_extension(path: &str, extensions: &[&str]) -> bool {
    Path::new(path)
        .extension()
        .is_some_and(|own| extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension)))
}

/// Whether a file's name says that it is a graph, which states its own directions.
pub fn is_graph_file(path: &str) -> bool {
    has_extension(path, dimacs::EXTENSIONS) || has_extension(path, dot::EXTENSIONS)
}

/// Whether a text is a list of edges that has these nodes.
pub fn lists_edges_among(text: &str, nodes: &[&String]) -> bool {
    let (mut names, mut warnings) = Default::default();
    let is_list = Reader::new(text, SourceId::MAIN, &mut names, &mut warnings).edge_list(true).is_ok();
    is_list && nodes.iter().all(|node| names.contains(node.as_str()))
}

/// Puts what each `Import` holds in its place. `find` gives its source, or reports why it has none.
pub fn import_all(
    file: &mut File,
    sources: &mut Sources,
    found: &mut Diagnostics,
    limits: &Limits,
    mut find: impl FnMut(&Import, Span, &mut Sources) -> Result<Option<SourceId>, Stop>,
) -> Result<(), Stop> {
    let mut lists = Lists::default();
    for statement in std::mem::take(&mut file.statements) {
        let StatementKind::Import(import) = &statement.kind else {
            lists.add(statement, file);
            continue;
        };
        let mut imported = None;
        if let Some(source) = find(import, statement.span, sources)? {
            let text = sources.get(source).text();
            limits.check_room_for(text.len() as u64 * BYTES_PER_BYTE)?;
            let read = Reader::new(text, source, &mut file.node_names, found).statements(import);
            imported = read.map_err(|error| found.push(*error)).ok();
        }
        file.has_imported_edges |= matches!(import.holds, Imported::Edges(_));
        let Some(imported) = imported else {
            file.damage.spans.push(statement.span);
            file.statements.push(statement);
            continue;
        };
        for kind in imported {
            lists.add(Statement::implied(kind, statement.span), file);
        }
    }
    Ok(())
}

/// A file's lines: numbers if all are, or else texts. Where some have several fields, each is a list.
pub fn list(sources: &Sources, source: SourceId, limits: &Limits) -> Result<Result<Expr, Fault>, Stop> {
    let text = sources.get(source).text();
    limits.check_room_for(text.len() as u64 * BYTES_PER_BYTE)?;
    Ok(Table::read(text.into(), source).and_then(|table| {
        let whole = sources.whole(source);
        Ceiling::ELEMENTS.check(table.rows().map(Row::len).sum(), whole)?;
        let are_numbers = table.rows().flat_map(Row::fields).all(|field| field.parse::<i64>().is_ok());
        let are_lists = table.rows().any(|row| row.len() > 1);
        let item = |field: &str, span| match field.parse() {
            Ok(number) if are_numbers => Expr { kind: ExprKind::Number(number), span },
            _ => Expr { kind: ExprKind::String(normalised(field)), span },
        };
        let line = |row: Row| match are_lists {
            true => Expr {
                kind: ExprKind::List(row.fields().map(|field| item(field, row.span)).collect()),
                span: row.span,
            },
            false => item(row.field(0), row.span),
        };
        Ok(Expr { kind: ExprKind::List(table.rows().map(line).collect()), span: whole })
    }))
}

fn bad_data(message: impl Into<String>, span: Span, label: &str, help: impl Into<String>) -> Fault {
    Diagnostic::new(Code::Data, message).at(span, label).help(help).into()
}

impl<'a> Reader<'a> {
    fn new(text: &'a str, source: SourceId, names: &'a mut NodeNames, warnings: &'a mut Diagnostics) -> Self {
        Self {
            text,
            source,
            names,
            warnings,
            has_rounded: false,
            has_unread_cost: false,
            decimal_mark: None,
            nodes: vec![],
            edges: vec![],
        }
    }

    fn statements(mut self, Import { path, holds }: &Import) -> Result<Vec<StatementKind>, Fault> {
        let misfit = |message: &str, help: &str| {
            Diagnostic::new(Code::Data, message).at(path.span, "named here").help(help)
        };
        match holds {
            Imported::Estimates(name) => {
                let body = HeuristicBody::Table(self.estimates()?);
                return Ok(vec![StatementKind::Heuristic(Heuristic { name: name.clone(), body })]);
            }
            Imported::Edges(None) if has_extension(&path.text, dimacs::EXTENSIONS) => self.dimacs()?,
            Imported::Edges(None) if has_extension(&path.text, dot::EXTENSIONS) => self.dot()?,
            Imported::Edges(None) => {
                let help = "write `two-way`, `one-way` or `matrix` after its name";
                return Err(misfit("nothing says which way these edges run", help).into());
            }
            Imported::Edges(Some(_)) if is_graph_file(&path.text) => {
                return Err(misfit(
                    "a file of this format says which way its edges run",
                    "leave out `two-way`, `one-way` or `matrix`",
                )
                .into());
            }
            Imported::Edges(Some(EdgeForm::Matrix)) => self.matrix()?,
            Imported::Edges(Some(form)) => self.edge_list(*form == EdgeForm::OneWay)?,
        }
        if self.edges.is_empty() && self.nodes.is_empty() {
            return Err(misfit("there is no edge in this file", "write one a line, as in `A, B, 4`").into());
        }
        let nodes = (!self.nodes.is_empty()).then_some(StatementKind::Nodes(self.nodes));
        Ok(nodes.into_iter().chain([StatementKind::Edges(self.edges)]).collect())
    }

    fn node(&mut self, name: &str, span: Span) -> Result<Mention, Fault> {
        if name.trim().is_empty() {
            return Err(bad_data(
                "a node needs a name",
                span,
                "one here is empty",
                "fill it in, or remove the line",
            ));
        }
        let known = self.names.get_index_of(name);
        let name = known
            .unwrap_or_else(|| self.names.insert_full(normalised(&name.replace('\u{a0}', " ")).into()).0);
        Ok(Mention { name: name as u32, span })
    }

    fn amount(&mut self, written: &str, span: Span) -> Result<Amount, Fault> {
        let Some((value, is_exact)) = number(written) else {
            let message = match written {
                "" => "this row has no cost".into(),
                _ if rounded_decimal(&written.replacen(',', ".", 1)).is_some() => {
                    format!("the comma in `{written}` could mark thousands or decimals")
                }
                _ => format!("`{}` is not a number that can be a cost", quoted(written)),
            };
            return Err(bad_data(
                message,
                span,
                "not understood",
                "write it like `4`, `2.5` or `1500`, with no unit",
            ));
        };
        if let Some(mark) = written.chars().find(|&mark| ".,".contains(mark))
            && *self.decimal_mark.get_or_insert(mark) != mark
        {
            let help = "write decimals with a point, and thousands with nothing";
            return Err(bad_data(
                "some costs have a point and some a comma",
                span,
                "unlike an earlier one",
                help,
            ));
        }
        if !is_exact && !std::mem::replace(&mut self.has_rounded, true) {
            let message =
                format!("costs in this file are rounded to {} decimal places", super::DECIMAL_PLACES);
            let warning = Diagnostic::new(Code::Rounded, message).at(span, "this has more");
            self.warnings.push(warning.help("paths that differ by less than that may be taken for equal"));
        }
        Ok(Amount::Decimal(value, span))
    }

    fn add_edge(
        &mut self,
        [from, to]: [&str; 2],
        cost: Option<&str>,
        is_one_way: bool,
        span: Span,
    ) -> Result<(), Fault> {
        let cost = cost.map(|cost| self.amount(cost, span)).transpose()?;
        let edge = Edge { from: self.node(from, span)?, to: self.node(to, span)?, is_one_way, cost };
        self.edges.push(edge);
        Ok(())
    }

    fn left_out(&mut self, span: Span, what: &str) {
        let warning = Diagnostic::new(Code::LikeATitle, format!("this is taken for {what}, and left out"))
            .at(span, "no edge");
        self.warnings.push(warning.help("if it is one, put a header such as `from to` above it"));
    }

    /// Rows of a node and its estimate, perhaps below a header.
    fn estimates(&mut self) -> Result<Vec<(Mention, Amount)>, Fault> {
        let table = Table::without_comments(self.text, self.source)?;
        let is_above =
            |row: &Row| !row.fields().any(|field| number(field).is_some() || self.names.contains(field));
        let mut estimates = vec![];
        for row in table.rows().skip(table.rows().take_while(is_above).count()) {
            if row.len() != 2 {
                let help = "a row is a node and its estimate; put a name with blanks in double quotes";
                return Err(bad_data("this row does not have two fields", row.span, "not understood", help));
            }
            let estimate = match row.field(1) {
                word if ["inf", "infinity", "∞"].contains(&word.to_lowercase().as_str()) => {
                    Amount::Decimal(Amount::INFINITE, row.span)
                }
                number => self.amount(number, row.span)?,
            };
            estimates.push((self.node(row.field(0), row.span)?, estimate));
        }
        Ok(estimates)
    }
}

/// With a decimal point, or with a comma that could not be one of thousands.
fn number(written: &str) -> Option<(i128, bool)> {
    match written.split_once(',') {
        None => rounded_decimal(written),
        Some((whole, places)) if places.len() != 3 || whole == "0" => {
            rounded_decimal(&format!("{whole}.{places}"))
        }
        Some(_) => None,
    }
}
