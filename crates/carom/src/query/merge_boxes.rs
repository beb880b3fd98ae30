//! Gathers the pieces in a region, with flush boxes merged into larger ones.
//!
//! A tile map or a mask offers a box for each cell or run of pixels. Queries over a large region
//! cost far less on the few boxes that cover the same ground.

use std::cmp::Ordering;

use crate::math::{Aabb, SweptAabb, Vec2, max};
use crate::narrow::Obstacles;
use crate::shape::{Convex, Piece};

/// The pieces that meet `region`, in an order that does not depend on the broad phase. Merged boxes
/// have no cell.
pub(super) fn merged_pieces<'a>(obstacles: &dyn Obstacles<'a>, region: &Aabb) -> Vec<Piece<'a>> {
    let (mut boxes, mut others) = (Vec::<Aabb>::with_capacity(128), Vec::new());
    obstacles.visit(&SweptAabb::still(*region), &mut |body, piece| {
        match piece.convex {
            Convex::Box(aabb) if piece.one_way.is_none() => {
                if aabb.meets(region) && !boxes.last_mut().is_some_and(|last| extend(last, &aabb)) {
                    boxes.push(aabb);
                }
            }
            _ => others.push((body, *piece)),
        }
        1.0
    });
    // A body offers its own pieces in a fixed order.
    others.sort_by_key(|&(body, _)| body);
    let mut pieces: Vec<_> = merged(boxes).map(|aabb| Convex::Box(aabb).into()).collect();
    // The cells of a turned map share one pose, and are merged in its coordinates.
    let turned = |(_, piece): &(u32, Piece)| match piece.convex {
        Convex::TurnedBox { local, pose } if piece.one_way.is_none() => Some((local, pose)),
        _ => None,
    };
    pieces.extend(others.iter().filter(|other| turned(other).is_none()).map(|(_, piece)| *piece));
    let turned: Vec<_> = others.iter().filter_map(turned).collect();
    for run in turned.chunk_by(|a, b| a.1 == b.1) {
        let (boxes, pose) = (run.iter().map(|(local, _)| *local).collect(), run[0].1);
        pieces.extend(merged(boxes).map(|local| Piece::from(Convex::TurnedBox { local, pose })));
    }
    pieces
}

/// Merges rows first, and then columns by way of the transposed boxes.
fn merged(mut boxes: Vec<Aabb>) -> impl Iterator<Item = Aabb> {
    for _ in 0..2 {
        let key = |aabb: &Aabb| (aabb.min.y, aabb.max.y, aabb.min.x);
        boxes.sort_unstable_by(|a, b| key(a).partial_cmp(&key(b)).unwrap_or(Ordering::Equal));
        boxes.dedup_by(|next, last| extend(last, next));
        boxes.iter_mut().for_each(|aabb| *aabb = transposed(aabb));
    }
    boxes.into_iter()
}

/// Extends `row` to the right by `next`, if their union is a box.
fn extend(row: &mut Aabb, next: &Aabb) -> bool {
    let joins = (row.min.y, row.max.y) == (next.min.y, next.max.y)
        && (row.min.x..=row.max.x).contains(&next.min.x);
    if joins {
        row.max.x = max(row.max.x, next.max.x);
    }
    joins
}

fn transposed(aabb: &Aabb) -> Aabb {
    let swap = |corner: Vec2| Vec2::new(corner.y, corner.x);
    Aabb { min: swap(aabb.min), max: swap(aabb.max) }
}
