//! [`Move::adjust`] for the JavaScript package, which can keep numbers but no `Move`.

use super::ground::Stance;
use super::outcome::Move;
use super::response::Response;
use crate::handle::Handle;
use crate::math::Vec2;
use crate::narrow::Hit;

impl Move {
    /// All that [`adjust`](Self::adjust) reads. The layout may change in any release.
    #[doc(hidden)]
    pub fn surfaces(&self) -> impl Iterator<Item = f64> {
        let response = match self.response {
            Response::Clip => -1.0,
            Response::Walk => -2.0,
            Response::Bounce { rule, .. } => rule.restitution,
        };
        let Stance { up, floor_cosine } = self.slope;
        let head = [response, f64::from(self.on_floor()), up.x, up.y, floor_cosine];
        head.into_iter().chain(self.hits.iter().flat_map(|hit| [hit.normal.x, hit.normal.y]))
    }

    /// [`adjust`](Self::adjust) for the move that gave these [`surfaces`](Self::surfaces).
    #[doc(hidden)]
    pub fn adjust_to_surfaces(surfaces: &[f64], velocity: Vec2) -> Vec2 {
        let &[response, on_floor, up_x, up_y, floor_cosine, ref normals @ ..] = surfaces else {
            return velocity;
        };
        let hit = |normal| Hit {
            fraction: 0.0,
            normal,
            point: Vec2::ZERO,
            started_inside: false,
            body: Handle { slot: 0, generation: 0, world: 0 },
            cell: None,
        };
        let stance = Stance { up: Vec2::new(up_x, up_y), floor_cosine };
        let outcome = Self {
            position: Vec2::ZERO,
            remainder: Vec2::ZERO,
            carried: Vec2::ZERO,
            pushed: Vec::new(),
            hits: normals.as_chunks().0.iter().map(|&[x, y]| hit(Vec2::new(x, y))).collect(),
            floor: (on_floor != 0.0).then(|| hit(stance.up)),
            path: Default::default(),
            slope: stance,
            response: match response {
                -1.0 => Response::Clip,
                -2.0 => Response::Walk,
                restitution => super::Bounce::new().restitution(restitution).response(velocity),
            },
            started_inside: false,
            stuck: false,
        };
        outcome.adjust(velocity)
    }
}
