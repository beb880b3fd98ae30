//! Rust's formatting.

use crate::Result;
use crate::shell::{self, cargo};

pub fn run() -> Result {
    shell::run(&mut cargo("fmt --all --check"))
}
