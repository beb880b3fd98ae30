//! Enemies in the dungeon that press toward one point and keep apart.

use crate::{Contender, Dungeon, Point, Rng, Round};

/// None of these turns.
#[derive(Clone, Copy)]
pub enum HordeShape {
    Circle { radius: f64 },
    Box { half_side: f64 },
    UprightCapsule { half_segment: f64, radius: f64 },
}

impl HordeShape {
    /// The penetration depth of two that are `offset` apart.
    fn depth(self, offset: Point) -> f64 {
        let [x, y] = offset.map(f64::abs);
        let depth = match self {
            Self::Circle { radius } => 2.0 * radius - x.hypot(y),
            Self::Box { half_side } => 2.0 * half_side - x.max(y),
            Self::UprightCapsule { half_segment, radius } => {
                2.0 * radius - x.hypot((y - 2.0 * half_segment).max(0.0))
            }
        };
        depth.max(0.0)
    }
}

/// One library's copy of a horde.
pub trait HordeSimulation: 'static {
    /// Moves each enemy by [`Horde::chase`], and keeps them apart.
    fn step(&mut self);
    fn positions(&self) -> Vec<Point>;
}

#[derive(Clone, Copy)]
pub struct Horde {
    pub name: &'static str,
    pub shape: HordeShape,
}

impl Horde {
    pub const COUNT: usize = 3000;
    /// The frames of a round.
    pub const FRAMES: usize = 10;
    /// The frames that the horde is given to gather before the first round.
    const WARM_UP: usize = 240;
    const TARGET: f64 = 1024.0;

    pub const ALL: [Self; 3] = [
        Self { name: "horde", shape: HordeShape::Circle { radius: 6.0 } },
        Self { name: "horde-boxes", shape: HordeShape::Box { half_side: 6.0 } },
        Self {
            name: "horde-capsules",
            shape: HordeShape::UprightCapsule { half_segment: 2.5, radius: 4.5 },
        },
    ];

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|horde| horde.name == name)
    }

    pub fn starts(dungeon: &Dungeon) -> Vec<Point> {
        dungeon.free_places(Self::COUNT, &mut Rng(8))
    }

    /// The move that an enemy at `position` wants to make in one frame.
    #[inline]
    pub fn chase(position: Point) -> Point {
        let distance = Self::distance_to_target(position);
        position.map(|v| 1.2 * (Self::TARGET - v) / distance)
    }

    #[inline]
    fn distance_to_target([x, y]: Point) -> f64 {
        (Self::TARGET - x).hypot(Self::TARGET - y).max(1.0)
    }

    /// How many enemies are within 500 px of the target.
    fn count_near(positions: &[Point]) -> usize {
        positions.iter().filter(|&&at| Self::distance_to_target(at) < 500.0).count()
    }

    /// Times each frame.
    pub fn timed(name: &str, mut simulation: impl HordeSimulation) -> Contender {
        (0..Self::WARM_UP).for_each(|_| simulation.step());
        Contender::new(name, move || {
            let mut round = Round::default();
            for _ in 0..Self::FRAMES {
                round.lap(|| {
                    simulation.step();
                    0
                });
            }
            Round { count: Self::count_near(&simulation.positions()), ..round }
        })
    }

    /// Speed must not be bought with overlap, so the depth that is left after 300 frames is a row
    /// too. In place of a time, the lap holds the sum of the depths in thousandths of a pixel.
    pub fn overlap(self, name: &str, mut simulation: impl HordeSimulation) -> Contender {
        (0..Self::WARM_UP + 6 * Self::FRAMES).for_each(|_| simulation.step());
        let at = simulation.positions();
        let pairs = at.iter().enumerate().flat_map(|(i, a)| at[..i].iter().map(move |b| (a, b)));
        let depth: f64 = pairs.map(|(a, b)| self.shape.depth([a[0] - b[0], a[1] - b[1]])).sum();
        // At least a thousandth for each body, so that the ratio is finite.
        let lap = ((depth * 1e3) as u64).max(Self::COUNT as u64);
        Contender::new(name, move || Round { laps: vec![lap], count: Self::count_near(&at) })
    }
}
