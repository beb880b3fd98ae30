//! What has gone before a byte, as [`Clues`].

use crate::instruction::Kind;

/// What a byte of a script is a part of.
#[derive(Clone, Copy)]
pub enum Field {
    Opcode,
    ReadLocal,
    WrittenLocal,
    Label,
    Callee,
    Constant,
    Offset,
    /// The bytes of a number after its first.
    Tail,
    Raw,
    Other,
    Section,
}

pub const FIELDS: usize = Field::Section as usize + 1;

/// Hashes of the circumstances of a byte, the most telling first.
pub type Clues = [u32; CLUES];
pub const CLUES: usize = 16;
/// The first so many recur seldom, so only the last bytes that came with them are kept.
pub const RARE_CLUES: usize = 13;
/// The first so many take on very many values.
pub const WIDE_CLUES: usize = 9;

/// A hash whose high bits are the best.
pub fn mix(a: u32, b: u32) -> u32 {
    (a.rotate_left(15) ^ b).wrapping_add(1).wrapping_mul(0x9e37_79b1)
}

/// How a function has used one of its locals.
#[derive(Clone, Copy, Default)]
pub struct Habits {
    pub index: u32,
    pub value_type: u8,
    /// The opcode that gave its value.
    pub source: u8,
    /// The last two opcodes that came after it.
    pub sequels: u16,
    /// The last offset that was added to it.
    pub offset: u32,
}

#[derive(Default)]
pub struct History {
    /// The hash of the bytes of this instruction so far.
    pub current: u32,
    /// The index of this function.
    pub function: u32,
    /// The local that was last named.
    pub local: Habits,
    /// The last constant or offset.
    pub number: u32,
    /// That of the last whole instruction.
    pub opcode: u8,
    /// Hashes of the last few instructions.
    runs: [u32; 7],
    /// A hash of where each value on the stack came from.
    stack: [u32; 16],
    /// Two bits for the kind of each value on the stack, the top lowest.
    kinds: u32,
    depth: usize,
    /// The clues, before `current` and the field are mixed in.
    base: Clues,
}

impl History {
    pub fn clues(&self, field: Field) -> Clues {
        let salt = mix(self.current, field as u32);
        let mut clues = self.base;
        clues.iter_mut().for_each(|clue| *clue = (*clue ^ salt).wrapping_mul(0x85eb_ca6b));
        clues
    }

    /// Takes values off the stack.
    pub fn take(&mut self, count: usize) {
        let count = count.min(self.depth);
        self.kinds = self.kinds.unbounded_shr(2 * count as u32);
        self.depth -= count;
    }

    /// Puts a value on the stack.
    pub fn leave(&mut self, kind: Kind, hash: u32) {
        self.depth += 1;
        self.stack[self.depth % 16] = hash;
        self.kinds = self.kinds << 2 | u32::from(kind & 3);
    }

    /// `outline` is the instruction's hash, or only its opcode if the rest says little.
    pub fn end_instruction(&mut self, opcode: u8, outline: u32) {
        let Self { current: whole, function, local, depth, .. } = *self;
        let bare = u32::from(opcode);
        // A run remembers 32 / `shift` instructions, and then they are shifted out.
        let mut run = |run: usize, shift: u32, part: u32| {
            let hash = part.wrapping_mul(0x2f0b_4c47);
            self.runs[run] = (self.runs[run] << shift).wrapping_add(hash ^ hash >> 15);
            self.runs[run]
        };
        let top = |below: usize| if depth > below { self.stack[(depth - below) % 16] } else { 0 };
        let habits = u32::from(local.sequels) << 16 | u32::from(local.source) << 8;
        self.base = [
            run(0, 4, whole),
            run(1, 8, whole),
            run(2, 6, outline),
            run(3, 3, bare),
            run(4, 11, outline),
            run(5, 16, whole),
            mix(top(0), top(1)) ^ depth as u32,
            mix(habits | u32::from(local.value_type), bare),
            local.offset << 8 | bare,
            function << 18 ^ self.number,
            function << 18 ^ local.index << 8 | bare,
            function,
            bare,
            // The common ones.
            0,
            run(6, 11, bare),
            bare << 16 | (depth.min(4) as u32) << 8 | self.kinds & 63,
        ];
        for (clue, salt) in self.base.iter_mut().zip(0..) {
            *clue = mix(*clue, salt * 0x0123_4567);
        }
        (self.opcode, self.current) = (opcode, 0);
    }
}
