//! The tests of the crates, the Rust examples in the manual, and the README's first command.

use crate::Result;
use crate::shell::{self, cargo, target_dir};

pub fn run() -> Result {
    shell::run(&mut cargo("test --locked --no-fail-fast"))?;
    // These are marked as ignored, since they need what the project does not hold.
    for (tests, need, is_there) in [
        ("samples::", "CAROM_SAMPLES", std::env::var_os("CAROM_SAMPLES").is_some()),
        ("rasterizer::", "Tiled's tmxrasterizer", shell::which("tmxrasterizer").is_some()),
    ] {
        if is_there {
            shell::run(cargo("test --locked --no-fail-fast --tests -- --ignored").arg(tests))?;
        } else {
            eprintln!("The tests in {tests} stay ignored, since they need {need}.");
        }
    }
    // As in the README, no package is named, so the workspace must choose the right program.
    shell::run(cargo("run --locked -- run --frames 10 --picture").arg(target_dir().join("run.png")))
}
