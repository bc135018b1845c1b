//! Graphviz's DOT. An edge costs its `weight`, or else its `label` if that is a number, or else 1.

use hashbrown::DefaultHashBuilder;
use indexmap::IndexMap;
use indexmap::map::Entry;
use itertools::{Itertools, iproduct};
use pest::Parser;
use pest::error::InputLocation;
use pest::iterators::{Pair, Pairs};

use super::{Reader, bad_data, number};
use crate::diagnostic::{Ceiling, Code, Diagnostic, Fault, Span};
use crate::syntax::ast::{Edge, Mention};

pub const EXTENSIONS: &[&str] = &["dot", "gv"];

#[derive(pest_derive::Parser)]
#[grammar = "grammar/dot.pest"]
struct Dot;

/// What is said of some edges.
#[derive(Clone, Default)]
struct Attributes {
    weight: Option<String>,
    label: Option<String>,
    /// `forward`, `back`, `both` or `none`.
    direction: Option<String>,
    /// As `len=4` or `label="4 km"` may.
    may_hold_cost: bool,
}

struct Scope {
    is_directed: bool,
    defaults: Attributes,
    depth: usize,
}

impl Reader<'_> {
    /// A statement at a time, since the tree of a whole file takes some thirty times its size.
    pub(super) fn dot(&mut self) -> Result<(), Fault> {
        let mut rest = self.text;
        let head = self.take(Rule::head, &mut rest)?;
        let is_directed = head.clone().any(|part| part.as_rule() == Rule::DIGRAPH);
        let is_strict = head.clone().any(|part| part.as_rule() == Rule::STRICT);
        let mut scope = Scope { is_directed, defaults: Attributes::default(), depth: 1 };
        let mut nodes = IndexMap::<_, _, DefaultHashBuilder>::default();
        while let Some(next) = self.take(Rule::next, &mut rest)?.find(|next| next.as_rule() != Rule::EOI) {
            for node in self.statement(next, &mut scope)? {
                nodes.entry(node.name).or_insert(node);
            }
        }
        self.nodes = nodes.into_values().collect();
        if is_strict {
            self.merge_repeated_edges(is_directed);
        }
        Ok(())
    }

    /// The parts of what `rest` begins with.
    fn take<'t>(&self, rule: Rule, rest: &mut &'t str) -> Result<Pairs<'t, Rule>, Fault> {
        let mut parsed = Dot::parse(rule, rest).map_err(|error| {
            let (InputLocation::Pos(at) | InputLocation::Span((at, _))) = error.location;
            let at = self.text.len() - rest.len() + at;
            let word = self.text[at..].split(char::is_whitespace).next().unwrap_or_default();
            let help = "a file is one graph, such as `digraph { A -> B [weight=4] }`; put a name that is not one word in double quotes";
            bad_data("this is not Graphviz's DOT", self.source.span(at..at + word.len()), "not expected here", help)
        })?;
        let whole = parsed.next().expect("the rule is not silent");
        *rest = &rest[whole.as_span().end()..];
        Ok(whole.into_inner())
    }

    /// In a `strict` graph, an edge that is named again is the same edge, with a new cost if it is given one.
    fn merge_repeated_edges(&mut self, is_directed: bool) {
        let mut merged: IndexMap<_, Edge> = IndexMap::new();
        for edge in std::mem::take(&mut self.edges) {
            let (from, to) = (edge.from.name, edge.to.name);
            match merged.entry(if is_directed { (from, to) } else { (from.min(to), from.max(to)) }) {
                Entry::Occupied(mut first) if edge.cost.is_some() => first.get_mut().cost = edge.cost,
                entry => _ = entry.or_insert(edge),
            }
        }
        self.edges = merged.into_values().collect();
    }

    fn span(&self, pair: &Pair<Rule>) -> Span {
        let start = self.text.len() - pair.get_input().len() + pair.as_span().start();
        self.source.span(start..start + pair.as_str().trim_end().len())
    }

    /// Returns its nodes.
    fn body(&mut self, body: Pair<Rule>, outer: &Scope) -> Result<Vec<Mention>, Fault> {
        Ceiling::NESTING.check(outer.depth, self.span(&body))?;
        let mut scope = Scope { defaults: outer.defaults.clone(), depth: outer.depth + 1, ..*outer };
        let mut nodes = vec![];
        for statement in body.into_inner() {
            nodes.extend(self.statement(statement, &mut scope)?);
        }
        Ok(nodes.into_iter().unique_by(|node| node.name).collect())
    }

    fn statement(&mut self, statement: Pair<Rule>, scope: &mut Scope) -> Result<Vec<Mention>, Fault> {
        match statement.as_rule() {
            Rule::chain => return self.chain(statement, scope),
            Rule::edge_defaults => scope.defaults.take_in(&statement),
            _ => {}
        }
        Ok(vec![])
    }

    fn chain(&mut self, chain: Pair<Rule>, scope: &Scope) -> Result<Vec<Mention>, Fault> {
        let span = self.span(&chain);
        let mut attributes = scope.defaults.clone();
        attributes.take_in(&chain);
        let mut groups = vec![];
        for part in chain.into_inner() {
            match part.as_rule() {
                Rule::ends => groups.push(self.ends(part, scope)?),
                Rule::arrow if (part.as_str() == "->") != scope.is_directed => {
                    let help = "a `digraph` has `->`, and a `graph` has `--`";
                    return Err(bad_data(
                        "this edge is not of its graph's kind",
                        self.span(&part),
                        "the wrong arrow",
                        help,
                    ));
                }
                _ => {}
            }
        }
        let cost = attributes.weight.or(attributes.label.filter(|label| number(label).is_some()));
        if cost.is_none()
            && attributes.may_hold_cost
            && groups.len() > 1
            && !std::mem::replace(&mut self.has_unread_cost, true)
        {
            let warning =
                Diagnostic::new(Code::MissingCost, "this edge has no `weight`, and its `label` is no number")
                    .at(span, "so it costs 1");
            self.warnings.push(warning.help("write its cost as `weight=4`"));
        }
        let direction =
            attributes.direction.unwrap_or(if scope.is_directed { "forward" } else { "none" }.into());
        for (tails, heads) in groups.iter().tuple_windows() {
            Ceiling::ELEMENTS
                .check(self.edges.len().saturating_add(tails.len().saturating_mul(heads.len())), span)?;
            for (tail, head) in iproduct!(tails, heads) {
                let [from, to] = if direction == "back" { [head, tail] } else { [tail, head] }
                    .map(|&node| Mention { span, ..node });
                let cost = cost.as_ref().map(|cost| self.amount(cost, span)).transpose()?;
                self.edges.push(Edge {
                    from,
                    to,
                    is_one_way: matches!(&direction[..], "forward" | "back"),
                    cost,
                });
            }
        }
        Ok(groups.concat())
    }

    fn ends(&mut self, ends: Pair<Rule>, scope: &Scope) -> Result<Vec<Mention>, Fault> {
        let parts = ends.into_inner();
        if let Some(body) = parts.clone().find(|part| part.as_rule() == Rule::body) {
            return self.body(body, scope);
        }
        parts
            .filter(|part| part.as_rule() == Rule::id)
            .map(|id| self.node(&text_of(&id), self.span(&id)))
            .collect()
    }
}

impl Attributes {
    fn take_in(&mut self, statement: &Pair<Rule>) {
        for attribute in statement.clone().into_inner().filter(|part| part.as_rule() == Rule::attribute) {
            let Some((name, value)) = attribute.into_inner().map(|id| text_of(&id)).collect_tuple() else {
                continue;
            };
            let value = Some(value.trim().to_owned()).filter(|value| !value.is_empty());
            self.may_hold_cost |= ["label", "xlabel", "len", "cost"].contains(&&name[..])
                && value.as_ref().is_some_and(|value| value.starts_with(char::is_numeric));
            match &name[..] {
                "weight" => self.weight = value,
                "label" => self.label = value,
                "dir" => self.direction = value,
                _ => {}
            }
        }
    }
}

fn text_of(id: &Pair<Rule>) -> String {
    let piece = |piece: Pair<Rule>| {
        let written = piece.as_str();
        match piece.as_rule() {
            Rule::quoted | Rule::html => {
                written[1..written.len() - 1].replace("\\\"", "\"").replace("\\\n", "")
            }
            _ => written.into(),
        }
    };
    id.clone().into_inner().map(piece).collect()
}
