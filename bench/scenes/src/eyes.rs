//! Places in the dungeon from which to find all that is seen.

use crate::{Dungeon, Point, Rng};

pub struct Eyes {
    pub places: Vec<Point>,
}

impl Eyes {
    pub const COUNT: usize = 200;
    pub const RADIUS: f64 = 300.0;

    pub fn new(dungeon: &Dungeon) -> Self {
        Self { places: dungeon.free_places(Self::COUNT, &mut Rng(11)) }
    }

    /// The area within an outline, on which the contenders must agree.
    pub fn area(corners: impl Iterator<Item = Point> + Clone) -> usize {
        let edges = corners.clone().zip(corners.cycle().skip(1));
        (edges.map(|(a, b)| a[0] * b[1] - a[1] * b[0]).sum::<f64>().abs() / 2.0) as usize
    }
}
