//! A diagnostic as a person reads it.

use std::fmt::Display;

use miette::{GraphicalReportHandler, GraphicalTheme, LabeledSpan, SourceCode};

use super::excerpt::Excerpt;
use super::words::printable;
use super::{Code, Diagnostic, Severity, Sources};

#[derive(Debug, thiserror::Error)]
#[error("{message}")]
struct Report {
    code: Code,
    message: String,
    help: Option<String>,
    excerpt: Option<Excerpt>,
}

impl miette::Diagnostic for Report {
    fn code(&self) -> Option<Box<dyn Display + '_>> {
        Some(Box::new(self.code.name()))
    }

    fn severity(&self) -> Option<miette::Severity> {
        Some(match self.code.severity() {
            Severity::Error => miette::Severity::Error,
            Severity::Warning => miette::Severity::Warning,
        })
    }

    fn help(&self) -> Option<Box<dyn Display + '_>> {
        Some(Box::new(self.help.as_ref()?))
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(self.excerpt.as_ref()?)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(self.excerpt.as_ref()?.labels.iter().cloned()))
    }
}

pub fn render(diagnostic: &Diagnostic, sources: &Sources, coloured: bool) -> String {
    let excerpt = diagnostic.label.as_ref().map(|label| {
        let related = diagnostic.related.iter().filter(|other| other.span.source == label.span.source);
        Excerpt::new(
            sources.get(label.span.source),
            &std::iter::once(label).chain(related).collect::<Vec<_>>(),
        )
    });
    let mut message = diagnostic.short_message();
    if excerpt.is_none() && diagnostic.code != Code::BadOption && !message.contains(&sources.main().name) {
        message = format!("{}: {message}", sources.main().name);
    }
    let mut help = diagnostic.short_help().map(|help| printable(&help));
    // A command is kept from being wrapped, so that it can be pasted.
    let command = help.as_mut().and_then(|help| Some(help.split_off(help.rfind("\ntry `puzzle ")?)));
    let report = Report { code: diagnostic.code, message: printable(&message), help, excerpt };

    let theme = if coloured { GraphicalTheme::unicode() } else { GraphicalTheme::unicode_nocolor() };
    let handler =
        GraphicalReportHandler::new_themed(theme).with_width(100).with_break_words(false).with_links(false);
    let mut text = String::new();
    handler.render_report(&mut text, &report).expect("a string accepts any text");
    if let Some(command) = command {
        text += &format!("        {}\n", command.trim_start());
    }
    text
}
