//! The form in which shapes are saved. It is released: add to the ends of the enums, change nothing.
//!
//! Reading goes through the ordinary constructors. No part of the form can hold itself, and none
//! gives a size that is trusted, so damaged bytes can neither recurse nor reserve memory.

use std::collections::HashMap;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::tiles::TilePart;
use super::{Boundary, Capsule, Circle, Mask, Polygon, Rect, Segment, Shape, Tile, TileMap};
use crate::error::{Error, Result};
use crate::format::Format;
use crate::math::{Pose, Rotation, Vec2, check};
use crate::value::Value;
use crate::value::stored::StoredValue;

const FORMAT: Format = Format { name: "shape", version: 1 };

type Point = [f64; 2];

/// A shape as it is saved.
#[derive(Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct StoredShape(Stored);

impl StoredShape {
    pub fn of(shape: &Shape) -> Self {
        Self(Stored::of(shape))
    }

    pub fn read(self) -> Result<Shape> {
        self.0.read()
    }
}

#[derive(Serialize, Deserialize)]
enum Stored {
    Single(Single),
    TileMap {
        cell_size: Point,
        pose: StoredPose,
        tiles: Vec<Vec<StoredPart>>,
        runs: Vec<CellRun>,
    },
    /// A map in which some tile has a name, an id or properties.
    NamedTileMap {
        cell_size: Point,
        pose: StoredPose,
        tiles: Vec<StoredTile>,
        runs: Vec<CellRun>,
    },
}

#[derive(Serialize, Deserialize)]
struct StoredTile {
    parts: Vec<StoredPart>,
    name: String,
    id: StoredId,
    properties: StoredValue,
}

/// A tile's id, and whether the tile is imported.
#[derive(Serialize, Deserialize)]
enum StoredId {
    None,
    Given(u32),
    Imported(Option<u32>),
}

/// A shape that holds no other.
#[derive(Serialize, Deserialize)]
enum Single {
    Rect([f64; 4]),
    Circle(Point, f64),
    Capsule(Point, Point, f64),
    Segment(Point, Point),
    Polygon(Vec<Point>, f64),
    Boundary([f64; 4]),
    Mask { size: (u32, u32), pose: StoredPose, smoothing: u32, blocks: Vec<StoredBlock> },
}

#[derive(Serialize, Deserialize)]
struct StoredPose {
    position: Point,
    cos_sin: Point,
}

#[derive(Serialize, Deserialize)]
struct StoredPart {
    /// `None` for the whole cell.
    shape: Option<Single>,
    one_way: Option<Point>,
}

/// Filled cells side by side, each as its tile's place in the list.
#[derive(Serialize, Deserialize)]
struct CellRun {
    first: (i32, i32),
    tiles: Vec<u32>,
}

/// 64 rows of 64 pixels, each as its difference from the row above, which is mostly 0.
#[derive(Serialize, Deserialize)]
struct StoredBlock {
    place: (u16, u16),
    changes: [[u64; 32]; 2],
}

impl StoredPose {
    fn of(pose: &Pose) -> Self {
        Self { position: pose.position.into(), cos_sin: [pose.rotation.cos, pose.rotation.sin] }
    }

    fn read(&self) -> Result<Pose> {
        let Vec2 { x: cos, y: sin } = check::unit("the rotation", self.cos_sin.into())?;
        Ok(Pose {
            position: Vec2::from(self.position).checked("position")?,
            rotation: Rotation { cos, sin },
        })
    }
}

impl Stored {
    fn of(shape: &Shape) -> Self {
        let sides = |rect: Rect| [rect.x(), rect.y(), rect.width(), rect.height()];
        Self::Single(match shape {
            Shape::Rect(rect) => Single::Rect(sides(*rect)),
            Shape::Circle(circle) => Single::Circle(circle.center().into(), circle.radius()),
            Shape::Capsule(pill) => {
                Single::Capsule(pill.a().into(), pill.b().into(), pill.radius())
            }
            Shape::Segment(line) => Single::Segment(line.a().into(), line.b().into()),
            Shape::Polygon(polygon) => Single::Polygon(
                polygon.points().iter().map(|&point| point.into()).collect(),
                polygon.radius(),
            ),
            Shape::Boundary(walls) => Single::Boundary(sides(walls.inner())),
            Shape::Mask(mask) => Single::of_mask(mask),
            Shape::TileMap(map) => return Self::of_map(map),
        })
    }

    fn of_map(map: &TileMap) -> Self {
        let (mut numbers, mut tiles, mut runs) =
            (HashMap::new(), Vec::new(), Vec::<CellRun>::new());
        let mut last = None;
        for (cell, tile) in map.cells() {
            let number = match last {
                Some((before, number)) if std::ptr::eq(before, tile) => number,
                _ => *numbers.entry(std::ptr::from_ref(tile)).or_insert_with(|| {
                    tiles.push(tile);
                    tiles.len() as u32 - 1
                }),
            };
            last = Some((tile, number));
            match runs.last_mut() {
                Some(run) if run.cell(run.tiles.len()) == Some(cell) => run.tiles.push(number),
                _ => runs.push(CellRun { first: cell, tiles: vec![number] }),
            }
        }
        let (cell_size, pose) = (map.cell_size().into(), StoredPose::of(map.pose()));
        if tiles.iter().any(|tile| tile.has_metadata()) {
            Self::NamedTileMap {
                cell_size,
                pose,
                tiles: tiles.into_iter().map(StoredTile::of).collect(),
                runs,
            }
        } else {
            Self::TileMap {
                cell_size,
                pose,
                tiles: tiles.into_iter().map(store_parts).collect(),
                runs,
            }
        }
    }

    fn read(self) -> Result<Shape> {
        let (cell_size, pose, tiles, runs): (_, _, Result<Vec<Tile>>, _) = match self {
            Self::Single(single) => return single.read(),
            Self::TileMap { cell_size, pose, tiles, runs } => {
                (cell_size, pose, tiles.into_iter().map(read_parts).collect(), runs)
            }
            Self::NamedTileMap { cell_size, pose, tiles, runs } => {
                (cell_size, pose, tiles.into_iter().map(StoredTile::read).collect(), runs)
            }
        };
        let tiles = tiles?;
        let mut map = TileMap::new(cell_size)?.with_pose(pose.read()?);
        for run in runs {
            for (index, &number) in run.tiles.iter().enumerate() {
                let (Some(cell), Some(tile)) = (run.cell(index), tiles.get(number as usize)) else {
                    return Err(Error::invalid(format_args!(
                        "the cells from {:?} on are out of range",
                        run.first
                    )));
                };
                map.set(cell, Some(tile))?;
            }
        }
        Ok(map.into())
    }
}

fn store_parts(tile: &Tile) -> Vec<StoredPart> {
    tile.parts().iter().map(StoredPart::of).collect()
}

fn read_parts(parts: Vec<StoredPart>) -> Result<Tile> {
    parts.into_iter().map(StoredPart::read).collect::<Result<_>>().map(Tile::from_parts)
}

impl StoredTile {
    fn of(tile: &Tile) -> Self {
        let (name, properties) = (tile.name().to_owned(), StoredValue::of(tile.properties()));
        let id = match tile.id() {
            id if tile.is_imported() => StoredId::Imported(id),
            id => id.map_or(StoredId::None, StoredId::Given),
        };
        Self { parts: store_parts(tile), name, id, properties }
    }

    fn read(self) -> Result<Tile> {
        let Some(Value::Map(properties)) = self.properties.read() else {
            return Err(Error::invalid("a tile's properties are no map"));
        };
        let tile = read_parts(self.parts)?.named(self.name).with_properties(properties)?;
        Ok(match self.id {
            StoredId::None => tile,
            StoredId::Given(id) => tile.with_id(id),
            StoredId::Imported(None) => tile.imported(),
            StoredId::Imported(Some(id)) => tile.with_id(id).imported(),
        })
    }
}

impl CellRun {
    fn cell(&self, index: usize) -> Option<(i32, i32)> {
        Some((self.first.0.checked_add_unsigned(index.try_into().ok()?)?, self.first.1))
    }
}

impl StoredPart {
    fn of(part: &TilePart) -> Self {
        let shape = part.shape.as_ref().and_then(|shape| match Stored::of(shape) {
            Stored::Single(single) => Some(single),
            Stored::TileMap { .. } | Stored::NamedTileMap { .. } => None,
        });
        Self { shape, one_way: part.one_way.map(Into::into) }
    }

    fn read(self) -> Result<TilePart> {
        let one_way =
            self.one_way.map(|facing| check::unit("facing", facing.into())).transpose()?;
        Ok(TilePart { shape: self.shape.map(Single::read).transpose()?, one_way })
    }
}

impl Single {
    fn of_mask(mask: &Mask) -> Self {
        let blocks = mask.blocks().map(|((x, y), rows)| {
            let change = |row: usize| rows[row] ^ row.checked_sub(1).map_or(0, |above| rows[above]);
            let changes = [0, 32].map(|first| std::array::from_fn(|row| change(first + row)));
            StoredBlock { place: (x as u16, y as u16), changes }
        });
        Self::Mask {
            size: (mask.width(), mask.height()),
            pose: StoredPose::of(mask.pose()),
            smoothing: mask.smoothing(),
            blocks: blocks.collect(),
        }
    }

    fn read(self) -> Result<Shape> {
        Ok(match self {
            Self::Rect([x, y, width, height]) => Rect::new(x, y, width, height)?.into(),
            Self::Circle([x, y], radius) => Circle::new(x, y, radius)?.into(),
            Self::Capsule(a, b, radius) => Capsule::new(a, b, radius)?.into(),
            Self::Segment(a, b) => Segment::new(a, b)?.into(),
            Self::Polygon(points, radius) => Polygon::new(points)?.with_radius(radius)?.into(),
            Self::Boundary([x, y, width, height]) => {
                Boundary::new(Rect::new(x, y, width, height)?).into()
            }
            Self::Mask { size, pose, smoothing, blocks } => {
                let blocks = blocks.into_iter().map(|StoredBlock { place: (x, y), changes }| {
                    let mut word = 0;
                    let rows = std::array::from_fn(|row| {
                        word ^= changes.as_flattened()[row];
                        word
                    });
                    ((x.into(), y.into()), rows)
                });
                Mask::from_blocks(size, pose.read()?, blocks)?.with_smoothing(smoothing)?.into()
            }
        })
    }
}

impl Serialize for Shape {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Stored::of(self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Shape {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Stored::deserialize(deserializer)?.read().map_err(serde::de::Error::custom)
    }
}

impl Shape {
    /// This shape as bytes that every target, and every later release, can read.
    ///
    /// ```
    /// use carom::{Shape, TileMap};
    ///
    /// let map = Shape::from(TileMap::from_rows(["/##"], (16, 16))?);
    /// assert_eq!(Shape::from_bytes(&map.to_bytes())?, map);
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub fn to_bytes(&self) -> Vec<u8> {
        FORMAT.write(self)
    }

    /// The shape that [`to_bytes`](Self::to_bytes) saved. Damaged bytes are an error.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        FORMAT.read::<Stored>(bytes)?.read().map_err(|error| FORMAT.damaged(error))
    }
}
