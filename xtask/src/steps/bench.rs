//! The benchmark's formatting, and the lints of carom's side of it. The peers are not built.

use crate::Result;
use crate::shell::{self, cargo};

pub fn run() -> Result {
    const OURS: &str = "--manifest-path bench/Cargo.toml --package scenes --package carom-bench";
    shell::run(&mut cargo(&format!("fmt {OURS} --package carom-peers --check")))?;
    let mut clippy = cargo(&format!("clippy {OURS} -- -D warnings"));
    shell::run(clippy.env("CARGO_TARGET_DIR", shell::target_dir()))
}
