//! The sizes at which a search changes its means. None of them changes an answer.

use std::ops::Range;

#[derive(Clone, Debug)]
pub struct Tuning {
    /// Of a routine, before it is written out as a program.
    pub calls_by_plain_rules: u32,
    /// To compile an instruction is taken to cost as much as to interpret so many. A program is compiled once it has run for that long.
    pub cost_of_compiling: u64,
    /// Past this, splitting them could cost more than the search.
    pub most_moves_to_split: usize,
    /// A state of so many bits has its place in an array, and is not worth narrowing.
    pub narrow_enough_bits: u32,
    /// Of a number, before a guess is made at which of them it takes.
    pub most_values_unguessed: usize,
    /// After so many states of a plain search, pattern databases of so many bits get a trial.
    pub trials: &'static [(u64, u32)],
    /// A trial generates so many times fewer states than the plain search has.
    pub trial_share: u64,
    /// The bits of the pattern databases that A* goes through.
    pub ladder: &'static [u32],
    /// Of the pattern databases by which two factorings are compared.
    pub bits_to_compare: u32,
    /// Of those of `--heuristic derived`.
    pub derived_bits: u32,
    /// What is spent on looking for a task's symmetry before any search.
    pub first_steps_for_symmetry: usize,
    /// And later, for each move that the search may have tried.
    pub later_steps_for_symmetry: usize,
    /// In cells. On a larger one, `auto` goes by how far a point is from its goal.
    pub small_board: usize,
    /// A puzzle that cannot have more states is searched for its best solution, even if any would do.
    pub few_states: u64,
    /// The nodes that each way to find any solution is first allowed.
    pub first_ration: u64,
    /// Once `auto`'s A* has more, it expands several at a time.
    pub most_nodes_taken_singly: usize,
    /// Of a boat, to be listed once for all states.
    pub most_loads: usize,
    /// The sizes of a visited set at which it is looked over for clusters.
    pub sampled_sizes: Range<usize>,
    /// A count of paths gains a word once its highest is past this. Two more cells, which each add up fewer than 32
    /// counts into one, must still fit.
    pub top_limb_limit: u64,
}

impl Tuning {
    pub const USUAL: Self = Self {
        calls_by_plain_rules: 32,
        cost_of_compiling: 300,
        most_moves_to_split: 20_000,
        narrow_enough_bits: 24,
        most_values_unguessed: 128,
        trials: &[(1 << 17, 12), (1 << 22, 16), (1 << 25, 20)],
        trial_share: 32,
        ladder: &[12, 16, 20, 24, 28],
        bits_to_compare: 12,
        derived_bits: 24,
        first_steps_for_symmetry: 6_000_000,
        later_steps_for_symmetry: 1,
        most_nodes_taken_singly: 1 << 16,
        small_board: 1_024,
        few_states: 1 << 26,
        first_ration: 1 << 12,
        most_loads: 1 << 18,
        sampled_sizes: 1 << 12..1 << 15,
        top_limb_limit: 1 << 50,
    };
}
