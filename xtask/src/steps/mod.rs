//! `cargo xtask test [STEP...]`: every check, or the named ones.

mod arcade;
mod arm;
mod bench;
mod bevy;
mod bindings;
mod c;
mod clippy;
mod format;
mod imports;
mod javascript;
mod lua;
mod parallel;
mod python;
mod rust;
mod tiled;

use std::time::Instant;

use crate::system::in_ci;
use crate::{Result, Skipped};

type Step = (&'static str, fn() -> Result);

const STEPS: &[Step] = &[
    // In the order in which they run.
    ("format", format::run),
    ("imports", imports::run),
    ("bindings", bindings::run),
    ("links", crate::manual::check_links),
    ("clippy", clippy::run),
    ("rust", rust::run),
    ("parallel", parallel::run),
    ("bench", bench::run),
    ("tiled", tiled::run),
    ("arcade", arcade::run),
    ("bevy", bevy::run),
    ("python", python::run),
    ("c", c::run),
    ("lua", lua::run),
    ("arm", arm::run),
    ("js-lint", javascript::lint),
    ("js", javascript::in_node),
    ("js-browser", javascript::in_browser),
];

/// Runs the named steps, or all of them, and then prints how each went and how long it took.
pub fn run(names: &[String]) -> Result {
    let known: Vec<&str> = STEPS.iter().map(|step| step.0).collect();
    if let Some(name) = names.iter().find(|name| !known.contains(&name.as_str())) {
        return Err(format!("no step is named `{name}`; there are {}", known.join(", ")).into());
    }
    let mut summary = String::new();
    let mut failed = Vec::new();
    for (name, step) in STEPS {
        if !names.is_empty() && !names.iter().any(|wanted| wanted == name) {
            continue;
        }
        eprintln!("\n== {name}");
        let start = Instant::now();
        let verdict = match step() {
            Ok(()) => "passed".to_owned(),
            Err(error) if error.is::<Skipped>() && !in_ci() => format!("SKIPPED: {error}"),
            Err(error) => {
                failed.push(*name);
                format!("FAILED: {error}")
            }
        };
        let line = format!("{name:<14}{:>7.1} s  {verdict}\n", start.elapsed().as_secs_f64());
        eprint!("== {line}");
        summary += &line;
    }
    print!("\n{summary}");
    if failed.is_empty() { Ok(()) } else { Err(format!("failed: {}", failed.join(", ")).into()) }
}
