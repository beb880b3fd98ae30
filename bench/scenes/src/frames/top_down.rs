//! Sliding circles, bullets and lines of sight in the dungeon.

use crate::{Dungeon, Point, Rng};

fn headings(count: usize, length: f64, rng: &mut Rng) -> Vec<Point> {
    (0..count).map(|_| rng.direction().map(|v| length * v)).collect()
}

/// 1,000 circles that wander for 60 frames and slide along the walls.
pub struct Sliders {
    pub starts: Vec<Point>,
    velocities: Vec<Point>,
}

impl Sliders {
    const COUNT: usize = 1000;
    pub const MOVES: usize = 60 * Self::COUNT;
    pub const RADIUS: f64 = 6.0;

    pub fn new(dungeon: &Dungeon) -> Self {
        let mut rng = Rng(6);
        let starts = dungeon.free_places(Self::COUNT, &mut rng);
        Self { starts, velocities: headings(Self::COUNT, 2.5, &mut rng) }
    }

    /// `slide` moves a circle from a position by a delta, and gives where it ends.
    /// Counts the moves that were hindered.
    pub fn play(&self, mut slide: impl FnMut(usize, Point, Point) -> Point) -> usize {
        let (mut at, mut hindered) = (self.starts.clone(), 0);
        for i in (0..Self::MOVES).map(|turn| turn % Self::COUNT) {
            let (from, delta) = (at[i], self.velocities[i]);
            at[i] = slide(i, from, delta);
            let [x, y] = [0, 1].map(|k| (at[i][k] - from[k] - delta[k]).abs());
            hindered += usize::from(x + y > 0.2);
        }
        hindered
    }
}

/// 10,000 bullets that fly for 30 frames, end at a wall or one of 200 enemies, and are fired again.
pub struct Bullets {
    pub guns: Vec<Point>,
    pub velocities: Vec<Point>,
    pub enemies: Vec<Point>,
}

impl Bullets {
    pub const COUNT: usize = 10_000;
    pub const FRAMES: usize = 30;
    pub const RADIUS: f64 = 2.0;
    pub const ENEMY_RADIUS: f64 = 7.0;

    pub fn new(dungeon: &Dungeon) -> Self {
        let mut rng = Rng(7);
        let [guns, enemies] = [Self::COUNT, 200].map(|count| dungeon.free_places(count, &mut rng));
        Self { guns, enemies, velocities: headings(Self::COUNT, 6.0, &mut rng) }
    }
}

/// 20,000 lines of sight, each 400 px long.
pub struct SightLines {
    /// Each is an origin and a delta.
    pub rays: Vec<(Point, Point)>,
}

impl SightLines {
    pub const COUNT: usize = 20_000;

    pub fn new(dungeon: &Dungeon) -> Self {
        let mut rng = Rng(9);
        let eyes = dungeon.free_places(Self::COUNT, &mut rng);
        Self { rays: eyes.into_iter().zip(headings(Self::COUNT, 400.0, &mut rng)).collect() }
    }
}
