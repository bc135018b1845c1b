//! The names in force at one point of a file, and what to say when one is not.

use hashbrown::{HashMap, HashSet};
use itertools::Itertools;

use crate::diagnostic::words::choices;
use crate::diagnostic::{Code, Diagnostic, Diagnostics, Span, closest};
use crate::expr::names::{BuiltIn, Names, Symbol, SymbolKind};
use crate::syntax::ast::{File, Kind, Text};
use crate::syntax::vocabulary::{self, BuiltInHeuristic, BuiltInName, Function};

/// What a name is expected to be.
#[derive(Clone, Copy)]
pub enum Wanted<'a> {
    Value,
    /// A variable that is only written.
    Target,
    Entity,
    /// An entity, or `boat`.
    Party,
    Side,
    Attribute,
    Function,
    /// An enum, a list or `bool`.
    Domain,
    Parameter,
    /// A value, or a heuristic that is built in.
    Heuristic,
    /// The number in front of this entity.
    AmountOf(&'a Text),
}

impl Wanted<'_> {
    fn noun(self) -> &'static str {
        match self {
            Self::Entity | Self::Party => "no entity",
            Self::Side => "no side",
            Self::Attribute => "no attribute",
            Self::Function => "no function",
            Self::Target => "no variable",
            Self::Parameter | Self::AmountOf(_) => "no parameter",
            Self::Value | Self::Domain | Self::Heuristic => "nothing",
        }
    }

    fn accepts(self, kind: SymbolKind) -> bool {
        use SymbolKind::*;
        match self {
            Self::Entity | Self::Party => matches!(kind, Entity | Group | Everyone),
            Self::Side => kind == Side,
            Self::Attribute => kind == Attribute,
            Self::Function => kind == Def,
            Self::Target => matches!(kind, Var | Scratch),
            Self::Parameter | Self::AmountOf(_) => kind == Param,
            Self::Value | Self::Domain | Self::Heuristic => kind != Move,
        }
    }

    /// The words that may stand here without being names of anything.
    fn keywords(self) -> &'static [&'static str] {
        match self {
            Self::Party => &["boat"],
            Self::Function => Function::NAMES,
            Self::Heuristic => BuiltInHeuristic::NAMES,
            _ => &[],
        }
    }
}

pub struct Scope<'a> {
    names: Names,
    /// The symbols in force, by their lower-case spelling.
    visible: HashMap<String, Vec<usize>>,
    locals: Vec<usize>,
    built_ins: HashMap<String, usize>,
    has_drawing: bool,
    kind: Kind,
    /// Names already explained by another error.
    excused: HashSet<String>,
    pub statement: usize,
    above_only: bool,
    /// In `start` and `goal`, `all` is another word for `everyone`.
    pub knows_all: bool,
    diagnostics: &'a mut Diagnostics,
}

impl<'a> Scope<'a> {
    pub fn new(file: &File, diagnostics: &'a mut Diagnostics) -> Self {
        let excused = file.damage.words.iter().cloned().collect();
        Self {
            names: Names::default(),
            visible: HashMap::new(),
            locals: vec![],
            built_ins: HashMap::new(),
            has_drawing: file.drawing().is_some(),
            kind: file.kind(),
            excused,
            statement: 0,
            above_only: false,
            knows_all: false,
            diagnostics,
        }
    }

    pub fn finish(self) -> Names {
        self.names
    }

    pub fn declare_river(&mut self, has_sides: bool) {
        self.add("everyone", SymbolKind::Everyone, None);
        self.add("anyone", SymbolKind::Everyone, None);
        if !has_sides {
            self.add("left", SymbolKind::Side, None);
            self.add("right", SymbolKind::Side, None);
        }
    }

    fn add(&mut self, name: &str, kind: SymbolKind, span: Option<Span>) -> usize {
        let id = self.new_symbol(name, kind, span);
        self.visible.entry(name.to_lowercase()).or_default().push(id);
        id
    }

    fn new_symbol(&mut self, name: &str, kind: SymbolKind, span: Option<Span>) -> usize {
        let id = self.names.symbols.len();
        self.names.symbols.push(Symbol {
            name: name.into(),
            kind,
            span,
            statement: self.statement,
            last_read: None,
        });
        if let Some(span) = span {
            self.names.meanings.insert(span, id);
        }
        id
    }

    fn alike(&self, name: &str) -> impl DoubleEndedIterator<Item = usize> {
        self.visible.get(&name.to_lowercase()).into_iter().flatten().copied()
    }

    fn exact(&self, name: &str) -> Option<usize> {
        self.alike(name).rfind(|&id| self.names.symbols[id].name == name)
    }

    pub fn declare(&mut self, name: &Text, kind: SymbolKind) {
        if let Some(error) = reserved_name(name, kind) {
            self.diagnostics.push(error);
        }
        let Some(id) = self.exact(&name.text) else {
            self.add(&name.text, kind, Some(name.span));
            return;
        };
        let is_same_kind = self.names.symbols[id].kind == kind;
        // Many entities may have one attribute.
        if is_same_kind && kind == SymbolKind::Attribute {
            self.names.meanings.insert(name.span, id);
            return;
        }
        self.report_duplicate(name, id);
        // Which of the two a use means is now unknown.
        if !is_same_kind {
            self.visible.remove(&name.text.to_lowercase());
            self.excused.insert(name.text.to_lowercase());
        }
    }

    pub fn bind(&mut self, name: &Text, kind: SymbolKind) {
        self.bind_hiding(name, kind, &[SymbolKind::Move]);
    }

    /// Of a `def`.
    pub fn bind_parameter(&mut self, name: &Text) {
        self.bind_hiding(name, SymbolKind::Local, &[SymbolKind::Move, SymbolKind::Var, SymbolKind::Param]);
    }

    fn bind_hiding(&mut self, name: &Text, kind: SymbolKind, may_hide: &[SymbolKind]) {
        if let Some(id) =
            self.exact(&name.text).filter(|&id| !may_hide.contains(&self.names.symbols[id].kind))
        {
            self.report_duplicate(name, id);
        }
        let id = self.add(&name.text, kind, Some(name.span));
        self.locals.push(id);
    }

    fn report_duplicate(&mut self, name: &Text, first: usize) {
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

    /// Names bound inside end with it.
    pub fn block(&mut self, inside: impl FnOnce(&mut Self)) {
        let outer = self.locals.len();
        inside(self);
        for id in self.locals.split_off(outer) {
            self.visible
                .entry(self.names.symbols[id].name.to_lowercase())
                .or_default()
                .retain(|&other| other != id);
        }
    }

    pub fn above_only(&mut self, inside: impl FnOnce(&mut Self)) {
        self.above_only = true;
        inside(self);
        self.above_only = false;
    }

    /// The statement that declares the `param` that a setting names.
    pub fn parameter(&mut self, name: &Text) -> Option<usize> {
        self.read(name, Wanted::Parameter);
        self.names.at(name.span).map(|symbol| symbol.statement)
    }

    /// Of two values for one `param`, only the later counts.
    pub fn warn_of_repeated_settings<'t>(&mut self, names: impl Iterator<Item = &'t Text>) {
        let mut latest = HashMap::new();
        for name in names {
            let Some(id) = self.names.id_at(name.span) else { continue };
            if let Some(earlier) = latest.insert(id, name.span) {
                let message = format!("`{}` is set twice, and only one value can count", name.text);
                let warning = Diagnostic::new(Code::SetTwice, message).at(earlier, "this value is not used");
                self.diagnostics.push(warning.help("remove one; to try several values, use `puzzle sweep`"));
            }
        }
    }

    pub fn read(&mut self, name: &Text, wanted: Wanted) {
        self.read_name(&name.text, name.span, wanted);
    }

    pub fn read_name(&mut self, name: &str, span: Span, wanted: Wanted) {
        let means_everyone = self.knows_all
            && name.eq_ignore_ascii_case("all")
            && !matches!(wanted, Wanted::Function)
            && self.alike(name).next().is_none();
        let name = if means_everyone && self.exact("everyone").is_some() { "everyone" } else { name };
        let is_keyword = wanted.keywords().iter().any(|word| word.eq_ignore_ascii_case(name));
        let built_in = BuiltIn::named(name).filter(|&built_in| self.offers(built_in, wanted));
        let mut candidates = self.meanings_of(name);
        if is_keyword || built_in.is_some() {
            candidates.retain(|&id| wanted.accepts(self.names.symbols[id].kind));
        }
        let problem = match candidates[..] {
            [] if is_keyword || self.excused.contains(&name.to_lowercase()) => return,
            _ if self.diagnostics.is_full() => return,
            [] => match built_in {
                Some(built_in) => return self.use_built_in(name, built_in, span),
                None => self.unknown(name, span, wanted),
            },
            [id] => {
                let symbol = &self.names.symbols[id];
                match self.wrong_kind(symbol, span, wanted).or_else(|| self.too_early(symbol, span)) {
                    Some(problem) => with_declaration(problem, symbol, "declared here"),
                    None => return self.record_use(id, span, wanted),
                }
            }
            _ => self.ambiguous(name, span, &candidates),
        };
        self.diagnostics.push(problem);
    }

    /// The symbol spelled exactly so, or else those that differ just in case and are not hidden.
    fn meanings_of(&self, name: &str) -> Vec<usize> {
        match self.exact(name) {
            Some(id) => vec![id],
            None => {
                self.alike(name).filter(|&id| self.exact(&self.names.symbols[id].name) == Some(id)).collect()
            }
        }
    }

    /// Whether a built-in name has a meaning in this file and this place.
    fn offers(&self, built_in: BuiltIn, wanted: Wanted) -> bool {
        use BuiltInName::*;
        let is_domain = matches!(wanted, Wanted::Domain);
        let is_value = is_domain || matches!(wanted, Wanted::Value | Wanted::Heuristic);
        match built_in {
            BuiltIn::Direction(_) | BuiltIn::Other(Directions | Diagonals) => is_value,
            BuiltIn::Other(Bool | Direction) => is_domain,
            BuiltIn::Other(Cell) => is_domain && self.has_drawing,
            BuiltIn::Other(Grid | Height | Width | Symbols) => is_value && self.has_drawing,
            BuiltIn::Other(Here | Collected) => is_value && self.kind == Kind::Maze,
        }
    }

    /// It gets a symbol when it is first used, but never becomes visible, so that it clashes with nothing.
    fn use_built_in(&mut self, name: &str, built_in: BuiltIn, span: Span) {
        let name = name.to_lowercase();
        let id = match self.built_ins.get(&name) {
            Some(&id) => id,
            None => self.new_symbol(&name, SymbolKind::BuiltIn(built_in), None),
        };
        self.built_ins.insert(name, id);
        self.names.meanings.insert(span, id);
    }

    fn record_use(&mut self, id: usize, span: Span, wanted: Wanted) {
        self.names.meanings.insert(span, id);
        if !matches!(wanted, Wanted::Target | Wanted::Parameter) {
            self.names.symbols[id].last_read = Some(span);
        }
    }

    fn ambiguous(&self, name: &str, span: Span, candidates: &[usize]) -> Diagnostic {
        let spellings = choices(candidates.iter().map(|&id| &self.names.symbols[id].name));
        Diagnostic::new(Code::AmbiguousName, format!("`{name}` could mean {spellings}"))
            .at(span, "these differ only in letter case")
            .help("spell it exactly as it was declared")
    }

    /// Where any value may stand, it is lowering that checks the type.
    fn wrong_kind(&self, symbol: &Symbol, span: Span, wanted: Wanted) -> Option<Diagnostic> {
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

    fn too_early(&self, symbol: &Symbol, span: Span) -> Option<Diagnostic> {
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

    fn unknown(&mut self, name: &str, span: Span, wanted: Wanted) -> Diagnostic {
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
            (Wanted::Entity | Wanted::Party, "anybody" | "anything" | "someone" | "any") => Some("anyone"),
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
            (Wanted::Domain, "int" | "integer" | "number" | "nat") => {
                unknown.help("a number's domain is a range, such as `0..9`")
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
            (Wanted::Target, _) => unknown.help(format!(
                "for a value within this move, write `let {name} = …`; for a part of the state, declare it with `var`"
            )),
            (Wanted::Value, _) if self.kind == Kind::River => unknown.help(format!(
                "declare it with `param`, `var` or `def`; as an entity; or as an attribute, `entities ox({name}: 3)`"
            )),
            (Wanted::Entity | Wanted::Party, _) => unknown.help("add it to the `entities` line"),
            (Wanted::Attribute, _) => {
                unknown.help(format!("give it to each entity, as in `entities ox({name}: 3)`"))
            }
            (Wanted::Parameter, _) if self.known(wanted).next().is_none() => {
                unknown.help(format!("this file has no `param`; declare one with `param {name} = 3`"))
            }
            (Wanted::Value | Wanted::Domain, _) => unknown.help(match self.kind {
                Kind::Custom | Kind::River => "declare it with `var`, `param`, `enum` or `def`",
                Kind::Maze | Kind::Graph => "declare it with `param` or `def`",
            }),
            _ => self.with_choices(unknown, wanted),
        }
    }
}

/// Points also at where a symbol was declared, unless it is built in.
fn with_declaration(problem: Diagnostic, symbol: &Symbol, label: &str) -> Diagnostic {
    match symbol.span {
        Some(span) => problem.also(span, label),
        None => problem,
    }
}

fn reserved_name(name: &Text, kind: SymbolKind) -> Option<Diagnostic> {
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
