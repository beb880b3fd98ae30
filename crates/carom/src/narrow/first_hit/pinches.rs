//! The hits of a point or a segment that would slip between two pieces, touching both.

use super::collector::{Candidate, Exposure, HitCollector};
use crate::math::{EPSILON, max, min};
use crate::narrow::convex_results::{Cast, Feature};
use crate::narrow::internal_edges::{Graze, GrazeEntry, visit_pinches};
use crate::narrow::thin_walls::rests_on_thin_wall;
use crate::narrow::{NOISE, one_way};
use crate::shape::{Convex, Piece};

impl<'a> HitCollector<'_, 'a> {
    #[cold]
    pub fn offer_pinches(&mut self, grazes: &mut [Graze<'a>]) {
        visit_pinches(grazes, |pinch| {
            let Graze { from, part, body, piece, .. } = *pinch.closer;
            let is_inside = from < -EPSILON;
            let fraction = if from > 0.0 { min(from / self.length, 1.0) } else { 0.0 };
            if from > self.length + NOISE || fraction > self.reach {
                return;
            }
            if !is_inside && self.length == 0.0 || is_inside && self.options.skips_overlapped {
                return;
            }
            let normal = pinch.closer.entry_normal(self.direction);
            if self
                .facing(&piece)
                .is_some_and(|facing| is_inside || !one_way::is_front(normal, facing))
            {
                return;
            }
            let (feature, exposure) = if is_inside {
                (Feature::Inside, Exposure::Inside)
            } else {
                (Feature::Face, Exposure::Pinched { is_closed: pinch.to - from <= EPSILON })
            };
            let cast = Cast { fraction, normal, feature, sunk: 0.0 };
            self.keep(Candidate { cast, exposure, part, body, piece });
        });
    }

    /// A thin wall that the mover slides on is the other side of a pinch with what stands on it. The
    /// two meet at the distance `along` the move.
    pub fn offer_thin_wall_pinch(
        &mut self,
        (entry, along): (GrazeEntry, f64),
        part: &Convex<'a>,
        (body, piece): (u32, &Piece<'a>),
    ) {
        let (normal, beside) = (entry.normal, self.position + self.direction * max(along, 0.0));
        if self.length > 0.0
            && entry.distance <= self.length
            && self.facing(piece).is_none_or(|facing| one_way::is_front(normal, facing))
            && rests_on_thin_wall(self.mover, (beside, entry.outward), self.obstacles)
        {
            let fraction = max(entry.distance, 0.0) / self.length;
            let cast = Cast { fraction, normal, feature: Feature::Face, sunk: 0.0 };
            let exposure = Exposure::Pinched { is_closed: entry.is_closed };
            self.keep(Candidate { cast, exposure, part: *part, body, piece: *piece });
        }
    }
}
