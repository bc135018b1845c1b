//! A program's instructions as Cranelift's.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I8, I64};
use cranelift_codegen::ir::{self, AbiParam, Block, InstBuilder, MemFlags, Signature, Value};
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext, Variable};
use hashbrown::HashMap;

use crate::machine::program::{Function, Instruction, Register};
use crate::machine::table::Entries;
use crate::machine::{Operator, Program};

struct Translation<'a> {
    program: &'a Program,
    builder: FunctionBuilder<'a>,
    state: Value,
    memory: Value,
    /// By the instruction that each begins with.
    blocks: HashMap<usize, Block>,
    /// Of the registers that are set once.
    values: HashMap<Register, Value>,
    variables: HashMap<Register, Variable>,
}

/// It takes the addresses of the state and the memory.
pub fn translate(program: &Program, function: &mut ir::Function) {
    function.signature.params = vec![AbiParam::new(I64); 2];
    function.signature.returns = vec![AbiParam::new(I64)];
    let mut context = FunctionBuilderContext::new();
    let mut builder = FunctionBuilder::new(function, &mut context);
    let entry = builder.create_block();
    builder.append_block_params_for_function_params(entry);
    builder.switch_to_block(entry);
    let (state, memory) = (builder.block_params(entry)[0], builder.block_params(entry)[1]);
    let mut blocks = HashMap::new();
    for &place in &program.labels {
        blocks.entry(place).or_insert_with(|| builder.create_block());
    }
    let (values, variables) = Default::default();
    Translation { program, builder, state, memory, blocks, values, variables }.finish();
}

extern "C" fn call(function: &Function, first: i64, second: i64) -> i64 {
    function(first, second)
}

impl Translation<'_> {
    fn finish(mut self) {
        for place in 0..=self.program.instructions.len() {
            if let Some(&block) = self.blocks.get(&place) {
                self.builder.ins().jump(block, &[]);
                self.builder.switch_to_block(block);
            }
            if let Some(&instruction) = self.program.instructions.get(place) {
                self.add(instruction);
            }
        }
        let result = self.get(self.program.result);
        self.builder.ins().return_(&[result]);
        self.builder.seal_all_blocks();
        self.builder.finalize();
    }

    fn constant(&mut self, value: i64) -> Value {
        self.builder.ins().iconst(I64, value)
    }

    fn variable(&mut self, register: Register) -> Variable {
        *self.variables.entry(register).or_insert_with(|| self.builder.declare_var(I64))
    }

    fn get(&mut self, register: Register) -> Value {
        match (self.program.constants[register as usize], self.values.get(&register)) {
            (Some(constant), _) => self.constant(constant),
            (_, Some(&value)) => value,
            _ => {
                let variable = self.variable(register);
                self.builder.use_var(variable)
            }
        }
    }

    fn add(&mut self, instruction: Instruction) {
        let program = self.program;
        let (to, value) = match instruction {
            Instruction::Apply { to, operator, left, right } => (to, self.apply(operator, left, right)),
            Instruction::Select { to, condition, then, otherwise } => {
                let [condition, then, otherwise] = [condition, then, otherwise].map(|it| self.get(it));
                (to, self.builder.ins().select(condition, then, otherwise))
            }
            Instruction::ReadState { to, index } => {
                let address = self.address(self.state, program.state_words, I64, index);
                (to, self.builder.ins().load(I64, MemFlags::trusted().with_readonly(), address, 0))
            }
            Instruction::ReadTable { to, table, index } => {
                (to, self.read(&program.tables[table as usize].entries, index))
            }
            Instruction::Load { to, address } => {
                let address = self.address(self.memory, program.memory_words, I64, address);
                (to, self.builder.ins().load(I64, MemFlags::trusted(), address, 0))
            }
            Instruction::Call { to, function, first, second } => {
                (to, self.call(&program.functions[function as usize], first, second))
            }
            Instruction::Store { address, from } => {
                let address = self.address(self.memory, program.memory_words, I64, address);
                let value = self.get(from);
                self.builder.ins().store(MemFlags::trusted(), value, address, 0);
                return;
            }
            Instruction::Copy { to, from } => {
                let (variable, value) = (self.variable(to), self.get(from));
                return self.builder.def_var(variable, value);
            }
            Instruction::Branch { condition, truth, label } => {
                let (away, onward) =
                    (self.blocks[&program.labels[label.0 as usize]], self.builder.create_block());
                let (then, otherwise) = if truth { (away, onward) } else { (onward, away) };
                let condition = self.get(condition);
                self.builder.ins().brif(condition, then, &[], otherwise, &[]);
                return self.builder.switch_to_block(onward);
            }
            Instruction::Jump(label) => {
                self.builder.ins().jump(self.blocks[&program.labels[label.0 as usize]], &[]);
                let unreached = self.builder.create_block();
                return self.builder.switch_to_block(unreached);
            }
        };
        self.values.insert(to, value);
    }

    /// The last element stands in for any past it, so not even a wrong program can leave its array.
    fn address(&mut self, first: Value, length: usize, element: ir::Type, index: Register) -> Value {
        let last = length.checked_sub(1).expect("nothing is read from an empty array") as u64;
        let index = match self.program.constants[index as usize] {
            Some(index) => self.constant(last.min(index as u64) as i64),
            None => {
                let (index, last) = (self.get(index), self.constant(last as i64));
                self.builder.ins().umin(index, last)
            }
        };
        let offset = self.builder.ins().imul_imm(index, i64::from(element.bytes()));
        self.builder.ins().iadd(first, offset)
    }

    fn read(&mut self, entries: &Entries, index: Register) -> Value {
        let (first, length, element) = match entries {
            Entries::Bytes(bytes) => (bytes.as_ptr() as i64, bytes.len(), I8),
            Entries::Words(words) => (words.as_ptr() as i64, words.len(), I64),
            Entries::Line { .. } | Entries::Bits(_) => unreachable!("these are worked out"),
        };
        let first = self.constant(first);
        let address = self.address(first, length, element, index);
        let entry = self.builder.ins().load(element, MemFlags::trusted().with_readonly(), address, 0);
        if element == I64 { entry } else { self.builder.ins().uextend(I64, entry) }
    }

    fn call(&mut self, function: &Function, first: Register, second: Register) -> Value {
        let signature =
            Signature { params: vec![AbiParam::new(I64); 3], ..self.builder.func.signature.clone() };
        let signature = self.builder.import_signature(signature);
        let callee = self.constant(call as *const () as i64);
        let arguments =
            [self.constant(std::ptr::from_ref(function) as i64), self.get(first), self.get(second)];
        let made = self.builder.ins().call_indirect(signature, callee, &arguments);
        self.builder.inst_results(made)[0]
    }

    fn apply(&mut self, operator: Operator, left: Register, right: Register) -> Value {
        let is_surely_not_zero = self.program.constants[right as usize].is_some_and(|right| right != 0);
        let (left, mut right) = (self.get(left), self.get(right));
        if operator == Operator::Divide && !is_surely_not_zero {
            let one = self.constant(1);
            right = self.builder.ins().umax(right, one);
        }
        let next = self.builder.ins();
        let test = match operator {
            Operator::Add => return next.iadd(left, right),
            Operator::Subtract => return next.isub(left, right),
            Operator::Multiply => return next.imul(left, right),
            Operator::Divide => return next.udiv(left, right),
            Operator::And => return next.band(left, right),
            Operator::Or => return next.bor(left, right),
            Operator::Xor => return next.bxor(left, right),
            Operator::ShiftLeft => return next.ishl(left, right),
            Operator::ShiftRight => return next.ushr(left, right),
            Operator::ShiftRightSigned => return next.sshr(left, right),
            Operator::Equal => next.icmp(IntCC::Equal, left, right),
            Operator::NotEqual => next.icmp(IntCC::NotEqual, left, right),
            Operator::Less => next.icmp(IntCC::SignedLessThan, left, right),
            Operator::AtMost => next.icmp(IntCC::SignedLessThanOrEqual, left, right),
            Operator::AtMostUnsigned => next.icmp(IntCC::UnsignedLessThanOrEqual, left, right),
            Operator::AddOverflows => next.sadd_overflow(left, right).1,
            Operator::SubtractOverflows => next.ssub_overflow(left, right).1,
            Operator::MultiplyOverflows => next.smul_overflow(left, right).1,
        };
        self.builder.ins().uextend(I64, test)
    }
}
