//! A platformer whose level is a Tiled map, with crates to push, stack and lift.

use carom::{Body, EventKind, Handle, Rect, SOLIDS, Vec2, Walk, Watch, World};
use carom_levels::{Level, Object, Options};

use crate::game::{Art, Contacts, Outcome, Result, Rules, Script};
use crate::input::{Input, Keys};
use crate::paint::{self, BLUE, BROWN, GOLD, GREEN, GREY, RED, SHADOW, STONE, WHITE};

const LEVEL: &[u8] = include_bytes!("../../assets/tower.tmx");
const SPEED: f64 = 2.0;
const JUMP: f64 = 5.8;
const GRAVITY: f64 = 0.28;
const WALK: Walk = Walk::new().snap_distance(4.0).step_height(3.0).corner_nudge(4.0);

/// A lift or a crusher, which goes to and fro.
struct Mover {
    body: Handle,
    name: String,
    home: Vec2,
    travel: Vec2,
    period: f64,
}

impl Mover {
    fn new(body: Handle, object: &Object) -> Option<Self> {
        let number = |name| object.property(name)?.as_f64();
        let (travel, period) = (Vec2::new(number("dx")?, number("dy")?), number("period")?);
        Some(Self { body, name: object.name().into(), home: object.position(), travel, period })
    }

    /// 0 at home, and 1 at the far end.
    fn progress(&self, clock: f64) -> f64 {
        (1.0 - Vec2::RIGHT.rotated(std::f64::consts::TAU * clock / self.period).x) / 2.0
    }
}

pub struct Platformer {
    world: World,
    hero: Handle,
    movers: Vec<Mover>,
    /// Each crate, and how fast it falls.
    crates: Vec<(Handle, f64)>,
    clock: f64,
    velocity: Vec2,
    is_on_floor: bool,
    is_climbing: bool,
}

/// The hero's shape, with (0, 0) between its feet.
fn figure(height: f64) -> Result<Rect> {
    Ok(Rect::new(-6.0, -height, 12.0, height)?)
}

impl Platformer {
    /// Crates only fall. Their walks also tell carom what they stand on, so that it carries them.
    fn move_crates(&mut self) -> Result {
        for (body, speed) in &mut self.crates {
            let fall = Vec2::new(0.0, *speed + GRAVITY);
            *speed = self.world.move_and_walk(*body, fall, Walk::new())?.adjust(fall).y;
        }
        Ok(())
    }

    fn move_hero(&mut self, Input { held, pressed }: Input, contacts: &mut Contacts) -> Result {
        let (ladders, hero) = (self.world.find_layers(["Ladders"])?, self.world.body(self.hero)?);
        let is_at_ladder = hero.overlapping().layers(ladders).any();
        let is_over_ladder = self.world.at_point(hero.position()).layers(ladders).any();
        let grabs = (held.up && is_at_ladder) || (held.down && is_over_ladder);
        let holds_on = self.is_climbing && is_at_ladder && !self.is_on_floor;
        let jumps = pressed.action && (self.is_on_floor || self.is_climbing);
        self.is_climbing = (grabs || holds_on) && !jumps && self.velocity.y >= -SPEED;

        let crouches =
            (held.down && !self.is_climbing) || !self.world.fits(self.hero, &figure(24.0)?)?;
        self.world.set_shape(self.hero, figure(if crouches { 14.0 } else { 24.0 })?)?;
        self.velocity.x = held.axes().x * if crouches { SPEED / 2.0 } else { SPEED };
        self.velocity.y = match (self.is_climbing, jumps && !held.down) {
            (true, _) => held.axes().y * SPEED,
            (false, true) => -JUMP,
            (false, false) => self.velocity.y + GRAVITY,
        };
        let walk = WALK.drop_through(held.down && (held.action || self.is_climbing));
        let moved = self.world.move_and_walk(self.hero, self.velocity, walk)?;
        (self.velocity, self.is_on_floor) = (moved.adjust(self.velocity), moved.on_floor());
        contacts.note_move(&moved);
        Ok(())
    }
}

impl Rules for Platformer {
    type Data = ();

    fn new() -> Result<Self> {
        let options = Options::new().solid(["Ground", "Lifts", "Crushers"]);
        let level = Level::from_bytes("tower.tmx", LEVEL, &options, |_| {
            Err(std::io::ErrorKind::NotFound.into())
        })?;
        let mut world = World::new();
        let room = level.add_to(&mut world, |_| ())?;
        let objects = room.bodies().iter().zip(level.objects());
        let movers = objects.filter_map(|(&body, object)| Mover::new(body, object)).collect();
        let start =
            level.objects().iter().find(|object| object.name() == "start").ok_or("no start")?;
        let (cargo, heroes) = (world.layer("crate")?, world.layer("hero")?);
        let hero = Body::new(figure(24.0)?).position(start.position()).layer(heroes).pushes(cargo);
        let hero = world.add_actor(hero, ())?;
        let square = Body::new(Rect::new(-7.0, -14.0, 14.0, 14.0)?)
            .layer(cargo)
            .blocked_by(SOLIDS | cargo | heroes);
        let mut crates = Vec::new();
        for marker in level.objects().iter().filter(|object| object.name() == "crate") {
            crates.push((world.add_actor(square.clone().position(marker.position()), ())?, 0.0));
        }
        world.add_boundary(level.bounds(), ())?;
        world.watch("hero", "Flags", Watch::new())?;
        Ok(Self {
            world,
            hero,
            movers,
            crates,
            clock: 0.0,
            velocity: Vec2::ZERO,
            is_on_floor: false,
            is_climbing: false,
        })
    }

    fn tick(&mut self, input: Input, contacts: &mut Contacts) -> Result<Outcome> {
        self.clock += 1.0;
        for mover in &self.movers {
            let goal = mover.home + mover.travel * mover.progress(self.clock);
            let delta = goal - self.world.body(mover.body)?.position();
            let crushed = self.world.move_and_carry(mover.body, delta)?.crushed;
            if crushed.iter().any(|crush| crush.actor == self.hero) {
                return Ok(Outcome::Lost);
            }
        }
        self.move_crates()?;
        self.move_hero(input, contacts)?;
        Ok(Outcome::of(self.world.end_frame().iter().any(|it| it.kind == EventKind::Enter), false))
    }

    fn status(&self) -> String {
        let rides = self.world.get(self.hero).and_then(|hero| hero.riding());
        match self.movers.iter().find(|mover| Some(mover.body) == rides) {
            Some(mover) => format!("riding the {}", mover.name),
            None if self.is_climbing => "on a ladder".into(),
            None if self.is_on_floor => "on the floor".into(),
            None => "in the air".into(),
        }
    }

    fn world(&self) -> &World {
        &self.world
    }
}

impl Art for Platformer {
    fn draw(&self) -> Result {
        for body in self.world.bodies() {
            let bounds = body.bounds();
            let (corner, size) = (Vec2::new(bounds.x(), bounds.y()), bounds.size());
            match body.layer_name() {
                "Ground" => {
                    paint::fill(&body, STONE);
                    paint::stroke(&body, SHADOW);
                }
                "Lifts" => paint::fill(&body, GOLD),
                "crate" => {
                    paint::fill(&body, BROWN);
                    paint::stroke(&body, SHADOW);
                }
                "Crushers" => {
                    paint::fill(&body, RED);
                    paint::eyes(bounds.center(), Vec2::DOWN, 4.0);
                }
                "Ladders" => {
                    for rung in (2..size.y as i32).step_by(7) {
                        paint::rect(corner + (0, rung).into(), (size.x, 2.0), BROWN);
                    }
                    paint::stroke(&body, BROWN);
                }
                "Flags" => {
                    paint::rect(corner, (2.0, size.y), WHITE);
                    paint::rect(corner + (2, 0).into(), (size.x - 2.0, 11.0), GREEN);
                }
                "hero" => {
                    paint::fill(&body, if self.is_climbing { GREY } else { BLUE });
                    paint::eyes(corner + (6, 6).into(), self.velocity, 2.4);
                }
                _ => {}
            }
        }
        Ok(())
    }
}

enum Step {
    RunTo(f64),
    CrawlTo(f64),
    ClimbTo(f64),
    JumpTo(f64),
    /// Waits until a mover has made this much of its way.
    Await(&'static str, f64),
}

impl Script for Platformer {
    fn script() -> impl FnMut(&Self) -> Result<Keys> {
        use Step::*;
        let lower =
            [RunTo(244.0), CrawlTo(330.0), RunTo(450.0), Await("first crusher", 0.0), RunTo(512.0)];
        let middle = [
            Await("second crusher", 0.0),
            RunTo(600.0),
            ClimbTo(224.0),
            RunTo(456.0),
            Await("ferry", 0.0),
        ];
        let upper = [
            RunTo(424.0),
            Await("ferry", 1.0),
            RunTo(64.0),
            JumpTo(176.0),
            JumpTo(128.0),
            RunTo(300.0),
        ];
        let last = [Await("hoist", 0.0), RunTo(348.0), Await("hoist", 1.0), RunTo(640.0)];
        let mut steps = lower.into_iter().chain(middle).chain(upper).chain(last).peekable();
        move |game| {
            let (at, none) = (game.world.body(game.hero)?.position(), Keys::default());
            let run = |x: f64| Keys::toward(Vec2::new(x - at.x, 0.0), 1.0);
            let stands_at = |y: f64| game.is_on_floor && at.y == y;
            let (keys, is_done) = match *steps.peek().ok_or("the script has ended")? {
                RunTo(x) => (run(x), run(x) == none),
                CrawlTo(x) => (Keys { down: true, ..run(x) }, run(x) == none),
                ClimbTo(y) => (Keys { up: true, ..none }, stands_at(y)),
                JumpTo(y) => {
                    (Keys { action: game.is_on_floor && !stands_at(y), ..none }, stands_at(y))
                }
                Await(name, progress) => {
                    let mover = game.movers.iter().find(|mover| mover.name == name).ok_or(name)?;
                    (none, (mover.progress(game.clock) - progress).abs() < 0.005)
                }
            };
            steps.next_if(|_| is_done);
            Ok(keys)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::hold;

    fn starting_at(x: i32, y: i32) -> Platformer {
        let mut game = Platformer::new().unwrap();
        game.world.set_position(game.hero, (x, y)).unwrap();
        game
    }

    fn bounds(game: &Platformer) -> Rect {
        game.world.body(game.hero).unwrap().bounds()
    }

    #[test]
    fn a_crusher_crushes() {
        assert_eq!(hold(&mut starting_at(480, 336), Keys::default(), 200), Outcome::Lost);
    }

    #[test]
    fn the_script_pushes_the_crates_onto_the_hoist_which_lifts_them_as_a_stack() {
        let (mut game, mut script) = (Platformer::new().unwrap(), Platformer::script());
        let hoist = game.movers.iter().position(|mover| mover.name == "hoist").unwrap();
        while game.status() != "riding the hoist" || game.movers[hoist].progress(game.clock) < 0.9 {
            let keys = script(&game).unwrap();
            assert_eq!(
                game.tick(Input { held: keys, pressed: keys }, &mut Contacts::default()).unwrap(),
                Outcome::Playing
            );
        }
        let rides = game.crates.iter().map(|&(body, _)| game.world.body(body).unwrap().riding());
        let hoist = game.movers[hoist].body;
        assert!(rides.eq([hoist, hoist, game.crates[1].0].map(Some)));
    }

    #[test]
    fn the_tunnel_takes_only_a_crouching_hero_who_cannot_stand_up_in_it() {
        let (mut game, right) = (starting_at(230, 336), Keys::toward(Vec2::RIGHT, 0.0));
        hold(&mut game, right, 60);
        assert_eq!(bounds(&game).right(), 256.0);
        hold(&mut game, Keys { down: true, ..right }, 20);
        hold(&mut game, Keys::default(), 5);
        assert_eq!((bounds(&game).right(), bounds(&game).height()), (276.0, 14.0));
    }

    #[test]
    fn a_hero_goes_down_the_ladder_and_through_a_platform() {
        let down = Keys::toward(Vec2::DOWN, 0.0);
        for (x, y, keys, floor) in
            [(600, 224, down, 336.0), (64, 176, Keys { action: true, ..down }, 224.0)]
        {
            let mut game = starting_at(x, y);
            hold(&mut game, keys, 100);
            assert_eq!(bounds(&game).bottom(), floor);
        }
    }
}
