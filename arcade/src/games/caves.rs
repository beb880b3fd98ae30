//! Terrain that is one mask of pixels. Grenades bounce on it and blow holes in it.

use carom::{
    Body, Capsule, Circle, EventKind, Handle, Mask, Polygon, Rect, Shape, Vec2, Walk, Watch, World,
};

use crate::game::{Art, Contacts, HEIGHT, Outcome, Result, Rules, Script, WIDTH};
use crate::input::{Input, Keys};
use crate::paint::{self, BLUE, GOLD, ORANGE, RED, VIOLET, WHITE};

const GRAVITY: Vec2 = Vec2::new(0.0, 0.25);
const GEM: Vec2 = Vec2::new(430.0, 335.0);
const BLAST: f64 = 28.0;
const FUSE: u32 = 50;
const WALK: Walk = Walk::new().snap_distance(4.0).step_height(3.0);

struct Grenade {
    body: Handle,
    velocity: Vec2,
    fuse: u32,
}

pub struct Caves {
    world: World,
    terrain: Handle,
    hero: Handle,
    velocity: Vec2,
    is_on_floor: bool,
    aim: Vec2,
    grenades: Vec<Grenade>,
    /// Where each recent blast was, and how many ticks ago.
    blasts: Vec<(Vec2, u32)>,
    pixels_dug: u64,
}

fn terrain() -> Result<Mask> {
    let wave = |phase: f64| Vec2::RIGHT.rotated(phase).y;
    let surface = |x: f64| 130.0 + 26.0 * wave(x / 70.0) + 7.0 * wave(x / 23.0);
    let mut rock =
        Mask::from_fn(WIDTH as u32, HEIGHT as u32, |x, y| f64::from(y) > surface(x.into()))?;
    for (from, to, radius) in [
        ((70, 230), (220, 270), 26.0),
        ((220, 270), (360, 225), 18.0),
        ((500, 240), (580, 290), 30.0),
    ] {
        rock.erase(&Capsule::new(from, to, radius)?);
    }
    // Normals are those of the slope about a pixel, not of its own square.
    Ok(rock.with_smoothing(3)?)
}

impl Caves {
    fn move_grenades(&mut self, contacts: &mut Contacts) -> Result {
        for grenade in &mut self.grenades {
            let velocity = grenade.velocity + GRAVITY;
            let moved = self.world.move_and_bounce(grenade.body, velocity, 0.5)?;
            let grip = if moved.hits().is_empty() { 1.0 } else { 0.8 };
            (grenade.velocity, grenade.fuse) = (moved.adjust(velocity) * grip, grenade.fuse - 1);
            contacts.note_move(&moved);
        }
        for grenade in self.grenades.extract_if(.., |grenade| grenade.fuse == 0) {
            let at = self.world.body(grenade.body)?.position();
            self.pixels_dug += self.world.erase(self.terrain, &Circle::new(at.x, at.y, BLAST)?)?;
            self.world.remove(grenade.body)?;
            self.blasts.push((at, 0));
        }
        self.blasts.iter_mut().for_each(|(_, age)| *age += 1);
        self.blasts.retain(|&(_, age)| age < 10);
        Ok(())
    }
}

impl Rules for Caves {
    type Data = ();

    fn new() -> Result<Self> {
        let mut world = World::new();
        let terrain = world.add_solid(terrain()?, ())?;
        world.add_boundary(Rect::new(0.0, -400.0, WIDTH, HEIGHT + 400.0)?, ())?;
        world.add(
            Body::new(Polygon::new([(0, -12), (10, 0), (0, 12), (-10, 0)])?)
                .position(GEM)
                .layer("gem"),
            (),
        )?;
        let hero = world.add_actor(
            Body::new(Capsule::new((0, -3), (0, 3), 6.0)?).position((60, 100)).layer("hero"),
            (),
        )?;
        world.watch("hero", "gem", Watch::new())?;
        let (velocity, aim, grenades, blasts) = (Vec2::ZERO, Vec2::RIGHT, Vec::new(), Vec::new());
        Ok(Self {
            world,
            terrain,
            hero,
            velocity,
            is_on_floor: false,
            aim,
            grenades,
            blasts,
            pixels_dug: 0,
        })
    }

    fn tick(&mut self, Input { held, .. }: Input, contacts: &mut Contacts) -> Result<Outcome> {
        let rise = if held.up && self.is_on_floor { -5.0 } else { self.velocity.y };
        let velocity = Vec2::new(held.axes().x * 1.6, rise) + GRAVITY;
        let moved = self.world.move_and_walk(self.hero, velocity, WALK.max_slope_degrees(60.0))?;
        (self.velocity, self.is_on_floor) = (moved.adjust(velocity), moved.on_floor());
        contacts.note_move(&moved);
        let reach = held.pointer - moved.position();
        self.aim = reach.normalized().unwrap_or(self.aim);
        if held.action && self.grenades.last().is_none_or(|last| last.fuse < FUSE - 25) {
            let body =
                Body::new(Circle::new(0.0, 0.0, 3.0)?).position(moved.position()).layer("grenade");
            self.grenades.push(Grenade {
                body: self.world.add(body, ())?,
                velocity: self.aim * (reach.length() / 20.0).min(6.0),
                fuse: FUSE,
            });
        }
        self.move_grenades(contacts)?;
        Ok(Outcome::of(self.world.end_frame().iter().any(|it| it.kind == EventKind::Enter), false))
    }

    fn status(&self) -> String {
        format!("{} pixels dug", self.pixels_dug)
    }

    fn world(&self) -> &World {
        &self.world
    }
}

impl Art for Caves {
    fn draw(&self) -> Result {
        const STRATA: [u32; 6] = [0xa88457, 0x99744b, 0x8a6642, 0x7d5a3c, 0x6a4b36, 0x573e31];
        for body in self.world.bodies() {
            match (body.layer_name(), body.shape()) {
                (_, Shape::Mask(rock)) => {
                    paint::pixels(rock, body.position(), |y| STRATA[y as usize / 60])
                }
                ("gem", _) => paint::fill(&body, VIOLET),
                ("grenade", _) => paint::fill(&body, RED),
                ("hero", _) => {
                    paint::line(body.position(), body.position() + self.aim * 14.0, 2.0, WHITE);
                    paint::fill(&body, BLUE);
                    paint::eyes(body.position() + Vec2::UP * 3.0, self.aim, 2.2);
                }
                _ => {}
            }
        }
        for &(at, age) in &self.blasts {
            paint::disc(
                at,
                BLAST * (1.0 - f64::from(age) / 12.0),
                if age < 4 { GOLD } else { ORANGE },
            );
        }
        Ok(())
    }
}

impl Script for Caves {
    fn script() -> impl FnMut(&Self) -> Result<Keys> {
        let (mut rng, mut hole) = (fastrand::Rng::with_seed(1), GEM);
        // While it is far above the gem, it goes after its own blasts.
        move |game| {
            let at = game.world.body(game.hero)?.position();
            hole = game.blasts.last().map_or(hole, |blast| blast.0);
            let (way, depth) = (GEM - at, GEM.y - at.y);
            let goal = if depth > BLAST && hole.y > at.y { hole } else { GEM };
            let is_blocked = game.velocity.x.abs() < 0.5 && (goal.x - at.x).abs() > 8.0;
            let pointer = at + way.rotated(rng.f64() - 0.5) * (rng.f64() * 0.5);
            let action = way.x.abs() < 60.0 || hole != GEM;
            Ok(Keys {
                pointer,
                action,
                up: is_blocked || depth < -10.0,
                ..Keys::toward(goal - at, 2.0)
            })
        }
    }
}
