//! Signed distance between the bodies of a crowd, and from them to their blockers.

use super::system::{CrowdMember, RoundedBox};
use crate::math::{Aabb, Vec2, max};
use crate::narrow::{Mover, Separation, contact, separation_within};
use crate::shape::Convex;
use crate::store::Store;

impl RoundedBox {
    #[inline]
    pub fn of(convex: &Convex) -> Option<Self> {
        match *convex {
            Convex::Box(core) => Some(Self { core, radius: 0.0 }),
            Convex::Circle { center, radius } => Some(Self { core: Aabb::at(center), radius }),
            Convex::Capsule { a, b, radius } if a.x == b.x || a.y == b.y => {
                Some(Self { core: Aabb::spanning(a, b), radius })
            }
            _ => None,
        }
    }

    /// The Minkowski difference of two rounded boxes is another, so this is a point's signed distance
    /// to a rounded box.
    #[inline]
    pub fn separation(&self, other: &Self) -> Separation {
        let (before, after) = (other.core.min - self.core.max, self.core.min - other.core.max);
        let (gap, radius) = (before.max(after), self.radius + other.radius);
        let outside = after.max(Vec2::ZERO) - before.max(Vec2::ZERO);
        let square = outside.dot(outside);
        // Below this the squares lose their precision.
        if square > 1e-300 {
            let length = square.sqrt();
            return Separation { distance: length - radius, normal: outside / length };
        }
        let sign = |before: f64, after: f64| if before >= after { -1.0 } else { 1.0 };
        let normal = if gap.x > gap.y {
            Vec2::new(sign(before.x, after.x), 0.0)
        } else {
            Vec2::new(0.0, sign(before.y, after.y))
        };
        Separation { distance: max(gap.x, gap.y) - radius, normal }
    }
}

/// How far a piece reaches along a unit `direction`.
#[inline]
pub(super) fn support(convex: &Convex, direction: Vec2) -> f64 {
    match RoundedBox::of(convex) {
        Some(RoundedBox { core, radius }) => {
            let along = |corner: Vec2| Vec2::new(corner.x * direction.x, corner.y * direction.y);
            let farthest = along(core.min).max(along(core.max));
            farthest.x + farthest.y + radius
        }
        None => Mover::whole(*convex).reach(direction),
    }
}

/// The separation of two pieces, if it is at most `within`.
#[inline]
pub(super) fn of_pieces(a: &Convex, b: &Convex, within: f64) -> Option<Separation> {
    match (RoundedBox::of(a), RoundedBox::of(b)) {
        (Some(a), Some(b)) => Some(a.separation(&b)).filter(|found| found.distance <= within),
        _ => separation_within(a, b, within),
    }
}

/// The separation of two members, with the first moved by `shift`. It may be `None` beyond `within`,
/// and for a shape of many pieces it is unless they overlap.
#[inline]
pub(super) fn of_members(
    store: &Store,
    (a, shift): (&CrowdMember, Vec2),
    b: &CrowdMember,
    within: f64,
) -> Option<Separation> {
    match (&a.rounded_box, &b.rounded_box) {
        (Some(a), Some(b)) => {
            Some(RoundedBox { core: a.core.translated(shift), ..*a }.separation(b))
        }
        _ => of_bodies(store, (a.slot, shift), b.slot, within),
    }
}

#[inline(never)]
fn of_bodies(store: &Store, (a, shift): (u32, Vec2), b: u32, within: f64) -> Option<Separation> {
    let (a, b) = (store.placed(a), store.placed(b));
    let a = a.with_pose(a.pose.translated(shift));
    match (a.as_convex(), b.as_convex()) {
        (Some(a), Some(b)) => separation_within(&a, &b, within),
        _ => contact(&a, &b).map(|it| Separation { distance: -it.depth, normal: it.normal }),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounded_boxes_agree_with_the_narrow_phase() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut piece = || {
            let [x, y, width, height] = [(); 4].map(|()| 10.0 * rng.f64());
            let (a, radius) = (Vec2::new(x, y), height / 2.0);
            match rng.u8(..4) {
                0 => Convex::Box(Aabb::spanning(a, a + Vec2::new(width, height))),
                1 => Convex::Circle { center: a, radius },
                2 => Convex::Capsule { a, b: a + Vec2::RIGHT * width, radius },
                _ => Convex::Capsule { a, b: a + Vec2::UP * width, radius },
            }
        };
        for _ in 0..5000 {
            let (a, b) = (piece(), piece());
            let fast = of_pieces(&a, &b, f64::INFINITY).unwrap();
            let plain = separation_within(&a, &b, f64::INFINITY).unwrap();
            assert!((fast.distance - plain.distance).abs() < 1e-9, "{a:?} {b:?}");
            assert!((fast.normal - plain.normal).length() < 1e-6, "{a:?} {b:?}");
            assert!((support(&a, fast.normal) - Mover::whole(a).reach(fast.normal)).abs() < 1e-9);
        }
    }
}
