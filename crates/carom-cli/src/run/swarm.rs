//! Bodies of mixed shapes that bounce about the level.

use std::f64::consts::TAU;

use carom::{Capsule, Circle, Handle, Layer, Polygon, Rect, Shape, Vec2, World};
use fastrand::Rng;

use super::arena::Arena;
use crate::Result;
use crate::picture::{ALARM, Picture, Style, bright_color};

const LAYER: &str = "bodies";
/// The share of the level that the squares around all bodies would cover.
const CROWDING: f64 = 0.16;

pub struct Swarm {
    bodies: Vec<Handle>,
    velocities: Vec<Vec2>,
    layer: Layer,
    /// Those of the last frame.
    pub pairs: Vec<(Handle, Handle)>,
    pub all_pairs: u64,
    pub hits: u64,
    /// Whether each body has ever ended a frame inside a solid.
    embedded: Vec<bool>,
}

/// A shape about `size` across, and its angle.
fn random_shape(size: f64, random: &mut Rng) -> Result<(Shape, f64)> {
    let (radius, angle) = (size * (0.3 + 0.3 * random.f64()), random.f64() * TAU);
    Ok(match random.u32(0..8) {
        0..3 => {
            (Rect::from_center((0, 0), (2.0 * radius, radius * (1.0 + random.f64())))?.into(), 0.0)
        }
        3..6 => (Circle::new(0.0, 0.0, radius)?.into(), 0.0),
        6 => (Capsule::new((-0.7 * radius, 0.0), (0.7 * radius, 0.0), 0.5 * radius)?.into(), angle),
        _ => {
            let sides = random.u32(3..=6);
            let corner = |side| {
                Vec2::new(1.2 * radius, 0.0).rotated(TAU * f64::from(side) / f64::from(sides))
            };
            (Polygon::new((0..sides).map(corner))?.into(), angle)
        }
    })
}

impl Swarm {
    pub fn new(count: u32, arena: &mut Arena<'_>, random: &mut Rng) -> Result<Self> {
        let size = (arena.area * CROWDING / f64::from(count.max(1))).sqrt().min(0.75 * arena.unit);
        let (mut bodies, mut velocities) = (Vec::new(), Vec::new());
        for _ in 0..count {
            let (shape, angle) = random_shape(size, random)?;
            bodies.push(arena.scatter(shape, angle, LAYER, random)?);
            let speed = arena.unit * (0.03 + 0.17 * random.f64());
            velocities.push(Vec2::new(speed, 0.0).rotated(random.f64() * TAU));
        }
        let (layer, embedded) = (arena.world.layer(LAYER)?, vec![false; bodies.len()]);
        Ok(Self { bodies, velocities, layer, pairs: Vec::new(), all_pairs: 0, hits: 0, embedded })
    }

    pub fn bounce(&mut self, world: &mut World) -> Result {
        for (body, velocity) in self.bodies.iter().zip(&mut self.velocities) {
            let moved = world.move_and_bounce(*body, *velocity, 1.0)?;
            if !moved.hits().is_empty() {
                self.hits += moved.hits().len() as u64;
                *velocity = moved.adjust(*velocity);
            }
        }
        Ok(())
    }

    pub fn find_pairs(&mut self, world: &World) {
        world.pairs().within(self.layer).fill(&mut self.pairs);
        self.all_pairs += self.pairs.len() as u64;
    }

    pub fn inspect(&mut self, arena: &Arena<'_>) -> Result {
        for (body, embedded) in self.bodies.iter().zip(&mut self.embedded) {
            *embedded |= arena.is_embedded(*body)?;
        }
        Ok(())
    }

    pub fn embedded(&self) -> usize {
        self.embedded.iter().filter(|embedded| **embedded).count()
    }

    pub fn draw(&self, world: &World, picture: &mut Picture) -> Result {
        if self.bodies.is_empty() {
            return Ok(());
        }
        let mut touching: Vec<Handle> =
            self.pairs.iter().flat_map(|pair| [pair.0, pair.1]).collect();
        touching.sort_unstable();
        let (free, paired) = (
            Style { stroke: 0.8, ..Style::tinted(bright_color(0)) },
            Style::tinted(bright_color(3)),
        );
        for (style, is_paired) in [(free, false), (paired, true)] {
            for body in
                self.bodies.iter().filter(|body| touching.binary_search(body).is_ok() == is_paired)
            {
                let body = world.body(*body)?;
                picture.shape(body.shape(), body.position(), body.angle(), style)?;
            }
        }
        for (a, b) in &self.pairs {
            let (a, b) = (world.body(*a)?, world.body(*b)?);
            if let Some(contact) = carom::contact(&a, &b) {
                picture.dot(contact.point, 1.6, Style::filled(ALARM));
            }
        }
        picture.explain(free, "body");
        picture.explain(paired, "body in a pair");
        picture.explain(Style::filled(ALARM), "contact");
        Ok(())
    }
}
