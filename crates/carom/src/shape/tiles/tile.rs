//! What one cell of a tile map holds.

use std::hash::{Hash, Hasher};
use std::sync::{Arc, LazyLock};

use crate::digest::Digest;
use crate::error::{Error, Result};
use crate::math::{Aabb, Vec2};
use crate::shape::{AsShape, Rect, Shape, mirror};
use crate::value::Value;

/// The shapes in one cell of a [`TileMap`](super::TileMap), with a name, an id and properties for the
/// game to tell tiles apart. Those make no difference to collision. A clone is cheap.
///
/// Equal tiles have the same shapes, name, id and properties. An [`imported`](Self::imported) tile,
/// as each of a loaded level is, compares by its shapes alone.
///
/// ```
/// use carom::{Rect, Tile};
///
/// let plank = Tile::new([Rect::new(0.0, 0.0, 16.0, 4.0)?])?.one_way((0, -1))?;
/// let post = Tile::new([Rect::new(6.0, 4.0, 4.0, 12.0)?])?;
/// assert_eq!(plank.with(&post).shapes((16, 16)).count(), 2);
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Tile(Arc<TileData>);

#[derive(Debug)]
struct TileData {
    parts: Vec<TilePart>,
    metadata: Metadata,
    /// Of the parts alone.
    shapes_hash: u64,
    checksum: u64,
}

/// What a tile is to the game.
#[derive(Clone, Debug, PartialEq)]
struct Metadata {
    name: String,
    id: Option<u32>,
    /// A map, in the order of its keys.
    properties: Value,
    is_imported: bool,
}

impl Metadata {
    const NONE: Self = Self {
        name: String::new(),
        id: None,
        properties: Value::Map(Vec::new()),
        is_imported: false,
    };
}

#[derive(Clone, Debug, PartialEq)]
pub(in crate::shape) struct TilePart {
    /// `None` for the whole cell, whatever its size.
    pub shape: Option<Shape>,
    pub one_way: Option<Vec2>,
}

impl TilePart {
    pub fn shape_in(&self, cell_size: Vec2) -> Shape {
        let whole = || Rect::from_bounds(Aabb { min: Vec2::ZERO, max: cell_size }).into();
        self.shape.clone().unwrap_or_else(whole)
    }
}

impl Tile {
    /// The tile that fills its cell.
    pub fn full() -> Self {
        static FULL: LazyLock<Tile> =
            LazyLock::new(|| Tile::from_parts(vec![TilePart { shape: None, one_way: None }]));
        FULL.clone()
    }

    /// A tile of these shapes, in pixels from the cell's top left corner. They may stick out of it.
    ///
    /// Any shape will do but a tile map.
    pub fn new(shapes: impl IntoIterator<Item = impl Into<Shape>>) -> Result<Self> {
        let parts = shapes.into_iter().enumerate().map(|(index, shape)| match shape.into() {
            Shape::TileMap(_) => Err(Error::invalid(format_args!(
                "shape {index} of the tile must not be a tile map"
            ))),
            shape => Ok(TilePart { shape: Some(shape), one_way: None }),
        });
        parts.collect::<Result<_>>().map(Self::from_parts)
    }

    pub(in crate::shape) fn from_parts(parts: Vec<TilePart>) -> Self {
        Self::from_all(parts, Metadata::NONE)
    }

    fn with_parts(&self, parts: Vec<TilePart>) -> Self {
        Self::from_all(parts, self.0.metadata.clone())
    }

    fn from_all(parts: Vec<TilePart>, metadata: Metadata) -> Self {
        let mut digest = parts.iter().fold(Digest::START, |digest, part| {
            let shape = part.shape.as_ref().map_or(0, Shape::content_hash);
            digest.word(shape).point(part.one_way.unwrap_or_default())
        });
        let shapes_hash = digest.0;
        if metadata != Metadata::NONE {
            let id = metadata.id.map_or(u64::MAX, u64::from);
            digest = metadata.properties.digest(digest.text(&metadata.name).word(id));
        }
        if metadata.is_imported {
            digest = digest.word(1);
        }
        Self(Arc::new(TileData { parts, metadata, shapes_hash, checksum: digest.0 }))
    }

    /// This tile with a name, such as `"ice"`.
    pub fn named(&self, name: impl Into<String>) -> Self {
        Self::from_all(
            self.0.parts.clone(),
            Metadata { name: name.into(), ..self.0.metadata.clone() },
        )
    }

    /// This tile with the id that an editor shows for it.
    pub fn with_id(&self, id: u32) -> Self {
        Self::from_all(self.0.parts.clone(), Metadata { id: Some(id), ..self.0.metadata.clone() })
    }

    /// This tile with these properties, in place of its own. Each key may come once, and numbers
    /// must be finite.
    pub fn with_properties(
        &self,
        properties: impl IntoIterator<Item = (impl Into<String>, Value)>,
    ) -> Result<Self> {
        let mut entries: Vec<(String, Value)> =
            properties.into_iter().map(|(key, value)| (key.into(), value)).collect();
        entries.sort_by(|a, b| a.0.cmp(&b.0));
        let properties = Value::Map(entries);
        properties.check(0).map_err(|error| Error::invalid(format_args!("properties: {error}")))?;
        Ok(Self::from_all(self.0.parts.clone(), Metadata { properties, ..self.0.metadata.clone() }))
    }

    /// This tile as one from an editor's file. It keeps its name, id and properties, but `==` and
    /// `Hash` leave them out, so any full tile of a level equals [`Tile::full`].
    ///
    /// ```
    /// use carom::Tile;
    ///
    /// let dirt = Tile::full().named("dirt");
    /// assert_ne!(dirt, Tile::full());
    /// assert_eq!((dirt.imported(), dirt.imported().name()), (Tile::full(), "dirt"));
    /// ```
    pub fn imported(&self) -> Self {
        Self::from_all(
            self.0.parts.clone(),
            Metadata { is_imported: true, ..self.0.metadata.clone() },
        )
    }

    /// A hash of all that it holds, which is the same on every target. Unlike `Hash`, it tells
    /// [`imported`](Self::imported) tiles of one shape apart.
    #[inline]
    pub fn checksum(&self) -> u64 {
        self.0.checksum
    }

    /// Its name, which may be empty.
    #[doc(alias("class", "type", "material"))]
    pub fn name(&self) -> &str {
        &self.0.metadata.name
    }

    /// The id that its editor shows, if it is from a file.
    #[doc(alias("index", "gid"))]
    pub fn id(&self) -> Option<u32> {
        self.0.metadata.id
    }

    /// Its properties, as a [`Value::Map`] in the order of its keys.
    #[doc(alias("custom_data", "user_data"))]
    pub fn properties(&self) -> &Value {
        &self.0.metadata.properties
    }

    /// Whether it has the shape of [`Tile::full`]: the whole cell, blocking from every side.
    #[inline]
    pub fn is_full(&self) -> bool {
        matches!(self.parts(), [TilePart { shape: None, one_way: None }])
    }

    pub(in crate::shape) fn has_metadata(&self) -> bool {
        self.0.metadata != Metadata::NONE
    }

    pub(in crate::shape) fn is_imported(&self) -> bool {
        self.0.metadata.is_imported
    }

    /// The metadata that takes part in `==`.
    fn compared_metadata(&self) -> Option<&Metadata> {
        (!self.is_imported() && self.has_metadata()).then_some(&self.0.metadata)
    }

    /// Whether the two are the same in everything, also in what `==` leaves out.
    #[inline]
    pub(super) fn is_identical(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
            || (self.checksum() == other.checksum()
                && self.parts() == other.parts()
                && self.0.metadata == other.0.metadata)
    }

    /// This tile with every shape one-way: `facing` is `(0, -1)` for a platform.
    pub fn one_way(&self, facing: impl Into<Vec2>) -> Result<Self> {
        let one_way = Some(facing.into().checked_direction("facing")?);
        Ok(self.with_parts(
            self.parts().iter().map(|part| TilePart { one_way, ..part.clone() }).collect(),
        ))
    }

    /// A tile with the shapes of both, each one-way or not as it was. It has this one's name, id
    /// and properties, or the other's if this has none.
    pub fn with(&self, other: &Self) -> Self {
        if self.has_metadata() { self } else { other }
            .with_parts([self.parts(), other.parts()].concat())
    }

    /// Each shape as it lies in a cell of `cell_size`, with its facing if it is one-way.
    pub fn shapes(
        &self,
        cell_size: impl Into<Vec2>,
    ) -> impl Iterator<Item = (Shape, Option<Vec2>)> {
        let cell_size =
            cell_size.into().max(Vec2::ZERO).min(Vec2::new(1.0, 1.0) * crate::math::MAX_COORDINATE);
        self.parts().iter().map(move |part| (part.shape_in(cell_size), part.one_way))
    }

    #[inline]
    pub(in crate::shape) fn parts(&self) -> &[TilePart] {
        &self.0.parts
    }

    /// [`Aabb::EMPTY`] for a tile with no shapes.
    pub(super) fn bounds_in(&self, cell_size: Vec2) -> Aabb {
        let bounds =
            self.parts().iter().map(|part| part.shape_in(cell_size).placed().local_bounds());
        bounds.fold(Aabb::EMPTY, |all, bounds| all.union(&bounds))
    }

    /// This tile mirrored within its cell.
    pub(super) fn flipped_in(&self, cell_size: Vec2, x: bool, y: bool) -> Self {
        let back = (cell_size - mirror(cell_size, x, y)) * 0.5;
        let flip = |shape: &Shape| {
            let flipped = shape.flipped(x, y);
            // Only a shape at the very limit of the coordinates cannot be moved back.
            flipped.translated(back).unwrap_or(flipped)
        };
        let parts = self.parts().iter().map(|part| TilePart {
            shape: part.shape.as_ref().map(flip),
            one_way: part.one_way.map(|facing| mirror(facing, x, y)),
        });
        self.with_parts(parts.collect())
    }

    pub(super) fn inflated_in(&self, cell_size: Vec2, margin: f64) -> Result<Self> {
        let parts = self.parts().iter().map(|part| {
            Ok(TilePart { shape: Some(part.shape_in(cell_size).inflated(margin)?), ..*part })
        });
        parts.collect::<Result<_>>().map(|parts| self.with_parts(parts))
    }
}

impl PartialEq for Tile {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
            || (self.0.shapes_hash == other.0.shapes_hash
                && self.parts() == other.parts()
                && self.compared_metadata() == other.compared_metadata())
    }
}

impl Eq for Tile {}

impl Hash for Tile {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(if self.is_imported() { self.0.shapes_hash } else { self.checksum() });
    }
}
