//! The names in force at one point of a file.

mod mistakes;

use hashbrown::{HashMap, HashSet};

use super::wanted::Wanted;
use crate::diagnostic::{Code, Diagnostic, Diagnostics, Span};
use crate::expr::names::{BuiltIn, Names, Symbol, SymbolKind};
use crate::syntax::ast::{File, Kind, Text};
use crate::syntax::vocabulary::BuiltInName;
use mistakes::{reserved_name, with_declaration};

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
            BuiltIn::Other(Here) => (is_value || matches!(wanted, Wanted::Target)) && self.kind == Kind::Maze,
            BuiltIn::Other(Collected) => is_value && self.kind == Kind::Maze,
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

    /// It must be a parameter, as a setting's must, but here its value is used.
    pub fn read_in_sentence(&mut self, blank: &Text) {
        self.read(blank, Wanted::Parameter);
        if let Some(&id) = self.names.meanings.get(&blank.span) {
            self.names.symbols[id].last_read = Some(blank.span);
        }
    }

    fn record_use(&mut self, id: usize, span: Span, wanted: Wanted) {
        self.names.meanings.insert(span, id);
        if !matches!(wanted, Wanted::Target | Wanted::Parameter) {
            self.names.symbols[id].last_read = Some(span);
        }
    }
}
