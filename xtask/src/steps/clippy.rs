//! Rust's lints, on tests and examples too.

use crate::Result;
use crate::shell::{self, cargo};

pub fn run() -> Result {
    shell::run(&mut cargo("clippy --workspace --all-targets --locked -- -D warnings"))
}
