//! Rust toolchains for other targets.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, PoisonError};

use crate::shell::{self, command, output, run, target_dir, which};
use crate::{Result, Skipped};

/// The target of the JavaScript package.
pub const WASM: &str = "wasm32-unknown-unknown";
/// The Arm target.
pub const ARM: &str = "aarch64-unknown-linux-gnu";

/// The oldest Rust that carom supports.
const OLDEST_RUST: &str = concat!(env!("CARGO_PKG_RUST_VERSION"), ".0");

/// A Rust toolchain that can build for some target.
pub struct Toolchain {
    /// Its `bin` directory, unless it is the one on the `PATH`.
    bin: Option<PathBuf>,
}

impl Toolchain {
    /// The usual toolchain if it has `target`, else one from micromamba, else the usual
    /// one after `rustup target add`. With none of them the step is skipped.
    pub fn for_target(target: &str) -> Result<Self> {
        static INSTALLING: Mutex<()> = Mutex::new(());
        let _alone = INSTALLING.lock().unwrap_or_else(PoisonError::into_inner);
        let libraries =
            output(command("rustc").args(["--print", "target-libdir", "--target", target]))?;
        if Path::new(libraries.trim()).is_dir() {
            return Ok(Self { bin: None });
        }
        match Self::from_conda() {
            Ok(toolchain) => return Ok(toolchain),
            Err(error) => eprintln!("{error}; trying rustup"),
        }
        match run(command("rustup").args(["target", "add", target])) {
            Ok(()) => Ok(Self { bin: None }),
            Err(error) => Err(Skipped(format!("needs Rust's {target} target: {error}")).into()),
        }
    }

    /// The oldest supported Rust, with both targets, from conda-forge.
    ///
    /// It is kept in the build directory, or in `CAROM_TOOLCHAIN` if that is set.
    fn from_conda() -> Result<Self> {
        let prefix = env::var_os("CAROM_TOOLCHAIN")
            .map_or_else(|| target_dir().join(format!("rust-{OLDEST_RUST}")), PathBuf::from);
        if ![WASM, ARM].iter().all(|part| prefix.join("lib/rustlib").join(part).is_dir()) {
            if which("micromamba").is_none() {
                return Err(Skipped("needs micromamba".into()).into());
            }
            run(command("micromamba")
                .arg(if prefix.join("conda-meta").is_dir() { "install" } else { "create" })
                .args(["--quiet", "-y", "-c", "conda-forge", "-p"])
                .arg(&prefix)
                .arg(format!("rust={OLDEST_RUST}"))
                .args([WASM, ARM].map(|target| format!("rust-std-{target}={OLDEST_RUST}"))))?;
        }
        Ok(Self { bin: Some(prefix.join("bin")) })
    }

    /// This toolchain's `cargo` with these arguments, split at spaces.
    pub fn cargo(&self, arguments: &str) -> Command {
        let Some(bin) = &self.bin else { return shell::cargo(arguments) };
        let usual = env::var_os("PATH").unwrap_or_default();
        let path = env::join_paths(std::iter::once(bin.clone()).chain(env::split_paths(&usual)));
        let mut cargo = command(bin.join("cargo"));
        cargo.args(arguments.split_whitespace()).env("PATH", path.unwrap_or(usual));
        cargo.env_remove("CARGO").env_remove("RUSTC").env_remove("RUSTUP_TOOLCHAIN");
        cargo
    }
}
