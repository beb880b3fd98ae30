//! One body of a level.

use std::sync::Arc;

use carom::{Body, Rect, Shape, Vec2};

use crate::property::{Properties, Property};

/// What becomes one body when its level is added to a world: an editor's object or entity, or the
/// cells of a layer that belong together. A clone is cheap, so it can serve as the body's data.
#[derive(Clone, Debug, PartialEq)]
pub struct Object(pub(crate) Arc<ObjectData>);

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ObjectData {
    pub name: String,
    pub class: String,
    pub id: String,
    pub tags: Vec<String>,
    pub properties: Properties,
    pub layer: String,
    pub level: String,
    pub shape: Shape,
    pub position: Vec2,
    pub angle: f64,
    pub bounds: Rect,
    pub points: Vec<Vec2>,
    pub solid: bool,
    pub one_way: Option<Vec2>,
}

impl Object {
    pub(crate) fn translated(&self, delta: Vec2) -> carom::Result<Self> {
        let mut parts = ObjectData::clone(&self.0);
        parts.position += delta;
        parts.bounds = parts.shape.at(parts.position, parts.angle)?.bounds();
        parts.points.iter_mut().for_each(|point| *point += delta);
        parts.properties.values_mut().for_each(|value| value.translate(delta));
        Ok(Self(Arc::new(parts)))
    }

    /// A Tiled object's name, an entity's identifier or an IntGrid value's name. Cells of several
    /// kinds have their layer's name.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// A Tiled class, an entity's identifier or an IntGrid value's group. It may be empty.
    pub fn class(&self) -> &str {
        &self.0.class
    }

    /// A Tiled object's id or an entity's `iid`, as references in properties give it. It may be empty.
    pub fn id(&self) -> &str {
        &self.0.id
    }

    /// An entity's tags. For cells, their layer's name and the names of all that they hold.
    pub fn tags(&self) -> &[String] {
        &self.0.tags
    }

    /// Whether `name` is its name, its class, its id or one of its tags.
    pub fn is_named(&self, name: &str) -> bool {
        let parts = &*self.0;
        let mut names = [&parts.name, &parts.class, &parts.id].into_iter().chain(&parts.tags);
        !name.is_empty() && names.any(|known| known == name)
    }

    /// Its properties or fields, with those of its template and its tile.
    pub fn properties(&self) -> &Properties {
        &self.0.properties
    }

    /// One of its properties.
    pub fn property(&self, name: &str) -> Option<&Property> {
        self.0.properties.get(name)
    }

    /// The world's layer that its body goes on.
    pub fn layer(&self) -> &str {
        &self.0.layer
    }

    /// The LDtk level or the map that it is in.
    pub fn level(&self) -> &str {
        &self.0.level
    }

    /// Its shape, in its own coordinates. Cells, polylines and tiles of several shapes are tile maps.
    pub fn shape(&self) -> &Shape {
        &self.0.shape
    }

    /// The point that the editor shows as its position: a Tiled object's origin, an entity's pivot.
    pub fn position(&self) -> Vec2 {
        self.0.position
    }

    /// Its turn about its position, in radians.
    pub fn angle(&self) -> f64 {
        self.0.angle
    }

    /// Its bounds in the level.
    pub fn bounds(&self) -> Rect {
        self.0.bounds
    }

    /// The points of a polyline or a polygon, in the level: a patrol's path, for instance.
    pub fn points(&self) -> &[Vec2] {
        &self.0.points
    }

    /// Its body, for a game that adds objects one by one.
    pub fn body(&self) -> Body {
        let parts = &*self.0;
        let body = Body::new(parts.shape.clone()).layer(self.layer());
        let body = body.position(parts.position).angle(parts.angle);
        parts.one_way.into_iter().fold(body, Body::one_way)
    }

    /// Whether its body blocks moves.
    pub fn is_solid(&self) -> bool {
        self.0.solid
    }

    /// The direction that it faces, in its own coordinates, if it is a one-way solid. In a tile map,
    /// each tile has its own instead.
    pub fn one_way(&self) -> Option<Vec2> {
        self.0.one_way
    }
}
