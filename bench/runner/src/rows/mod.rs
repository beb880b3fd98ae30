//! carom's side of each row, through its public API. One file a family.

mod cliffs;
mod crowd;
mod events;
mod frames;
mod layouts;
mod masks;
mod moves;
mod narrow;
mod pairs;
mod queries;
mod rollback;
mod shape_cliffs;
mod sight;
mod wheels;

use crate::race::Race;

const CAROM: &str = "carom";

pub struct Row {
    pub name: String,
    pub set_up: Box<dyn FnOnce() -> Race>,
}

impl Row {
    fn new(name: impl Into<String>, set_up: impl FnOnce() -> Race + 'static) -> Self {
        Self { name: name.into(), set_up: Box::new(set_up) }
    }
}

pub fn all() -> Vec<Row> {
    let families = [
        // In the order in which they run.
        frames::rows,
        wheels::rows,
        pairs::rows,
        events::rows,
        queries::rows,
        sight::rows,
        narrow::rows,
        moves::rows,
        masks::rows,
        rollback::rows,
        layouts::rows,
        cliffs::rows,
        shape_cliffs::rows,
    ];
    families.into_iter().flat_map(|rows| rows()).collect()
}
