//! The core's imports run one way.

use crate::shell::{self, cargo, root};
use crate::{Result, imports};

pub fn run() -> Result {
    let source = root().join("crates/carom/src");
    let cycles = imports::cycles(&|file| std::fs::read_to_string(source.join(file)).ok())?;
    if !cycles.is_empty() {
        cycles.iter().for_each(|cycle| eprintln!("a cycle: {cycle}"));
        return Err(format!("import cycles in the core: {}", cycles.len()).into());
    }
    shell::run(&mut cargo("test --locked -p xtask --lib"))
}
