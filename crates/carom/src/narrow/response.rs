//! Collision response for two free bodies: an impulse with restitution, and a positional correction.

use super::contact::contact;
use crate::error::{Error, Result};
use crate::math::{Vec2, check};
use crate::shape::AsShape;

/// The velocities of two bodies after they collide. `normal` points from the second toward the first.
///
/// A mass may be infinite, for a body that does not give way. `restitution` is 1 for a perfect bounce
/// and 0 for none. Bodies that are already parting keep their velocities.
///
/// ```
/// use carom::{Vec2, rebound};
///
/// let (cue, ball) = rebound((4.0, 0.0), (0.0, 0.0), Vec2::LEFT, (1.0, 1.0), 1.0)?;
/// assert_eq!((cue, ball), (Vec2::ZERO, Vec2::new(4.0, 0.0)));
/// # Ok::<(), carom::Error>(())
/// ```
#[doc(alias("impulse", "restitution", "elastic_collision"))]
pub fn rebound(
    velocity_a: impl Into<Vec2>,
    velocity_b: impl Into<Vec2>,
    normal: impl Into<Vec2>,
    masses: (f64, f64),
    restitution: f64,
) -> Result<(Vec2, Vec2)> {
    let a = velocity_a.into().checked("velocity_a")?;
    let b = velocity_b.into().checked("velocity_b")?;
    let normal = normal.into().checked_direction("normal")?;
    let (share_a, share_b) = shares(masses)?;
    let restitution = check::length("restitution", restitution)?;
    let closing = (b - a).dot(normal);
    if closing <= 0.0 {
        return Ok((a, b));
    }
    let change = normal * (closing * (1.0 + restitution));
    Ok((a + change * share_a, b - change * share_b))
}

/// The moves that part `a` and `b`, shared so that the lighter moves further. Both are zero when
/// the shapes do not overlap. A mass may be infinite.
///
/// ```
/// use carom::{Circle, Vec2, push_apart};
///
/// let (a, b) = (Circle::new(0.0, 0.0, 5.0)?, Circle::new(6.0, 0.0, 5.0)?);
/// assert_eq!(push_apart(&a, &b, (1.0, 3.0))?, (Vec2::new(-3.0, 0.0), Vec2::new(1.0, 0.0)));
/// # Ok::<(), carom::Error>(())
/// ```
#[doc(alias("depenetrate", "resolve_overlap"))]
pub fn push_apart(a: &impl AsShape, b: &impl AsShape, masses: (f64, f64)) -> Result<(Vec2, Vec2)> {
    let (share_a, share_b) = shares(masses)?;
    let push = contact(a, b).map_or(Vec2::ZERO, |found| found.normal * found.depth);
    Ok(((push * share_a).without_negative_zero(), -(push * share_b)))
}

/// How much of a change each of two bodies takes.
fn shares((a, b): (f64, f64)) -> Result<(f64, f64)> {
    if !(a > 0.0 && b > 0.0) || (a.is_infinite() && b.is_infinite()) {
        let rule = "masses must be above 0, and not both infinite";
        return Err(Error::invalid(format_args!("{rule}, but are ({a:?}, {b:?})")));
    }
    Ok((1.0 / (1.0 + a / b), 1.0 / (1.0 + b / a)))
}
