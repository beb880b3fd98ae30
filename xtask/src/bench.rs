//! `cargo xtask bench [--json | --markdown | --update-page] [--quick] [--parallel] [NAME...]`:
//! races carom against its peers.

use std::env::{self, consts::EXE_SUFFIX};
use std::path::PathBuf;

use crate::Result;
use crate::shell::{self, cargo};

/// Builds both programs and runs the named rows, or all of them.
///
/// `--quick` builds carom sooner and less well, and `--parallel` lets it use every core.
/// `CAROM_PEERS` may name the peers' program, if that is built already.
pub fn run(arguments: &[String]) -> Result {
    const OWN_FLAGS: [&str; 2] = ["--quick", "--parallel"];
    let [quick, parallel] = OWN_FLAGS.map(|flag| arguments.iter().any(|word| word == flag));
    let peers = match env::var_os("CAROM_PEERS") {
        Some(program) => program.into(),
        None => build("carom-peers", "release", "")?,
    };
    let features = if parallel { "--features parallel" } else { "" };
    let runner = build("carom-bench", if quick { "quick" } else { "release" }, features)?;
    let passed_on = arguments.iter().filter(|word| !OWN_FLAGS.contains(&word.as_str()));
    shell::run(shell::command(runner).env("CAROM_PEERS", peers).args(passed_on))
}

fn build(package: &str, profile: &str, features: &str) -> Result<PathBuf> {
    let bench = shell::root().join("bench");
    let target = bench.join("target");
    // Cargo finds the flags for Box2D's C code only from inside the folder.
    let mut cargo = cargo(&format!("build --package {package} --profile {profile} {features}"));
    shell::run(cargo.current_dir(bench).arg("--target-dir").arg(&target))?;
    Ok(target.join(profile).join(format!("{package}{EXE_SUFFIX}")))
}
