//! Each binding has every public call, but those that `bindings/left-out.txt` lists.

use std::fs;
use std::path::Path;

use crate::Result;
use crate::coverage::{faults, public_calls, used_names};
use crate::shell::root;

/// The text of a file, or of each in a folder and below.
fn read_all(path: &Path) -> Result<Vec<String>> {
    if path.is_file() {
        return Ok(vec![fs::read_to_string(path)?]);
    }
    let files = fs::read_dir(path)?.map(|entry| read_all(&entry?.path()));
    Ok(files.collect::<Result<Vec<_>>>()?.concat())
}

pub fn run() -> Result {
    let read = |paths: &str| -> Result<Vec<String>> {
        let texts = paths.split(' ').map(|path| read_all(&root().join(path)));
        Ok(texts.collect::<Result<Vec<_>>>()?.concat())
    };
    let roots = read("crates/carom/src/lib.rs crates/carom/src/query/mod.rs")?;
    let mut in_rust = public_calls(&roots, &read("crates/carom/src")?)?;
    in_rust.extend(public_calls(
        &read("crates/carom-levels/src/lib.rs")?,
        &read("crates/carom-levels/src")?,
    )?);
    // Lua stands on the C API.
    let header = read("bindings/c/include/carom.h")?.concat();
    let words =
        header.split_whitespace().filter_map(|word| word.trim_start_matches('*').split_once('('));
    let in_c = words
        .map(|(name, _)| name.to_owned())
        .filter(|name| name.starts_with("carom_") && !name.contains('*'))
        .collect();

    let (list, mut count) = (read("bindings/left-out.txt")?.concat(), 0);
    for (binding, source, calls) in [
        ("python", "bindings/python/src crates/carom-bindings/src", &in_rust),
        ("js", "bindings/js/wasm/src", &in_rust),
        ("c", "bindings/c/src", &in_rust),
        ("lua", "bindings/lua/carom", &in_c),
    ] {
        let lines = list
            .lines()
            .filter(|line| !line.starts_with('#'))
            .filter_map(|line| line.split_once(": "));
        let own = lines.filter(|(bindings, _)| bindings.split(' ').any(|name| name == binding));
        let left_out: Vec<_> = own.flat_map(|(_, calls)| calls.split_whitespace()).collect();
        for fault in faults(calls, &used_names(&read(source)?.join("\n")), &left_out) {
            eprintln!("{binding}: {fault}");
            count += 1;
        }
    }
    if count == 0 {
        Ok(())
    } else {
        Err("bind these calls, or list them in bindings/left-out.txt".into())
    }
}
