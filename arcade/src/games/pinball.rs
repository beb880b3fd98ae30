//! Pinball. The flippers and the spinner are solids that turn, and each push gives the velocity of
//! the surface that the ball rebounds from.

use std::f64::consts::PI;

use carom::{
    Body, Bounce, Capsule, Circle, EventKind, Handle, Motion, Polygon, Rect, Vec2, Watch, World,
    rebound,
};

use crate::game::{Art, Contacts, HEIGHT, Outcome, Result, Rules, Script};
use crate::input::{Input, Keys};
use crate::paint::{self, BLUE, GOLD, ORANGE, RED, SHADOW, STONE, VIOLET, WHITE};

const LEFT: f64 = 200.0;
const WIDTH: f64 = 240.0;
const MIDDLE: f64 = LEFT + WIDTH / 2.0;
const SERVE: Vec2 = Vec2::new(LEFT + 16.0, 215.0);
const GRAVITY: Vec2 = Vec2::new(0.0, 0.14);
const RESTITUTION: f64 = 0.45;
/// A flipper droops and rises this far from level, in radians, and turns this fast.
const DROOP: f64 = 0.5;
const FLIP_SPEED: f64 = 0.22;
const SPIN_SPEED: f64 = 0.06;

#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    Frame,
    Wall,
    Post,
    Flipper,
    Spinner,
    Lamp { is_lit: bool },
    Drain,
    Ball,
}

pub struct Pinball {
    world: World<Part>,
    /// Each with the sign of the turn that lowers it, and how far below level it is.
    flippers: [(Handle, f64, f64); 2],
    spinner: Handle,
    ball: Handle,
    /// `None` while the ball waits to be served.
    velocity: Option<Vec2>,
    balls: u32,
}

impl Pinball {
    fn turn(&mut self, solid: Handle, turn: f64) -> Result {
        for push in self.world.move_and_carry(solid, Motion::turning(turn))?.pushed {
            if let Some(velocity) = &mut self.velocity {
                let masses = (1.0, f64::INFINITY);
                *velocity = rebound(*velocity, push.velocity, push.normal, masses, RESTITUTION)?.0;
            }
        }
        Ok(())
    }

    fn dark_lamps(&self) -> usize {
        self.world.bodies().filter(|body| *body.data() == Part::Lamp { is_lit: false }).count()
    }
}

impl Rules for Pinball {
    type Data = Part;

    fn new() -> Result<Self> {
        let mut world = World::new();
        world.add_boundary(Rect::new(LEFT, 8.0, WIDTH, HEIGHT + 100.0)?, Part::Frame)?;
        let drain = Body::new(Rect::new(LEFT, HEIGHT + 10.0, WIDTH, 1.0)?).layer("trigger");
        world.add(drain, Part::Drain)?;
        let mut add_side = |side: f64| -> Result<_> {
            let at = |x: f64, y: f64| Vec2::new(MIDDLE + side * x, y);
            world.add_solid(
                Polygon::new([at(-120.0, 8.0), at(-60.0, 8.0), at(-120.0, 68.0)])?,
                Part::Wall,
            )?;
            let lane = [at(-120.0, 270.0), at(-58.0, 307.0), at(-64.0, HEIGHT), at(-120.0, HEIGHT)];
            world.add_solid(Polygon::new(lane)?, Part::Wall)?;
            let disc =
                |radius, at| Circle::new(0.0, 0.0, radius).map(|it| Body::new(it).position(at));
            world.add_solid(disc(9.0, at(-72.0, 150.0))?, Part::Post)?;
            for place in [at(-34.0, 62.0), at(-66.0, 105.0)] {
                world.add(disc(13.0, place)?.layer("trigger"), Part::Lamp { is_lit: false })?;
            }
            let bat = Body::new(Capsule::new((0, 0), (48, 0), 5.0)?).position(at(-58.0, 313.0));
            let angle = if side > 0.0 { DROOP } else { PI - DROOP };
            Ok((world.add_solid(bat.angle(angle), Part::Flipper)?, side, DROOP))
        };
        let flippers = [add_side(1.0)?, add_side(-1.0)?];
        let bar = Body::new(Rect::new(-28.0, -1.0, 56.0, 2.0)?).position((MIDDLE, 140.0));
        let spinner = world.add_solid(bar, Part::Spinner)?;
        let ball = Body::new(Circle::new(0.0, 0.0, 6.0)?).position(SERVE).layer("ball");
        let ball = world.add_actor(ball, Part::Ball)?;
        world.watch("ball", "trigger", Watch::new())?;
        Ok(Self { world, flippers, spinner, ball, velocity: None, balls: 5 })
    }

    fn tick(&mut self, Input { held, .. }: Input, contacts: &mut Contacts) -> Result<Outcome> {
        for (index, is_held) in [held.left, held.right].into_iter().enumerate() {
            let (flipper, side, droop) = self.flippers[index];
            let next =
                (droop + if is_held { -FLIP_SPEED } else { FLIP_SPEED }).clamp(-DROOP, DROOP);
            self.flippers[index].2 = next;
            self.turn(flipper, side * (next - droop))?;
        }
        self.turn(self.spinner, SPIN_SPEED)?;
        if let Some(velocity) = self.velocity.map(|velocity| velocity + GRAVITY) {
            let bounce = Bounce::new().restitution(RESTITUTION).rest_speed(0.3);
            let moved = self.world.move_and_bounce_with(self.ball, velocity, bounce)?;
            contacts.note_move(&moved);
            self.velocity = Some(moved.adjust(velocity));
        } else if held.action {
            self.velocity = Some(Vec2::new(0.0, -9.0));
        }
        for event in self.world.end_frame().iter().filter(|event| event.kind == EventKind::Enter) {
            if let Part::Lamp { is_lit } = self.world.data_mut(event.b)? {
                *is_lit = true;
            } else {
                (self.balls, self.velocity) = (self.balls - 1, None);
                self.world.set_position(self.ball, SERVE)?;
            }
        }
        Ok(Outcome::of(self.dark_lamps() == 0, self.balls == 0))
    }

    fn status(&self) -> String {
        format!("lamps to light {}   balls {}", self.dark_lamps(), self.balls)
    }

    fn world(&self) -> &World<Part> {
        &self.world
    }
}

impl Art for Pinball {
    fn draw(&self) -> Result {
        for (x, width, height) in
            [(LEFT - 8.0, 8.0, HEIGHT), (LEFT + WIDTH, 8.0, HEIGHT), (LEFT, WIDTH, 8.0)]
        {
            paint::rect((x, 0.0), (width, height), STONE);
        }
        for body in self.world.bodies() {
            match *body.data() {
                Part::Wall => paint::fill(&body, STONE),
                Part::Post => paint::fill(&body, RED),
                Part::Flipper => paint::fill(&body, BLUE),
                Part::Spinner => paint::fill(&body, VIOLET),
                Part::Lamp { is_lit } => {
                    paint::fill(&body, if is_lit { GOLD } else { SHADOW });
                    paint::stroke(&body, ORANGE);
                }
                Part::Ball => paint::fill(&body, WHITE),
                Part::Frame | Part::Drain => {}
            }
        }
        Ok(())
    }
}

impl Script for Pinball {
    fn script() -> impl FnMut(&Self) -> Result<Keys> {
        let (mut rng, mut reach) = (fastrand::Rng::with_seed(2), 40.0);
        move |game| {
            let Vec2 { x, y } = game.world.body(game.ball)?.position();
            // Where on the flipper it lets the ball roll to decides where the ball goes.
            if y < 200.0 {
                reach = 18.0 + rng.f64() * 26.0;
            }
            let soon = y + 2.0 * game.velocity.unwrap_or_default().y.max(0.0);
            let flips = soon > 305.0 && (x - MIDDLE).abs() < reach;
            Ok(Keys { left: flips, right: flips, action: true, ..Keys::default() })
        }
    }
}

#[test]
fn a_flipper_sends_a_ball_up_the_table_faster_from_its_tip() {
    let speed_from = |reach: f64| {
        let mut game = Pinball::new().unwrap();
        let hub = game.world.body(game.flippers[0].0).unwrap().position();
        game.world.set_position(game.ball, hub + Vec2::new(reach, -11.0).rotated(DROOP)).unwrap();
        game.velocity = Some(Vec2::ZERO);
        super::hold(&mut game, Keys { left: true, ..Keys::default() }, 1);
        -game.velocity.unwrap().y
    };
    assert!(speed_from(15.0) > 2.0 && speed_from(42.0) > 2.0 * speed_from(15.0));
}
