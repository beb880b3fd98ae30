//! The project's chores. `cargo xtask` lists them.

use std::process::ExitCode;

use xtask::{Result, steps};

/// Each command's name, its arguments, and what runs it.
type Chore = (&'static str, &'static str, fn(&[String]) -> Result);

const CHORES: &[Chore] = &[
    // One line a command.
    ("test", "[STEP...]", steps::run),
    (
        "bench",
        "[--json | --markdown | --update-page] [--quick] [--parallel] [NAME...]",
        xtask::bench::run,
    ),
    ("pack-js", "--out DIR", xtask::javascript::pack_command),
    ("bench-js", "[--json]", xtask::javascript::bench),
    ("playground", "[--port PORT | --out DIR]", xtask::javascript::playground),
    ("pack-c", "--out DIR", xtask::c::pack_c),
    ("pack-lua", "--out DIR", xtask::c::pack_lua),
    ("bench-c", "", xtask::c::bench_c),
    ("bench-lua", "BUMP_LUA", xtask::c::bench_lua),
    ("docs", "[--out DIR]", xtask::manual::build),
    ("release", "--out DIR [PACKAGE...]", xtask::release::run_command),
    ("bench-python", "[NAME...]", xtask::python::bench),
    ("package-python", "", xtask::python::package),
];

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let chosen = CHORES.iter().find(|chore| arguments.first().is_some_and(|name| name == chore.0));
    let Some((_, _, run)) = chosen else {
        for (name, usage, _) in CHORES {
            eprintln!("usage: cargo xtask {name} {usage}");
        }
        return ExitCode::from(2);
    };
    match run(&arguments[1..]) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
