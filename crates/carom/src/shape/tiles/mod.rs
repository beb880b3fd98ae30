//! Tile maps.

mod chunk;
mod palette;
mod search;
mod tile;

use std::fmt;
use std::sync::Arc;

use chunk::{SIDE, TileChunk, chunk_of, place_box};
use palette::Palette;
pub use tile::Tile;
pub(super) use tile::TilePart;

use super::grid::{self, Grid};
use super::{Cell, Polygon, checked_margin};
use crate::digest::Digest;
use crate::error::{Error, Result};
use crate::math::{Aabb, EPSILON, MAX_COORDINATE, Pose, Rotation, Vec2, check};

/// A grid of [`Tile`]s, without edges: cell (0, 0) has its top left corner at (0, 0).
///
/// Empty space takes no room. A clone is cheap, and shares whatever is not edited afterwards.
///
/// ```
/// use carom::{Tile, TileMap};
///
/// let mut map = TileMap::from_rows(["..--..", "/####\\"], (16, 16))?;
/// map.set((-1, 1), Some(&Tile::full()))?;
/// assert_eq!(map.cell_at((-0.5, 20.0)), Some((-1, 1)));
/// assert!(map.contains((-0.5, 20.0)));
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone)]
pub struct TileMap(Arc<MapData>);

#[derive(Clone)]
struct MapData {
    cell_size: Vec2,
    cells_per_pixel: Vec2,
    pose: Pose,
    grid: Grid<TileChunk>,
    palette: Arc<Palette>,
    filled: usize,
    /// The sum of a hash of each filled cell, which an edit can keep up.
    cells_hash: u64,
}

impl TileMap {
    /// An empty map whose cells have this width and height.
    pub fn new(cell_size: impl Into<Vec2>) -> Result<Self> {
        let size = cell_size.into();
        check::between("cell width", size.x, EPSILON, MAX_COORDINATE)?;
        check::between("cell height", size.y, EPSILON, MAX_COORDINATE)?;
        Ok(Self(Arc::new(MapData::new(size, Pose::IDENTITY))))
    }

    /// A map drawn as text, with its first character in cell (0, 0).
    ///
    /// `#` is full, `/` and `\` are floor slopes, `-` is a full cell that is one-way and faces up,
    /// and `.` or a space is empty.
    pub fn from_rows(
        rows: impl IntoIterator<Item = impl AsRef<str>>,
        cell_size: impl Into<Vec2>,
    ) -> Result<Self> {
        let mut map = Self::new(cell_size)?;
        let [top_left, top_right, bottom_right, bottom_left] =
            Aabb { min: Vec2::ZERO, max: map.cell_size() }.corners();
        let slope = |top| Tile::new([Polygon::new([top, bottom_right, bottom_left])?]);
        let (full, rising, falling) = (Tile::full(), slope(top_right)?, slope(top_left)?);
        let platform = full.one_way(Vec2::UP)?;
        for (row, text) in (0..=i32::MAX).zip(rows) {
            for (column, symbol) in (0..=i32::MAX).zip(text.as_ref().chars()) {
                let tile = match symbol {
                    '.' | ' ' => continue,
                    '#' => &full,
                    '/' => &rising,
                    '\\' => &falling,
                    '-' => &platform,
                    _ => {
                        return Err(Error::invalid(format_args!(
                            "row {row}, column {column} must be one of # / \\ - . or a space, but is {symbol:?}"
                        )));
                    }
                };
                map.set((column, row), Some(tile))?;
            }
        }
        Ok(map)
    }

    /// The width and height of a cell.
    pub fn cell_size(&self) -> Vec2 {
        self.0.cell_size
    }

    /// The number of cells that hold a tile.
    pub fn len(&self) -> usize {
        self.0.filled
    }

    /// Whether no cell holds a tile.
    pub fn is_empty(&self) -> bool {
        self.0.filled == 0
    }

    /// The tile in a cell.
    pub fn get(&self, cell: Cell) -> Option<&Tile> {
        self.0.number(cell).map(|number| self.0.tile(number))
    }

    /// Puts a tile in a cell. `None`, or a tile with no shapes, empties it.
    pub fn set(&mut self, cell: Cell, tile: Option<&Tile>) -> Result<()> {
        let tile = tile.filter(|tile| !tile.parts().is_empty());
        if tile.is_some() && !self.0.corner(cell).is_valid() {
            return Err(Error::invalid(format_args!(
                "a cell must lie within ±1e15, but {cell:?} is at {}",
                self.0.corner(cell)
            )));
        }
        let is_unchanged = match (self.get(cell), tile) {
            (Some(old), Some(new)) => old.is_identical(new),
            (old, new) => old.is_none() && new.is_none(),
        };
        if !is_unchanged {
            Arc::make_mut(&mut self.0).set(cell, tile);
        }
        Ok(())
    }

    /// Every cell that holds a tile, row by row.
    pub fn cells(&self) -> impl Iterator<Item = (Cell, &Tile)> {
        self.0.numbers().map(|(cell, number)| (cell, self.0.tile(number)))
    }

    /// The cell that `point` is in, filled or not; `None` if its number does not fit an `i32`.
    pub fn cell_at(&self, point: impl Into<Vec2>) -> Option<Cell> {
        let (pose, size, point) = (&self.0.pose, self.0.cell_size, point.into());
        let local = pose.to_local(point);
        let whole = |cells: f64| {
            i32::try_from(libm::floor(cells) as i64).ok().filter(|_| cells.is_finite())
        };
        let (column, row) = (whole(local.x / size.x)?, whole(local.y / size.y)?);
        // The quotient can round across an edge, and a turn changes which edges are held.
        let mut near = [0, -1, 1]
            .into_iter()
            .flat_map(|down| [0, -1, 1].map(|right| (right, down)))
            .filter_map(|(right, down)| Some((column.checked_add(right)?, row.checked_add(down)?)));
        let holds = |&cell: &Cell| {
            let square = super::Convex::placed_box(&self.0.square(cell), pose);
            super::contains::in_convex(&square, point, Rotation::IDENTITY)
        };
        near.find(holds).or(Some((column, row)))
    }

    /// This map mirrored about (0, 0): left for right if `x`, top for bottom if `y`.
    ///
    /// Column `c` becomes column `-1 - c`, and rows likewise.
    pub fn flipped(&self, x: bool, y: bool) -> Self {
        let entries = self.0.palette.entries.iter();
        let tiles: Vec<_> =
            entries.map(|entry| entry.tile.flipped_in(self.0.cell_size, x, y)).collect();
        let mut data = MapData::new(self.0.cell_size, grid::mirror_pose(&self.0.pose, x, y));
        for ((column, row), number) in self.0.numbers() {
            let cell = (if x { !column } else { column }, if y { !row } else { row });
            data.set(cell, Some(&tiles[number as usize]));
        }
        Self(Arc::new(data))
    }

    /// This map with every tile's shapes grown by `margin`. Shrinking them would open gaps between
    /// tiles, so a negative margin is an error.
    pub fn inflated(&self, margin: f64) -> Result<Self> {
        if checked_margin(margin, 0.0)? == 0.0 {
            return Ok(self.clone());
        }
        let entries = self.0.palette.entries.iter();
        let tiles = entries.map(|entry| entry.tile.inflated_in(self.0.cell_size, margin));
        let tiles = tiles.collect::<Result<Vec<_>>>()?;
        Ok(Self(Arc::new(self.0.rebuilt(|number| &tiles[number as usize]))))
    }

    pub(super) fn moved(&self, pose: &Pose) -> Result<Self> {
        grid::moved_pose(&self.0.pose, pose).map(|pose| self.with_pose(pose))
    }

    pub(super) fn pose(&self) -> &Pose {
        &self.0.pose
    }

    /// Where a cell's own pixels lie in the map's coordinates.
    pub(crate) fn cell_pose(&self, cell: Cell) -> Pose {
        Pose::at(self.0.corner(cell)).then(&self.0.pose)
    }

    pub(super) fn with_pose(&self, pose: Pose) -> Self {
        Self(Arc::new(MapData { pose, ..MapData::clone(&self.0) }))
    }

    #[inline]
    pub(super) fn turned_bounds(&self, rotation: Rotation) -> Aabb {
        grid::turned_bounds(&self.0.grid.bounds(), &self.0.pose, rotation)
    }

    /// A hash of all that it holds, which is the same on every target and takes constant time. Unlike
    /// `==`, it tells [`imported`](Tile::imported) tiles of one shape apart.
    pub fn checksum(&self) -> u64 {
        Digest(self.0.cells_hash).point(self.0.cell_size).pose(&self.0.pose).0
    }
}

impl MapData {
    fn new(cell_size: Vec2, pose: Pose) -> Self {
        Self {
            cell_size,
            cells_per_pixel: Vec2::new(1.0 / cell_size.x, 1.0 / cell_size.y),
            pose,
            grid: Grid::default(),
            palette: Arc::new(Palette::new(cell_size)),
            filled: 0,
            cells_hash: 0,
        }
    }

    #[inline]
    fn corner(&self, (column, row): Cell) -> Vec2 {
        Vec2::new(f64::from(column) * self.cell_size.x, f64::from(row) * self.cell_size.y)
    }

    #[inline]
    fn square(&self, cell: Cell) -> Aabb {
        let (column, row) = (f64::from(cell.0) + 1.0, f64::from(cell.1) + 1.0);
        Aabb {
            min: self.corner(cell),
            max: Vec2::new(column * self.cell_size.x, row * self.cell_size.y),
        }
    }

    #[inline]
    fn number(&self, cell: Cell) -> Option<u32> {
        self.grid.get(chunk_of(cell))?.get(cell)
    }

    #[inline]
    fn tile(&self, number: u32) -> &Tile {
        &self.palette.entries[number as usize].tile
    }

    fn numbers(&self) -> impl Iterator<Item = (Cell, u32)> {
        let chunks = self.grid.chunks();
        let bands: Vec<Arc<[_]>> = chunks.chunk_by(|a, b| a.0.1 == b.0.1).map(Arc::from).collect();
        let rows = bands.into_iter().flat_map(|band| (0..SIDE).map(move |row| (band.clone(), row)));
        rows.flat_map(|(band, row)| {
            (0..band.len()).flat_map(move |index| band[index].1.row(band[index].0, row))
        })
    }

    fn rebuilt<'t>(&self, tile: impl Fn(u32) -> &'t Tile) -> Self {
        let mut data = Self::new(self.cell_size, self.pose);
        self.numbers().for_each(|(cell, number)| data.set(cell, Some(tile(number))));
        data
    }

    fn intern(&mut self, tile: &Tile) -> u32 {
        self.palette.find(tile).unwrap_or_else(|| {
            // Drops the tiles that are out of use, seldom enough that each edit pays a fixed share.
            if self.palette.entries.len() > 2 * self.filled + 256 {
                *self = self.rebuilt(|number| self.tile(number));
            }
            Arc::make_mut(&mut self.palette).add(tile, self.cell_size)
        })
    }

    fn set(&mut self, cell: Cell, tile: Option<&Tile>) {
        let new = tile.map(|tile| self.intern(tile));
        let (entries, size, place) = (&self.palette.entries, self.cell_size, chunk_of(cell));
        let bounds_of =
            |(cell, number): (Cell, u32)| place_box(&entries[number as usize].bounds, cell, size);
        let mut old = None;
        self.grid.edit(place, |cells| {
            old = cells.get(cell);
            cells.set(cell, new, tile.is_some_and(Tile::is_full));
            let [was, now] = [old, new]
                .map(|number| number.map_or(Aabb::EMPTY, |number| bounds_of((cell, number))));
            let before = cells.bounds;
            let was_inside = was.min.x > before.min.x
                && was.min.y > before.min.y
                && was.max.x < before.max.x
                && was.max.y < before.max.y;
            if was_inside || now.encloses(&was) {
                cells.bounds = before.union(&now);
                return;
            }
            let mut after = Aabb::EMPTY;
            // From both ends, so that a crowded chunk shows at once that its bounds still hold.
            for row in (0..SIDE / 2).flat_map(|row| [row, SIDE - 1 - row]) {
                after =
                    cells.row(place, row).fold(after, |all, entry| all.union(&bounds_of(entry)));
                if after.encloses(&before) {
                    break;
                }
            }
            cells.bounds = after.union(&now);
        });
        let hash = |number: Option<u32>| {
            number.map_or(0, |number| Digest(entries[number as usize].tile.checksum()).cell(cell).0)
        };
        self.cells_hash = self.cells_hash.wrapping_sub(hash(old)).wrapping_add(hash(new));
        self.filled = self.filled + usize::from(new.is_some()) - usize::from(old.is_some());
    }
}

impl PartialEq for TileMap {
    fn eq(&self, other: &Self) -> bool {
        let summary = |map: &Self| (map.0.cell_size, map.0.pose, map.0.filled);
        Arc::ptr_eq(&self.0, &other.0)
            || (summary(self) == summary(other) && self.cells().eq(other.cells()))
    }
}

impl fmt::Debug for TileMap {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("TileMap");
        fields.field("cell_size", &self.0.cell_size).field("len", &self.0.filled);
        fields.field("bounds", &self.bounds()).finish_non_exhaustive()
    }
}
