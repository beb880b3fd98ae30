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

use std::thread;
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

/// These have build directories of their own. In CI they run beside the rest, whose output they then interrupt.
const INDEPENDENT: [&str; 4] = ["bevy", "js-lint", "js", "js-browser"];

/// Runs the named steps, or all of them, and then prints how each went and how long it took.
pub fn run(names: &[String]) -> Result {
    let known: Vec<&str> = STEPS.iter().map(|step| step.0).collect();
    if let Some(name) = names.iter().find(|name| !known.contains(&name.as_str())) {
        return Err(format!("no step is named `{name}`; there are {}", known.join(", ")).into());
    }
    let (beside, main): (Vec<&Step>, Vec<&Step>) = STEPS
        .iter()
        .filter(|step| names.is_empty() || names.iter().any(|wanted| wanted == step.0))
        .partition(|step| in_ci() && INDEPENDENT.contains(&step.0));
    let in_turn = |steps: Vec<&Step>| steps.into_iter().map(run_step).collect::<Vec<_>>();
    let reports = thread::scope(|scope| {
        let beside = scope.spawn(|| in_turn(beside));
        let mut reports = in_turn(main);
        reports.extend(beside.join().map_err(|_| "a step panicked")?);
        Result::Ok(reports)
    })?;
    print!("\n{}", reports.iter().map(|report| report.line.as_str()).collect::<String>());
    let failed: Vec<&str> = reports.iter().filter(|it| it.has_failed).map(|it| it.name).collect();
    if failed.is_empty() { Ok(()) } else { Err(format!("failed: {}", failed.join(", ")).into()) }
}

/// How a step went.
struct Report {
    name: &'static str,
    line: String,
    has_failed: bool,
}

fn run_step(&(name, step): &Step) -> Report {
    eprintln!("\n== {name}");
    let start = Instant::now();
    let (verdict, has_failed) = match step() {
        Ok(()) => ("passed".to_owned(), false),
        Err(error) if error.is::<Skipped>() && !in_ci() => (format!("SKIPPED: {error}"), false),
        Err(error) => (format!("FAILED: {error}"), true),
    };
    let line = format!("{name:<14}{:>7.1} s  {verdict}\n", start.elapsed().as_secs_f64());
    eprint!("== {line}");
    Report { name, line, has_failed }
}
