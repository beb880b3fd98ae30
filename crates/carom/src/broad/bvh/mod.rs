//! A dynamic bounding volume hierarchy (BVH) with 16 children per node, for rays, sweeps, nearest
//! queries, and bodies of very different sizes.
//!
//! It is balanced as an R-tree is (Guttman, "R-trees: a dynamic index structure for spatial
//! searching", 1984): all leaves are at one depth, full nodes split, and underfull ones are
//! dissolved. A node stores its children's AABBs in `f32`, so one SIMD comparison tests all 16.

mod aabb_query;
mod batch_query;
mod best_first;
mod build;
mod node;
mod tree;
mod update;

pub(super) use batch_query::BatchQuery;
pub(super) use build::BuildScratch;
pub(super) use tree::Bvh;
pub(super) use update::{BvhUpdater, LeafRef};
