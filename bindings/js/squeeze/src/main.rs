//! `squeeze MODULE PACKED`: packs one WebAssembly module into a file.

use std::{env, fs};

fn main() -> Result<(), carom_squeeze::Error> {
    let arguments: Vec<_> = env::args().skip(1).collect();
    let [from, to] = &arguments[..] else { return Err("usage: squeeze MODULE PACKED".into()) };
    let pack = || carom_squeeze::pack(&fs::read(from)?);
    let packed = pack().map_err(|error| format!("{from}: {error}"))?;
    Ok(fs::write(to, packed).map_err(|error| format!("{to}: {error}"))?)
}
