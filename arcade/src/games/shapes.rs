//! One sprite, tested four ways. A box follows the mouse and turns red on a hit.

use carom::{Body, Circle, Handle, Mask, Rect, Shape, Vec2, World, contact};

use crate::game::{Art, Contacts, Outcome, Result, Rules, Script, WIDTH};
use crate::input::{Input, Keys};
use crate::paint::{self, BLUE, GOLD, GREEN, GREY, RED, SHADOW, WHITE};

const RADIUS: f64 = 56.0;
const ROW: f64 = 170.0;

pub struct Target {
    name: &'static str,
    was_touched: bool,
}

pub struct Shapes {
    world: World<Option<Target>>,
    probe: Handle,
    moon: Mask,
    touches: Vec<Handle>,
}

impl Shapes {
    fn touched(&self) -> usize {
        let targets = self.world.bodies().filter_map(|body| body.data().as_ref());
        targets.filter(|target| target.was_touched).count()
    }
}

impl Rules for Shapes {
    type Data = Option<Target>;

    fn new() -> Result<Self> {
        let disc = Circle::new(0.0, 0.0, RADIUS)?;
        let mut moon = Mask::from_shape(&disc)?;
        moon.erase(&Circle::new(26.0, -14.0, 46.0)?);
        let tests: [(_, Shape); 4] = [
            ("rect", moon.bounds().into()),
            ("circle", disc.into()),
            ("polygon", moon.convex_hull().ok_or("the moon has no pixels")?.into()),
            ("pixels", moon.clone().into()),
        ];
        let mut world = World::new();
        for (column, (name, shape)) in (0..).zip(tests) {
            let position = (WIDTH * (f64::from(column) + 0.5) / 4.0, ROW);
            world.add(
                Body::new(shape).position(position),
                Some(Target { name, was_touched: false }),
            )?;
        }
        let probe =
            world.add(Body::new(Rect::from_center((0, 0), (18, 18))?).layer("probe"), None)?;
        Ok(Self { world, probe, moon, touches: Vec::new() })
    }

    fn tick(&mut self, input: Input, _: &mut Contacts) -> Result<Outcome> {
        self.world.set_position(self.probe, input.held.pointer)?;
        self.touches = self.world.body(self.probe)?.overlapping().all();
        for &body in &self.touches {
            if let Some(target) = self.world.data_mut(body)? {
                target.was_touched = true;
            }
        }
        let has_left = input.held.pointer.y > ROW + 2.0 * RADIUS;
        Ok(Outcome::of(self.touched() == 4 && has_left, false))
    }

    fn status(&self) -> String {
        format!("touched {} of 4", self.touched())
    }

    fn world(&self) -> &World<Self::Data> {
        &self.world
    }
}

impl Art for Shapes {
    fn draw(&self) -> Result {
        let probe = self.world.body(self.probe)?;
        if self.touched() == 4 {
            paint::rect((0.0, ROW + 2.0 * RADIUS), (WIDTH, 100.0), SHADOW);
            paint::centered_text("come down here to finish", (WIDTH / 2.0, 325.0), 16.0, GREEN);
        }
        for body in self.world.bodies() {
            let Some(target) = body.data() else { continue };
            let (at, found) = (body.position(), contact(&probe, &body));
            paint::fill(&body, SHADOW);
            paint::pixels(&self.moon, at, |_| GOLD);
            paint::stroke(&body, if found.is_some() { RED } else { GREY });
            let color = if target.was_touched { GREEN } else { WHITE };
            paint::centered_text(target.name, at - Vec2::new(0.0, 76.0), 20.0, color);
            if let Some(found) = found {
                let words = format!("{:.1} px deep", found.depth);
                paint::centered_text(&words, at + Vec2::new(0.0, 86.0), 16.0, RED);
            }
        }
        paint::fill(&probe, if self.touches.is_empty() { BLUE } else { RED });
        Ok(())
    }
}

impl Script for Shapes {
    fn script() -> impl FnMut(&Self) -> Result<Keys> {
        let mut pointer = Vec2::new(0.0, ROW - 20.0);
        move |game| {
            pointer += if game.touched() < 4 { Vec2::RIGHT } else { Vec2::DOWN } * 2.0;
            Ok(Keys { pointer, ..Keys::default() })
        }
    }
}
