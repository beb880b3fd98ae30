//! Questions about two shapes.

use carom::{Hit, Vec2};

use super::figure::Figure;
use crate::wire::Result;

export!(two_overlap, two_contact, two_distance, two_sweep, two_sweep_both, two_raycast);
export!(two_rebound, two_push_apart);

fn two_overlap(a: Figure, b: Figure) -> bool {
    carom::overlaps(&a, &b)
}

fn two_contact(a: Figure, b: Figure) -> Option<(Vec2, f64, Vec2)> {
    carom::contact(&a, &b).map(|contact| (contact.normal, contact.depth, contact.point))
}

fn two_distance(a: Figure, b: Figure) -> f64 {
    carom::distance(&a, &b)
}

fn two_sweep(a: Figure, delta: Vec2, b: Figure) -> Result<Option<Hit>> {
    Ok(carom::sweep(&a, delta.checked("delta")?, &b))
}

fn two_sweep_both(a: Figure, delta_a: Vec2, b: Figure, delta_b: Vec2) -> Result<Option<Hit>> {
    Ok(carom::sweep_both(&a, delta_a.checked("deltaA")?, &b, delta_b.checked("deltaB")?))
}

fn two_raycast(origin: Vec2, delta: Vec2, b: Figure) -> Result<Option<Hit>> {
    Ok(carom::raycast(origin.checked("origin")?, delta.checked("delta")?, &b))
}

fn two_rebound(
    velocity_a: Vec2,
    velocity_b: Vec2,
    normal: Vec2,
    masses: (f64, f64),
    restitution: f64,
) -> carom::Result<(Vec2, Vec2)> {
    carom::rebound(velocity_a, velocity_b, normal, masses, restitution)
}

fn two_push_apart(a: Figure, b: Figure, masses: (f64, f64)) -> carom::Result<(Vec2, Vec2)> {
    carom::push_apart(&a, &b, masses)
}
