//! Words that are misspelt, borrowed from English, or left out.

use itertools::Itertools;

use crate::diagnostic::{Code, is_near};
use crate::syntax::advice::proposal::{CORRECTED, Proposal, Scene};
use crate::syntax::grammar::is_reserved;
use crate::syntax::token::Token;
use crate::syntax::vocabulary::{self, is_keyword};

/// Other words for the same thing.
const SYNONYMS: &[(&str, &[&str])] = &[
    (
        "entities",
        &["items", "objects", "things", "people", "characters", "actors", "animals", "passengers", "agents"],
    ),
    ("sides", &["banks", "shores", "locations", "places"]),
    ("boat", &["raft", "ferry", "canoe", "ship", "bridge"]),
    ("eats", &["devours", "devour", "kills", "kill", "bites", "bite", "hunts", "destroys", "consumes"]),
    ("harms", &["hurts", "hurt", "beats", "hits", "robs", "chases", "bullies", "endangers"]),
    ("nodes", &["vertices", "cities", "states", "towns"]),
    ("wall", &["obstacle", "obstacles", "blocked", "block"]),
    ("open", &["floor", "free", "empty", "path", "unlock", "unlocks"]),
    ("portal", &["teleport", "teleports", "teleporter", "teleporters", "warp"]),
    ("moves", &["directions", "movement"]),
    ("heuristic", &["h", "estimate", "estimates"]),
    ("puzzle", &["title", "name", "problem"]),
    ("param", &["const", "constant", "let", "parameter"]),
    ("var", &["variable", "variables", "vars", "state", "int"]),
    ("enum", &["type", "domain"]),
    ("def", &["function", "fn", "func", "define"]),
    ("move", &["action", "operator", "transition"]),
    ("goal", &["end", "finish", "target", "exit", "win", "destination", "objective"]),
    ("start", &["initial", "init", "begin", "initially", "source", "entrance"]),
    ("maze", &["map", "labyrinth"]),
    ("grid", &["board", "level"]),
    ("require", &["constraint", "invariant", "always", "ensure", "assert"]),
    ("forbid", &["never", "unsafe", "conflict", "avoid", "forbidden"]),
    ("unless", &["without", "except"]),
    ("present", &["there", "here", "around", "nearby", "watching", "watches"]),
    ("absent", &["away", "gone", "missing", "leaves"]),
];

pub fn is_synonym(word: &Token) -> bool {
    SYNONYMS.iter().any(|(_, others)| word.is_any(others))
}

pub fn reserved_name(scene: &Scene) -> Option<Proposal> {
    let declares =
        scene.starts_with(&["entities", "entity", "sides", "group", "enum", "param", "var", "def", "move"]);
    let word = scene.found().filter(|found| declares && found.is_word() && is_reserved(found.text))?;
    let before = scene.before()?;
    if before.start > 0 && !before.is_any(&[",", "=", ":", "(", "and"]) {
        return None;
    }
    let message = format!("`{}` is a reserved word, so it cannot be a name", word.text);
    let proposal = Proposal::replace(Code::ReservedName, message, word.bytes(), format!("{}_", word.text));
    Some(proposal.label("reserved").help(format!("choose another name, as in {CORRECTED}")))
}

pub fn articles(scene: &Scene) -> Option<Proposal> {
    let is_article = |word: &Token, next: &Token| {
        word.is_any(&["the", "a", "an"])
            && !scene.context.declares(word.text)
            && next.is_word()
            && (word.is("the") || scene.context.declares(next.text) || next.is("boat"))
    };
    let articles =
        scene.tokens.iter().tuple_windows().filter(|(word, next)| is_article(word, next)).collect_vec();
    let (first, _) = articles.first()?;
    let message = format!("names stand without `{}`", first.text.to_lowercase());
    let edits = articles.iter().map(|(word, next)| (word.start..next.start, String::new())).collect();
    Some(Proposal::new(Code::Habit, message, first.bytes()).edits(edits).label("leave it out"))
}

pub fn misspellings(scene: &Scene) -> Vec<Proposal> {
    let mut proposals = vec![];
    // The first word, and then the others that may have led the parser astray, nearest first.
    let suspects = scene.tokens.first().into_iter().chain(scene.so_far().iter().skip(1).rev().take(4));
    let is_unknown =
        |word: &&Token| word.is_word() && !is_reserved(word.text) && !scene.context.declares(word.text);
    for typed in suspects.filter(is_unknown) {
        for (keyword, _) in SYNONYMS.iter().filter(|(_, others)| typed.is_any(others)) {
            let message = format!("the word for `{}` is `{keyword}`", typed.text);
            let proposal = Proposal::replace(Code::Habit, message, typed.bytes(), *keyword);
            proposals.push(proposal.label(format!("use `{keyword}`")));
        }
        let near = vocabulary::keywords()
            .filter(|keyword| !typed.is(keyword) && keyword.len() > 2 && is_near(typed.text, keyword));
        for keyword in
            near.sorted_by_key(|keyword| strsim::damerau_levenshtein(&typed.text.to_lowercase(), keyword))
        {
            let why =
                if is_keyword(typed.text) { "does not fit here" } else { "is not a word of the language" };
            let message = format!("`{}` {why}", typed.text);
            let help = format!("did you mean `{keyword}`? Write {CORRECTED}");
            let proposal = Proposal::replace(Code::Misspelt, message, typed.bytes(), keyword);
            proposals.push(proposal.label("not understood").help(help));
        }
    }
    proposals
}

pub fn missing_keyword(scene: &Scene) -> Vec<Proposal> {
    let opening = |keyword: &str| {
        Proposal::replace(
            Code::Syntax,
            format!("this line needs `{keyword}` in front"),
            0..0,
            format!("{keyword} "),
        )
        .remote()
    };
    let mut proposals = vec![];
    let [first, second, ..] = scene.tokens[..] else { return proposals };
    if !is_keyword(first.text) {
        if second.is(",") {
            proposals.push(opening("entities"));
        }
        proposals.extend([opening("param"), opening("var"), opening("move")]);
    }
    proposals
}
