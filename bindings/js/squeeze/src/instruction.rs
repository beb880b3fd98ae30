//! What follows an opcode, and what its instruction does to the stack.

pub const END: u8 = 0x0b;
pub const LOCAL_GET: u8 = 0x20;
pub const LOCAL_SET: u8 = 0x21;
pub const LOCAL_TEE: u8 = 0x22;

pub const TYPE_SECTION: u8 = 1;
pub const FUNCTION_SECTION: u8 = 3;
pub const CODE_SECTION: u8 = 10;

#[derive(Clone, Copy)]
pub enum Operands {
    /// So many unsigned numbers.
    Numbers(u8),
    /// So many bytes.
    Raw(u8),
    /// A signed number.
    Constant,
    BlockType,
    Label,
    /// A count, and one label more than that.
    Labels,
    Local,
    Callee,
    /// An alignment and an offset, and then so many bytes. The alignment is only a hint, so scripts
    /// leave it out, and `alignment` takes its place.
    Memory {
        alignment: u8,
        lanes: u8,
    },
}

/// Whether a number after this opcode says which instruction it is.
pub fn is_prefix(opcode: u8) -> bool {
    opcode >= 0xfc
}

pub fn operands(opcode: u8, suffix: u32) -> Operands {
    const NATURAL: [u8; 23] = [2, 3, 2, 3, 0, 0, 1, 1, 0, 0, 1, 1, 2, 2, 2, 3, 2, 3, 0, 1, 0, 1, 2];
    match (opcode, suffix) {
        (0x02..=0x04, _) => Operands::BlockType,
        (0x0c | 0x0d, _) => Operands::Label,
        (0x0e, _) => Operands::Labels,
        (0x10, _) => Operands::Callee,
        (0x11, _) | (0xfc, 10) => Operands::Numbers(2),
        (LOCAL_GET..=LOCAL_TEE, _) => Operands::Local,
        (0x23 | 0x24 | 0x3f | 0x40, _) | (0xfc, 11) => Operands::Numbers(1),
        (0x28..=0x3e, _) => {
            Operands::Memory { alignment: NATURAL[usize::from(opcode - 0x28)], lanes: 0 }
        }
        (0x41 | 0x42, _) => Operands::Constant,
        (0x43, _) => Operands::Raw(4),
        (0x44, _) => Operands::Raw(8),
        (0xfd, 0..=11 | 92 | 93) => Operands::Memory { alignment: 0, lanes: 0 },
        (0xfd, 84..=91) => Operands::Memory { alignment: 0, lanes: 1 },
        (0xfd, 12 | 13) => Operands::Raw(16),
        (0xfd, 21..=34) => Operands::Raw(1),
        _ => Operands::Numbers(0),
    }
}

/// A value's type, told by the low two bits of its byte. That confuses only the rare ones.
pub type Kind = u8;
const F64: Kind = 0;
const VECTOR: Kind = 1;
const I64: Kind = 2;
const I32: Kind = 3;

/// How many values an instruction takes, and what it leaves. This only feeds predictions, so it
/// is rough for rare instructions. Calls and locals are not known here.
pub fn effect(opcode: u8, suffix: u32) -> (usize, Option<Kind>) {
    match (opcode, suffix) {
        (0x04 | 0x0d | 0x0e | 0x1a | 0x24, _) => (1, None),
        (0x1b | 0x36..=0x3e, _) | (0xfd, 11) => (2, None),
        (0x23 | 0x41, _) => (0, Some(I32)),
        (0x42, _) => (0, Some(I64)),
        (0x44, _) => (0, Some(F64)),
        (0x29 | 0x30..=0x35 | 0xac | 0xad | 0xbd, _) => (1, Some(I64)),
        (0x2b | 0x99..=0x9f | 0xb7..=0xbb, _) => (1, Some(F64)),
        (0x28..=0x2f | 0x45 | 0x50 | 0x67..=0x69 | 0x79..=0x7b | 0xa7..=0xc4, _) => (1, Some(I32)),
        (0x46..=0x78, _) => (2, Some(I32)),
        (0x7c..=0x8a, _) => (2, Some(I64)),
        (0x92..=0xa6, _) => (2, Some(F64)),
        (0xfc, 10 | 11) => (3, None),
        (0xfd, 12) => (0, Some(VECTOR)),
        (0xfd, 0..=21) => (1, Some(VECTOR)),
        (0xfd, _) => (2, Some(VECTOR)),
        _ => (0, None),
    }
}

/// Writes the shortest unsigned LEB128.
pub fn put_number(bytes: &mut alloc::vec::Vec<u8>, mut number: u32) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}
