//! The closed space in which a run takes place.

use carom::{Body, Handle, Rect, Shape, Vec2, World};
use carom_levels::{Level, Object};
use fastrand::Rng;

use crate::{Result, scene, solids};

/// Past this many rooms, the space between them is left open.
const MOST_ROOMS_TO_SEAL: usize = 300;
const TRIES: u32 = 20_000;

pub struct Arena<'a> {
    pub world: World,
    /// The length by which a level's features are measured: its cells, if it has any.
    pub unit: f64,
    pub area: f64,
    /// The same walls in a world of their own, so that a run's check shares nothing with its moves.
    walls: World<&'a Object>,
    pub bounds: Rect,
    /// Each room, and the area of all up to it.
    rooms: Vec<(Rect, f64)>,
}

impl<'a> Arena<'a> {
    pub fn new(level: &'a Level) -> Result<Self> {
        let mut world = World::new();
        for object in solids::of(level) {
            world.add_solid(object.body().layer("level"), ())?;
        }
        let rooms = rooms(level)?;
        let bounds = scene::around(level.bounds(), rooms.iter().copied())?;
        world.add_boundary(bounds, ())?;
        for gap in gaps(&rooms)? {
            world.add_solid(gap, ())?;
        }
        let mut area = 0.0;
        let rooms = rooms.into_iter().map(|room| {
            area += room.width() * room.height();
            (room, area)
        });
        let rooms = rooms.collect();
        let cell = solids::of(level).find_map(|object| match object.shape() {
            Shape::TileMap(map) if object.id().is_empty() => Some(map.cell_size().y),
            _ => None,
        });
        let unit = cell.unwrap_or((area.sqrt() / 48.0).clamp(0.25, 64.0));
        Ok(Self { world, unit, area, walls: solids::walls(level)?, bounds, rooms })
    }

    /// Adds a body at a random place that is clear of solids.
    pub fn scatter(
        &mut self,
        shape: Shape,
        angle: f64,
        layer: &str,
        random: &mut Rng,
    ) -> Result<Handle> {
        for _ in 0..TRIES {
            let pick = random.f64() * self.area;
            let room = self.rooms
                [self.rooms.partition_point(|room| room.1 < pick).min(self.rooms.len() - 1)]
            .0;
            let (x, y) = (
                room.left() + random.f64() * room.width(),
                room.top() + random.f64() * room.height(),
            );
            if !self.world.overlapping(&shape.at((x, y), angle)?).layers(carom::SOLIDS).any() {
                let body = Body::new(shape).position(Vec2::new(x, y)).angle(angle).layer(layer);
                return Ok(self.world.add_actor(body, ())?);
            }
        }
        Err("the level has no room for a body; `--solid` names the layers that are walls".into())
    }

    /// Whether a body is inside a wall, or has left the level.
    pub fn is_embedded(&self, body: Handle) -> Result<bool> {
        let body = self.world.body(body)?;
        Ok(!self.bounds.contains(body.bounds().center()) || self.walls.overlapping(&body).any())
    }
}

/// Where bodies may be. A sprite that nearly fills its canvas gets some space around it.
fn rooms(level: &Level) -> Result<Vec<Rect>> {
    let size = level.bounds().size();
    let fills = |object: &Object| matches!(object.shape(), Shape::Mask(mask) if mask.count() as f64 > 0.9 * size.x * size.y);
    let margin = if solids::of(level).any(fills) { size.x.max(size.y) / 2.0 } else { 0.0 };
    level.areas().map(|(_, room)| Ok(room.inflated(margin)?)).collect()
}

/// Rects that cover what lies between the rooms.
fn gaps(rooms: &[Rect]) -> Result<Vec<Rect>> {
    if rooms.len() > MOST_ROOMS_TO_SEAL {
        return Ok(Vec::new());
    }
    let edges = |of: fn(&Rect) -> [f64; 2]| {
        let mut edges: Vec<f64> = rooms.iter().flat_map(of).collect();
        edges.sort_by(f64::total_cmp);
        edges.dedup();
        edges
    };
    let (columns, rows) =
        (edges(|room| [room.left(), room.right()]), edges(|room| [room.top(), room.bottom()]));
    let mut gaps = Vec::new();
    for row in rows.windows(2) {
        let is_gap = |column: &[f64]| !rooms.iter().any(|room| room.contains((column[0], row[0])));
        let cells: Vec<(bool, &[f64])> =
            columns.windows(2).map(|column| (is_gap(column), column)).collect();
        for run in cells.chunk_by(|a, b| a.0 == b.0).filter(|run| run[0].0) {
            let (left, right) = (run[0].1[0], run[run.len() - 1].1[1]);
            gaps.push(Rect::new(left, row[0], right - left, row[1] - row[0])?);
        }
    }
    Ok(gaps)
}
