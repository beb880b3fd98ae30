//! An endless runner. The hurtboxes follow the animation, and the runner is drawn from them.

use carom::{
    Animation, Body, BoxSet, Capsule, Circle, Frame, Handle, Hitbox, Hurtbox, Layers, Polygon,
    Rect, Shape, Vec2, Walk, World,
};

use crate::game::{Art, Contacts, Outcome, Result, Rules, Script, WIDTH};
use crate::input::{Input, Keys};
use crate::paint::{self, BLUE, GREY, NIGHT, ORANGE, RED, SHADOW, STONE, WHITE};

const GROUND: f64 = 290.0;
const RUNNER_X: f64 = 130.0;
const SPEED: f64 = 5.0;
/// `o` is a saw and `v` a spike.
const COURSE: &str = "ovoovvovvoov";

pub struct Runner {
    world: World,
    runner: Handle,
    hazards: Vec<Handle>,
    fall_speed: f64,
    is_on_floor: bool,
    distance: f64,
}

/// A frame with the head at `head`, a trunk down to `hip`, and a leg to each foot.
fn pose(ticks: u32, head: (i32, i32), hip: (i32, i32), feet: [(i32, i32); 2]) -> Result<Frame> {
    let mut frame =
        Frame::new(ticks).hurtbox(Hurtbox::new(Capsule::new(head, hip, 6.0)?).named("trunk"));
    for foot in feet {
        frame = frame.hurtbox(Hurtbox::new(Capsule::new(hip, foot, 3.0)?).named("leg"));
    }
    Ok(frame.hurtbox(Hurtbox::new(Circle::new(head.0.into(), head.1.into(), 9.0)?).named("head")))
}

fn box_set() -> Result<BoxSet> {
    let stride = |feet| pose(5, (4, -48), (0, -22), feet);
    let run = [
        stride([(14, -3), (-14, -8)])?,
        stride([(4, -3), (-6, -12)])?,
        stride([(-8, -3), (10, -12)])?,
    ];
    let fall = [
        pose(6, (-12, -44), (0, -20), [(16, -12), (6, -3)])?,
        pose(6, (-26, -28), (-4, -12), [(16, -22), (14, -6)])?,
        pose(30, (-34, -9), (-8, -6), [(12, -3), (10, -10)])?,
    ];
    Ok(BoxSet::new([
        Animation::new("run", run).looping(),
        Animation::new("jump", [pose(1, (4, -44), (0, -20), [(14, -12), (-10, -8)])?]),
        Animation::new("slide", [pose(1, (-20, -13), (2, -6), [(22, -3), (20, -9)])?]),
        Animation::new("fall", fall),
    ])?)
}

impl Runner {
    fn ahead(&self) -> impl Iterator<Item = Vec2> {
        let places =
            self.hazards.iter().filter_map(|&hazard| Some(self.world.get(hazard)?.position()));
        places.filter(|place| place.x > RUNNER_X - 60.0)
    }
}

impl Rules for Runner {
    type Data = ();

    fn new() -> Result<Self> {
        let mut world = World::new();
        world.add_solid(Rect::new(0.0, GROUND, WIDTH, 80.0)?, ())?;
        let feet = Body::new(Rect::new(-8.0, -8.0, 16.0, 8.0)?).position((RUNNER_X, GROUND));
        let runner = world.add_actor(feet.layer("runner"), ())?;
        world.set_box_set(runner, &box_set()?)?;
        let mut hazards = Vec::new();
        for (index, symbol) in (0..).zip(COURSE.chars()) {
            let (layer, y, shape): (_, _, Shape) = match symbol {
                'o' => ("saw", GROUND - 8.0, Circle::new(0.0, 0.0, 18.0)?.into()),
                _ => (
                    "spike",
                    GROUND - 32.0,
                    Polygon::new([(0, 0), (-18, -40), (-18, -260), (18, -260), (18, -40)])?.into(),
                ),
            };
            let body = Body::new(&shape).position((760.0 + 310.0 * f64::from(index), y));
            let hazard = world.add(body.layer(layer).blocked_by(Layers::NONE), ())?;
            world.set_hitbox(hazard, Hitbox::new(shape).named(layer))?;
            hazards.push(hazard);
        }
        Ok(Self { world, runner, hazards, fall_speed: 0.0, is_on_floor: true, distance: 0.0 })
    }

    fn tick(&mut self, Input { held, .. }: Input, contacts: &mut Contacts) -> Result<Outcome> {
        if self.world.body(self.runner)?.fighter().state() != Some("fall") {
            if self.is_on_floor && (held.up || held.action) {
                (self.fall_speed, self.is_on_floor) = (-8.5, false);
            }
            let grounded = if held.down { "slide" } else { "run" };
            self.world.play(self.runner, if self.is_on_floor { grounded } else { "jump" })?;
            self.world.move_many(&self.hazards, &vec![Vec2::LEFT * SPEED; self.hazards.len()])?;
            self.distance += SPEED;
        }
        let velocity = Vec2::new(0.0, self.fall_speed + 0.5);
        let moved = self.world.move_and_walk(self.runner, velocity, Walk::new())?;
        (self.fall_speed, self.is_on_floor) = (moved.adjust(velocity).y, moved.on_floor());
        contacts.note_move(&moved);
        for strike in self.world.end_frame() {
            contacts.note_event(&strike);
            self.world.play(self.runner, "fall")?;
        }
        let runner = self.world.body(self.runner)?.fighter();
        let is_down = runner.state() == Some("fall") && runner.finished();
        Ok(Outcome::of(self.ahead().next().is_none(), is_down))
    }

    fn status(&self) -> String {
        format!("passed {} of {}", COURSE.len() - self.ahead().count(), COURSE.len())
    }

    fn world(&self) -> &World {
        &self.world
    }
}

impl Art for Runner {
    fn draw(&self) -> Result {
        for hill in 0..5 {
            paint::disc(
                (f64::from(hill) * 220.0 - self.distance * 0.2 % 220.0, 330.0),
                140.0,
                SHADOW,
            );
        }
        for body in self.world.bodies().filter(|body| body.layer_name() == "spike") {
            paint::fill(&body, RED);
        }
        for saw in self.world.bodies().filter(|body| body.layer_name() == "saw") {
            paint::fill(&saw, GREY);
            for tooth in 0..10 {
                let notch = Vec2::new(19.0, 0.0)
                    .rotated((f64::from(tooth) * 36.0 - self.distance).to_radians());
                paint::disc(saw.position() + notch, 3.5, SHADOW);
            }
            paint::disc(saw.position(), 4.0, NIGHT);
        }
        paint::rect((0.0, GROUND), (WIDTH, 80.0), STONE);
        for stripe in 0..12 {
            paint::rect(
                (f64::from(stripe) * 60.0 - self.distance % 60.0, GROUND + 14.0),
                (24, 3),
                SHADOW,
            );
        }
        for (hurtbox, shape) in self.world.body(self.runner)?.fighter().hurtboxes() {
            match hurtbox.name() {
                "head" => {
                    paint::fill(&shape, ORANGE);
                    paint::eyes(shape.bounds().center() + (2, -1).into(), Vec2::RIGHT, 2.5);
                }
                name => paint::fill(&shape, if name == "leg" { WHITE } else { BLUE }),
            }
        }
        Ok(())
    }
}

impl Script for Runner {
    fn script() -> impl FnMut(&Self) -> Result<Keys> {
        |game| {
            let next = game.ahead().next().ok_or("nothing is ahead")?;
            let (gap, is_saw) = (next.x - RUNNER_X, next.y > GROUND - 20.0);
            Ok(Keys {
                up: is_saw && (0.0..85.0).contains(&gap),
                down: !is_saw && gap < 85.0,
                ..Keys::default()
            })
        }
    }
}

#[test]
fn a_runner_that_only_slides_falls_at_the_first_saw() {
    let mut game = Runner::new().unwrap();
    assert_eq!(super::hold(&mut game, Keys::toward(Vec2::DOWN, 0.0), 600), Outcome::Lost);
    assert_eq!(game.status(), "passed 0 of 12");
}
