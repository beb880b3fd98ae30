//! From a module to packed bytes.

mod compare;
mod script;

use crate::coder::{Coder, Interval};
use crate::history::FIELDS;
use crate::model::Model;
use crate::rebuild::rebuild;

/// Why a module cannot be packed.
pub type Error = Box<dyn std::error::Error>;

/// Packs a module that imports nothing, and checks that [`unpack`](crate::unpack) gives its like.
pub fn pack(module: &[u8]) -> Result<Vec<u8>, Error> {
    let script = script::of(module)?;
    let (mut bytes, mut counts) = (script.iter().copied(), [[0_u32; 256]; FIELDS]);
    rebuild(&mut |field, _| {
        let byte = bytes.next().expect("the script is whole");
        counts[field as usize][usize::from(byte)] += 1;
        byte
    });
    let grades = counts.as_flattened().iter().map(|count| (32 - count.leading_zeros()) as u8);

    let mut bytes = grades.chain(script.iter().copied());
    let mut encoder = Encoder { interval: Interval::ALL, packed: Vec::new() };
    let mut code = |model: &mut Model, field, clues: &_| {
        model.code(&mut encoder, field, clues, bytes.next().expect("the script is whole"))
    };
    let mut model = Model::new();
    model.read_trees(&mut code);
    rebuild(&mut |field, clues| code(&mut model, field, clues));
    encoder.packed.extend(encoder.interval.low.to_be_bytes());

    compare::modules(module, &crate::unpack(&encoder.packed))?;
    Ok(encoder.packed)
}

struct Encoder {
    interval: Interval,
    packed: Vec<u8>,
}

impl Coder for Encoder {
    fn code(&mut self, chance_of_yes: u32, answer: bool) -> bool {
        self.interval.narrow(self.interval.middle(chance_of_yes), answer);
        self.packed.extend(std::iter::from_fn(|| self.interval.take_settled_byte()));
        answer
    }
}
