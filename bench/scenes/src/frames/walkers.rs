//! Platformer characters on sloping ground.

use crate::Rng;
use crate::dungeon::{Point, tile_polygons};

/// Ground that is 32,000 px long.
#[derive(Clone, Copy)]
pub enum Ground {
    /// Rolling hills, as one quad for each 32 px.
    Hills,
    /// A strip of tiles, a third of them slopes.
    Ramps,
}

impl Ground {
    pub const LENGTH: u32 = 32_000;
    /// The y of the underside of the hills.
    pub const BOTTOM: u32 = 500;

    pub fn ramp_rows() -> Vec<String> {
        ["................", "....../##\\......", "./\\../####\\.....", "################"]
            .map(|row| row.repeat(125))
            .into()
    }

    /// The y of the hills' surface.
    pub fn hill_height(x: f64) -> f64 {
        let [left, right] = [0, 1].map(|k| Self::hill_vertex((x / 32.0) as usize + k));
        left[1] + (right[1] - left[1]) * (x - left[0]) / 32.0
    }

    fn hill_vertex(i: usize) -> Point {
        let i = i as f64;
        [32.0 * i, 300.0 + 30.0 * (i * 0.35).sin() + 25.0 * (i * 0.13).sin()]
    }

    pub fn polygons(self) -> Vec<Vec<Point>> {
        let quad = |i| {
            let (left, right) = (Self::hill_vertex(i), Self::hill_vertex(i + 1));
            vec![left, right, [right[0], Self::BOTTOM.into()], [left[0], Self::BOTTOM.into()]]
        };
        match self {
            Self::Hills => (0..1000).map(quad).collect(),
            Self::Ramps => tile_polygons(&Self::ramp_rows()),
        }
    }
}

/// 500 walkers that run and jump for 120 frames, and ignore one another.
pub struct Walkers {
    pub starts: Vec<Point>,
    speeds: Vec<f64>,
}

impl Walkers {
    const COUNT: usize = 500;
    const FRAMES: usize = 120;
    pub const MOVES: usize = Self::COUNT * Self::FRAMES;
    /// A walker is a box, or the capsule that fills it.
    pub const HALF_SIZE: Point = [6.0, 12.0];

    pub fn new(ground: Ground) -> Self {
        let height = match ground {
            Ground::Hills => 230.0,
            Ground::Ramps => 0.0,
        };
        let mut rng = Rng(5);
        let walker = |i: usize| {
            ([rng.between(2e3, 3e4), height], rng.between(1.0, 3.0) * [1.0, -1.0][i % 2])
        };
        let (starts, speeds) = (0..Self::COUNT).map(walker).unzip();
        Self { starts, speeds }
    }

    /// `walk` moves a walker by a delta, and says whether it is on the ground.
    /// Counts the moves that end there.
    pub fn play(&self, mut walk: impl FnMut(usize, Point) -> bool) -> usize {
        let (mut falls, mut grounded) = (vec![4.0f64; Self::COUNT], 0);
        for frame in 0..Self::FRAMES {
            for (i, fall) in falls.iter_mut().enumerate() {
                *fall = (*fall + 0.4).min(8.0);
                if walk(i, [self.speeds[i], *fall]) && *fall > 0.0 {
                    grounded += 1;
                    *fall = if (frame + i) % 120 == 0 { -5.0 } else { 0.0 };
                }
            }
        }
        grounded
    }
}
