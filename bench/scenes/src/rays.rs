//! Rays among still bodies.

use crate::Rng;

pub struct Target {
    pub center: [f64; 2],
    pub half_size: [f64; 2],
    pub is_circle: bool,
}

pub struct Ray {
    pub origin: [f64; 2],
    pub direction: [f64; 2],
}

/// 10,000 still boxes and circles, and 10,000 rays that each want their nearest hit.
pub struct RayScene {
    pub targets: Vec<Target>,
    pub rays: Vec<Ray>,
}

impl RayScene {
    pub const RAY_LENGTH: f64 = 1000.0;
    pub const LAPS: usize = 8;

    /// The area for each target that crowds them as a swarm does.
    pub const CROWDED: f64 = 1024.0;
    pub const SPARSE: f64 = 16_384.0;

    pub fn new(area_per_target: f64) -> Self {
        const COUNT: usize = 10_000;
        let mut rng = Rng(7);
        let side = (COUNT as f64 * area_per_target).sqrt();
        let targets: Vec<_> = (0..COUNT)
            .map(|i| {
                let is_circle = i % 2 == 1;
                let [w, h] = rng.point(4.0, 12.0);
                let half_size = if is_circle { [w, w] } else { [w, h] };
                Target { center: rng.point(0.0, side), half_size, is_circle }
            })
            .collect();

        // Libraries disagree about rays that start inside a shape, so none does.
        let mut rays = Vec::new();
        while rays.len() < COUNT {
            let origin = rng.point(0.0, side);
            let is_near =
                |t: &Target| (0..2).all(|k| (origin[k] - t.center[k]).abs() < t.half_size[k] + 1.0);
            if !targets.iter().any(is_near) {
                rays.push(Ray { origin, direction: rng.direction() });
            }
        }
        Self { targets, rays }
    }
}
