//! The `carom` command, run as a user runs it.

mod check;
mod manual;
mod run;
mod samples;
mod view;

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

struct Outcome {
    code: i32,
    out: String,
    err: String,
}

fn carom(arguments: &[&str]) -> Outcome {
    let mut command = Command::new(env!("CARGO_BIN_EXE_carom"));
    let output = command.args(arguments).current_dir(env!("CARGO_TARGET_TMPDIR")).output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Outcome { code: output.status.code().unwrap(), out, err }
}

impl Outcome {
    fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("{}{}", self.out, self.err))
    }
}

/// A file in the folder where the command runs.
fn scratch(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}

fn write<'a>(name: &'a str, text: &str) -> &'a str {
    std::fs::write(scratch(name), text).unwrap();
    name
}

/// A Tiled map of 160 by 160 pixels.
fn map(content: &str) -> String {
    format!(r#"<map width="10" height="10" tilewidth="16" tileheight="16">{content}</map>"#)
}

/// A file of the loader's fixtures.
fn fixture(name: &str) -> String {
    format!("{}/../carom-levels/tests/fixtures/{name}", env!("CARGO_MANIFEST_DIR"))
}

#[test]
fn a_mistake_in_the_command_exits_with_2_and_says_what() {
    let room = write("mistakes.txt", "###\n#.#\n###");
    for (arguments, expected) in [
        (&["run", "missing.tmx"][..], "missing.tmx"),
        (&["run", "--bodies", "many"], "many"),
        (&["run", "--picture", "a.gif"], ".png or .svg"),
        (&["run", write("full.txt", "###\n###"), "--bodies", "1"], "no room"),
        (&["view", room, "-o", "no/folder/a.png"], "no/folder"),
        (&["view", room, "-o", "a.png", "--scale", "100000"], "limit"),
        (&["check", room, "--solid", "Walls"], "\"tiles/#\""),
        (&["check", "."], "cannot read"),
    ] {
        let outcome = carom(arguments);
        assert!(
            outcome.code == 2 && outcome.err.contains(expected),
            "{arguments:?}: {}",
            outcome.err
        );
    }
}
