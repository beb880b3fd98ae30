//! The tests of the crates, the Rust examples in the manual, and the README's first command.

use crate::Result;
use crate::shell::{self, cargo, target_dir};

pub fn run() -> Result {
    if std::env::var_os("CAROM_SAMPLES").is_none() {
        eprintln!("CAROM_SAMPLES is not set, so the tests on real editor files are skipped.");
    }
    shell::run(&mut cargo("test --locked --no-fail-fast"))?;
    // As in the README, no package is named, so the workspace must choose the right program.
    shell::run(cargo("run --locked -- run --frames 10 --picture").arg(target_dir().join("run.png")))
}
