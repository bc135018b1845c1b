//! Writes a program, leaving out whatever is constant, already worked out or already tested.

use std::rc::Rc;

use hashbrown::{DefaultHashBuilder, HashMap};
use indexmap::IndexMap;

use super::program::{Instruction, Register};
use super::table::Entries;
use super::word::ANY;
use super::{Label, NO_ANSWER, Operator, Program, Table, Word};

/// What gives the same number each time.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Computation {
    Apply(Operator, Register, Register),
    ReadState(Register),
    ReadTable(*const Table, Register),
    /// Of a condition that has been branched on.
    Truth(Register),
}

pub struct Assembler {
    program: Program,
    constants: HashMap<i64, Register>,
    /// What every way to this point has worked out, each with the length of the program just after.
    known: IndexMap<Computation, (Word, usize), DefaultHashBuilder>,
    /// By label, the length of the program before the first jump to it.
    first_jumps: Vec<usize>,
}

impl Assembler {
    pub fn new(state_words: usize, memory_words: usize) -> Self {
        Self {
            program: Program { state_words, memory_words, ..Program::default() },
            constants: HashMap::new(),
            known: IndexMap::default(),
            first_jumps: vec![],
        }
    }

    pub fn length(&self) -> usize {
        self.program.instructions.len()
    }

    pub fn finish(self, result: Word) -> Program {
        Program { result: result.register, ..self.program }
    }

    fn register(&mut self, constant: Option<i64>) -> Register {
        self.program.constants.push(constant);
        self.program.constants.len() as Register - 1
    }

    pub fn constant(&mut self, value: i64) -> Word {
        let register = self.constants.get(&value).copied().unwrap_or_else(|| self.register(Some(value)));
        self.constants.insert(value, register);
        Word { register, low: value, high: value }
    }

    fn compute(
        &mut self,
        (low, high): (i64, i64),
        instruction: impl FnOnce(Register) -> Instruction,
    ) -> Word {
        if low == high {
            return self.constant(low);
        }
        let register = self.register(None);
        self.program.instructions.push(instruction(register));
        Word { register, low, high }
    }

    fn once(&mut self, computation: Computation, compute: impl FnOnce(&mut Self) -> Word) -> Word {
        if let Some(&(word, _)) = self.known.get(&computation) {
            return word;
        }
        let word = compute(self);
        self.known.insert(computation, (word, self.length()));
        word
    }

    pub fn apply(&mut self, operator: Operator, left: Word, right: Word) -> Word {
        if left.is_kept_by(operator, right) {
            return left;
        }
        let bounds = left.bounds_after(operator, right);
        let (left, right) = (left.register, right.register);
        self.once(Computation::Apply(operator, left, right), |this| {
            this.compute(bounds, |to| Instruction::Apply { to, operator, left, right })
        })
    }

    pub fn apply_constant(&mut self, operator: Operator, left: Word, right: i64) -> Word {
        let right = self.constant(right);
        self.apply(operator, left, right)
    }

    /// A sum, a difference or a product, which jumps if it overflows.
    pub fn checked(&mut self, operator: Operator, left: Word, right: Word, overflow: Label) -> Word {
        let (low, high) = left.exact_bounds(operator, right);
        if low < i64::MIN.into() || high > i64::MAX.into() {
            let test = match operator {
                Operator::Add => Operator::AddOverflows,
                Operator::Subtract => Operator::SubtractOverflows,
                _ => Operator::MultiplyOverflows,
            };
            let overflows = self.apply(test, left, right);
            self.branch(overflows, true, overflow);
        }
        let fitted = |bound: i128| bound.clamp(i64::MIN.into(), i64::MAX.into()) as i64;
        self.apply(operator, left, right).between(fitted(low), fitted(high))
    }

    /// Jumps unless the number is from `low` to `high`.
    pub fn confine(&mut self, number: Word, low: i64, high: i64, outside: Label) -> Word {
        if number.high < low || high < number.low || high < low {
            self.jump(outside);
            return self.constant(low);
        }
        if number.low < low || high < number.high {
            let above_low = self.apply_constant(Operator::Subtract, number, low);
            let is_inside = self.apply_constant(Operator::AtMostUnsigned, above_low, high.wrapping_sub(low));
            self.branch(is_inside, false, outside);
        }
        number.between(low, high)
    }

    pub fn select(&mut self, condition: Word, then: Word, otherwise: Word) -> Word {
        match (condition.constant(), then.constant(), otherwise.constant()) {
            (Some(0), ..) => otherwise,
            (Some(_), ..) => then,
            (_, Some(1), Some(0)) => condition,
            _ => self.compute((then.low.min(otherwise.low), then.high.max(otherwise.high)), |to| {
                let [condition, then, otherwise] = [condition, then, otherwise].map(|word| word.register);
                Instruction::Select { to, condition, then, otherwise }
            }),
        }
    }

    /// A register that `copy` may set many times.
    pub fn variable(&mut self) -> Word {
        Word { register: self.register(None), low: ANY.0, high: ANY.1 }
    }

    pub fn copy(&mut self, variable: Word, value: Word) {
        self.program.instructions.push(Instruction::Copy { to: variable.register, from: value.register });
    }

    pub fn read_state(&mut self, Word { register: index, .. }: Word) -> Word {
        self.once(Computation::ReadState(index), |this| {
            this.compute(ANY, |to| Instruction::ReadState { to, index })
        })
    }

    pub fn read(&mut self, table: &Rc<Table>, index: Word) -> Word {
        let entry = match table.entries {
            Entries::Line { first, step } => {
                let rise = self.apply_constant(Operator::Multiply, index, step);
                self.apply_constant(Operator::Add, rise, first)
            }
            Entries::Bits(bits) => {
                let bits = self.constant(bits);
                let shifted = self.apply(Operator::ShiftRight, bits, index);
                self.apply_constant(Operator::And, shifted, 1)
            }
            _ => self.once(Computation::ReadTable(Rc::as_ptr(table), index.register), |this| {
                let number = this.program.tables.len() as u32;
                this.program.tables.push(table.clone());
                this.compute(ANY, |to| Instruction::ReadTable { to, table: number, index: index.register })
            }),
        };
        entry.between(table.low, table.high)
    }

    pub fn load(&mut self, address: Word) -> Word {
        self.compute(ANY, |to| Instruction::Load { to, address: address.register })
    }

    pub fn store(&mut self, address: Word, value: Word) {
        self.program
            .instructions
            .push(Instruction::Store { address: address.register, from: value.register });
    }

    /// Jumps where the function gives `None`.
    pub fn call(
        &mut self,
        function: impl Fn(i64, i64) -> Option<i64> + 'static,
        [first, second]: [Word; 2],
        failure: Label,
    ) -> Word {
        let number = self.program.functions.len() as u32;
        self.program
            .functions
            .push(Box::new(move |first, second| function(first, second).unwrap_or(NO_ANSWER)));
        let (first, second) = (first.register, second.register);
        let answer = self.compute(ANY, |to| Instruction::Call { to, function: number, first, second });
        let has_failed = self.apply_constant(Operator::Equal, answer, NO_ANSWER);
        self.branch(has_failed, true, failure);
        answer
    }

    pub fn label(&mut self) -> Label {
        self.program.labels.push(0);
        self.first_jumps.push(usize::MAX);
        Label(self.first_jumps.len() as u32 - 1)
    }

    /// A jump back to it may come only from the code that follows it.
    pub fn place(&mut self, Label(label): Label) {
        self.program.labels[label as usize] = self.length();
        while self.known.last().is_some_and(|(_, &(_, length))| length > self.first_jumps[label as usize]) {
            self.known.pop();
        }
    }

    pub fn jump(&mut self, label: Label) {
        self.leave_for(label, Instruction::Jump(label));
    }

    /// Jumps if the condition has this truth.
    pub fn branch(&mut self, condition: Word, truth: bool, label: Label) {
        let test = Computation::Truth(condition.register);
        match self.known.get(&test).map_or(condition, |&(known, _)| known).constant() {
            Some(value) if (value != 0) == truth => self.jump(label),
            Some(_) => {}
            None => {
                self.leave_for(label, Instruction::Branch { condition: condition.register, truth, label });
                self.once(test, |this| this.constant((!truth).into()));
            }
        }
    }

    fn leave_for(&mut self, Label(label): Label, instruction: Instruction) {
        self.first_jumps[label as usize] = self.first_jumps[label as usize].min(self.length());
        self.program.instructions.push(instruction);
    }
}
