//! Builds a module from its script.
//!
//! A script is the module's sections and then a 0, with these changes to the code:
//! - It has no sizes, no declarations of locals and no alignments.
//! - A local is 0 and its type where it first appears. After that it is its place, from 1, among
//!   the locals in order of their last use. Alike code so reads alike in different functions.
//! - A callee is 0 and its distance from the caller where it first appears, and after that its
//!   place, from 1, in order of first appearance.

use alloc::vec::Vec;

use crate::history::{Clues, Field, Habits, History, mix};
use crate::instruction::{
    CODE_SECTION, END, FUNCTION_SECTION, LOCAL_GET, LOCAL_SET, LOCAL_TEE, Operands, TYPE_SECTION,
    effect, is_prefix, operands, put_number,
};

/// Gives the next byte of a script.
pub type Source<'a> = dyn FnMut(Field, &Clues) -> u8 + 'a;

pub fn rebuild(source: &mut Source<'_>) -> Vec<u8> {
    let mut script = Script { source, history: History::default() };
    let mut module = b"\0asm\x01\0\0\0".to_vec();
    let (mut types, mut functions) = (Vec::new(), Vec::new());
    loop {
        let id = script.byte(Field::Other);
        let section = match id {
            0 => return module,
            CODE_SECTION => code(&mut script, &signatures(&types, &functions)),
            _ => script.plain_section(),
        };
        module.push(id);
        put_sized(&mut module, &[], &section);
        match id {
            TYPE_SECTION => types = section,
            FUNCTION_SECTION => functions = section,
            _ => {}
        }
    }
}

fn put_sized(bytes: &mut Vec<u8>, head: &[u8], rest: &[u8]) {
    put_number(bytes, (head.len() + rest.len()) as u32);
    bytes.extend_from_slice(head);
    bytes.extend_from_slice(rest);
}

fn take_number(mut next: impl FnMut() -> u8) -> u32 {
    let (mut number, mut shift) = (0, 0);
    loop {
        let byte = next();
        number |= u32::from(byte & 0x7f).unbounded_shl(shift);
        if byte < 0x80 {
            return number;
        }
        shift += 7;
    }
}

/// The types of a function's parameters, and of its results.
type Signature<'a> = [&'a [u8]; 2];

fn signatures<'a>(mut types: &'a [u8], mut functions: &[u8]) -> Vec<Signature<'a>> {
    #[inline(never)]
    fn number(bytes: &mut &[u8]) -> usize {
        take_number(|| *bytes.split_off_first().expect("the section is whole")) as usize
    }
    let (mut distinct, mut all) = (Vec::new(), Vec::new());
    for _ in 0..number(&mut types) {
        types = &types[1..];
        distinct.push([(); 2].map(|()| {
            let (count, list) = (number(&mut types), types);
            types = &list[count..];
            &list[..count]
        }));
    }
    for _ in 0..number(&mut functions) {
        all.push(distinct[number(&mut functions)]);
    }
    all
}

struct Script<'a, 's> {
    source: &'a mut Source<'s>,
    history: History,
}

impl Script<'_, '_> {
    #[inline(never)]
    fn byte(&mut self, field: Field) -> u8 {
        let byte = (self.source)(field, &self.history.clues(field));
        self.history.current = mix(self.history.current, byte.into());
        byte
    }

    #[inline(never)]
    fn number(&mut self, mut field: Field) -> u32 {
        take_number(|| self.byte(core::mem::replace(&mut field, Field::Tail)))
    }

    /// Copies a number of any width and sign, and gives its low bits.
    #[inline(never)]
    fn copy_number(&mut self, mut field: Field, to: &mut Vec<u8>) -> u32 {
        take_number(|| {
            let byte = self.byte(core::mem::replace(&mut field, Field::Tail));
            to.push(byte);
            byte
        })
    }

    fn plain_section(&mut self) -> Vec<u8> {
        let mut section = Vec::new();
        for _ in 0..self.number(Field::Other) {
            let byte = self.byte(Field::Section);
            self.history.end_instruction(byte, byte.into());
            section.push(byte);
        }
        section
    }
}

fn code(script: &mut Script<'_, '_>, signatures: &[Signature<'_>]) -> Vec<u8> {
    let mut section = Vec::new();
    put_number(&mut section, signatures.len() as u32);
    let mut function = Function { signatures, ..Function::default() };
    for (index, [parameters, _]) in (0..).zip(signatures) {
        script.history.function = index;
        function.code.clear();
        function.locals.clear();
        function.declarations.clear();
        parameters.iter().for_each(|&value_type| function.add_local(value_type, 1));
        function.open_blocks = 1;
        while function.open_blocks > 0 {
            function.add_instruction(script);
        }
        let mut head = Vec::new();
        put_number(&mut head, function.declarations.len() as u32 / 2);
        head.extend_from_slice(&function.declarations);
        put_sized(&mut section, &head, &function.code);
    }
    section
}

#[derive(Default)]
struct Function<'a> {
    signatures: &'a [Signature<'a>],
    callees: Vec<u32>,
    /// The last used is last.
    locals: Vec<Habits>,
    /// A count of 1 and a type, for each local that is no parameter.
    declarations: Vec<u8>,
    open_blocks: usize,
    code: Vec<u8>,
}

impl Function<'_> {
    fn add_local(&mut self, value_type: u8, source: u8) {
        let index = self.locals.len() as u32;
        self.locals.push(Habits { index, value_type, source, ..Habits::default() });
    }

    #[inline(never)] // An engine speeds a function up only between its calls.
    fn add_instruction(&mut self, script: &mut Script<'_, '_>) {
        let opcode = script.byte(Field::Opcode);
        self.code.push(opcode);
        let suffix =
            if is_prefix(opcode) { script.copy_number(Field::Other, &mut self.code) } else { 0 };
        if let (LOCAL_GET..=LOCAL_TEE, Some(local)) =
            (script.history.opcode, self.locals.last_mut())
        {
            local.sequels = local.sequels << 8 | u16::from(opcode);
        }
        let (mut taken, mut left) = effect(opcode, suffix);
        // Hashes of the instruction and of what it leaves, where they are not that of all its bytes.
        let (mut outline, mut value) = (None, None);
        match operands(opcode, suffix) {
            Operands::Numbers(count) => {
                (0..count).for_each(|_| _ = script.copy_number(Field::Other, &mut self.code));
                if opcode == END {
                    self.open_blocks -= 1;
                    taken = usize::MAX;
                }
            }
            Operands::Raw(count) => {
                (0..count).for_each(|_| self.code.push(script.byte(Field::Raw)))
            }
            Operands::Constant => {
                script.history.number = script.copy_number(Field::Constant, &mut self.code);
            }
            Operands::BlockType => {
                script.copy_number(Field::Other, &mut self.code);
                self.open_blocks += 1;
            }
            Operands::Label => {
                script.copy_number(Field::Label, &mut self.code);
                outline = Some(opcode.into());
            }
            Operands::Labels => {
                for _ in 0..=script.copy_number(Field::Other, &mut self.code) {
                    script.history.current = script.copy_number(Field::Label, &mut self.code);
                }
            }
            Operands::Local => {
                let local = self.name_local(script, opcode);
                taken = usize::from(opcode != LOCAL_GET);
                left = (opcode != LOCAL_SET).then_some(local.value_type);
                (outline, value) =
                    (Some(opcode.into()), Some(mix(local.source.into(), local.value_type.into())));
            }
            Operands::Callee => {
                let [parameters, results] = self.signatures[self.name_callee(script) as usize];
                (taken, left) = (parameters.len(), results.first().copied());
                value = Some(0);
            }
            Operands::Memory { alignment, lanes } => {
                self.code.push(alignment);
                script.history.number = script.copy_number(Field::Offset, &mut self.code);
                self.locals.last_mut().into_iter().for_each(|it| it.offset = script.history.number);
                (0..lanes).for_each(|_| self.code.push(script.byte(Field::Raw)));
            }
        }
        let history = &mut script.history;
        history.take(taken);
        if let Some(kind) = left {
            history.leave(kind, value.unwrap_or(history.current));
        }
        history.local = self.locals.last().copied().unwrap_or_default();
        history.end_instruction(opcode, outline.unwrap_or(history.current));
    }

    fn name_local(&mut self, script: &mut Script<'_, '_>, opcode: u8) -> Habits {
        let field = if opcode == LOCAL_GET { Field::ReadLocal } else { Field::WrittenLocal };
        match script.number(field) as usize {
            0 => {
                let value_type = script.byte(Field::Other);
                self.declarations.extend_from_slice(&[1, value_type]);
                self.add_local(value_type, 0);
            }
            place => {
                let local = self.locals.remove(self.locals.len() - place);
                self.locals.push(local);
            }
        }
        let local = self.locals.last_mut().expect("one was just put there");
        if opcode != LOCAL_GET {
            local.source = script.history.opcode;
        }
        put_number(&mut self.code, local.index);
        *local
    }

    fn name_callee(&mut self, script: &mut Script<'_, '_>) -> u32 {
        let callee = match script.number(Field::Callee) as usize {
            0 => {
                let zigzag = script.number(Field::Other);
                let distance = zigzag >> 1 ^ (zigzag & 1).wrapping_neg();
                self.callees.push(script.history.function.wrapping_add(distance));
                self.callees[self.callees.len() - 1]
            }
            place => self.callees[place - 1],
        };
        script.history.current = mix(callee, 1);
        put_number(&mut self.code, callee);
        callee
    }
}
