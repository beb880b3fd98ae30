//! The contact of two shapes: the minimum translation vector (MTV) that separates them.
//!
//! Convex pairs have a closed form, masks are compared as bitmaps, and other compound shapes go
//! through depenetration.

use super::convex_contact::{Contact, convex_contact};
use super::depenetration::minimum_translation;
use super::obstacles::Mover;
use super::overlap::{is_simpler, overlaps};
use super::rotated_masks::rotated_mask_penetration;
use crate::shape::{AsShape, Placed};

/// How `a` and `b` overlap, or `None` if they do not.
///
/// For two convex shapes the push is the shortest. So it is for others, unless one lies so deep in
/// the other that dozens of pieces stand in the way; then it is the shortest of 16 directions.
/// Between two masks at one angle it is the shortest up to 12 pixels, and nearly so beyond.
/// Between large masks at different angles it is within two pixels of that, and ends touching.
///
/// ```
/// use carom::{Circle, Rect, Vec2, contact};
///
/// let found = contact(&Circle::new(20.0, 17.0, 5.0)?, &Rect::new(0.0, 20.0, 40.0, 10.0)?).unwrap();
/// assert_eq!((found.normal, found.depth), (Vec2::UP, 2.0));
/// # Ok::<(), carom::Error>(())
/// ```
#[doc(alias("penetration", "mtv", "collide", "manifold"))]
#[inline(always)]
pub fn contact(a: &impl AsShape, b: &impl AsShape) -> Option<Contact> {
    let (a, b) = (a.placed(), b.placed());
    match (a.as_convex(), b.as_convex()) {
        (Some(a), Some(b)) => convex_contact(&a, &b),
        _ if !overlaps(&a, &b) => None,
        _ if is_simpler(&a, &b) => compound_contact(&a, &b),
        _ => compound_contact(&b, &a).map(|found| Contact { normal: -found.normal, ..found }),
    }
}

fn compound_contact(a: &Placed, b: &Placed) -> Option<Contact> {
    let masks = a.as_mask().zip(b.as_mask());
    let bitwise =
        masks.and_then(|(first, second)| first.bitwise_penetration(&a.pose, second, &b.pose));
    let (push, point) = bitwise
        .or_else(|| rotated_mask_penetration(a, b))
        .or_else(|| minimum_translation(&Mover::new(a), a.pose.position, b))?;
    Some(Contact { normal: push.normalized()?, depth: push.length(), point })
}
