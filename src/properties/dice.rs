//! Seeded choices. `PROPERTY_SEED` picks another series.

use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

pub struct Dice(TestRunner);

impl Dice {
    pub fn new() -> Self {
        let seed: u64 = std::env::var("PROPERTY_SEED").map_or(0, |seed| seed.parse().unwrap());
        Self(TestRunner::new_with_rng(
            Config::default(),
            TestRng::from_seed(RngAlgorithm::ChaCha, &seed.to_le_bytes().repeat(4)),
        ))
    }

    pub fn roll(&mut self, least: usize, most: usize) -> usize {
        (least..=most).new_tree(&mut self.0).unwrap().current()
    }

    pub fn one_in(&mut self, times: usize) -> bool {
        self.roll(1, times) == 1
    }

    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.roll(0, items.len() - 1)].clone()
    }

    /// Replaces each `«a|b|c»` with one of its choices, innermost first.
    pub fn fill(&mut self, template: &str) -> String {
        let mut text = template.to_owned();
        while let Some(end) = text.find('»') {
            let start = text[..end].rfind('«').unwrap();
            let choice =
                self.pick(&text[start + '«'.len_utf8()..end].split('|').collect::<Vec<_>>()).to_owned();
            text.replace_range(start..end + '»'.len_utf8(), &choice);
        }
        text
    }
}
