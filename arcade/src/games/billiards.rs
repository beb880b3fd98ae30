//! Billiards. All balls move at once, from one impact to the next, so a tight rack breaks truly.

use carom::{
    Body, Circle, EventKind, Handle, Hit, Polygon, Rect, SOLIDS, Vec2, Watch, World, rebound,
};

use crate::game::{Art, Contacts, Outcome, Result, Rules, Script};
use crate::input::{Input, Keys};
use crate::paint::{self, BROWN, GOLD, GREY, NIGHT, RAINBOW, WHITE};

const RADIUS: f64 = 8.0;
const CUE_SPOT: Vec2 = Vec2::new(180.0, 180.0);
const POCKETS: [(i32, i32); 6] =
    [(56, 46), (320, 38), (584, 46), (56, 314), (320, 322), (584, 314)];
const FRICTION: f64 = 0.025;
const FULL_POWER: f64 = 24.0;

#[derive(Clone, Copy, Default)]
pub struct Ball {
    number: usize,
    velocity: Vec2,
}

pub struct Billiards {
    world: World<Ball>,
    /// The cue ball is first.
    balls: Vec<Handle>,
    aim: Vec2,
    power: f64,
    shots: u32,
}

impl Billiards {
    fn velocities(&self) -> impl Iterator<Item = Vec2> {
        self.balls.iter().filter_map(|&ball| Some(self.world.get(ball)?.data().velocity))
    }

    fn is_still(&self) -> bool {
        self.velocities().all(|velocity| velocity == Vec2::ZERO)
    }

    /// What a ball would meet first if it rolled by `delta`.
    fn foresee(&self, ball: Handle, delta: Vec2) -> Result<Option<Hit<Handle>>> {
        let (body, obstacles) =
            (self.world.body(ball)?, self.world.find_layers(["ball"])? | SOLIDS);
        Ok(self.world.sweep(&body, delta).layers(obstacles).ignore(&[ball]).first())
    }

    fn roll(&mut self, contacts: &mut Contacts) -> Result {
        let mut time_left = 1.0;
        loop {
            let deltas: Vec<Vec2> =
                self.velocities().map(|velocity| velocity * time_left).collect();
            let Some(impact) = self.world.move_to_impact(&self.balls, &deltas)? else { break };
            let (a, b) = (self.world.body(impact.a)?, self.world.body(impact.b)?);
            let (mass, bounce) =
                if b.layer_name() == "ball" { (1.0, 0.96) } else { (f64::INFINITY, 0.8) };
            let after =
                rebound(a.data().velocity, b.data().velocity, impact.normal, (1.0, mass), bounce)?;
            self.world.data_mut(impact.a)?.velocity = after.0;
            self.world.data_mut(impact.b)?.velocity = after.1;
            time_left *= 1.0 - impact.fraction;
            contacts.note(impact.point, impact.normal, 20);
        }
        for &ball in &self.balls {
            let velocity = &mut self.world.data_mut(ball)?.velocity;
            *velocity = velocity.normalized().unwrap_or_default()
                * (velocity.length() * 0.994 - FRICTION).max(0.0);
        }
        Ok(())
    }

    fn pot(&mut self, ball: Handle) -> Result {
        if ball == self.balls[0] {
            self.world.data_mut(ball)?.velocity = Vec2::ZERO;
            self.world.set_position(ball, CUE_SPOT)?;
            self.world.separate(self.world.find_layers(["ball"])?, 1.0)?;
        } else {
            self.world.remove(ball)?;
            self.balls.retain(|&other| other != ball);
        }
        Ok(())
    }
}

impl Rules for Billiards {
    type Data = Ball;

    fn new() -> Result<Self> {
        let (mut world, none) = (World::new(), Ball::default());
        world.add_boundary(Rect::new(40.0, 24.0, 560.0, 312.0)?, none)?;
        let long = Polygon::new([(-268, -154), (-12, -154), (-18, -130), (-242, -130)])?;
        let short = Polygon::new([(-284, -138), (-260, -112), (-260, 112), (-284, 138)])?;
        let longs = [(false, false), (true, false), (false, true), (true, true)]
            .map(|(x, y)| long.flipped(x, y));
        for cushion in longs.into_iter().chain([short.flipped(true, false), short]) {
            world.add_solid(Body::new(cushion).position((320, 180)).layer("cushion"), none)?;
        }
        for pocket in POCKETS {
            world.add(
                Body::new(Circle::new(0.0, 0.0, 9.0)?).position(pocket).layer("pocket"),
                none,
            )?;
        }
        let rack =
            (0..5).flat_map(|row| (0..=row).map(move |place| (f64::from(row), f64::from(place))));
        let rack = rack.map(|(row, place)| {
            Vec2::new(440.0, 180.0) + Vec2::new(row * 3f64.sqrt(), 2.0 * place - row) * RADIUS
        });
        let mut balls = Vec::new();
        for (number, position) in std::iter::once(CUE_SPOT).chain(rack).enumerate() {
            let ball = Body::new(Circle::new(0.0, 0.0, RADIUS)?).position(position).layer("ball");
            balls.push(world.add(ball, Ball { number, ..none })?);
        }
        world.watch("ball", "pocket", Watch::new())?;
        Ok(Self { world, balls, aim: Vec2::RIGHT, power: 0.0, shots: 0 })
    }

    fn tick(&mut self, Input { held, .. }: Input, contacts: &mut Contacts) -> Result<Outcome> {
        let cue = self.balls[0];
        self.aim =
            (held.pointer - self.world.body(cue)?.position()).normalized().unwrap_or(self.aim);
        if !self.is_still() {
            self.roll(contacts)?;
        } else if held.action {
            self.power = (self.power + 0.4).min(FULL_POWER);
        } else if self.power > 0.0 {
            self.world.data_mut(cue)?.velocity = self.aim * std::mem::take(&mut self.power);
            self.shots += 1;
        }
        for event in self.world.end_frame().iter().filter(|event| event.kind == EventKind::Enter) {
            self.pot(event.a)?;
        }
        Ok(Outcome::of(self.balls.len() == 1, false))
    }

    fn status(&self) -> String {
        format!("balls left {}   shots {}", self.balls.len() - 1, self.shots)
    }

    fn world(&self) -> &World<Ball> {
        &self.world
    }
}

impl Art for Billiards {
    fn draw(&self) -> Result {
        paint::rect((24, 10), (592, 340), BROWN);
        paint::rect((36, 26), (568, 308), 0x1f6b45);
        POCKETS.into_iter().for_each(|pocket| paint::disc(pocket, 16.0, NIGHT));
        for body in self.world.bodies().filter(|body| body.layer_name() == "cushion") {
            paint::fill(&body, 0x175235);
        }
        for ball in self.balls.iter().filter_map(|&ball| self.world.get(ball)) {
            let number = ball.data().number;
            paint::fill(&ball, if number == 0 { WHITE } else { RAINBOW[number % RAINBOW.len()] });
            if number > 0 {
                paint::centered_text(
                    &number.to_string(),
                    ball.position() + (0, 3).into(),
                    12.0,
                    NIGHT,
                );
            }
        }
        if self.is_still() {
            let (cue, reach) = (self.world.body(self.balls[0])?, self.aim * 700.0);
            let ghost = cue.position()
                + reach * self.foresee(self.balls[0], reach)?.map_or(1.0, |hit| hit.fraction);
            paint::line(cue.position(), ghost, 0.7, GREY);
            paint::stroke(&cue.shape().at(ghost, 0.0)?, WHITE);
            let tip = cue.position() - self.aim * (12.0 + self.power * 2.0);
            paint::line(tip, tip - self.aim * 130.0, 3.5, GOLD);
        }
        Ok(())
    }
}

impl Script for Billiards {
    fn script() -> impl FnMut(&Self) -> Result<Keys> {
        let mut rng = fastrand::Rng::with_seed(5);
        let mut pointer = Vec2::ZERO;
        move |game| {
            if game.is_still() && game.power == 0.0 {
                let any_ball = game.balls[rng.u32(1..game.balls.len() as u32) as usize];
                let planned = if game.shots == 0 {
                    Some(Vec2::new(440.0, 181.0))
                } else {
                    straightest_pot(game)?
                };
                pointer = planned.unwrap_or(game.world.body(any_ball)?.position());
            }
            let power = if game.shots == 0 { FULL_POWER } else { 9.0 };
            Ok(Keys { pointer, action: game.is_still() && game.power < power, ..Keys::default() })
        }
    }
}

/// Where to send the cue ball for the easiest pot that nothing is in the way of.
fn straightest_pot(game: &Billiards) -> Result<Option<Vec2>> {
    let (cue, mut best) = (game.balls[0], (0.3, None));
    let from = game.world.body(cue)?.position();
    for (&ball, pocket) in
        game.balls[1..].iter().flat_map(|ball| POCKETS.map(|pocket| (ball, pocket)))
    {
        let at = game.world.body(ball)?.position();
        let (run, unit) =
            (Vec2::from(pocket) - at, |way: Vec2| way.normalized().unwrap_or_default());
        let ghost = at - unit(run) * (2.0 * RADIUS);
        let straightness = unit(ghost - from).dot(unit(run));
        let reaches = game.foresee(cue, (ghost - from) * 2.0)?.is_some_and(|hit| hit.body == ball);
        if straightness > best.0 && reaches && game.foresee(ball, run)?.is_none() {
            best = (straightness, Some(ghost));
        }
    }
    Ok(best.1)
}

#[test]
fn a_full_break_moves_every_ball_and_never_lets_two_overlap() {
    let mut game = Billiards::new().unwrap();
    let (rack, racked) = (game.balls.clone(), game.world.positions(&game.balls).unwrap());
    let aim = Keys { pointer: (440, 181).into(), ..Keys::default() };
    super::hold(&mut game, Keys { action: true, ..aim }, 60);
    for _ in 0..600 {
        super::hold(&mut game, aim, 1);
        assert_eq!(
            game.world.pairs().within(game.world.find_layers(["ball", "cushion"]).unwrap()).all(),
            []
        );
    }
    let has_moved =
        |(&ball, &before)| game.world.get(ball).is_none_or(|ball| ball.position() != before);
    assert!(game.is_still() && rack.iter().zip(&racked).all(has_moved));
}
