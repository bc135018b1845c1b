//! The moves that a line lists. Each word is part of a move, or is known to carry no other meaning.

use itertools::Itertools;

use super::Entry;
use super::claim::{self, Claim, Measure};
use super::numbers::{self, Prefix, TIMES};
use super::reader::{Failure, Reader};
use super::talk::NOUNS;
use super::words::{Words, closed, has_any, is_among, is_break, is_number};
use crate::kinds::{Term, direction_meant};

const FILLERS: &str =
    "to then and finally next first go move walk step expands visits reaches a* bfs dfs ucs";

/// A move, and the words before and after it.
#[derive(Clone, Copy)]
struct Phrase<'a> {
    text: &'a str,
    term: Term,
    before: Words<'a>,
    rest: Words<'a>,
}

impl Phrase<'_> {
    /// Whether more than blanks part it from its neighbours.
    fn stands_apart(&self) -> bool {
        let has_begun = self.before.at == 0 || is_break(self.before.gap());
        has_begun && (self.rest.is_at_break() || numbers::count(self.rest).is_some())
    }
}

impl<'a> Reader<'a, '_> {
    pub fn read_moves(&mut self, line: &'a str) -> Result<(), Failure> {
        let mut words = Words { has_arrow_moves: self.has_arrow_moves(line), ..Words::of(line) };
        let mut prefix = None;
        while let Some(word) = words.peek() {
            let gap = words.gap();
            self.meter.work(100 + gap.len() + word.len())?;
            if gap.matches("->").count() > 1 || gap.contains("''") || gap.contains("\"\"") {
                return Err(self.unreadable(line, "a move seems to be missing from it"));
            }
            words = if self.is_step_number(words) {
                self.step += 1;
                words.after_one()
            } else if let Some(rest) = self.read_value(words) {
                rest
            } else if let Some(rest) = self.read_claim(words)? {
                rest
            } else if let Some(phrase) = self.phrase(words)? {
                self.read_phrase(phrase, prefix.take())?
            } else if let Some((number, rest)) =
                numbers::prefix(words).filter(|_| prefix.is_none() && !self.vocabulary.is_run(word))
            {
                prefix = Some(number);
                rest
            } else if word != line && (is_among(word, FILLERS) || is_among(word, NOUNS)) {
                words.after_one()
            } else {
                self.read_compound(words, prefix.take())?
            };
        }
        let total = line.rsplit('=').next().unwrap_or_default().trim();
        match prefix {
            Some(_) if is_number(total) => self.claim(Claim { measure: Measure::Unnamed, written: total }),
            Some(_) => Err(self.unreadable(line, "a number in it goes with no move")),
            None => Ok(()),
        }
    }

    /// Between words or cells, `→` only parts them, unless other arrows are moves too.
    fn has_arrow_moves(&mut self, line: &str) -> bool {
        if !self.vocabulary.has_directions {
            return false;
        }
        let has_words = line.contains(|c: char| c.is_alphabetic() && !"vVxX".contains(c));
        let has_cells = line.contains(',') && line.contains(|c: char| c.is_ascii_digit());
        let has_others = line.contains(['←', '↑', '↓']);
        let are_moves = (!has_words || has_others) && !has_cells && !line.contains("->");
        let is_doubtful = if are_moves { has_words } else { line.starts_with('→') };
        self.note_doubt(is_doubtful, "its arrows may be moves, or only stand beside them");
        are_moves
    }

    /// Whether the next word is the `2.` of `1. up 2. left`.
    fn is_step_number(&self, words: Words) -> bool {
        let is_next = |word: &str| {
            word.parse() == Ok(self.step.saturating_add(1)) && !self.vocabulary.holds_moves(word)
        };
        let after = words.after_one();
        self.step > 0
            && words.peek().is_some_and(is_next)
            && after.gap().starts_with(['.', ')'])
            && after.peek().is_some()
    }

    /// One that stands beside a place, such as its estimate.
    fn read_value(&mut self, words: Words<'a>) -> Option<Words<'a>> {
        let bare = || {
            let number = words.peek().filter(|&word| is_number(word))?;
            let is_assigned = has_any(words.gap(), ":=") && !words.gap().contains('>');
            let may_be_place = self.vocabulary.has_cells || self.vocabulary.holds_moves(number);
            ((is_assigned || !may_be_place) && claim::leading(words).is_none())
                .then(|| (number, words.after_one()))
        };
        let is_no_cell = |(inside, _): &(&str, Words)| {
            !inside.contains([',', '，']) || self.vocabulary.term(inside).is_none()
        };
        if !self.is_after_place {
            return None;
        }
        let bracketed = numbers::bracketed_value(words).filter(is_no_cell);
        let (value, rest) = bracketed.or_else(|| numbers::named_value(words)).or_else(bare)?;
        let is_estimate = Words::of(value).texts().any(|word| is_among(word, "h d n depth"));
        let written = Words::of(value).texts().filter(|word| is_number(word) && !is_estimate).exactly_one();
        let measure = if claim::is_about_cost(value) {
            Measure::Cost
        } else if has_any(words.gap(), "=([") && value != "0" {
            Measure::Length
        } else {
            Measure::Unnamed
        };
        // The terms of a sum are one value.
        self.values += usize::from(self.last_value.is_none() || !has_any(words.gap(), "+="));
        self.last_value = written.ok().map(|written| (self.line, Claim { measure, written }));
        Some(rest)
    }

    fn read_claim(&mut self, words: Words<'a>) -> Result<Option<Words<'a>>, Failure> {
        let is_move = |word: &str| !is_number(word) && self.vocabulary.term(word).is_some();
        match claim::leading(words) {
            Some((claim, rest)) if !words.peek().is_some_and(is_move) => {
                self.claim(claim).map(|()| Some(rest))
            }
            _ => Ok(None),
        }
    }

    /// The longest move that the words begin with.
    fn phrase(&mut self, before: Words<'a>) -> Result<Option<Phrase<'a>>, Failure> {
        const MOST_WORDS: usize = 12;
        let mut found: Option<Phrase> = None;
        for last in before.take(MOST_WORDS) {
            let Some(end) = closed(before.line, before.start(), last.end) else { continue };
            let (text, rest) = (&before.line[before.start()..end], before.from(end));
            if let Some(first) =
                found.filter(|first| first.term == Term::Direction && direction_meant(text).is_some())
            {
                return self.diagonal_or(first, Phrase { text, rest, ..first }).map(Some);
            }
            // A name may end in a full stop.
            let texts =
                [Some(text), before.line.get(before.start()..end + 1).filter(|text| text.ends_with('.'))];
            let phrase = |text| Some(Phrase { text, term: self.vocabulary.term(text)?, before, rest });
            found = texts.into_iter().flatten().find_map(phrase).or(found);
            if has_any(rest.gap(), ";|>→⇒⟶➔➜") {
                break;
            }
        }
        Ok(found)
    }

    /// Two directions that name a diagonal are that diagonal where they stand apart, or are joined by a dash.
    fn diagonal_or(&mut self, first: Phrase<'a>, both: Phrase<'a>) -> Result<Phrase<'a>, Failure> {
        let is_joined =
            both.text.contains('-') && !both.before.gap().contains('-') && !both.rest.gap().contains('-');
        let is_move = self.vocabulary.term(both.text).is_some();
        if is_move && (is_joined || both.stands_apart()) {
            return Ok(both);
        }
        let is_by_compass = !has_any(&both.text[..1], "duDU");
        if both.stands_apart()
            && (is_by_compass || [both.before, both.rest].iter().any(|side| has_any(side.gap(), ",;")))
        {
            return Err(self.unknown(both.text));
        }
        self.note_doubt(is_move, "two of its words may be one diagonal, or two moves");
        Ok(first)
    }

    fn read_phrase(&mut self, phrase: Phrase<'a>, prefix: Option<Prefix>) -> Result<Words<'a>, Failure> {
        let Phrase { text, term, before, mut rest } = phrase;
        let mut entry = Entry::new(self.line, text);
        let is_direction = term == Term::Direction;
        self.note_doubt(is_direction && self.is_after_place, "it has both cells and directions");
        self.note_doubt(
            is_direction && prefix.is_some() && before.gap().contains('('),
            "a count may be for several moves",
        );
        let is_move_next =
            rest.peek().is_some_and(|next| !is_number(next) && self.vocabulary.term(next).is_some());
        let mut count = numbers::count(rest).filter(|_| term != Term::Place && !is_move_next);
        if is_direction && prefix.is_none() && count.is_none() {
            let follows_filler =
                before.line[..before.at].rsplit(' ').next().is_some_and(|word| is_among(word, FILLERS));
            let is_first = before.at == 0 || follows_filler || is_break(before.gap());
            count = self.bare_count(rest, is_first && rest.gap() == " ")?;
        }
        if let Some((times, after)) = count {
            (entry.times, rest) = (times, after);
        }
        let gap = rest.gap();
        let is_number_next = rest.peek().is_some_and(is_number);
        let is_bracket_next = gap.starts_with('(') && !gap.starts_with("()");
        let takes_more = match term {
            Term::Action => {
                is_bracket_next || gap.trim().is_empty() && is_number_next && !self.is_step_number(rest)
            }
            Term::Place => is_bracket_next && is_move_next,
            Term::Direction => false,
        };
        if takes_more && count.is_none() && claim::leading(rest).is_none() {
            return Err(self.unknown(with_values(before)));
        }
        let is_assigned = has_any(gap, ":=") && !gap.contains('>') && rest.peek().is_some();
        if is_assigned && (!is_number_next || gap.contains('(')) {
            return Err(self.unreadable(before.line, "a move stands in it as a label would"));
        }
        entry.may_restate =
            rest.peek().is_some() && (before.at == 0 || before.gap() != gap && has_any(before.gap(), ",;"));
        self.add_numbered(entry, term, prefix)?;
        Ok(rest)
    }

    /// The `2` of `right 2, down 3`, but not that of `right 2 down`.
    fn bare_count(&mut self, words: Words<'a>, is_alone: bool) -> Result<Option<(u64, Words<'a>)>, Failure> {
        let Some(times) = words.peek().and_then(|word| word.parse().ok()) else { return Ok(None) };
        let after = words.after_one();
        let ends_in_number =
            words.line.trim_end_matches([')', ']', '.']).ends_with(|c: char| c.is_ascii_digit());
        let is_last = after.is_at_break() || ends_in_number;
        let is_beside = words.gap().trim_matches([' ', '(']).is_empty() && !self.is_step_number(words);
        // `right 3 steps` is a count, but `right down 2 steps` a claim.
        let has_unit =
            is_alone && after.peek().is_some_and(|next| is_among(next, "step steps cells squares"));
        let is_other = !has_unit && claim::leading(words).is_some() || self.phrase(words)?.is_some();
        Ok((is_beside && (is_last || has_unit) && !is_other)
            .then_some((times, if has_unit { after.after_one() } else { after })))
    }

    /// A word that holds several moves, or a move and a count: `RRDD`, `R2D2`, `2R2D`, `Rx2`.
    fn read_compound(&mut self, words: Words<'a>, mut prefix: Option<Prefix>) -> Result<Words<'a>, Failure> {
        let word = words.peek().unwrap_or_default();
        let has_counts_in_front = prefix.as_ref().is_some_and(|prefix| prefix.is_count);
        if self.vocabulary.is_run(word) && !has_counts_in_front {
            let term = if self.vocabulary.has_directions { Term::Direction } else { Term::Place };
            for (at, letter) in word.split_inclusive(|_| true).enumerate() {
                let entry = Entry { may_restate: at == 0, ..Entry::new(self.line, letter) };
                self.add_numbered(entry, term, prefix.take())?;
            }
            return Ok(words.after_one());
        }
        let mut rest = word;
        while !rest.is_empty() {
            let (name, digits) = rest.split_at(rest.find(|c: char| c.is_ascii_digit()).unwrap_or(rest.len()));
            let unsigned = name.strip_suffix(TIMES).filter(|_| !digits.is_empty());
            let name = unsigned.unwrap_or(name);
            let is_counted =
                |&term: &Term| term == Term::Direction || term == Term::Action && unsigned.is_some();
            let term = self
                .vocabulary
                .term(name)
                .filter(is_counted)
                .ok_or_else(|| self.unknown(with_values(words)))?;
            let (number, after) = numbers::split_digits(digits).unzip();
            let mut count = number.map(|number| Prefix { number, is_count: true });
            rest = after.unwrap_or(digits);
            if has_counts_in_front {
                std::mem::swap(&mut count, &mut prefix);
            }
            if number.is_none() && !rest.is_empty() {
                return Err(self.unknown(word));
            }
            self.add_numbered(Entry::new(self.line, name), term, count)?;
        }
        if prefix.is_some() { Err(self.unknown(word)) } else { Ok(words.after_one()) }
    }

    fn add_numbered(
        &mut self,
        mut entry: Entry<'a>,
        term: Term,
        prefix: Option<Prefix>,
    ) -> Result<(), Failure> {
        match (prefix, term) {
            (None, _) | (Some(Prefix { is_count: false, .. }), Term::Place) if entry.times > 0 => {}
            (Some(Prefix { number, is_count: false }), Term::Direction) => entry.number = Some(number),
            (Some(Prefix { number, is_count: false }), _) if number == self.entries().len() as u64 + 1 => {}
            (Some(Prefix { number: times @ 1.., is_count: true }), Term::Direction | Term::Action)
                if entry.times == 1 =>
            {
                entry.times = times
            }
            _ => {
                return Err(
                    self.unreadable(entry.text, "the number beside it is neither a count nor its step's")
                );
            }
        }
        self.add(entry, term)
    }
}

/// The next word, with any values after it: `pour(1, 9)`, `pour 1 9`.
fn with_values(words: Words<'_>) -> &str {
    let mut values = words.after_one().take(8);
    let end = if words.after_one().gap().starts_with('(') {
        values.find_map(|value| closed(words.line, words.start(), value.end))
    } else {
        values.take_while(|value| is_number(&words.line[value.clone()])).last().map(|value| value.end)
    };
    &words.line[words.start()..end.unwrap_or(words.after_one().at)]
}
