//! The tests of the crates, and the Rust examples in the manual.

use crate::Result;
use crate::shell::{self, cargo};

pub fn run() -> Result {
    if std::env::var_os("CAROM_SAMPLES").is_none() {
        eprintln!("CAROM_SAMPLES is not set, so the tests on real editor files are skipped.");
    }
    shell::run(&mut cargo("test --locked --no-fail-fast"))
}
