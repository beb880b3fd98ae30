//! Round edges as short lines.

use std::f64::consts::TAU;

use crate::math::{Vec2, clamp};

/// The ring that lies `radius` outside a point, a line or a ring.
pub(super) fn around(points: &[Vec2], radius: f64) -> Vec<Vec2> {
    // This keeps the error near a twentieth of a pixel, and small worlds round too.
    let step = TAU / libm::ceil(clamp(2.5 * libm::sqrt(radius), 6.0, 64.0)) / 4.0;
    let mut corners = points.to_vec();
    corners.dedup();
    while corners.len() > 1 && corners.first() == corners.last() {
        corners.pop();
    }
    let count = corners.len();
    let offset = |index: usize| corners[index % count] - corners[0];
    if (0..count).map(|index| offset(index).cross(offset(index + 1))).sum::<f64>() < 0.0 {
        corners.reverse();
    }
    let normal_after = |index: usize| {
        let edge = corners[(index + 1) % count] - corners[index % count];
        Vec2::new(edge.y, -edge.x).normalized().unwrap_or(Vec2::RIGHT)
    };
    let mut ring = Vec::new();
    for (index, &corner) in corners.iter().enumerate() {
        let (before, after) = (normal_after(index + count - 1), normal_after(index));
        let turn = match count {
            1 | 2 => TAU / count as f64,
            _ => libm::atan2(before.cross(after), before.dot(after)),
        };
        if turn < 0.0 {
            // In a hollow the two edges cross. The floor keeps a narrow one's point in sight.
            let spread = clamp(1.0 + before.dot(after), 0.02, 2.0);
            ring.push(corner + (before + after) * (radius / spread));
            continue;
        }
        let steps = libm::ceil(turn / step - 1e-9) as usize;
        let arc = (0..steps).map(|done| before.rotated(turn * done as f64 / steps as f64));
        let end = (count > 1).then_some(after);
        ring.extend(arc.chain(end).map(|direction| corner + direction * radius));
    }
    ring
}
