//! The description of a body that is to be added.

use super::layers::{LayerName, Layers, SOLIDS};
use crate::mass::DEFAULT_MASS;
use crate::math::Vec2;
use crate::shape::Shape;

/// What a body does to others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[doc(alias("BodyType"))]
pub enum BodyKind {
    /// Queries and events find it.
    Plain,
    /// It also blocks moves.
    Solid,
    /// Solids also carry and push it.
    Actor,
}

/// A shape with its options, ready for [`World::add`](crate::World::add), which checks them. A bare
/// shape will do where the defaults suit.
#[derive(Clone, Debug)]
#[must_use]
#[doc(alias("collider", "BodyDef", "ColliderBuilder"))]
pub struct Body {
    pub(crate) shape: Shape,
    pub(crate) position: Vec2,
    pub(crate) angle: f64,
    pub(crate) layer: LayerName,
    pub(crate) blocked_by: Layers,
    pub(crate) pushes: Layers,
    pub(crate) carries: bool,
    pub(crate) one_way: Option<Vec2>,
    pub(crate) enabled: bool,
    pub(crate) mass: f64,
}

impl Body {
    /// A body of this shape, which is in the body's own coordinates.
    pub fn new(shape: impl Into<Shape>) -> Self {
        Self {
            shape: shape.into(),
            position: Vec2::ZERO,
            angle: 0.0,
            layer: LayerName::DEFAULT,
            blocked_by: SOLIDS,
            pushes: Layers::NONE,
            carries: false,
            one_way: None,
            enabled: true,
            mass: DEFAULT_MASS,
        }
    }

    /// Where the shape's (0, 0) is. The default is (0, 0).
    pub fn position(self, position: impl Into<Vec2>) -> Self {
        Self { position: position.into(), ..self }
    }

    /// The turn about the shape's (0, 0), in radians. The default is 0.
    pub fn angle(self, angle: f64) -> Self {
        Self { angle, ..self }
    }

    /// The body's layer. The default is `"default"`.
    pub fn layer(self, layer: impl Into<LayerName>) -> Self {
        Self { layer: layer.into(), ..self }
    }

    /// What blocks the body's moves. The default is [`SOLIDS`].
    #[doc(alias("collision_mask", "mask_bits"))]
    pub fn blocked_by(self, layers: impl Into<Layers>) -> Self {
        Self { blocked_by: layers.into(), ..self }
    }

    /// Makes the body's own moves push the actors on these layers, as far as they give way. The
    /// layers also block it. The default is none.
    #[doc(alias("pushable", "sokoban"))]
    pub fn pushes(self, layers: impl Into<Layers>) -> Self {
        Self { pushes: layers.into(), ..self }
    }

    /// Whether the body's own moves take its riders along. The default is `false`.
    #[doc(alias = "mount")]
    pub fn carries(self, carries: bool) -> Self {
        Self { carries, ..self }
    }

    /// Makes the body block from one side only: `(0, -1)` for a platform. The direction is in the
    /// body's own coordinates, so it turns with the body.
    #[doc(alias("jump_through", "one_way_collision"))]
    pub fn one_way(self, facing: impl Into<Vec2>) -> Self {
        Self { one_way: Some(facing.into()), ..self }
    }

    /// How hard the body is to move in [`separate`](crate::World::separate), which splits each overlap
    /// by inverse mass. It must be more than 0, and infinity does not move. The default is 1.
    #[doc(alias = "weight")]
    pub fn mass(self, mass: f64) -> Self {
        Self { mass, ..self }
    }

    /// Whether anything finds the body. The default is `true`.
    pub fn enabled(self, enabled: bool) -> Self {
        Self { enabled, ..self }
    }
}

impl<S: Into<Shape>> From<S> for Body {
    fn from(shape: S) -> Self {
        Self::new(shape)
    }
}
