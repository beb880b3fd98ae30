//! `carom run`.

use crate::{carom, map, write};

#[test]
fn a_seed_gives_one_run_with_nothing_embedded() {
    let run = |seed| {
        let outcome = carom(&[
            "run",
            "--json",
            "--bodies",
            "400",
            "--walkers",
            "30",
            "--frames",
            "150",
            "--seed",
            seed,
        ]);
        assert_eq!(outcome.code, 0, "{}", outcome.out);
        ["bodies", "frames", "embedded", "sank", "stuck", "pairs", "hits"]
            .map(|key| outcome.json()[key].as_u64().unwrap())
    };
    let first = run("5");
    assert_eq!(first[..5], [400, 150, 0, 0, 0]);
    assert!(first[5] > 1000 && first[6] > 100, "{first:?}");
    assert_eq!(first, run("5"));
    assert_ne!(first, run("6"));
}

#[test]
fn an_open_level_keeps_its_bodies() {
    let outcome = carom(&[
        "run",
        write("open.tmx", &map("")),
        "--json",
        "--bodies",
        "50",
        "--walkers",
        "3",
        "--frames",
        "200",
    ]);
    assert!(outcome.err.contains("no collision"));
    assert!(outcome.code == 0 && outcome.json()["hits"].as_u64().unwrap() > 20);
}

#[test]
fn nothing_to_run_is_no_error() {
    let report = carom(&["run", "--json", "--bodies", "0", "--frames", "0"]).json();
    assert_eq!((&report["pairs"], &report["ms_per_frame"]), (&0.into(), &0.0.into()));
}
