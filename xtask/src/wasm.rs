//! Building the WebAssembly of the npm package, as small as it will go.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, thread};

use crate::Result;
use crate::shell::{cargo, run};
use crate::toolchain::{Toolchain, WASM};

const SIMD: &str = "-Ctarget-feature=+simd128";

/// Some of these are unstable, which is why one version of Rust builds the package.
const SMALL: &[&str] = &[
    SIMD,
    "--cfg=carom_small",
    // Nothing could show a panic's message.
    "-Zunstable-options",
    "-Cpanic=immediate-abort",
    // Level "s" would inline whatever is marked `#[inline]` as eagerly as level 3 does.
    "-Cllvm-args=-inline-threshold=25 -inlinehint-threshold=60",
    // These passes copy code, or hoist values into locals, and gain no speed that can be measured.
    "-Cllvm-args=-enable-pre=false -enable-load-pre=false -unswitch-threshold=0",
    "-Cllvm-args=-disable-machine-licm -disable-licm-promotion -disable-machine-cse",
    "-Clink-arg=--compress-relocations",
];

/// Leaves the core packed, its unpacker, and the module of `carom/levels` under `folder`.
pub fn build(folder: &Path) -> Result {
    let toolchain = Toolchain::oldest_with_source()?;
    let compile = |name: &str, arguments: &str, flags: &[&str]| -> Command {
        let mut cargo = toolchain.cargo(arguments);
        cargo.args(["--locked", "--profile", "wasm", "--target", WASM, "--target-dir"]);
        cargo.arg(folder.join(name)).env("CARGO_ENCODED_RUSTFLAGS", without_paths(flags));
        cargo
    };
    let module = |name: &str| {
        run(compile(name, "build --package carom-wasm --no-default-features", SMALL)
            .args(["--features", name, "-Zbuild-std=std,panic_abort"])
            .arg("-Zbuild-std-features=optimize_for_size")
            .env("RUSTC_BOOTSTRAP", "1"))
        .map_err(|error| error.to_string())
    };
    // Most of each build is on one core, so they run side by side, in a directory each.
    thread::scope(|scope| {
        let levels = scope.spawn(|| module("levels"));
        module("engine").and(levels.join().expect("running cargo does not panic"))
    })?;

    let unpacker = "rustc --package carom-squeeze --lib --crate-type cdylib";
    run(&mut compile("unpacker", unpacker, &[SIMD]))?;
    let engine = folder.join("engine").join(WASM).join("wasm");
    run(cargo("run --locked --release --package carom-squeeze --")
        .args([engine.join("carom_wasm.wasm"), engine.join("packed")]))
}

/// `flags`, and those that keep the builder's paths out of a module, as Cargo reads them.
fn without_paths(flags: &[&str]) -> String {
    let home = env::var_os("CARGO_HOME").map(PathBuf::from);
    let home = home.or_else(|| Some(env::home_dir()?.join(".cargo"))).unwrap_or_default();
    let registries = fs::read_dir(home.join("registry/src")).into_iter().flatten().flatten();
    let hidden = registries.map(|it| format!("\x1f--remap-path-prefix={}=", it.path().display()));
    hidden.fold(flags.join("\x1f"), |flags, flag| flags + &flag)
}
