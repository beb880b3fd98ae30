//! Tells exposed faces from internal edges, at the corners where a cast meets several pieces.

use super::collector::{Candidate, Exposure, HitCollector, NEARLY_SAME, rank};
use crate::math::{EPSILON, Vec2};
use crate::narrow::convex_overlap::overlaps_a_piece;
use crate::narrow::convex_results::{Cast, Feature};
use crate::narrow::internal_edges::{PROBE_ALONG, PROBE_OUT, is_within_one_face, open_faces};
use crate::narrow::thin_walls::rests_on_thin_wall;
use crate::narrow::tolerances::SAME_FACE;
use crate::shape::{Convex, Piece};

impl<'a> HitCollector<'_, 'a> {
    /// Marks hits on internal edges at a concave corner. A piece behind the corner touches the mover
    /// too, with a face that neighbours cover in both directions.
    pub fn mark_internal_edges(&mut self) {
        for index in 0..self.candidates.len() {
            let Candidate { cast, exposure, part, piece, .. } = &self.candidates[index];
            let are_boxes = matches!((part, &piece.convex), (Convex::Box(_), Convex::Box(_)));
            let differs = |other: &Candidate| other.cast.normal.dot(cast.normal) < NEARLY_SAME;
            let is_covered = |along: Vec2| self.is_covered_along(cast.fraction, cast.normal, along);
            if (cast.feature, *exposure, are_boxes) == (Feature::Face, Exposure::Open, false)
                && self.candidates.iter().any(differs)
                && is_covered(cast.normal.perp())
                && is_covered(-cast.normal.perp())
            {
                self.candidates[index].exposure = Exposure::Covered;
            }
        }
    }

    /// At a vertex that several pieces share, a ray can hit one that has no exposed face. This finds
    /// the hit on the exposed face at that vertex.
    pub fn exposed_face_hit(&self, best: &Candidate<'a>) -> Option<Candidate<'a>> {
        let is_plain = (best.exposure, best.cast.feature) == (Exposure::Open, Feature::Face)
            && matches!(best.piece.convex, Convex::Box(_))
            || best.cast.feature == Feature::Arc;
        if is_plain
            || self.offered < 2
            || best.exposure == Exposure::Inside
            || self.facing(&best.piece).is_some()
        {
            return None;
        }
        let (tip, tail) = self.mover.line()?;
        let arrived = self.position + self.delta * best.cast.fraction;
        let is_lone_face = matches!(self.candidates[..], [Candidate { cast, exposure: Exposure::Open, .. }] if cast.feature == Feature::Face);
        if is_lone_face
            && tip == tail
            && best.cast.fraction > 0.0
            && is_within_one_face(&best.piece.convex, tip + arrived)
        {
            return None;
        }
        let mut faces = open_faces(self.mover, arrived, self.direction, &self.two_way());
        faces.retain(|face| !self.is_beyond_thin_wall(best.cast.fraction, face.0));
        let is_named =
            |(normal, ..): &(Vec2, u32, Piece)| normal.dot(best.cast.normal) >= SAME_FACE;
        if faces.iter().any(|face| is_named(face) && face.2 == best.piece) {
            return None;
        } else if faces.iter().any(is_named) {
            faces.retain(|face| is_named(face));
        }
        let hits = faces.into_iter().map(|(normal, body, piece)| {
            let cast = Cast { normal, feature: Feature::Face, sunk: 0.0, ..best.cast };
            Candidate { cast, body, piece, ..*best }
        });
        hits.reduce(|best, other| if rank(&other, &best).is_lt() { other } else { best })
    }

    /// Which face of a corner the hit belongs to.
    pub fn resolve_corner(&self, found: &Cast, other: Vec2) -> (Vec2, Exposure) {
        let preference = |normal: Vec2| match self.options.up {
            Some(up) => normal.dot(up).abs(),
            None => normal.dot(self.direction) + 1e-9 * normal.y.abs(),
        };
        let (first, second) = if preference(other) > preference(found.normal) {
            (other, found.normal)
        } else {
            (found.normal, other)
        };
        let faces = [(first, second), (second, first)];
        if let Some(&(_, normal)) =
            faces.iter().find(|face| self.is_beyond_thin_wall(found.fraction, face.0))
        {
            return (normal, Exposure::Open);
        }
        let goes_on = |normal: Vec2| {
            let mut others =
                self.candidates.iter().filter(|other| other.exposure == Exposure::Open);
            others.any(|other| other.cast.feature == Feature::Face && other.cast.normal == normal)
        };
        let open = faces.iter().find(|(normal, _)| goes_on(*normal)).or_else(|| {
            faces.iter().find(|&&(normal, beside)| !self.is_covered(found.fraction, normal, beside))
        });
        open.map_or((first, Exposure::Covered), |&(normal, _)| (normal, Exposure::Open))
    }

    /// Whether a corner's face lies on the far side of a thin wall that the mover rests on. So does the
    /// end of one wall where it joins another at an acute angle.
    fn is_beyond_thin_wall(&self, fraction: f64, normal: Vec2) -> bool {
        let arrived = self.position + self.delta * fraction;
        self.options.skips_overlapped
            && self
                .mover
                .line()
                .is_some_and(|(a, b)| a != b && (b - a).dot(normal).abs() <= EPSILON)
            && rests_on_thin_wall(self.mover, (arrived, normal), self.obstacles)
    }

    /// Whether the mover would be in another piece a little way along a corner's face.
    fn is_covered(&self, fraction: f64, normal: Vec2, beside: Vec2) -> bool {
        let along = if normal.perp().dot(beside) < 0.0 { normal.perp() } else { -normal.perp() };
        self.is_covered_along(fraction, normal, along)
    }

    fn is_covered_along(&self, fraction: f64, normal: Vec2, along: Vec2) -> bool {
        let out = if self.mover.line().is_some() { PROBE_OUT } else { 0.0 };
        let probe = self.position + self.delta * fraction + along * PROBE_ALONG + normal * out;
        overlaps_a_piece(self.mover, probe, &self.two_way())
    }
}
