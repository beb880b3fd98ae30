//! One line of a drawing, and what it stands for.

use std::sync::Arc;

use crate::handle::Handle;
use crate::math::Vec2;
use crate::store::Layer;

/// What an [`Outline`] stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Role {
    /// A plain body.
    Plain,
    /// A solid.
    Solid,
    /// An actor.
    Actor,
    /// An arrow along the direction that a one-way body or tile faces.
    OneWay,
    /// A hitbox.
    Hitbox,
    /// A hurtbox.
    Hurtbox,
    /// A point where things touch.
    Contact,
    /// The normal at such a point.
    Normal,
    /// A shape that the game added.
    Shape,
    /// A path that the game added.
    Path,
}

impl Role {
    /// Its name in lower case, such as `"solid"` or `"one-way"`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Plain => "plain",
            Self::Solid => "solid",
            Self::Actor => "actor",
            Self::OneWay => "one-way",
            Self::Hitbox => "hitbox",
            Self::Hurtbox => "hurtbox",
            Self::Contact => "contact",
            Self::Normal => "normal",
            Self::Shape => "shape",
            Self::Path => "path",
        }
    }
}

/// Red and green are left for hitboxes and hurtboxes.
const LAYER_COLORS: [u32; 8] =
    [0x8fa3bf, 0x4cc9f0, 0xf4a340, 0xb98cf2, 0xf28cc8, 0x4d86ff, 0xd9c9a3, 0x3fd0c0];

/// What a run of outlines has in common.
#[derive(Clone, Debug)]
pub(super) struct OutlineInfo {
    pub role: Role,
    pub name: Arc<str>,
    pub body: Option<(Handle, Layer)>,
    /// Whether the shape lies outside its ring, as a boundary does.
    pub is_hollow: bool,
}

impl OutlineInfo {
    pub fn new(role: Role, name: impl Into<Arc<str>>) -> Self {
        Self { role, name: name.into(), body: None, is_hollow: false }
    }

    pub fn color(&self) -> u32 {
        match (self.role, self.body) {
            (Role::Hitbox, _) => 0xff4d4d,
            (Role::Hurtbox, _) => 0x5be36a,
            (Role::Contact | Role::Normal, _) => 0xffe94d,
            (_, Some((_, layer))) => LAYER_COLORS[usize::from(layer.0) % LAYER_COLORS.len()],
            (_, None) => 0xf0f0f0,
        }
    }
}

/// Points to join with straight lines.
#[derive(Clone, Copy, Debug)]
pub struct Outline<'d> {
    pub(super) tag: &'d OutlineInfo,
    pub(super) points: &'d [Vec2],
    pub(super) is_closed: bool,
}

impl<'d> Outline<'d> {
    /// Its points, in the world: two or more.
    pub fn points(&self) -> &'d [Vec2] {
        self.points
    }

    /// Whether the last point is joined to the first.
    pub fn closed(&self) -> bool {
        self.is_closed
    }

    /// The two ends of each of its lines.
    pub fn lines(self) -> impl Iterator<Item = (Vec2, Vec2)> + 'd {
        let ends = self.points.iter().skip(1).chain(self.points.first().filter(|_| self.is_closed));
        self.points.iter().copied().zip(ends.copied())
    }

    /// What it stands for.
    pub fn role(&self) -> Role {
        self.tag.role
    }

    /// The name of a body's layer, of a hitbox or hurtbox, or of an added shape. Others have none.
    pub fn name(&self) -> &'d str {
        &self.tag.name
    }

    /// The body that it belongs to.
    pub fn body(&self) -> Option<Handle> {
        self.tag.body.map(|(body, _)| body)
    }

    /// That body's layer.
    pub fn layer(&self) -> Option<Layer> {
        self.tag.body.map(|(_, layer)| layer)
    }

    /// Red, green and blue that suit a dark ground. Bodies go by their layers, hitboxes are red,
    /// hurtboxes green, and contacts yellow.
    pub fn color(&self) -> [u8; 3] {
        let [_, red, green, blue] = self.tag.color().to_be_bytes();
        [red, green, blue]
    }
}
