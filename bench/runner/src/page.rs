//! Measures the rows of the tables in `docs/performance.md`, and fills in their figures.
//!
//! A table's line is `` | `ROW` | scene | ratio | carom | peer | ``. The page decides which rows are
//! measured, and holds their descriptions.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::Result;
use crate::peers::Peers;
use crate::report::Report;
use crate::rows;

pub const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/performance.md");

const RUNS: usize = 3;
/// A run of a row plays no further timed round once it has taken this long.
const TIME_PER_RUN: Duration = Duration::from_millis(600);
/// A peer that took this many times as long as the fastest in the first run sits out the others.
const OUTPACED: f64 = 1.5;

/// The row's name and the line up to its figures, if this is the line of a benchmark row.
fn split(line: &str) -> Option<(&str, &str)> {
    let name = line.strip_prefix("| `")?.split_once("` |")?.0;
    let figures = line.match_indices('|').nth(2)?.0;
    (name.contains('/') && !name.contains(' ')).then_some((name, &line[..figures]))
}

/// Runs each row of the page that `is_picked` three times, and gives the page with the figures of
/// the run whose ratio is the median. A pass runs every row once, so a row's runs are far apart.
pub fn measure(page: &str, is_picked: impl Fn(&str) -> bool) -> Result<String> {
    let listed: Vec<&str> = page.lines().filter_map(|line| Some(split(line)?.0)).collect();
    let known: Vec<String> = rows::all().into_iter().map(|row| row.name).collect();
    if let Some(unknown) = listed.iter().find(|&name| !known.iter().any(|row| row == name)) {
        return Err(format!("the page lists `{unknown}`, which is no row").into());
    }
    let (mut peers, mut runs) = (Peers::default(), BTreeMap::<String, Vec<Report>>::new());
    for _ in 0..RUNS {
        for row in rows::all() {
            if !listed.contains(&&*row.name) || !is_picked(&row.name) {
                continue;
            }
            let reports = runs.entry(row.name.clone()).or_default();
            let outpaced = reports.first().map(|first| first.outpaced_by(OUTPACED));
            let race =
                (row.set_up)().time_limit(TIME_PER_RUN).without(outpaced.unwrap_or_default());
            match race.run(&mut peers) {
                Ok(report) => {
                    eprintln!("{}", report.as_text(&row.name));
                    reports.push(report);
                }
                Err(error) => eprintln!("{}: {error}", row.name),
            }
        }
    }

    runs.values_mut().for_each(|runs| runs.sort_by(|a, b| a.ratio().total_cmp(&b.ratio())));
    let fill = |line: &str| match split(line).and_then(|(name, head)| Some((runs.get(name)?, head)))
    {
        Some((runs, head)) if runs.len() == RUNS => {
            format!("{head}{}\n", runs[RUNS / 2].as_cells())
        }
        Some((_, head)) => format!("{head}{FAILED}\n"),
        None => format!("{line}\n"),
    };
    Ok(page.lines().map(fill).collect())
}

/// The figures of a row that failed in any run.
pub const FAILED: &str = "| failed | | |";

/// The page's tables of benchmark rows.
pub fn tables(page: &str) -> String {
    let has_rows = |block: &&str| block.lines().any(|line| split(line).is_some());
    page.split("\n\n").filter(has_rows).collect::<Vec<_>>().join("\n\n")
}
