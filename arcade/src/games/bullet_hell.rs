//! 20,000 bullets in rings with gaps. The ship's core is tiny, and its halo scores for near misses.

use std::f64::consts::PI;

use carom::{
    Body, Circle, Drawing, EventKind, Handle, Layers, Polygon, Rect, Slide, Vec2, Watch, World,
};

use crate::game::{Art, Contacts, HEIGHT, Outcome, Result, Rules, Script, TICKS_PER_SECOND, WIDTH};
use crate::input::{Input, Keys};
use crate::paint::{self, BLUE, GOLD, RAINBOW, STONE, VIOLET, WHITE};

const BOSS: Vec2 = Vec2::new(WIDTH / 2.0, 0.0);
const RINGS: u32 = 10;
const BULLETS_IN_A_RING: u32 = 2000;
/// From one ring to the next, and from a ring's inner edge to its outer.
const SPACING: f64 = 49.0;
const THICKNESS: f64 = 9.0;
/// The angle from one gap in a ring to the next, and that of a gap.
const SECTOR: f64 = PI / 5.0;
const GAP: f64 = 0.1;
const BULLET_SPEED: f64 = 0.6;
const HALO: f64 = 17.0;
const DURATION: u32 = 12 * TICKS_PER_SECOND;

struct Ring {
    radius: f64,
    /// The angle of the middle of its first gap.
    gap: f64,
    bullets: Vec<Handle>,
    /// Each bullet's place when the radius is 0, and its velocity.
    starts: Vec<Vec2>,
    velocities: Vec<Vec2>,
}

impl Ring {
    fn new(world: &mut World, index: u32) -> Result<Self> {
        let (radius, gap) = (f64::from(index) * SPACING, f64::from(index) * 0.23 % SECTOR);
        let mut ring =
            Self { radius, gap, bullets: Vec::new(), starts: Vec::new(), velocities: Vec::new() };
        let pellet = Body::new(Rect::from_center((0, 0), (1.4, 1.4))?)
            .layer("bullet")
            .blocked_by(Layers::NONE);
        for number in 0..BULLETS_IN_A_RING {
            let sectors = f64::from(number) / f64::from(BULLETS_IN_A_RING) * (PI / SECTOR);
            let angle =
                gap + GAP / 2.0 + sectors.floor() * SECTOR + sectors.fract() * (SECTOR - GAP);
            let outward = Vec2::RIGHT.rotated(angle % PI);
            let start = BOSS + outward * (f64::from(number % 4) / 3.0 * THICKNESS);
            ring.bullets.push(world.add(pellet.clone().position(start + outward * radius), ())?);
            ring.starts.push(start);
            ring.velocities.push(outward * BULLET_SPEED);
        }
        Ok(ring)
    }
}

pub struct BulletHell {
    world: World,
    ship: Handle,
    rings: Vec<Ring>,
    clock: u32,
    grazes: u32,
    last_graze: u32,
}

impl Rules for BulletHell {
    type Data = ();

    fn new() -> Result<Self> {
        let mut world = World::new();
        world.add_boundary(Rect::new(0.0, 0.0, WIDTH, HEIGHT)?, ())?;
        let start = BOSS + Vec2::DOWN * (7.0 * SPACING - 6.0);
        let ship = world
            .add_actor(Body::new(Circle::new(0.0, 0.0, 1.5)?).position(start).layer("core"), ())?;
        let halo =
            world.add(Body::new(Circle::new(0.0, 0.0, HALO)?).position(start).layer("halo"), ())?;
        world.attach(halo, ship)?;
        world.watch("core", "bullet", Watch::new().priority(1))?;
        world.watch("halo", "bullet", Watch::new().once(true))?;
        let rings = (0..RINGS).map(|index| Ring::new(&mut world, index)).collect::<Result<_>>()?;
        Ok(Self { world, ship, rings, clock: 0, grazes: 0, last_graze: 0 })
    }

    fn tick(&mut self, Input { held, .. }: Input, _: &mut Contacts) -> Result<Outcome> {
        if self.clock == 0 && held.axes() == Vec2::ZERO {
            return Ok(Outcome::Playing);
        }
        self.clock += 1;
        let speed = if held.second { 1.0 } else { 3.0 };
        self.world.move_and_slide(self.ship, held.direction() * speed, Slide::new())?;
        for ring in &mut self.rings {
            ring.radius += BULLET_SPEED;
            if ring.radius < f64::from(RINGS) * SPACING {
                self.world.move_many(&ring.bullets, &ring.velocities)?;
            } else {
                ring.radius = 0.0;
                self.world.set_positions(&ring.bullets, &ring.starts)?;
                ring.bullets.iter().try_for_each(|&bullet| self.world.rearm(bullet))?;
            }
        }
        for event in self.world.end_frame().iter().filter(|event| event.kind == EventKind::Enter) {
            if event.a == self.ship {
                return Ok(Outcome::Lost);
            }
            (self.grazes, self.last_graze) = (self.grazes + 1, self.clock);
        }
        Ok(Outcome::of(self.clock == DURATION, false))
    }

    fn status(&self) -> String {
        let bullets: usize = self.rings.iter().map(|ring| ring.bullets.len()).sum();
        let seconds = (DURATION - self.clock).div_ceil(TICKS_PER_SECOND);
        format!("{bullets} bullets   grazed {}   {seconds} s to go", self.grazes)
    }

    fn world(&self) -> &World {
        &self.world
    }
}

impl Art for BulletHell {
    fn draw(&self) -> Result {
        let ship = self.world.body(self.ship)?;
        let hull = Polygon::new([(0, -11), (8, 8), (0, 4), (-8, 8)])?;
        let is_grazing = self.clock < self.last_graze + 4;
        paint::stroke(
            &Circle::new(0.0, 0.0, HALO)?.at(ship.position(), 0.0)?,
            if is_grazing { GOLD } else { STONE },
        );
        paint::fill(&hull.at(ship.position(), 0.0)?, BLUE);
        for (ring, &color) in self.rings.iter().zip(RAINBOW.iter().cycle()) {
            for at in self.world.positions(&ring.bullets)? {
                paint::rect(at - (0.7, 0.7).into(), (1.4, 1.4), color);
            }
        }
        paint::fill(&ship, WHITE);
        paint::disc(BOSS, 26.0, VIOLET);
        paint::eyes(BOSS + Vec2::DOWN * 11.0, ship.position() - BOSS, 6.0);
        Ok(())
    }

    /// Bullets overlap each other all the time, and no one cares.
    fn outline(&self, drawing: &mut Drawing) {
        drawing.world(&self.world);
    }
}

impl Script for BulletHell {
    fn script() -> impl FnMut(&Self) -> Result<Keys> {
        |game| {
            let at = game.world.body(game.ship)?.position();
            let reach = (at - BOSS).length();
            let coming = game.rings.iter().filter(|ring| ring.radius < reach + 4.0);
            let ring =
                coming.max_by(|a, b| a.radius.total_cmp(&b.radius)).ok_or("no ring is coming")?;
            // It waits in line with a gap, and backs away from the ring while it is far from one.
            let gap = ring.gap + ((PI / 2.0 - ring.gap) / SECTOR).round() * SECTOR;
            let outward = Vec2::RIGHT.rotated(gap);
            let is_in_line = outward.cross(at - BOSS).abs() < 6.0;
            let along = (outward - (at - BOSS) / reach).normalized().unwrap_or_default();
            let way = if is_in_line {
                BOSS + outward * 260.0 - at
            } else {
                along * 5.0 + (at - BOSS) / reach
            };
            Ok(Keys { second: is_in_line, ..Keys::toward(way, 1.9) })
        }
    }
}
