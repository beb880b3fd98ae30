//! Crowds of moving bodies. Lengths are pixels and time is frames.

use std::f64::consts::TAU;

use crate::Rng;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// Boxes 8 to 24 wide and high, spread evenly, each overlapping one other on average.
    Swarm,
    /// A swarm in an eighth of the area.
    Dense,
    /// Squares log-uniformly 2 to 1024 wide, each overlapping one other on average.
    Mixed,
    /// A swarm split into 20 Gaussian clusters in a world a million wide.
    Clustered,
    /// A swarm in which one body in 1000 is 256 to 1024 wide and high.
    Giants,
    /// A swarm in which one body in 100 has flown off, as forgotten bullets do.
    Strays,
    /// A swarm in which 2% of the bodies are removed and added elsewhere each frame.
    Churn,
    /// A swarm in which only the first 1000 bodies move. Two still bodies never pair.
    Sleepy,
    /// Circles: the first [`ENEMIES`] pair with the rest, and nothing else pairs.
    Bullets,
}

pub const ENEMIES: usize = 200;

/// `[min x, min y, max x, max y]`
pub type Box32 = [f32; 4];

#[derive(Clone)]
pub struct Scene {
    pub kind: Kind,
    /// Bodies bounce around in the square from `corner` to `corner + side`.
    pub corner: f64,
    pub side: f64,
    /// Bodies `0..movers` move.
    pub movers: usize,
    pub centers: Vec<[f64; 2]>,
    pub half_sizes: Vec<[f64; 2]>,
    pub velocities: Vec<[f64; 2]>,
    /// Copies for the f32 peers, made here so that they are not charged for converting.
    pub boxes32: Vec<Box32>,
    pub centers32: Vec<[f32; 2]>,
    /// The bodies that bounced in the last step.
    pub bounced: Vec<usize>,
    /// The bodies that the last step removed and added again.
    pub respawned: Vec<usize>,
    rng: Rng,
}

impl Scene {
    pub fn new(kind: Kind, count: usize) -> Self {
        let area_per_body = match kind {
            Kind::Dense => 128.0,
            Kind::Mixed => 221_768.0,
            _ => 1024.0,
        };
        let area = area_per_body * count as f64;
        let side = match kind {
            Kind::Clustered => 1e6,
            Kind::Bullets => 2048.0,
            _ => area.sqrt(),
        };
        let movers = if kind == Kind::Sleepy { 1000 } else { count };

        let mut rng = Rng(42);
        let clusters: [_; 20] = std::array::from_fn(|_| rng.point(5e4, 9.5e5));
        // This spread gives a cluster as many overlaps as an even swarm has.
        let spread = (area / clusters.len() as f64 / (2.0 * TAU)).sqrt();

        let half_sizes = (0..count)
            .map(|i| match kind {
                Kind::Mixed => [rng.log_uniform(1.0, 512.0); 2],
                Kind::Giants if i % 1000 == 7 => rng.point(128.0, 512.0),
                Kind::Bullets if i < ENEMIES => [rng.between(12.0, 24.0); 2],
                Kind::Bullets => [rng.between(2.0, 4.0); 2],
                _ => rng.point(4.0, 12.0),
            })
            .collect();
        let centers = (0..count)
            .map(|i| match kind {
                Kind::Clustered => clusters[rng.below(20)].map(|c| c + spread * rng.normal()),
                Kind::Strays if i % 100 == 1 => {
                    [side / 2.0; 2].map(|c| c + rng.sign() * rng.log_uniform(1e3, 1e9))
                }
                _ => rng.point(0.0, side),
            })
            .collect();
        let velocities = (0..movers)
            .map(|_| {
                let speed = rng.between(0.0, 4.0);
                rng.direction().map(|d| d * speed)
            })
            .collect();

        let mut scene = Self {
            kind,
            corner: 0.0,
            side,
            movers,
            centers,
            half_sizes,
            velocities,
            boxes32: vec![[0.0; 4]; count],
            centers32: vec![[0.0; 2]; count],
            bounced: Vec::new(),
            respawned: Vec::new(),
            rng,
        };
        scene.copy_to_f32(count);
        scene
    }

    /// The same scene, this far along both axes.
    pub fn moved(mut self, by: f64) -> Self {
        self.corner += by;
        self.centers.as_flattened_mut().iter_mut().for_each(|at| *at += by);
        self.copy_to_f32(self.count());
        self
    }

    /// The fraction by which counts may differ. In f32 a gap of under one ulp may close, so wide
    /// worlds gain a few pairs.
    pub fn tolerance(&self) -> f64 {
        2e-4 + self.side * f64::from(f32::EPSILON) / 16.0
    }

    pub fn count(&self) -> usize {
        self.centers.len()
    }

    pub fn step(&mut self) {
        let (low, high) = (self.corner, self.corner + self.side);
        self.bounced.clear();
        for (i, (center, velocity)) in self.centers.iter_mut().zip(&mut self.velocities).enumerate()
        {
            for (at, speed) in center.iter_mut().zip(velocity) {
                if (*at < low && *speed < 0.0) || (*at > high && *speed > 0.0) {
                    *speed = -*speed;
                    self.bounced.push(i);
                }
                *at += *speed;
            }
        }
        if self.kind == Kind::Churn {
            self.respawned = (self.rng.below(50)..self.count()).step_by(50).collect();
            for &i in &self.respawned {
                self.centers[i] = self.rng.point(low, high);
            }
        }
        self.copy_to_f32(self.movers);
    }

    fn copy_to_f32(&mut self, count: usize) {
        for i in 0..count {
            let ([x, y], [w, h]) = (self.centers[i], self.half_sizes[i]);
            self.boxes32[i] = [x - w, y - h, x + w, y + h].map(|v| v as f32);
            self.centers32[i] = [x as f32, y as f32];
        }
    }
}

/// A scene, and how long a round of it is.
#[derive(Clone, Copy)]
pub struct Workload {
    pub name: &'static str,
    pub kind: Kind,
    pub count: usize,
}

pub const WORKLOADS: &[Workload] = &[
    Workload { name: "swarm-16", kind: Kind::Swarm, count: 16 },
    Workload { name: "swarm-1k", kind: Kind::Swarm, count: 1_000 },
    Workload { name: "swarm-10k", kind: Kind::Swarm, count: 10_000 },
    Workload { name: "swarm-100k", kind: Kind::Swarm, count: 100_000 },
    Workload { name: "swarm-1m", kind: Kind::Swarm, count: 1_000_000 },
    Workload { name: "dense", kind: Kind::Dense, count: 10_000 },
    Workload { name: "mixed", kind: Kind::Mixed, count: 100_000 },
    Workload { name: "clustered", kind: Kind::Clustered, count: 100_000 },
    Workload { name: "giants", kind: Kind::Giants, count: 100_000 },
    Workload { name: "strays", kind: Kind::Strays, count: 100_000 },
    Workload { name: "churn", kind: Kind::Churn, count: 10_000 },
    Workload { name: "sleepy", kind: Kind::Sleepy, count: 101_000 },
    Workload { name: "bullets", kind: Kind::Bullets, count: 50_200 },
];

impl Workload {
    pub fn named(name: &str) -> Option<Self> {
        WORKLOADS.iter().copied().find(|workload| workload.name == name)
    }

    pub fn scene(self) -> Scene {
        Scene::new(self.kind, self.count)
    }

    /// The frames for which a refitted tree is best kept. Large bodies move little for their
    /// size, so their tree stays good for longer.
    pub fn rebuild_every(self) -> usize {
        match self.kind {
            Kind::Mixed => 64,
            _ if self.count <= 10_000 => 12,
            _ => 16,
        }
    }

    /// Whole rebuild cycles, or a tree's best round would be one with fewer rebuilds.
    pub fn pair_frames(self) -> usize {
        match self.kind {
            Kind::Sleepy => 64,
            _ => self.rebuild_every() * (40_000 / self.count).max(1),
        }
    }

    pub fn event_frames(self) -> usize {
        match self.kind {
            Kind::Sleepy => 64,
            Kind::Bullets => 8,
            _ => (400_000 / self.count).max(2),
        }
    }
}
