//! Writes the script that `rebuild.rs` describes and reads.

use wasmparser::{BinaryReader, FunctionBody, Parser, Payload};

use super::Error;
use crate::instruction::{CODE_SECTION, Operands, is_prefix, operands, put_number};

pub fn of(module: &[u8]) -> Result<Vec<u8>, Error> {
    let mut writer = Writer::default();
    let (mut types, mut functions) = (Vec::new(), Vec::new());
    for payload in Parser::new(0).parse_all(module) {
        let payload = payload?;
        match &payload {
            Payload::ImportSection(_) => return Err("the module has imports".into()),
            Payload::TypeSection(section) => {
                types = section.clone().into_iter_err_on_gc_types().collect::<Result<_, _>>()?;
            }
            Payload::FunctionSection(section) => {
                functions = section.clone().into_iter().collect::<Result<_, _>>()?;
            }
            Payload::CodeSectionEntry(body) => {
                let index = writer.function;
                let signature =
                    functions.get(index as usize).and_then(|&at| types.get(at as usize));
                let signature = signature.ok_or(format!("function {index} has no type"))?;
                writer.put_function(body, signature.params().len())?;
            }
            _ => {}
        }
        match payload.as_section() {
            None | Some((0, _)) => {}
            Some((CODE_SECTION, _)) => writer.script.push(CODE_SECTION),
            Some((id, range)) => {
                let section = &module[range.start as usize..range.end as usize];
                writer.script.push(id);
                put_number(&mut writer.script, section.len() as u32);
                writer.script.extend(section);
            }
        }
    }
    if writer.function == 0 {
        return Err("the module has no functions".into());
    }
    writer.script.push(0);
    Ok(writer.script)
}

#[derive(Default)]
struct Writer {
    script: Vec<u8>,
    function: u32,
    callees: Vec<u32>,
    /// The type of each of this function's locals. Those of parameters are not needed.
    local_types: Vec<u8>,
    /// The locals that have appeared, the last used last.
    recent: Vec<u32>,
}

impl Writer {
    fn put_function(&mut self, body: &FunctionBody<'_>, parameters: usize) -> Result<(), Error> {
        self.recent = (0..parameters as u32).collect();
        self.local_types = vec![0; parameters];
        let mut declarations = body.get_binary_reader();
        for _ in 0..declarations.read_var_u32()? {
            let count = declarations.read_var_u32()? as usize;
            self.local_types.extend(std::iter::repeat_n(declarations.read_u8()?, count));
        }
        let mut instructions = body.get_operators_reader()?;
        while !instructions.eof() {
            let mut reader = instructions.get_binary_reader();
            let (instruction, offset) = instructions.read_with_offset()?;
            self.put_instruction(&mut reader)?;
            if reader.original_position() != instructions.original_position() {
                return Err(format!("{instruction:?} at byte {offset} is not supported").into());
            }
        }
        self.function += 1;
        Ok(())
    }

    fn put_instruction(&mut self, reader: &mut BinaryReader<'_>) -> Result<(), Error> {
        let opcode = reader.read_u8()?;
        self.script.push(opcode);
        let suffix = if is_prefix(opcode) { self.copy_numbers(reader, 1)? } else { 0 };
        match operands(opcode, suffix) {
            Operands::Numbers(count) => _ = self.copy_numbers(reader, count.into())?,
            Operands::Raw(count) => self.script.extend(reader.read_bytes(count.into())?),
            Operands::Constant | Operands::BlockType => self.put_signed(reader.read_var_i64()?),
            Operands::Label => _ = self.copy_numbers(reader, 1)?,
            Operands::Labels => {
                let count = self.copy_numbers(reader, 1)?;
                self.copy_numbers(reader, count + 1)?;
            }
            Operands::Local => self.put_local(reader.read_var_u32()?)?,
            Operands::Callee => self.put_callee(reader.read_var_u32()?),
            Operands::Memory { lanes, .. } => {
                reader.read_var_u32()?;
                self.copy_numbers(reader, 1)?;
                self.script.extend(reader.read_bytes(lanes.into())?);
            }
        }
        Ok(())
    }

    /// Drops the linker's padding, and gives the last number.
    fn copy_numbers(&mut self, reader: &mut BinaryReader<'_>, count: u32) -> Result<u32, Error> {
        (0..count).try_fold(0, |_, _| {
            let number = reader.read_var_u32()?;
            put_number(&mut self.script, number);
            Ok(number)
        })
    }

    fn put_signed(&mut self, mut number: i64) {
        while !(-64..64).contains(&number) {
            self.script.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.script.push(number as u8 & 0x7f);
    }

    fn put_local(&mut self, local: u32) -> Result<(), Error> {
        if let Some(at) = self.recent.iter().rposition(|&other| other == local) {
            put_number(&mut self.script, (self.recent.len() - at) as u32);
            self.recent.remove(at);
        } else {
            let value_type = self.local_types.get(local as usize);
            let missing = || format!("function {} has no local {local}", self.function);
            self.script.extend([0, *value_type.ok_or_else(missing)?]);
        }
        self.recent.push(local);
        Ok(())
    }

    fn put_callee(&mut self, callee: u32) {
        if let Some(at) = self.callees.iter().position(|&other| other == callee) {
            return put_number(&mut self.script, at as u32 + 1);
        }
        self.callees.push(callee);
        self.script.push(0);
        let distance = callee.wrapping_sub(self.function) as i32;
        put_number(&mut self.script, (distance << 1 ^ distance >> 31) as u32);
    }
}
