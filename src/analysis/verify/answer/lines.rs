//! Tells what each line of an answer is: a heading, a figure, or moves with their label.

use itertools::Itertools;

use super::reader::{Failure, Reader};
use super::words::{Words, is_among, is_number};
use super::{Claim, Entry, Measure, Topic, claim, talk};
use crate::kinds::Term;

/// On one line, as in `Question 1: BFS: path = ...`.
const MOST_LABELS: usize = 3;

impl<'a> Reader<'a, '_> {
    pub fn read_lines(&mut self, text: &'a str) -> Result<(), Failure> {
        let framing = talk::framing(text).unwrap_or_default();
        let has_bare_numbers = self.has_bare_step_numbers(text);
        let mut is_in_table = false;
        for (at, line) in text.lines().enumerate() {
            self.meter.work(100 + line.len())?;
            (self.line, self.text, self.is_after_place) = (at + 1, line, false);
            is_in_table |= talk::is_table_heading(line);
            if framing.iter().any(|lines| lines.contains(&at)) || talk::is_table_heading(line) {
                continue;
            }
            match talk::table_row(line).filter(|_| is_in_table) {
                Some((node, _)) if self.vocabulary.term(node).is_none() => return Err(self.unknown(node)),
                Some((node, costs)) => self
                    .add(Entry { costs: costs.map(Box::new), ..Entry::new(self.line, node) }, Term::Place)?,
                None => self.read_line(without_comment(line), has_bare_numbers)?,
            }
        }
        if let [first, .., last] = self.entries() {
            let has_ends = first.text == "S"
                && last.text == "E"
                && self.entries().iter().any(|entry| is_among(entry.text, "r d right down"));
            self.note_doubt(
                has_ends && self.vocabulary.has_directions,
                "`S` and `E` may be its ends, or south and east",
            );
        }
        // A lone value at the end is the path's cost.
        let total = self.last_value.filter(|_| self.values == 1);
        self.answer.claims.extend(total);
        Ok(())
    }

    /// Whether three lines or more count up, each with a number in front of something else.
    fn has_bare_step_numbers(&self, text: &str) -> bool {
        let numbers = text.lines().filter_map(|line| talk::split_step_number(line, true, self.vocabulary));
        let mut numbers = numbers.map(|(number, _)| number);
        !self.vocabulary.has_directions
            && numbers.clone().nth(2).is_some()
            && (1..).zip(&mut numbers).all(|(step, number)| step == number)
    }

    fn read_line(&mut self, line: &'a str, has_bare_numbers: bool) -> Result<(), Failure> {
        let numbered = talk::split_step_number(line, has_bare_numbers, self.vocabulary);
        let mut rest = line;
        if let Some((number, after)) = numbered {
            (self.step, rest) = (number, after);
        }
        if self.answer.lists.is_empty()
            && !self.vocabulary.is_of_states
            && let Some(start) = talk::stated_start(unwrapped(rest), self.vocabulary)
        {
            return Ok(self.meter.push(&mut self.answer.said_of_start, Entry::new(self.line, start))?);
        }
        for _ in 0..=MOST_LABELS {
            rest = self.read_claims(rest)?;
            if self.read_whole(rest)? {
                return Ok(());
            }
            let Some((label, list)) = talk::split_label(rest, self.vocabulary) else { break };
            let (topic, list) = (talk::topic(label), list.trim());
            let is_above = self.answer.lists.is_empty() && !list.is_empty();
            if claim::is_about_cost(label)
                && !label.contains('(')
                && Words::of(list).peek().is_some_and(is_number)
            {
                return Err(self.unreadable(rest, "its figure is not one number"));
            }
            if topic == Topic::Aside
                || topic == Topic::Goal && is_above
                || is_number(list) && talk::is_other_figure(label)
            {
                return Ok(());
            }
            let figures = label.split_once('(').and_then(|(_, inside)| claim::leading(Words::of(inside)));
            if let Some((claim, _)) = figures.or_else(|| claim::leading(Words::of(label))) {
                self.claim(claim)?;
            }
            self.topic = Some(self.topic.filter(|_| topic == Topic::Unnamed).unwrap_or(topic));
            rest = list;
        }
        if is_number(rest) && !self.vocabulary.holds_moves(rest) {
            let claim = Claim { measure: Measure::Unnamed, written: rest };
            return if self.answer.lists.is_empty() { Ok(()) } else { self.claim(claim) };
        }
        if Words::of(rest).peek().is_some()
            && talk::is_talk(rest, self.vocabulary)
            && self.read_heading(rest, numbered.is_some())
        {
            return Ok(());
        }
        if !self.vocabulary.takes_whole_lines {
            return self.read_moves(rest);
        }
        self.read_one_a_line(rest)
    }

    fn read_whole(&mut self, text: &'a str) -> Result<bool, Failure> {
        let text = unwrapped(text);
        let Some(term) = self.vocabulary.term(text) else { return Ok(false) };
        self.add(Entry::new(self.line, text), term)?;
        Ok(true)
    }

    /// Returns what follows those that the line begins with.
    fn read_claims(&mut self, line: &'a str) -> Result<&'a str, Failure> {
        let mut words = Words::of(line);
        while let Some((claim, rest)) = claim::leading(words) {
            // In `Moves: 1`, it may be a node.
            let may_be_move = claim.measure == Measure::Steps
                && self.answer.lists.is_empty()
                && self.vocabulary.term(claim.written).is_some();
            if may_be_move
                || words.peek().is_some_and(|word| self.vocabulary.term(word).is_some() && !is_number(word))
            {
                break;
            }
            self.claim(claim)?;
            words = rest;
        }
        Ok(if words.at == 0 {
            line
        } else {
            line[words.at..].trim_start_matches(|c: char| c.is_whitespace() || ",;.:)".contains(c))
        })
    }

    /// Whether words with no move in them can be passed over. Below the moves, they must name a list to come.
    fn read_heading(&mut self, text: &str, is_numbered: bool) -> bool {
        let topic = talk::topic(text);
        let is_known = talk::has_heading_word(text);
        let words = Words::of(text).texts().collect_vec();
        let is_label = matches!(topic, Topic::Path | Topic::Order | Topic::Round) && words.len() <= 4;
        let is_above = self.answer.lists.is_empty()
            && (is_known || !is_numbered && !text.starts_with(char::is_lowercase));
        if !is_label && !is_above || claim::is_about_cost(text) && words.iter().any(|word| is_number(word)) {
            return false;
        }
        let is_name = words.len() > 1
            && words
                .iter()
                .all(|word| word.starts_with(char::is_uppercase) || is_number(word) && word.len() > 3);
        self.note_doubt(!is_known && !is_name, "it was passed over as a heading, but may be meant as a move");
        if is_label {
            self.topic = Some(topic);
        }
        true
    }

    /// Crossings, or states in full. Semicolons may part them too.
    fn read_one_a_line(&mut self, line: &'a str) -> Result<(), Failure> {
        for part in line.split([';', '；']).map(str::trim) {
            let unnumbered = talk::split_step_number(part, true, self.vocabulary)
                .filter(|&(number, _)| number == self.entries().len() as u64 + 1);
            // Nothing, in brackets or as a dash, may stand for a crossing alone.
            let is_blank =
                Words::of(part).peek().is_none() && !matches!(part.trim_end_matches(','), "-" | "[]" | "()");
            if !is_blank
                && !self.read_whole(part)?
                && !unnumbered.map_or(Ok(false), |(_, rest)| self.read_whole(rest))?
            {
                return Err(self.unknown(unwrapped(part)));
            }
        }
        Ok(())
    }
}

/// A `#` inside a word is part of it.
fn without_comment(line: &str) -> &str {
    let starts_word = |&(at, _): &(usize, &str)| at == 0 || line[..at].ends_with(char::is_whitespace);
    line[..line.match_indices('#').find(starts_word).map_or(line.len(), |(at, _)| at)].trim()
}

/// Without a bullet, what ends a sentence or a list's item, and the quotes or brackets around it all.
fn unwrapped(text: &str) -> &str {
    let text = ["- ", "* ", "• "].iter().find_map(|bullet| text.strip_prefix(bullet)).unwrap_or(text);
    let text = text.trim().trim_end_matches(['.', ';', ',']);
    let inside = |(opener, closer): (char, char)| {
        text.strip_prefix(opener)?.strip_suffix(closer).filter(|inside| !inside.contains(closer))
    };
    [('"', '"'), ('\'', '\''), ('“', '”'), ('`', '`')].into_iter().find_map(inside).unwrap_or(text)
}
