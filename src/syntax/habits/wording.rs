//! Words that are misspelt, borrowed from English, or left out.

use itertools::Itertools;

use super::{Proposal, Scene};
use crate::diagnostic::words::{choices, quoted};
use crate::diagnostic::{Code, closest, is_near};
use crate::syntax::grammar::{Rule, is_reserved};
use crate::syntax::token::{Token, TokenKind};
use crate::syntax::vocabulary::{self, VERBS};

/// Other words for the same thing.
const SYNONYMS: &[(&str, &[&str])] = &[
    (
        "entities",
        &["items", "objects", "things", "people", "characters", "actors", "animals", "passengers", "agents"],
    ),
    ("sides", &["banks", "shores", "locations", "places"]),
    ("capacity", &["size", "holds", "seats", "carries", "fits", "limit", "max"]),
    ("boat", &["raft", "ferry", "canoe", "ship", "bridge"]),
    ("rows", &["drives", "steers", "sails", "pilots", "paddles", "operates"]),
    ("puzzle", &["title", "name", "problem"]),
    ("param", &["const", "constant", "let", "parameter"]),
    ("var", &["variable", "state", "int"]),
    ("def", &["function", "fn", "func", "define"]),
    ("move", &["action", "operator", "transition"]),
    ("goal", &["end", "finish", "target", "exit", "win"]),
    ("start", &["initial", "init", "begin", "initially"]),
    ("maze", &["map", "labyrinth"]),
    ("grid", &["board", "level"]),
    ("require", &["constraint", "invariant", "always", "ensure", "assert"]),
    ("forbid", &["never", "unsafe", "conflict"]),
    ("unless", &["without", "except"]),
    ("present", &["there", "here", "around", "nearby", "watching", "watches"]),
    ("absent", &["away", "gone", "missing", "leaves"]),
];

const ROWERS: &[&str] =
    &["driver", "drivers", "rower", "rowers", "pilot", "operator", "captain", "needs", "requires"];

fn is_keyword(word: &str) -> bool {
    vocabulary::keywords().any(|keyword| keyword.eq_ignore_ascii_case(word))
}

pub fn reserved_name(scene: &Scene) -> Option<Proposal> {
    let declares =
        scene.starts_with(&["entities", "entity", "sides", "group", "enum", "param", "var", "def", "move"]);
    let word = scene.found().filter(|found| declares && found.is_word() && is_reserved(found.text))?;
    scene.before().filter(|before| before.start == 0 || before.is_any(&[",", "=", ":", "(", "and"]))?;
    let message = format!("`{}` is a reserved word, so it cannot be a name", word.text);
    let proposal = Proposal::replace(Code::ReservedName, message, word.bytes(), format!("{}_", word.text));
    Some(proposal.label("reserved").help("choose another name, as in {}"))
}

pub fn articles(scene: &Scene) -> Option<Proposal> {
    let is_article = |word: &Token, next: &Token| {
        word.is_any(&["the", "a", "an"])
            && next.is_word()
            && (word.is("the") || !is_keyword(next.text) || next.is("boat"))
    };
    let articles =
        scene.tokens.iter().tuple_windows().filter(|(word, next)| is_article(word, next)).collect_vec();
    let (first, _) = articles.first()?;
    let message = format!("names stand without `{}`", first.text.to_lowercase());
    let proposal = Proposal::replace(Code::Habit, message, first.bytes(), "").label("leave it out");
    Some(Proposal {
        edits: articles.iter().map(|(word, next)| (word.start..next.start, String::new())).collect(),
        ..proposal
    })
}

/// Whole statements that are worded another way.
pub fn phrases(scene: &Scene) -> Vec<Proposal> {
    let text = scene.text;
    let tokens = &scene.tokens[..];
    let whole = 0..text.trim_end().len();
    let after = |index: usize| {
        let next = tokens[index + 1..].iter().find(|token| !token.is_any(&[":", "=", "is"]));
        next.map_or("", |next| text[next.start..].trim_end_matches(['.', ';', ' ']))
    };
    let mut proposals = vec![];

    if let Some(index) = tokens
        .iter()
        .take(2)
        .position(|token| token.is_any(ROWERS))
        .filter(|&index| index == 0 || tokens[0].is("boat"))
    {
        let proposal = Proposal::replace(
            Code::Habit,
            "who may take the boat is said with `rows`",
            whole.clone(),
            format!("{} rows", after(index)),
        );
        proposals.push(proposal.label("not a statement"));
    }
    if let Some(verb) = tokens
        .iter()
        .position(|token| token.is_any(&["row", "rows", "drive", "steer"]))
        .filter(|&verb| verb > 0 && !is_keyword(tokens[0].text))
    {
        let who = tokens[..verb]
            .iter()
            .filter(|token| !token.is_any(&["only", "can", "must", "may", "always"]))
            .map(|token| token.text)
            .join(" ");
        let proposal = Proposal::replace(
            Code::Habit,
            "who may take the boat is said with just `rows`",
            whole.clone(),
            format!("{} rows", who.replace(" ,", ",")),
        );
        proposals.push(proposal.alone());
    }
    if scene.starts_with(&["rule", "rules", "constraint", "constraints"]) && !after(0).is_empty() {
        let message = format!("a rule stands on its own, without `{}` in front", tokens[0].text);
        proposals.push(Proposal {
            blamed: tokens[0].bytes(),
            ..Proposal::replace(Code::Habit, message, whole.clone(), after(0)).label("leave it out")
        });
    }
    if let Some(verb) = tokens
        .iter()
        .position(|token| token.is_any(&["starts", "start", "begins", "ends", "end"]))
        .filter(|&verb| verb > 0)
    {
        let keyword = if tokens[verb].is_any(&["ends", "end"]) { "goal" } else { "start" };
        let line = format!("{keyword} {} {}", text[..tokens[verb].start].trim(), after(verb));
        proposals.push(Proposal::replace(
            Code::Habit,
            format!("`{keyword}` comes first"),
            whole.clone(),
            line,
        ));
    }
    if let Some(then) =
        tokens.iter().position(|token| token.is("then")).filter(|_| scene.starts_with(&["if", "when"]))
    {
        let rule = format!("{} if {}", after(then), text[tokens[0].end()..tokens[then].start].trim());
        proposals.push(Proposal::replace(Code::Habit, "a rule's condition comes last", whole.clone(), rule));
    }
    if let [one, and, other, verb, ..] = tokens
        && and.is("and")
        && VERBS.iter().any(|known| known.starts_with(&verb.text.to_lowercase()))
    {
        let rule = format!("{} {}s {}", one.text, verb.text.trim_end_matches('s'), other.text);
        proposals.push(Proposal::replace(
            Code::Habit,
            "a rule's verb stands between the two",
            one.start..verb.end(),
            rule,
        ));
    }
    if let Some(apart) = tokens
        .iter()
        .position(|token| token.is_any(&["cannot", "can", "must", "never", "mustn", "may"]))
        .filter(|&at| at > 0)
    {
        let names = tokens
            .iter()
            .filter(|token| token.is_word() && !token.is_any(FILLER) && !is_reserved(token.text))
            .map(|token| token.text)
            .collect_vec();
        let guarded = match names[..] {
            [subject, victim] => Some(format!("{subject} harms {victim}")),
            [subject, victim, guardian] => {
                Some(format!("{subject} harms {victim} unless {guardian} present"))
            }
            _ => None,
        };
        proposals.extend(guarded.map(|rule| {
            let proposal = Proposal::replace(
                Code::Habit,
                "who must not be left together is said with a verb such as `eats` or `harms`",
                whole,
                rule,
            );
            let help = "write {}, and say when: `unless farmer present`, \
                        or `if everyone == 2` for the two alone";
            Proposal { blamed: tokens[apart].bytes(), ..proposal.help(help).alone() }
        }));
    }
    proposals
}

const FILLER: &[&str] = &[
    "cannot", "can", "must", "mustn", "may", "t", "never", "be", "left", "stay", "together", "without",
    "the", "eat",
];

pub fn misspellings(scene: &Scene) -> Vec<Proposal> {
    let mut proposals = vec![];
    for typed in scene.suspects().filter(|token| token.is_word() && !is_reserved(token.text)) {
        let near = vocabulary::keywords()
            .filter(|keyword| !typed.is(keyword) && keyword.len() > 2 && is_near(typed.text, keyword));
        for keyword in
            near.sorted_by_key(|keyword| strsim::damerau_levenshtein(&typed.text.to_lowercase(), keyword))
        {
            let proposal = Proposal::replace(
                Code::Misspelt,
                format!("`{}` is not a word of the language", typed.text),
                typed.bytes(),
                keyword,
            );
            proposals
                .push(proposal.label("not understood").help(format!("did you mean `{keyword}`? Write {{}}")));
        }
        for (keyword, _) in SYNONYMS.iter().filter(|(_, others)| typed.is_any(others)) {
            let proposal = Proposal::replace(
                Code::Habit,
                format!("the word for this is `{keyword}`"),
                typed.bytes(),
                *keyword,
            );
            proposals.push(proposal.label(format!("use `{keyword}`")));
        }
    }
    proposals
}

pub fn unknown_verb(scene: &Scene) -> Option<Proposal> {
    let verb = scene
        .found()
        .filter(|found| found.is_word() && !is_keyword(found.text) && scene.expects(Rule::VERB))?;
    let known = closest(verb.text, VERBS.iter().copied()).unwrap_or(VERBS[0]);
    let proposal = Proposal::replace(
        Code::Misspelt,
        format!("`{}` is not a verb of the language", quoted(verb.text)),
        verb.bytes(),
        known,
    );
    Some(proposal.label("not understood").help(format!("a rule's verb is {}: {{}}", choices(VERBS))))
}

pub fn missing_keyword(scene: &Scene) -> Vec<Proposal> {
    let opening = |keyword: &str| {
        Proposal::replace(
            Code::Syntax,
            format!("this line needs `{keyword}` in front"),
            0..0,
            format!("{keyword} "),
        )
        .alone()
    };
    let mut proposals = vec![];
    let [first, second, ..] = scene.tokens[..] else { return proposals };
    if !is_keyword(first.text) {
        if second.is(",") {
            proposals.push(opening("entities"));
        }
        proposals.extend([opening("param"), opening("var"), opening("move")]);
    }
    if first.is("var") && scene.found().is_none() {
        let low = scene.tokens.iter().skip_while(|token| !token.is(":")).nth(1);
        let value = low.map_or("0", |low| {
            if low.kind == TokenKind::Number {
                low.text
            } else if low.is("bool") {
                "false"
            } else {
                "0"
            }
        });
        let end = scene.text.trim_end().len();
        proposals.push(
            Proposal::replace(
                Code::Syntax,
                "a variable needs a value to start from",
                end..end,
                format!(" = {value}"),
            )
            .label("it belongs here"),
        );
    }
    proposals
}
