//! Writes the scene's snapshot to standard output, as the fixture of a new format.

use std::io::Write;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    Ok(std::io::stdout().write_all(&carom_golden::play()?.snapshot)?)
}
