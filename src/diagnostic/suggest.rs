//! "Did you mean".

const LONGEST_WORD: usize = 64;

fn distance(typed: &str, known: &str) -> Option<usize> {
    if typed.len().max(known.len()) > LONGEST_WORD {
        return None;
    }
    let typed = typed.to_lowercase();
    let known = known.to_lowercase();
    let length = typed.chars().count().max(known.chars().count());
    let edits = strsim::damerau_levenshtein(&typed, &known);
    let is_close = edits <= (length / 3).max(1) && edits < length;
    let shares_stem = stem(&typed).len() > 1 && stem(&typed) == stem(&known);
    (is_close || shares_stem).then_some(edits)
}

/// `wolves` is three edits from `wolf`, but no less surely a slip for it.
fn stem(word: &str) -> &str {
    word.trim_end_matches("ves").trim_end_matches("ies").trim_end_matches(['f', 'e', 'y', 's'])
}

pub fn is_near(typed: &str, known: &str) -> bool {
    distance(typed, known).is_some()
}

/// The known word that `typed` is most likely a slip for.
pub fn closest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let near = known.into_iter().filter_map(|word| Some((distance(typed, word)?, word)));
    near.min_by_key(|&(edits, _)| edits).map(|(_, word)| word)
}
