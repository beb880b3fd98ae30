//! The three records of a body, split by how often they are read, for cache locality.

use super::body::BodyKind;
use super::layers::Layer;
use crate::broad::FilterData;
use crate::math::{Aabb, Rotation, Vec2};
use crate::shape::Shape;

/// How much of a body's shape its AABB describes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ShapeClass {
    /// The shape is its AABB.
    Box,
    Circle,
    Other,
}

/// The eight bytes of a body that handle checks and pair tests read.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct SlotHeader {
    pub generation: u32,
    pub is_alive: bool,
    pub shape_class: ShapeClass,
}

/// What every move and query reads of a body.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct BodyState {
    pub position: Vec2,
    /// The AABB of the rotated shape at position (0, 0).
    pub local: Aabb,
    pub layer: Layer,
    pub kind: BodyKind,
    /// Never true of a dead body. Exactly the enabled bodies are in the broad phase.
    pub is_enabled: bool,
    /// Whether the shape is its AABB.
    pub is_box: bool,
    pub is_one_way: bool,
    /// Whether it has a parent or children.
    pub is_attached: bool,
    /// Whether it ignores any body.
    pub has_ignores: bool,
    /// Whether it rests on or holds another body. A teleport clears it.
    pub is_riding: bool,
    /// Whether it has been carried since its own last move. A teleport clears it.
    pub was_carried: bool,
    /// Whether its own moves push or carry.
    pub moves_others: bool,
    pub is_blocked_by_solids: bool,
    /// Whether its path is kept even if its layer is not watched.
    pub keeps_path: bool,
}

impl BodyState {
    /// A disabled body with no extent and every flag clear.
    pub fn new(position: Vec2, layer: Layer, kind: BodyKind) -> Self {
        Self {
            position,
            local: Aabb::default(),
            layer,
            kind,
            is_enabled: false,
            is_box: false,
            is_one_way: false,
            is_attached: false,
            has_ignores: false,
            is_riding: false,
            was_carried: false,
            moves_others: false,
            is_blocked_by_solids: false,
            keeps_path: false,
        }
    }

    #[inline]
    pub fn bounds(&self) -> Aabb {
        self.local.translated(self.position)
    }

    #[inline]
    pub fn filter_data(&self) -> FilterData {
        FilterData { layer: self.layer.0, solid: self.kind == BodyKind::Solid }
    }
}

/// A body's shape, orientation and collision mask.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Collider {
    pub shape: Shape,
    pub angle: f64,
    pub rotation: Rotation,
    pub blocked_by_layers: u64,
}
