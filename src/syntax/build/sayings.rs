//! Builds the author's own sentences.

use pest::iterators::Pair;

use super::{Builder, Built, Parts, normalised};
use crate::diagnostic::{Code, Diagnostic};
use crate::syntax::ast::{Saying, Text};
use crate::syntax::grammar::{Rule as R, is_whole};

impl Builder<'_> {
    /// All that stand anywhere in a statement.
    pub(super) fn sayings(&self, statement: &Pair<R>) -> Built<Vec<Saying>> {
        // A list of edges may be long.
        if !statement.as_str().contains('"') {
            return Ok(vec![]);
        }
        let sayings = statement.clone().into_inner().flatten().filter(|part| part.as_rule() == R::saying);
        sayings.map(|saying| self.saying(Parts::of(saying).one(R::string))).collect()
    }

    fn saying(&self, string: Pair<R>) -> Built<Saying> {
        let written = string.as_str();
        let sentence = self.string(string);
        if sentence.text.trim().is_empty() {
            let error = Diagnostic::new(Code::BadValue, "this says nothing").at(sentence.span, "it is empty");
            return Err(error.help("write a sentence for a player to read, or remove `says`").into());
        }
        let blanks = written.match_indices('{').filter_map(|(brace, _)| {
            let rest = &written[brace + 1..];
            let (name, after) = rest.split_at(rest.find(['{', '}'])?);
            let start = sentence.span.start() + brace + 1;
            let span = sentence.span.source.span(start..start + name.len());
            (after.starts_with('}') && is_whole(R::name, name)).then(|| Text { text: normalised(name), span })
        });
        Ok(Saying { blanks: blanks.collect(), sentence })
    }
}
