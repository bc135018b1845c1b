//! A file in canonical form, with each name spelled as it was declared.

use std::collections::HashMap;

use super::Error;
use super::typed::folded;
use crate::diagnostic::{Diagnosis, Diagnostics, Source, SourceId, Sources};
use crate::expr::resolve;
use crate::limits::Limits;
use crate::syntax::{format, parse};

/// Only syntax errors stand in the way.
pub fn formatted(source: Source, limits: &Limits) -> Result<String, Error> {
    let sources = Sources::new(source);
    let mut errors = Diagnostics::default();
    let file = parse(&sources, SourceId::MAIN, &mut errors, limits)?;
    if errors.has_errors() {
        return Err(Error::Invalid(Diagnosis { diagnostics: errors.into_sorted(), sources }));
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
