//! Choices, read from a tape of random numbers.
//!
//! A lower number makes an earlier choice, so shrinking the tape shrinks whatever is made from it,
//! as long as the simplest choice is listed first.

use itertools::Itertools;

pub struct Dice {
    tape: Vec<u16>,
    rolls: usize,
}

impl Dice {
    pub fn new(tape: Vec<u16>) -> Self {
        Self { tape, rolls: 0 }
    }

    /// The tape starts over when it runs out.
    pub fn roll(&mut self, least: usize, most: usize) -> usize {
        let number = usize::from(self.tape[self.rolls % self.tape.len()]);
        self.rolls += 1;
        least + number * (most - least + 1) / (1 << u16::BITS)
    }

    /// It shrinks to `false`.
    pub fn one_in(&mut self, times: usize) -> bool {
        self.roll(1, times) == times
    }

    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.roll(0, items.len() - 1)].clone()
    }

    /// Replaces each `«a|b|c»` with one of its choices, innermost first. A template always takes
    /// the same number of rolls, so shrinking one choice leaves the others as they were.
    pub fn fill(&mut self, template: &str) -> String {
        let mut text = String::new();
        let mut starts = vec![];
        for character in template.chars() {
            match character {
                '«' => starts.push(text.len()),
                '»' => {
                    let choices = text.split_off(starts.pop().expect("an opening «"));
                    text += self.pick(&choices.split('|').collect_vec());
                }
                _ => text.push(character),
            }
        }
        text
    }
}
