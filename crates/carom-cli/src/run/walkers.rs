//! Scripted characters that run and jump about the level.

use carom::{Capsule, Circle, Handle, Rect, Shape, Vec2, Walk, World};
use fastrand::Rng;

use super::arena::Arena;
use crate::Result;
use crate::picture::{Picture, Style, bright_color};

// In the arena's units, and frames.
const GRAVITY: f64 = 0.02;
const JUMP: f64 = 0.46;
const FASTEST_FALL: f64 = 0.6;
/// A walker that stays put for this many frames, though its way is clear, is stuck.
const PATIENCE: u32 = 10;
const WALKERS_WITH_TRAILS: usize = 200;
const LONGEST_TRAIL: usize = 1200;

pub struct Walker {
    body: Handle,
    /// Sideways, as it wishes to go.
    pace: f64,
    fall: f64,
    on_floor: bool,
    on_wall: bool,
    idle_frames: u32,
    trail: Vec<Vec2>,
    /// Where it first ended a frame inside a solid.
    pub sank: Option<Vec2>,
    /// Where it first could not move.
    pub stuck: Option<Vec2>,
}

pub struct Walkers {
    pub all: Vec<Walker>,
    unit: f64,
    random: Rng,
}

impl Walkers {
    pub fn new(count: u32, arena: &mut Arena<'_>, mut random: Rng) -> Result<Self> {
        let unit = arena.unit;
        let mut all = Vec::new();
        for index in 0..count {
            let shape: Shape = match index % 3 {
                0 => Rect::from_center((0, 0), (0.625 * unit, 0.875 * unit))?.into(),
                1 => Capsule::new((0.0, -0.125 * unit), (0.0, 0.125 * unit), 0.3125 * unit)?.into(),
                _ => Circle::new(0.0, 0.0, 0.375 * unit)?.into(),
            };
            all.push(Walker {
                body: arena.scatter(shape, 0.0, "walkers", &mut random)?,
                pace: unit * (0.06 + 0.1 * random.f64()) * if random.bool() { 1.0 } else { -1.0 },
                fall: 0.0,
                on_floor: false,
                on_wall: false,
                idle_frames: 0,
                trail: Vec::new(),
                sank: None,
                stuck: None,
            });
        }
        Ok(Self { all, unit, random })
    }

    pub fn walk(&mut self, world: &mut World) -> Result {
        let (unit, random) = (self.unit, &mut self.random);
        let walk =
            Walk::new().snap_distance(unit / 4.0).step_height(unit / 4.0).corner_nudge(unit / 8.0);
        for walker in &mut self.all {
            let mut one_in = |chances: u32| random.u32(..chances) == 0;
            if walker.on_floor && (one_in(70) || (walker.on_wall && one_in(2))) {
                walker.fall = -JUMP * unit;
            } else if (walker.on_floor && walker.on_wall) || one_in(400) {
                walker.pace = -walker.pace;
            }
            walker.fall = (walker.fall + GRAVITY * unit).min(FASTEST_FALL * unit);
            let (from, velocity) =
                (world.body(walker.body)?.position(), Vec2::new(walker.pace, walker.fall));
            let moved =
                world.move_and_walk(walker.body, velocity, walk.drop_through(one_in(200)))?;
            walker.fall = moved.adjust(velocity).y;
            (walker.on_floor, walker.on_wall) = (moved.on_floor(), moved.on_wall());
            walker.idle_frames = if moved.position() == from { walker.idle_frames + 1 } else { 0 };
            if moved.stuck() {
                walker.stuck.get_or_insert(from);
            }
        }
        Ok(())
    }

    pub fn inspect(&mut self, arena: &Arena<'_>) -> Result {
        for (index, walker) in self.all.iter_mut().enumerate() {
            let position = arena.world.body(walker.body)?.position();
            if arena.is_embedded(walker.body)? {
                walker.sank.get_or_insert(position);
            }
            if walker.idle_frames >= PATIENCE
                && arena.world.probe(walker.body, (walker.pace, 0.0))?.is_none()
            {
                walker.stuck.get_or_insert(position);
            }
            if index < WALKERS_WITH_TRAILS {
                if walker.trail.len() == 2 * LONGEST_TRAIL {
                    walker.trail.drain(..LONGEST_TRAIL);
                }
                walker.trail.push(position);
            }
        }
        Ok(())
    }

    pub fn draw(&self, world: &World, picture: &mut Picture) -> Result {
        let color = |index: usize| bright_color([1, 2, 4, 5, 6][index % 5]);
        for (index, walker) in self.all.iter().enumerate() {
            picture.polyline(&walker.trail, Style::line(color(index), 1.0));
        }
        for (index, walker) in self.all.iter().enumerate() {
            let body = world.body(walker.body)?;
            picture.shape(body.shape(), body.position(), 0.0, Style::filled(color(index)))?;
        }
        if !self.all.is_empty() {
            picture.explain(Style::filled(color(0)), "walker, with its trail");
        }
        Ok(())
    }
}
