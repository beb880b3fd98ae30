//! The Bevy plugin, without wgpu: its formatting, its tests, its page of the manual, and a build of
//! its example.

use crate::shell::{self, cargo, command};
use crate::{Result, Skipped};

const MANIFEST: &str = "--manifest-path bindings/bevy/Cargo.toml";
/// The minor version of the oldest Rust that Bevy supports, which is newer than carom's.
const OLDEST_RUST: u32 = 95;

pub fn run() -> Result {
    let version = shell::output(command("rustc").arg("--version"))?;
    if version.split('.').nth(1).ok_or("rustc gave no version")?.parse::<u32>()? < OLDEST_RUST {
        return Err(Skipped(format!("needs Rust 1.{OLDEST_RUST}")).into());
    }
    shell::run(&mut cargo(&format!("fmt {MANIFEST} --check")))?;
    // Clippy lints this package within the build, so that Bevy is compiled only once.
    for verb in ["build --all-targets", "test"] {
        let mut cargo = cargo(&format!("{verb} {MANIFEST} --locked --features debug-plugin"));
        cargo.env("RUSTC_WORKSPACE_WRAPPER", "clippy-driver").env("CLIPPY_ARGS", "-Dwarnings");
        shell::run(cargo.env("CARGO_TARGET_DIR", shell::target_dir().join("bevy")))?;
    }
    Ok(())
}
