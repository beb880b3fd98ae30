//! packed_spatial_index, a packed Hilbert R-tree with SIMD queries. It cannot be updated.

use std::hint::black_box;
use std::ops::ControlFlow::{Break, Continue};

use packed_spatial_index::{Box2D, Index2DBuilder, NeighborWorkspace, Point2D, Ray2D};
use scenes::{Frame, Ray, RayScene, Scene, Target};

use crate::pair_list::PairList;

fn builder(
    boxes: impl ExactSizeIterator<Item = ([f64; 2], [f64; 2])>,
    node_size: usize,
) -> Index2DBuilder {
    let mut builder = Index2DBuilder::new(boxes.len()).node_size(node_size);
    boxes.for_each(|([x, y], [w, h])| builder.add(Box2D::new(x - w, y - h, x + w, y + h)));
    builder
}

/// Builds the index on every frame, and joins it with itself. The scalar form is quicker for that.
pub fn pairs() -> impl Frame {
    let mut pairs = PairList::default();
    move |scene: &Scene| {
        let boxes = scene.centers.iter().copied().zip(scene.half_sizes.iter().copied());
        let _ = builder(boxes, 8).finish().unwrap().pairs_each(|a, b| {
            pairs.push(a as u32, b as u32);
            Continue::<()>(())
        });
        pairs.finish()
    }
}

/// Takes the boxes on a ray from the nearest on, until one begins beyond the best hit. In a sparse
/// scene it is quicker to ask for the nearest box alone first, which is the answer if it is no circle.
pub fn rays(scene: RayScene, is_sparse: bool) -> impl FnMut() -> usize {
    let boxes = scene.targets.iter().map(|target| (target.center, target.half_size));
    let index = builder(boxes, if is_sparse { 16 } else { 8 }).finish_simd().unwrap();
    let mut workspace = NeighborWorkspace::new();
    move || {
        let mut nearest_hit = |ray: &scenes::Ray| {
            let ([x, y], [dx, dy]) = (ray.origin, ray.direction);
            let mut best = f64::INFINITY;
            let query = Ray2D::new(Point2D::new(x, y), dx, dy, RayScene::RAY_LENGTH);
            if is_sparse {
                let (i, entry) = index.raycast_closest_with(query, &mut workspace)?;
                if !scene.targets[i].is_circle {
                    return Some(entry);
                }
            }
            let _ = index.raycast_each(query, |i, entry| {
                let target = &scene.targets[i];
                if entry < best && target.is_circle {
                    best = best.min(circle_hit(ray, target));
                    return Continue(());
                }
                best = best.min(entry);
                Break(())
            });
            (best <= RayScene::RAY_LENGTH).then_some(best)
        };
        scene.rays.iter().filter_map(|ray| black_box(nearest_hit(ray))).count()
    }
}

/// The distance along a ray that starts outside the circle, or infinity.
fn circle_hit(ray: &Ray, circle: &Target) -> f64 {
    let [x, y] = [0, 1].map(|axis| circle.center[axis] - ray.origin[axis]);
    let along = x * ray.direction[0] + y * ray.direction[1];
    let square = circle.half_size[0].powi(2) - (x * x + y * y - along * along);
    if along > 0.0 && square >= 0.0 { along - square.sqrt() } else { f64::INFINITY }
}
