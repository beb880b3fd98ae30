//! Seeded scenes, and the clock that times carom and its peers on them.

mod clock;
mod crowd;
mod duels;
mod dungeon;
mod eyes;
pub mod frames;
mod level;
mod rays;
mod rng;

pub use clock::{Contender, Frame, Role, Round};
pub use crowd::{Box32, ENEMIES, Kind, Scene, WORKLOADS, Workload};
pub use duels::{Duel, Duels, Form, Stance, Test};
pub use dungeon::{Dungeon, Point, TILE};
pub use eyes::Eyes;
pub use level::{Character, Level, Moved};
pub use rays::{Ray, RayScene, Target};
pub use rng::Rng;
