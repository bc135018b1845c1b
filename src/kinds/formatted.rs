//! A file in canonical form, with each name spelled as it was declared.

use std::collections::HashMap;

use super::typed::folded;
use super::{Error, Parsed};
use crate::diagnostic::{Diagnostics, Source, SourceId, Sources, Span};
use crate::expr::resolve;
use crate::limits::Limits;
use crate::syntax::{format, parse};

/// Only syntax errors stand in the way.
pub fn formatted(source: Source, limits: &Limits) -> Result<String, Error> {
    let sources = Sources::new(source);
    let mut errors = Diagnostics::default();
    let file = parse(&sources, SourceId::MAIN, &mut errors, limits)?;
    if errors.has_errors() {
        return Err(syntax_errors(&sources, &file.damage.spans, limits));
    }
    let names = resolve(&file, &file.expectations, &[], &mut Diagnostics::default());
    let is_written = |span, name: &str| folded(sources.text(span)) == folded(name);
    let spellings: HashMap<usize, &str> = names
        .mentions()
        .filter(|(span, symbol)| is_written(*span, &symbol.name))
        .map(|(span, symbol)| (span.start(), &symbol.name[..]))
        .collect();
    Ok(format(sources.main().text(), |offset| spellings.get(&offset).copied()))
}

/// As `check` words them, since only the whole file can tell which correction is right.
fn syntax_errors(sources: &Sources, unread: &[Span], limits: &Limits) -> Error {
    let source = Source::new(&sources.main().name, sources.main().text());
    let checked =
        Parsed::without_files(source, limits).map_err(Error::from).and_then(|file| file.check(limits));
    let mut error = checked.expect_err("a file that does not parse does not check");
    if let Error::Invalid(diagnosis) = &mut error {
        let is_unread = |span: Span| unread.iter().any(|statement| statement.touches(span));
        diagnosis.diagnostics.retain(|error| error.span().is_some_and(is_unread));
    }
    error
}
