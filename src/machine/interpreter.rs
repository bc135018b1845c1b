//! Runs a program an instruction at a time.

use std::rc::Rc;

use super::Program;
use super::program::Instruction;
use super::table::Entries;

pub struct Interpreter {
    pub program: Rc<Program>,
    registers: Vec<i64>,
    /// The instructions that it has run so far.
    pub work: u64,
}

impl Interpreter {
    pub fn new(program: Program) -> Self {
        let registers = program.constants.iter().map(|constant| constant.unwrap_or(0)).collect();
        Self { program: program.into(), registers, work: 0 }
    }

    pub fn run(&mut self, state: &[u64], memory: &mut [u64]) -> i64 {
        let (program, registers) = (&*self.program, &mut self.registers[..]);
        let (mut next, mut work) = (0, 0);
        while let Some(&instruction) = program.instructions.get(next) {
            next += 1;
            work += 1;
            let get = |register: u32| registers[register as usize];
            let (to, value) = match instruction {
                Instruction::Apply { to, operator, left, right } => {
                    (to, operator.apply(get(left), get(right)))
                }
                Instruction::Select { to, condition, then, otherwise } => {
                    (to, get(if get(condition) != 0 { then } else { otherwise }))
                }
                Instruction::Copy { to, from } => (to, get(from)),
                Instruction::ReadState { to, index } => (to, state[get(index) as usize] as i64),
                Instruction::ReadTable { to, table, index } => {
                    match &program.tables[table as usize].entries {
                        Entries::Bytes(bytes) => (to, bytes[get(index) as usize].into()),
                        Entries::Words(words) => (to, words[get(index) as usize]),
                        Entries::Line { .. } | Entries::Bits(_) => unreachable!("these are worked out"),
                    }
                }
                Instruction::Load { to, address } => (to, memory[get(address) as usize] as i64),
                Instruction::Call { to, function, first, second } => {
                    (to, program.functions[function as usize](get(first), get(second)))
                }
                Instruction::Store { address, from } => {
                    memory[get(address) as usize] = get(from) as u64;
                    continue;
                }
                Instruction::Branch { condition, truth, .. } if (get(condition) != 0) != truth => continue,
                Instruction::Branch { label, .. } | Instruction::Jump(label) => {
                    next = program.labels[label.0 as usize];
                    continue;
                }
            };
            registers[to as usize] = value;
        }
        self.work += work;
        registers[program.result as usize]
    }
}
