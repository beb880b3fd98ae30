//! The core's imports run one way.

use crate::shell::{self, cargo, root};
use crate::{Result, imports};

/// A shape can be a tile map, whose tiles hold shapes. So no order of files puts the type of any
/// shape, owned or borrowed, wholly above the kinds of shape.
const RECURSIVE: [&str; 3] = ["shape::Shape", "shape::AsShape", "shape::Placed"];

pub fn run() -> Result {
    let source = root().join("crates/carom/src");
    let cycles =
        imports::cycles(&|file| std::fs::read_to_string(source.join(file)).ok(), &RECURSIVE)?;
    if !cycles.is_empty() {
        cycles.iter().for_each(|cycle| eprintln!("a cycle: {cycle}"));
        return Err(format!("import cycles in the core: {}", cycles.len()).into());
    }
    shell::run(&mut cargo("test --locked -p xtask --lib"))
}
