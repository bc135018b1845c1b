//! What to say of a name that cannot be declared or used where it stands.

use itertools::Itertools;

use super::Scope;
use crate::diagnostic::words::choices;
use crate::diagnostic::{Code, Diagnostic, Span, closest};
use crate::expr::names::{BuiltIn, Symbol, SymbolKind};
use crate::expr::resolve::wanted::Wanted;
use crate::syntax::ast::{Kind, Text};
use crate::syntax::vocabulary;

impl Scope<'_> {
    pub fn is_foreign_type(&self, name: &str) -> bool {
        vocabulary::is_foreign_type(name) && self.alike(name).next().is_none()
    }

    pub(super) fn report_duplicate(&mut self, name: &Text, first: usize) {
        let first = &self.names.symbols[first];
        let duplicate = Diagnostic::new(
            Code::DuplicateName,
            format!("`{}` is already the name of {}", name.text, first.kind.with_article()),
        )
        .at(name.span, "declared again here");
        let help = match first.kind {
            SymbolKind::Entity => {
                format!("remove or rename one; several alike are written `2 {}`", name.text)
            }
            SymbolKind::Side if first.span.is_none() => {
                "rename it, or name the sides yourself: `sides near, far`".into()
            }
            _ => "remove or rename one".into(),
        };
        self.diagnostics.push(with_declaration(duplicate.help(help), first, "also declared here"));
    }

    pub(super) fn ambiguous(&self, name: &str, span: Span, candidates: &[usize]) -> Diagnostic {
        let spellings = choices(candidates.iter().map(|&id| &self.names.symbols[id].name));
        Diagnostic::new(Code::AmbiguousName, format!("`{name}` could mean {spellings}"))
            .at(span, "these differ only in letter case")
            .help("spell it exactly as it was declared")
    }

    /// Where any value may stand, it is lowering that checks the type.
    pub(super) fn wrong_kind(&self, symbol: &Symbol, span: Span, wanted: Wanted) -> Option<Diagnostic> {
        let needs_its_kind = symbol.kind == SymbolKind::Move
            || matches!(
                wanted,
                Wanted::Side | Wanted::Attribute | Wanted::Function | Wanted::Target | Wanted::Parameter
            );
        if !needs_its_kind || wanted.accepts(symbol.kind) {
            return None;
        }
        let kind = symbol.kind.with_article();
        let message = match wanted {
            Wanted::Target => format!("`{}` is {kind}, and only a `var` can be changed", symbol.name),
            _ => format!("`{}` is {kind}, which cannot stand here", symbol.name),
        };
        Some(self.with_choices(Diagnostic::new(Code::Type, message).at(span, kind), wanted))
    }

    pub(super) fn too_early(&self, symbol: &Symbol, span: Span) -> Option<Diagnostic> {
        use SymbolKind::*;
        let is_ordered = self.above_only && matches!(symbol.kind, Param | Enum | EnumValue | Def | Group);
        if !is_ordered || symbol.statement < self.statement {
            return None;
        }
        let error = if symbol.statement == self.statement {
            Diagnostic::new(Code::UsedTooEarly, format!("`{}` is defined in terms of itself", symbol.name))
                .help("a `param`, `def` or `group` may use only those above it")
        } else {
            Diagnostic::new(Code::UsedTooEarly, format!("`{}` is used above its declaration", symbol.name))
                .help("move the declaration above this line")
        };
        Some(error.at(span, "used here"))
    }

    fn known(&self, wanted: Wanted) -> impl Iterator<Item = &str> {
        let is_global = |symbol: &&Symbol| !matches!(symbol.kind, SymbolKind::Local | SymbolKind::Scratch);
        let globals = self.names.symbols.iter().filter(is_global);
        // Without a drawing, a slip is hardly for `up` or `stay`.
        let built_ins = BuiltIn::names().filter(move |&name| {
            (self.has_drawing || name == "bool")
                && BuiltIn::named(name).is_some_and(|it| self.offers(it, wanted))
        });
        let symbols = self.locals.iter().map(|&id| &self.names.symbols[id]).chain(globals);
        symbols
            .filter(move |symbol| wanted.accepts(symbol.kind))
            .map(|symbol| symbol.name.as_str())
            .chain(wanted.keywords().iter().copied())
            .chain(built_ins.map(|name| -> &str { name }))
    }

    fn with_choices(&self, problem: Diagnostic, wanted: Wanted) -> Diagnostic {
        match self.known(wanted).next() {
            Some(_) => problem.help(format!("it can be {}", choices(self.known(wanted)))),
            None => problem,
        }
    }

    pub(super) fn unknown(&mut self, name: &str, span: Span, wanted: Wanted) -> Diagnostic {
        let unknown =
            Diagnostic::new(Code::UnknownName, format!("there is {} called `{name}`", wanted.noun()))
                .at(span, "not declared");
        let unknown = self.with_remedy(unknown, name, wanted);
        match (self.meant_by(name, wanted), wanted) {
            (Some(meant), _) => unknown.did_you_mean(span, &meant),
            (None, Wanted::AmountOf(entity)) => {
                self.excused.insert(name.to_lowercase());
                missing_comma(name, span, entity)
            }
            (None, Wanted::Target) => {
                self.excused.insert(name.to_lowercase());
                unknown
            }
            (None, _) => unknown,
        }
    }

    fn meant_by(&self, name: &str, wanted: Wanted) -> Option<String> {
        let numerals =
            ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
        if let Some(number) = numerals.iter().position(|numeral| numeral.eq_ignore_ascii_case(name)) {
            return Some(number.to_string());
        }
        let truth_values = ["true", "false"].into_iter().filter(|_| matches!(wanted, Wanted::Value));
        let synonym = match (wanted, name.to_lowercase().as_str()) {
            (Wanted::Domain, "boolean") => Some("bool"),
            (Wanted::Entity | Wanted::Party, "all" | "everything" | "everybody") => Some("everyone"),
            // In `start` and `goal` it would stand for all of them.
            (Wanted::Entity, "anybody" | "anything" | "someone" | "any") => Some("anyone"),
            _ => None,
        };
        closest(name, self.known(wanted).chain(truth_values)).or(synonym).map(String::from)
    }

    fn with_remedy(&self, unknown: Diagnostic, name: &str, wanted: Wanted) -> Diagnostic {
        match (wanted, name.to_lowercase().as_str()) {
            (Wanted::Function, "list") => {
                unknown.help("`list` needs a range, as in `list(i in 1..n: i * i)`")
            }
            (Wanted::Value | Wanted::Domain, "grid" | "cell" | "height" | "width" | "symbols")
                if !self.has_drawing =>
            {
                unknown
                    .help("it has a meaning in a file that has a `grid`; or declare it with `param` or `var`")
            }
            (Wanted::Domain, word) if vocabulary::is_foreign_type(word) => {
                unknown.help("there are no types; give the values, as a range `LOW..HIGH` or as a list")
            }
            (Wanted::Function, "range") => {
                unknown.help("a range is written `1..n`, and has no step; or list the values, as in `[3, 2, 1]`")
            }
            (Wanted::Domain | Wanted::Value, "sides") if self.kind == Kind::River => unknown
                .help("a rule is read on each side in turn, without being told, as in `require sheep >= wolves`"),
            (Wanted::Function, _) => {
                let functions = self.known(wanted).take(40).map(|name| format!("`{name}`")).join(", ");
                unknown.help(format!("write it with `def`, or use one of {functions}"))
            }
            (Wanted::Target, "grid") if self.has_drawing => unknown
                .help("the drawing never changes; change a copy: `var tile[p in grid]: symbols = grid[p]`"),
            (Wanted::Target, "collected") if self.kind == Kind::Maze => {
                unknown.help("a maze's `collected` can only be read; a prize is taken by ending a move on it")
            }
            (Wanted::Target | Wanted::Value, "me" | "player" | "walker" | "pos" | "position" | "at")
                if self.kind == Kind::Maze =>
            {
                unknown.help("the walker's cell is called `here`")
            }
            (Wanted::Target, _) => unknown.help(format!(
                "for a value within this move, write `let {name} = …`; for a part of the state, declare it with `var`"
            )),
            (Wanted::Value, _) if self.kind == Kind::River => unknown.help(format!(
                "declare it with `param`, `var` or `def`; as an entity; or as an attribute, `entities ox({name}: 3)`"
            )),
            (Wanted::Party, "none" | "nobody" | "someone" | "somebody" | "anybody" | "any") => {
                unknown.help("name them; a goal may also count them, as in `goal count(everyone on left) == 0`")
            }
            (Wanted::Entity | Wanted::Party, _) => unknown.help("add it to the `entities` line"),
            (Wanted::Attribute, _) => {
                unknown.help(format!("give it to each entity, as in `entities ox({name}: 3)`"))
            }
            (Wanted::Parameter, _) if self.known(wanted).next().is_none() => {
                unknown.help(format!("this file has no `param`; declare one with `param {name} = 3`"))
            }
            (Wanted::Value | Wanted::Domain, _) => unknown.help(match self.kind {
                Kind::Custom | Kind::River | Kind::Maze => "declare it with `var`, `param`, `enum` or `def`",
                Kind::Graph => "declare it with `param` or `def`",
            }),
            _ => self.with_choices(unknown, wanted),
        }
    }
}

/// Points also at where a symbol was declared, unless it is built in.
pub fn with_declaration(problem: Diagnostic, symbol: &Symbol, label: &str) -> Diagnostic {
    match symbol.span {
        Some(span) => problem.also(span, label),
        None => problem,
    }
}

pub fn reserved_name(name: &Text, kind: SymbolKind) -> Option<Diagnostic> {
    let is = |word: &str| name.text.eq_ignore_ascii_case(word);
    let is_reserved = match kind {
        SymbolKind::Entity | SymbolKind::Group => vocabulary::starts_river_statement(&name.text),
        SymbolKind::Side => ["boat", "sides", "departure", "arrival"].into_iter().any(is),
        _ => false,
    };
    if !is_reserved {
        return None;
    }
    let help = if is("boat") {
        "the boat is always there and is not listed; `boat capacity 2` gives its size"
    } else {
        "choose another name"
    };
    let message = format!("{} cannot be called `{}`", kind.with_article(), name.text);
    Some(
        Diagnostic::new(Code::ReservedName, message)
            .at(name.span, "this word has a meaning of its own")
            .help(help),
    )
}

/// `entities farmer wolf` reads as so many wolves.
fn missing_comma(name: &str, span: Span, entity: &Text) -> Diagnostic {
    let both = span.to(entity.span);
    let entity = &entity.text;
    let is_number = |text: &&str| text.parse::<u64>().is_ok();
    if let Some(number) = entity.strip_prefix(['x', 'X']).filter(is_number) {
        let error = Diagnostic::new(Code::UnknownName, "the number of an entity stands before it");
        let meant = format!("{number} {name}");
        return error.at(both, "said another way here").help(format!("write `{meant}`")).fix(both, meant);
    }
    let message = format!("`{name}` stands where the number of `{entity}` would, but it is not a `param`");
    let help = format!(
        "two entities are written `{name}, {entity}`; one, `{name}_{entity}`; \
         and a number of them, `3 {entity}`"
    );
    Diagnostic::new(Code::UnknownName, message)
        .at(span, "is a comma missing after this?")
        .help(help)
        .fix(both, format!("{name}, {entity}"))
}
