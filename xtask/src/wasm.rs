//! Building the WebAssembly of the npm package.

use std::path::{Path, PathBuf};
use std::{env, fs, thread};

use crate::Result;
use crate::shell::run;
use crate::toolchain::{Toolchain, WASM};

const FLAGS: &[&str] = &[
    "-Ctarget-feature=+simd128",
    "--cfg=carom_small",
    // Level "s" would inline whatever is marked `#[inline]` as eagerly as level 3 does.
    "-Cllvm-args=-inline-threshold=50 -inlinehint-threshold=100",
    "-Clink-arg=--compress-relocations",
    // A trap leaves the stack pointer where it was, so JavaScript puts it back.
    "-Clink-arg=--export=__stack_pointer",
];

/// Builds the modules `engine` and `levels`, each in its own directory under `folder`.
pub fn build(folder: &Path) -> Result {
    let toolchain = Toolchain::for_target(WASM)?;
    let compile = |module: &str| {
        run(toolchain
            .cargo("build --locked --package carom-wasm --profile wasm --no-default-features")
            .args(["--features", module, "--target", WASM, "--target-dir"])
            .arg(folder.join(module))
            .env("CARGO_ENCODED_RUSTFLAGS", flags()))
        .map_err(|error| error.to_string())
    };
    // Most of each build is on one core, so they run side by side.
    thread::scope(|scope| {
        let levels = scope.spawn(|| compile("levels"));
        Ok(compile("engine").and(levels.join().expect("running cargo does not panic"))?)
    })
}

/// [`FLAGS`], and those that keep the builder's paths out of a module.
fn flags() -> String {
    let home = env::var_os("CARGO_HOME").map(PathBuf::from);
    let home = home.or_else(|| Some(env::home_dir()?.join(".cargo"))).unwrap_or_default();
    let registries = fs::read_dir(home.join("registry/src")).into_iter().flatten().flatten();
    let hidden = registries.map(|it| format!("\x1f--remap-path-prefix={}=", it.path().display()));
    hidden.fold(FLAGS.join("\x1f"), |flags, flag| flags + &flag)
}
