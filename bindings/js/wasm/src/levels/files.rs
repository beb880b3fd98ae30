//! The files that JavaScript has fetched so far.

use std::collections::BTreeMap;
use std::io;

use crate::wire::{Decode, Encode, Input, Output, Result};

type Resolver<'r> = &'r mut dyn FnMut(&str) -> io::Result<Vec<u8>>;

pub struct Files<'a> {
    name: &'a str,
    main: &'a [u8],
    /// `None` for a file that is known not to be there.
    others: BTreeMap<&'a str, Option<&'a [u8]>>,
}

impl<'a> Decode<'a> for Files<'a> {
    fn decode(input: &mut Input<'a>) -> Result<Self> {
        let (name, main, others): (_, _, Vec<_>) = input.read()?;
        Ok(Self { name, main, others: others.into_iter().collect() })
    }
}

/// The paths that JavaScript must fetch first or, after an empty list of them, what was read.
pub enum Attempt<T> {
    Missing(Vec<String>),
    Read(T),
}

impl<T: Encode> Encode for Attempt<T> {
    fn encode(self, output: &mut Output) {
        match self {
            Self::Missing(paths) => output.write(paths),
            Self::Read(value) => output.write((0, value)),
        }
    }
}

impl Files<'_> {
    pub fn read<T>(
        &self,
        read: impl FnOnce(&str, &[u8], Resolver<'_>) -> carom_levels::Result<T>,
    ) -> Result<Attempt<T>> {
        let mut missing = Vec::new();
        let outcome = read(self.name, self.main, &mut |path| {
            let known = self.others.get(path).or_else(|| {
                missing.push(path.to_owned());
                None
            });
            known.copied().flatten().map(<[u8]>::to_vec).ok_or(io::ErrorKind::NotFound.into())
        });
        Ok(if missing.is_empty() { Attempt::Read(outcome?) } else { Attempt::Missing(missing) })
    }
}
