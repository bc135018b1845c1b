//! Source text, spans, the one diagnostic record, and its rendering.

mod ceiling;
mod code;
mod excerpt;
mod render;
mod source;
mod suggest;
pub mod words;

use std::collections::HashSet;

pub use ceiling::Ceiling;
pub use code::{Code, Severity};
pub use render::render;
pub use source::{Source, SourceId, Sources, Span};
pub use suggest::{closest, is_near};

/// One mistake or doubt, in the author's words.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    pub code: Code,
    pub message: String,
    /// Absent when no single place is to blame.
    pub label: Option<Label>,
    pub related: Option<Label>,
    pub help: Option<String>,
    pub fix: Option<Fix>,
}

/// A diagnostic on its way up through a `Result`, which the box keeps small.
pub type Fault = Box<Diagnostic>;

#[derive(Clone, Debug)]
pub struct Label {
    pub span: Span,
    pub text: String,
}

/// A correction that an editor can apply.
#[derive(Clone, Debug)]
pub struct Fix {
    pub span: Span,
    pub replacement: String,
    /// The help that holds if the fix proves wrong.
    other_help: Option<String>,
}

impl Fix {
    /// What a menu or a button calls it.
    pub fn title(&self) -> String {
        if self.replacement.is_empty() {
            return "Remove it".into();
        }
        format!("Write `{}`", words::quoted(&self.replacement))
    }
}

impl Diagnostic {
    pub fn new(code: Code, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), label: None, related: None, help: None, fix: None }
    }

    pub fn at(mut self, span: Span, text: impl Into<String>) -> Self {
        self.label = Some(Label { span, text: text.into() });
        self
    }

    pub fn also(mut self, span: Span, text: impl Into<String>) -> Self {
        self.related = Some(Label { span, text: text.into() });
        self
    }

    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    /// Below any that it has.
    pub fn add_help(&mut self, more: &str) {
        self.help = Some(self.help.take().map_or(more.into(), |help| format!("{help}\n{more}")));
    }

    /// A help that is given after the fix is withdrawn with it.
    pub fn fix(mut self, span: Span, replacement: impl Into<String>) -> Self {
        self.fix = Some(Fix { span, replacement: replacement.into(), other_help: self.help.clone() });
        self
    }

    pub fn without_fix(mut self) -> Self {
        if let Some(fix) = self.fix.take() {
            self.help = fix.other_help;
        }
        self
    }

    /// Offers `word` in place of the text at `span`.
    pub fn did_you_mean(self, span: Span, word: &str) -> Self {
        self.fix(span, word).help(format!("did you mean `{word}`?"))
    }

    pub fn span(&self) -> Option<Span> {
        self.label.as_ref().map(|label| label.span)
    }

    /// The message, cropped where a very long name has made it long.
    pub fn short_message(&self) -> String {
        words::cropped(&self.message, 300)
    }

    pub fn short_help(&self) -> Option<String> {
        self.help.as_ref().map(|help| words::cropped(help, 3_000))
    }

    pub fn is_error(&self) -> bool {
        self.code.severity() == Severity::Error
    }
}

/// Diagnostics with the texts that they point into, ready to be shown.
#[derive(Clone, Debug)]
pub struct Diagnosis {
    pub diagnostics: Vec<Diagnostic>,
    pub sources: Sources,
}

/// The diagnostics of one run. A mistake that a loop meets many times is kept once.
#[derive(Clone, Debug, Default)]
pub struct Diagnostics {
    list: Vec<Diagnostic>,
    seen: HashSet<(Code, Span)>,
    errors: usize,
}

impl Diagnostics {
    /// The most errors, and the most warnings, that one run reports.
    pub const MOST: usize = 50;

    pub fn push(&mut self, diagnostic: Diagnostic) {
        let alike = if diagnostic.is_error() { self.errors } else { self.list.len() - self.errors };
        if alike < Self::MOST
            && diagnostic.span().is_none_or(|span| self.seen.insert((diagnostic.code, span)))
        {
            self.errors += usize::from(diagnostic.is_error());
            self.list.push(diagnostic);
        }
    }

    pub fn has_errors(&self) -> bool {
        self.errors > 0
    }

    pub fn is_full(&self) -> bool {
        self.errors >= Self::MOST
    }

    /// In the order of the text.
    pub fn into_sorted(mut self) -> Vec<Diagnostic> {
        self.list.sort_by_key(|diagnostic| (diagnostic.span().is_none(), diagnostic.span()));
        self.list
    }
}

impl Extend<Diagnostic> for Diagnostics {
    fn extend<I: IntoIterator<Item = Diagnostic>>(&mut self, diagnostics: I) {
        for diagnostic in diagnostics {
            self.push(diagnostic);
        }
    }
}
