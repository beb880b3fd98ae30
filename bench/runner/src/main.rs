//! Races carom against its peers. Start it with `cargo xtask bench [--json | --markdown |
//! --update-page] [NAME...]`.

mod page;
mod peers;
mod race;
mod report;
mod rows;

use std::error::Error;
use std::process::ExitCode;

use peers::Peers;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

/// A name picks its row, the rows of its family (`pairs`) or those of its scene (`swarm-10k`).
fn picks(name: &str, row: &str) -> bool {
    name == row || row.split('/').any(|part| part == name.trim_end_matches('/'))
}

fn run() -> Result<()> {
    let (flags, names): (Vec<_>, Vec<_>) = std::env::args()
        .skip(1)
        .partition(|word| ["--json", "--markdown", "--update-page"].contains(&word.as_str()));
    let mut rows = rows::all();
    if let Some(unknown) = names.iter().find(|name| !rows.iter().any(|row| picks(name, &row.name)))
    {
        let known: Vec<_> = rows.iter().map(|row| row.name.as_str()).collect();
        return Err(format!("no row is named `{unknown}`; there are {}", known.join(", ")).into());
    }
    let is_picked = |row: &str| names.is_empty() || names.iter().any(|name| picks(name, row));
    if flags.iter().any(|flag| flag != "--json") {
        return measure_page(is_picked, flags.iter().any(|flag| flag == "--update-page"));
    }
    rows.retain(|row| is_picked(&row.name));

    let (mut peers, mut failed) = (Peers::default(), Vec::new());
    if flags.is_empty() {
        println!("{}", report::HEADING);
    }
    for row in rows {
        match (row.set_up)().run(&mut peers) {
            Ok(report) if flags.is_empty() => println!("{}", report.as_text(&row.name)),
            Ok(report) => println!("{}", report.as_json(&row.name)),
            Err(error) => {
                eprintln!("{}: {error}", row.name);
                failed.push(row.name);
            }
        }
    }
    if failed.is_empty() { Ok(()) } else { Err(format!("failed: {}", failed.join(", ")).into()) }
}

/// Prints the tables of `docs/performance.md` with new figures, and perhaps writes them into it.
fn measure_page(is_picked: impl Fn(&str) -> bool, writes: bool) -> Result<()> {
    let text = page::measure(&std::fs::read_to_string(page::PATH)?, is_picked)?;
    println!("{}", page::tables(&text));
    if writes {
        std::fs::write(page::PATH, &text)?;
    }
    if text.contains(page::FAILED) { Err("a row failed".into()) } else { Ok(()) }
}
