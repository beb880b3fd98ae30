//! What `cargo xtask` is made of.

pub mod bench;
pub mod c;
pub mod coverage;
pub mod imports;
pub mod javascript;
pub mod manual;
pub mod python;
pub mod release;
pub mod shell;
pub mod steps;
pub mod system;
pub mod toolchain;
pub mod wasm;

use std::{error, fmt};

/// The result of a chore.
pub type Result<T = ()> = std::result::Result<T, Box<dyn error::Error>>;

/// The error of a step that this machine cannot run. It is a failure only in CI.
#[derive(Debug)]
pub struct Skipped(pub String);

impl fmt::Display for Skipped {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl error::Error for Skipped {}
