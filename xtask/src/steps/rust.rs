//! The tests of the crates, the Rust examples in the manual, and the README's first command.

use crate::Result;
use crate::shell::{self, UNOPTIMISED, cargo, target_dir};

pub fn run() -> Result {
    shell::run(&mut cargo("test --locked --no-fail-fast"))?;
    // The tests on real editor files are marked as ignored, since the project does not hold those.
    if std::env::var_os("CAROM_SAMPLES").is_some() {
        shell::run(&mut cargo("test --locked --no-fail-fast --tests -- --ignored samples::"))?;
    } else {
        eprintln!("CAROM_SAMPLES is not set, so the tests on real editor files stay ignored.");
    }
    // As in the README, no package is named, so the workspace must choose the right program.
    let mut run = cargo(&format!("run --locked {UNOPTIMISED} -- run --frames 10 --picture"));
    shell::run(run.arg(target_dir().join("run.png")))
}
