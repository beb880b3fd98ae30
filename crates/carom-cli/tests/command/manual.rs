//! The commands in the manual.

use crate::{carom, write};

/// Each `$ carom` line runs, and the lines under it begin what it prints, but for times.
#[test]
fn the_manuals_commands_print_what_it_shows() {
    write("quarry.tmx", include_str!("../../levels/quarry.tmx"));
    let page = include_str!("../../../../docs/command.md");
    let examples: Vec<&str> = page.split("\n$ carom ").skip(1).collect();
    assert!(examples.len() >= 3);
    for example in examples {
        let mut lines = example.lines().take_while(|line| *line != "```");
        let outcome = carom(&lines.next().unwrap().split(' ').collect::<Vec<_>>());
        assert_eq!(outcome.code, 0, "{example}: {}", outcome.err);
        for shown in lines {
            let start = shown.trim_end_matches("...");
            assert!(
                outcome.out.lines().any(|line| line.starts_with(start)),
                "{shown:?} is not in {}",
                outcome.out
            );
        }
    }
}
