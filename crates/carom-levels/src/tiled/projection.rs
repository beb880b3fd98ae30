//! Where each of Tiled's orientations draws cells and objects.

use carom::{Rect, Vec2};

use crate::affine::Affine;
use crate::editor_shape::{EditorShape, around};
use crate::error::{Error, Result};
use crate::tree::Value;

#[derive(Clone, Copy)]
pub struct Projection {
    pub tile: Vec2,
    /// From the pixels in which objects are stored to those in which they are drawn.
    pub objects: Affine,
    pub orientation: Orientation,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Orientation {
    Orthogonal,
    Isometric,
    Oblique,
    /// Staggered diamonds are hexagons whose `side` is zero.
    Staggered {
        hexagonal: bool,
        side: f64,
        along_x: bool,
        even: bool,
    },
}

impl Projection {
    pub fn orthogonal(tile: Vec2) -> Self {
        Self { tile, objects: Affine::IDENTITY, orientation: Orientation::Orthogonal }
    }

    /// An isometric map that is `rows` cells high.
    pub fn isometric(tile: Vec2, rows: f64) -> Self {
        let across = tile.x / tile.y / 2.0;
        let objects = Affine::linear(Vec2::new(across, 0.5), Vec2::new(-across, 0.5))
            .shifted(Vec2::new((rows * tile.x / 2.0).floor(), 0.0));
        Self { tile, objects, orientation: Orientation::Isometric }
    }

    pub fn of_map(map: &Value) -> Result<Self> {
        let tile = Vec2::new(map.size("tilewidth")?, map.size("tileheight")?);
        Ok(match map.text("orientation") {
            "orthogonal" | "" => Self::orthogonal(tile),
            "isometric" => Self::isometric(tile, map.number_or("height", 0.0)?),
            "oblique" => {
                let skew = map.vector_or("skewx", "skewy", Vec2::ZERO)?;
                let (x, y) = (Vec2::new(1.0, skew.y / tile.x), Vec2::new(skew.x / tile.y, 1.0));
                Self { tile, objects: Affine::linear(x, y), orientation: Orientation::Oblique }
            }
            name @ ("staggered" | "hexagonal") => {
                let hexagonal = name == "hexagonal";
                let orientation = Orientation::Staggered {
                    hexagonal,
                    side: if hexagonal { map.number_or("hexsidelength", 0.0)? } else { 0.0 },
                    along_x: map.text("staggeraxis") == "x",
                    even: map.text("staggerindex") == "even",
                };
                Self { orientation, ..Self::orthogonal(tile) }
            }
            name => {
                return Err(Error::invalid(format_args!("the orientation {name:?} is unknown")));
            }
        })
    }

    /// The steps by which cells lie apart on the screen.
    pub fn spacing(&self) -> Vec2 {
        match self.orientation {
            Orientation::Orthogonal | Orientation::Oblique => self.tile,
            Orientation::Isometric => self.tile / 2.0,
            Orientation::Staggered { side, along_x, .. } => {
                // Tiled lays these out in whole pixels.
                let step = |size: f64, side: f64| ((size - side) / 2.0).trunc() + side;
                let (x, y) = if along_x { (side, 0.0) } else { (0.0, side) };
                Vec2::new(step(self.tile.x, x), step(self.tile.y, y))
            }
        }
    }

    /// The top-left corner of the box, one tile large, on which a cell's picture stands.
    pub fn corner(&self, (column, row): (i32, i32)) -> Vec2 {
        let (x, y, step) = (f64::from(column), f64::from(row), self.spacing());
        match self.orientation {
            Orientation::Orthogonal | Orientation::Oblique => {
                let foot = self.objects.point(Vec2::new(x * step.x, (y + 1.0) * step.y));
                foot - Vec2::new(0.0, step.y)
            }
            Orientation::Isometric => {
                self.objects.shift + Vec2::new((x - y - 1.0) * step.x, (x + y) * step.y)
            }
            Orientation::Staggered { along_x, even, .. } => {
                let shifted = |index: i32| f64::from(u8::from((index & 1 == 1) != even));
                if along_x {
                    Vec2::new(x * step.x, (2.0 * y + shifted(column)) * step.y)
                } else {
                    Vec2::new((2.0 * x + shifted(row)) * step.x, y * step.y)
                }
            }
        }
    }

    /// A cell's own outline from its [`corner`](Self::corner), unless it is that box.
    pub fn footprint(&self) -> Option<EditorShape> {
        let (Vec2 { x: width, y: height }, step) = (self.tile, self.spacing());
        let hexagon = |side: f64, step: Vec2| {
            let (near, far) = (step.y - side, step.y);
            let (middle, right) = (step.x, 2.0 * step.x);
            [
                (middle, 0.0),
                (right, near),
                (right, far),
                (middle, near + far),
                (0.0, far),
                (0.0, near),
            ]
            .map(Vec2::from)
        };
        let swap = |point| Affine::TRANSPOSE.point(point);
        let mut points = match self.orientation {
            Orientation::Orthogonal => return None,
            Orientation::Isometric => hexagon(0.0, step).to_vec(),
            Orientation::Staggered { side, along_x: false, .. } => hexagon(side, step).to_vec(),
            Orientation::Staggered { side, .. } => hexagon(side, swap(step)).map(swap).to_vec(),
            Orientation::Oblique => [(0.0, -height), (width, -height), (width, 0.0), (0.0, 0.0)]
                .map(|point| self.objects.point(point.into()) + Vec2::new(0.0, height))
                .to_vec(),
        };
        points.dedup();
        Some(EditorShape::Polygon(points))
    }

    /// The bounds of the cells from `first` to `last`.
    pub fn bounds(&self, first: (i32, i32), last: (i32, i32)) -> Result<Rect> {
        let outline = self.footprint().unwrap_or(EditorShape::Polygon(vec![Vec2::ZERO, self.tile]));
        // Of two neighbouring rows or columns, either may stand out.
        let ends = |low: i32, high: i32| [low, low.saturating_add(1).min(high), high];
        let cells = ends(first.0, last.0).map(|x| ends(first.1, last.1).map(|y| (x, y)));
        let corners = cells.into_iter().flatten().map(|cell| self.corner(cell));
        around(corners.flat_map(|corner| outline.points().iter().map(move |at| corner + *at)))
    }
}
